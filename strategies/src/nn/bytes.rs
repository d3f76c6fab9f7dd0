//! The numbers and names in the body of a policy file or a checkpoint.

/// This limit is far past any number that training gives, and far from overflowing in more
/// training.
pub(crate) const MAX_REAL: f32 = 1e15;

/// Takes little-endian numbers off the front of some bytes. `None` means that they are damaged.
pub(crate) struct Reader<'b>(pub(crate) &'b [u8]);

impl<'b> Reader<'b> {
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn bytes<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.0.split_off(..N)?.try_into().ok()
    }

    pub(crate) fn whole(&mut self) -> Option<u32> {
        self.bytes().map(u32::from_le_bytes)
    }

    pub(crate) fn real(&mut self) -> Option<f32> {
        self.bytes().map(f32::from_le_bytes).filter(|real| real.abs() < MAX_REAL)
    }

    pub(crate) fn reals(&mut self, reals: &mut [f32]) -> Option<()> {
        reals.iter_mut().try_for_each(|real| self.real().map(|read| *real = read))
    }

    /// Reads what [`write_text`] wrote.
    pub(crate) fn text(&mut self) -> Option<&'b str> {
        let end = self.0.iter().position(|&byte| byte == b'\n')?;
        std::str::from_utf8(&self.0.split_off(..=end)?[..end]).ok()
    }
}

/// `text` has no line break.
pub(crate) fn write_text(out: &mut Vec<u8>, text: &str) {
    out.extend(text.bytes().chain([b'\n']));
}
