//! The harness of `yomi`: it turns a [`Plan`] into blocks of matches, the matches into integer
//! tallies, and the tallies into [`Table`]s and a [`ResultFolder`].
//!
//! ```
//! use yomi_engine::{Rules, Seat};
//! use yomi_sim::{Lineup, Plan, find_characters};
//! use yomi_trials::{Pool, Stop};
//!
//! let (a, b) = (find_characters(&["grave"])?, find_characters(&["jaina"])?);
//! let lineup = Lineup::versus(&a, &b, &["jaina.life=10".parse()?])?;
//! let strategies = ["greedy".parse()?, "random".parse()?];
//! let plan = Plan::new(lineup, strategies, Rules::STANDARD, 500, 1)?;
//!
//! let report = yomi_sim::run(&plan, &Pool::new(None, Stop::default())?, None, |_| {})?;
//! assert!(report.standings()[0].outcomes().win_rate(Seat::A).low() > 0.5);
//! println!("{report}");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod analysis;
mod error;
mod experiment;
mod exploit;
mod number;
mod output;
mod page;
mod person;
mod plan;
mod reference;
mod replay;
mod report;
mod runner;
mod solve;
mod stats;
mod table;
mod training;
mod words;

pub use analysis::{DrawRule, SetFormat, SetOdds};
pub use error::Error;
pub use experiment::{Exec, Experiment};
pub use exploit::{Exploitation, exploit};
pub use number::{grouped, matches_for_precision, seconds};
pub use output::{FolderOptions, Parcel, ResultFolder, StoredResults, merge};
pub use page::{PageOptions, write_page};
pub use person::{Board, Sitting};
pub use plan::{
    Axis, Bout, Fighter, Lineup, MAX_BOUTS, MAX_CHARACTERS, MAX_MATCHES, Patch, Plan,
    RESULTS_REVISION, Retraining, Shard, Sweep, find_characters,
};
pub use reference::{ReferenceCard, roster_table};
pub use replay::Replay;
pub use report::{Report, Standing};
pub use runner::{Estimate, Series, estimate, run};
pub use solve::{SmallGame, Solution, SolvePlan};
pub use stats::{MatchRecord, Outcomes, Tally};
pub use table::{Cell, Column, Table, printable};
pub use training::Training;
/// The crates whose types this one takes, so that a program needs only this one.
pub use {yomi_engine as engine, yomi_strategies as strategies, yomi_trials as trials};
