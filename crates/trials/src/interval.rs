//! 95% confidence intervals. They use `libm` and exactly rounded operations alone, so their bits
//! are the same on every machine.

use libm::{exp, lgamma, log, log1p, sqrt};

/// The chance that is left out on each side.
const TAIL: f64 = 0.025;
/// The normal quantile that leaves out [`TAIL`].
const Z: f64 = 1.959_963_984_540_054;

/// A measured rate from 0 to 1, or a difference of two, and its 95% interval, which is never empty.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    rate: f64,
    low: f64,
    high: f64,
}

impl Interval {
    /// What is known after no trials.
    const UNKNOWN: Interval = Interval { rate: 0.5, low: 0.0, high: 1.0 };

    /// A win rate in which a draw counts half: Wilson's interval, with continuity correction.
    ///
    /// The correction keeps the coverage near 0% and 100%. Draws only lower the variance, so with
    /// many of them the interval errs on the wide side.
    pub fn win_rate(wins: u64, draws: u64, losses: u64) -> Interval {
        let score = wins as f64 + draws as f64 / 2.0;
        let n = wins as f64 + draws as f64 + losses as f64;
        if n == 0.0 {
            return Interval::UNKNOWN;
        }
        let lower = |score: f64| {
            let s = score - 0.5;
            if s <= 0.0 {
                return 0.0;
            }
            (s + Z * Z / 2.0 - Z * sqrt(s * (n - s) / n + Z * Z / 4.0)) / (n + Z * Z)
        };
        Interval { rate: score / n, low: lower(score), high: 1.0 - lower(n - score) }
    }

    /// The rate of an event, however rare: the exact interval of Clopper and Pearson.
    ///
    /// # Panics
    /// If there are more `events` than `trials`.
    pub fn exact(events: u64, trials: u64) -> Interval {
        assert!(events <= trials, "{events} events in {trials} trials");
        if trials == 0 {
            return Interval::UNKNOWN;
        }
        let (k, rest) = (events as f64, (trials - events) as f64);
        Interval {
            rate: k / trials as f64,
            low: if events == 0 { 0.0 } else { beta_quantile(TAIL, k, rest + 1.0) },
            high: if events == trials { 1.0 } else { beta_quantile(1.0 - TAIL, k + 1.0, rest) },
        }
    }

    /// The mean of `one` less that of `other`: independent estimates of two rates, at least one of
    /// each. The interval is normal, with a half added to each sum of squares, so that it errs on
    /// the wide side where they are few.
    pub fn between_means(one: &[f64], other: &[f64]) -> Interval {
        let [one, other] = [one, other].map(|estimates| {
            let count = estimates.len() as f64;
            let mean = estimates.iter().sum::<f64>() / count;
            let squares: f64 = estimates.iter().map(|it| (it - mean) * (it - mean)).sum();
            (mean, (squares + 0.5) / (count * count))
        });
        let difference = (one.0 - other.0).clamp(-1.0, 1.0);
        Interval::of_difference(difference, difference, sqrt(one.1 + other.1))
    }

    /// A difference of two rates, with a normal interval about `middle`.
    pub(crate) fn of_difference(rate: f64, middle: f64, error: f64) -> Interval {
        let (low, high) = (rate.min(middle - Z * error), rate.max(middle + Z * error));
        Interval { rate, low: low.max(-1.0), high: high.min(1.0) }
    }

    /// Widens the interval for the spread of `repeats`: what independent, equal parts of the trials
    /// gave, each with luck of its own that more trials would not lessen. It takes in Student's
    /// interval for their mean.
    #[must_use]
    pub fn with_spread(self, repeats: &[f64]) -> Interval {
        let (count, freedom) = (repeats.len() as f64, repeats.len() as f64 - 1.0);
        if repeats.len() < 2 {
            return self;
        }
        let mean = repeats.iter().sum::<f64>() / count;
        let squares: f64 = repeats.iter().map(|it| (it - mean) * (it - mean)).sum();
        let x = beta_quantile(2.0 * TAIL, freedom / 2.0, 0.5);
        let margin = sqrt((1.0 - x) / x * squares / count);
        let (low, high) = (self.low.min(mean - margin), self.high.max(mean + margin));
        Interval { rate: self.rate, low: low.max(-1.0), high: high.min(1.0) }
    }

