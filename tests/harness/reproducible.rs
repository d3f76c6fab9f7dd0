//! Same seed, same bytes.

use crate::support::{Desk, Row};

const RUN: &str = "matrix --characters grave,lum --strategy random --vs greedy -n 2500 --per-match";

#[test]
fn every_csv_is_byte_identical_at_1_2_and_7_threads() {
    let desk = Desk::new();
    let [one, two, seven] = ["1", "2", "7"].map(|threads| {
        desk.yomi(&format!("{RUN} --seed 5 --threads {threads} --out {threads}"));
        assert_eq!(desk.manifest(threads)["timing"]["threads"].to_string(), threads);
        desk.results(threads)
    });
    assert_eq!(one.len(), 7);
    assert!(one == two && one == seven);
}

#[test]
fn no_strategy_carries_anything_from_one_match_to_the_next() {
    let desk = Desk::new();
    for strategy in yomi_strategies::Spec::all() {
        let run = format!("run grave jaina --strategy {strategy} -n 4100 --seed 5");
        let [one, seven] = [1, 7].map(|threads| desk.rows(&format!("{run} --threads {threads}")));
        assert_eq!(one, seven);
    }
}

#[test]
fn portable_bit_operations_give_the_same_bytes() {
    let desk = Desk::new();
    desk.yomi(&format!("{RUN} --seed 5 --out tuned"));
    let mut portable = desk.command(&format!("{RUN} --seed 5 --out portable"));
    assert!(portable.env("YOMI_PORTABLE", "1").output().unwrap().status.success());
    assert!(desk.results("tuned") == desk.results("portable"));
}

#[test]
fn portable_vectors_train_and_play_the_same_bytes() {
    let desk = Desk::new();
    for command in ["train lum rook --start cfr -n 300", "run lum all --strategy cfr -n 50"] {
        let name = &command[..3];
        desk.yomi(&format!("{command} --seed 5 --out {name}-tuned"));
        let mut portable = desk.command(&format!("{command} --seed 5 --out {name}-portable"));
        assert!(portable.env("YOMI_PORTABLE", "1").output().unwrap().status.success());
    }
    assert!(desk.bytes("tra-tuned") == desk.bytes("tra-portable"));
    assert!(desk.results("run-tuned") == desk.results("run-portable"));
}

#[test]
fn a_run_with_no_seed_shows_and_records_one_that_repeats_it() {
    let desk = Desk::new();
    let run = "run grave jaina -n 200 --per-match --format csv";
    let shown = desk.command(&format!("{run} --out first")).output().unwrap().stderr;
    let seed = desk.manifest("first")["plan"]["seed"].to_string();
    assert!(String::from_utf8(shown).unwrap().contains(&format!("--seed {seed}")));

    desk.yomi(&format!("{run} --out again --seed {seed}"));
    desk.yomi(&format!("{run} --out other"));
    assert!(desk.results("first") == desk.results("again"));
    assert!(desk.results("first") != desk.results("other"));
}

#[test]
fn b_against_a_is_the_mirror_image_of_a_against_b() {
    let desk = Desk::new();
    desk.yomi("run grave rook --strategy random --vs greedy -n 1500 --seed 2 --out there");
    desk.yomi("run rook grave --strategy greedy --vs random -n 1500 --seed 2 --out back");
    let [there, back] =
        ["there", "back"].map(|it| desk.csv(&format!("{it}/matchups.csv")).remove(0));
    for (one, other) in [("wins_a", "wins_b"), ("wins_b", "wins_a"), ("draws", "draws")] {
        assert_eq!(there.text(one), back.text(other));
    }
    assert!((there.number("ci_low") + back.number("ci_high") - 1.0).abs() < 1e-9);

    for file in ["combos", "moves", "situations", "abilities"] {
        let side = |folder: &str, side: &str| -> Vec<Row> {
            let rows = desk.csv(&format!("{folder}/{file}.csv")).into_iter();
            let rows = rows.filter(|row| row.text("side") == side);
            rows.map(|row| row.without(&["character_", "strategy_", "side"])).collect()
        };
        assert!(!side("there", "a").is_empty());
        assert_eq!(side("there", "a"), side("back", "b"), "{file}");
        assert_eq!(side("there", "b"), side("back", "a"), "{file}");
    }
}

#[test]
fn a_matchup_has_the_same_rows_alone_and_in_a_matrix() {
    let desk = Desk::new();
    desk.yomi("run jaina rook -n 1200 --seed 3 --per-match --out alone");
    desk.yomi("matrix --characters grave,jaina,rook -n 1200 --seed 3 --per-match --out matrix");
    for file in desk.results("alone").keys() {
        let mut rows = desk.csv(&format!("matrix/{file}"));
        rows.retain(|row| row.text("character_a") == "jaina" && row.text("character_b") == "rook");
        assert!(!rows.is_empty() && rows == desk.csv(&format!("alone/{file}")), "{file}");
    }
}
