//! The slots of a network, and the named rows that each is made of.

use std::fmt::{Display, Write};

use super::{CountBlock, MAX_SLOTS, Vector, WIDTH};

/// How much more the row of a matchup counts than its twin, since it has far fewer updates.
const TWIN: f32 = 2.0;

/// The number of an input or an output.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Slot(u16);

impl Slot {
    /// The slot of no terms, whose row is always zero.
    pub(crate) const NONE: Slot = Slot(0);

    #[inline(always)]
    pub(crate) fn index(self) -> usize {
        usize::from(self.0) % MAX_SLOTS
    }
}

/// Slots in a run, such as one for each size of hand.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Block {
    first: u16,
    last: u16,
}

impl Block {
    /// The slot at an index that is known to be inside the block.
    #[inline(always)]
    pub(crate) fn inside(self, index: usize) -> Slot {
        debug_assert!(index <= self.last.into());
        Slot(self.first.wrapping_add(index as u16))
    }

    /// The last slot also stands for all that lie past it.
    #[inline(always)]
    pub(crate) fn at(self, index: impl TryInto<u16>) -> Slot {
        Slot(self.first + index.try_into().unwrap_or(u16::MAX).min(self.last))
    }
}

/// For each slot, the names of the rows that it sums, each with its share.
#[derive(Clone, Debug)]
pub(crate) struct Layout {
    /// Every name, one after another.
    text: String,
    /// Where each name ends, and its share.
    terms: Vec<(u32, f32)>,
    /// Where each slot's terms end.
    ends: Vec<u32>,
    pub(super) count_blocks: Vec<CountBlock>,
    mirrored_from: usize,
    matchup: Option<Particular>,
    loans: Vec<Loan>,
}

/// Wherever a row of `borrower` is used, this share of the same row of `lender` is added. Each is
/// a character or a matchup.
#[derive(Clone, Debug)]
pub(crate) struct Loan {
    pub(crate) borrower: String,
    pub(crate) lender: String,
    pub(crate) share: f32,
}

/// Which of a character's rows have a twin for one matchup.
#[derive(Clone, Debug)]
struct Particular {
    owner: String,
    has_twin: fn(&str) -> bool,
}

/// Whether the row of this name belongs to a matchup, as `bias@grave:jaina` does.
pub(crate) fn is_of_one_matchup(name: &str) -> bool {
    name.contains(':')
}

/// The terms of the slot that is being laid out.
pub(crate) struct Terms<'l> {
    layout: &'l mut Layout,
    prefix: &'l str,
}

impl Terms<'_> {
    /// Adds a row that all characters share.
    pub(crate) fn shared(&mut self, name: impl Display, share: f32) {
        if share != 0.0 {
            let Layout { text, terms, .. } = self.layout;
            write!(text, "{}/{name}", self.prefix).expect("a string takes any text");
            terms.push((text.len() as u32, share));
        }
    }

    /// Adds a row that only `owner`, a character or a matchup, has.
    pub(crate) fn own(&mut self, name: impl Display, owner: impl Display, share: f32) {
        let start = self.layout.text.len();
        self.shared(format_args!("{name}@{owner}"), share);
        let Layout { text, terms, matchup: Some(matchup), .. } = self.layout else { return };
        let stem = text[start..].split_once('@').map(|(stem, _)| stem);
        if let Some(stem) = stem.filter(|stem| (matchup.has_twin)(stem)) {
            let end = start + stem.len();
            text.extend_from_within(start..=end);
            text.push_str(&matchup.owner);
            terms.push((text.len() as u32, TWIN * share));
        }
    }

    /// Adds both: what is usual, and how `owner` differs.
    pub(crate) fn both(&mut self, name: impl Display, owner: impl Display, share: f32) {
        self.shared(&name, share);
        self.own(name, owner, share);
    }
}

impl Default for Layout {
    fn default() -> Layout {
        Layout::borrowing(Vec::new())
    }
}

impl Layout {
    /// A layout with no slots yet.
    pub(crate) fn borrowing(loans: Vec<Loan>) -> Layout {
        let (text, terms, count_blocks, matchup) = Default::default();
        let (ends, mirrored_from) = (vec![0], MAX_SLOTS);
        Layout { text, terms, ends, count_blocks, mirrored_from, matchup, loans }
    }

