//! One player, as one observer sees them.

use crate::cards::{Card, CardSet, Play, PlaySet, Seat};
use crate::character::Character;
use crate::model::{Ability, Kind, MAX_ABILITIES, Zone};
use crate::round::{Game, Moves, cards_to_show};
use crate::script::{Counter, Definition};
use crate::state::{RoundState, Zones};

impl Ability {
    /// Whether it can be in force for a while; see [`Player::in_force`]. For a written ability, ask
    /// [`Definition::lasts`].
    pub fn lasts(self) -> bool {
        self.definition().is_some_and(Definition::lasts)
    }
}

/// What an observer knows of one player: everything public, and of the hidden cards only what
/// the observer has seen (R3).
#[derive(Clone, Copy)]
pub struct Player<'g, 'm> {
    game: &'g Game<'m>,
    seat: Seat,
    is_observer: bool,
}

impl<'g, 'm> Player<'g, 'm> {
    #[inline]
    pub(crate) fn new(game: &'g Game<'m>, seat: Seat, observer: Seat) -> Player<'g, 'm> {
        Player { game, seat, is_observer: seat == observer }
    }

    #[inline]
    fn own(&self) -> &'g Zones {
        self.game.cards(self.seat)
    }

    #[inline]
    fn turn(&self) -> &'g RoundState {
        self.game.now(self.seat)
    }

    /// The player's character.
    #[inline]
    pub fn character(&self) -> &'m Character {
        &self.game.compiled(self.seat).character
    }

    /// What the player's moves do as things stand.
    #[inline]
    pub fn moves(&self) -> Moves<'g, 'm> {
        self.game.moves(self.seat)
    }

    /// Life left.
    #[inline]
    pub fn life(&self) -> u16 {
        self.game.life(self.seat)
    }

    /// Whether the player is knocked down for the combat being fought or, between two, the next.
    #[inline]
    pub fn is_knocked_down(&self) -> bool {
        self.game.is_down(self.seat)
    }

    /// How many cards a zone holds.
    #[inline]
    pub fn count(&self, zone: Zone) -> u32 {
        self.own()[zone].len()
    }

    /// The cards that the observer knows to be in a zone.
    ///
    /// A known card that the opponent may have laid face down is still listed in their hand.
    #[inline]
    pub fn cards(&self, zone: Zone) -> CardSet {
        let own = self.own();
        match zone {
            Zone::Hand if !self.is_observer => self.exposed(),
            Zone::FaceDown if !self.is_observer => CardSet::EMPTY,
            Zone::Deck if !self.is_observer => own[zone] & own.known,
            _ => own[zone],
        }
    }

    /// The cards that the observer knows to be in the hand.
    #[inline]
    pub fn hand(&self) -> CardSet {
        self.cards(Zone::Hand)
    }

    /// The cards that the player's opponent knows to be in this hand.
    #[inline]
    pub fn exposed(&self) -> CardSet {
        (self.own()[Zone::Hand] | self.own()[Zone::FaceDown]) & self.own().known
    }

    /// The cards that could be in the hand or the deck, as far as the player's opponent knows.
    #[inline]
    pub fn unseen(&self) -> CardSet {
        let own = self.own();
        (own[Zone::Hand] | own[Zone::FaceDown] | own[Zone::Deck]) - own.known
    }

    /// The cards that the observer knows to have been put on top of the deck.
    #[inline]
    pub fn stacked(&self) -> CardSet {
        self.own().top & self.cards(Zone::Deck)
    }

    /// The cards that could be on top of the observer's own deck, each as likely as the others.
    pub(crate) fn next_draws(&self) -> CardSet {
        self.own().top_layer().when(self.is_observer)
    }

    /// The card that will be drawn next, if the observer knows it.
    pub fn top_of_deck(&self) -> Option<Card> {
        self.known_end(self.own().top_layer())
    }

    /// The card at the bottom of the deck, if the observer knows it.
    pub fn bottom_of_deck(&self) -> Option<Card> {
        self.known_end(self.own().bottom_layer())
    }

    fn known_end(&self, layer: CardSet) -> Option<Card> {
        (layer & self.cards(Zone::Deck)).first().filter(|_| layer.len() == 1)
    }

    /// The discard pile from the bottom up. The order is kept only if the character has an
    /// ability that reads it, or the sink asks for it; otherwise it means nothing.
    pub fn discard_pile(&self) -> impl Iterator<Item = Card> + use<'g> {
        self.own().layers(self.own()[Zone::Discard]).flatten()
    }

    /// Whether cards known to be in the hand make a poker hand with two `discards`.
    pub(crate) fn can_make_poker_hand(&self, discards: CardSet) -> bool {
        discards.len() == 2 && !cards_to_show(discards, CardSet::EMPTY, self.hand()).is_empty()
    }

    /// The card in hand that an innate has marked.
    #[inline]
    pub fn marked(&self) -> Option<Card> {
        self.own().marked.first()
    }

    /// The cards committed for this combat and not yet fighting, if the observer has seen them.
    #[inline]
    pub fn committed(&self) -> PlaySet {
        let secret = &self.turn().secret;
        let is_commanded = self.game.state.combat.commanded == Some(self.seat);
        if self.is_observer || is_commanded || secret.exposed {
            self.game.committed(self.seat)
        } else {
            PlaySet::EMPTY
        }
    }

    /// The combat card as it now fights: `None` before the reveal, or for nothing.
    #[inline]
    pub fn combat_card(&self) -> Option<Play> {
        self.turn().play.get()
    }

    /// The card revealed in the previous round.
    #[inline]
    pub fn last_reveal(&self) -> Option<Play> {
        self.game.state.sides[self.seat].last_reveal.get()
    }

    /// The sets that the player has chosen to power up with, if the observer is that player.
    pub fn powering_up_with(&self) -> CardSet {
        self.turn().secret.discarding.when(self.is_observer)
    }

    /// The Aces that this round's chains have earned.
    #[inline]
    pub fn chain_aces(&self) -> u8 {
        self.turn().chain_aces
    }

    /// How many copies of an ability of this player's are in force: in play, played this round
    /// with a lasting effect, or carried over from the last.
    #[inline(always)]
    pub fn in_force(&self, ability: Ability) -> u8 {
        let compiled = self.game.compiled(self.seat);
        let Some(slot) = compiled.slot(ability) else { return 0 };
        match compiled.character.abilities[usize::from(slot)].definition.script.active_if {
            Some((who, fact)) => self.game.is_true(who.seat(self.seat), fact).into(),
            None => self.game.counter(self.seat, slot, Counter::Active),
        }
    }

    /// [`Player::in_force`] for each ability, by its place in the character's list.
    #[inline(always)]
    pub(crate) fn copies_in_force(&self) -> [u8; MAX_ABILITIES] {
        let mut copies = self.turn().abilities.copies;
        if self.game.compiled(self.seat).has_standing_ability || self.count(Zone::Ongoing) > 0 {
            let abilities = self.character().abilities();
            copies.iter_mut().zip(abilities).for_each(|(it, (own, _))| *it = self.in_force(own));
        }
        copies
    }

    /// The place of `ability` in the character's list.
    #[inline(always)]
    pub(crate) fn slot_of(&self, ability: Ability) -> Option<u8> {
        self.game.compiled(self.seat).slot(ability)
    }

    /// What is added to the speed of the player's moves this round, in tenths.
    #[inline]
    pub fn slowed(&self) -> u8 {
        self.turn().carried.slowed
    }

    /// Whether the player has named this kind of move this round.
    #[inline]
    pub fn has_named(&self, kind: Kind) -> bool {
        self.turn().abilities.has_named(kind)
    }
}
