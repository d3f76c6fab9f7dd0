//! A character's best combos as printed, worked out once so that a hand can look its own up.
//!
//! A table lists lines, the best first, without those that need all that a better one needs. For
//! each two ranks and the numbers held of them, it has a bit for every line that needs no more. So
//! the best line of a hand is the first bit that all its rows share. Of equal lines it is the one
//! that the search would find first.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::fmt;
use std::ops::{BitAnd, Range};
use std::sync::{Arc, OnceLock};

use super::Step;
use crate::card::{Rank, Suit};
use crate::card_set::CardSet;
use crate::character::MAX_COMBO_LIMIT;
use crate::matchup::{CompiledCharacter, Matchup};
use crate::moves::{Pump, PumpCost};
use crate::play::{Play, PlayOrNone, PlaySet};
use crate::seat::Seat;

/// Past so many lines in all, a character is left to the search.
const MAX_LINES: usize = 60_000;
/// The same for the candidates of one table, each of which is compared with every line kept.
const MAX_CANDIDATES: usize = 20_000;
const RANKS: usize = Rank::PRINTED.len();
/// A need has a byte for each rank, and then these two.
const FACE_CARDS: usize = RANKS;
const ANY_CARDS: usize = RANKS + 1;
const POINTS: usize = MAX_COMBO_LIMIT as usize + 2;
const PUMPS: usize = 9;

/// The tables of one character, shared by its copies. They are no part of its value.
#[derive(Clone, Default)]
pub(crate) struct TableCache(Arc<OnceLock<Option<ComboTables>>>);

impl PartialEq for TableCache {
    fn eq(&self, _: &TableCache) -> bool {
        true
    }
}

impl Eq for TableCache {}

impl fmt::Debug for TableCache {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}

impl CompiledCharacter {
    #[inline(always)]
    pub(super) fn combo_tables(&self) -> Option<&ComboTables> {
        self.character.combo_tables.0.get_or_init(|| ComboTables::new(self)).as_ref()
    }
}

impl Matchup {
    /// Builds what [`Moves::with_tables`](crate::Moves::with_tables) reads, ahead of any match.
    #[doc(hidden)]
    pub fn prepare_combos(&self) {
        Seat::BOTH.into_iter().for_each(|seat| _ = self.compiled[seat].combo_tables());
    }
}

pub(super) struct ComboTables {
    tables: Vec<Table>,
    /// For a single move with its pumps, and for a whole combo.
    openings: [u16; 2],
    /// By the last move's face, the points left or else the last place, and the pumps still allowed.
    after: [[[u16; PUMPS]; POINTS]; Play::COUNT / 4],
}

struct Table {
    blocks: Vec<Block>,
    /// By the size of a hand and its Aces: the first block with a line that needs no more.
    starts: [[u16; 8]; ComboTables::MAX_HAND as usize + 1],
    entries: Vec<Entry>,
    steps: Vec<Step>,
}

/// A bit for each line of a block.
#[derive(Clone, Copy, Default)]
#[repr(align(16))]
struct Row([u64; 2]);

impl BitAnd for Row {
    type Output = Row;

    #[inline(always)]
    fn bitand(self, Row([low, high]): Row) -> Row {
        Row([self.0[0] & low, self.0[1] & high])
    }
}

struct Block {
    /// By the count of the lower rank, plus five times that of the higher. The rest are to spare, so
    /// that five bits are always an index.
    pairs: [[Row; 32]; RANKS.div_ceil(2)],
    face_cards: [Row; 16],
    any_cards: [Row; ComboTables::MAX_HAND as usize + 1],
}

impl Block {
    const LINES: usize = 128;

    fn new(lines: &[Candidate]) -> Block {
        let row = |place: usize, held: usize| {
            let mut row = Row::default();
            for (index, line) in lines.iter().enumerate() {
                row.0[index / 64] |=
                    u64::from(usize::from(line.need.0[place]) <= held) << (index % 64);
            }
            row
        };
        // Nothing needs a Joker, which is the higher rank of the last pair.
        let rank = |rank: usize| {
            [0, 1, 2, 3, 4].map(|held| if rank < RANKS { row(rank, held) } else { row(0, 4) })
        };
        Block {
            pairs: std::array::from_fn(|pair| {
                let (lower, higher) = (rank(2 * pair), rank(2 * pair + 1));
                std::array::from_fn(|index| lower[index % 5] & higher[index / 5 % 5])
            }),
            face_cards: std::array::from_fn(|held| row(FACE_CARDS, held)),
            any_cards: std::array::from_fn(|held| row(ANY_CARDS, held)),
        }
    }
}

impl ComboTables {
    /// A bigger hand is searched.
    pub(super) const MAX_HAND: u32 = 15;

