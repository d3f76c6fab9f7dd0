//! Training, best responses and policy files, measured against exact answers where there are any.

mod exact;
mod files;
mod tables;

use std::num::NonZeroUsize;

use yomi_engine::{Character, Matchup, Position, PositionFile, Rules};
use yomi_strategies::internal::Trainer;
use yomi_strategies::{Course, Policy};
use yomi_trials::{Pool, Stop};

fn pool(threads: usize) -> Pool {
    Pool::new(NonZeroUsize::new(threads), Stop::default()).unwrap()
}

fn matchup([a, b]: [&str; 2]) -> Matchup {
    Matchup::new(Character::builtin(a).unwrap(), Character::builtin(b).unwrap(), Rules::STANDARD)
}

fn endgame(name: &str) -> (Matchup, Position) {
    let file = PositionFile::load(format!("../experiments/positions/{name}.toml")).unwrap();
    let matchup = matchup(file.characters());
    let position = file.position(&matchup).unwrap();
    (matchup, position)
}

fn train(course: &Course) -> Policy {
    let mut trainer = Trainer::new(course);
    trainer.play_until(course.matches(), &pool(2));
    assert_eq!(trainer.played(), course.matches());
    trainer.policy()
}
