//! The harness of `yomi`: it turns a [`Plan`] into blocks of matches, the matches into integer
//! tallies, and the tallies into [`Table`]s and a [`ResultFolder`].
//!
//! A [`Bout`] is what the results call a matchup: two characters, two strategies and the rules. The
//! engine's [`Matchup`](engine::Matchup) has no strategies. `docs/architecture.md` has the
//! layers.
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

mod base;
mod plan;
mod stats;
mod sim;
mod analysis;
mod store;
mod report;
mod jobs;
mod cli;
#[doc(hidden)]
pub mod internal;

pub use analysis::{Comparison, MatchupChart, SetOdds};
pub use base::{Cell, Error, MAX_MATCHES, Table};
pub use jobs::{
    Coach, GUIDE_MATCHES, Headway, Training, exploit, exploit_by_search, guide, merge, run,
};
pub use plan::{
    ADAPTING_MATCHES, Allowance, Axis, BalanceOptions, Band, Bout, DrawRule, Exec, Experiment,
    Fighter, FolderOptions, Lineup, Patch, PatchFile, Plan, RATING_BUDGET, RESULTS_REVISION,
    Retraining, SetFormat, Shard, Study, Sweep, Warning, find_characters,
};
pub use report::{
    Advice, Destination, Exploitation, Findings, Guide, PageOptions, Replay, Review, write_page,
};
pub use stats::{Outcomes, Results, Standing};
pub use store::{ResultFolder, StoredResults, StudyFolder};
/// The crates whose types this one takes, so that a program needs only this one.
pub use {yomi_engine as engine, yomi_strategies as strategies, yomi_trials as trials};
