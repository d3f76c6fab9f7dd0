//! Evens out the speeds at which the output rows learn.
//!
//! Hidden units are much alike, so a plain gradient shakes what all positions share long before it
//! moves what sets them apart. Dividing by the units' second moments, as least squares does, cures
//! that.

use crate::net::{Row, Vector, WIDTH};

/// Directions with less than this share of the mean moment are left as they are.
const RIDGE: f32 = 0.1;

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
        let real = hidden.real();
        for unit in hidden.active_units() {
            self.0[unit].add_scaled(&real, real.0[unit]);
        }
    }

    /// Turns the moments into their inverse, by Gauss-Jordan.
    #[inline(always)]
    pub(super) fn invert(&mut self) {
        let trace: f32 = (0..WIDTH).map(|unit| self.0[unit].0[unit]).sum();
        let scale = WIDTH as f32 / (RIDGE * trace).max(1e-6);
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
        let (real, mut white) = (hidden.real(), Vector::ZERO);
        for unit in hidden.active_units() {
            white.add_scaled(&self.0[unit], real.0[unit]);
        }
        white
    }
}
