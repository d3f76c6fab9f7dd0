//! A network of one hidden layer over sparse inputs, played in integers.
//!
//! What is learned is a set of named rows, the [`Weights`]. A [`Layout`] numbers the inputs and
//! outputs of one matchup as *slots*, each a weighted sum of named rows, and folding the two gives
//! a [`Net`]. So what characters have in common is learned once, at no cost in play.

mod bytes;
mod counts;
mod decision;
mod layout;
mod odds;
mod vector;
mod weights;

pub(crate) use bytes::{MAX_REAL, Reader, write_text};
pub(crate) use counts::CountBlock;
pub(crate) use decision::{Alternative, Inference, Inputs, Observation};
pub(crate) use layout::{Block, Layout, Loan, Recipe, Slot, Terms, is_of_one_matchup};
pub(crate) use odds::Odds;
pub(crate) use vector::{Vector, vectorised};
pub(crate) use weights::{Packed, Weights};

use std::hint::{black_box, select_unpredictable};

use counts::PairSums;

/// The number of hidden units.
pub(crate) const WIDTH: usize = 64;
/// 1.0 in a [`Row`].
const ONE: i16 = 1 << 10;
/// Where a hidden unit levels off, which keeps a logit far inside 32 bits.
const CEILING: i16 = 8 * ONE;
/// 1.0 in a logit.
pub(crate) const LOGIT_ONE: i32 = ONE as i32 * ONE as i32;

/// A value for each hidden unit, in fixed point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub(crate) struct Row([i16; WIDTH]);

impl Row {
    pub(crate) const ZERO: Row = Row([0; WIDTH]);

    /// Trained sums are far from wrapping, and wrapping lets rows be added in any order.
    #[inline(always)]
    fn plus(mut self, other: Row) -> Row {
        for unit in 0..WIDTH {
            self.0[unit] = self.0[unit].wrapping_add(other.0[unit]);
        }
        self
    }

    #[inline(always)]
    fn dot(&self, other: &Row) -> i32 {
        let products = self.0.iter().zip(&other.0).map(|(&a, &b)| i32::from(a) * i32::from(b));
        products.fold(0, i32::wrapping_add)
    }

    #[inline(always)]
    fn rounded(vector: &Vector) -> Row {
        // Adding this leaves the nearest whole number in the low bits, in vector code too.
        const ROUNDER: f32 = (3 << 22) as f32;
        let mut row = Row::ZERO;
        for (fixed, real) in row.0.iter_mut().zip(vector.0) {
            *fixed = ((real * f32::from(ONE)).clamp(-32767.0, 32767.0) + ROUNDER).to_bits() as i16;
        }
        row
    }

    /// The units that are not zero.
    #[inline(always)]
    pub(crate) fn active_units(&self) -> impl Iterator<Item = usize> + use<> {
        let mut bits =
            (0..WIDTH).fold(0u64, |bits, unit| bits | u64::from(self.0[unit] != 0) << unit);
        std::iter::from_fn(move || {
            let unit = std::num::NonZeroU64::new(bits)?.trailing_zeros();
            bits &= bits - 1;
            Some(unit as usize)
        })
    }

    /// Whether a hidden unit is between its floor and its ceiling, where its inputs move it.
    #[inline(always)]
    pub(crate) fn is_sloped(&self, unit: usize) -> bool {
        (self.0[unit] > 0) & (self.0[unit] < CEILING)
    }

    #[inline(always)]
    pub(crate) fn real(&self) -> Vector {
        Vector::from_fn(|unit| f32::from(self.0[unit]) / f32::from(ONE))
    }
}

/// More than any layout has; a power of two, so that a slot needs no bounds check.
pub(crate) const MAX_SLOTS: usize = 1 << 13;

type Rows = [Row; MAX_SLOTS];

/// A row for each slot of a [`Layout`].
#[derive(Clone, Debug)]
pub(crate) struct Net {
    rows: Box<Rows>,
    /// For each [`CountBlock`], unless the network is learning.
    pair_sums: Vec<PairSums>,
}

impl Default for Net {
    fn default() -> Net {
        let rows = vec![Row::ZERO; MAX_SLOTS].try_into().expect("the length is right");
        Net { rows, pair_sums: Vec::new() }
    }
}

impl Net {
    /// The network of `layout`, in which a row that `weights` lacks reads as zero.
    pub(crate) fn of<R: Copy + Into<Vector>>(layout: &Layout, weights: &Weights<R>) -> Net {
        // A matchup uses few of the rows, so only those are unpacked.
        let (mut used, mut places) = (Vec::new(), vec![None; weights.rows().len()]);
        let recipe = layout.recipe(|name| {
            let row = weights.find(name)? as usize;
            Some(*places[row].get_or_insert_with(|| {
                used.push(weights.rows()[row].into());
                used.len() as u32 - 1
            }))
        });
        let mut net = Net::default();
        net.fold(&recipe, &used);
        net.pair_sums.extend(layout.count_blocks.iter().map(|&it| PairSums::of(it, &net.rows)));
        net
    }

