//! K-FAC for the input rows of a small network: their gradient is whitened on both sides.
//!
//! Inputs that are mostly on together, and hidden units that mostly move together, then learn what
//! sets them apart as quickly as what they share. The inputs must be among the first [`WIDTH`]
//! slots.

use super::trajectory::Gradient;
use super::whitening::Whitening;
use crate::nn::{Slot, Vector, WIDTH, vectorised};

/// The ridge terms for whitening across the inputs, and along the hidden units.
const RIDGES: [f32; 2] = [0.15, 0.5];
/// The share of their moments that each step keeps.
const MEMORIES: [f32; 2] = [0.997, 0.99];
/// The share of the steps' mean square that each step replaces.
const FORGETTING: f32 = 0.03;

#[derive(Default)]
pub(super) struct Curvature {
    /// The second moments of the inputs, and of the gradients at the hidden units.
    inputs: Whitening,
    backs: Whitening,
    /// This step's gradient, by slot.
    sums: Vec<Vector>,
    /// The mean square of the steps so far, before they were scaled.
    mean_square: f32,
    steps: u32,
}

impl Curvature {
    /// Counts one decision, with the gradient at its hidden units.
    #[inline(always)]
    pub(super) fn add(&mut self, inputs: &[Slot], back: &Vector) {
        self.sums.resize(WIDTH, Vector::ZERO);
        let mut on = Vector::ZERO;
        for slot in inputs {
            on.0[slot.index()] = 1.0;
            self.sums[slot.index()].add_scaled(back, 1.0);
        }
        self.inputs.add_real(&on, inputs.iter().map(|slot| slot.index()));
        self.backs.add_real(back, (0..WIDTH).filter(|&unit| back.0[unit] != 0.0));
    }

    /// Adds this step to `gradient`, at a size that is about the same in every step.
    pub(super) fn finish(&mut self, gradient: &mut Gradient) {
        if !self.sums.is_empty() {
            finish(self, gradient);
        }
    }
}

vectorised! {
    fn finish(curvature: &mut Curvature, gradient: &mut Gradient) {
        let Curvature { inputs, backs, sums, mean_square, steps } = curvature;
        let (mut across, mut along) = (inputs.clone(), backs.clone());
        across.invert(RIDGES[0]);
        along.invert(RIDGES[1]);
        let mut halves = Vec::with_capacity(WIDTH);
        for sum in &*sums {
            halves.push(along.apply_real(sum, 0..WIDTH));
        }
        let (mut whites, mut square) = (Vec::with_capacity(WIDTH), 0.0);
        for (slot, (shares, sum)) in across.rows().iter().zip(&*sums).enumerate() {
            if inputs.rows()[slot].0[slot] > 0.0 {
                let mut white = Vector::ZERO;
                for (half, &share) in halves.iter().zip(&shares.0) {
                    white.add_scaled(half, share);
                }
                square += white.0.iter().zip(&sum.0).map(|(one, other)| one * other).sum::<f32>();
                whites.push((slot, white));
            }
        }
        *steps += 1;
        *mean_square += (1.0 / *steps as f32).max(FORGETTING) * (square / WIDTH as f32 - *mean_square);
        let scale = 1.0 / (mean_square.max(0.0).sqrt() + 1e-9);
        for (slot, white) in whites {
            gradient.add(slot, &white, scale);
        }
        inputs.fade(MEMORIES[0]);
        backs.fade(MEMORIES[1]);
        sums.clear();
    }
}
