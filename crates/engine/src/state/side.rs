//! One player's part of the state.

use super::{RuleSet, Zones};
use crate::cards::{CardSet, PlayOrNone, PlaySet};
use crate::model::{Kind, MAX_ABILITIES};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Side {
    pub(crate) cards: Zones,
    pub(crate) life: u16,
    /// Knocked down for the coming combat, or the one being fought (R11.2).
    pub(crate) down: bool,
    /// The card revealed in the last combat.
    pub(crate) last_reveal: PlayOrNone,
    pub(crate) now: RoundState,
    pub(crate) next: Carried,
}

/// What one round hands on to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(8))]
pub(crate) struct Carried {
    /// Indexed by slot, it holds the abilities that are in force for the round.
    pub(crate) in_force: u16,
    /// Added to the speed of attacks and throws, in tenths.
    pub(crate) slowed: u8,
    /// The opponent decides for this player until the reveal.
    pub(crate) commanded: bool,
    /// The player cancelled the last combat, so this round has no Draw Phase.
    pub(crate) leapt: bool,
    /// The player knocked the opponent down in the last combat.
    pub(crate) floored_foe: bool,
}

/// What lasts for one round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct RoundState {
    pub(crate) carried: Carried,
    pub(crate) secret: Secret,

    /// The combat card as first revealed.
    pub(crate) revealed: PlayOrNone,
    /// The combat card as it fights.
    pub(crate) play: PlayOrNone,
    /// The speed that was last reported for it, if that is not the printed one.
    pub(crate) told_speed: Option<u16>,
    /// The combat card was the marked one.
    pub(crate) played_mark: bool,
    /// How many groups of cards the combat area has received, for their order (R2.7).
    pub(crate) groups_laid: u8,
    /// The combat card was an attack or Joker, and a block stopped it.
    pub(crate) blocked: bool,
    /// The block will not go back to the hand.
    pub(crate) block_spent: bool,
    /// The block draw or the normal-attack draw is due.
    pub(crate) draws: bool,
    /// A draw found the deck empty.
    pub(crate) starved: bool,
    /// A hit or a blocked attack of R4.6 whose triggers wait for R4.7.
    pub(crate) untriggered: PlayOrNone,
    /// The combo's last move hit, and has the knockdown mark.
    pub(crate) knocks_down: bool,
    /// The moves that have hit.
    pub(crate) hits: PlaySet,
    /// The moves that have taken life, by a hit, a pump or chip.
    pub(crate) scored: PlaySet,
    /// The hits that were absorbed, or harmless.
    pub(crate) stifled: PlaySet,
    /// The rules for the end of a combo have fired for the hits so far.
    pub(crate) hits_are_settled: bool,
    /// The cards of the combat area that go back to the hand in R4.11.
    pub(crate) returning: CardSet,
    pub(crate) chain_aces: u8,
    /// A combo spent the whole limit.
    pub(crate) spent_limit: bool,

    /// Knocked down in this combat, and so for the next.
    pub(crate) felled: bool,
    /// Knocked down at any point of this round.
    pub(crate) went_down: bool,
    pub(crate) healed: bool,
    /// The player has lost every optional decision.
    pub(crate) frozen: bool,
    /// The player's innates on blocking do not fire.
    pub(crate) silenced: bool,
    pub(crate) abilities: AbilityState,
}

/// Choices that the opponent may not see until both have chosen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Secret {
    pub(crate) committed: [PlayOrNone; 2],
    /// The committed cards are face up, while a player with two picks one.
    pub(crate) exposed: bool,
    pub(crate) declines_draw: bool,
    /// The cards picked for powering up, or for being over the hand limit.
    pub(crate) discarding: CardSet,
    pub(crate) taking: CardSet,
}

/// What a player's abilities have done this round. Arrays and bits go by slot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct AbilityState {
    /// Copies in force, besides the cards that stay in play.
    pub(crate) copies: [u8; MAX_ABILITIES],
    /// The rules that fire once a round, and have.
    pub(crate) fired: RuleSet,
    /// An ability in Rust keeps what it likes in its byte.
    pub(crate) notes: [u8; MAX_ABILITIES],
    /// The latest eight kinds that were named, a byte each, with the slot that named it.
    named: u64,
    /// The cards in combat whose ability has had its chance to be countered (R6.4).
    pub(crate) announced: CardSet,
    /// The cards whose ability was countered.
    pub(crate) countered: CardSet,
    /// The cards whose optional ability has been tried.
    pub(crate) tried: CardSet,
    pub(crate) used: u16,
    /// The abilities whose use has been reported.
    pub(crate) reported: u16,
}

impl AbilityState {
    fn naming(slot: u8, kind: Kind) -> u8 {
        slot << 3 | (kind as u8 + 1)
    }

    pub(crate) fn name(&mut self, slot: u8, kind: Kind) {
        self.named = self.named << 8 | u64::from(AbilityState::naming(slot, kind));
    }

    pub(crate) fn times_named(&self, slot: u8, kind: Kind) -> usize {
        let naming = AbilityState::naming(slot, kind);
        self.named.to_le_bytes().into_iter().filter(|&byte| byte == naming).count()
    }

    #[inline]
    pub(crate) fn has_named(&self, kind: Kind) -> bool {
        self.named != 0
            && self
                .named
                .to_le_bytes()
                .into_iter()
                .any(|it| it & 7 == AbilityState::naming(0, kind))
    }
}
