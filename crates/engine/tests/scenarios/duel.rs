//! Shorthands for the scenarios of one character, who sits in seat A.

use yomi_engine::Seat::{A, B};
use yomi_engine::{CardSet, Prompt, Seat, Window};

use crate::table::{End, Setup, Table, cards};

pub(crate) const DRAW_PHASE: Prompt = Prompt::Window(Window::DrawPhase);
pub(crate) const REVEAL: Prompt = Prompt::Window(Window::CombatReveal);
pub(crate) const AFTER_COMBO: Prompt = Prompt::Window(Window::AfterCombo);
pub(crate) const END_OF_COMBAT: Prompt = Prompt::Window(Window::EndOfCombat);
pub(crate) const AFTER_POWER_UP: Prompt = Prompt::Window(Window::AfterPowerUp);
pub(crate) const END_OF_TURN: Prompt = Prompt::Window(Window::EndOfTurn);

/// Two players, each written as a character and a hand: `grave 2c Jh`.
pub(crate) fn duel(a: &str, b: &str) -> Setup {
    let [(a, a_hand), (b, b_hand)] = [a, b].map(|text| text.split_once(' ').unwrap_or((text, "")));
    Setup::new(a, b).hand(A, a_hand).hand(B, b_hand)
}

/// A match of round 1, with both combat cards committed.
#[track_caller]
pub(crate) fn clash(setup: Setup, a: &str, b: &str) -> Table {
    let mut table = setup.start();
    table.fight(a, b);
    table
}

/// A round in which the combat cards are the only decisions.
#[track_caller]
pub(crate) fn plain_round(setup: Setup, a: &str, b: &str) -> [End; 2] {
    clash(setup, a, b).end_round()
}

pub(crate) fn lives(end: &[End; 2]) -> (u16, u16) {
    (end[A].life, end[B].life)
}

pub(crate) fn with_ongoing(setup: Setup, seat: Seat, text: &str) -> Setup {
    setup.side(seat, |side| side.ongoing = cards(text))
}

/// A copy of the match at B's choice of a combat card, to look through B's eyes.
#[track_caller]
pub(crate) fn at_opposing_choice(table: &Table) -> Table {
    let mut ahead = table.clone();
    let any = ahead.offers(A, Prompt::CombatCard).remove(0);
    ahead.choose(A, Prompt::CombatCard, &any).reach(B, Prompt::CombatCard);
    ahead
}

/// What `seat` knows of the opposing hand when next choosing a combat card.
#[track_caller]
pub(crate) fn hand_seen_by(table: &Table, seat: Seat) -> CardSet {
    let mut ahead = if seat == B { at_opposing_choice(table) } else { table.clone() };
    ahead.reach(seat, Prompt::CombatCard).view().player(!seat).hand()
}

pub(crate) fn at_range(setup: Setup) -> Setup {
    setup.position(|position| position.ranged = true)
}

/// Gives B a Bubble Shield that is already in play.
pub(crate) fn shielded(setup: Setup) -> Setup {
    with_ongoing(setup, B, "As")
}

pub(crate) fn attached(setup: Setup, text: &str) -> Setup {
    setup.side(A, |side| side.attached = cards(text))
}

#[track_caller]
pub(crate) fn assert_never_asked(table: &Table, seat: Seat, prompt: Prompt) {
    assert_eq!(table.offers(seat, prompt), [""; 0]);
}

/// Checks every answer of the next such decision, in any order. They are apart by commas.
#[track_caller]
pub(crate) fn assert_offers(table: &Table, seat: Seat, prompt: Prompt, answers: &str) {
    let mut offered = table.offers(seat, prompt);
    let mut expected: Vec<&str> = answers.split(", ").collect();
    offered.sort_unstable();
    expected.sort_unstable();
    assert_eq!(offered, expected);
}
