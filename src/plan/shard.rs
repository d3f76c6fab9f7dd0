//! One of several equal parts of a plan.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::base::Error;

const MAX_SHARDS: u32 = 10_000;

/// Part `I` of `N`, from 1, written `I/N`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Shard {
    number: u32,
    count: u32,
}

impl Shard {
    /// Part `number` of `count`.
    ///
    /// # Errors
    /// Unless `number` is from 1 to `count`, and `count` is at most 10,000.
    pub fn new(number: u32, count: u32) -> Result<Shard, Error> {
        if count > MAX_SHARDS || !(1..=count).contains(&number) {
            return Err(Error::input(format!(
                "there is no shard {number}/{count}; count from 1/N to N/N, with N up to {MAX_SHARDS}"
            )));
        }
        Ok(Shard { number, count })
    }

    /// Which part it is, from 1.
    pub(crate) fn number(self) -> u32 {
        self.number
    }

    /// How many parts there are.
    pub(crate) fn count(self) -> u32 {
        self.count
    }

    /// Its matches in one of `groups` groups. It takes one unbroken stretch of the plan, so that
    /// few shards have to prepare the same matchup.
    pub(super) fn share(self, group: u64, groups: u64, matches: u64) -> Range<u64> {
        let [start, end] = [self.number - 1, self.number].map(|parts| {
            let place = u128::from(groups * matches) * u128::from(parts) / u128::from(self.count);
            (place as u64).saturating_sub(group * matches).min(matches)
        });
        start..end
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Shard, Error> {
        let parts = text.split_once('/').map(|(i, n)| [i, n].map(|it| it.trim().parse().ok()));
        let Some([Some(number), Some(count)]) = parts else {
            return Err(Error::input(format!("`{text}` is not a shard; write one like 2/7")));
        };
        Shard::new(number, count)
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> String {
        shard.to_string()
    }
}

impl TryFrom<String> for Shard {
    type Error = Error;

    fn try_from(text: String) -> Result<Shard, Error> {
        text.parse()
    }
}
