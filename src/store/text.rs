//! The text of a JSON or CSV file.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::ops::Deref;
use std::path::Path;

use crate::base::Error;

/// Decoded text, whose lines all end in LF.
#[derive(Debug)]
pub(crate) struct Text {
    text: String,
    /// Whether a U+FFFD in it may stand for a byte that is no text, rather than for itself.
    is_lossy: bool,
}

impl Text {
    pub(crate) const EMPTY: &str = "the file is empty; write it again";
    /// What to say of a value that has a stray byte.
    pub(crate) const STRAY_BYTE: &str = "has a byte that is not UTF-8; save the file as UTF-8";
    /// What to say of a file that cannot be understood, and has zeros in it.
    pub(crate) const BINARY: &str = "the file has zero bytes, so it is damaged, a workbook, or \
        UTF-16 with no byte order mark; save it as UTF-8 text";

    pub(crate) fn new(bytes: &[u8]) -> Text {
        let text = yomi_source::internal::decode(bytes);
        let is_lossy = matches!(text, Cow::Owned(_));
        match text.contains('\r') {
            true => Text { text: text.replace("\r\n", "\n").replace('\r', "\n"), is_lossy },
            false => Text { text: text.into_owned(), is_lossy },
        }
    }

    /// Refuses a file of over `most` bytes.
    pub(crate) fn read(path: &Path, most: u64) -> Result<Text, Error> {
        let read = || {
            let (file, mut bytes) = (File::open(path)?, Vec::new());
            let is_over = file.metadata()?.len() > most
                || file.take(most + 1).read_to_end(&mut bytes)? as u64 > most;
            match is_over {
                true => Err(io::Error::other(format!("the file is over {} MiB", most >> 20))),
                false => Ok(Text::new(&bytes)),
            }
        };
        read().map_err(Error::reading(path))
    }

    /// Whether this part of it had a byte that is no text, as in a file saved as Windows-1252.
    pub(crate) fn has_stray_byte_in(&self, part: &str) -> bool {
        self.is_lossy && part.contains(char::REPLACEMENT_CHARACTER)
    }
}

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        &self.text
    }
}
