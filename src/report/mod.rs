//! Everything that is written for people or for spreadsheets: the CSV tables, the summaries for a
//! terminal, the web pages, the story of a match, and advice.

mod abilities;
mod advice;
mod board;
mod estimate;
mod exploitation;
mod narrate;
mod page;
mod reference;
mod replay;
mod responses;
mod review;
mod sheets;
mod solution;
mod story;
mod summary;
mod wording;

pub(crate) use abilities::AbilityList;
pub use advice::Advice;
pub use board::Board;
pub use exploitation::Exploitation;
pub(crate) use exploitation::{Gain, Method, Takings};
pub(crate) use narrate::Narrator;
pub(crate) use page::remove_page;
pub use page::{Destination, Findings, Guide, PageOptions, write_page};
pub(crate) use reference::{ReferenceCard, roster_table};
pub(crate) use replay::Log;
pub use replay::Replay;
pub(crate) use responses::{Response, response_file_name};
pub use review::Review;
pub(crate) use review::{Judgement, Reviewed};
pub(crate) use sheets::{csv_files, matches_table};
pub(crate) use solution::Solution;
pub(crate) use story::Story;
