//! Files that appear whole or not at all.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// The start of the name that a file has while it is being written. It tells what a killed run left
/// behind from a user's own hidden files, which the `atomic-write-file` crate has no way to do.
const DRAFT: &str = ".yomi-draft-";

/// A buffered file that takes its name only on [`AtomicFile::commit`].
///
/// Until then an older file of that name is untouched, and dropping this one leaves no trace.
#[derive(Debug)]
pub struct AtomicFile {
    draft: BufWriter<NamedTempFile>,
    path: PathBuf,
}

impl AtomicFile {
    /// Starts a file that is to become `path`.
    ///
    /// # Errors
    /// If its folder is missing or cannot be written to, or `path` is itself a folder.
    pub fn create(path: impl Into<PathBuf>) -> io::Result<AtomicFile> {
        let path = path.into();
        let ends_in_separator =
            path.as_os_str().to_string_lossy().ends_with(std::path::is_separator);
        if path.is_dir() || ends_in_separator || path.file_name().is_none() {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        let folder = path.parent().unwrap_or(Path::new("."));
        // Unlike a temporary file, a result should have the user's usual permissions.
        let open = |draft: &Path| std::fs::File::create_new(draft);
        let draft = tempfile::Builder::new().prefix(DRAFT).make_in(folder, open)?;
        Ok(AtomicFile { draft: BufWriter::new(draft), path })
    }

    /// Makes `bytes` the contents of `path`.
    ///
    /// # Errors
    /// As for [`AtomicFile::create`] and [`AtomicFile::commit`].
    pub fn put(path: &Path, bytes: &[u8]) -> io::Result<()> {
        let mut file = AtomicFile::create(path)?;
        file.write_all(bytes)?;
        file.commit()
    }

    /// Whether `path` is an unfinished file, such as a killed process leaves behind.
    pub fn is_draft(path: &Path) -> bool {
        path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(DRAFT.as_bytes()))
    }

    /// Puts all that has been written on the disk. Doing this to each of several files before
    /// committing any means that a full disk replaces none of them.
    ///
    /// # Errors
    /// If the disk refuses.
    pub fn sync(&mut self) -> io::Result<()> {
        self.draft.flush()?;
        self.draft.get_ref().as_file().sync_all()
    }

    /// Gives the file its name, replacing any older one. A power cut does not then undo that.
    ///
    /// # Errors
    /// If the disk refuses, in which case the name is still that of a whole file, or of none.
    pub fn commit(mut self) -> io::Result<()> {
        self.sync()?;
        self.draft.into_inner()?.persist(&self.path)?;
        sync_folder_of(&self.path)
    }
}

/// A file's name is part of its folder, which reaches the disk apart from the file.
fn sync_folder_of(path: &Path) -> io::Result<()> {
    use io::ErrorKind::{InvalidInput, PermissionDenied, Unsupported};
    let folder = path.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."));
    match std::fs::File::open(folder).and_then(|folder| folder.sync_all()) {
        // Windows opens no folder in this way, and some network disks sync none.
        Err(cause) if matches!(cause.kind(), PermissionDenied | InvalidInput | Unsupported) => {
            Ok(())
        }
        synced => synced,
    }
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.draft.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.draft.flush()
    }
}
