//! Whether a position makes sense for a matchup.

use super::{Position, SidePosition};
use crate::abilities::Ability;
use crate::card_set::CardSet;
use crate::character::Held;
use crate::matchup::{CompiledCharacter, Matchup};
use crate::rules::{MAX_ROUNDS, OPENING_HAND, Rules, Timeout};
use crate::script::{Deed, Verb};
use crate::seat::Seat;

/// Why a position cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
#[non_exhaustive]
pub struct PositionError {
    /// The side at fault, if it is one side.
    pub seat: Option<Seat>,
    /// The field at fault.
    pub field: &'static str,
    /// The cause and the fix.
    pub cause: String,
}

type Fault = (&'static str, String);

/// Formats its message only on failure, so that a sound position is set up without allocating.
macro_rules! require {
    ($holds:expr, $field:expr, $($cause:tt)*) => {
        if !$holds {
            return Err(($field, format!($($cause)*)));
        }
    };
}

impl Position {
    /// Checks that a match of `matchup` can be played from here.
    ///
    /// # Errors
    /// If a card is in two places, a number is out of range, or the position holds something
    /// that no ability in the matchup could have put there.
    pub fn check(&self, matchup: &Matchup) -> Result<(), PositionError> {
        let error = |seat| move |(field, cause)| PositionError { seat, field, cause };
        self.check_shared(matchup).map_err(error(None))?;
        Seat::BOTH.into_iter().try_for_each(|seat| {
            let side = &self.sides[seat];
            side.check_cards(matchup.rules)
                .and_then(|()| {
                    side.check_effects(&matchup.compiled[seat], &matchup.compiled[!seat])
                })
                .map_err(error(Some(seat)))
        })
    }

    fn check_shared(&self, matchup: &Matchup) -> Result<(), Fault> {
        let both = |test: fn(&SidePosition) -> bool| self.sides.iter().all(test);
        require!(
            (1..=MAX_ROUNDS).contains(&self.round),
            "round",
            "there is no round {}; write 1 to {MAX_ROUNDS}",
            self.round
        );
        require!(
            !self.ranged || matchup.compiled.iter().any(|kit| kit.has(Ability::LongRange)),
            "ranged",
            "neither character has Long Range; remove `ranged`"
        );
        require!(
            !both(|side| side.knocked_down),
            "knocked_down",
            "two knockdowns cancel, so both cannot be down; stand one or both up"
        );
        require!(
            !both(|side| side.commanded),
            "commanded",
            "both players cannot be commanded at once; remove one"
        );
        Ok(())
    }
}

impl SidePosition {
    fn check_cards(&self, rules: Rules) -> Result<(), Fault> {
        let sets = [
            ("hand", self.hand),
            ("ongoing", self.ongoing),
            ("attached", self.attached),
            ("banished", self.banished),
            ("row", self.row),
        ];
        let places = (sets.into_iter())
            .chain(self.discard.iter().map(|&card| ("discard", card.into())))
            .chain(self.top.iter().map(|&card| ("top", card.into())))
            .chain(self.bottom.iter().map(|&layer| ("bottom", layer)));
        let mut middle = rules.deck();
        for (field, cards) in places {
            let (foreign, repeated) = (cards - rules.deck(), cards - middle);
            require!(foreign.is_empty(), field, "beginner rules have no Jokers; remove {foreign}");
            require!(repeated.is_empty(), field, "{repeated} is in two places; remove one");
            middle -= cards;
        }
        require!(
            self.last_reveal.is_none_or(|play| rules.deck().contains(play.card())),
            "last_reveal",
            "beginner rules have no Jokers; name another card"
        );
        let size = self.hand_size.map_or(self.hand.len(), u32::from);
        let most = self.hand.len() + middle.len();
        let is_default = self.hand.is_empty() && size == u32::from(OPENING_HAND);
        let hint = if is_default { ", which is what a side with no `hand` holds," } else { "" };
        require!(
            (self.hand.len()..=most).contains(&size),
            "hand_size",
            "a hand of {size}{hint} does not fit the cards listed; for `hand_size`, write {} to {most}",
            self.hand.len()
        );
        let ends: CardSet =
            self.bottom.iter().copied().flatten().chain(self.top.iter().copied()).collect();
        require!(
            size < most || !ends.is_empty() || rules.timeout() == Timeout::CannotDraw,
            "discard",
            "the deck is empty, which ends a match under the last-card rule; leave a card in it"
        );
        for (field, cards) in [("known", self.known), ("glimpsed", self.glimpsed)] {
            let astray = cards - self.hand - ends;
            require!(
                astray.is_empty(),
                field,
                "{astray} is neither in the hand nor at an end of the deck; list it there too"
            );
        }
        require!(
            self.marked.is_none_or(|card| self.hand.contains(card)),
            "marked",
            "the marked card is not in the hand; list it there too"
        );
        Ok(())
    }

    fn check_effects(
        &self,
        own: &CompiledCharacter,
        opposing: &CompiledCharacter,
    ) -> Result<(), Fault> {
        use Ability::*;
        let (name, full) = (own.character.name(), own.character.life);
        require!(
            self.life.is_none_or(|life| (1..=full).contains(&life)),
            "life",
            "that is no life total for {name}; write 1 to {full}"
        );
        let abilities = || own.character.abilities.iter();
        let staying = abilities().filter(|it| it.definition.script.does(&[Deed::Stay]));
        let stray = staying.fold(self.ongoing, |cards, it| cards - it.cards());
        require!(stray.is_empty(), "ongoing", "{stray} has no Ongoing ability; remove it");
        let stray = self.attached - own.program.attachable;
        require!(stray.is_empty(), "attached", "{name} cannot attach {stray}; remove it");
        let most = own.character.parameter(GiantGrowth, "blocks").unwrap_or(0);
        require!(
            !own.has(GiantGrowth) || self.attached.len() <= most.into(),
            "attached",
            "Giant Growth attaches at most {most} blocks; remove some"
        );
        let uses = |compiled: &CompiledCharacter, verb| {
            compiled
                .character
                .abilities
                .iter()
                .any(|it| it.definition.script.triggers.iter().any(|it| it.uses(verb)))
        };
        let markable = own.program.markable;
        require!(
            markable.is_empty() || self.marked.is_none_or(|card| markable.contains(card)),
            "marked",
            "{name} marks only {}; mark one of those",
            if markable == CardSet::FACE_CARDS {
                "a J, Q or K".to_owned()
            } else {
                markable.to_string()
            }
        );
        for id in &self.in_force {
            let carries = |it: &&Held| {
                it.ability.is_written() && it.definition.script.does(&[Deed::LastNext])
            };
            require!(
                abilities().filter(carries).any(|it| it.definition.id == *id),
                "in_force",
                "{name} has no written ability {} that lasts into the next round; remove it",
                crate::source::quoted(id)
            );
        }
        let is_stray_banishment =
            !self.banished.is_empty() && !uses(own, Verb::Banish) && !uses(opposing, Verb::Banish);
        for (field, is_set, kit, ability) in [
            ("marked", self.marked.is_some() && markable.is_empty(), own, KnowingTheOpponent),
            ("banished", is_stray_banishment, opposing, IntoOblivion),
            ("row", !self.row.is_empty(), opposing, BareYourSoul),
            ("entangled_opponent", self.entangled_opponent, own, EntanglingVines),
            ("two_cards", self.two_cards, own, PatriotMirror),
            ("commanded", self.commanded, opposing, MistresssCommand),
            ("leapt", self.leapt, own, Acrobatics),
        ] {
            require!(
                !is_set || kit.has(ability),
                field,
                "{} does not have {}; remove `{field}`",
                kit.character.name(),
                ability.name()
            );
        }
        Ok(())
    }
}
