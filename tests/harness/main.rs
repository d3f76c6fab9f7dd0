//! The `yomi` binary and the harness library, as their users meet them.

mod bad_input;
mod characters;
mod combo;
mod exploit;
mod folders;
mod output;
mod positions;
mod replay;
mod reproducible;
#[cfg(unix)]
mod signals;
mod solve;
mod statistics;
mod support;
mod training;
mod variants;
