//! `yomi abilities`.

use std::path::Path;
use std::process::ExitCode;

use super::print::FormatArg;
use crate::base::Error;
use crate::plan::find_characters;
use crate::report::AbilityList;

/// List abilities with their rules, or print one to paste into a character file
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  yomi abilities
  yomi abilities martial_mastery >> mine.toml
  yomi abilities examples/characters/ilsa.toml")]
pub(super) struct AbilitiesCommand {
    /// An ability, or a character's name or file for all of its abilities
    name: Option<String>,
    #[command(flatten)]
    output: FormatArg,
}

impl AbilitiesCommand {
    pub(super) fn execute(self) -> Result<ExitCode, Error> {
        let (roster, name) = (find_characters(&["all"])?, self.name.as_deref().unwrap_or("all"));
        let all = AbilityList::new(&roster);
        if let Some(one) = all.named(name) {
            self.output.print(&one.table(), &one.to_toml())?;
        } else {
            let is_file = Path::new(name).extension().is_some() || Path::new(name).exists();
            let characters = find_characters(&[name])
                .map_err(|error| if is_file { error } else { all.unknown(name) })?;
            let list = AbilityList::new(&characters);
            self.output.print(&list.table(), &list)?;
        }
        Ok(ExitCode::SUCCESS)
    }
}
