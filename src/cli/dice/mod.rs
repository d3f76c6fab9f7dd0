//! `yomi dice`.

mod fight;
mod roll;
mod savage;
mod stunt;
mod trial;

use std::process::ExitCode;

use crate::base::Error;

/// Exact odds and seeded fights for two tabletop dice systems
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  yomi dice roll 2d6+1
  yomi dice savage check --die d8 --wild --modifier 'heavy cover'
  yomi dice stunt opposed --bonus 3 --against 1
  yomi dice savage fight experiments/dice/savage.toml")]
pub(super) struct DiceCommand {
    #[command(subcommand)]
    system: System,
}

#[derive(clap::Subcommand)]
enum System {
    Roll(roll::RollDice),
    /// Savage Worlds, Gentleman's Edition
    #[command(subcommand)]
    Savage(savage::Savage),
    /// The 3d6 stunt system of Vanilla Alpaca
    #[command(subcommand)]
    Stunt(stunt::Stunt),
}

impl DiceCommand {
    pub(super) fn execute(self) -> Result<ExitCode, Error> {
        match self.system {
            System::Roll(command) => command.execute(),
            System::Savage(command) => command.execute(),
            System::Stunt(command) => command.execute(),
        }
    }
}
