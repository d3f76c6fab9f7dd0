//! The cards that a position file lists, with or without their suits.

use yomi_source::internal::{Node, Result, quoted};

use crate::cards::{Card, CardSet, Rank, Suit};

/// Reads lists in which no card may come twice.
pub(super) struct Listing {
    among: CardSet,
    /// Those of them that a rank without a suit can stand for.
    free: CardSet,
    taken: CardSet,
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || c == ',' || c == ';').filter(|word| !word.is_empty())
}

/// Every card that `node` spells out with its suit, at any depth. `last_reveal` places no card.
fn spelled_out(node: &Node) -> CardSet {
    let inner = match node.word() {
        Some(text) => return words(text).filter_map(|word| word.parse::<Card>().ok()).collect(),
        None => node.entries().unwrap_or_else(|_| node.items()),
    };
    let places = |it: &&Node| !yomi_source::internal::same_word(&it.key, "last_reveal");
    inner.iter().filter(places).flat_map(spelled_out).collect()
}

impl Listing {
    /// A rank without a suit will stand for a card `among` these that `whole` does not spell out.
    pub(super) fn new(whole: &Node, among: CardSet) -> Listing {
        Listing { among, free: among - spelled_out(whole), taken: CardSet::EMPTY }
    }

    /// All the cards that have been read.
    pub(super) fn taken(&self) -> CardSet {
        self.taken
    }

    /// The cards of some texts, in order.
    pub(super) fn cards(&mut self, items: &[Node]) -> Result<Vec<Card>> {
        self.cards_beside(items, CardSet::EMPTY)
    }

    /// Reads as [`Listing::cards`] does, but a word may also stand for one of the `placed` cards.
    pub(super) fn cards_beside(
        &mut self,
        items: &[Node],
        mut placed: CardSet,
    ) -> Result<Vec<Card>> {
        let mut cards = Vec::new();
        for item in items {
            let text =
                item.word().ok_or_else(|| item.unfit("write cards like \"2 10 Ks Joker\""))?;
            for word in words(text) {
                let is_it =
                    |card: &Card| word.parse() == Ok(*card) || word.parse() == Ok(card.rank());
                let card = placed.iter().find(is_it).map_or_else(|| self.card(word, item), Ok)?;
                placed -= card;
                self.taken |= card;
                cards.push(card);
            }
        }
        Ok(cards)
    }

    fn card(&self, word: &str, item: &Node) -> Result<Card> {
        let (card, name) = match (word.parse::<Card>(), word.parse::<Rank>()) {
            (Ok(card), _) => {
                // Either Joker will do for the other.
                let alike = (CardSet::JOKERS.when(card.is_joker()) | card) - self.taken;
                let merit = |&it: &Card| (self.among.contains(it), it == card);
                (alike.iter().max_by_key(merit), card.to_string())
            }
            (_, Ok(rank)) => (self.any_of(rank), rank.to_string()),
            _ => {
                let fix = "write a rank such as 7, one with its suit such as 7h, or Joker";
                return Err(item.error(format!("{} is not a card", quoted(word)), fix));
            }
        };
        card.ok_or_else(|| {
            let cause = format!("{name} is listed more often than a deck holds it");
            item.error(cause, "remove it here or where else it is")
        })
    }

    /// Each rank starts at another suit, so that a hand of bare ranks is no flush by accident.
    /// If none is free it gives any that is left, which the position's own check will explain.
    fn any_of(&self, rank: Rank) -> Option<Card> {
        let suits = Suit::ALL.into_iter().cycle().skip(rank.index()).take(Suit::ALL.len());
        let mut left =
            suits.map(|suit| Card::new(rank, suit)).filter(|&it| !self.taken.contains(it));
        left.clone().find(|&card| self.free.contains(card)).or(left.next())
    }
}
