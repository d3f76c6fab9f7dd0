//! The hands that Poker Flourish offers, against a plain enumeration.

use std::collections::BTreeSet;

use yomi_engine::Seat::{A, B};
use yomi_engine::{Card, CardSet, Event, Prompt};

use crate::duel::{END_OF_TURN, duel};
use crate::lum::flourishing;
use crate::table::{Table, card, cards};

/// Dense in every hand, and in near misses such as a straight that wraps around.
const POOL: &str = "2c 3c 4c 5c 5d 5h 5s 6h 9d 10d 10h 10s Jc Qc Kc Ac Ah Joker";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Hand {
    Straight,
    Flush,
    FullHouse,
    FourOfAKind,
    StraightFlush,
}

/// The cards shown, and the hand that they make.
type Showings = BTreeSet<(String, Hand)>;

fn judge(all: CardSet, shown: CardSet) -> Option<Hand> {
    let values: Vec<usize> = all.iter().map(|card| card.rank().index() + 2).collect();
    let copies = |card: Card| all.iter().filter(|other| other.rank() == card.rank()).count();
    if all.iter().any(|card| copies(card) == 4) {
        // No idle fifth card is asked for.
        return shown.iter().all(|card| copies(card) == 4).then_some(Hand::FourOfAKind);
    }
    if values.len() < 5 || all.iter().any(Card::is_joker) {
        return None;
    }
    let flush = all.iter().all(|card| card.suit() == all.first().unwrap().suit());
    let straight = values == [2, 3, 4, 5, 14] || values.windows(2).all(|w| w[0] + 1 == w[1]);
    match (straight, flush) {
        (true, true) => Some(Hand::StraightFlush),
        (true, false) => Some(Hand::Straight),
        (false, true) => Some(Hand::Flush),
        (false, false) => all.iter().all(|card| copies(card) > 1).then_some(Hand::FullHouse),
    }
}

fn enumerate(discards: CardSet, hand: CardSet) -> Showings {
    let mut found = Showings::new();
    for first in hand {
        for second in hand {
            for third in hand {
                let shown = CardSet::from(first) | second | third;
                found.extend(judge(discards | shown, shown).map(|hand| (shown.to_string(), hand)));
            }
        }
    }
    found
}

/// Tries every answer, and tells each hand by its reward.
fn explore(table: &Table, found: &mut Showings) {
    let prompt = table.view().prompt();
    if prompt == Prompt::ShowHand {
        for next in table.offers(A, prompt) {
            explore(table.clone().choose(A, prompt, &next), found);
        }
        return;
    }
    let round = table.events().iter().take_while(|&&event| event != Event::RoundBegan { round: 2 });
    let shown = round.clone().find_map(|event| match event {
        Event::Showed { cards, .. } => Some(cards.to_string()),
        _ => None,
    });
    let hand = match prompt {
        Prompt::Reward => Hand::StraightFlush,
        Prompt::Search => Hand::Straight,
        _ if table.player(B).life() < 90 => Hand::FullHouse,
        _ if round.clone().any(|event| matches!(event, Event::Drew { .. })) => Hand::Flush,
        _ => Hand::FourOfAKind,
    };
    found.insert((shown.unwrap(), hand));
}

#[test]
fn poker_flourish_offers_exactly_the_poker_hands() {
    let start = duel("lum", "grave 6c");
    let mut kinds = BTreeSet::new();
    for top in cards(POOL) {
        for under in cards(POOL).iter().filter(|under| under.index() < top.index()) {
            let discards = CardSet::from(top) | under;
            for (step, skip) in [(1, 0), (2, 0), (2, 1), (3, 2)] {
                let rest = (cards(POOL) - discards).iter().skip(skip).step_by(step);
                let hand = rest.collect::<CardSet>() | card("10c");
                let setup = start.clone().side(A, |side| side.hand = hand);
                let mut table = flourishing(setup, &discards.to_string());
                let mut offered = Showings::new();
                if !table.offers(A, END_OF_TURN).is_empty() {
                    explore(table.choose(A, END_OF_TURN, "10c"), &mut offered);
                }
                assert_eq!(offered, enumerate(discards, hand), "{hand} on {discards}");
                kinds.extend(offered.into_iter().map(|(_, kind)| kind));
            }
        }
    }
    assert_eq!(kinds.len(), 5);
}
