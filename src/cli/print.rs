//! Standard output and standard error. Unlike `println!`, nothing here panics on a closed pipe.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};

use crate::base::{Error, Table, printable};

/// The `--format` flag.
#[derive(clap::Args)]
pub(super) struct FormatArg {
    /// What goes to standard output
    #[arg(long, value_enum, ignore_case = true, default_value = "table", help_heading = "Output")]
    pub(super) format: Format,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Format {
    Table,
    Csv,
    Json,
}

impl FormatArg {
    /// Prints `table` for a program or `readable` for a person, which may be the table again.
    pub(super) fn print(&self, table: &Table, readable: &dyn Display) -> Result<(), Error> {
        to_stdout(|out| match self.format {
            Format::Table => write!(out, "{readable}"),
            Format::Csv => table.write_csv(out),
            Format::Json => table.write_json(out),
        })
    }
}

pub(super) fn to_stdout(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Error> {
    let mut out = BufWriter::new(io::stdout().lock());
    write(&mut out)?;
    Ok(out.flush()?)
}

/// Writes to standard error, if anyone is there to read it.
pub(super) fn note(message: impl Display) {
    for line in message.to_string().lines() {
        let _ = writeln!(io::stderr(), "{}", printable(line));
    }
}

/// Writes a sentence that has no full stop yet as a warning.
pub(super) fn warn(warning: impl Display) {
    note(format_args!("warning: {warning}."));
}
