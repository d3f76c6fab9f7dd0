//! The numbered matches of one matchup.

use yomi_engine::{Action, Game, Matchup, Position, Seat, Sink, View};
use yomi_strategies::{Seeds, Spec, Strategy, play_out};

use crate::stats::Recorder;
use crate::{Error, Fighter, MatchRecord, Plan, Tally};

/// One matchup of a plan, ready to play any of its matches by number. Runs and replays both go
/// through here, so they cannot disagree.
pub struct Series {
    matchup: Matchup,
    position: Option<Position>,
    seeds: Seeds,
    strategies: [Spec; 2],
}

impl Series {
    /// The matches of `pairing` under the plan's rules, strategies and seed.
    pub fn new(plan: &Plan, pairing: &[Fighter; 2]) -> Series {
        let (matchup, position) = (plan.matchup(pairing), plan.position().cloned());
        let seeds = Seeds::new(plan.seed(), &matchup);
        Series { matchup, position, seeds, strategies: plan.strategies().clone() }
    }

    /// Fresh players for the two sides, good for any number of matches.
    pub fn players(&self) -> [Box<dyn Strategy>; 2] {
        self.strategies.each_ref().map(Spec::build)
    }

    /// Plays match `number` and counts it in `tally`, without allocating.
    ///
    /// # Errors
    /// If a player chooses an action that is not legal.
    pub fn play(
        &self,
        number: u64,
        players: &mut [Box<dyn Strategy>; 2],
        tally: &mut Tally,
    ) -> Result<MatchRecord, Error> {
        let mut recorder = Recorder::new(tally, number);
        let record = self.watch(number, players, &mut recorder, |_, _, _| {})?;
        recorder.end_round();
        tally.count(&record);
        Ok(record)
    }

    /// Plays match `number` into `sink`, and shows each decision to `watch`.
    #[inline]
    pub(crate) fn watch<S: Sink>(
        &self,
        number: u64,
        [a, b]: &mut [Box<dyn Strategy>; 2],
        sink: &mut S,
        watch: impl FnMut(&mut S, &View, Action),
    ) -> Result<MatchRecord, Error> {
        let mut streams = self.seeds.for_match(number);
        let mut game = match &self.position {
            Some(position) => Game::from_position(&self.matchup, position, &mut streams.luck, sink)
                .map_err(Error::input)?,
            None => Game::new(&self.matchup, &mut streams.luck, sink),
        };
        let decisions = play_out(&mut game, [&mut **a, &mut **b], &mut streams, sink, watch)
            .map_err(|cause| Error::Strategy {
                characters: Seat::BOTH.map(|seat| self.matchup.character(seat).id()).join(" and "),
                number,
                cause,
            })?;
        Ok(MatchRecord {
            number,
            outcome: game.outcome().expect("a match that asks nothing more is over"),
            rounds: game.round(),
            decisions,
            lives: Seat::BOTH.map(|seat| game.player(seat).life()),
        })
    }
}
