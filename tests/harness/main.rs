//! The `yomi` binary and the harness library, as their users meet them.

mod bad_input;
mod characters;
mod charts;
mod combo;
mod experiments;
mod exploit;
mod folders;
mod output;
mod page;
mod positions;
mod replay;
mod reproducible;
mod shards;
#[cfg(unix)]
mod signals;
mod solve;
mod statistics;
mod support;
mod sweeps;
mod training;
mod variants;
