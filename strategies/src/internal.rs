//! What yomi's other crates need of this one. Any release may change it.

pub use crate::agent::{Batch, fixed_luck, play_inline, play_out, players_for, tell};
pub use crate::players::{Department, stand_in};
pub use crate::registry::{hunt_of, program_of, pundit_of};
pub use crate::search::{Adviser, Appraisal, Basis, Candidate, Care, Hunt, OpposingCard, Pundit};
pub use crate::solve::endgame::{Memory, Playthrough, Question, backwards};
pub use crate::train::{BestResponse, Network, Trainer};
