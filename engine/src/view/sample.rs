//! Making up a whole match that agrees with what a player knows.

use super::View;
use crate::card::Card;
use crate::card_set::CardSet;
use crate::chance::Chance;
use crate::event::Zone;
use crate::game::Game;
use crate::seat::Seat;
use crate::state::Cards;

impl<'m> View<'_, 'm> {
    /// A match that this view could be of, for search: the cards that the player has not seen
    /// are dealt again, evenly, and the known ones stay where they are.
    ///
    /// If both players are choosing unseen, the opponent's choice is undone and comes next.
    pub fn sample(&self, chance: &mut impl Chance) -> Game<'m> {
        assert!(
            !self.game.state.path.is_empty(),
            "a match that is played straight through cannot be sampled"
        );
        let mut world = *self.game;
        let opponent = !self.seat;
        redeal(world.cards_mut(opponent), opponent, chance);
        // The count would tell how many steps the opponent took (R3.5).
        world.state.combat.steps = 0;
        world.undo_opposing_secret();
        world
    }
}

/// Reads only which cards are unknown and how many are in each place, never which is where.
fn redeal(cards: &mut Cards, seat: Seat, chance: &mut impl Chance) {
    let has_face_down = !cards[Zone::FaceDown].is_empty();
    cards.relocate(cards[Zone::FaceDown], Zone::FaceDown, Zone::Hand);
    let before = *cards;
    let unknown = (before[Zone::Hand] | before[Zone::Deck]) - before.known;
    cards.gather(unknown);
    for group in [unknown & before.packet, unknown - before.packet] {
        let mut left = group;
        let mut deal = |count: u32| {
            (0..count).fold(CardSet::EMPTY, |dealt, _| {
                let card = chance.pick(seat, left);
                left -= card;
                dealt | card
            })
        };
        let place_of =
            |layer: CardSet| layer.first().map_or(0, |card: Card| before.place[card.index()]);
        for layer in before.layers(group & before.top) {
            cards.put_on_top(deal(layer.len()), place_of(layer));
        }
        for layer in before.layers(group & before.bottom) {
            cards.put_at_bottom(deal(layer.len()), place_of(layer));
        }
        cards.relocate(deal((group & before[Zone::Hand]).len()), Zone::Deck, Zone::Hand);
    }
    if has_face_down {
        let card = chance.pick(seat, cards[Zone::Hand]);
        cards.relocate(card.into(), Zone::Hand, Zone::FaceDown);
    }
}
