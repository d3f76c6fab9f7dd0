//! What every kind of CFR keeps.

use super::sequences::{InformationSet, Sequences, expectation, normalise};

/// Three numbers for each sequence.
#[derive(Clone, Debug)]
pub(super) struct RegretTables {
    pub(super) regrets: Vec<f64>,
    /// The policy that the regrets call for.
    pub(super) current: Vec<f64>,
    /// The weighted sum of the policies so far.
    pub(super) average: Vec<f64>,
}

impl RegretTables {
    pub(super) fn new(sequences: &Sequences) -> RegretTables {
        let regrets = sequences.zeros();
        RegretTables {
            current: sequences.in_proportion(&regrets),
            average: sequences.zeros(),
            regrets,
        }
    }

    /// Adds the regrets for these action `values`, passes each sum through `discount`, and matches
    /// the policy to them. Returns the value of the set under the policy as it was.
    #[inline]
    pub(super) fn learn(
        &mut self,
        set: &InformationSet,
        values: &[f64],
        discount: impl Fn(f64) -> f64,
    ) -> f64 {
        let (regrets, policy) =
            (&mut self.regrets[set.actions()], &mut self.current[set.actions()]);
        let mean = expectation(policy, values);
        for (regret, value) in regrets.iter_mut().zip(values) {
            *regret = discount(*regret + (value - mean));
        }
        normalise(regrets, policy);
        mean
    }

    /// Adds `weight` times the policy to the average.
    #[inline]
    pub(super) fn count(&mut self, set: &InformationSet, weight: f64) {
        for (sum, odds) in self.average[set.actions()].iter_mut().zip(&self.current[set.actions()])
        {
            *sum += weight * odds;
        }
    }
}
