//! Results as files and as words.

mod chart;
mod folder;
mod manifest;
pub(crate) mod sheets;
mod summary;

pub use folder::{FolderOptions, ResultFolder};
