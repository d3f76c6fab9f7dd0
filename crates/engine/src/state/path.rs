//! Where a round has stopped: for each function on the way to the question, which call it was in,
//! and the few values that it keeps. `#[resumable]` writes and reads it.

use std::fmt;

/// No rule calls another, so only Reactions recur, and there are eight cards for those. The longest
/// way has a second combo's trigger (55 bytes), it and eight Reactions awaiting an answer (100), and
/// in the last of them a draw past a row (40). Any byte is an index, which spares a bounds check.
const CAPACITY: usize = 256;

#[derive(Clone, Copy)]
pub(crate) struct Path {
    len: usize,
    bytes: [u8; CAPACITY],
}

/// A path in use, with its length in a register.
pub(crate) struct Cursor<'p> {
    bytes: &'p mut [u8; CAPACITY],
    len: u8,
}

impl Cursor<'_> {
    #[inline(always)]
    pub(crate) fn push(&mut self, byte: u8) {
        self.bytes[usize::from(self.len)] = byte;
        self.len += 1;
    }

    #[inline(always)]
    pub(crate) fn pop(&mut self) -> u8 {
        self.len -= 1;
        self.bytes[usize::from(self.len)]
    }
}

impl Path {
    #[inline(always)]
    pub(crate) fn edit<R>(&mut self, edit: impl FnOnce(&mut Cursor) -> R) -> R {
        let mut cursor = Cursor { bytes: &mut self.bytes, len: self.len as u8 };
        let result = edit(&mut cursor);
        self.len = cursor.len.into();
        result
    }

    #[inline(always)]
    pub(crate) fn clear(&mut self) {
        self.len = 0;
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.len == 0
    }

    fn bytes(&self) -> &[u8] {
        &self.bytes[..self.len]
    }
}

impl Default for Path {
    fn default() -> Path {
        Path { len: 0, bytes: [0; CAPACITY] }
    }
}

impl PartialEq for Path {
    fn eq(&self, other: &Path) -> bool {
        self.bytes() == other.bytes()
    }
}

impl Eq for Path {}

impl fmt::Debug for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.bytes().fmt(f)
    }
}
