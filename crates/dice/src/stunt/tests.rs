//! The worked examples of the rules, our conventions, and each step of a fight.

use yomi_trials::{Pool, Stop};

use super::fight::{Bout, Fight};
use super::*;
use crate::tray::Tray;
use crate::trial::{Trial, agrees, assert_rolls_agree};

#[test]
fn the_dice_of_a_check_mean_what_the_examples_say() {
    for (dice, bonus, difficulty, total, result) in [
        // Points are not added to the total, however they are spent.
        ([4, 4, 5], 2, 15, 15, "success, with 5 stunt points"),
        ([4, 5, 4], 2, 16, 15, "failure, with 5 stunt points to no avail"),
        ([2, 6, 6], 0, 14, 14, "success, with 2 stunt points"),
        ([3, 3, 3], 1, 10, 10, "success, with 3 stunt points"),
        ([1, 1, 1], 5, 5, 8, "critical failure, with 1 stunt point to no avail"),
        ([6, 6, 6], 0, 20, 18, "legendary success, with 6 stunt points"),
        ([1, 2, 3], 0, 6, 6, "success"),
    ] {
        let roll = Tray::with_faces(&dice, |it| Check::new(bonus, difficulty).unwrap().roll_in(it));
        assert_eq!((roll.total, &*roll.result), (total, result));
    }
}

#[test]
fn the_best_class_and_then_the_best_total_wins_and_those_level_at_the_top_roll_again() {
    for (dice, bonus, against, total, result) in [
        (&[2, 3, 4, 3, 4, 5][..], 0, &[0][..], 12, "loss to opponent 1"),
        (&[2, 5, 6, 6, 6, 4], 0, &[0], 16, "loss to opponent 1, with 4 stunt points"),
        (&[6, 6, 6, 6, 5, 4], 0, &[5], 18, "win, with 6 stunt points"),
        (&[1, 1, 1, 1, 2, 3], 20, &[0], 6, "loss to opponent 1"),
        (&[2, 3, 4, 1, 2, 3, 1, 3, 5, 1, 2, 4, 1, 2, 3], 0, &[0, 0], 7, "win"),
    ] {
        let roll = Tray::with_faces(dice, |it| Opposed::new(bonus, against).unwrap().roll_in(it));
        assert_eq!((roll.total, &*roll.result), (total, result));
    }
}

#[test]
fn a_group_passes_or_fails_by_its_sum_alone() {
    let roll = |dice: &[i32], difficulty| {
        let roll =
            Tray::with_faces(dice, |it| Group::new(&[0; 3], difficulty).unwrap().roll_in(it));
        (roll.total, roll.result)
    };
    assert_eq!(roll(&[4, 5, 6, 3, 4, 5, 1, 2, 4], 40), (34, "all fail".into()));
    assert_eq!(roll(&[6, 6, 6, 6, 6, 6, 1, 1, 1], 39), (39, "all pass".into()));
}

#[test]
fn equal_contestants_have_equal_chances_and_rolls_agree_with_the_odds() {
    for opponents in 1..=7 {
        let odds = Opposed::new(2, &vec![2; opponents]).unwrap().odds();
        assert_eq!(odds[0].fraction(), format!("1/{}", opponents + 1));
    }
    assert_rolls_agree(&Check::new(2, 13).unwrap());
    assert_rolls_agree(&Opposed::new(3, &[1, 4, -2]).unwrap());
    assert_rolls_agree(&Group::new(&[2, -1, 0], 33).unwrap());
}

/// Two sides, of which each member has these keys in place of the usual ones.
fn file(top: &str, sides: [&[&str]; 2]) -> String {
    let usual = ["hp = 10", "defence = 11", "speed = 0", "attack_bonus = 0", "damage = 'd6'"];
    let entry = |side, own: &&str| {
        let kept = usual
            .iter()
            .filter(|it| !own.split("; ").any(|key| key.starts_with(&it[..it.find('=').unwrap()])));
        let keys: Vec<_> = kept.copied().chain(own.split("; ")).collect();
        format!("\n[[combatant]]\nname = 'it'\nside = {side}\n{}", keys.join("\n"))
    };
    let entries = (0..2).flat_map(|side| sides[side].iter().map(move |own| entry(side, own)));
    entries.fold(top.into(), |text, entry| text + &entry)
}

fn play(top: &str, sides: [&[&str]; 2], test: impl FnOnce(&mut Bout)) {
    let fight = Fight::read(&yomi_source::internal::parse(&file(top, sides)).unwrap()).unwrap();
    Tray::with_faces(&[], |tray| test(&mut fight.start(tray)));
}

