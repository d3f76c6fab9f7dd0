//! What a card is worth in the hand.
//!
//! Players who hold a card differ in many ways from those who do not, so their win rates prove
//! nothing. But each draw is a fair experiment. Its *surprise* for a rank is 1 or 0, less the chance
//! that the deck gave that rank, and only the card can make that go with the result.

use yomi_engine::{Card, CardSet, Rank};

/// The printed ranks and the Joker.
const RANKS: usize = Rank::PRINTED.len() + 1;

/// One draw for the round.
pub(super) struct Draw {
    /// The cards that it could have been, all as likely.
    pub(super) deck: CardSet,
    pub(super) card: Card,
    /// The hand, a little before.
    pub(super) hand: CardSet,
}

/// The win rate that drawing one rank adds, against drawing some other card.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Worth {
    /// These are sums over the draws: of surprise times result, of its square, and of the variance
    /// of the surprise.
    products: f64,
    squares: f64,
    variance: f64,
    /// How often the rank was drawn.
    pub(crate) draws: u64,
}

impl Worth {
    /// The estimate, and then the ends of its 95% interval.
    pub(crate) fn spread(self) -> [f64; 3] {
        let (worth, error) = (self.products / self.variance, self.squares.sqrt() / self.variance);
        [worth, worth - 1.96 * error, worth + 1.96 * error]
    }

    fn plus(self, other: Worth) -> Worth {
        Worth {
            products: self.products + other.products,
            squares: self.squares + other.squares,
            variance: self.variance + other.variance,
            draws: self.draws + other.draws,
        }
    }
}

/// It is indexed by rank, and by whether the hand already had that rank.
#[derive(Clone, Debug, Default)]
pub(crate) struct Worths([[Worth; 2]; RANKS]);

impl Worths {
    pub(crate) fn ranks() -> impl Iterator<Item = Rank> {
        Rank::PRINTED.into_iter().chain([Rank::Joker])
    }

    /// The worth of any card of `rank`, of the hand's first, and of a further one.
    pub(crate) fn of(&self, rank: Rank) -> [Worth; 3] {
        let [first, further] = self.0[rank.index()];
        [first.plus(further), first, further]
    }

    /// `result` is 1 for a win, a half for a draw and 0 for a loss.
    pub(super) fn count(&mut self, Draw { deck, card, hand }: &Draw, result: f64) {
        for rank in Worths::ranks() {
            let cards = CardSet::of_rank(rank);
            let chance = f64::from((*deck & cards).len()) / f64::from(deck.len());
            let draws = u64::from(card.rank() == rank);
            let product = (draws as f64 - chance) * (result - 0.5);
            let (squares, variance) = (product * product, chance * (1.0 - chance));
            let worth = &mut self.0[rank.index()][usize::from(hand.meets(cards))];
            *worth = worth.plus(Worth { products: product, squares, variance, draws });
        }
    }

    pub(super) fn merge(&mut self, other: &Worths) {
        for (own, other) in self.0.as_flattened_mut().iter_mut().zip(other.0.as_flattened()) {
            *own = own.plus(*other);
        }
    }
}

#[cfg(test)]
mod tests {
    use yomi_trials::Stream;

    use super::*;

    #[test]
    fn a_card_gets_its_true_worth_though_winners_have_more_of_it_in_their_decks() {
        let (mut worths, mut stream) = (Worths::default(), Stream::new(1));
        for case in 0..200_000 {
            // A Queen adds 10 points. A King adds none, but is common where the match goes well.
            let (deck, base) = [("Kc Kd Kh Qc 2c", 0.7), ("Kc Qc 2c 2d 2h", 0.2)][case % 2];
            let deck: CardSet = deck.parse().unwrap();
            let card = deck.select(|count| stream.below(count)).unwrap();
            let rate = base + if card.rank() == Rank::Queen { 0.1 } else { 0.0 };
            let result = f64::from(u8::from(stream.fraction() < rate));
            worths.count(&Draw { deck, card, hand: CardSet::EMPTY }, result);
        }
        // The card in a King's place is a Queen half the time in one deck, and a quarter in the other.
        let king = -0.1 * (0.24 / 2.0 + 0.16 / 4.0) / (0.24 + 0.16);
        for (rank, exact) in [(Rank::Queen, 0.1), (Rank::King, king)] {
            let [_, low, high] = worths.of(rank)[0].spread();
            assert!(low < exact && exact < high && high - low < 0.015, "{rank}: {low} to {high}");
        }
    }
}
