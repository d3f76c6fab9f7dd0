//! The frame of policy files and checkpoints: a line that names the format, a line of JSON, the
//! numbers, and the SHA-256 of all that.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;
use sha2::{Digest, Sha256};

/// Far more than a policy for the most characters that a run may have.
const MAX_BYTES: u64 = 1 << 30;
const CHECKSUM: usize = 32;

pub(crate) const DAMAGED: &str = "it is damaged or cut short";

/// A kind of file, and the version of it that is written.
#[derive(Clone, Copy)]
pub(crate) struct Format {
    pub(crate) name: &'static str,
    pub(crate) version: u32,
}

impl Format {
    pub(crate) fn seal(self, header: &impl Serialize, numbers: &[u8]) -> Vec<u8> {
        let header = serde_json::to_string(header).expect("a header is plain data");
        let mut bytes = format!("yomi {} {}\n{header}\n", self.name, self.version).into_bytes();
        bytes.extend_from_slice(numbers);
        let checksum = Sha256::digest(&bytes);
        bytes.extend_from_slice(&checksum);
        bytes
    }

    /// Reads a file, but no more than its first line if that is another format's.
    pub(crate) fn read(self, path: &Path) -> Result<Vec<u8>, String> {
        let (file, mut bytes) = (File::open(path).map_err(|it| it.to_string())?, Vec::new());
        (&file).take(64).read_to_end(&mut bytes).map_err(|it| it.to_string())?;
        self.after_first_line(&bytes)?;
        if file.metadata().is_ok_and(|it| it.len() > MAX_BYTES) {
            return Err(format!("it is over {} GiB", MAX_BYTES >> 30));
        }
        file.take(MAX_BYTES).read_to_end(&mut bytes).map_err(|it| it.to_string())?;
        Ok(bytes)
    }

    pub(crate) fn open<H: DeserializeOwned>(self, bytes: &[u8]) -> Result<(H, Reader<'_>), String> {
        self.after_first_line(bytes)?;
        match bytes.split_last_chunk::<CHECKSUM>() {
            Some((body, checksum)) if Sha256::digest(body)[..] == checksum[..] => {
                self.open_unchecked(bytes)
            }
            _ => Err(DAMAGED.into()),
        }
    }

    /// The same without the checksum, for what is part of the program.
    pub(crate) fn open_unchecked<H: DeserializeOwned>(
        self,
        bytes: &[u8],
    ) -> Result<(H, Reader<'_>), String> {
        let (body, _) = bytes.split_last_chunk::<CHECKSUM>().ok_or(DAMAGED)?;
        let (header, numbers) = first_line(self.after_first_line(body)?).ok_or(DAMAGED)?;
        let header = serde_json::from_slice(header).map_err(|it| format!("{DAMAGED} ({it})"))?;
        Ok((header, Reader(numbers)))
    }

    fn after_first_line(self, bytes: &[u8]) -> Result<&[u8], String> {
        let Format { name, version } = self;
        let other = || format!("it is not a yomi {name} file");
        let (line, rest) = first_line(bytes).ok_or_else(other)?;
        let number = line.strip_prefix(format!("yomi {name} ").as_bytes()).ok_or_else(other)?;
        if number.ends_with(b"\r") {
            return Err("its line endings were converted, as if it were text".into());
        }
        match String::from_utf8_lossy(number).parse::<u32>().map_err(|_| DAMAGED)? {
            found if found == version => Ok(rest),
            found => Err(format!(
                "format {found} needs another version of yomi; this one reads {version}"
            )),
        }
    }
}

/// The checksum of a sealed file, in hexadecimal.
pub(crate) fn digest(bytes: &[u8]) -> String {
    bytes[bytes.len().saturating_sub(CHECKSUM)..].iter().map(|byte| format!("{byte:02x}")).collect()
}

fn first_line(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let end = bytes.iter().position(|&byte| byte == b'\n')?;
    Some((&bytes[..end], &bytes[end + 1..]))
}

/// Takes little-endian numbers off the front of some bytes. `None` means that they are damaged.
pub(crate) struct Reader<'b>(&'b [u8]);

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
        self.bytes().map(f32::from_le_bytes).filter(|real| real.is_finite())
    }

    pub(crate) fn reals(&mut self, reals: &mut [f32]) -> Option<()> {
        reals.iter_mut().try_for_each(|real| self.real().map(|read| *real = read))
    }

    /// The inverse of [`write_text`].
    pub(crate) fn text(&mut self) -> Option<&'b str> {
        let (line, rest) = first_line(self.0)?;
        self.0 = rest;
        std::str::from_utf8(line).ok()
    }
}

/// `text` has no line break.
pub(crate) fn write_text(out: &mut Vec<u8>, text: &str) {
    out.extend(text.bytes().chain([b'\n']));
}
