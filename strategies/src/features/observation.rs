//! A view as a row of small numbers, for an outside learner. It is made from a [`View`] alone, so
//! it cannot depend on a hidden card.
//!
//! Cards are in the order of [`Card::index`], ranks run from 2 to the Joker, and a move is its
//! rank, plus 14 for a second face. Numbers stop at 255. The layout never changes.

use std::ops::Range;

use yomi_engine::internal::{ActionsExt, CardSetExt};
use yomi_engine::{Action, Card, CardSet, Face, Kind, Play, PlaySet, Player, Prompt, View, Zone};

const CARDS: usize = Card::COUNT;
const RANKS: usize = 14;
const MOVES: usize = 2 * RANKS;
/// A character's abilities, by their place in its list.
const ABILITIES: usize = 16;
/// The room for prompts, of which some is left for later ones.
const PROMPTS: usize = 64;
const _: () = assert!(Prompt::ALL.len() <= PROMPTS);

/// The zones that are given by rank. The others are given by card.
const LESSER_ZONES: [Zone; 7] = {
    use Zone::*;
    [Deck, FaceDown, Ongoing, Attached, Banished, Row, Shown]
};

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
    row.fill(0);
    let (mut pen, me) = (Pen { row, at: 0 }, view.player(view.seat()));
    pen.field::<PROMPTS>()[view.prompt().index()] = 1;
    *pen.field() = [
        view.seat() as u8,
        (view.owner() != view.seat()).into(),
        capped(view.round().into()),
        view.is_ranged().into(),
        *view.picks_left().start(),
        *view.picks_left().end(),
        view.combo_points_left(),
        view.combo().len() as u8,
    ];
    pen.moves(view.combo().map(|step| step.play).collect());
    pen.one_move(view.combo().next_back().map(|step| step.play));
    pen.cards(view.picked());
    pen.cards(view.turned());
    pen.cards(me.exposed());
    pen.ranks(me.powering_up_with());
    for seat in [view.seat(), !view.seat()] {
        pen.player(view, view.player(seat), view.combat_winner() == Some(seat));
    }
    debug_assert_eq!(pen.at, LEN);
}

/// Fills `row` with 1 for each legal action, by [`Action::index`], and 0 for the others.
pub fn mask(view: &View, row: &mut [u8; Action::COUNT]) {
    for (part, word) in row.chunks_mut(64).zip(view.legal().bits()) {
        part.copy_from_slice(&spread_bits(word)[..part.len()]);
    }
}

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

    #[inline(always)]
    fn cards(&mut self, cards: CardSet) {
        let field = self.field::<CARDS>();
        if !cards.is_empty() {
            field.copy_from_slice(&spread_bits(cards.bits())[..CARDS]);
        }
    }

    #[inline(always)]
    fn ranks(&mut self, cards: CardSet) {
        let field = self.field::<RANKS>();
        // Most zones are nearly always empty.
        if !cards.is_empty() {
            let digits = cards.counts_by_rank();
            let halves = [digits as u32, (digits >> 32) as u32].map(spread_digits);
            field.copy_from_slice(&halves.as_flattened()[..RANKS]);
        }
    }

    /// As `moves`, for one or none.
    #[inline(always)]
    fn one_move(&mut self, play: Option<Play>) {
        let field = self.field::<{ 2 * RANKS }>();
        if let Some(play) = play {
            field[RANKS * play.face() as usize + play.rank().index()] = 1;
        }
    }

    #[inline(always)]
    fn moves(&mut self, plays: PlaySet) {
        Face::BOTH.into_iter().for_each(|face| self.ranks(plays.with_face(face)));
    }

    #[inline(always)]
    fn player(&mut self, view: &View, player: Player, has_won: bool) {
        *self.field() = [
            capped(player.life().into()),
            player.is_knocked_down().into(),
            has_won.into(),
            player.slowed(),
            player.chain_aces(),
            capped(player.count(Zone::Hand)),
            capped(player.count(Zone::Deck)),
            capped(player.count(Zone::FaceDown)),
        ];
        *self.field() = Kind::MOVES.map(|kind| player.has_named(kind).into());
        let (in_force, asking) = self.field::<{ 2 * ABILITIES }>().split_at_mut(ABILITIES);
        for (place, (ability, _)) in player.character().abilities().enumerate() {
            in_force[place] = player.in_force(ability);
            asking[place] = (view.ability() == Some(ability)).into();
        }
        for zone in [Zone::Hand, Zone::Discard, Zone::Combat] {
            self.cards(player.cards(zone));
        }
        for zone in LESSER_ZONES {
            self.ranks(player.cards(zone));
        }
        self.ranks(player.stacked());
        self.ranks(player.marked().into());
        self.moves(player.committed());
        self.one_move(player.combat_card());
        self.one_move(player.last_reveal());
    }
}

fn capped(number: u32) -> u8 {
    number.min(255) as u8
}

/// A byte for each bit, the lowest first.
#[inline(always)]
fn spread_bits(word: u64) -> [u8; 64] {
    const SPREAD: [[u8; 8]; 256] = {
        let (mut table, mut bit) = ([[0; 8]; 256], 0);
        while bit < 8 * 256 {
            table[bit / 8][bit % 8] = ((bit / 8) >> (bit % 8)) as u8 & 1;
            bit += 1;
        }
        table
    };
    let mut bytes = [0; 64];
    for (eight, byte) in bytes.as_chunks_mut().0.iter_mut().zip(word.to_le_bytes()) {
        *eight = SPREAD[usize::from(byte)];
    }
    bytes
}

/// A byte for each hexadecimal digit, the lowest first.
#[inline(always)]
fn spread_digits(digits: u32) -> [u8; 8] {
    let steps =
        [(16, 0x0000_ffff_0000_ffff), (8, 0x00ff_00ff_00ff_00ff), (4, 0x0f0f_0f0f_0f0f_0f0f)];
    steps
        .iter()
        .fold(u64::from(digits), |it, (shift, keep)| (it | it << shift) & keep)
        .to_le_bytes()
}
