//! From bytes to text, within a limit on size.

use std::borrow::Cow;

use crate::error::{Result, SourceError};

/// The greatest size of a file, in bytes.
pub(crate) const MAX_BYTES: usize = 256 * 1024;

pub(crate) fn check_size(bytes: usize) -> Result<()> {
    if bytes <= MAX_BYTES {
        return Ok(());
    }
    let cause = format!("the file is over the limit of {} KiB", MAX_BYTES / 1024);
    Err(SourceError::new(cause, "shorten it, or check that it is the right file").on_line(Some(1)))
}

/// The text in `bytes`: UTF-8, or whatever a byte order mark at their start says.
///
/// A byte that is no text becomes U+FFFD, so that a reader can pass over it in a comment and
/// refuse it in a value.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

pub(crate) fn not_utf8() -> SourceError {
    SourceError::new("this is not UTF-8 text", "save the file as plain text in UTF-8")
}
