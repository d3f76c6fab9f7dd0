//! `greedy`: the most immediate damage, with the best combo that its hand allows.
//!
//! It never mixes and never bluffs, which makes it a yardstick for how exploitable a player can be.

use yomi_engine::{Action, CardSet, Kind, Prompt, View};

use crate::sense::{self, Mind};
use crate::{Strategy, Stream};

#[derive(Clone, Default)]
pub(crate) struct Greedy;

impl Strategy for Greedy {
    fn needs(&self) -> crate::Needs {
        crate::Needs::View
    }

    fn choose(&mut self, view: &View, _: &mut Stream) -> Action {
        let mind = Mind::new(view);
        if let Some(action) = mind.under_command() {
            return action;
        }
        match view.prompt() {
            Prompt::CombatCard => combat_card(&mind),
            Prompt::FaceDown => sense::card_or_pass((mind.hand & CardSet::JOKERS).first()),
            Prompt::Pump | Prompt::AddMove | Prompt::HitBack => mind.continue_combo(mind.hand),
            Prompt::PowerUp => mind.power_up(CardSet::NORMALS),
            _ => mind.routine(),
        }
    }
}

/// With nothing that hits, it blocks to draw something that does.
fn combat_card(mind: &Mind) -> Action {
    let fighters = mind.fighters();
    let opener = mind.moves.best_opener(fighters, mind.hand);
    let block = || (fighters & mind.moves.of_kind(Kind::Block)).iter().next();
    let play = opener.or_else(block).or_else(|| fighters.iter().next());
    play.map_or_else(|| mind.anything(), Action::play)
}
