//! A view as a row of small numbers, for an outside learner. It is made from a [`View`] alone, so
//! it cannot depend on a hidden card.
//!
//! Cards are in the order of [`Card::index`], ranks run from 2 to the Joker, and a move is its
//! rank, plus 14 for a second face. Numbers stop at 255. The layout never changes.

use std::ops::Range;

use yomi_engine::internal::{ActionsExt, PlayerExt};
use yomi_engine::{Action, Card, CardSet, Face, Kind, Play, PlaySet, Prompt, Seat, View, Zone};

use crate::nn::vectorised;

const CARDS: usize = Card::COUNT;
const RANKS: usize = 14;
const MOVES: usize = 2 * RANKS;
/// A character's abilities, by their place in its list.
const ABILITIES: usize = 16;
/// The room for prompts, of which some is left for later ones.
const PROMPTS: usize = 64;
const _: () = assert!(Prompt::ALL.len() <= PROMPTS);

/// Each field's name and length, in the order in which they are written.
const TABLE: &[(&str, usize)] = &[
    ("prompt", PROMPTS),
    ("seat", 1),
    ("commanding", 1),
    ("round", 1),
    ("ranged", 1),
    ("picks_left", 2),
    ("combo_points_left", 1),
    ("combo_length", 1),
    ("combo", MOVES),
    ("last_move", MOVES),
    ("picked", CARDS),
    ("turned", CARDS),
    ("exposed", CARDS),
    ("powering_up_with", RANKS),
];

const PLAYER: &[(&str, usize)] = &[
    ("life", 1),
    ("knocked_down", 1),
    ("won_combat", 1),
    ("slowed", 1),
    ("chain_aces", 1),
    ("hand_size", 1),
    ("deck_size", 1),
    ("face_down_size", 1),
    ("named", 4),
    ("in_force", ABILITIES),
    ("asking", ABILITIES),
    ("hand", CARDS),
    ("discard", CARDS),
    ("combat", CARDS),
    ("deck", RANKS),
    ("face_down", RANKS),
    ("ongoing", RANKS),
    ("attached", RANKS),
    ("banished", RANKS),
    ("row", RANKS),
    ("shown", RANKS),
    ("stacked", RANKS),
    ("marked", RANKS),
    ("committed", MOVES),
    ("combat_card", MOVES),
    ("last_reveal", MOVES),
];

const fn total(fields: &[(&str, usize)]) -> usize {
    if let [(_, len), rest @ ..] = fields { *len + total(rest) } else { 0 }
}

/// How many numbers an observation has.
pub const LEN: usize = total(TABLE) + 2 * total(PLAYER);

/// The name and the place of each field, such as `me.hand` or `opponent.life`.
pub fn fields() -> impl Iterator<Item = (String, Range<usize>)> {
    let parts = [("", TABLE), ("me.", PLAYER), ("opponent.", PLAYER)].into_iter();
    let all = parts.flat_map(|(prefix, fields)| fields.iter().map(move |field| (prefix, field)));
    all.scan(0, |end, (prefix, (name, len))| {
        *end += len;
        Some((format!("{prefix}{name}"), *end - len..*end))
    })
}

/// Fills `row` with what the deciding player sees.
pub fn observe(view: &View, row: &mut [u8; LEN]) {
    write_observation(view, row);
}

/// Fills `row` with 1 for each legal action, by [`Action::index`], and 0 for the others.
pub fn mask(view: &View, row: &mut [u8; Action::COUNT]) {
    write_mask(view, row);
}

vectorised! {
    fn write_observation(view: &View, row: &mut [u8; LEN]) {
        row.fill(0);
        let mut pen = Pen { row, at: 0 };
        pen.table(view);
        pen.player(view, view.seat());
        pen.player(view, !view.seat());
        debug_assert_eq!(pen.at, LEN);
    }
}

vectorised! {
    fn write_mask(view: &View, row: &mut [u8; Action::COUNT]) {
        let [first, second, others] = view.legal().bits();
        spread_bits(first, &mut row[..64]);
        spread_bits(second, &mut row[64..128]);
        spread_bits(others, &mut row[128..]);
    }
}

/// Writes the fields in order. A set that is empty at most prompts is tested for that, and the others
/// are not, since the test would often be mispredicted.
struct Pen<'r> {
    row: &'r mut [u8; LEN],
    at: usize,
}

