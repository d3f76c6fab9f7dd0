//! Keeping two runs from writing the same output.

use std::ffi::OsString;
use std::fs::{self, File, OpenOptions, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use same_file::Handle;
use yomi_trials::internal::AtomicFile;

use super::occupancy::unwritable;
use crate::base::Error;

/// The name of a folder's lock file, and the end of the name of any other.
const NAME: &str = ".yomi-lock";

/// The sole right to write a folder or a file, until this and its clones are dropped.
///
/// It is the system's lock on a hidden file, so it ends with its process. The output itself cannot
/// bear it: Windows locks no folder, and a file is replaced whenever it is written.
#[derive(Clone, Debug)]
pub struct OutputLock {
    output: PathBuf,
    _held: Arc<Held>,
}

#[derive(Debug)]
struct Held {
    path: PathBuf,
    _file: Handle,
}

impl OutputLock {
    /// Locks the folder at `path`, creating it if need be.
    ///
    /// # Errors
    /// If another run has it, or it cannot be written to or locked.
    pub fn folder(path: &Path) -> Result<OutputLock, Error> {
        let held = fs::create_dir_all(path).and_then(|()| Held::take(path.join(NAME)));
        let held = held.map_err(unwritable(path))?.ok_or_else(|| in_use("folder", path))?;
        Ok(OutputLock { output: path.into(), _held: held.into() })
    }

    /// Locks the file at `path`, which need not exist yet.
    ///
    /// # Errors
    /// If another run has it, or it cannot be written or locked.
    pub fn file(path: &Path) -> Result<OutputLock, Error> {
        let name = [".".as_ref(), path.file_name().unwrap_or_default(), NAME.as_ref()];
        let lock = path.with_file_name(OsString::from_iter(name));
        let held = AtomicFile::create(path).and_then(|_| Held::take(lock));
        let held = held.map_err(|cause| Error::unwritable(path, cause))?;
        let held = held.ok_or_else(|| in_use("file", path))?;
        Ok(OutputLock { output: path.into(), _held: held.into() })
    }

    /// The folder or the file.
    pub fn output(&self) -> &Path {
        &self.output
    }

    /// Says whether [`OutputLock::folder`] would succeed, and leaves nothing behind.
    pub(super) fn check_folder(path: &Path) -> Result<(), Error> {
        let is_missing = |it: &&Path| {
            it.symlink_metadata().is_err_and(|it| it.kind() == io::ErrorKind::NotFound)
        };
        // The first folder to be created would go into the nearest one that there is.
        let nearest = path.ancestors().find(|it| !is_missing(it)).unwrap_or(Path::new("."));
        AtomicFile::create(nearest.join(NAME)).map_err(unwritable(path))?;
        match File::open(path.join(NAME)).map(|file| file.try_lock_shared()) {
            Ok(Err(TryLockError::WouldBlock)) => Err(in_use("folder", path)),
            _ => Ok(()),
        }
    }
}

fn in_use(kind: &str, path: &Path) -> Error {
    Error::input(format!(
        "another run is writing to {kind} `{}`; wait for it, or choose another {kind}",
        path.display()
    ))
}

impl Held {
    /// `None` if another has it.
    fn take(path: PathBuf) -> io::Result<Option<Held>> {
        loop {
            let mut options = OpenOptions::new();
            let file = options.read(true).write(true).create(true).truncate(false).open(&path)?;
            match file.try_lock() {
                Ok(()) => {}
                Err(TryLockError::WouldBlock) => return Ok(None),
                Err(TryLockError::Error(cause)) => {
                    return Err(io::Error::other(format!("its disk cannot lock a file ({cause})")));
                }
            }
            // Its last holder may have removed the file since it was opened. Locking that one
            // would keep nobody out.
            let file = Handle::from_file(file)?;
            match Handle::from_path(&path) {
                Ok(named) if named == file => return Ok(Some(Held { path, _file: file })),
                Err(cause) if cause.kind() != io::ErrorKind::NotFound => return Err(cause),
                _ => {}
            }
        }
    }
}

/// The file goes while it is still locked. One that stays, as after a kill, stops nobody.
impl Drop for Held {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}
