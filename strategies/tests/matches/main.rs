//! Seeded matches over the whole roster and over generated characters, and what must hold in them.

#[path = "../../../crates/engine/tests/support/random_character.rs"]
mod random_character;
#[path = "../../../crates/engine/tests/support/random_rules.rs"]
mod random_rules;

mod batches;
mod endings;
mod hidden;
mod inline;
mod invariants;
mod numbers;
mod observations;
mod seats;
mod solver;
mod strength;
mod suits;
mod written;

use std::cell::RefCell;
use std::collections::VecDeque;
use std::sync::LazyLock;

use yomi_engine::{Action, Character, Game, Matchup, Rules, Seat, Silent, Timeout};
use yomi_strategies::{Entrant, Seeds, Spec, Strategy};

fn roster() -> Vec<Character> {
    Character::BUILTIN_IDS.iter().map(|id| Character::builtin(id).unwrap()).collect()
}

fn matchup(a: &str, b: &str) -> Matchup {
    Matchup::new(Character::builtin(a).unwrap(), Character::builtin(b).unwrap(), Rules::STANDARD)
}

/// Seating a policy takes milliseconds, so the latest few are kept.
fn player(name: &str, matchup: &Matchup, seat: Seat) -> Box<dyn Strategy> {
    thread_local!(static SEATED: RefCell<VecDeque<(String, Matchup, Seat, Entrant)>> = RefCell::default());
    SEATED.with_borrow_mut(|seated| {
        let is_same = |other: &Matchup| {
            Seat::BOTH.iter().all(|&it| other.character(it) == matchup.character(it))
        };
        if let Some(found) = seated.iter().find(|it| it.0 == name && it.2 == seat && is_same(&it.1))
        {
            return found.3.player();
        }
        let entrant = name.parse::<Spec>().unwrap().entrant(matchup, seat);
        seated.truncate(16);
        seated.push_front((name.into(), matchup.clone(), seat, entrant.clone()));
        entrant.player()
    })
}

fn players(names: [&str; 2], matchup: &Matchup) -> [Box<dyn Strategy>; 2] {
    Seat::BOTH.map(|seat| player(names[seat], matchup, seat))
}

/// All 210 pairings in both rulesets, then 200 pairs of generated characters and 60 with generated
/// abilities, under all four combinations of ruleset and time-out rule in turn.
fn every_matchup() -> Vec<Matchup> {
    static ALL: LazyLock<Vec<Matchup>> = LazyLock::new(make_matchups);
    ALL.clone()
}

fn make_matchups() -> Vec<Matchup> {
    let roster = roster();
    let mut matchups = Vec::new();
    for rules in [Rules::STANDARD, Rules::BEGINNER] {
        for (index, a) in roster.iter().enumerate() {
            matchups
                .extend(roster[index..].iter().map(|b| Matchup::new(a.clone(), b.clone(), rules)));
        }
    }
    assert_eq!(matchups.len(), 2 * 210);
    let rules = [Rules::STANDARD, Rules::BEGINNER]
        .map(|rules| [Timeout::LastCard, Timeout::CannotDraw].map(|rule| rules.with_timeout(rule)));
    matchups.extend((0..260).zip(rules.as_flattened().iter().cycle()).map(|(seed, &rules)| {
        let make = if seed < 200 {
            random_character::random_character
        } else {
            random_rules::fan_character
        };
        let [a, b] = [2 * seed, 2 * seed + 1].map(make);
        Matchup::new(a, b, rules)
    }));
    matchups
}

/// Says which match a failed assertion was about.
struct Culprit<'m>(&'m Matchup, u64);

impl Drop for Culprit<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            let ids = Seat::BOTH.map(|seat| self.0.character(seat).id());
            eprintln!("in match {} of {ids:?} under {:?}", self.1, self.0.rules());
        }
    }
}

/// Plays match `number`, showing `check` each decision and the action chosen.
fn walk<'m>(
    matchup: &'m Matchup,
    strategies: [&str; 2],
    number: u64,
    mut check: impl FnMut(&Game<'m>, Action),
) -> Game<'m> {
    let _culprit = Culprit(matchup, number);
    let mut players = players(strategies, matchup);
    let mut streams = Seeds::new(1, matchup).for_match(number);
    let mut game = Game::new(matchup, &mut streams.luck, &mut Silent);
    while let Some(view) = game.view() {
        let action = players[view.seat()].choose(&view, &mut streams.strategy[view.seat()]);
        check(&game, action);
        game.play(action, &mut streams.luck, &mut Silent).unwrap();
    }
    game
}