impl Pen<'_> {
    /// The next field, which is all zeros.
    #[inline(always)]
    fn field<const N: usize>(&mut self) -> &mut [u8; N] {
        self.at += N;
        self.row[self.at - N..].first_chunk_mut().expect("the fields fit")
    }

    /// It writes two whole vectors, whose ends put zeros into the next field.
    #[inline(always)]
    fn cards(&mut self, cards: CardSet) {
        spread_bits(cards.bits(), &mut self.row[self.at..][..64]);
        self.at += CARDS;
    }

    #[inline(always)]
    fn any_cards(&mut self, cards: CardSet) {
        if cards.is_empty() { self.at += CARDS } else { self.cards(cards) }
    }

    #[inline(always)]
    fn ranks(&mut self, cards: CardSet) {
        let field = self.field::<RANKS>();
        if !cards.is_empty() {
            for (two, byte) in field.as_chunks_mut().0.iter_mut().zip(cards.bits().to_le_bytes()) {
                *two = COUNTS[usize::from(byte)];
            }
        }
    }

    /// As `ranks` for each of some sets that are nearly always all empty.
    #[inline(always)]
    fn rare_ranks<const N: usize>(&mut self, sets: [CardSet; N]) {
        if sets.iter().fold(0, |all, cards| all | cards.bits()) == 0 {
            self.at += N * RANKS;
            return;
        }
        for cards in sets {
            self.ranks(cards);
        }
    }

    #[inline(always)]
    fn moves(&mut self, plays: PlaySet) {
        self.rare_ranks([plays.with_face(Face::First), plays.with_face(Face::Second)]);
    }

    /// As `moves`, for one or none.
    #[inline(always)]
    fn one_move(&mut self, play: Option<Play>) {
        let place = play.map_or(0, |it| RANKS * it.face() as usize + it.rank().index());
        self.field::<MOVES>()[place] = play.is_some().into();
    }

    #[inline(always)]
    fn table(&mut self, view: &View) {
        self.field::<PROMPTS>()[view.prompt().index()] = 1;
        *self.field() = [
            view.seat() as u8,
            (view.owner() != view.seat()).into(),
            capped(view.round().into()),
            view.is_ranged().into(),
            *view.picks_left().start(),
            *view.picks_left().end(),
            view.combo_points_left(),
            view.combo().len() as u8,
        ];
        self.moves(view.combo().map(|step| step.play).collect());
        self.one_move(view.combo().next_back().map(|step| step.play));
        self.any_cards(view.picked());
        self.any_cards(view.turned());
        self.cards(view.player(view.seat()).exposed());
        self.ranks(view.player(view.seat()).powering_up_with());
    }

    #[inline(always)]
    fn player(&mut self, view: &View, seat: Seat) {
        use Zone::*;
        let player = view.player(seat);
        *self.field() = [
            capped(player.life().into()),
            player.is_knocked_down().into(),
            (view.combat_winner() == Some(seat)).into(),
            player.slowed(),
            player.chain_aces(),
            capped(player.count(Hand)),
            capped(player.count(Deck)),
            capped(player.count(FaceDown)),
        ];
        *self.field() = Kind::MOVES.map(|kind| player.has_named(kind).into());
        *self.field::<ABILITIES>() = player.copies_in_force();
        let asking = self.field::<ABILITIES>();
        if let Some(slot) = view.ability().and_then(|it| player.slot_of(it)) {
            asking[usize::from(slot)] = 1;
        }
        self.cards(player.cards(Hand));
        self.cards(player.cards(Discard));
        self.any_cards(player.cards(Combat));
        self.ranks(player.cards(Deck));
        self.ranks(player.cards(FaceDown));
        self.rare_ranks([
            player.cards(Ongoing),
            player.cards(Attached),
            player.cards(Banished),
            player.cards(Row),
            player.cards(Shown),
            player.stacked(),
            player.marked().into(),
        ]);
        self.moves(player.committed());
        self.one_move(player.combat_card());
        self.one_move(player.last_reveal());
    }
}

#[inline(always)]
fn capped(number: u32) -> u8 {
    number.min(255) as u8
}

/// A byte for each bit, the lowest first. A product moves four bits apart, and eight such products
/// make a vector.
#[inline(always)]
fn spread_bits(word: u64, bytes: &mut [u8]) {
    for (half, bits) in bytes.chunks_mut(32).zip([word as u32, (word >> 32) as u32]) {
        for (place, four) in half.as_chunks_mut().0.iter_mut().enumerate() {
            *four = (((bits >> (4 * place) & 0xf) * 0x0020_4081) & 0x0101_0101).to_le_bytes();
        }
    }
}

/// Indexed by a byte of a set of cards, it holds how many there are of its two ranks.
static COUNTS: [[u8; 2]; 256] = {
    let (mut counts, mut byte) = ([[0; 2]; 256], 0usize);
    while byte < 256 {
        counts[byte] = [(byte & 0xf).count_ones() as u8, (byte >> 4).count_ones() as u8];
        byte += 1;
    }
    counts
};
