//! What must hold whenever a match stops, for tests and soaks.

use crate::cards::{CardSet, Seat};
use crate::model::Zone;
use crate::round::Game;

impl Game<'_> {
    /// The first invariant that does not hold, which would be a fault in the engine.
    pub(crate) fn broken_invariant(&self) -> Option<&'static str> {
        let is_over = self.outcome().is_some();
        let of_side = |seat: Seat| {
            let (cards, life) = (self.cards(seat), self.life(seat));
            let all = cards.zones().iter().fold(CardSet::EMPTY, |all, &zone| all | zone);
            let count: u32 = cards.zones().iter().map(|zone| zone.len()).sum();
            let (runs, held) = (cards.top | cards.bottom, self.hand(seat) | cards[Zone::FaceDown]);
            [
                (all == self.rules().deck(), "a card is lost"),
                (count == all.len(), "a card is in two places"),
                (life <= self.compiled(seat).character.life, "life is above its start"),
                (life > 0 || is_over, "a player with no life plays on"),
                ((runs - cards[Zone::Deck]).is_empty(), "a stacked card is not in the deck"),
                (!cards.top.meets(cards.bottom), "a card is at both ends of the deck"),
                (!cards.known.meets(cards.middle()), "a shuffled card is known"),
                ((cards.marked - held).is_empty(), "the marked card is not in hand"),
                (cards[Zone::FaceDown].len() <= 1, "two cards are face down"),
            ]
        };
        let has_choice = (is_over || self.state.legal.len() > 1, "a decision offers no choice");
        let checks = Seat::BOTH.into_iter().flat_map(of_side).chain([has_choice]);
        checks.filter(|(holds, _)| !holds).map(|(_, fault)| fault).next()
    }
}
