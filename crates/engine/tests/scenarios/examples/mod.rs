//! Worked examples of the rules, E1 to E42, between Grave (90 life) and Jaina (85).

mod combat;
mod combos;
mod jokers;
mod round;
