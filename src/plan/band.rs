//! The win rates that count as fair.

use std::fmt;
use std::str::FromStr;

use serde::Serialize;

use crate::base::Error;

/// The win rates within some distance of 50%, written `45..55`. That is also the default.
///
/// ```
/// let band: yomi_sim::Band = "4..6".parse()?;
/// assert!(band.contains(0.6) && !band.contains(0.39));
/// # Ok::<(), yomi_sim::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Band {
    /// How far each end is from 50%, in hundredths of a point.
    reach: u16,
}

impl Band {
    /// Whether `rate`, from 0 to 1, lies inside, ends included.
    pub fn contains(self, rate: f64) -> bool {
        (rate - 0.5).abs() <= self.reach() + 1e-9
    }

    /// How far each end is from a half.
    pub(crate) fn reach(self) -> f64 {
        f64::from(self.reach) / 10_000.0
    }
}

impl Default for Band {
    fn default() -> Band {
        Band { reach: 500 }
    }
}

impl fmt::Display for Band {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [low, high] = [5000 - self.reach, 5000 + self.reach].map(|it| f64::from(it) / 100.0);
        write!(f, "{low}% to {high}%")
    }
}

impl FromStr for Band {
    type Err = Error;

    /// The ends may be out of 1, 10 or 100, which their sum shows.
    fn from_str(text: &str) -> Result<Band, Error> {
        let refuse = |cause: &str| Error::input(format!("`{text}` {cause}; write it like 45..55"));
        let number = |end: &str| end.trim().trim_end_matches('%').trim_end().parse::<f64>().ok();
        let ends = ["..", "to", "-", "–", ":"].into_iter().find_map(|it| text.split_once(it));
        let Some((Some(low), Some(high))) = ends.map(|it| (number(it.0), number(it.1))) else {
            return Err(refuse("is not a range of win rates"));
        };
        let is_scale = |scale: &f64| ((low + high) / scale - 1.0).abs() < 1e-6;
        let scale = [1.0, 10.0, 100.0].into_iter().find(is_scale).ok_or_else(|| {
            refuse("is not the same from both sides of a matchup, as its ends must add up to 100")
        })?;
        match (5000.0 * (high - low).abs() / scale).round() {
            reach @ 50.0..5000.0 => Ok(Band { reach: reach as u16 }),
            _ => Err(refuse("must be at least a point wide, and leave out 0 and 100")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_band_is_read_on_any_scale_if_it_is_even() {
        for text in ["45..55", "4.5-5.5", "0.45..0.55", "45% to 55%", "55..45"] {
            assert_eq!(text.parse::<Band>().unwrap(), Band::default(), "{text}");
        }
        for text in ["40..55", "50..50", "0..100", "45", "NaN..5", "-10..110"] {
            assert!(text.parse::<Band>().is_err(), "{text}");
        }
    }
}
