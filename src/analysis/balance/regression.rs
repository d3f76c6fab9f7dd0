//! Bayesian linear regression. A library's would differ in its last bits between processors.

/// What is known of a number.
#[derive(Clone, Copy, Debug)]
pub(super) struct Normal {
    pub(super) mean: f64,
    pub(super) variance: f64,
}

/// The sums that a least-squares fit needs.
pub(super) struct Regression {
    size: usize,
    /// A row for each column of the data, with its product with the outcome at the end.
    products: Vec<Vec<f64>>,
}

impl Regression {
    pub(super) fn new(size: usize) -> Regression {
        Regression { size, products: vec![vec![0.0; size + 1]; size] }
    }

    /// Adds cases that have an intercept of their own. Each has its outcome at its end, with this
    /// `variance`.
    pub(super) fn add(&mut self, cases: &[Vec<f64>], variance: f64) {
        let count = cases.len() as f64;
        let mean = |column: usize| cases.iter().map(|it| it[column]).sum::<f64>() / count;
        let means = Vec::from_iter((0..=self.size).map(mean));
        for case in cases {
            let centred = Vec::from_iter(case.iter().zip(&means).map(|(own, mean)| own - mean));
            for (row, &own) in self.products.iter_mut().zip(&centred).filter(|it| *it.1 != 0.0) {
                let weight = own / variance;
                row.iter_mut().zip(&centred).for_each(|(sum, other)| *sum += weight * other);
            }
        }
    }

    /// What the cases make of each of the coefficients' `priors`.
    pub(super) fn solve(&self, priors: &[Normal]) -> Vec<Normal> {
        let (size, mut rows) = (self.size, self.products.clone());
        for (place, (row, prior)) in rows.iter_mut().zip(priors).enumerate() {
            row[place] += 1.0 / prior.variance;
            row[size] += prior.mean / prior.variance;
        }
        // Gauss-Jordan inversion in place. The matrix is positive definite, so no pivot is 0.
        for pivot in 0..size {
            let mut own = std::mem::take(&mut rows[pivot]);
            let divisor = std::mem::replace(&mut own[pivot], 1.0);
            own.iter_mut().for_each(|it| *it /= divisor);
            for row in rows.iter_mut().filter(|it| !it.is_empty()) {
                let factor = std::mem::take(&mut row[pivot]);
                row.iter_mut().zip(&own).for_each(|(it, own)| *it -= factor * own);
            }
            rows[pivot] = own;
        }
        let posterior =
            |(place, row): (usize, &Vec<f64>)| Normal { mean: row[size], variance: row[place] };
        rows.iter().enumerate().map(posterior).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_plane_is_found_whatever_the_level_of_each_group() {
        let mut regression = Regression::new(2);
        for level in [0.0, 7.0] {
            let points = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [2.0, 1.0]];
            regression.add(&points.map(|[x, y]| vec![x, y, level + 2.0 * x - 3.0 * y]), 1.0);
        }
        // The centred sums of squares are [[4, 2], [2, 2]], whose inverse has 1/2 and 1.
        let found = regression.solve(&[Normal { mean: 0.0, variance: 1e12 }; 2]);
        for (it, (mean, variance)) in found.into_iter().zip([(2.0, 0.5), (-3.0, 1.0)]) {
            assert!((it.mean - mean).abs() + (it.variance - variance).abs() < 1e-9, "{it:?}");
        }
    }
}
