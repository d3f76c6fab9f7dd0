//! Carrying out compiled abilities. `evaluate` reads the match as a rule's words do, `modifiers`
//! finds what is changed, `triggers` and `windows` decide which rules fire, `reactions` announces
//! them, and `steps` and `handling` do what they say.

mod evaluate;
mod handling;
mod modifiers;
mod reactions;
mod steps;
mod triggers;
mod windows;
