//! One player's part of the state.

use super::cards::Cards;
use super::combo::Link;
use crate::card_set::CardSet;
use crate::play::{Play, PlaySet};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Side {
    pub(crate) cards: Cards,
    pub(crate) life: u16,
    /// Knocked down for the coming combat, or the one being fought (R11.2).
    pub(crate) down: bool,
    /// The card revealed in the last combat.
    pub(crate) last_reveal: Option<Play>,
    pub(crate) now: Turn,
    pub(crate) next: Carried,
}

/// What one round hands on to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Carried {
    /// Added to the speed of attacks and throws, in tenths.
    pub(crate) slowed: u8,
    /// Entangling Vines caught an attack.
    pub(crate) entangled_foe: bool,
    /// Patriot Mirror allows two combat cards.
    pub(crate) two_cards: bool,
    /// The opponent decides for this player until the reveal.
    pub(crate) commanded: bool,
    /// Acrobatics skipped to this round.
    pub(crate) leapt: bool,
    /// The player knocked the opponent down in the last combat.
    pub(crate) floored_foe: bool,
}

/// What lasts for one round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Turn {
    pub(crate) carried: Carried,
    pub(crate) secret: Secret,

    /// The combat card as first revealed.
    pub(crate) revealed: Option<Play>,
    /// The combat card as it fights; `None` for nothing.
    pub(crate) play: Option<Play>,
    /// The speed that was last reported for it, if that is not the printed one.
    pub(crate) told_speed: Option<u16>,
    /// How many groups of cards the combat area has received, for their order (R2.7).
    pub(crate) groups_laid: u8,
    /// The combat card was an attack or Joker, and a block stopped it.
    pub(crate) blocked: bool,
    /// The combat card lost to a faster attack.
    pub(crate) outsped: bool,
    /// The block will not go back to the hand.
    pub(crate) block_spent: bool,
    /// The block draw or the normal-attack draw is due.
    pub(crate) draws: bool,
    /// A draw found the deck empty.
    pub(crate) starved: bool,
    /// A hit or a blocked attack of R4.6 whose triggers wait for R4.7.
    pub(crate) untriggered: Option<Link>,
    /// The combo's last move hit, and has the knockdown mark.
    pub(crate) knocks_down: bool,
    /// The moves that have hit.
    pub(crate) hits: PlaySet,
    /// The cards of the combat area that go back to the hand in R4.11.
    pub(crate) returning: CardSet,
    pub(crate) chain_aces: u8,
    /// A combo spent the whole limit, or a Can't Combo move hit.
    pub(crate) full_combo: bool,

    /// A move took life from the opponent, by hit or by chip.
    pub(crate) took_life: bool,
    pub(crate) attack_took_life: bool,
    pub(crate) thrown: bool,
    /// Knocked down in this combat, and so for the next.
    pub(crate) felled: bool,
    /// Knocked down at any point of this round.
    pub(crate) went_down: bool,
    pub(crate) healed: bool,

    /// The cards in combat whose ability has had its chance to be countered (R6.4).
    pub(crate) announced: CardSet,
    /// Those whose ability was.
    pub(crate) countered: CardSet,
    /// By slot: the abilities whose first effect of the round has been reported.
    pub(crate) noted: u16,
    pub(crate) effects: Effects,
}

/// Choices that the opponent may not see until both have chosen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Secret {
    pub(crate) committed: [Option<Play>; 2],
    /// The committed cards are face up, while a player with two picks one.
    pub(crate) exposed: bool,
    pub(crate) declines_draw: bool,
    /// For powering up, or over the hand limit.
    pub(crate) discarding: CardSet,
    pub(crate) taking: CardSet,
}

/// What abilities have set up for this round. A number counts copies unless it says otherwise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Effects {
    /// The combat card was the marked one.
    pub(crate) played_mark: bool,
    pub(crate) unstable_power: u8,
    pub(crate) unstable_rotated: bool,
    pub(crate) vigor_used: bool,
    pub(crate) revealed_in_dragon_form: bool,
    pub(crate) glimpsed: bool,
    pub(crate) speed_of_the_fox: bool,
    pub(crate) rock_armor_used: bool,
    /// Hits that Moral High Ground has yet to pay for.
    pub(crate) high_ground_hits: u8,
    /// By the kind named.
    pub(crate) rhetoric: [u8; 4],
    pub(crate) bold_strokes: u8,
    pub(crate) burst_of_speed: u8,
    /// Time Stop has silenced this player's innates on blocking.
    pub(crate) time_stopped: bool,
    pub(crate) rolled: bool,
    /// The poker hand that was shown, while it awaits a Reaction.
    pub(crate) poker_hand: Option<crate::abilities::PokerHand>,
    /// The opponent has played Protective Ward.
    pub(crate) warded: bool,
    pub(crate) spin_used: bool,
    pub(crate) spin_marked: bool,
    /// By the kind named.
    pub(crate) tax: [u8; 4],
    pub(crate) final_authority: bool,
    /// Attached Aces that have added their damage and await the discard pile.
    pub(crate) clockwork_owed: u8,
    pub(crate) overdrive: u8,
    pub(crate) ranged_card_chosen: bool,
    pub(crate) dominance_used: bool,
    pub(crate) touch_used: bool,
    pub(crate) overdosed: bool,
    /// Chillbane has taken away this player's optional decisions.
    pub(crate) frozen: bool,
    pub(crate) shenanigans_used: bool,
}
