//! The CSV files against the rules, and against each other.

use yomi_engine::Character;

use crate::support::{Desk, Row, sum};

const SIDES: [(&str, &str); 2] = [("a", "b"), ("b", "a")];

fn played(run: &str) -> impl Fn(&str) -> Vec<Row> + use<> {
    let desk = Desk::new();
    desk.yomi(&format!("{run} --seed 4 --per-match --out results"));
    move |file| desk.csv(&format!("results/{file}.csv"))
}

#[test]
fn the_matchups_row_and_the_histogram_are_the_totals_of_the_matches() {
    let csv = played("run grave jaina --set a.life=125 --set b.life=125 --strategy random -n 2300");
    let (row, matches, rounds) = (csv("matchups").remove(0), csv("matches"), csv("rounds"));
    assert!(matches.iter().map(|it| it.number("match")).eq((0..2300).map(f64::from)));
    let count = |column, text| matches.iter().filter(|it| it.text(column) == text).count() as f64;
    let timeouts = count("ending", "timeout");
    assert!(timeouts > 0.0 && count("winner", "draw") > 0.0, "the run should have every ending");
    for (column, expected) in [
        ("matches", 2300.0),
        ("wins_a", count("winner", "a")),
        ("wins_b", count("winner", "b")),
        ("draws", count("winner", "draw")),
        ("win_rate_a", (count("winner", "a") + count("winner", "draw") / 2.0) / 2300.0),
        ("timeouts", timeouts),
        ("timeout_rate", timeouts / 2300.0),
        ("mean_rounds", sum(&matches, "rounds", &[]) / 2300.0),
        ("mean_decisions", sum(&matches, "decisions", &[]) / 2300.0),
    ] {
        assert!((row.number(column) - expected).abs() < 1e-8, "{column}: {row:?}");
    }
    assert_eq!(sum(&rounds, "matches", &[]), 2300.0);
    for bar in &rounds {
        let alike =
            |it: &&Row| ["ending", "rounds"].iter().all(|&key| it.text(key) == bar.text(key));
        assert_eq!(bar.number("matches"), matches.iter().filter(alike).count() as f64);
    }
    for it in matches.iter().filter(|it| it.text("ending") == "knockout") {
        assert_eq!(it.number("life_b") == 0.0, it.text("winner") == "a", "{it:?}");
    }
}

#[test]
fn moves_situations_and_combos_tell_of_the_same_combats() {
    let csv = played("run grave jaina --strategy random -n 1500");
    let (moves, situations, combos) = (csv("moves"), csv("situations"), csv("combos"));
    for (side, other) in SIDES {
        let of = |rows: &[Row], column| sum(rows, column, &[("side", side)]);
        let combats = |side, it| sum(&situations, "combats", &[("side", side), ("situation", it)]);
        assert_eq!(combats(side, "first_round"), 1500.0);
        assert_eq!(combats(side, "knocked_down"), combats(other, "opponent_down"));
        assert_eq!(of(&situations, "won"), sum(&situations, "lost", &[("side", other)]));
        assert_eq!(of(&moves, "won"), of(&situations, "won"));

        let weighted = |rows: &[Row], rate: &str, count: &str| -> f64 {
            let rows = rows.iter().filter(|it| it.text("side") == side && it.number(count) > 0.0);
            rows.map(|it| it.number(rate) * it.number(count)).sum::<f64>().round()
        };
        for kind in ["attack", "throw", "block", "dodge", "joker"] {
            let revealed = sum(&moves, "revealed", &[("side", side), ("kind", kind)]);
            assert!(revealed > 0.0);
            assert_eq!(weighted(&situations, &format!("{kind}_rate"), "combats"), revealed);
        }
        assert_eq!(weighted(&combos, "mean_damage", "count"), of(&moves, "damage"));
    }
}