    /// Widens the interval for trials that are not all independent: they come in equal parts, and
    /// parts with the same one of `deals` shared their luck. It is as wide as if those went wholly
    /// alike.
    #[must_use]
    pub fn with_shared<T: Ord>(self, deals: impl IntoIterator<Item = T>) -> Interval {
        let mut deals = Vec::from_iter(deals);
        deals.sort();
        let squares: usize = deals.chunk_by(T::eq).map(|alike| alike.len().pow(2)).sum();
        if squares == deals.len() {
            return self;
        }
        let factor = sqrt(squares as f64 / deals.len() as f64);
        let [low, high] = [self.low, self.high].map(|end| self.rate + factor * (end - self.rate));
        Interval { rate: self.rate, low: low.max(-1.0), high: high.min(1.0) }
    }

    /// Raises the lower end to `least`, if it is below that.
    #[must_use]
    pub fn at_least(self, least: f64) -> Interval {
        Interval { low: self.low.max(least), ..self }
    }

    /// Half of this, such as the mean of two gains from their sum.
    #[must_use]
    pub fn halved(self) -> Interval {
        Interval { rate: self.rate / 2.0, low: self.low / 2.0, high: self.high / 2.0 }
    }

    /// The measured rate; a half if there were no trials.
    pub fn rate(self) -> f64 {
        self.rate
    }

    /// The lower end.
    pub fn low(self) -> f64 {
        self.low
    }

    /// The upper end.
    pub fn high(self) -> f64 {
        self.high
    }

    /// Whether `rate` lies inside, ends included.
    pub fn contains(self, rate: f64) -> bool {
        (self.low..=self.high).contains(&rate)
    }
}

/// Enough trials for [`Interval::win_rate`] to stay within `precision` of the rate, whatever the
/// rate turns out to be. `None` unless `precision` is above 0 and at most 0.5.
pub fn trials_for_precision(precision: f64) -> Option<u64> {
    (precision > 0.0 && precision <= 0.5).then(|| {
        // Each end lies within Z / (2 sqrt n) + 1 / (2n) of the rate: a quadratic in sqrt n.
        let root = (Z + sqrt(Z * Z + 8.0 * precision)) / (4.0 * precision);
        (root * root).ceil() as u64
    })
}

/// The point below which the beta distribution has probability `p`, by bisection.
fn beta_quantile(p: f64, a: f64, b: f64) -> f64 {
    let (mut low, mut high) = (0.0, 1.0);
    while high - low > high * 1e-13 {
        let middle = (low + high) / 2.0;
        if beta_below(middle, a, b) < p { low = middle } else { high = middle }
    }
    high
}

/// The regularised incomplete beta function.
fn beta_below(x: f64, a: f64, b: f64) -> f64 {
    let front = exp(lgamma(a + b) - lgamma(a) - lgamma(b) + a * log(x) + b * log1p(-x));
    // The fraction converges quickly only below the mean.
    if x < (a + 1.0) / (a + b + 2.0) {
        front / (a * beta_fraction(x, a, b))
    } else {
        1.0 - front / (b * beta_fraction(1.0 - x, b, a))
    }
}

/// The continued fraction of the incomplete beta function, `1 + d1 / (1 + d2 / ...)`, by Lentz's
/// method.
fn beta_fraction(x: f64, a: f64, b: f64) -> f64 {
    let nonzero = |value: f64| if value.abs() < 1e-300 { 1e-300 } else { value };
    let (mut value, mut c, mut d) = (1.0, 1.0, 0.0);
    for m in (0..10_000_000).map(f64::from) {
        let before = value;
        let odd = -(a + m) * (a + b + m) * x / ((a + 2.0 * m) * (a + 2.0 * m + 1.0));
        let even = (m + 1.0) * (b - m - 1.0) * x / ((a + 2.0 * m + 1.0) * (a + 2.0 * m + 2.0));
        for term in [odd, even] {
            d = 1.0 / nonzero(1.0 + term * d);
            c = nonzero(1.0 + term / c);
            value *= c * d;
        }
        if (value / before - 1.0).abs() < 1e-14 {
            break;
        }
    }
    value
}
