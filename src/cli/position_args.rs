//! The arguments that say who plays a position file, and under which rules.

use yomi_engine::{PositionFile, Rules};

use super::args::{PatchArgs, RulesArgs};
use crate::base::Error;
use crate::plan::{Cast, Fighter};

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
        self.rules.is_given() || self.patches.is_given() || !self.characters.is_empty()
    }

    pub(super) fn rules(&self) -> Rules {
        self.rules.rules()
    }

    pub(super) fn pairing(&self, file: &PositionFile) -> Result<[Fighter; 2], Error> {
        Ok(self.patches.lineup(Cast::of_position(file, &self.characters)?)?.pairings()[0].clone())
    }
}
