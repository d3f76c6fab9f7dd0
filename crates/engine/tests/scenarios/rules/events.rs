//! What a sink is told. Statistics and replays have nothing else to go by.

use yomi_engine::{Face, Play, Role};

use super::shorthand::*;
use crate::duel::{clash, duel};
use crate::table::Table;

fn play(text: &str, face: Face) -> Play {
    Play::new(card(text), face)
}

/// Checks that `expected` are among the events, in this order.
#[track_caller]
fn assert_told(table: &Table, expected: &[Event]) {
    let mut told = table.events().iter();
    for event in expected {
        assert!(told.any(|it| it == event), "no {event:?} in {:#?}", table.events());
    }
}

#[test]
fn a_round_tells_of_each_card_and_of_who_is_down() {
    let mut table = standard("7c 3c 3d", "4c 5c").with_draw_phase().knocked_down(B).start();
    table.fight("throw 7c", "dodge 4c").choose(B, FaceDown, "5c").power_up(A, "3c 3d").end_round();
    let (throw, dodge) = (play("7c", Face::First), play("4c", Face::Second));
    assert_told(
        &table,
        &[
            Event::RoundBegan { round: 2 },
            Event::Drew { seat: A, card: card("8d") },
            Event::Revealed { seat: A, play: Some(throw), down: false, opponent_down: true },
            Event::Moved { seat: A, cards: cards("7c"), from: Zone::Hand, to: Zone::Combat },
            Event::Revealed { seat: B, play: Some(dodge), down: true, opponent_down: false },
            Event::Fizzled { seat: B, play: dodge },
            Event::FaceDown { seat: B, card: Some(card("5c")) },
            Event::TurnedUp { seat: B, card: card("5c") },
            Event::KnockedDown { seat: B, ability: None },
            Event::PoweredUp { seat: A, sets: cards("3c 3d"), taken: cards("") },
        ],
    );
    let moves_nothing = |it: &Event| matches!(it, Event::Moved { cards, .. } if cards.is_empty());
    assert!(!table.events().iter().any(moves_nothing));
}

#[test]
fn a_move_is_told_with_its_role_and_the_match_with_its_end() {
    let [four, five] = ["4c", "5c"].map(|it| play(it, Face::First));
    let tie = standard("4c", "4c").reveal("attack 4c", "attack 4c");
    assert_told(&tie, &[A, B].map(|seat| Event::Played { seat, play: four, role: Role::FirstHit }));

    let mut table = standard("2c 5c", "4c").life(B, 5).reveal("dodge 2c", "attack 4c");
    let outcome = table.choose(A, HitBack, "attack 5c").end_match();
    let hit_back = Event::Played { seat: A, play: five, role: Role::HitBack };
    assert_told(&table, &[hit_back, Event::Ended { outcome }]);
}

#[test]
fn an_ability_is_told_when_it_is_announced_and_then_countered_or_used() {
    let ability = Ability::UnstablePower;
    let mut table = standard("Tc Kc 8c", "7c 4c").with_draw_phase().start();
    table.choose(B, DRAW_PHASE, "Unstable Power 7c");
    let announced = Event::Announced { seat: B, ability, card: card("7c") };
    assert_told(
        table.clone().choose(A, Reaction, "Tc"),
        &[announced, Event::Countered { seat: B, ability }],
    );

    table.fight("block 8c", "attack 4c").choose(B, REVEAL, "Unstable Power").end_round();
    let rotated = Event::Rotated { seat: B, play: play("4c", Face::Second) };
    assert_told(&table, &[announced, Event::Used { seat: B, ability }, rotated]);
}

#[test]
fn an_ability_that_is_always_on_is_told_once_a_round() {
    let setup = versus(("valerie", "2c 3c 5c 6c"), ("grave", "8c"));
    let mut table = setup.reveal("attack 6c", "throw 8c");
    table.choose(A, AddMove, "2c, 5c, 3c").end_round();
    assert_eq!(table.uses(A, Ability::AgileHands), 1);
}

#[test]
fn healing_is_told_as_far_as_it_goes() {
    let mut table = versus(("gwen", "Tc"), ("grave", "4c"))
        .life(A, 83)
        .reveal("Gloria's Remedy Tc", "attack 4c");
    table.end_round();
    assert_told(&table, &[Event::Healed { seat: A, amount: 2, life: 85 }]);
}

#[test]
fn a_speed_other_than_the_printed_one_is_reported_once_and_again_when_it_changes() {
    let speeds = |table: &Table| {
        let speed = |event: &Event| match *event {
            Event::Retimed { seat, speed, .. } => Some((seat, speed)),
            _ => None,
        };
        table.events().iter().filter_map(speed).collect::<Vec<_>>()
    };
    let wall_dive = || duel("vendetta Kc", "grave Kd 10s Js").knocked_down(B);
    let mut table = clash(wall_dive(), "Diving Pincer Slice Kc", "Kd");
    table.end_round();
    assert_eq!(speeds(&table), [(A, 10)]);

    let mut table = clash(wall_dive(), "Diving Pincer Slice Kc", "Kd");
    table.choose(B, Reaction, "10s").end_round();
    assert_eq!(speeds(&table), [(A, 10), (A, 32)], "countered, it has its printed 3.2 again");

    let mut table = clash(duel("vendetta Kc", "grave Kd 2c"), "Diving Pincer Slice Kc", "Kd");
    table.end_round();
    assert_eq!(speeds(&table), []);
}

#[test]
fn an_ability_is_never_in_force_for_a_character_who_lacks_it() {
    for (id, copies) in [("grave", 0), ("persephone", 1)] {
        let setup = duel(&format!("{id} 2c 3c"), "jaina 2c 3c");
        let table = setup.side(A, |side| side.floored_opponent = true).start();
        assert_eq!(table.player(A).in_force(Ability::Dominance), copies, "{id}");
    }
}
