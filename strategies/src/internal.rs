//! What yomi's other crates need of this one. Any release may change it.

pub use crate::agent::{fixed_luck, play_inline, play_out, tell};
pub use crate::registry::program_of;
pub use crate::search::{Adviser, Appraisal, Basis, Candidate, Care, Hunt, OpposingCard};
pub use crate::solve::endgame::{Memory, Question, backwards};
pub use crate::train::{BestResponse, Network, Trainer};
