//! Reading sets of cards: `attack - normal in hand + discard`.
//!
//! Words side by side bind tightest, then `+` and `-`, and then `in`.

use yomi_source::internal::Result;

use super::Parser;
use crate::cards::{Rank, Suit};
use crate::model::{ComboType, Kind, Tag};
use crate::script::{Class, Place, Selection, Set, Who};

/// Every word for a class but a rank.
pub(crate) fn class_words() -> impl Iterator<Item = (&'static str, Class)> {
    let face_cards = Class::Ranks(Rank::Jack, Rank::King);
    let plain = [
        ("any", Class::Any),
        ("this", Class::This),
        ("normal", Class::Ranks(Rank::Two, Rank::Ten)),
        ("face_card", face_cards),
        ("face", face_cards),
        ("red", Class::Red),
        ("black", Class::Black),
        ("clubs", Class::Suit(Suit::Clubs)),
        ("diamonds", Class::Suit(Suit::Diamonds)),
        ("hearts", Class::Suit(Suit::Hearts)),
        ("spades", Class::Suit(Suit::Spades)),
        ("strike", Class::Strike),
        ("knockdown", Class::Knockdown),
        ("plain", Class::Plain),
    ];
    let combos = [ComboType::Starter, ComboType::Linker, ComboType::Ender];
    (plain.into_iter())
        .chain(Kind::MOVES.map(|kind| (kind.name(), Class::Kind(kind))))
        .chain(combos.map(|combo| (combo.id(), Class::Combo(combo))))
        .chain(Tag::ALL.iter().map(|&tag| (tag.id(), Class::Tag(tag))))
}

fn set_words() -> Vec<&'static str> {
    class_words().map(|(word, _)| word).chain(Place::ALL.iter().map(|it| it.word())).collect()
}

/// What the words of one set have said about whose cards it holds.
struct Reading {
    /// Who is meant by a set that does not say `foe`.
    usual: Who,
    says_foe: bool,
    /// After `count`, a number that follows `+` or `-` is a sum and not a rank.
    is_counted: bool,
}

