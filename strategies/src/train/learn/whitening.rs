//! Evens out the speeds at which the output rows learn.
//!
//! Hidden units are much alike, so a plain gradient shakes what all positions share long before it
//! moves what sets them apart. Dividing by the units' second moments, as least squares does, cures
//! that.

use crate::nn::{Row, Vector, WIDTH};

#[derive(Clone)]
pub(super) struct Whitening([Vector; WIDTH]);

impl Default for Whitening {
    #[inline(always)]
    fn default() -> Whitening {
        Whitening([Vector::ZERO; WIDTH])
    }
}

impl Whitening {
    /// Counts one position's hidden units.
    #[inline(always)]
    pub(super) fn add(&mut self, hidden: &Row) {
        self.add_real(&hidden.real(), hidden.active_units());
    }

    /// Counts a vector that is zero outside `units`.
    #[inline(always)]
    pub(super) fn add_real(&mut self, real: &Vector, units: impl Iterator<Item = usize>) {
        for unit in units {
            self.0[unit].add_scaled(real, real.0[unit]);
        }
    }

    /// Keeps this share of all that has been counted.
    pub(super) fn fade(&mut self, share: f32) {
        self.0.iter_mut().for_each(|row| *row = Vector::from_fn(|unit| share * row.0[unit]));
    }

    pub(super) fn rows(&self) -> &[Vector; WIDTH] {
        &self.0
    }

    /// Turns the moments into their inverse, by Gauss-Jordan. Directions with less than the share
    /// `ridge` of the mean moment are left as they are.
    #[inline(always)]
    pub(super) fn invert(&mut self, ridge: f32) {
        let trace: f32 = (0..WIDTH).map(|unit| self.0[unit].0[unit]).sum();
        let scale = WIDTH as f32 / (ridge * trace).max(1e-6);
        for (unit, row) in self.0.iter_mut().enumerate() {
            *row = Vector::from_fn(|other| scale * row.0[other]);
            row.0[unit] += 1.0;
        }
        for unit in 0..WIDTH {
            let mut pivot = self.0[unit];
            let inverse = 1.0 / std::mem::replace(&mut pivot.0[unit], 1.0);
            pivot = Vector::from_fn(|other| inverse * pivot.0[other]);
            let others = Vector::from_fn(|other| f32::from(other != unit));
            for row in &mut self.0 {
                let factor = row.0[unit];
                *row = Vector::from_fn(|it| others.0[it] * row.0[it] - factor * pivot.0[it]);
            }
            self.0[unit] = pivot;
        }
    }

    #[inline(always)]
    pub(super) fn apply(&self, hidden: &Row) -> Vector {
        self.apply_real(&hidden.real(), hidden.active_units())
    }

    /// `real` is zero outside `units`.
    #[inline(always)]
    pub(super) fn apply_real(&self, real: &Vector, units: impl Iterator<Item = usize>) -> Vector {
        let mut white = Vector::ZERO;
        for unit in units {
            white.add_scaled(&self.0[unit], real.0[unit]);
        }
        white
    }
}
