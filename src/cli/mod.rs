//! The command line: one file for each command, and the arguments and printing that they share.

mod abilities;
mod advise;
mod args;
mod balance;
mod batch;
mod characters;
mod coach_args;
mod combo;
mod compare;
mod completions;
mod dice;
mod experiment;
mod exploit;
mod guide;
mod match_args;
mod matrix;
mod merge;
mod play;
mod position_args;
mod print;
mod rate;
mod replay;
mod report;
mod review;
mod run;
mod sets;
mod solve;
mod study;
mod sweep;
mod train;
mod work;

use std::io::ErrorKind;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::base::Error;

const FAILED: u8 = 1;
const BAD_INPUT: u8 = 2;
const INTERRUPTED: u8 = 130;

/// An unofficial simulator and AI-strategy research harness for the card game Yomi
#[derive(Parser)]
#[command(name = "yomi", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Run(run::RunCommand),
    Matrix(matrix::MatrixCommand),
    Sweep(sweep::SweepCommand),
    Rate(rate::RateCommand),
    Balance(balance::BalanceCommand),
    Compare(compare::CompareCommand),
    Experiment(experiment::ExperimentCommand),
    Merge(merge::MergeCommand),
    Report(report::ReportCommand),
    Sets(sets::SetsCommand),
    Replay(replay::ReplayCommand),
    Play(play::PlayCommand),
    Advise(advise::AdviseCommand),
    Review(review::ReviewCommand),
    Guide(guide::GuideCommand),
    Characters(characters::CharactersCommand),
    Abilities(abilities::AbilitiesCommand),
    Combo(combo::ComboCommand),
    Train(train::TrainCommand),
    Exploit(exploit::ExploitCommand),
    Solve(solve::SolveCommand),
    Dice(dice::DiceCommand),
    Completions(completions::CompletionsCommand),
}

/// Runs the `yomi` command on the arguments of this process.
pub fn main() -> ExitCode {
    let result = match Cli::parse().command {
        Command::Run(command) => command.execute(),
        Command::Matrix(command) => command.execute(),
        Command::Sweep(command) => command.execute(),
        Command::Rate(command) => command.execute(),
        Command::Balance(command) => command.execute(),
        Command::Compare(command) => command.execute(),
        Command::Experiment(command) => command.execute(),
        Command::Merge(command) => command.execute(),
        Command::Report(command) => command.execute(),
        Command::Sets(command) => command.execute(),
        Command::Replay(command) => command.execute(),
        Command::Play(command) => command.execute(),
        Command::Advise(command) => command.execute(),
        Command::Review(command) => command.execute(),
        Command::Guide(command) => command.execute(),
        Command::Characters(command) => command.execute(),
        Command::Abilities(command) => command.execute(),
        Command::Combo(command) => command.execute(),
        Command::Train(command) => command.execute(),
        Command::Exploit(command) => command.execute(),
        Command::Solve(command) => command.execute(),
        Command::Dice(command) => command.execute(),
        Command::Completions(command) => command.execute(),
    };
    match result {
        Ok(status) => status,
        Err(Error::Print(cause)) if cause.kind() == ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(Error::Interrupted) => INTERRUPTED.into(),
        Err(error) => {
            print::note(format_args!("error: {error}"));
            ExitCode::from(if matches!(error, Error::Input(_)) { BAD_INPUT } else { FAILED })
        }
    }
}
