//! Files that show any damage: a line that names the format, a line of JSON, a body, and the
//! SHA-256 of all that.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;
use sha2::{Digest, Sha256};

/// Far more than any run writes.
const MAX_BYTES: u64 = 1 << 30;
const CHECKSUM: usize = 32;

/// A kind of file that ends in its checksum, and the version of it that is written. An error is a cause in words.
#[derive(Clone, Copy, Debug)]
pub struct Checksummed {
    name: &'static str,
    version: u32,
}

impl Checksummed {
    /// The cause to give for a body that makes no sense.
    pub const DAMAGED: &str = "it is damaged or cut short";

    /// Files whose first line is `yomi NAME VERSION`.
    pub const fn new(name: &'static str, version: u32) -> Checksummed {
        Checksummed { name, version }
    }

    /// The contents of a file.
    pub fn seal(self, header: &impl Serialize, body: &[u8]) -> Vec<u8> {
        let header = serde_json::to_string(header).expect("a header is plain data");
        let mut bytes = format!("yomi {} {}\n{header}\n", self.name, self.version).into_bytes();
        bytes.extend_from_slice(body);
        let checksum = Sha256::digest(&bytes);
        bytes.extend_from_slice(&checksum);
        bytes
    }

    /// Reads a file, but no more than its first line if that is another format's.
    pub fn read(self, path: &Path) -> Result<Vec<u8>, String> {
        let (file, mut bytes) = (File::open(path).map_err(|it| it.to_string())?, Vec::new());
        (&file).take(64).read_to_end(&mut bytes).map_err(|it| it.to_string())?;
        self.after_first_line(&bytes)?;
        if file.metadata().is_ok_and(|it| it.len() > MAX_BYTES) {
            return Err(format!("it is over {} GiB", MAX_BYTES >> 30));
        }
        file.take(MAX_BYTES).read_to_end(&mut bytes).map_err(|it| it.to_string())?;
        Ok(bytes)
    }

    /// The header and the body of a file.
    pub fn open<H: DeserializeOwned>(self, bytes: &[u8]) -> Result<(H, &[u8]), String> {
        self.after_first_line(bytes)?;
        match bytes.split_last_chunk::<CHECKSUM>() {
            Some((body, checksum)) if Sha256::digest(body)[..] == checksum[..] => {
                self.open_unchecked(bytes)
            }
            _ => Err(Checksummed::DAMAGED.into()),
        }
    }

    /// Opens a file that is part of the program, and so skips the checksum.
    pub fn open_unchecked<H: DeserializeOwned>(self, bytes: &[u8]) -> Result<(H, &[u8]), String> {
        let (body, _) = bytes.split_last_chunk::<CHECKSUM>().ok_or(Checksummed::DAMAGED)?;
        let (header, body) =
            first_line(self.after_first_line(body)?).ok_or(Checksummed::DAMAGED)?;
        let header = serde_json::from_slice(header)
            .map_err(|it| format!("{} ({it})", Checksummed::DAMAGED))?;
        Ok((header, body))
    }

    /// The checksum of such a file, in hexadecimal.
    pub fn digest(bytes: &[u8]) -> String {
        bytes[bytes.len().saturating_sub(CHECKSUM)..]
            .iter()
            .map(|byte| format!("{byte:02x}"))
            .collect()
    }

    fn after_first_line(self, bytes: &[u8]) -> Result<&[u8], String> {
        let Checksummed { name, version } = self;
        let other = || format!("it is not a yomi {name} file");
        let (line, rest) = first_line(bytes).ok_or_else(other)?;
        let number = line.strip_prefix(format!("yomi {name} ").as_bytes()).ok_or_else(other)?;
        if number.ends_with(b"\r") {
            return Err("its line endings were converted, as if it were text".into());
        }
        match String::from_utf8_lossy(number).parse::<u32>().map_err(|_| Checksummed::DAMAGED)? {
            found if (1..=version).contains(&found) => Ok(rest),
            found => Err(format!(
                "format {found} needs another version of yomi; this one reads up to {version}"
            )),
        }
    }
}

fn first_line(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let end = bytes.iter().position(|&byte| byte == b'\n')?;
    Some((&bytes[..end], &bytes[end + 1..]))
}
