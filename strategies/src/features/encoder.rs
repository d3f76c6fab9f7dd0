//! Turning a view into a policy network's inputs and outputs.

use yomi_engine::{Matchup, Seat, View, Zone};

use super::Lenders;
use super::inputs::PhaseInputs;
use super::outputs::Outputs;
use super::prompts::{Phase, PromptInfo, Purpose};
use super::words::has_twin;
use crate::nn::{Inference, Inputs, Layout, Observation};

/// Turns the views of one seat of one matchup into a network's slots.
#[derive(Clone, Debug)]
pub(crate) struct Encoder {
    phases: [PhaseInputs; Phase::ALL.len()],
    pub(crate) outputs: Outputs,
}

impl Encoder {
    pub(crate) fn new(matchup: &Matchup, lenders: &Lenders, seat: Seat) -> (Encoder, Layout) {
        let mut layout = Layout::borrowing(lenders.loans(matchup));
        layout.particularise([seat, !seat].map(|it| matchup.character(it).id()), has_twin);
        let phases = Phase::ALL.map(|phase| PhaseInputs::new(&mut layout, matchup, seat, phase));
        (Encoder { phases, outputs: Outputs::new(&mut layout, matchup, seat) }, layout)
    }
}

/// A view, as a network observes it.
pub(crate) struct Sight<'a, 'g, 'm> {
    pub(crate) encoder: &'a Encoder,
    pub(crate) view: View<'g, 'm>,
}

impl Observation for Sight<'_, '_, '_> {
    #[inline(always)]
    fn inputs(&self, inputs: &mut impl Inputs) {
        let (view, [guess, fight, build]) = (&self.view, &self.encoder.phases);
        let question = PromptInfo::of(view.prompt());
        match question.phase {
            Phase::Guess => guess.push(view, Phase::Guess, question, inputs),
            Phase::Fight => fight.push(view, Phase::Fight, question, inputs),
            Phase::Build => build.push(view, Phase::Build, question, inputs),
        }
    }

    #[inline(always)]
    fn alternatives(&self, decision: &mut Inference) {
        let question = PromptInfo::of(self.view.prompt());
        let may_be_bluff = self.view.player(!self.view.seat()).count(Zone::FaceDown) > 0;
        decision.is_guess =
            (question.phase == Phase::Guess) | (question.purpose == Purpose::Bluff) | may_be_bluff;
        decision.is_fork = question.is_fork();
        decision.group = question.phase as u8;
        self.encoder.outputs.offer(&self.view, question, decision);
    }
}
