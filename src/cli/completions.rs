//! `yomi completions`.

use std::process::ExitCode;

use clap::CommandFactory;
use clap_complete::Shell;
use yomi_sim::Error;

use super::print::to_stdout;

/// Print a script that makes a shell complete yomi's commands and flags
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  source <(yomi completions bash)
  yomi completions zsh > ~/.zfunc/_yomi
  yomi completions fish > ~/.config/fish/completions/yomi.fish")]
pub(super) struct Completions {
    /// The shell
    #[arg(value_enum, ignore_case = true)]
    shell: Shell,
}

impl Completions {
    pub(super) fn execute(self) -> Result<ExitCode, Error> {
        // The generator would panic on a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut super::Cli::command(), "yomi", &mut script);
        to_stdout(|out| out.write_all(&script)).map(|()| ExitCode::SUCCESS)
    }
}
