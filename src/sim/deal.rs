//! One match of a plan without its strategies: all that its actions need, to be played again.

use yomi_engine::{Action, Game, Matchup, Position, Silent, Sink, View};
use yomi_strategies::internal::tell;
use yomi_strategies::{Seeds, Strategy, Streams};

use super::Retrace;
use crate::base::Error;
use crate::plan::{Bout, PlanSummary};

#[derive(Debug)]
pub(crate) struct Deal {
    pub(crate) bout: Bout,
    pub(crate) matchup: Matchup,
    pub(crate) position: Option<Position>,
    pub(crate) number: u64,
}

impl Deal {
    pub(crate) fn new(summary: &PlanSummary, bout: usize, number: u64) -> Result<Deal, Error> {
        let bout = summary.bout_with(bout, number)?.clone();
        Ok(Deal { matchup: bout.matchup(), bout, position: summary.position.clone(), number })
    }

    pub(crate) fn start(&self, sink: &mut impl Sink) -> (Game<'_>, Streams) {
        let mut streams = self.streams();
        (streams.luck.deal(&self.matchup, self.position.as_ref(), sink), streams)
    }

    pub(crate) fn retrace(&self) -> Retrace<'_> {
        Retrace::new(&self.matchup, self.position.as_ref(), self.streams().luck)
    }

    fn streams(&self) -> Streams {
        Seeds::new(self.bout.seed, &self.matchup).for_match(self.number)
    }

    /// For each of these legal actions, the odds that its side's onlooker gives, if it can.
    pub(crate) fn odds(
        &self,
        actions: impl Iterator<Item = usize>,
        mut onlookers: [Option<Box<dyn Strategy>>; 2],
    ) -> Vec<Vec<(Action, f64)>> {
        let (mut game, mut streams) = self.start(&mut Silent);
        let mut all = Vec::new();
        for action in actions.filter_map(Action::from_index) {
            let Some(view) = game.view() else { break };
            let odds = onlookers[view.seat()].as_mut().and_then(|onlooker| {
                // Its odds depend on the luck that the player thought with.
                if onlooker.remembers() {
                    onlooker.choose(&view, &mut streams.strategy[view.seat()]);
                }
                onlooker.probabilities(&view)
            });
            all.push(odds.unwrap_or_default());
            tell(
                &game,
                action,
                &streams.luck,
                onlookers.each_mut().map(|it| it.as_deref_mut().map(|it| it as _)),
            );
            game.play(action, &mut streams.luck, &mut Silent).expect("the action is legal");
        }
        all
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
