//! `yomi play`.

use std::io::{self, BufRead, IsTerminal, Read};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use yomi_trials::internal::parse_count;
use yomi_trials::{Pool, Stop};

use super::args::{GameArgs, refuse_to_replace};
use super::print::note;
use super::work::stop_on_ctrl_c;
use crate::base::{Error, MAX_MATCHES};
use crate::jobs::{HumanMatch, Keyboard};
use crate::plan::Cast;
use crate::store::OutputLock;

/// A longer line is read as several.
const MAX_LINE: u64 = 4096;
/// How long a script has to ask for the review.
const SCRIPT_PATIENCE: Duration = Duration::from_millis(500);

/// Play side A yourself, in the terminal
#[derive(clap::Args)]
#[command(
    mut_arg("vs", |arg| arg.help("The opponent's strategy, as for `run` [default: cfr]")),
    mut_arg("strategy", |arg| arg.hide(true)),
    after_help = "\
Examples:
  yomi play grave jaina
  yomi play rook lum --vs heuristic --log game.json
  yomi review game.json"
)]
pub(super) struct PlayCommand {
    /// Your character: an id or a character file
    a: String,
    /// The opponent's
    b: String,
    /// Take the cards of this match of a run with the same seed
    #[arg(long = "match", value_name = "N", default_value = "0")]
    #[arg(value_parser = parse_count, allow_negative_numbers = true)]
    number: u64,
    /// Keep the actions in this file, for `yomi replay` and `yomi review`
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Replace that file if it exists
    #[arg(long, requires = "log")]
    force: bool,
    #[command(flatten)]
    game: GameArgs,
}

impl PlayCommand {
    pub(super) fn execute(self) -> Result<ExitCode, Error> {
        let (game, stop) = (self.game.against_one()?, stop_on_ctrl_c());
        let plan = game.plan(Cast::versus(&[&self.a], &[&self.b])?, MAX_MATCHES, game.seed)?;
        let mut human = HumanMatch::new(plan.clone(), self.number)?;
        let _lock = self.log.as_deref().map(OutputLock::file).transpose()?;
        if let Some(file) = &self.log {
            refuse_to_replace(file, self.force)?;
            human = human.logging_to(file)?;
        }
        game.announce(&plan, &[&self.a, &self.b]);
        let pool = Pool::new(Some(NonZeroUsize::MIN), stop.clone())?;
        let played = human.play(&mut TypedLines::new(stop), &pool, &mut io::stdout());
        if let Some(file) = &self.log {
            note(format_args!("Saved {}", file.display()));
        }
        played.map(|()| ExitCode::SUCCESS)
    }
}

/// Standard input, read on a thread so that Ctrl-C can end the wait, and any bot with it.
struct TypedLines {
    lines: Receiver<String>,
    stop: Stop,
}

impl TypedLines {
    fn new(stop: Stop) -> TypedLines {
        let (sender, lines) = mpsc::sync_channel(0);
        std::thread::spawn(move || {
            let mut line = Vec::new();
            while io::stdin()
                .lock()
                .take(MAX_LINE)
                .read_until(b'\n', &mut line)
                .is_ok_and(|it| it > 0)
                && sender.send(yomi_source::internal::decode(&line).into_owned()).is_ok()
            {
                line.clear();
            }
        });
        TypedLines { lines, stop }
    }
}

impl Keyboard for TypedLines {
    fn line(&mut self) -> Result<String, Error> {
        loop {
            return match self.lines.recv_timeout(Duration::from_millis(20)) {
                _ if self.stop.is_requested() => Err(Error::Interrupted),
                Ok(line) => Ok(line),
                Err(RecvTimeoutError::Timeout) => continue,
                Err(RecvTimeoutError::Disconnected) => Err(Error::input(
                    "the input ended before the match did; type `quit` to leave one",
                )),
            };
        }
    }

    fn optional_line(&mut self) -> Option<String> {
        match io::stdin().is_terminal() {
            true => self.line().ok(),
            false => self.lines.recv_timeout(SCRIPT_PATIENCE).ok(),
        }
    }
}
