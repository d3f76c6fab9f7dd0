//! Scripted events, and the counts that a player would make of them with pencil and paper.

use yomi_engine::{Ability, Card, Cause, Event, Face, Play, Role, Seat, Sink};

use super::combos::ComboTotals;
use super::side::{AbilityCounts, MoveCounts};
use super::*;
use Seat::{A, B};

fn card(text: &str) -> Card {
    text.parse().unwrap()
}

fn play(text: &str) -> Play {
    Play::new(card(text), Face::First)
}

/// Builds the events of one match.
struct Script(Vec<Event>);

impl Script {
    fn new() -> Script {
        Script(Vec::new())
    }

    fn then(mut self, event: Event) -> Script {
        self.0.push(event);
        self
    }

    fn combat(mut self, round: u16, cards: [&str; 2], down: [bool; 2], by: Option<Seat>) -> Script {
        self.0.push(Event::RoundBegan { round });
        self.0.extend(Seat::BOTH.map(|seat| {
            let play = Some(cards[seat]).filter(|card| !card.is_empty()).map(play);
            Event::Revealed { seat, play, down: down[seat], opponent_down: down[!seat] }
        }));
        self.then(Event::Decided { winner: by })
    }

    fn deals(self, by: Seat, amount: u16, cause: Cause) -> Script {
        self.then(Event::Damaged { seat: !by, amount, life: 1, cause })
    }

    fn hit(self, seat: Seat, role: Role, card: &str, amount: u16) -> Script {
        let play = play(card);
        self.then(Event::Played { seat, play, role }).deals(seat, amount, Cause::Hit(play))
    }

    fn tally(self, number: u64) -> Box<Tally> {
        let mut tally = Tally::new();
        let mut recorder = Recorder::new(&mut tally, number);
        self.0.into_iter().for_each(|event| recorder.record(event));
        recorder.end_round();
        tally
    }
}

const STANDING: [bool; 2] = [false; 2];

fn combos(tally: &Tally, seat: Seat) -> Vec<ComboCounts> {
    tally.sides()[seat].combos.iter().copied().collect()
}

#[test]
fn a_combo_counts_its_hits_pumps_and_bonuses_but_not_ability_damage() {
    let tally = Script::new()
        .combat(1, ["6c", "7c"], STANDING, Some(A))
        .hit(A, Role::FirstHit, "6c", 6)
        .hit(A, Role::Added, "Kc", 7)
        .then(Event::Pumped { seat: A, play: play("Kc"), cards: "Kd Kh".parse().unwrap() })
        .deals(A, 14, Cause::Pump(play("Kc")))
        .then(Event::Chained { seat: A })
        .then(Event::Chained { seat: A })
        .deals(A, 3, Cause::Bonus(Ability::LightningTrap))
        .deals(A, 2, Cause::Ability(Ability::SmolderingEmbers))
        .then(Event::KnockedDown { seat: B, ability: None })
        .tally(9);
    let [combo] = combos(&tally, A)[..] else { panic!("one combo was played") };
    let totals =
        ComboTotals { count: 1, damage: 30, pumped: 1, chained: 1, knockdowns: 1, rewound: 0 };
    assert_eq!((combo.totals, combo.best_match), (totals, 9));
    assert_eq!(combo.best.moves(), [(play("6c"), 0), (play("Kc"), 2)]);
    let king = MoveCounts { hits: 1, damage: 21, ..MoveCounts::default() };
    assert_eq!(tally.sides()[A].moves[play("Kc").index()], king);
    assert!(combos(&tally, B).is_empty());
}

#[test]
fn a_joker_rewinds_a_combo_and_any_other_face_down_card_is_a_bluff() {
    let mut script = Script::new();
    let laid = [Some(Card::JOKERS[0]), Some(card("2c")), Some(card("3c")), None];
    for (round, laid) in (2..).zip(laid) {
        script = (script.combat(round, ["4c", "7c"], [false, true], Some(A)))
            .hit(A, Role::FirstHit, "4c", 4)
            .then(Event::FaceDown { seat: B, card: laid });
        script.0.extend(laid.map(|card| Event::TurnedUp { seat: B, card }));
    }
    let tally = script
        .then(Event::PoweredUp {
            seat: B,
            sets: "9c 9d".parse().unwrap(),
            taken: card("Ac").into(),
        })
        .tally(0);
    let totals = ComboTotals { count: 4, damage: 16, rewound: 1, ..ComboTotals::default() };
    assert_eq!(combos(&tally, A)[0].totals, totals);
    let habits = Habits { face_down_chances: 4, bluffs: 2, rewinds: 1, power_ups: 1 };
    let mut merged = Tally::new();
    merged.merge(&tally);
    assert_eq!(merged.sides()[B].habits[Situation::KnockedDown as usize], habits);
    assert_eq!(tally.sides()[A].habits, [Habits::default(); 5]);
}

