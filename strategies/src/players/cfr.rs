//! `cfr`: a network that makes every decision from the view alone. `train` teaches it.

use std::sync::Arc;

use yomi_engine::{Action, Matchup, Seat, View};
use yomi_trials::Stream;

use crate::agent::{Needs, Strategy};
use crate::features::{Encoder, Lenders, Sight};
use crate::nn::{Inference, Net, Odds, Vector, Weights};

/// A policy's player for one seat of one matchup. Its clones share the network.
#[derive(Clone)]
pub(crate) struct Cfr {
    brain: Arc<(Encoder, Net)>,
    decision: Inference,
    /// Whether it always takes its likeliest action, as a best response does.
    is_pure: bool,
}

impl Cfr {
    pub(crate) fn new<R: Copy + Into<Vector>>(
        weights: &Weights<R>,
        matchup: &Matchup,
        lenders: &Lenders,
        seat: Seat,
    ) -> Cfr {
        let (encoder, layout) = Encoder::new(matchup, lenders, seat);
        let net = Net::of(&layout, weights);
        Cfr { brain: Arc::new((encoder, net)), decision: Inference::default(), is_pure: false }
    }

    pub(crate) fn pure(self) -> Cfr {
        Cfr { is_pure: true, ..self }
    }

    #[inline(always)]
    fn think(&mut self, view: &View) -> Odds<'_> {
        let (encoder, net) = &*self.brain;
        net.weigh(&Sight { encoder, view: *view }, &mut self.decision);
        Odds::of(self.decision.alternatives())
    }

    fn action(&self, index: usize) -> Action {
        let action = self.decision.alternatives()[index].action;
        Action::from_index(action.into()).unwrap_or(Action::PASS)
    }
}

impl Strategy for Cfr {
    fn needs(&self) -> Needs {
        Needs::View
    }

    fn choose(&mut self, view: &View, stream: &mut Stream) -> Action {
        let is_pure = self.is_pure;
        let odds = self.think(view);
        let index = if is_pure { odds.best() } else { odds.sample(stream) };
        self.action(index)
    }

    fn probabilities(&mut self, view: &View) -> Option<Vec<(Action, f64)>> {
        let best = self.think(view).best();
        if self.is_pure {
            return Some(vec![(self.action(best), 1.0)]);
        }
        let alternatives = self.decision.alternatives();
        let odds = Odds::of(alternatives);
        Some((0..alternatives.len()).map(|it| (self.action(it), odds.probability(it))).collect())
    }
}
