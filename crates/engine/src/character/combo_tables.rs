//! A character's best combos as printed, worked out once so that a hand can look its own up.
//!
//! A table lists lines, the best first, without those that need all that a better one needs. For
//! each two ranks and the numbers held of them, it has a bit for every line that needs no more. So
//! the best line of a hand is the first bit that all its rows share. Of equal lines it is the one
//! that the search would find first.

use std::fmt;
use std::ops::{BitAnd, Range};
use std::sync::{Arc, OnceLock};

use crate::cards::{CardSet, Play, PlayOrNone, Rank};
use crate::model::{CardCost, MAX_COMBO_LIMIT, Step};

const RANKS: usize = Rank::PRINTED.len();
pub(crate) const POINTS: usize = MAX_COMBO_LIMIT as usize + 2;
pub(crate) const PUMPS: usize = 9;

/// The tables of one character, shared by its copies. They are no part of its value.
#[derive(Clone, Default)]
pub(crate) struct TableCache(pub(crate) Arc<OnceLock<Option<ComboTables>>>);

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

pub(crate) struct ComboTables {
    pub(crate) tables: Vec<LineTable>,
    /// For a single move with its pumps, and for a whole combo.
    pub(crate) openings: [u16; 2],
    /// It is indexed by the last move's face, the points left or else the last place, and the pumps
    /// still allowed.
    pub(crate) after: [[[u16; PUMPS]; POINTS]; Play::COUNT / 4],
}

pub(crate) struct LineTable {
    blocks: Vec<Block>,
    /// Indexed by the size of a hand and its Aces, it holds the first block with a line that needs
    /// no more.
    starts: [[u16; 8]; ComboTables::MAX_HAND as usize + 1],
    entries: Vec<Entry>,
    steps: Vec<Step>,
}

/// A bit for each line of a block.
#[derive(Clone, Copy, Default)]
#[repr(align(16))]
struct LineBits([u64; 2]);

impl BitAnd for LineBits {
    type Output = LineBits;

    #[inline(always)]
    fn bitand(self, LineBits([low, high]): LineBits) -> LineBits {
        LineBits([self.0[0] & low, self.0[1] & high])
    }
}

struct Block {
    /// It is indexed by the count of the lower rank, plus five times that of the higher. The rest
    /// are to spare, so that five bits are always an index.
    pairs: [[LineBits; 32]; RANKS.div_ceil(2)],
    face_cards: [LineBits; 16],
    any_cards: [LineBits; ComboTables::MAX_HAND as usize + 1],
}

impl Block {
    const LINES: usize = 128;

    fn new(lines: &[Candidate]) -> Block {
        let row = |place: usize, held: usize| {
            let mut row = LineBits::default();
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
            face_cards: std::array::from_fn(|held| row(CardCost::FACE_CARDS, held)),
            any_cards: std::array::from_fn(|held| row(CardCost::ANY_CARDS, held)),
        }
    }
}

impl ComboTables {
    /// A bigger hand is searched.
    pub(crate) const MAX_HAND: u32 = 15;

    /// The best line of a hand, each move as a club, if it has any.
    #[inline(always)]
    pub(crate) fn opening(&self, continues: bool, hand: CardSet) -> Option<Listed<'_>> {
        self.tables[usize::from(self.openings[usize::from(continues)])].best(hand)
    }

    /// The best way on, if it is listed. Its first step stands for `last`, and gives only its pumps.
    #[inline(always)]
    pub(crate) fn after(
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

impl LineTable {
    pub(crate) fn new(lines: &[Candidate]) -> LineTable {
        let entries = lines.iter().scan(0, |end, Candidate { steps, damage, .. }| {
            let start = std::mem::replace(end, *end + steps.len() as u32);
            let (first, second) = (steps[0].play, steps.get(1).map(|step| step.play).into());
            Some(Entry { first, second, damage: *damage as u16, steps: start..*end })
        });
        let start = |size: usize, aces: usize| {
            let fits = |CardCost(need): CardCost| {
                usize::from(need[CardCost::ANY_CARDS]) <= size
                    && usize::from(need[Rank::Ace.index()]) <= aces
            };
            (lines.iter().position(|line| fits(line.need)).unwrap_or(lines.len()) / Block::LINES)
                as u16
        };
        LineTable {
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
            let LineBits([low, high]) =
                rows.fold(block.any_cards[size] & block.face_cards[face_cards], LineBits::bitand);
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
pub(crate) struct Entry {
    pub(crate) first: Play,
    pub(crate) second: PlayOrNone,
    pub(crate) damage: u16,
    steps: Range<u32>,
}

#[derive(Clone, Copy)]
pub(crate) struct Listed<'t> {
    table: &'t LineTable,
    pub(crate) entry: &'t Entry,
}

impl<'t> Listed<'t> {
    #[inline(always)]
    pub(crate) fn steps(self) -> &'t [Step] {
        &self.table.steps[self.entry.steps.start as usize..self.entry.steps.end as usize]
    }
}

/// A line that may be listed.
#[derive(Clone)]
pub(crate) struct Candidate {
    pub(crate) need: CardCost,
    pub(crate) damage: u32,
    pub(crate) steps: Vec<Step>,
}
