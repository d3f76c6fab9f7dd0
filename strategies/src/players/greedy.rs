//! `greedy`: the most immediate damage, with the best combo that its hand allows.
//!
//! It never mixes and never bluffs, which makes it a yardstick for how exploitable a player can be.

use yomi_engine::{Action, CardSet, Kind, Prompt, View};
use yomi_trials::Stream;

use crate::agent::{Needs, Strategy};
use crate::features::{Evaluator, sense};

#[derive(Clone, Default)]
pub(crate) struct Greedy;

impl Strategy for Greedy {
    fn needs(&self) -> Needs {
        Needs::View
    }

    fn choose(&mut self, view: &View, _: &mut Stream) -> Action {
        if view.has_command()
            && let Some(action) = under_command(view)
        {
            return action;
        }
        // A function each, so that each sets up only what it reads.
        match view.prompt() {
            Prompt::CombatCard => combat_card(view),
            Prompt::FaceDown => {
                sense::card_or_pass((view.player(view.owner()).hand() & CardSet::JOKERS).first())
            }
            Prompt::Pump | Prompt::AddMove | Prompt::HitBack => combo(view),
            Prompt::PowerUp => power_up(view),
            _ => routine(view),
        }
    }
}

#[cold]
fn under_command(view: &View) -> Option<Action> {
    Evaluator::new(view).under_command()
}

#[inline(never)]
fn combo(view: &View) -> Action {
    let evaluator = Evaluator::new(view);
    evaluator.continue_combo(evaluator.hand)
}

#[inline(never)]
fn routine(view: &View) -> Action {
    Evaluator::new(view).routine()
}

/// With nothing that hits, it blocks to draw something that does.
#[inline(never)]
fn combat_card(view: &View) -> Action {
    let evaluator = Evaluator::new(view);
    let fighters = evaluator.fighters();
    let opener = evaluator.moves.best_opener(fighters, evaluator.hand);
    let block = || (fighters & evaluator.moves.of_kind(Kind::Block)).iter().next();
    let play = opener.or_else(block).or_else(|| fighters.iter().next());
    play.map_or_else(|| evaluator.anything(), Action::play)
}

#[inline(never)]
fn power_up(view: &View) -> Action {
    Evaluator::new(view).power_up(CardSet::NORMALS)
}
