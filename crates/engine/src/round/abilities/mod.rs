//! Carrying out compiled abilities. `evaluate` reads the match as a rule's words do, `modifiers`
//! finds what is changed, `eligibility` finds the rules that can act, `triggers` and `windows` fire
//! them, `reactions` announces them, and `steps` and `handling` do what they say.

mod eligibility;
mod evaluate;
mod handling;
mod modifiers;
mod reactions;
mod steps;
mod triggers;
mod windows;