    fn new(compiled: &CompiledCharacter) -> Option<ComboTables> {
        let usable = compiled.strikes & compiled.usable_within_aces[4];
        let clubs = usable & CardSet::of_suit(Suit::Clubs);
        let in_every_suit = |face| usable.with_face(face) == usable.with_face(face).whole_ranks();
        if !compiled.varies_by_suit.is_empty()
            || !crate::play::Face::BOTH.into_iter().all(in_every_suit)
        {
            return None;
        }
        let mut builder =
            Builder { compiled, clubs, known: HashMap::new(), lists: Vec::new(), lines: 0 };
        let limit = compiled.character.combo_limit;
        let mut opening =
            |points| builder.continuations(clubs, points).and_then(|it| builder.keep(it));
        let openings = [opening(None)?, opening(Some(limit))?];
        let mut after = [[[u16::MAX; PUMPS]; POINTS]; Play::COUNT / 4];
        for last in clubs.iter() {
            let printed = compiled.printed(last);
            for points in (0..=limit.saturating_sub(printed.points)).map(Some).chain([None]) {
                for most in 0..=printed.pump.map_or(0, |pump| pump.max) {
                    after[last.index() / 4][points.map_or(POINTS - 1, usize::from)]
                        [usize::from(most)] = builder.after(last, most, points)?;
                }
            }
        }
        Some(ComboTables {
            tables: builder.lists.iter().map(|it| Table::new(it)).collect(),
            openings,
            after,
        })
    }

    /// The best line of a hand, each move as a club, if it has any.
    #[inline(always)]
    pub(super) fn opening(&self, continues: bool, hand: CardSet) -> Option<Listed<'_>> {
        self.tables[usize::from(self.openings[usize::from(continues)])].best(hand)
    }

    /// The best way on, if it is listed. Its first step stands for `last`, and gives only its pumps.
    #[inline(always)]
    pub(super) fn after(
        &self,
        last: Play,
        pumps: u8,
        points: Option<u8>,
        hand: CardSet,
    ) -> Option<Listed<'_>> {
        let place = self.after[last.index() / 4]
            .get(points.map_or(POINTS - 1, usize::from))?
            .get(usize::from(pumps))?;
        self.tables.get(usize::from(*place))?.best(hand)
    }
}

impl Table {
    fn new(lines: &[Candidate]) -> Table {
        let entries = lines.iter().scan(0, |end, Candidate { steps, damage, .. }| {
            let start = std::mem::replace(end, *end + steps.len() as u32);
            let (first, second) = (steps[0].play, steps.get(1).map(|step| step.play).into());
            Some(Entry { first, second, damage: *damage as u16, steps: start..*end })
        });
        let start = |size: usize, aces: usize| {
            let fits = |Need(need): Need| {
                usize::from(need[ANY_CARDS]) <= size && usize::from(need[Rank::Ace.index()]) <= aces
            };
            (lines.iter().position(|line| fits(line.need)).unwrap_or(lines.len()) / Block::LINES)
                as u16
        };
        Table {
            blocks: lines.chunks(Block::LINES).map(Block::new).collect(),
            starts: std::array::from_fn(|size| std::array::from_fn(|aces| start(size, aces))),
            entries: entries.collect(),
            steps: lines.iter().flat_map(|line| line.steps.iter().copied()).collect(),
        }
    }

    #[inline(never)]
    fn best(&self, hand: CardSet) -> Option<Listed<'_>> {
        const LOWER: u64 = 0x0f0f_0f0f_0f0f_0f0f;
        let (counts, size) = (hand.counts_by_rank(), hand.len() as usize % 16);
        let pairs = ((counts & LOWER) + 5 * (counts >> 4 & LOWER)).to_le_bytes();
        let face_cards = (hand & CardSet::FACE_CARDS).len() as usize % 16;
        let aces = (counts >> (4 * Rank::Ace.index())) as usize % 8;
        let mut index = usize::from(self.starts[size][aces]);
        while let Some(block) = self.blocks.get(index) {
            let rows =
                block.pairs.iter().zip(pairs).map(|(rows, held)| rows[usize::from(held) % 32]);
            let Row([low, high]) =
                rows.fold(block.any_cards[size] & block.face_cards[face_cards], Row::bitand);
            if low | high != 0 {
                let first = (u128::from(high) << 64 | u128::from(low)).trailing_zeros();
                let entry = self.entries.get(Block::LINES * index + first as usize)?;
                return Some(Listed { table: self, entry });
            }
            index += 1;
        }
        None
    }
}

/// A line of a table, each move as a club. Most callers want no more of it than this.
pub(super) struct Entry {
    pub(super) first: Play,
    pub(super) second: PlayOrNone,
    pub(super) damage: u16,
    steps: Range<u32>,
}

#[derive(Clone, Copy)]
pub(super) struct Listed<'t> {
    table: &'t Table,
    pub(super) entry: &'t Entry,
}

