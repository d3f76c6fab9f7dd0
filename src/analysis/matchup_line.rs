//! The results of one bout, or of several together.

use yomi_engine::{Rules, Seat};
use yomi_trials::Interval;

use crate::stats::{Outcomes, Standing};

#[derive(Clone, Debug)]
pub(crate) struct MatchupLine {
    pub(crate) characters: [String; 2],
    pub(crate) strategies: [String; 2],
    pub(crate) rules: Rules,
    pub(crate) outcomes: Outcomes,
    /// It is that of side A.
    pub(crate) win_rate: Interval,
    pub(crate) is_partial: bool,
    pub(crate) trained: [Option<bool>; 2],
}

impl MatchupLine {
    pub(crate) fn of(standing: &Standing) -> MatchupLine {
        MatchupLine {
            characters: standing.pairing().each_ref().map(|it| it.label().to_owned()),
            strategies: standing.bout().strategies(),
            rules: standing.bout().rules(),
            outcomes: standing.outcomes(),
            win_rate: standing.outcomes().win_rate(Seat::A),
            is_partial: standing.is_partial,
            trained: standing.trained,
        }
    }

    /// Counts the matches of `standing` too.
    pub(crate) fn add(&mut self, standing: &Standing) {
        self.outcomes.merge(&standing.outcomes());
        self.win_rate = self.outcomes.win_rate(Seat::A);
        self.trained = Seat::BOTH.map(|seat| self.trained[seat].min(standing.trained[seat]));
    }
}
