//! The game in which both players pick a character unseen.

use microlp::{ComparisonOp, OptimizationDirection, Problem};

use super::{Matrix, strongest_first};
use crate::base::Error;

/// A mix of rows that makes sure of the greatest mean payoff, and that payoff. There is at least
/// one row and one column.
pub(super) fn best_mix(
    [rows, columns]: [usize; 2],
    payoff: impl Fn(usize, usize) -> f64,
) -> Result<(Vec<f64>, f64), Error> {
    let mut problem = Problem::new(OptimizationDirection::Maximize);
    let shares: Vec<_> = (0..rows).map(|_| problem.add_var(0.0, (0.0, 1.0))).collect();
    let value = problem.add_var(1.0, (0.0, 1.0));
    problem.add_constraint(shares.iter().map(|&share| (share, 1.0)), ComparisonOp::Eq, 1.0);
    for column in 0..columns {
        let terms = shares.iter().enumerate().map(|(row, &share)| (share, payoff(row, column)));
        problem.add_constraint(terms.chain([(value, -1.0)]), ComparisonOp::Ge, 0.0);
    }
    let failed = |cause| Error::Internal(format!("cannot find the best mix of picks: {cause}"));
    let solution = problem.solve().map_err(failed)?;
    Ok((shares.iter().map(|&share| tidied(solution[share])).collect(), tidied(solution[value])))
}

/// Without the solver's rounding errors, or a negative zero.
fn tidied(rate: f64) -> f64 {
    (rate * 1e9).round().abs() / 1e9
}

/// One character's part in the best mix of picks.
pub(crate) struct Pick {
    /// Its place in the matrix.
    pub(crate) place: usize,
    pub(crate) rate: f64,
    pub(crate) win_rate_against_mix: f64,
}

/// The most picked come first, and then those who come nearest to being picked.
pub(crate) fn best_picks(matrix: &Matrix) -> Result<Vec<Pick>, Error> {
    let size = matrix.entries.len();
    let (mix, _) = best_mix([size; 2], |row, column| matrix.win_rate(row, column))?;
    let pick = |place: usize| Pick {
        place,
        rate: mix[place],
        win_rate_against_mix: (0..size).map(|it| mix[it] * matrix.win_rate(place, it)).sum(),
    };
    let mut picks = strongest_first((0..size).map(pick), |it| it.win_rate_against_mix);
    picks.sort_by(|one, other| other.rate.total_cmp(&one.rate));
    Ok(picks)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn in_a_cycle_each_pick_is_as_likely_as_the_margin_between_the_other_two() {
        // The first beats the second by 0.1, the second the third by 0.3, the third the first by
        // 0.2, and all beat the fourth.
        let rates = [
            [0.5, 0.6, 0.3, 0.6],
            [0.4, 0.5, 0.8, 0.6],
            [0.7, 0.2, 0.5, 0.6],
            [0.4, 0.4, 0.4, 0.5],
        ];
        let (mix, value) = best_mix([4, 4], |row, column| rates[row][column]).unwrap();
        let expected = [3.0 / 6.0, 2.0 / 6.0, 1.0 / 6.0, 0.0];
        assert!(mix.iter().zip(expected).all(|(own, other)| (own - other).abs() < 1e-8), "{mix:?}");
        assert_eq!(value, 0.5);
    }
}
