//! The arguments that say who plays a position file, and under which rules.

use yomi_engine::{PositionFile, Rules};

use super::args::{PatchArgs, RulesArgs};
use crate::base::Error;
use crate::plan::{Fighter, Lineup, find_characters};

#[derive(clap::Args)]
#[command(next_help_heading = "Position")]
pub(super) struct PositionArgs {
    /// Character files, separated by commas, for the ids that the position names
    #[arg(long, value_name = "LIST", value_delimiter = ',', alias = "character")]
    characters: Vec<String>,
    #[command(flatten)]
    rules: RulesArgs,
    #[command(flatten)]
    patches: PatchArgs,
}

impl PositionArgs {
    pub(super) fn is_given(&self) -> bool {
        self.rules.is_given() || !self.patches.set.is_empty() || !self.characters.is_empty()
    }

    pub(super) fn rules(&self) -> Rules {
        self.rules.rules()
    }

    pub(super) fn pairing(&self, file: &PositionFile) -> Result<[Fighter; 2], Error> {
        let custom = match self.characters.is_empty() {
            true => Vec::new(),
            false => find_characters(&self.characters)?,
        };
        Ok(Lineup::of_position(file, &custom, &self.patches.set)?.pairings()[0].clone())
    }
}
