//! What all long work shares: threads, Ctrl-C and the progress bar.

use std::io;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::thread::{self, sleep};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;
use yomi_trials::internal::obey;
use yomi_trials::{Pool, Stop};

use super::INTERRUPTED;
use super::print::{FormatArg, note};
use crate::base::Error;

/// A signal this soon after the first is the same request: `timeout` and some launchers send two.
const ECHO: Duration = Duration::from_millis(150);
/// How long a stop may take before the user is told how to cut it short.
const PATIENCE: Duration = Duration::from_secs(3);
/// How often the wait for the first signal looks up.
const GLANCE: Duration = Duration::from_millis(25);

/// How long work is carried out, and where its results go.
#[derive(clap::Args)]
pub(super) struct WorkArgs {
    #[command(flatten)]
    pub(super) threads: ThreadsArg,
    /// Check everything and estimate the time, but write nothing
    #[arg(long)]
    pub(super) dry_run: bool,
    /// Write the results to this folder. The same command resumes there
    #[arg(long, value_name = "DIR", help_heading = "Output")]
    pub(super) out: Option<PathBuf>,
    /// Write to the folder even if it holds other results, or other files
    #[arg(long, help_heading = "Output")]
    pub(super) force: bool,
    #[command(flatten)]
    pub(super) output: FormatArg,
}

/// `--threads`.
#[derive(clap::Args)]
pub(super) struct ThreadsArg {
    /// Threads to play on, which never change the results [default: one for each processor]
    #[arg(long, value_name = "N", value_parser = parse_threads, allow_negative_numbers = true)]
    threads: Option<NonZeroUsize>,
}

impl ThreadsArg {
    /// A pool that Ctrl-C stops.
    pub(super) fn pool(&self) -> Result<Pool, Error> {
        Ok(Pool::new(self.threads, stop_on_ctrl_c())?)
    }
}

fn parse_threads(text: &str) -> Result<NonZeroUsize, Error> {
    (text.trim().parse().ok().filter(|threads: &NonZeroUsize| threads.get() <= Pool::MAX_THREADS))
        .ok_or_else(|| Error::input(format!("write a number from 1 to {}", Pool::MAX_THREADS)))
}

/// The first Ctrl-C asks for a stop, and a second ends the program wherever it is stuck. SIGTERM,
/// which a job scheduler sends, counts as Ctrl-C.
///
/// SIGHUP gets no handler, since that would undo `nohup`. Bots need none: they end with us.
pub(super) fn stop_on_ctrl_c() -> Stop {
    let stop = Stop::default();
    obey(&stop);
    if let Err(cause) = listen(stop.clone()) {
        note(format_args!("warning: Ctrl-C will not keep partial results: {cause}"));
    }
    stop
}

fn listen(stop: Stop) -> io::Result<()> {
    let next_is_final = Stop::default();
    for signal in [SIGINT, SIGTERM] {
        flag::register_conditional_shutdown(signal, INTERRUPTED.into(), next_is_final.flag())?;
        flag::register(signal, stop.flag())?;
    }
    let watch = move || {
        while !stop.is_requested() {
            sleep(GLANCE);
        }
        sleep(ECHO);
        next_is_final.request();
        sleep(PATIENCE);
        note("Still stopping. Ctrl-C again quits at once, and loses what has not been saved.");
    };
    thread::Builder::new().spawn(watch).map(drop)
}

/// Draws on standard error, and only if that is a terminal.
pub(super) fn progress_bar(matches: u64) -> ProgressBar {
    progress_bar_of(matches, "matches")
}

pub(super) fn progress_bar_of(count: u64, noun: &'static str) -> ProgressBar {
    bar(count, "{wide_bar} {human_pos}/{human_len} {msg}, {eta} left").with_message(noun)
}

/// For work of several sorts, which may end early.
pub(super) struct ShareBar(pub(super) ProgressBar);

impl ShareBar {
    const TICKS: u64 = 100_000;

    pub(super) fn new() -> ShareBar {
        ShareBar(bar(ShareBar::TICKS, "{wide_bar} {percent}%, at most {eta} left"))
    }

    pub(super) fn show(&self, share: f64) {
        self.0.set_position((share * ShareBar::TICKS as f64) as u64);
    }
}

fn bar(count: u64, template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the template is well formed");
    ProgressBar::new(count).with_style(style).with_finish(ProgressFinish::AndClear)
}
