//! Toughness as a stat block gives it.

use std::str::FromStr;

use yomi_source::SourceError as Error;
use yomi_source::internal::{Result, quoted};

use crate::number::parse_number;

/// `12`, or `12(4)` for a Toughness of 12 of which 4 is armour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Toughness {
    total: i32,
    armour: Option<i32>,
}

impl Toughness {
    /// Armour included.
    pub fn total(self) -> i32 {
        self.total
    }

    /// The armour in its brackets, or else that which is `given` beside it.
    ///
    /// # Errors
    /// If there are both, and they differ.
    pub fn armour(self, given: Option<i32>) -> Result<Option<i32>> {
        match (self.armour, given) {
            (Some(own), Some(given)) if own != given => Err(Error::new(
                format!("the armour is {own} in the Toughness, but {given} beside it"),
                "keep one of the two",
            )),
            _ => Ok(self.armour.or(given)),
        }
    }
}

impl FromStr for Toughness {
    type Err = Error;

    fn from_str(text: &str) -> Result<Toughness> {
        if !text.contains(['(', ')']) {
            return Ok(Toughness { total: parse_number(text)?, armour: None });
        }
        let parts = text.trim().strip_suffix(')').and_then(|rest| rest.split_once('('));
        let (total, armour) = parts.ok_or_else(|| {
            let fix = "write it like 12, or 12(4) if 4 of that is armour";
            Error::new(format!("{} is not a Toughness", quoted(text)), fix)
        })?;
        Ok(Toughness { total: parse_number(total)?, armour: Some(parse_number(armour)?) })
    }
}

/// Refuses armour that cannot be part of this Toughness.
pub(super) fn check_armour(armour: i32, toughness: i32) -> Result<()> {
    match armour {
        ..0 => Err(Error::new("armour is negative", "write 0 or more")),
        _ if armour > toughness.max(0) => {
            Err(Error::new("the armour is over the Toughness", "count it in that too"))
        }
        _ => Ok(()),
    }
}
