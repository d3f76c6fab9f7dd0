//! Turning a whole match into the critic's inputs.

use yomi_engine::{Game, Matchup, Rank, Seat};

use super::Lenders;
use super::inputs::introduce;
use super::side::{Detail, SideInputs};
use super::words::has_twin;
use crate::nn::{Inference, Inputs, Layout, Observation, Slot};

/// The start of the name of every row of the critic.
pub(crate) const CRITIC_PREFIX: &str = "critic";

const EVERYTHING: Detail =
    Detail { hand: true, exposed: true, discards: Rank::Two, last_reveal: true };

/// Both hands, and all else that lasts until the combat cards are chosen. The value is what half
/// the units make of A's position less what the other half make of B's.
pub(crate) struct CriticInputs {
    sides: [SideInputs; 2],
    bias: [Slot; 2],
    ranged: [Slot; 2],
    output: [Slot; 2],
}

impl CriticInputs {
    pub(crate) fn new(matchup: &Matchup, lenders: &Lenders) -> (CriticInputs, Layout) {
        let (mut layout, prefix) = (Layout::borrowing(lenders.loans(matchup)), CRITIC_PREFIX);
        let [a, b] = Seat::BOTH.map(|seat| {
            if seat == Seat::B {
                layout.mirror();
            }
            let id = matchup.character(seat).id();
            layout.particularise([id, matchup.character(!seat).id()], has_twin);
            let bias = layout.slot(prefix, |terms| {
                introduce(terms, matchup, seat);
                // In a mirror match, a best response is better off than its opponent.
                terms.own("first", id, f32::from(seat == Seat::A));
            });
            (
                SideInputs::new(&mut layout, prefix, matchup, seat, EVERYTHING),
                bias,
                layout.slot(prefix, |terms| terms.own("ranged", id, 2.0)),
                layout.slot(prefix, |terms| terms.both("value", id, [1.0, -1.0][seat])),
            )
        });
        let (sides, bias, ranged, output) = ([a.0, b.0], [a.1, b.1], [a.2, b.2], [a.3, b.3]);
        (CriticInputs { sides, bias, ranged, output }, layout)
    }
}

impl Observation for (&CriticInputs, &Game<'_>) {
    #[inline(always)]
    fn inputs(&self, inputs: &mut impl Inputs) {
        let (CriticInputs { sides, bias, ranged, .. }, game) = self;
        for seat in Seat::BOTH {
            inputs.push(bias[seat]);
            inputs.push_if(game.view().is_some_and(|view| view.is_ranged()), ranged[seat]);
            sides[seat].push(game.player(seat), EVERYTHING, inputs);
        }
    }

    #[inline(always)]
    fn alternatives(&self, decision: &mut Inference) {
        let [a, b] = self.0.output;
        decision.offer(0, [0; 2], [a, b, Slot::NONE, Slot::NONE]);
    }
}

/// What a finished match pays side A.
#[inline(always)]
pub(crate) fn payoff(game: &Game) -> f32 {
    game.outcome().and_then(|outcome| outcome.winner).map_or(0.0, |seat| [1.0, -1.0][seat])
}
