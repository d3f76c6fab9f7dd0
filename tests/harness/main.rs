//! The `yomi` binary and the harness library, as their users meet them.

mod abilities;
mod adapting;
mod advice;
mod bad_input;
#[cfg(unix)]
mod bots;
mod characters;
mod charts;
mod combo;
mod dice;
mod experiments;
mod exploit;
mod folders;
#[cfg(unix)]
mod formats;
mod guide;
mod locks;
mod output;
mod own_strategy;
mod page;
mod patch_files;
mod person;
mod positions;
mod record;
mod replay;
mod reproducible;
mod resaved;
mod review;
mod shards;
#[cfg(unix)]
mod signals;
mod solve;
mod solver;
mod statistics;
mod studies;
mod support;
mod sweeps;
mod tables;
mod training;
mod typed_charts;
mod variants;
