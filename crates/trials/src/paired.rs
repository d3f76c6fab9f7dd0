//! Two players' results on the same trials.

use crate::interval::Interval;

/// How often one result was so much better than the other. A result is 0 points for a loss, 1 for
/// a draw and 2 for a win.
///
/// ```
/// use yomi_trials::internal::Differences;
///
/// let differences: Differences = [(2, 0), (2, 2), (0, 0), (1, 2)].into_iter().collect();
/// assert_eq!(differences.interval().rate(), 0.125);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Differences([u64; 5]);

impl Differences {
    /// Adds other trials.
    pub fn merge(&mut self, other: &Differences) {
        self.0.iter_mut().zip(other.0).for_each(|(own, other)| *own += other);
    }

    /// The first win rate less the second, from -1 to 1.
    ///
    /// The interval is normal, with one more trial at each extreme (Bonett and Price), so that it
    /// holds where the two seldom differ.
    pub fn interval(&self) -> Interval {
        let moment = |counts: [u64; 5], power: fn(f64) -> f64| {
            let terms = counts.iter().zip([-1.0, -0.5, 0.0, 0.5, 1.0]);
            let total: f64 = terms.map(|(&count, value)| count as f64 * power(value)).sum();
            total / counts.iter().sum::<u64>().max(1) as f64
        };
        let mut padded = self.0;
        (padded[0], padded[4]) = (padded[0] + 1, padded[4] + 1);
        let mean = moment(padded, |it| it);
        let variance = moment(padded, |it| it * it) - mean * mean;
        let error = libm::sqrt(variance / padded.iter().sum::<u64>() as f64);
        Interval::of_difference(moment(self.0, |it| it), mean, error)
    }
}

impl FromIterator<(u8, u8)> for Differences {
    fn from_iter<I: IntoIterator<Item = (u8, u8)>>(pairs: I) -> Differences {
        let mut counts = [0; 5];
        for (one, other) in pairs {
            counts[usize::from(2 + one.min(2) - other.min(2))] += 1;
        }
        Differences(counts)
    }
}
