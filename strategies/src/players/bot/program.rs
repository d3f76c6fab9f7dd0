//! A command line, split into words and found on the disk.

use std::path::{Path, PathBuf};
use std::process::Command;

use yomi_trials::Key;

#[derive(Clone, Debug)]
pub(crate) struct Program {
    pub(crate) command: String,
    /// Where it runs.
    pub(crate) folder: PathBuf,
    words: Vec<String>,
    executable: PathBuf,
}

impl Program {
    pub(crate) fn find(command: &str, folder: &Path) -> Result<Program, String> {
        // There, a backslash is part of a path.
        let escaped = if cfg!(windows) { &command.replace('\\', "\\\\") } else { command };
        let words = shlex::split(escaped).filter(|words| !words.is_empty()).ok_or_else(|| {
            format!(
                "`{command}` is not a command; close each quote, as in exec:python3 'my bot.py'"
            )
        })?;
        let folder = std::path::absolute(Path::new(".").join(folder))
            .map_err(|cause| format!("cannot find the folder for `{command}`: {cause}"))?;
        let first = &words[0];
        let executable = which::which_in(first, std::env::var_os("PATH"), &folder).map_err(|_| {
            match folder.join(first).is_file() {
                true => format!(
                    "`{first}` is not a program on the PATH; put its interpreter first, as in \
                     exec:python3 bot.py, or make it executable and write its path, as in exec:./bot"
                ),
                false => format!("there is no program `{first}`; check its name or its path"),
            }
        })?;
        Ok(Program { command: command.into(), folder, words, executable })
    }

    /// The command, with a hash in place of the folders of any absolute paths.
    pub(crate) fn name(&self) -> String {
        let last = |word: &String| {
            let path = Path::new(word.split_once('=').map_or(&**word, |(_, value)| value));
            let name = path.file_name().filter(|_| path.is_absolute())?;
            Some(word.replace(path.to_str()?, name.to_str()?))
        };
        if self.words.iter().all(|word| last(word).is_none()) {
            return format!("exec:{}", self.command);
        }
        let words: Vec<_> = self.words.iter().map(|it| last(it).unwrap_or(it.clone())).collect();
        let hash = Key::new(0).with_text(&self.command).bits() >> 32;
        format!("exec:{} [{hash:08x}]", words.join(" "))
    }

    pub(super) fn to_command(&self) -> Command {
        let mut command = Command::new(&self.executable);
        command.args(&self.words[1..]).current_dir(&self.folder);
        command
    }
}
