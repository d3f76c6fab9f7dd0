//! Inputs that say how many cards there are of each rank, and a quicker way to add them up.

use super::{Block, Inputs, Row, Rows, Slot};

/// Slots for each count, from 0 to 4, at each of some places. That of 0 has no terms.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct CountBlock {
    pub(super) slots: Block,
    /// Its place among those of its layout.
    pub(super) number: u16,
}

impl CountBlock {
    pub(super) const PLACES: usize = 14;
    pub(super) const COUNTS: usize = 5;

    #[inline(always)]
    fn slot(self, place: usize, count: usize) -> Slot {
        self.slots.inside(CountBlock::COUNTS * place + count)
    }

    /// [`Inputs::push_counts`], one place at a time.
    #[inline(always)]
    pub(super) fn push_each(self, counts: u64, first: usize, inputs: &mut impl Inputs) {
        for place in first..CountBlock::PLACES {
            let count = (counts >> (4 * place)) as usize % 8;
            inputs.push_if(count > 0, self.slot(place, count));
        }
    }
}

/// More than the pairs of counts; a power of two, so that one needs no bounds check.
const ROOM: usize = 32;

/// The rows of a [`CountBlock`], added up for every two neighbouring places. That halves the
/// additions in play, but takes too long to be done at every step of training.
#[derive(Clone, Debug)]
pub(super) struct PairSums([[Row; ROOM]; CountBlock::PLACES / 2]);

impl PairSums {
    pub(super) fn of(block: CountBlock, rows: &Rows) -> PairSums {
        const COUNTS: usize = CountBlock::COUNTS;
        let row = |place, count| rows[block.slot(place, count % COUNTS).index()];
        PairSums(std::array::from_fn(|pair| {
            std::array::from_fn(|both| row(2 * pair, both).plus(row(2 * pair + 1, both / COUNTS)))
        }))
    }

    /// Adds to `total` the rows of `counts`, which has four bits a place, from `first` on.
    #[inline(always)]
    pub(super) fn add_to(&self, mut total: Row, counts: u64, first: usize) -> Row {
        const LOW: u64 = 0x0f0f_0f0f_0f0f_0f0f;
        let counts = counts >> (4 * first) << (4 * first);
        let both = (counts & LOW) + CountBlock::COUNTS as u64 * (counts >> 4 & LOW);
        for pair in first / 2..self.0.len() {
            total = total.plus(self.0[pair][(both >> (8 * pair)) as usize % ROOM]);
        }
        total
    }
}
