//! What players and learners read from a view: the network's inputs and outputs, the common sense
//! of the hand-written strategies, and the observation for outside learners.

mod critic;
mod encoder;
mod inputs;
pub(crate) mod likeness;
pub mod observation;
mod options;
mod outputs;
mod prompts;
pub(crate) mod sense;
mod side;
mod suits;
mod words;

pub(crate) use critic::{CRITIC_PREFIX, CriticInputs, payoff};
pub(crate) use encoder::{Encoder, Sight};
pub(crate) use likeness::{Lender, Lenders};
pub(crate) use outputs::OUTPUT_PREFIX;
pub(crate) use sense::Evaluator;
pub(crate) use suits::Suits;
