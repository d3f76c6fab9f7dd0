//! Scenarios on the real engine: the rules, their worked examples, and each character's sheet.

mod table;

mod examples;
