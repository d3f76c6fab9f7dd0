//! Making up a whole match that agrees with what a player knows.

use super::View;
use crate::cards::{Card, CardSet, Chance, Seat};
use crate::model::{Action, Actions, Prompt, Zone};
use crate::round::Game;
use crate::state::{Question, Zones};

impl<'m> View<'_, 'm> {
    /// A match that this view could be of, for search: the cards that the player has not seen
    /// are dealt again, evenly, and the known ones stay where they are.
    ///
    /// If both players are choosing unseen, the opponent's choice is undone and comes next.
    pub fn sample(&self, chance: &mut impl Chance) -> Game<'m> {
        self.sample_holding(None, chance)
    }

    /// Samples as [`View::sample`] does, but fills the opposing hand from `held` as far as it can.
    pub(crate) fn sample_holding(
        &self,
        held: Option<CardSet>,
        chance: &mut impl Chance,
    ) -> Game<'m> {
        assert!(
            !self.game.state.path.is_empty(),
            "a match that is played straight through cannot be sampled"
        );
        let mut world = *self.game;
        let opponent = !self.seat;
        redeal(world.cards_mut(opponent), opponent, held, chance);
        // The count would tell how many steps the opponent took (R3.5).
        world.state.combat.steps = 0;
        world.undo_opposing_secret();
        world
    }
}

impl<'m> Game<'m> {
    /// Puts the face-down card of `seat` back into the hand, and lays `card` from there instead.
    pub(crate) fn lay_instead(&mut self, seat: Seat, card: Card) {
        let cards = self.cards_mut(seat);
        cards.relocate(cards[Zone::FaceDown], Zone::FaceDown, Zone::Hand);
        cards.relocate(card.into(), Zone::Hand, Zone::FaceDown);
    }

    /// Takes back the face-down card of `seat` and asks for one again, to see how a strategy would
    /// choose it. The match cannot be played on from there.
    pub(crate) fn ask_for_face_down(&mut self, seat: Seat) {
        let cards = self.cards_mut(seat);
        cards.relocate(cards[Zone::FaceDown], Zone::FaceDown, Zone::Hand);
        self.state.question = Question::new(seat, Prompt::FaceDown);
        self.state.legal = Actions::from(self.hand(seat)) | Action::PASS;
        (self.state.decider, self.state.picked) = (Some(seat), CardSet::EMPTY);
    }

    /// Deals the cards of `seat` that the opponent has not seen again, with `held` as those in the
    /// hand, as far as what is known allows. The open question must be the first combat card of a
    /// round in which nobody is commanded.
    #[inline]
    pub(crate) fn suppose(&mut self, seat: Seat, held: CardSet, chance: &mut impl Chance) {
        debug_assert_eq!(self.state.question.prompt, Prompt::CombatCard);
        let cards = self.cards_mut(seat);
        let (before, unknown) = (cards[Zone::Hand] - cards.known, cards.unknown());
        let fits = held.len() == before.len() && (held - unknown).is_empty();
        if fits && !unknown.meets(cards.top | cards.bottom | cards.packet) {
            cards.relocate(before, Zone::Hand, Zone::Deck);
            cards.relocate(held, Zone::Deck, Zone::Hand);
        } else {
            redeal(cards, seat, Some(held), chance);
        }
        if self.state.question.seat == seat {
            self.state.legal = (self.compiled(seat).plays & self.hand(seat)).into();
        }
    }
}

/// Reads only which cards are unknown and how many are in each place, never which is where.
/// Without a wish for the cards that are `held`, every deal is as likely.
fn redeal(cards: &mut Zones, seat: Seat, held: Option<CardSet>, chance: &mut impl Chance) {
    let has_face_down = !cards[Zone::FaceDown].is_empty();
    cards.relocate(cards[Zone::FaceDown], Zone::FaceDown, Zone::Hand);
    let before = *cards;
    let unknown = before.unknown();
    let [for_hand, for_deck] = held.map_or([unknown; 2], |held| [held, unknown - held]);
    cards.gather(unknown);
    for group in [unknown & before.packet, unknown - before.packet] {
        let mut left = group;
        let mut deal = |count: u32, wanted: CardSet| {
            (0..count).fold(CardSet::EMPTY, |dealt, _| {
                let card = chance.pick(seat, if left.meets(wanted) { left & wanted } else { left });
                left -= card;
                dealt | card
            })
        };
        let place_of =
            |layer: CardSet| layer.first().map_or(0, |card: Card| before.place[card.index()]);
        for layer in before.layers(group & before.top) {
            cards.put_on_top(deal(layer.len(), for_deck), place_of(layer));
        }
        for layer in before.layers(group & before.bottom) {
            cards.put_at_bottom(deal(layer.len(), for_deck), place_of(layer));
        }
        cards.relocate(deal((group & before[Zone::Hand]).len(), for_hand), Zone::Deck, Zone::Hand);
    }
    if has_face_down {
        let card = chance.pick(seat, cards[Zone::Hand]);
        cards.relocate(card.into(), Zone::Hand, Zone::FaceDown);
    }
}
