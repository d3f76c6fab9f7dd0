//! One match of a plan without its strategies: all that its actions need, to be played again.

use yomi_engine::{Action, Game, Matchup, Position, Sink, View};
use yomi_strategies::{Seeds, Streams};

use super::Narrator;
use crate::plan::Outline;
use crate::words::setting_in_words;
use crate::{Bout, Error};

#[derive(Debug)]
pub(crate) struct Deal {
    pub(crate) bout: Bout,
    pub(crate) matchup: Matchup,
    pub(crate) position: Option<Position>,
    pub(crate) number: u64,
}

impl Deal {
    pub(crate) fn new(outline: &Outline, bout: usize, number: u64) -> Result<Deal, Error> {
        let bout = outline.bout_with(bout, number)?.clone();
        Ok(Deal { matchup: bout.matchup(), bout, position: outline.position.clone(), number })
    }

    pub(crate) fn heading(&self, outline: &Outline) -> String {
        let [a, b] = Narrator::new(self.bout.pairing()).names;
        let [strategy_a, strategy_b] =
            self.bout.strategies().map(|it| crate::printable(&it).into_owned());
        let (number, setting) = (self.number, setting_in_words(outline, &[self.bout.rules()]));
        format!("{a} (A, {strategy_a}) against {b} (B, {strategy_b})\nMatch {number}; {setting}")
    }

    pub(crate) fn start(&self, sink: &mut impl Sink) -> (Game<'_>, Streams) {
        let mut streams = Seeds::new(self.bout.seed, &self.matchup).for_match(self.number);
        (streams.luck.deal(&self.matchup, self.position.as_ref(), sink), streams)
    }

    /// Plays the actions with these numbers, showing each to `watch` first.
    pub(crate) fn follow<S: Sink>(
        &self,
        actions: impl Iterator<Item = usize>,
        sink: &mut S,
        mut watch: impl FnMut(&mut S, &View, Action),
    ) -> Result<(), Error> {
        let (mut game, mut streams) = self.start(sink);
        for (step, index) in (1..).zip(actions) {
            let illegal = || Error::input(format!("action {index} is not legal at step {step}"));
            let (view, action) = game.view().zip(Action::from_index(index)).ok_or_else(illegal)?;
            if view.legal().contains(action) {
                watch(sink, &view, action);
            }
            game.play(action, &mut streams.luck, sink).map_err(|_| illegal())?;
        }
        Ok(())
    }
}
