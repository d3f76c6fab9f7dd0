//! Scenarios on the real engine: the rules, their worked examples, and each character's sheet.

mod duel;
mod table;

mod argagarg;
mod degrey;
mod examples;
mod geiger;
mod lum;
mod lum_poker;
mod midori;
mod quince;
mod rook;
mod setsuki;
mod valerie;
