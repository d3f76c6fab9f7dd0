//! Scenarios on the real engine: the rules, their worked examples, and each character's sheet.

mod duel;
mod table;

mod argagarg;
mod bbb;
mod degrey;
mod examples;
mod geiger;
mod gloria;
mod grave;
mod gwen;
mod jaina;
mod lum;
mod lum_poker;
mod menelker;
mod midori;
mod onimaru;
mod persephone;
mod quince;
mod rook;
mod rules;
mod setsuki;
mod troq;
mod valerie;
mod vendetta;
mod written;
mod zane;
