//! `yomi sweep`.

use serde_json::json;
use yomi_engine::Rules;
use yomi_engine::internal::CharacterExt;
use yomi_sim::{Lineup, Plan, Sweep, find_characters};

use crate::support::{Desk, Row, sum};

const LIFE: &str =
    "sweep jaina grave --vary jaina.life=45..165:40 --strategy greedy -n 2500 --seed 1";

fn find<'r>(rows: &'r [Row], cells: &[(&str, &str)]) -> &'r Row {
    rows.iter().find(|row| cells.iter().all(|&(column, text)| row.text(column) == text)).unwrap()
}

fn width(row: &Row, [low, high]: [&str; 2]) -> f64 {
    row.number(high) - row.number(low)
}

#[test]
fn each_point_is_the_patched_run_and_its_paired_difference_is_the_plain_one() {
    let desk = Desk::new();
    let plain = |patch: &str| {
        desk.rows(&format!("run jaina grave --strategy greedy -n 2500 --seed 1 {patch}")).remove(0)
    };
    let (rows, unpatched) = (desk.rows(LIFE), plain("").number("win_rate_a"));
    assert_eq!(
        rows.iter().map(|row| row.text("value")).collect::<Vec<_>>(),
        ["45", "85", "125", "165"]
    );
    for row in &rows {
        let patched = plain(&format!("--set jaina.life={}", row.text("value")));
        assert!(patched.0.iter().all(|(column, text)| row.text(column) == text), "{row:?}");
        assert!((row.number("delta") - (patched.number("win_rate_a") - unpatched)).abs() < 1e-9);
    }
    // Her own life changes no match, which only a paired interval can see.
    assert_eq!(rows[1].number("delta"), 0.0);
    assert!(
        width(&rows[1], ["delta_low", "delta_high"])
            < width(&rows[1], ["ci_low", "ci_high"]) / 10.0
    );
}

#[test]
fn a_mirror_comes_out_even_at_the_characters_own_value() {
    let desk = Desk::new();
    let summary = desk.yomi("sweep grave grave --vary a.life=72..108:12 -n 3000 --seed 1 --out it");
    let even = desk.csv("it/even.csv").remove(0);
    let [low, high] = ["even_low", "even_high"].map(|end| even.number(end));
    assert!(low < 90.0 && 90.0 < high && high - low < 8.0, "{even:?}");
    assert!(
        summary.contains(&format!("Even at a.life={:.1}", even.number("even_value"))),
        "{summary}"
    );
}

#[test]
fn the_row_for_all_pools_every_opponent_but_the_mirror() {
    let rows =
        Desk::new().rows("sweep rook all --vary rook.life=50 --vary b.life=60,70 -n 20 --seed 1");
    assert_eq!(rows.len(), 2 * 21);
    let of = |opponent| sum(&rows, "wins_a", &[("opponent", opponent), ("value_2", "70")]);
    assert_eq!(find(&rows, &[("character_b", "all")]).number("matches"), 19.0 * 20.0);
    assert_eq!(2.0 * of("all") + of("rook"), sum(&rows, "wins_a", &[("value_2", "70")]));
}

#[test]
fn sensitivity_nudges_every_number_and_ability_and_ranks_them() {
    let rows = Desk::new().rows("sweep jaina jaina --sensitivity --strategy greedy -n 30 --seed 1");
    assert!(rows.is_sorted_by(|one, next| one.number("delta").abs() >= next.number("delta").abs()));
    for (path, was, value) in [
        ("a.life", "85", "90"),
        ("a.J.charged_shot.speed", "4.6", "5.6"),
        ("a.4.attack.chip", "{red=3,black=0}", "{red=4,black=1}"),
        ("a.K.pump.damage", "7", "8"),
        ("a.unstable_power.life", "7", "8"),
        ("a.burning_vigor", "on", "off"),
    ] {
        let row = find(&rows, &[("path", path)]);
        assert_eq!(
            [row.text("was"), row.text("value"), row.text("character_b")],
            [was, value, "jaina"]
        );
    }
}

