//! From logits to a mixed choice: a softmax in integers.

use yomi_trials::Stream;

use super::{Alternative, LOGIT_ONE};

/// Table entries for each unit of logit.
const STEPS: usize = 64;

/// `2^20 * e^-x`. Past the end, at under 1 in 100,000, an alternative is never chosen.
const WEIGHTS: [u32; 12 * STEPS + 1] = {
    /// `2^32 * e^(-1/64)`.
    const DECAY: u128 = 4_228_380_000;
    let mut table = [0; 12 * STEPS + 1];
    let (mut weight, mut step) = (1u128 << 52, 0);
    while step < 12 * STEPS {
        table[step] = (weight >> 32) as u32;
        weight = (weight * DECAY) >> 32;
        step += 1;
    }
    table
};

/// The chances of some alternatives, of which there is at least one.
#[derive(Clone, Copy)]
pub(crate) struct Odds<'a> {
    alternatives: &'a [Alternative],
    top: i32,
    total: u32,
}

impl<'a> Odds<'a> {
    #[inline(always)]
    pub(crate) fn of(alternatives: &'a [Alternative]) -> Odds<'a> {
        let top = alternatives.iter().fold(i32::MIN, |top, it| top.max(it.logit));
        let odds = Odds { alternatives, top, total: 0 };
        Odds { total: alternatives.iter().map(|it| odds.weight(it)).sum(), ..odds }
    }

    #[inline(always)]
    fn weight(&self, alternative: &Alternative) -> u32 {
        let steps = self.top.abs_diff(alternative.logit) as usize / (LOGIT_ONE as usize / STEPS);
        WEIGHTS[steps.min(WEIGHTS.len() - 1)]
    }

    pub(crate) fn probability(&self, index: usize) -> f64 {
        f64::from(self.weight(&self.alternatives[index])) / f64::from(self.total)
    }

    /// How far an alternative's logit is below the greatest.
    pub(crate) fn shortfall(&self, index: usize) -> f32 {
        self.top.abs_diff(self.alternatives[index].logit) as f32 / LOGIT_ONE as f32
    }

    /// The place of a random alternative. It takes one draw, and a like draw gives a like place.
    #[inline(always)]
    pub(crate) fn sample(&self, stream: &mut Stream) -> usize {
        let roll = (((stream.next_u64() >> 32) * u64::from(self.total)) >> 32) as u32;
        let (mut so_far, mut passed) = (0, 0);
        for alternative in self.alternatives {
            so_far += self.weight(alternative);
            passed += usize::from(so_far <= roll);
        }
        passed
    }

    /// The place of the likeliest alternative.
    pub(crate) fn best(&self) -> usize {
        self.alternatives.iter().position(|it| it.logit == self.top).unwrap_or(0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn choices_follow_the_softmax_of_the_logits() {
        let logits = [1.5, -0.25, 0.0, -40.0, 2.0];
        let alternatives = logits.map(|logit: f64| Alternative {
            logit: (logit * f64::from(LOGIT_ONE)) as i32,
            ..Alternative::default()
        });
        let (odds, mut stream, mut counts) = (Odds::of(&alternatives), Stream::new(1), [0.0; 5]);
        (0..100_000).for_each(|_| counts[odds.sample(&mut stream)] += 1e-5);
        let total: f64 = logits.map(f64::exp).iter().sum();
        for (index, logit) in logits.into_iter().enumerate() {
            assert!((odds.probability(index) - logit.exp() / total).abs() < 1e-5);
            assert!((counts[index] - logit.exp() / total).abs() < 0.006);
        }
        assert_eq!((counts[3], odds.best()), (0.0, 4));
    }
}
