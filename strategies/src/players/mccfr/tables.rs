//! Regrets and average play, for each bucket of each side of each matchup.

use std::collections::BTreeMap;

use yomi_engine::{Matchup, Seat};

use super::PLANS;
use crate::nn::{Reader, write_text};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Bucket {
    pub(crate) regrets: [f32; PLANS],
    pub(crate) average: [f32; PLANS],
}

pub(super) type Table = BTreeMap<u32, Bucket>;

/// It is indexed by the names of [`Tables::name`].
#[derive(Clone, Debug, Default)]
pub(crate) struct Tables(pub(crate) BTreeMap<String, Table>);

impl Tables {
    pub(crate) fn name(matchup: &Matchup, seat: Seat) -> String {
        [seat, !seat].map(|seat| matchup.character(seat).id()).join(":")
    }

    pub(crate) fn write(&self, out: &mut Vec<u8>) {
        for (name, table) in &self.0 {
            write_text(out, name);
            out.extend((table.len() as u32).to_le_bytes());
            for (bucket, entry) in table {
                out.extend(bucket.to_le_bytes());
                out.extend(
                    entry.regrets.iter().chain(&entry.average).flat_map(|it| it.to_le_bytes()),
                );
            }
        }
    }

    pub(crate) fn read(reader: &mut Reader) -> Option<Tables> {
        let mut tables = Tables::default();
        while !reader.is_empty() {
            let table = tables.0.entry(reader.text()?.into()).or_default();
            for _ in 0..reader.whole()? {
                let entry = table.entry(reader.whole()?).or_default();
                reader.reals(&mut entry.regrets)?;
                reader.reals(&mut entry.average)?;
            }
        }
        Some(tables)
    }
}
