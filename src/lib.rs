//! The harness of `yomi`: it turns a [`Plan`] into blocks of matches, the matches into integer
//! tallies, and the tallies into [`Table`]s and a [`ResultFolder`].
//!
//! A [`Bout`] is what the results call a matchup: two characters, two strategies and the rules. The
//! engine's [`Matchup`](engine::Matchup) has no strategies. `docs/architecture.md` follows a match
//! from flag to CSV.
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
//! let results = yomi_sim::run(&plan, &Pool::new(None, Stop::default())?, None, |_| {})?;
//! assert!(results.standings()[0].outcomes().win_rate(Seat::A).low() > 0.5);
//! println!("{results}");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod abilities;
mod analysis;
mod error;
mod experiment;
mod exploit;
mod lists;
mod number;
mod page;
mod person;
mod plan;
mod reference;
mod replay;
mod results;
mod runner;
mod sheets;
mod solve;
mod spreadsheet;
mod stats;
mod store;
mod summary;
mod table;
mod training;
mod words;

pub use analysis::{DrawRule, SetFormat, SetOdds};
pub use error::Error;
pub use experiment::{Exec, Experiment};
pub use exploit::{Exploitation, exploit, exploit_by_search};
pub use page::{PageOptions, write_page};
pub use plan::{
    ADAPTING_MATCHES, Axis, Bout, Fighter, Lineup, MAX_MATCHES, Patch, Plan, RESULTS_REVISION,
    Retraining, Shard, Sweep, Warning, find_characters,
};
pub use replay::Replay;
pub use results::{Results, Standing};
pub use runner::run;
pub use stats::Outcomes;
pub use store::{FolderOptions, ResultFolder, StoredResults, merge};
pub use table::{Cell, Table};
pub use training::Training;
/// The crates whose types this one takes, so that a program needs only this one.
pub use {yomi_engine as engine, yomi_strategies as strategies, yomi_trials as trials};

// For the binary, the Python package and the benchmarks. Any release may change these.
#[doc(hidden)]
pub use {
    abilities::AbilityList,
    number::{grouped, matches_for_precision, precision_warning, seconds},
    person::{Board, Sitting},
    reference::{ReferenceCard, roster_table},
    runner::{Estimate, Series, estimate},
    solve::{SmallGame, Solution, SolvePlan},
    stats::{MatchRecord, Tally},
    store::{OutputLock, Parcel, merge_locked},
    table::{Column, printable},
};
