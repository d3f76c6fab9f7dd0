//! `yomi completions`.

use std::process::ExitCode;

use clap::CommandFactory;
use clap_complete::Shell;

use super::Cli;
use super::print::to_stdout;
use crate::base::Error;

/// Print a script that makes a shell complete yomi's commands and flags
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  source <(yomi completions bash)
  yomi completions zsh > ~/.zfunc/_yomi
  yomi completions fish > ~/.config/fish/completions/yomi.fish")]
pub(super) struct CompletionsCommand {
    /// The shell
    #[arg(value_enum, ignore_case = true)]
    shell: Shell,
}

impl CompletionsCommand {
    pub(super) fn execute(self) -> Result<ExitCode, Error> {
        // The generator would panic on a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "yomi", &mut script);
        to_stdout(|out| out.write_all(&script)).map(|()| ExitCode::SUCCESS)
    }
}
