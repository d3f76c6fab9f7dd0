//! A tally in a few kilobytes, to keep or to send.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::{Counters, Tally};

/// Every count of a [`Tally`] in a fixed order, each in as few bytes as it needs. It can only be
/// made from a tally, or from bytes that unpack to one.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "Vec<u8>")]
pub(crate) struct PackedTally(Vec<u8>);

impl Tally {
    pub(crate) fn pack(&self) -> PackedTally {
        let mut list = Vec::new();
        self.outcomes.list(&mut list);
        self.lengths.list(&mut list);
        self.sides.iter().for_each(|side| side.list(&mut list));
        PackedTally(postcard::to_allocvec(&list).expect("numbers can be written"))
    }

    fn unpack(bytes: &[u8]) -> Option<Box<Tally>> {
        let list: Vec<u64> = postcard::from_bytes(bytes).ok()?;
        let (mut tally, mut list) = (Tally::new(), list.into_iter());
        tally.outcomes.fill_from(&mut list)?;
        tally.lengths.fill_from(&mut list)?;
        tally.sides.iter_mut().try_for_each(|side| side.fill_from(&mut list))?;
        list.next().is_none().then_some(tally)
    }
}

impl PackedTally {
    pub(crate) fn empty() -> PackedTally {
        static EMPTY: LazyLock<PackedTally> = LazyLock::new(|| Tally::new().pack());
        EMPTY.clone()
    }

    pub(crate) fn unpack(&self) -> Box<Tally> {
        Tally::unpack(&self.0).expect("it has been checked")
    }
}

impl TryFrom<Vec<u8>> for PackedTally {
    type Error = &'static str;

    fn try_from(bytes: Vec<u8>) -> Result<PackedTally, &'static str> {
        Tally::unpack(&bytes).map(|_| PackedTally(bytes)).ok_or("not a tally")
    }
}
