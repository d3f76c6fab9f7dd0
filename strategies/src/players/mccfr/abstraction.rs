//! The smaller game that `mccfr` learns: a few plans for each decision, and a few buckets of
//! positions. Policy files hold the buckets' numbers, so these must never change.

use yomi_engine::{Action, CardSet, Kind, Prompt, View, Zone};

use crate::features::Evaluator;

/// The most plans at one decision.
pub(crate) const PLANS: usize = 6;

/// A decision of the abstract game.
#[derive(Clone, Copy)]
pub(crate) struct Situation {
    pub(crate) bucket: u32,
    /// The action that carries out each plan, where it is possible.
    pub(super) plans: [Option<Action>; PLANS],
}

impl Situation {
    /// The situation, or else the action that common sense takes: combos, costs and picks are
    /// not learned.
    pub(crate) fn of(view: &View) -> Result<Situation, Action> {
        let evaluator = Evaluator::new(view);
        if let Some(action) = evaluator.under_command() {
            return Err(action);
        }
        let or_pass = |one, other| [Some(Action::PASS), one, other, None, None, None];
        let (topic, plans) = match view.prompt() {
            Prompt::CombatCard => (0, combat_cards(&evaluator)),
            Prompt::FaceDown => {
                let joker = (evaluator.hand & CardSet::JOKERS).first();
                let bluff = evaluator.cheapest(evaluator.hand - CardSet::JOKERS);
                (1, or_pass(joker.map(Action::card), bluff.map(Action::card)))
            }
            Prompt::PowerUp if view.picked().is_empty() => {
                let card =
                    Some(evaluator.power_up(CardSet::NORMALS)).filter(|&it| it != Action::PASS);
                (2, or_pass(card, None))
            }
            Prompt::Window(_) | Prompt::Reaction => {
                let used = view.legal().iter().find(|&action| action != Action::PASS);
                let ability = used.and_then(|action| view.ability_used_by(action));
                let slot =
                    evaluator.me.character().abilities().position(|it| Some(it.0) == ability);
                (3 + slot.unwrap_or(0), or_pass(used, None))
            }
            Prompt::PowerUp => return Err(evaluator.power_up(CardSet::NORMALS)),
            Prompt::Pump | Prompt::AddMove | Prompt::HitBack => {
                return Err(evaluator.continue_combo(evaluator.hand));
            }
            _ => return Err(evaluator.routine()),
        };
        let mut possible = plans.iter().flatten();
        match (possible.next(), possible.next()) {
            (Some(_), Some(_)) => {
                Ok(Situation { bucket: bucket(&evaluator, topic, &plans), plans })
            }
            (only, _) => Err(only.copied().unwrap_or_else(|| evaluator.anything())),
        }
    }
}

/// The fastest attack, the attack and the throw that open the best combo, a block, a dodge, a Joker.
fn combat_cards(evaluator: &Evaluator) -> [Option<Action>; PLANS] {
    let of_kind = |kind| evaluator.fighters() & evaluator.moves.of_kind(kind);
    let opener = |kind| {
        evaluator.moves.best_combo(of_kind(kind), evaluator.hand).map(|it| it.steps()[0].play)
    };
    let cheapest = |kind| of_kind(kind).iter().min_by_key(|play| evaluator.worth(play.card()));
    let fastest = of_kind(Kind::Attack).iter().min_by_key(|&play| evaluator.moves.speed(play));
    let strongest = opener(Kind::Attack).filter(|&play| Some(play) != fastest);
    let [block, dodge, joker] = [Kind::Block, Kind::Dodge, Kind::Joker].map(cheapest);
    [fastest, strongest, opener(Kind::Throw), block, dodge, joker]
        .map(|play| play.map(Action::play))
}

fn bucket(evaluator: &Evaluator, topic: usize, plans: &[Option<Action>; PLANS]) -> u32 {
    let class = |limits: &[u32], value| limits.partition_point(|&limit| limit < value) as u32;
    let sides = [evaluator.me, evaluator.foe].map(|player| {
        let life = class(&[20, 45], player.life().into());
        let hand = class(&[4, 8], player.count(Zone::Hand));
        let has_super = (player.hand() & CardSet::ACES).len() >= 2;
        life << 4 | hand << 2 | u32::from(has_super) << 1 | u32::from(player.is_knocked_down())
    });
    let possible = plans.iter().fold(0, |bits, plan| bits << 1 | u32::from(plan.is_some()));
    (topic as u32) << 18 | possible << 12 | sides[0] << 6 | sides[1]
}
