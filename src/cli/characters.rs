//! `yomi characters`.

use std::process::ExitCode;

use super::args::PatchArgs;
use super::print::{FormatArg, to_stdout};
use crate::base::Error;
use crate::report::{ReferenceCard, roster_table};

/// List the roster, or show one character's reference card
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  yomi characters
  yomi characters jaina --set jaina.life=90
  yomi characters grave --export > mine.toml")]
pub(super) struct CharactersCommand {
    /// A character's name or a character file
    name: Option<String>,
    /// Print the character as a file to edit
    #[arg(long, requires = "name", conflicts_with = "format")]
    export: bool,
    #[command(flatten)]
    patches: PatchArgs,
    #[command(flatten)]
    output: FormatArg,
}

impl CharactersCommand {
    pub(super) fn execute(self) -> Result<ExitCode, Error> {
        let name = self.name.as_deref().unwrap_or("all");
        if self.export {
            let text = self.patches.fighter(name)?.character().to_toml();
            to_stdout(|out| out.write_all(text.as_bytes()))?;
        } else {
            match self.patches.fighters(name)?.as_slice() {
                [fighter] => {
                    let card = ReferenceCard::new(fighter);
                    self.output.print(&card.table(), &card)?;
                }
                roster => {
                    let table = roster_table(roster);
                    self.output.print(&table, &table)?;
                }
            }
        }
        Ok(ExitCode::SUCCESS)
    }
}