impl Parser<'_> {
    /// A set that is `usual`'s unless it says `foe`.
    pub(super) fn cards(&mut self, usual: Who) -> Result<Selection> {
        self.whole_set(usual, false, Parser::intersection)
    }

    /// The set after `count`, whose size everyone can see unless it looks inside a hand or deck.
    pub(super) fn counted_cards(&mut self) -> Result<Selection> {
        let start = self.at;
        let cards = self.whole_set(Who::Own, true, Parser::intersection)?;
        let is_size = !cards.set.has(&|set| !matches!(set, Set::Place(_) | Set::Either(_)));
        if !is_size
            || cards
                .set
                .has(&|set| matches!(set, Set::Place(it) if it.holds_moves() || *it == Place::Them))
        {
            self.check_public(&cards, start)?;
        }
        Ok(cards)
    }

    /// A set whose cards a rule reads, and does not move.
    pub(super) fn public_cards(&mut self, usual: Who) -> Result<Selection> {
        let start = self.at;
        let cards = self.cards(usual)?;
        self.check_public(&cards, start).map(|()| cards)
    }

    fn check_public(&self, cards: &Selection, start: usize) -> Result<()> {
        let is_hidden = cards.set.has(&|set| matches!(set, Set::Place(it) if it.is_hidden()));
        if !is_hidden || (self.rule.is_private && cards.of == Who::Own) {
            return Ok(());
        }
        let fix = "only the conditions of `play` and `may` can look at cards in one's own hand or \
                   deck; `count hand` and `count deck` work anywhere";
        Err(self.error_at(start, "this would give hidden cards away", fix))
    }

    fn whole_set(
        &mut self,
        usual: Who,
        is_counted: bool,
        read: fn(&mut Self, &mut Reading) -> Result<Set>,
    ) -> Result<Selection> {
        let (start, mut reading) = (self.at, Reading { usual, says_foe: false, is_counted });
        let set = read(self, &mut reading)?;
        let of = match self.rule.them.filter(|_| set.names(Place::Them)) {
            Some(owner) => owner,
            None if reading.says_foe => reading.usual.other(),
            None => reading.usual,
        };
        if of == Who::Foe && set.has(&|set| *set == Set::THIS) {
            return Err(self.error_at(
                start,
                "`this` is not one of the opponent's cards",
                "name a rank",
            ));
        }
        Ok(Selection { of, set })
    }

    fn intersection(&mut self, reading: &mut Reading) -> Result<Set> {
        let mut set = self.union(reading)?;
        while self.eat("in") {
            set = Set::Both(Box::new([set, self.union(reading)?]));
        }
        Ok(set)
    }

    fn union(&mut self, reading: &mut Reading) -> Result<Set> {
        let mut set = self.adjacent_words(reading)?;
        while matches!(self.peek(), "+" | "-") && !(reading.is_counted && self.sum_goes_on()) {
            let is_of_cards = set.lies_in(&|it| matches!(it, Set::Place(it) if !it.holds_moves()));
            let join = match self.peek() {
                "+" => Set::Either,
                _ if is_of_cards => Set::WithoutCards,
                _ => Set::Without,
            };
            self.at += 1;
            set = join(Box::new([set, self.adjacent_words(reading)?]));
        }
        Ok(set)
    }

    /// Whether what follows the next sign is a value.
    fn sum_goes_on(&self) -> bool {
        let is_rank =
            !self.ahead(1).starts_with(char::is_numeric) && self.ahead(1).parse::<Rank>().is_ok();
        matches!(self.ahead(2), "speed" | "damage" | "rank")
            || !(is_rank || set_words().contains(&self.ahead(1)))
    }

    fn adjacent_words(&mut self, reading: &mut Reading) -> Result<Set> {
        let mut set = self.set_word(reading)?;
        // `knockdown` is a class of moves, but `knockdown =` is what a modifier does to them.
        while !self.is_at("knockdown =")
            && (matches!(self.peek(), "foe" | "(")
                || self.ahead(1) == "of"
                || self.peek().parse::<Rank>().is_ok()
                || set_words().contains(&self.peek()))
        {
            set = Set::Both(Box::new([set, self.set_word(reading)?]));
        }
        Ok(set)
    }

    fn set_word(&mut self, reading: &mut Reading) -> Result<Set> {
        reading.says_foe |= self.eat("foe");
        if self.eat("(") {
            let is_counted = std::mem::take(&mut reading.is_counted);
            let set = self.nested(|parser| parser.intersection(reading))?;
            reading.is_counted = is_counted;
            return self.expect(")").map(|()| set);
        }
        for (phrase, like) in [("suit of", Set::SuitOf as fn(_) -> _), ("rank of", Set::RankOf)] {
            if self.eat(phrase) {
                let start = self.at;
                let cards = self.nested(|it| it.whole_set(Who::Own, false, Parser::set_word))?;
                return self.check_public(&cards, start).map(|()| like(Box::new(cards)));
            }
        }
        if let Some(place) = self.any_of(Place::ALL, Place::word) {
            self.check_known(place.known_from())?;
            if place == Place::Them && self.rule.them.is_none() {
                let fix = "use it after a step that moves or shows cards";
                return Err(self.error_at(self.at - 1, "`them` stands for no cards yet", fix));
            }
            return Ok(Set::Place(place));
        }
        self.class().map(Set::Class)
    }

    fn class(&mut self) -> Result<Class> {
        if self.is_at("this") && !self.scope.is_on_card {
            let fix = "give the ability a `rank`, or name the cards that are meant";
            return Err(self.error_at(self.at, "an innate is on no card for `this` to mean", fix));
        }
        if let Some((_, class)) = class_words().find(|(word, _)| self.eat(word)) {
            return Ok(class);
        }
        let low = self.rank()?;
        let high = if self.eat("..") { self.rank()? } else { low };
        if high < low {
            return Err(self.error_at(
                self.at - 3,
                "these ranks run downward",
                "put the lower one first",
            ));
        }
        Ok(Class::Ranks(low, high))
    }

    fn rank(&mut self) -> Result<Rank> {
        let rank = self.peek().parse().map_err(|_| self.unknown("a set of cards", &set_words()))?;
        self.at += 1;
        Ok(rank)
    }
}
