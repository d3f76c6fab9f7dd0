//! Atomic files.

use std::fs;
use std::io::Write;

use yomi_trials::internal::AtomicFile;

#[test]
fn an_older_file_stays_whole_until_the_new_one_is_committed() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("results.csv");
    let files = || fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path());
    fs::write(&path, "old").unwrap();
    let permissions = fs::metadata(&path).unwrap().permissions();

    for (commit, left) in [(false, "old"), (true, "new")] {
        let mut file = AtomicFile::create(&path).unwrap();
        file.write_all(b"new").unwrap();
        file.sync().unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(files().filter(|path| AtomicFile::is_draft(path)).count(), 1);
        if commit {
            file.commit().unwrap()
        } else {
            drop(file)
        }
        assert_eq!(fs::read_to_string(&path).unwrap(), left);
        assert_eq!(files().count(), 1);
    }
    assert_eq!(fs::metadata(&path).unwrap().permissions(), permissions);
}

#[test]
fn a_path_that_cannot_become_a_file_is_refused_at_the_start() {
    let folder = tempfile::tempdir().unwrap();
    assert!(AtomicFile::create(folder.path()).is_err());
    assert!(AtomicFile::create(folder.path().join("missing/results.csv")).is_err());
}
