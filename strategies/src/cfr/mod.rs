//! `cfr`: a network that makes every decision from the view alone. `learn` trains it.

mod arena;
mod forecast;
mod inputs;
pub(crate) mod likeness;
mod options;
mod outputs;
mod prompts;
mod side;
mod words;

pub(crate) use arena::YomiArena;
pub(crate) use forecast::{Bias, CLASSES, Forecast, NO_BIAS};
pub(crate) use likeness::Lenders;
pub(crate) use outputs::PREFIX as OUTPUT_PREFIX;

use std::sync::Arc;

use yomi_engine::{Action, Matchup, Seat, View, Zone};

use crate::net::{Decision, Inputs, Layout, Net, Observation, Odds, Vector, Weights};
use crate::{Strategy, Stream};
use inputs::PhaseInputs;
use outputs::Outputs;
use prompts::{Phase, Purpose, Question};

/// Turns the views of one seat of one matchup into a network's slots.
#[derive(Clone, Debug)]
struct Encoder {
    phases: [PhaseInputs; Phase::ALL.len()],
    outputs: Outputs,
}

impl Encoder {
    fn new(matchup: &Matchup, lenders: &Lenders, seat: Seat) -> (Encoder, Layout) {
        let mut layout = Layout::borrowing(lenders.loans(matchup));
        layout.particularise([seat, !seat].map(|it| matchup.character(it).id()), words::has_twin);
        let phases = Phase::ALL.map(|phase| PhaseInputs::new(&mut layout, matchup, seat, phase));
        (Encoder { phases, outputs: Outputs::new(&mut layout, matchup, seat) }, layout)
    }
}

/// A view, as a network observes it.
struct Sight<'a, 'g, 'm> {
    encoder: &'a Encoder,
    view: View<'g, 'm>,
}

impl Observation for Sight<'_, '_, '_> {
    #[inline(always)]
    fn inputs(&self, inputs: &mut impl Inputs) {
        let (view, [guess, fight, build]) = (&self.view, &self.encoder.phases);
        let question = Question::of(view.prompt());
        match question.phase {
            Phase::Guess => guess.push(view, Phase::Guess, question, inputs),
            Phase::Fight => fight.push(view, Phase::Fight, question, inputs),
            Phase::Build => build.push(view, Phase::Build, question, inputs),
        }
    }

    #[inline(always)]
    fn alternatives(&self, decision: &mut Decision) {
        let question = Question::of(self.view.prompt());
        let may_be_bluff = self.view.player(!self.view.seat()).count(Zone::FaceDown) > 0;
        decision.is_guess =
            (question.phase == Phase::Guess) | (question.purpose == Purpose::Bluff) | may_be_bluff;
        decision.is_fork = question.is_fork();
        decision.group = question.phase as u8;
        self.encoder.outputs.offer(&self.view, question, decision);
    }
}

/// A policy's player for one seat of one matchup. Its clones share the network.
#[derive(Clone)]
pub(crate) struct Cfr {
    brain: Arc<(Encoder, Net)>,
    decision: Decision,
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
        Cfr { brain: Arc::new((encoder, net)), decision: Decision::default(), is_pure: false }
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
    fn needs(&self) -> crate::Needs {
        crate::Needs::View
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