#[test]
fn a_combat_counts_once_in_its_situation_with_its_last_result() {
    let tally = Script::new()
        .combat(1, ["5c", "8c"], STANDING, Some(B))
        .deals(A, 4, Cause::Chip(play("5c")))
        .then(Event::Decided { winner: Some(A) })
        .combat(2, ["5c", ""], [false, true], Some(A))
        .combat(3, ["5c", "8c"], STANDING, None)
        .then(Event::Used { seat: B, ability: Ability::BurningVigor })
        .then(Event::Countered { seat: B, ability: Ability::UnstablePower })
        .then(Event::RoundBegan { round: 4 })
        .tally(0);
    let seen = |seat: Seat, play: Option<Play>| -> Vec<_> {
        let cases = Situation::ALL.into_iter().flat_map(|it| Fate::ALL.map(|fate| (it, fate)));
        let times = |(it, fate)| tally.sides()[seat].combats(it, play, fate) as usize;
        cases.flat_map(|case| vec![case; times(case)]).collect()
    };
    use {Fate::*, Situation::*};
    assert_eq!(
        seen(A, Some(play("5c"))),
        [(FirstRound, Won), (Neutral, NoWinner), (OpponentDown, Won)]
    );
    assert_eq!(seen(B, Some(play("8c"))), [(FirstRound, Lost), (Neutral, NoWinner)]);
    assert_eq!(seen(B, None), [(KnockedDown, Lost)]);
    assert_eq!(tally.sides()[A].moves[play("5c").index()].chip, 4);
    let counts = |ability: Ability| tally.sides()[B].abilities[ability as usize];
    assert_eq!(counts(Ability::BurningVigor), AbilityCounts { uses: 1, countered: 0 });
    assert_eq!(counts(Ability::UnstablePower), AbilityCounts { uses: 0, countered: 1 });
}

#[test]
fn a_second_opener_in_a_round_starts_a_second_combo_and_a_hit_back_has_its_own_row() {
    let script = Script::new().hit(A, Role::FirstHit, "Qc", 10).hit(A, Role::HitBack, "Qd", 11);
    let rows = combos(&script.tally(0), A);
    let rows: Vec<_> = rows.iter().map(|it| (it.best.hit_back, it.totals.damage)).collect();
    assert_eq!(rows, [(false, 10), (true, 11)]);
}

#[test]
fn merging_in_any_order_keeps_the_first_match_with_the_biggest_combo() {
    let matches = [(3, 8), (5, 20), (7, 20), (8, 2)];
    for order in [[0, 1, 2, 3], [3, 2, 1, 0]] {
        let mut total = Tally::new();
        for (number, damage) in order.map(|index| matches[index]) {
            total.merge(&Script::new().hit(B, Role::FirstHit, "Jc", damage).tally(number));
        }
        let ComboCounts { totals, best, best_match } = combos(&total, B)[0];
        assert_eq!((totals.count, totals.damage, best.damage, best_match), (4, 50, 20, 5));
    }
}

#[test]
fn a_stored_combo_that_no_match_could_give_is_refused() {
    let reads = |count: u64, length: u64| {
        let mut list = vec![1];
        ComboTotals { count, ..ComboTotals::default() }.list(&mut list);
        [0, 0, 0, length].list(&mut list);
        list.extend([0, 200].repeat(length as usize));
        combos::Combos::new().fill_from(&mut list.into_iter()).is_some()
    };
    assert!(reads(1, 1) && reads(1, 24));
    assert!(!reads(1, 0) && !reads(1, 25) && !reads(u64::MAX, 1));
}

#[test]
fn counts_that_were_stored_before_their_group_grew_are_read_with_zeros_after() {
    let (mut list, mut grown) = (Vec::new(), [[0u64; 3]; 2]);
    [[7u64, 8]].list(&mut list);
    grown.fill_from(&mut list.into_iter()).unwrap();
    assert_eq!(grown, [[7, 8, 0], [0; 3]]);
}
