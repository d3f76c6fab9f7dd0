//! Whether a position makes sense for a matchup.

use yomi_source::SourceError;
use yomi_source::internal::quoted;

use super::{CompiledCharacter, Matchup};
use crate::cards::{CardSet, MAX_ROUNDS, OPENING_HAND, Rules, Seat, Timeout};
use crate::character::Held;
use crate::model::{Ability, Position, SidePosition};
use crate::script::{Deed, Verb};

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
    /// The cause and the fix are also kept apart, so that a file can give them a place.
    pub(crate) parts: Box<SourceError>,
}

/// A field, and what is wrong with it.
type Fault = (&'static str, Box<SourceError>);

impl PositionError {
    pub(crate) fn new(seat: Option<Seat>, (field, parts): Fault) -> PositionError {
        PositionError { seat, field, cause: parts.to_string(), parts }
    }

    pub(crate) fn is_of_empty_deck(&self) -> bool {
        *self.parts == empty_deck()
    }
}

fn empty_deck() -> SourceError {
    let cause = "the deck is empty, which ends a match under the last-card rule";
    SourceError::new(cause, "leave a card in it")
}

/// Returns a field, a cause and a fix.
macro_rules! refuse {
    ($field:expr, $cause:literal, $fix:literal) => {
        return Err(($field, Box::new(SourceError::new(format!($cause), format!($fix)))))
    };
}

/// Formats its message only on failure, so that a sound position is set up without allocating.
macro_rules! require {
    ($holds:expr, $($fault:tt)*) => {
        if !$holds {
            refuse!($($fault)*);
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
        let error = |seat| move |fault| PositionError::new(seat, fault);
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
        let round = self.round;
        require!(
            (1..=MAX_ROUNDS).contains(&round),
            "round",
            "there is no round {round}",
            "write 1 to {MAX_ROUNDS}"
        );
        require!(
            !self.ranged || matchup.compiled.iter().any(|owner| owner.has(Ability::LongRange)),
            "ranged",
            "neither character has Long Range",
            "remove `ranged`"
        );
        require!(
            !both(|side| side.knocked_down),
            "knocked_down",
            "two knockdowns cancel, so both cannot be down",
            "stand one or both up"
        );
        require!(
            !both(|side| side.commanded),
            "commanded",
            "both players cannot be commanded at once",
            "remove one"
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
            require!(
                foreign.is_empty(),
                field,
                "beginner rules have no Jokers",
                "remove {foreign}"
            );
            require!(repeated.is_empty(), field, "{repeated} is in two places", "remove one");
            middle -= cards;
        }
        require!(
            self.last_reveal.is_none_or(|play| rules.deck().contains(play.card())),
            "last_reveal",
            "beginner rules have no Jokers",
            "name another card"
        );
        let size = self.hand_size.map_or(self.hand.len(), u32::from);
        let (least, most) = (self.hand.len(), self.hand.len() + middle.len());
        let is_default = self.hand.is_empty() && size == u32::from(OPENING_HAND);
        let hint = if is_default { ", which is what a side with no `hand` holds," } else { "" };
        require!(
            (least..=most).contains(&size),
            "hand_size",
            "a hand of {size}{hint} does not fit the cards listed",
            "for `hand_size`, write {least} to {most}"
        );
        let ends: CardSet =
            self.bottom.iter().copied().flatten().chain(self.top.iter().copied()).collect();
        if size == most && ends.is_empty() && rules.timeout() != Timeout::CannotDraw {
            return Err(("discard", empty_deck().into()));
        }
        for (field, cards) in [("known", self.known), ("glimpsed", self.glimpsed)] {
            let astray = cards - self.hand - ends;
            require!(
                astray.is_empty(),
                field,
                "{astray} is neither in the hand nor at an end of the deck",
                "list it there too"
            );
        }
        require!(
            self.marked.is_none_or(|card| self.hand.contains(card)),
            "marked",
            "the marked card is not in the hand",
            "list it there too"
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
            "that is no life total for {name}",
            "write 1 to {full}"
        );
        let abilities = || own.character.abilities.iter();
        let staying = abilities().filter(|it| it.definition.script.does(&[Deed::Stay]));
        let stray = staying.fold(self.ongoing, |cards, it| cards - it.cards());
        require!(stray.is_empty(), "ongoing", "{stray} has no Ongoing ability", "remove it");
        let stray = self.attached - own.program.attachable;
        require!(stray.is_empty(), "attached", "{name} cannot attach {stray}", "remove it");
        let most = own.character.parameter(GiantGrowth, "blocks").unwrap_or(0);
        require!(
            !own.has(GiantGrowth) || self.attached.len() <= most.into(),
            "attached",
            "Giant Growth attaches at most {most} blocks",
            "remove some"
        );
        let uses = |compiled: &CompiledCharacter, verb| {
            compiled
                .character
                .abilities
                .iter()
                .any(|it| it.definition.script.triggers.iter().any(|it| it.uses(verb)))
        };
        let markable = own.program.markable;
        if self.marked.is_some_and(|card| !markable.is_empty() && !markable.contains(card)) {
            let cards =
                if markable == CardSet::FACE_CARDS { "a J, Q or K" } else { &markable.to_string() };
            refuse!("marked", "{name} marks only {cards}", "mark one of those");
        }
        for id in &self.in_force {
            let carries = |it: &&Held| {
                it.ability.is_written() && it.definition.script.does(&[Deed::LastNext])
            };
            if !abilities().filter(carries).any(|it| it.definition.id == *id) {
                let id = quoted(id);
                refuse!(
                    "in_force",
                    "{name} has no written ability {id} that lasts into the next round",
                    "remove it"
                );
            }
        }
        let is_stray_banishment =
            !self.banished.is_empty() && !uses(own, Verb::Banish) && !uses(opposing, Verb::Banish);
        for (field, is_set, owner, ability) in [
            ("marked", self.marked.is_some() && markable.is_empty(), own, KnowingTheOpponent),
            ("banished", is_stray_banishment, opposing, IntoOblivion),
            ("row", !self.row.is_empty(), opposing, BareYourSoul),
            ("entangled_opponent", self.entangled_opponent, own, EntanglingVines),
            ("two_cards", self.two_cards, own, PatriotMirror),
            ("commanded", self.commanded, opposing, MistresssCommand),
            ("leapt", self.leapt, own, Acrobatics),
        ] {
            let (name, needed) = (owner.character.name(), ability.name());
            require!(
                !is_set || owner.has(ability),
                field,
                "{name} does not have {needed}",
                "remove `{field}`"
            );
        }
        Ok(())
    }
}
