//! A character's best combos as printed, worked out once so that a hand can look its own up.
//!
//! A table lists lines, the best first, without those that need all that a better one needs. For
//! each rank and each number held, it has a bit for every line that needs no more. So the best line
//! of a hand is the first bit that all its rows share. Of equal lines it is the one that the search
//! would find first.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::fmt;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::Step;
use crate::card::{Rank, Suit};
use crate::card_set::CardSet;
use crate::character::MAX_COMBO_LIMIT;
use crate::matchup::{CompiledCharacter, Matchup};
use crate::moves::{Pump, PumpCost};
use crate::play::{Play, PlaySet};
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
    starts: [[u16; 5]; ComboTables::MAX_HAND as usize + 1],
    /// Where each line's steps end, and its damage.
    ends: Vec<(u32, u16)>,
    steps: Vec<Step>,
}

/// The rows of 64 lines.
struct Block {
    /// Five for each rank, and enough to spare that three bits are always an index.
    ranks: [u64; 5 * RANKS + 3],
    face_cards: [u64; 13],
    any_cards: [u64; ComboTables::MAX_HAND as usize + 1],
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
        let block = |lines: &[Candidate]| {
            let row = |place: usize, held: usize| {
                let fits = lines.iter().map(|line| usize::from(line.need.0[place]) <= held);
                fits.enumerate().fold(0, |row, (bit, fits)| row | u64::from(fits) << bit)
            };
            Block {
                ranks: std::array::from_fn(|index| row(index / 5, index % 5)),
                face_cards: std::array::from_fn(|held| row(FACE_CARDS, held)),
                any_cards: std::array::from_fn(|held| row(ANY_CARDS, held)),
            }
        };
        let ends = lines.iter().scan(0, |end, line| {
            *end += line.steps.len() as u32;
            Some((*end, line.damage as u16))
        });
        let start = |size: usize, aces: usize| {
            let fits = |Need(need): Need| {
                usize::from(need[ANY_CARDS]) <= size && usize::from(need[Rank::Ace.index()]) <= aces
            };
            (lines.iter().position(|line| fits(line.need)).unwrap_or(lines.len()) / 64) as u16
        };
        Table {
            blocks: lines.chunks(64).map(block).collect(),
            starts: std::array::from_fn(|size| std::array::from_fn(|aces| start(size, aces))),
            ends: [(0, 0)].into_iter().chain(ends).collect(),
            steps: lines.iter().flat_map(|line| line.steps.iter().copied()).collect(),
        }
    }

    #[inline(never)]
    fn best(&self, hand: CardSet) -> Option<Listed<'_>> {
        let (counts, size) =
            (hand.counts_by_rank(), hand.len().min(ComboTables::MAX_HAND) as usize);
        let held = |rank: usize| (counts >> (4 * rank)) as usize % 8;
        let face_cards = (hand & CardSet::FACE_CARDS).len().min(12) as usize;
        let mut index = usize::from(self.starts[size][held(Rank::Ace.index()).min(4)]);
        while let Some(block) = self.blocks.get(index) {
            let rows = |ranks: Range<usize>, all: u64| {
                ranks.fold(all, |all, rank| all & block.ranks[5 * rank + held(rank)])
            };
            // The high ranks rule most blocks out.
            let lines = rows(
                Rank::Jack.index()..RANKS,
                block.any_cards[size] & block.face_cards[face_cards],
            );
            let lines = if lines == 0 { 0 } else { rows(0..Rank::Jack.index(), lines) };
            if lines != 0 {
                let line = 64 * index + lines.trailing_zeros() as usize;
                let [(start, _), (end, damage)] = *self.ends.get(line..)?.first_chunk()?;
                return Some(Listed {
                    steps: self.steps.get(start as usize..end as usize)?,
                    damage,
                });
            }
            index += 1;
        }
        None
    }
}

/// A line of a table, each move as a club.
#[derive(Clone, Copy)]
pub(super) struct Listed<'t> {
    pub(super) steps: &'t [Step],
    pub(super) damage: u16,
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