#[test]
fn every_character_has_nudges_that_all_apply_and_all_change_it() {
    for character in find_characters(&["all"]).unwrap() {
        let nudges = character.nudges();
        let switches = nudges.iter().filter(|nudge| nudge.value == "off").count();
        assert!(nudges.len() > 40 && switches == character.abilities().len(), "{}", character.id());
        for nudge in nudges {
            assert_ne!(character.patch(&nudge.path, &nudge.value).unwrap(), character, "{nudge:?}");
            assert_eq!(character.patch(&nudge.path, &nudge.was).unwrap(), character, "{nudge:?}");
        }
    }
}

#[test]
fn retraining_covers_the_unpatched_game_too_and_its_interval_holds_the_spread_of_its_seeds() {
    let desk = Desk::new();
    let retrain = "--strategy cfr --retrain --retrain-matches 100 --retrain-seeds 2";
    let rows = desk
        .rows(&format!("sweep jaina grave --vary a.life=60 {retrain} -n 300 --seed 1 --out it"));
    let bouts = desk.csv("it/matchups.csv");
    let strategies: Vec<_> = bouts.iter().map(|row| row.text("strategy_b")).collect();
    assert_eq!(strategies, [1, 1, 2, 2].map(|seed| format!("cfr[retrained {seed}]")));
    assert!(bouts.iter().all(|row| row.text("trained_a") == "true"));

    let [first, second] =
        [0, 2].map(|it| bouts[it + 1].number("win_rate_a") - bouts[it].number("win_rate_a"));
    // Student's t for one degree of freedom is 12.706.
    let (mean, margin) = ((first + second) / 2.0, 12.706 * (first - second).abs() / 2.0);
    assert!((rows[0].number("delta") - mean).abs() < 1e-9 && margin > 0.0);
    assert!(rows[0].number("delta_high") >= (mean + margin).min(1.0) - 1e-6);
    desk.refuses("replay it --row 1 --match 0", "not kept");
}

#[test]
fn a_point_of_a_sweep_can_be_replayed() {
    let desk = Desk::new();
    desk.yomi("sweep jaina grave --vary a.life=5,6 -n 5 --seed 1 --out it");
    let expected = desk.yomi("replay jaina grave --set a.life=6 --seed 1 --match 3");
    assert_eq!(desk.yomi("replay it --row 3 --match 3"), expected);
    assert_eq!(desk.yomi("replay it jaina[life=6] grave --match 3"), expected);
}

#[test]
fn an_axis_that_the_other_overwrites_is_refused_however_the_two_are_written() {
    let desk = Desk::new();
    let sweep = |b, first, second| format!("sweep jaina {b} --vary {first} --vary {second} -n 1");
    for (b, first, second) in [
        ("grave", "jaina.life=80,90", "a.life=10,20"),
        ("grave", "a.life=80", "Jai.LIFE=10,20"),
        ("all", "jaina.life=80,90", "a.life=10,20"),
        ("grave", "a.J.2.chip=1,2", "a.cards.jack.charged_shot.chip=3,4"),
        ("grave", "a.4.chip.red=1,2", "a.4.chip=3,4"),
        ("grave", "a.K.pump.max=1,2", "a.K.pump=none"),
        ("grave", "a.unstable_power.life=1,2", "a.unstable_power=off"),
    ] {
        desk.refuses(&sweep(b, first, second), "would do nothing in jaina against grave");
    }
    for (b, first, second) in [
        ("jaina", "jaina.life=80,90", "a.life=10,20"),
        ("grave", "a.4.chip=1,2", "a.4.chip.red=3,4"),
        ("grave", "a.unstable_power.life=+=1,-=1", "a.unstable_power=on,off"),
        ("grave", "jaina.life=80,90", "a.life+=1,2"),
    ] {
        assert_eq!(desk.rows(&sweep(b, first, second)).len(), 4);
    }
    desk.write("it.toml", "a = 'lum'\nb = 'rook'\n[sweep]\nvary = ['b.life=1,2', 'rook.life=3,4']");
    desk.refuses("experiment it.toml", "it.toml:3: varying `b.life` would do nothing");
}

