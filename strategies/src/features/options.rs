//! The outputs for the options that a written ability offers, which are read by their terms.

use yomi_engine::{Ability, Action, Matchup, Seat, Term, View};

use super::OUTPUT_PREFIX;
use super::words::{describe_effect, written_terms};
use crate::nn::{Layout, Slot};

/// A slot for each term of each written ability in the matchup.
#[derive(Clone, Debug)]
pub(super) struct OptionOutputs(Vec<(Ability, Term, Slot)>);

/// Options are short, so this many terms tell them apart.
const TERMS_READ: usize = 2;
/// This keeps the longest abilities inside a layout. The terms after it are not read.
const MAX_TERMS: usize = 256;

impl OptionOutputs {
    pub(super) fn new(layout: &mut Layout, matchup: &Matchup, seat: Seat) -> OptionOutputs {
        let mut slots = Vec::new();
        for (subject, owner) in [("option", seat), ("foe_option", !seat)] {
            let character = matchup.character(owner);
            for (ability, _) in character.abilities() {
                let doubtful = written_terms(character, ability).into_iter();
                for term in doubtful.filter(|it| !it.is_certain()).take(MAX_TERMS - slots.len()) {
                    let slot =
                        layout.slot(OUTPUT_PREFIX, |it| describe_effect(it, subject, &term, 1.0));
                    slots.push((ability, term, slot));
                }
            }
        }
        OptionOutputs(slots)
    }

    #[inline(never)]
    pub(super) fn slots(&self, view: &View, option: Action) -> [Slot; TERMS_READ] {
        let gist = |term: &Term| (term.effect(), term.is_on_opponent(), term.amount());
        let slot = |term: &Term| {
            let mut own = self.0.iter().filter(|it| Some(it.0) == view.ability());
            Some(own.find(|it| gist(&it.1) == gist(term))?.2)
        };
        let terms = view.terms(option);
        std::array::from_fn(|place| terms.get(place).and_then(slot).unwrap_or(Slot::NONE))
    }
}
