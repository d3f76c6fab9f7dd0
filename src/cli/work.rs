//! What all long work shares: threads, Ctrl-C and the progress bar.

use std::num::NonZeroUsize;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use signal_hook::consts::{SIGINT, SIGTERM};
use yomi_sim::Error;
use yomi_trials::{Pool, Stop};

use super::print::note;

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

/// SIGTERM, which a job scheduler sends, counts as Ctrl-C. SIGHUP is left to `nohup`.
pub(super) fn stop_on_ctrl_c() -> Stop {
    let stop = Stop::default();
    stop.obey();
    let register = |signal| signal_hook::flag::register(signal, stop.flag()).map(drop);
    if let Err(cause) = [SIGINT, SIGTERM].into_iter().try_for_each(register) {
        note(format_args!("warning: Ctrl-C will not keep partial results: {cause}"));
    }
    stop
}

/// Draws on standard error, and only if that is a terminal.
pub(super) fn progress_bar(matches: u64) -> ProgressBar {
    progress_bar_of(matches, "matches")
}

pub(super) fn progress_bar_of(count: u64, noun: &'static str) -> ProgressBar {
    let template = "{wide_bar} {human_pos}/{human_len} {msg}, {eta} left";
    let style = ProgressStyle::with_template(template).expect("the template is well formed");
    ProgressBar::new(count)
        .with_style(style)
        .with_message(noun)
        .with_finish(ProgressFinish::AndClear)
}