#[test]
fn a_stored_sweep_from_before_there_were_steps_keeps_its_labels_and_its_meaning() {
    let point =
        |path, value| json!({ "patch": { "target": "jaina", "path": path, "value": value } });
    let points = [("life+", "5"), ("life -", "6"), ("life", "+7"), ("life*", "8")];
    let stored = json!({ "points": points.map(|(path, value)| point(path, value)) });
    let sweep: Sweep = serde_json::from_value(stored.clone()).unwrap();
    assert_eq!(serde_json::to_value(&sweep).unwrap(), stored);
    let [a, b] = ["jaina", "grave"].map(|id| find_characters(&[id]).unwrap());
    let lineup = Lineup::versus(&a, &b, &[]).unwrap();
    let plan = Plan::new(lineup, Default::default(), Rules::STANDARD, 1, 1).unwrap();
    let plan = plan.sweeping(sweep).unwrap();
    let jainas = plan.bouts()[1..].iter().map(|bout| &bout.pairing()[0]);
    assert_eq!(
        Vec::from_iter(jainas.map(|it| (it.label(), it.character().life()))),
        [
            ("jaina[life+=5]", 5),
            ("jaina[life -=6]", 6),
            ("jaina[life=+7]", 7),
            ("jaina[life*=8]", 8)
        ]
    );
}

#[test]
fn steps_give_what_their_values_give_in_flags_sweeps_and_files() {
    let desk = Desk::new();
    let wins = |rows: Vec<Row>| Vec::from_iter(rows.iter().map(|row| row.number("wins_a")));
    let sweep = |flags| desk.rows(&format!("sweep jaina grave {flags} -n 200 --seed 1"));
    let expected = wins(sweep("--set b.life=70 --vary a.life=65,85,105"));
    for flags in [
        "--set grave.life-=20 --vary a.life+=-20..20:20 --out it",
        "--set b.life=50 --set b.life+=20 --vary a.life-=20,0,-20",
    ] {
        assert_eq!(wins(sweep(flags)), expected, "{flags}");
    }
    let row = desk.csv("it/sweep.csv").remove(2);
    let cells = ["path", "value", "character_a"].map(|column| row.text(column));
    assert_eq!(cells, ["a.life+", "20", "jaina[life+=20]"]);
    assert!(desk.yomi("replay it --row 4 --match 0").contains("105"));
    for rest in [
        "patches = ['b.life-=20']\nsweep.vary = 'a.life += -20..20:20'",
        "[patches]\nb.life-=20\n[sweep.vary]\na.life += [-20, 0, 20]",
    ] {
        desk.write(
            "it.toml",
            &format!("a = 'jaina'\nb = 'grave'\nmatches = 200\nseed = 1\n{rest}"),
        );
        assert_eq!(wins(desk.rows("experiment it.toml")), expected, "{rest}");
    }
}

#[test]
fn a_signed_value_is_refused_with_both_readings() {
    let desk = Desk::new();
    let both = "write `life+=5` to add, or `life=5` to set";
    desk.refuses("run jaina grave --set jaina.life=+5", both);
    desk.refuses("sweep jaina grave --vary jaina.life=+5,+10", both);
    desk.refuses("sweep jaina grave --vary a.life=+5..+15:5", "write `a.life+=+5..+15:5` to add");
    desk.refuses("sweep jaina grave --vary a.life=-5..5", "write `a.life+=-5..5` to add");
    desk.write("it.toml", "a = 'jaina'\nb = 'grave'\n[patches]\na.life = +5");
    desk.refuses("experiment it.toml", both);
    desk.write("it.toml", "a = 'jaina'\nb = 'grave'\nsweep.vary.a.life = ['+=5', 90]");
    desk.refuses("experiment it.toml", "it.toml:3: `a.life` has both steps and values");
}
