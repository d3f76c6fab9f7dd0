//! Combos as players write them: `2>K+>J`, `t7>AAA`, `J[Charged Shot]>6`.

mod line;

use yomi_source::SourceError;
use yomi_source::internal::{Result, quoted, same_word};

use super::Character;
use crate::cards::{Card, CardSet, Face, Play, PlaySet, Rank, Suit};
use crate::model::Kind;

impl Character {
    /// An attack or throw in combo notation: `4`, `t7` for a throw, `AAA` for three Aces, and
    /// `J[Charged Shot]` where the card's two faces would otherwise read the same.
    pub fn move_notation(&self, play: Play) -> String {
        let short = self.short_notation(play);
        let other = play.rotated();
        if !self.printed(other).kind.strikes()
            || self.short_notation(other) != short
            || self.has_one_face(play.rank())
        {
            return short;
        }
        let tells_apart = |name: &&str| {
            name.contains(char::is_alphabetic)
                && !name.contains(['[', ']', '>'])
                && !self.move_name(other).is_some_and(|other| same_word(name, other))
        };
        match self.move_name(play).filter(tells_apart) {
            Some(name) => format!("{short}[{name}]"),
            None => format!("{short}[{}]", face_number(play)),
        }
    }

    /// A combo such as `2>K+>J`, from each move and its number of pump cards.
    pub fn line_notation(&self, moves: &[(Play, u8)]) -> String {
        let pumped =
            |&(play, pumps): &(Play, u8)| self.move_notation(play) + &"+".repeat(pumps.into());
        moves.iter().map(pumped).collect::<Vec<_>>().join(">")
    }

    /// Whether the two faces of a rank are the same move.
    pub(crate) fn has_one_face(&self, rank: Rank) -> bool {
        CardSet::of_rank(rank).iter().all(|card| {
            let [first, second] = Face::BOTH.map(|face| Play::new(card, face));
            self.printed(first) == self.printed(second)
                && self.move_name(first) == self.move_name(second)
        })
    }

    fn short_notation(&self, play: Play) -> String {
        let printed = self.printed(play);
        let prefix = if printed.kind == Kind::Throw { "t" } else { "" };
        format!("{prefix}{}", play.rank().symbol().repeat(printed.cards().into()))
    }

    /// The faces that one move's notation may mean, in clubs. There is at least one.
    pub(crate) fn read_move(&self, text: &str) -> Result<Vec<Play>> {
        let text = text.trim();
        let bracketed = text.strip_suffix(']').and_then(|rest| rest.split_once('['));
        let (short, name) = bracketed.map_or((text, None), |(short, name)| (short, Some(name)));
        let short = short.trim().to_ascii_uppercase().replace("10", "T");
        let symbols = short.strip_prefix('T').filter(|rest| !rest.is_empty()).unwrap_or(&short);
        let is_aces = !symbols.is_empty() && symbols.chars().all(|symbol| symbol == 'A');
        let rank = if is_aces { Some(Rank::Ace) } else { symbols.parse().ok() };
        let rank = rank.ok_or_else(|| not_a_move(text))?;

        let faces = Face::BOTH.into_iter().take(if self.has_one_face(rank) { 1 } else { 2 });
        let faces = faces.map(|face| Play::new(Card::new(rank, Suit::Clubs), face));
        let strikes: Vec<_> = faces.filter(|&play| self.printed(play).kind.strikes()).collect();
        let is_meant = |&play: &Play| {
            self.short_notation(play).eq_ignore_ascii_case(&short)
                && name.is_none_or(|name| {
                    name.trim() == face_number(play)
                        || self.move_name(play).is_some_and(|own| same_word(own, name))
                })
        };
        let meant: Vec<_> = strikes.iter().copied().filter(is_meant).collect();
        if meant.is_empty() {
            let fix = match strikes.is_empty() {
                true => format!("the {rank} has no attack or throw"),
                false => self.write_one_of(&strikes),
            };
            let cause = format!("{} has no move {}", self.name(), quoted(text));
            return Err(SourceError::new(cause, fix));
        }
        Ok(meant)
    }

    fn write_one_of(&self, plays: &[Play]) -> String {
        let spellings: Vec<_> = plays.iter().map(|&play| self.move_notation(play)).collect();
        format!("write {}", spellings.join(" or "))
    }
}

fn not_a_move(text: &str) -> SourceError {
    let fix = "write a rank, with t before a throw and an A for each Ace: 4, t7, AAA";
    SourceError::new(format!("{} is not a move", quoted(text)), fix)
}

fn face_number(play: Play) -> &'static str {
    ["1", "2"][play.face() as usize]
}

/// Gives this face on every card of its rank.
pub(crate) fn in_every_suit(play: Play) -> PlaySet {
    CardSet::of_rank(play.rank()).iter().map(|card| Play::new(card, play.face())).collect()
}

/// A hand such as `2 3 4 K Kh` or `234KK`. A bare rank takes the lowest suit that is free.
pub(crate) fn read_hand(text: &str) -> Result<CardSet> {
    let words = text.split(|c: char| c.is_whitespace() || c == ',').filter(|it| !it.is_empty());
    let words = words.flat_map(|word| run_of_cards(word).unwrap_or(vec![word]));
    let (ranks, cards): (Vec<_>, Vec<_>) = words.partition(|word| word.parse::<Rank>().is_ok());
    cards.into_iter().chain(ranks).try_fold(CardSet::EMPTY, |hand, word| {
        let meant = word.parse().map(CardSet::of_rank).or(word.parse::<Card>().map(CardSet::from));
        let meant = meant.map_err(|_| {
            let fix = "write ranks apart by spaces, with or without suits: '2 3 10 K Kh Joker'";
            SourceError::new(format!("{} is not a card", quoted(word)), fix)
        })?;
        (meant - hand).first().map(|card| hand | card).ok_or_else(|| {
            let cause = format!("{} is listed more often than a deck holds it", quoted(word));
            SourceError::new(cause, "remove one")
        })
    })
}

/// The cards in a word such as `10JQh`, if it has nothing else.
fn run_of_cards(mut word: &str) -> Option<Vec<&str>> {
    const LONGEST: usize = "queen♠".len();
    let mut cards = Vec::new();
    while !word.is_empty() {
        let mut cuts = (1..=LONGEST).rev().filter_map(|length| word.split_at_checked(length));
        let (card, rest) =
            cuts.find(|(card, _)| card.parse::<Rank>().is_ok() || card.parse::<Card>().is_ok())?;
        cards.push(card);
        word = rest;
    }
    Some(cards)
}