    /// Adds `len` slots, whose names all start with `prefix`.
    pub(crate) fn block(
        &mut self,
        prefix: &str,
        len: usize,
        mut describe: impl FnMut(&mut Terms, usize),
    ) -> Block {
        let first = self.ends.len();
        for index in 0..len.max(1) {
            if index < len {
                describe(&mut Terms { layout: self, prefix }, index);
            }
            self.ends.push(self.terms.len() as u32);
        }
        assert!(self.ends.len() <= MAX_SLOTS, "no pair of characters needs so many slots");
        Block { first: first as u16, last: (self.ends.len() - 1 - first) as u16 }
    }

    /// `describe` is given a place and a count above 0.
    pub(crate) fn counts(
        &mut self,
        prefix: &str,
        mut describe: impl FnMut(&mut Terms, usize, usize),
    ) -> CountBlock {
        const COUNTS: usize = CountBlock::COUNTS;
        let slots = self.block(prefix, CountBlock::PLACES * COUNTS, |terms, index| {
            if index % COUNTS > 0 {
                describe(terms, index / COUNTS, index % COUNTS);
            }
        });
        let number = self.count_blocks.len() as u16;
        *self.count_blocks.push_mut(CountBlock { slots, number })
    }

    pub(crate) fn slot(&mut self, prefix: &str, mut describe: impl FnMut(&mut Terms)) -> Slot {
        self.block(prefix, 1, |terms, _| describe(terms)).at(0u16)
    }

    /// From here on, a character's row whose name passes `has_twin` comes with one of the matchup
    /// in which `me` meets `foe`.
    pub(crate) fn particularise(&mut self, [me, foe]: [&str; 2], has_twin: fn(&str) -> bool) {
        self.matchup = Some(Particular { owner: format!("{me}:{foe}"), has_twin });
    }

    /// Every slot from here on has the two halves of its row swapped. A network that is laid out
    /// once for each player, in the same names, then sees a position from both sides at once.
    pub(crate) fn mirror(&mut self) {
        self.mirrored_from = self.ends.len();
    }

    /// Puts row numbers in place of names. A name that `find` lacks is left out, so reads as zero.
    pub(crate) fn recipe(&self, mut find: impl FnMut(&str) -> Option<u32>) -> Recipe {
        let mut recipe =
            Recipe { terms: Vec::new(), bounds: vec![0], mirrored_from: self.mirrored_from };
        let (mut first, mut start) = (0, 0);
        for &last in &self.ends {
            for &(end, share) in &self.terms[first..last as usize] {
                let name = &self.text[start..end as usize];
                recipe.terms.extend(find(name).map(|row| (row, share)));
                for loan in &self.loans {
                    let stem = name.strip_suffix(&loan.borrower).filter(|it| it.ends_with('@'));
                    let row = stem.and_then(|stem| find(&format!("{stem}{}", loan.lender)));
                    recipe.terms.extend(row.map(|row| (row, share * loan.share)));
                }
                start = end as usize;
            }
            first = last as usize;
            recipe.bounds.push(recipe.terms.len() as u32);
        }
        recipe
    }
}

/// A [`Layout`] in the row numbers of one set of weights.
#[derive(Clone, Debug)]
pub(crate) struct Recipe {
    terms: Vec<(u32, f32)>,
    bounds: Vec<u32>,
    mirrored_from: usize,
}

impl Recipe {
    #[inline(always)]
    pub(crate) fn slots(&self) -> usize {
        self.bounds.len() - 1
    }

    /// From the order of a slot's units to that of its terms, or back.
    #[inline(always)]
    pub(crate) fn align(&self, slot: usize, vector: &Vector) -> Vector {
        match slot < self.mirrored_from {
            true => *vector,
            false => Vector::from_fn(|unit| vector.0[(unit + WIDTH / 2) % WIDTH]),
        }
    }

    #[inline(always)]
    pub(crate) fn terms(&self, slot: usize) -> &[(u32, f32)] {
        &self.terms[self.bounds[slot] as usize..self.bounds[slot + 1] as usize]
    }
}
