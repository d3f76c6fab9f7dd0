//! One round of a match, as a position file.

use yomi_engine::{Event, Position, Sink};

use super::Replay;
use crate::{Error, Plan};

/// The start of each round.
struct Rounds(Vec<Position>);

impl Sink for Rounds {
    const ORDERED: bool = true;

    fn record(&mut self, _: Event) {}

    fn position(&mut self, position: impl FnOnce() -> Position) {
        self.0.push(position());
    }
}

impl Replay {
    /// The position file for the start of `round` in match `number` of one of the plan's bouts.
    ///
    /// # Errors
    /// As for [`Replay::new`], or if the match has no such round.
    pub fn export_round(
        plan: &Plan,
        bout: usize,
        number: u64,
        round: u64,
    ) -> Result<String, Error> {
        let (series, mut rounds) = (Replay::series(plan, bout, number)?, Rounds(Vec::new()));
        let last = series.watch(number, &mut series.players(), &mut rounds, |_, _, _| {})?.rounds;
        let position = rounds.0.iter().find(|position| u64::from(position.round) == round);
        position.map(|position| position.to_toml(&plan.bouts()[bout].matchup())).ok_or_else(|| {
            let first = plan.position().map_or(1, |position| position.round);
            Error::input(format!(
                "match {number} has no round {round}; choose from {first} to {last}"
            ))
        })
    }
}
