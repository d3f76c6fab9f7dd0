//! Running the real binary in a scratch folder, and reading what it writes.

use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use serde_json::Value;
use tempfile::TempDir;

/// A working directory of a test's own.
pub(crate) struct Desk(TempDir);

impl Desk {
    pub(crate) fn new() -> Desk {
        Desk(tempfile::tempdir().unwrap())
    }

    /// A desk with a copy of the `fixture` folder of `fixtures/results-1`, called `name`.
    pub(crate) fn with_fixture(fixture: &str, name: &str) -> Desk {
        let (desk, fixtures) = (Desk::new(), Path::new("tests/harness/fixtures/results-1"));
        fs::create_dir(desk.path(name)).unwrap();
        for file in fs::read_dir(fixtures.join(fixture)).unwrap().map(Result::unwrap) {
            fs::copy(file.path(), desk.path(name).join(file.file_name())).unwrap();
        }
        desk
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// `yomi` with these arguments, split at spaces.
    pub(crate) fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_yomi"));
        command.args(arguments.split_whitespace()).current_dir(&self.0).env_remove("YOMI_PORTABLE");
        command
    }

    /// The standard output of a command that must succeed.
    #[track_caller]
    pub(crate) fn yomi(&self, arguments: &str) -> String {
        let Output { status, stdout, stderr } = self.command(arguments).output().unwrap();
        assert!(status.success(), "yomi {arguments}: {}", String::from_utf8_lossy(&stderr));
        String::from_utf8(stdout).unwrap()
    }

    /// The rows that a command prints with `--format csv`.
    #[track_caller]
    pub(crate) fn rows(&self, arguments: &str) -> Vec<Row> {
        parse_csv(&self.yomi(&format!("{arguments} --format csv")))
    }

    /// Checks that a command is refused as bad input, with a message that has `words` in it.
    #[track_caller]
    pub(crate) fn refuses(&self, arguments: &str, words: &str) {
        let output = self.command(arguments).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(2), "yomi {arguments}: {message}");
        assert!(message.contains(words), "yomi {arguments}: no {words:?} in {message:?}");
        assert!(output.stdout.is_empty(), "yomi {arguments} printed results");
    }

    /// The exit status and the screen of `yomi play`, after these lines have been typed.
    pub(crate) fn play(&self, arguments: &str, typed: &str) -> (i32, String) {
        let mut command = self.command(&format!("play {arguments}"));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = command.spawn().unwrap();
        child.stdin.take().unwrap().write_all(typed.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        (output.status.code().unwrap(), String::from_utf8(output.stdout).unwrap())
    }

    pub(crate) fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    #[track_caller]
    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    #[track_caller]
    pub(crate) fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    #[track_caller]
    pub(crate) fn csv(&self, name: &str) -> Vec<Row> {
        parse_csv(&self.read(name))
    }

    #[track_caller]
    pub(crate) fn manifest(&self, folder: &str) -> Value {
        serde_json::from_str(&self.read(&format!("{folder}/run.json"))).unwrap()
    }

    /// The text of every file under `folder` but run.json and checkpoints, whose timing varies.
    pub(crate) fn results(&self, folder: &str) -> BTreeMap<String, String> {
        let mut files = BTreeMap::new();
        for entry in fs::read_dir(self.path(folder)).unwrap() {
            let name = entry.unwrap().file_name().into_string().unwrap();
            let path = format!("{folder}/{name}");
            if self.path(&path).is_dir() {
                files.extend(
                    self.results(&path).into_iter().map(|(own, it)| (format!("{name}/{own}"), it)),
                );
            } else if name != "run.json" && !name.ends_with(".checkpoint") {
                files.insert(name, self.read(&path));
            }
        }
        files
    }
}

/// Encodes text as Windows saves "Unicode".
pub(crate) fn utf_16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

/// One row of a CSV file, by column.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Row(pub(crate) BTreeMap<String, String>);

impl Row {
    #[track_caller]
    pub(crate) fn text(&self, column: &str) -> &str {
        self.0.get(column).unwrap_or_else(|| panic!("no {column} in {self:?}"))
    }

    #[track_caller]
    pub(crate) fn number(&self, column: &str) -> f64 {
        self.text(column).parse().unwrap()
    }

    /// The row as it would be for any other characters and strategies.
    pub(crate) fn without(&self, prefixes: &[&str]) -> Row {
        let mut cells = self.0.clone();
        cells.retain(|column, _| !prefixes.iter().any(|prefix| column.starts_with(prefix)));
        Row(cells)
    }
}

pub(crate) fn parse_csv(text: &str) -> Vec<Row> {
    csv::Reader::from_reader(text.as_bytes()).deserialize().map(|row| Row(row.unwrap())).collect()
}

/// The total of `column` over the rows that have all the cells of `filter`.
pub(crate) fn sum(rows: &[Row], column: &str, filter: &[(&str, &str)]) -> f64 {
    let wanted = |row: &&Row| filter.iter().all(|&(column, text)| row.text(column) == text);
    rows.iter().filter(wanted).map(|row| row.number(column)).sum()
}
