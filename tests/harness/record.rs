//! A record of seeded matches, which pins what they do. It cannot say that they are right.
//!
//! A change to any event, question or use of chance fails here. If it is meant, raise
//! `RESULTS_REVISION`, and keep the record that the failure prints under the new number.

#[path = "../../crates/engine/tests/support/random_character.rs"]
mod random_character;

use std::cell::Cell;

use yomi_engine::{
    Card, CardSet, Chance, Character, Event, Game, Matchup, Rules, Seat, Sink, Timeout,
};
use yomi_sim::RESULTS_REVISION;
use yomi_strategies::{Luck, Seeds, Spec};
use yomi_trials::Key;

/// Who plays each match of a matchup.
const MATCHES: [[&str; 2]; 8] = [
    ["random", "random"],
    ["random", "random"],
    ["random", "heuristic"],
    ["heuristic", "random"],
    ["heuristic", "heuristic"],
    ["greedy", "heuristic"],
    ["heuristic", "greedy"],
    ["greedy", "greedy"],
];

/// A digest of all that it has been told, in order.
struct Digest(Cell<Key>);

impl Digest {
    fn add(&self, numbers: impl IntoIterator<Item = u64>) {
        self.0.set(numbers.into_iter().fold(self.0.get(), Key::with));
    }
}

impl Sink for &Digest {
    fn record(&mut self, event: Event) {
        self.0.set(self.0.get().with_text(&serde_json::to_string(&event).unwrap()));
    }
}

struct Watched<'d>(Luck, &'d Digest);

impl Chance for Watched<'_> {
    fn pick(&mut self, seat: Seat, cards: CardSet) -> Card {
        self.1.add([seat as u64, cards.bits()]);
        self.0.pick(seat, cards)
    }

    fn coin(&mut self) -> Seat {
        self.1.add([u64::MAX]);
        self.0.coin()
    }
}

fn digest(matchups: impl Iterator<Item = Matchup>) -> u64 {
    let digest = Digest(Cell::new(Key::new(0)));
    for matchup in matchups {
        for (number, names) in (0..).zip(MATCHES) {
            let spec = |seat: Seat| names[seat].parse::<Spec>().unwrap();
            let mut players = Seat::BOTH.map(|seat| spec(seat).entrant(&matchup, seat).player());
            let mut streams = Seeds::new(1, &matchup).for_match(number);
            let mut luck = Watched(streams.luck, &digest);
            let mut game = Game::new(&matchup, &mut luck, &mut &digest);
            while let Some(view) = game.view() {
                let seat = view.seat();
                digest.add([seat as u64, view.prompt().index() as u64]);
                digest.add(view.legal().iter().map(|action| action.index() as u64));
                let action = players[seat].choose(&view, &mut streams.strategy[seat]);
                game.play(action, &mut luck, &mut &digest).unwrap();
            }
        }
    }
    digest.0.get().bits()
}

/// A line for each character against the rest of the roster, in each ruleset, and one for each
/// twenty pairs of generated characters.
fn record() -> String {
    let roster = Character::BUILTIN_IDS.iter().map(|id| Character::builtin(id).unwrap());
    let (roster, mut lines) = (Vec::from_iter(roster), String::new());
    for (name, rules) in [("standard", Rules::STANDARD), ("beginner", Rules::BEGINNER)] {
        for (index, a) in roster.iter().enumerate() {
            let pairings =
                roster[index..].iter().map(|b| Matchup::new(a.clone(), b.clone(), rules));
            lines += &format!("{name} {} {:016x}\n", a.id(), digest(pairings));
        }
    }
    for first in (0..200).step_by(20) {
        let pairs = (first..first + 20).map(|pair: u64| {
            let [a, b] = [2 * pair, 2 * pair + 1].map(random_character::random_character);
            let rules = [Rules::STANDARD, Rules::BEGINNER][pair as usize % 2];
            let timeout = [Timeout::LastCard, Timeout::CannotDraw][pair as usize / 2 % 2];
            Matchup::new(a, b, rules.with_timeout(timeout))
        });
        lines += &format!("generated {first} {:016x}\n", digest(pairs));
    }
    lines
}

#[test]
fn seeded_matches_are_those_of_this_results_revision() {
    let path = format!("tests/harness/fixtures/record-{RESULTS_REVISION}.txt");
    let (kept, found) = (std::fs::read_to_string(&path).unwrap_or_default(), record());
    assert!(kept == found, "{path} differs from the record, which is now:\n{found}");
}
