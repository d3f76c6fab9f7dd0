//! Arithmetic on whole rows, with the processor's widest vectors.
//!
//! No sum is reordered and no multiply is fused with an add, so every path gives the same bits.
//! Setting the environment variable `YOMI_PORTABLE` forces the portable one.

use std::sync::LazyLock;

use super::WIDTH;

/// A real number for each hidden unit.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(64))]
pub(crate) struct Vector(pub(crate) [f32; WIDTH]);

impl Vector {
    pub(crate) const ZERO: Vector = Vector([0.0; WIDTH]);

    #[inline(always)]
    pub(crate) fn from_fn(mut value: impl FnMut(usize) -> f32) -> Vector {
        let mut vector = Vector::ZERO;
        for unit in 0..WIDTH {
            vector.0[unit] = value(unit);
        }
        vector
    }

    #[inline(always)]
    pub(crate) fn add_scaled(&mut self, other: &Vector, scale: f32) {
        *self = Vector::from_fn(|unit| self.0[unit] + scale * other.0[unit]);
    }

    #[inline(always)]
    pub(crate) fn minus(&self, other: &Vector) -> Vector {
        Vector::from_fn(|unit| self.0[unit] - other.0[unit])
    }

    #[inline(always)]
    pub(crate) fn mean_square(&self) -> f32 {
        let mut lanes = Vector::from_fn(|unit| self.0[unit] * self.0[unit]).0;
        for half in [32, 16, 8, 4, 2, 1] {
            for lane in 0..half {
                lanes[lane] += lanes[half + lane];
            }
        }
        lanes[0] / WIDTH as f32
    }

    /// Whether the portable path has been asked for.
    #[inline(always)]
    pub(crate) fn is_portable() -> bool {
        static PORTABLE: LazyLock<bool> =
            LazyLock::new(|| std::env::var_os("YOMI_PORTABLE").is_some());
        *PORTABLE
    }
}

/// Compiles a function for each width of vector, and picks one when it is called. Whatever it
/// calls must be `#[inline(always)]` to share in that.
macro_rules! vectorised {
    (fn $name:ident $(<$T:ident: $Bound:path>)? ($($argument:ident: $Type:ty),*) $(-> $Result:ty)? $body:block) => {
        #[inline]
        fn $name $(<$T: $Bound>)? ($($argument: $Type),*) $(-> $Result)? {
            #[multiversion::multiversion(targets(
                "x86_64+avx512f+avx512bw+avx512vl+bmi1+bmi2+lzcnt+popcnt",
                "x86_64+avx2+bmi1+bmi2+lzcnt+popcnt",
            ))]
            fn tuned $(<$T: $Bound>)? ($($argument: $Type),*) $(-> $Result)? $body

            #[inline(never)]
            fn portable $(<$T: $Bound>)? ($($argument: $Type),*) $(-> $Result)? $body

            if $crate::nn::Vector::is_portable() {
                portable($($argument),*)
            } else {
                tuned($($argument),*)
            }
        }
    };
}

pub(crate) use vectorised;