impl<'t> Listed<'t> {
    #[inline(always)]
    pub(super) fn steps(self) -> &'t [Step] {
        &self.table.steps[self.entry.steps.start as usize..self.entry.steps.end as usize]
    }
}

/// The cards that a line takes: of each rank, of J, Q and K together, and in all.
#[derive(Clone, Copy, Default)]
struct Need([u8; 16]);

impl Need {
    fn add(&mut self, cost: PumpCost, cards: u8) {
        if let PumpCost::Rank(rank) = cost {
            self.0[rank.index()] += cards;
        }
        self.0[FACE_CARDS] += cards * u8::from((cost.cards() - CardSet::FACE_CARDS).is_empty());
        self.0[ANY_CARDS] += cards;
    }

    fn is_within(&self, other: &Need) -> bool {
        const HIGH_BITS: u128 = u128::from_ne_bytes([0x80; 16]);
        ((u128::from_ne_bytes(other.0) | HIGH_BITS) - u128::from_ne_bytes(self.0)) & HIGH_BITS
            == HIGH_BITS
    }

    fn can_be_held(&self) -> bool {
        let mut most = Need([4; 16]);
        (most.0[FACE_CARDS], most.0[ANY_CARDS]) = (12, ComboTables::MAX_HAND as u8);
        self.is_within(&most)
    }
}

#[derive(Clone)]
struct Candidate {
    need: Need,
    damage: u32,
    steps: Vec<Step>,
}

struct Builder<'c> {
    compiled: &'c CompiledCharacter,
    /// Each move that can be played, as a club.
    clubs: PlaySet,
    /// The place among `lists` of the ways on that have been listed: by pump, followers and points.
    known: HashMap<(Option<Pump>, PlaySet, u8), u16>,
    lists: Vec<Vec<Candidate>>,
    lines: usize,
}

impl Builder<'_> {
    /// Every line that starts with one of `plays`, in the order of the search.
    fn continuations(&mut self, plays: PlaySet, points: Option<u8>) -> Option<Vec<Candidate>> {
        let mut all = Vec::new();
        for play in plays.iter() {
            let printed = self.compiled.printed(play);
            let left = points.map(|points| points.saturating_sub(printed.points));
            let rest = self.after(play, printed.pump.map_or(0, |pump| pump.max), left)?;
            for mut line in self.lists[usize::from(rest)].iter().cloned() {
                line.need.add(PumpCost::Rank(play.rank()), printed.aces.max(1));
                (line.damage, line.steps[0].play) = (line.damage + u32::from(printed.damage), play);
                all.extend(line.need.can_be_held().then_some(line));
            }
        }
        Some(all)
    }

    fn after(&mut self, last: Play, most: u8, points: Option<u8>) -> Option<u16> {
        let pump = self
            .compiled
            .printed(last)
            .pump
            .filter(|_| most > 0)
            .map(|pump| Pump { max: most, ..pump });
        let within = |points: u8| {
            self.compiled.followers[last.index()] & self.compiled.within_points[usize::from(points)]
        };
        let followers = points.map_or(PlaySet::EMPTY, within) & self.clubs;
        let key = (pump, followers, points.filter(|_| !followers.is_empty()).unwrap_or(0));
        if let Some(&place) = self.known.get(&key) {
            return Some(place);
        }
        let stop = Candidate { need: Need::default(), damage: 0, steps: Vec::new() };
        let (mut all, ways_on) = (Vec::new(), self.continuations(followers, points)?);
        for pumps in 0..=pump.map_or(0, |pump| pump.max) {
            for way in [&stop].into_iter().chain(&ways_on) {
                let (mut need, damage) = (
                    way.need,
                    way.damage + pump.map_or(0, |it| u32::from(it.damage) * u32::from(pumps)),
                );
                pump.inspect(|pump| need.add(pump.cost, pumps));
                if need.can_be_held() {
                    all.push(Candidate {
                        need,
                        damage,
                        steps: [&[Step { play: last, pumps }], &way.steps[..]].concat(),
                    });
                }
            }
        }
        let place = self.keep(all)?;
        self.known.insert(key, place);
        Some(place)
    }

    /// Lists the candidates that can ever be the best. Returns the list's place.
    fn keep(&mut self, mut all: Vec<Candidate>) -> Option<u16> {
        (all.len() <= MAX_CANDIDATES && self.lines <= MAX_LINES).then_some(())?;
        all.sort_by_key(|line| (Reverse(line.damage), line.need.0[ANY_CARDS]));
        let mut needs = Vec::<Need>::new();
        all.retain(|line| {
            let is_new = !needs.iter().rev().any(|better| better.is_within(&line.need));
            needs.extend(is_new.then_some(line.need));
            is_new
        });
        self.lines += all.len();
        self.lists.push(all);
        Some(self.lists.len() as u16 - 1)
    }
}
