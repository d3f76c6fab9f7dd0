//! The language in which abilities are written; `docs/abilities.md` is its guide.
//!
//! `words` is its vocabulary and `syntax` what a text says. `parse` reads and checks a text, and
//! `english` and `terms` retell it. `matchup` compiles it, and `round` carries it out.

mod definition;
mod english;
mod native;
mod parse;
mod syntax;
mod terms;
mod words;

pub use definition::Definition;
pub(crate) use definition::Number;
pub(crate) use english::{Wording, in_english, steps_in_english};
pub(crate) use native::Declaration;
pub(crate) use parse::{Scope, parse};
pub(crate) use syntax::*;
pub use terms::{Effect, Term};
pub(crate) use terms::{option_terms, rule_terms};
pub(crate) use words::*;
