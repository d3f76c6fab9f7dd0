//! Combo lines, which a result folder does not keep. Its first matches are played again for them.

use yomi_engine::Seat;
use yomi_strategies::Needs;

use super::{RowKey, Source};
use crate::plan::Fighter;
use crate::sim::MatchRunner;
use crate::stats::{LineCounts, LineTracker};

/// These limits keep the work to a few seconds.
const MATCHES: u64 = 20_000;
const MAX_BOUTS: usize = 500;

impl Source<'_> {
    /// How many matches of each matchup were counted, and the lines of each side. It is `None` if
    /// they would not come out as they did, or would take long.
    pub(in crate::report::page) fn lines(&self) -> Option<(u64, Vec<(RowKey, LineCounts)>)> {
        let stored = self.plan();
        let is_whole = !self.results.manifest.partial && stored.shard.is_none();
        let plan = (is_whole && stored.outside.is_empty()).then(|| self.results.plan().ok())??;
        let bouts = plan.bouts().iter().enumerate();
        let bouts =
            Vec::from_iter(bouts.filter(|(_, bout)| {
                self.is_unpatched(bout.pairing().each_ref().map(Fighter::label))
            }));
        if bouts.len() > MAX_BOUTS || plan.summary.tuning().is_some() {
            return None;
        }
        let (matches, mut rows) =
            (plan.matches().min(MATCHES / bouts.len().max(1) as u64), Vec::new());
        for (place, bout) in bouts {
            let runner = MatchRunner::new(&plan, place);
            let (mut players, mut counts) = (runner.players(), <[LineCounts; 2]>::default());
            if players.iter().any(|player| player.needs() == Needs::Game) {
                return None;
            }
            let mut tracker = LineTracker::default();
            for number in 0..matches {
                let counted = runner.step_through(number, &mut players, |game, _, events| {
                    events.iter().for_each(|&it| tracker.note(game.matchup(), it, &mut counts));
                });
                counted.ok()?;
            }
            let key = |seat: Seat| {
                let [character_a, character_b] =
                    bout.pairing().each_ref().map(|it| it.label().into());
                let ([strategy_a, strategy_b], side) = (bout.strategies(), seat.id().into());
                let [rules, timeout_rule] =
                    [bout.rules().ruleset().id(), bout.rules().timeout().id()].map(String::from);
                RowKey {
                    character_a,
                    strategy_a,
                    character_b,
                    strategy_b,
                    rules,
                    timeout_rule,
                    side,
                }
            };
            rows.extend(Seat::BOTH.map(key).into_iter().zip(counts));
        }
        Some((matches, rows))
    }
}