#[test]
fn damage_in_the_tables_is_what_the_cards_print() {
    let csv = played("run grave jaina --strategy random -n 1500");
    let (moves, combos) = (csv("moves"), csv("combos"));
    let queen = |column| sum(&moves, column, &[("side", "a"), ("name", "Dragonheart")]);
    assert!(queen("hits") > 0.0);
    assert_eq!(queen("damage"), 10.0 * queen("hits"));
    let five = |suits| {
        let face = [("side", "b"), ("rank", "5"), ("kind", "attack"), ("suits", suits)];
        (sum(&moves, "hits", &face) > 0.0, sum(&moves, "chip_damage", &face) > 0.0)
    };
    assert_eq!([five("dh"), five("cs")], [(true, true), (true, false)], "only red ones chip");

    // No combo from Grave's 2 beats 2>AAA, and a throw that stands alone knocks down.
    let grave = |opener, length| {
        [("side", "a"), ("opener", opener), ("length", length), ("hit_back", "false")]
    };
    assert!((12.0..=47.0).contains(&sum(&combos, "max_damage", &grave("2", "2"))));
    assert_eq!(sum(&combos, "mean_damage", &grave("t7", "1")), 7.0);
    assert!(
        sum(&combos, "knockdowns", &grave("t7", "1"))
            > 0.8 * sum(&combos, "count", &grave("t7", "1"))
    );
    for row in combos.iter().filter(|row| row.number("chained") > 0.0) {
        assert!(row.number("length") >= 3.0, "a chain takes three attacks: {row:?}");
    }
    assert!(combos.iter().any(|row| row.text("opener") == "J[Charged Shot]"));
}

#[test]
fn the_beginner_game_has_no_jokers_bluffs_or_rewinds() {
    let csv = played("run grave jaina --strategy random --rules beginner -n 300");
    assert_eq!(sum(&csv("moves"), "revealed", &[("kind", "joker")]), 0.0);
    assert_eq!(sum(&csv("situations"), "face_down_chances", &[]), 0.0);
    assert_eq!(sum(&csv("combos"), "rewound", &[]), 0.0);
    assert!(csv("situations").iter().all(|row| row.text("bluff_rate").is_empty()));
}

#[test]
fn every_ability_of_each_side_is_listed_even_if_never_used() {
    let abilities = played("run lum persephone -n 1 --set a.life=1 --set b.life=1")("abilities");
    let listed: Vec<_> = abilities.iter().map(|row| row.text("ability")).collect();
    let own =
        |id| Character::builtin(id).unwrap().abilities().map(|it| it.0.id()).collect::<Vec<_>>();
    assert_eq!(listed, [own("lum"), own("persephone")].concat());
    assert!(abilities.iter().any(|row| row.number("uses") == 0.0));
}

#[test]
fn each_counter_that_grave_lands_is_an_ability_of_jainas_countered() {
    let abilities = played("run grave jaina --strategy random -n 1000")("abilities");
    let counters = sum(&abilities, "uses", &[("ability", "mental_toughness")]);
    assert!(counters > 0.0);
    assert_eq!(sum(&abilities, "countered", &[("side", "b")]), counters);
    assert_eq!(sum(&abilities, "countered", &[("side", "a")]), 0.0);
}

#[test]
fn across_the_roster_each_row_is_unique_and_every_hit_belongs_to_a_combo() {
    let csv = played("run all jaina --strategy random -n 200");
    let (moves, combos) = (csv("moves"), csv("combos"));
    for (rows, key) in
        [(&combos, ["opener", "hit_back", "length"]), (&moves, ["rank", "suits", "face"])]
    {
        let mut seen = std::collections::HashSet::new();
        for row in rows {
            let key = (row.text("character_a"), row.text("side"), key.map(|it| row.text(it)));
            assert!(seen.insert(key), "{key:?} has two rows");
        }
    }
    for &id in Character::BUILTIN_IDS {
        let own = |row: &&Row| row.text("character_a") == id && row.text("side") == "a";
        let total = |of: fn(&Row) -> f64| -> f64 {
            combos.iter().filter(own).map(|row| row.number("count") * of(row)).sum()
        };
        let side = [("character_a", id), ("side", "a")];
        assert!(total(|row| row.number("length")) >= sum(&moves, "hits", &side), "{id}");
        assert!(
            total(|row| row.number("mean_damage")).round() >= sum(&moves, "damage", &side),
            "{id}"
        );
    }
}

#[test]
fn a_random_matrix_shows_every_ability_of_every_character_taking_effect() {
    let desk = Desk::new();
    desk.yomi("matrix --strategy random -n 300 --seed 1 --out chart");
    let mut uses = std::collections::BTreeMap::new();
    for row in desk.csv("chart/abilities.csv") {
        let key = ["character", "ability"].map(|column| row.text(column).to_owned());
        *uses.entry(key).or_insert(0.0) += row.number("uses");
    }
    assert_eq!(uses.len(), 79);
    assert_eq!(uses.iter().find(|(_, uses)| **uses == 0.0), None);
}
