//! One round of a match, as a position file.

use yomi_engine::{Event, Position, Sink};

use super::Replay;
use crate::Error;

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
    /// The position file for the start of `round`.
    ///
    /// # Errors
    /// If the match has no such round.
    pub fn export_round(&self, round: u64) -> Result<String, Error> {
        let mut rounds = Rounds(Vec::new());
        self.deal.follow(self.actions(), &mut rounds, |_, _, _| {})?;
        let position = rounds.0.iter().find(|position| u64::from(position.round) == round);
        position.map(|position| position.to_toml(&self.deal.matchup)).ok_or_else(|| {
            let [first, last] =
                [rounds.0.first(), rounds.0.last()].map(|it| it.map_or(1, |it| it.round));
            Error::input(format!(
                "match {} has no round {round}; choose from {first} to {last}",
                self.deal.number
            ))
        })
    }
}
