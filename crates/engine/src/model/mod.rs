//! The words in which a match is told: moves, abilities, prompts, actions, events and positions.
//! They are plain data, and no rule is applied here.

mod abilities;
mod action;
mod card_cost;
mod event;
mod limits;
mod moves;
mod position;
mod prompt;
mod sighting;

pub(crate) use abilities::is_speed;
pub use abilities::{Ability, Home, Parameter, Window};
pub use action::{Action, Actions, Choice};
pub(crate) use card_cost::CardCost;
pub use event::{Cause, Ending, Event, Outcome, Role, Silent, Sink, Zone};
pub(crate) use limits::{MAX_ABILITIES, MAX_COMBO_LIMIT, MAX_FREE_RANKS, MAX_LINKS, MAX_RULES};
pub use moves::{ComboType, Kind, Move, Pump, PumpCost, Step, Tag};
pub use position::{Position, SidePosition};
pub use prompt::Prompt;
pub use sighting::Sighting;
