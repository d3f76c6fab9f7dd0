//! The arguments that pick one match out of a run.

use std::path::Path;

use yomi_trials::internal::parse_count;

use crate::base::Error;
use crate::jobs::find_bout;
use crate::plan::Bout;
use crate::report::Replay;
use crate::store::StoredResults;

/// `--match` and `--row`.
#[derive(clap::Args)]
pub(super) struct MatchArgs {
    /// The match's number, from 0
    #[arg(long = "match", value_name = "N", value_parser = parse_count, allow_negative_numbers = true)]
    number: Option<u64>,
    /// In place of A and B: the matchup in this row of the folder's matchups.csv, from 1
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    row: Option<u16>,
}

impl MatchArgs {
    pub(super) fn is_given(&self) -> bool {
        self.number.is_some() || self.row.is_some()
    }

    pub(super) fn number(&self) -> Result<u64, Error> {
        self.number.ok_or_else(Replay::which_match)
    }

    /// The match of a log, or one of a result folder. `names` are the path, and perhaps two of the
    /// folder's characters.
    pub(super) fn stored(&self, names: &[String]) -> Result<Replay, Error> {
        let (path, characters) = (Path::new(&names[0]), &names[1..]);
        match (self.row, characters) {
            (_, [one]) => Err(Error::input(format!(
                "`{one}` is one character; after a result folder, name the two of a matchup"
            ))),
            (None, _) => Replay::stored(path, characters, self.number),
            _ if path.is_file() => Err(Replay::one_in_a_log()),
            (Some(row), []) => {
                let results = StoredResults::open(path)?;
                results.replay(results.place_of_row(row.into())?, self.number()?)
            }
            _ => Err(Error::input("name two characters or a --row, not both")),
        }
    }

    /// The place of the bout in `--row`, or else of the only one.
    pub(super) fn place(&self, bouts: &[Bout]) -> Result<usize, Error> {
        self.row.map_or_else(|| find_bout(bouts, &[]), |row| Ok(usize::from(row) - 1))
    }
}