impl Bout<'_> {
    /// Everyone's hit points after a turn with these dice.
    #[track_caller]
    fn after(&mut self, who: usize, faces: &[i32]) -> Vec<i32> {
        self.tray.load(faces);
        self.turn(who);
        self.bodies.iter().map(|it| it.hp).collect()
    }
}

#[test]
fn initiative_ties_go_to_speed_and_then_to_roll_offs() {
    play("", [&["", "speed = 2"], &["", "speed = -1"]], |bout| {
        bout.tray.load(&[4, 2, 4, 6, 3, 3, 1, 5]);
        assert_eq!(bout.initiative(), [3, 1, 2, 0]);
    });
}

#[test]
fn a_hit_adds_stunt_damage_and_loses_armour_but_never_heals() {
    play("", [&["stunt_damage = 2"], &["armour = 3; hp = 20"]], |bout| {
        assert_eq!(bout.after(0, &[4, 4, 2]), [10, 20], "a stunt that misses buys nothing");
        assert_eq!(bout.after(0, &[4, 4, 3, 5]), [10, 20 - (5 + 2 * 3 - 3)]);
        assert_eq!(bout.after(0, &[2, 4, 5, 1]), [10, 12]);
        assert_eq!(bout.after(0, &[6, 6, 6, 3]), [10, 0]);
        assert_eq!(bout.after(1, &[]), [10, 0], "who is out has no turn");
    });
}

#[test]
fn defending_adds_two_until_the_defenders_next_turn_starts() {
    play("", [&[""], &["defend_below = 10"]], |bout| {
        bout.after(0, &[2, 4, 5, 1]);
        bout.after(1, &[]);
        assert_eq!(bout.after(0, &[3, 4, 5]), [10, 9]);
        assert_eq!(bout.after(0, &[3, 4, 6, 1]), [10, 8]);
        bout.bodies[1].hp = 10;
        bout.after(1, &[1, 2, 3]);
        assert_eq!(bout.after(0, &[2, 4, 5, 1]), [10, 9]);
    });
}

#[test]
fn a_move_stops_in_range_of_the_nearest_enemy_and_who_falls_short_defends() {
    play("distance = 10", [&["range = 2"], &["", "move = 3"]], |bout| {
        bout.after(0, &[]);
        bout.after(2, &[1, 2, 3]);
        assert_eq!(bout.after(0, &[3, 4, 6, 4]), [10, 10, 6], "the one that came closer");
        assert_eq!(bout.after(1, &[1, 2, 3]), [10, 10, 6]);
        assert_eq!(Vec::from_iter(bout.bodies.iter().map(|it| it.place)), [6, 7, 7]);
        assert_eq!(bout.after(0, &[2, 4, 5, 4]), [10, 6, 6], "of two as near, the first");
    });
}

#[test]
fn a_potion_is_drunk_at_half_health_in_place_of_a_move_and_heals_up_to_the_start() {
    play("distance = 2", [&["potions = 1; potion_heal = '2d4'"], &[""]], |bout| {
        bout.bodies[0].hp = 5;
        assert_eq!((bout.after(0, &[4, 3])[0], bout.bodies[0].place), (10, 0));
        bout.bodies[0].hp = 5;
        assert_eq!((bout.after(0, &[1, 2, 3])[0], bout.bodies[0].place), (5, 1));
    });
}

#[test]
fn a_fight_agrees_with_the_odds_and_a_stalemate_is_a_draw_after_a_hundred_rounds() {
    let pool = Pool::new(None, Stop::default()).unwrap();
    let run = |sides| {
        from_toml(&file("", sides), "it".as_ref()).unwrap().run(20_000, 1, &pool, |_| {}).unwrap()
    };
    // The first hit ends it, each has an even chance of one, and so the faster wins two in three.
    let results = run([&["hp = 1; speed = 9"], &["hp = 1"]]);
    assert!(agrees(results.wins()[0] as usize, 20_000, 2.0 / 3.0));
    assert!((results.mean_rounds() - 4.0 / 3.0).abs() < 0.02);
    let figures = results.figures().next().unwrap();
    assert_eq!(figures[1], results.wins()[1] as f64 / 20_000.0, "it is knocked out when it loses");
    assert!((figures[3] - 4.0 / 3.0 * 4.0 / 9.0).abs() < 0.02, "four in nine throws are stunts");

    let results = run([&["armour = 6"], &["armour = 6"]]);
    assert_eq!((results.draws(), results.mean_rounds()), (20_000, 100.0));
}