    /// Becomes the network of `recipe`.
    pub(crate) fn fold(&mut self, recipe: &Recipe, named: &[Vector]) {
        self.pair_sums.clear();
        fold(&mut self.rows, recipe, named);
    }

    /// Fills `decision` with the alternatives, and with their logits if there is a choice.
    #[inline]
    pub(crate) fn weigh(&self, observation: &impl Observation, decision: &mut Inference) {
        weigh(self, observation, decision);
    }

    /// Fills all of `decision`, as learning from it needs.
    #[inline]
    pub(crate) fn examine(&self, observation: &impl Observation, decision: &mut Inference) {
        examine(&self.rows, observation, decision);
    }

    /// The logit of the one alternative of `observation`.
    #[inline]
    pub(crate) fn value(&self, observation: &impl Observation, decision: &mut Inference) -> f32 {
        value(self, observation, decision);
        decision.alternatives()[0].real_logit()
    }

    /// The row that the hidden units are multiplied by for one alternative.
    #[inline(always)]
    pub(crate) fn output_row(&self, slots: [Slot; 4]) -> Row {
        sum(&self.rows, &slots)
    }
}

#[inline(always)]
fn sum(rows: &Rows, slots: &[Slot]) -> Row {
    let mut total = Row::ZERO;
    for slot in slots {
        total = total.plus(rows[slot.index()]);
    }
    total
}

/// Adds up rows as they come, in registers. Adding a row of zeros costs less than keeping a list.
struct Sum<'r> {
    rows: &'r Rows,
    pair_sums: &'r [PairSums],
    total: Row,
}

impl Inputs for Sum<'_> {
    #[inline(always)]
    fn push_if(&mut self, is_on: bool, slot: Slot) {
        let slot = select_unpredictable(is_on, slot, Slot::NONE);
        self.total = self.total.plus(self.rows[slot.index()]);
    }

    #[inline(always)]
    fn push_counts(&mut self, block: CountBlock, counts: u64, first: usize) {
        match self.pair_sums.get(usize::from(block.number)) {
            Some(sums) => self.total = sums.add_to(self.total, counts, first),
            None => block.push_each(counts, first, self),
        }
    }
}

#[inline(always)]
fn sum_inputs(net: &Net, observation: &impl Observation) -> Row {
    let mut sum = Sum { rows: &net.rows, pair_sums: &net.pair_sums, total: Row::ZERO };
    observation.inputs(&mut sum);
    sum.total
}

#[inline(always)]
fn score(rows: &Rows, mut hidden: Row, decision: &mut Inference) {
    for unit in &mut hidden.0 {
        *unit = (*unit).clamp(0, CEILING);
    }
    decision.hidden = hidden;
    // Knowing that the units are positive makes the compiler miss its best instruction.
    let hidden = *black_box(&decision.hidden);
    for alternative in decision.alternatives_mut() {
        alternative.logit = hidden.dot(&sum(rows, &alternative.slots));
    }
}

vectorised! {
    fn weigh<O: Observation>(net: &Net, observation: &O, decision: &mut Inference) {
        decision.list_alternatives(observation);
        if decision.alternatives().len() > 1 {
            score(&net.rows, sum_inputs(net, observation), decision);
        }
    }
}

vectorised! {
    fn value<O: Observation>(net: &Net, observation: &O, decision: &mut Inference) {
        decision.list_alternatives(observation);
        score(&net.rows, sum_inputs(net, observation), decision);
    }
}

vectorised! {
    fn examine<O: Observation>(rows: &Rows, observation: &O, decision: &mut Inference) {
        decision.list_alternatives(observation);
        decision.list_inputs(observation);
        score(rows, sum(rows, decision.inputs()), decision);
    }
}

vectorised! {
    fn fold(rows: &mut Rows, recipe: &Recipe, named: &[Vector]) {
        for (slot, folded) in rows[..recipe.slots()].iter_mut().enumerate() {
            let mut total = Vector::ZERO;
            for &(row, share) in recipe.terms(slot) {
                total.add_scaled(&named[row as usize], share);
            }
            *folded = Row::rounded(&recipe.align(slot, &total));
        }
    }
}

/// Turns the critic's logit into a payoff from -1 to 1. It is a rational stand-in for tanh.
pub(crate) fn squashed(logit: f32) -> f32 {
    let x = logit.clamp(-3.0, 3.0);
    x * (27.0 + x * x) / (27.0 + 9.0 * x * x)
}
