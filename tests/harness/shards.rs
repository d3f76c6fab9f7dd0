//! Shards, and `yomi merge`.

use crate::support::Desk;

const PLANS: [&str; 3] = [
    "matrix --characters grave,lum,rook --strategy random -n 1100 --seed 1 --per-match",
    "sweep jaina grave --vary a.life=60,90 --strategy greedy -n 1500 --seed 1 --per-match",
    "run grave jaina -n 3 --seed 1",
];

#[test]
fn seven_shards_merged_in_any_order_equal_the_unbroken_run() {
    for plan in PLANS {
        let desk = Desk::new();
        let whole = desk.yomi(&format!("{plan} --out whole"));
        for shard in 1..=7 {
            desk.yomi(&format!("{plan} --shard {shard}/7 --threads {shard} --out {shard}"));
        }
        for _ in 0..2 {
            assert_eq!(desk.yomi("merge 3 7 1 2 6 5 4 --out merged"), whole);
            assert!(desk.results("merged") == desk.results("whole"), "{plan}");
        }
        assert_eq!(desk.manifest("merged")["plan"], desk.manifest("whole")["plan"]);
    }
}

#[test]
fn merge_refuses_missing_repeated_foreign_and_damaged_shards_by_name() {
    let desk = Desk::new();
    for (folder, flags) in [
        ("one", "--seed 1 --shard 1/3"),
        ("two", "--seed 1 --shard 2/3 "),
        ("three", "--seed 1 --shard 3/3"),
        ("again", "--seed 1 --shard 2/3"),
        ("seed", "--seed 2 --shard 3/3"),
        ("half", "--seed 1 --shard 1/2"),
        ("whole", "--seed 1"),
    ] {
        desk.yomi(&format!("run grave jaina -n 9 {flags} --out {folder}"));
    }
    for (folders, words) in [
        ("one three", "shard 2/3 is missing"),
        ("two", "shards 1/3 and 3/3 are missing"),
        ("one two again three", "shard 2/3 is repeated, in `two` and `again`"),
        ("one two seed", "`seed` is a shard of another run than `one` (seed 2, not 1)"),
        ("seed one two", "`seed` is a shard of another run"),
        ("one two half", "`half` is a shard of another run than `one` (one of 2 shards"),
        ("one two whole", "`whole` is not a shard"),
        ("one two nowhere", "`nowhere` is not a shard"),
    ] {
        desk.refuses(&format!("merge {folders} --out merged"), words);
    }
    desk.refuses("merge one two three --out two --force", "`two` is one of the shards");
    let mut bytes = desk.bytes("two/tallies.checkpoint");
    bytes.truncate(bytes.len() - 1);
    std::fs::write(desk.path("two/tallies.checkpoint"), bytes).unwrap();
    desk.refuses("merge one two three --out merged", "two/tallies.checkpoint: it is damaged");
    assert!(!desk.path("merged").exists());

    desk.refuses("run grave jaina -n 9 --seed 1 --shard 2/3 --out one", "shard 1/3, not 2/3");
    desk.refuses("run grave jaina --shard 1/3 --out new", "--seed");
    desk.refuses("run grave jaina --shard 1/3 --seed 1", "--out");
    desk.refuses("run grave jaina --shard 0/3 --seed 1 --out new", "1/N to N/N");
}

#[test]
fn shards_without_rows_do_not_quietly_take_the_place_of_results_with_them() {
    let (desk, plan) = (Desk::new(), "run grave jaina -n 9 --seed 1");
    desk.yomi(&format!("{plan} --per-match --out whole"));
    desk.yomi(&format!("{plan} --shard 1/1 --out part"));
    let before = desk.results("whole");
    desk.refuses("merge part --out whole", "has the rows of --per-match");
    assert!(desk.results("whole") == before && !desk.path("whole/tallies.checkpoint").exists());
    desk.yomi("merge part --out whole --force");
    assert!(!desk.path("whole/matches.csv").exists());
    assert_eq!(desk.manifest("whole")["options"]["per_match"], false);
}

#[test]
fn merging_needs_neither_the_character_file_nor_the_policy() {
    let desk = Desk::new();
    desk.write("mine.toml", "extends = 'grave'\nid = 'mine'");
    desk.yomi("train mine.toml jaina --model mccfr -n 100 --out table");
    let plan = "run mine.toml jaina --strategy mccfr:table -n 10 --seed 1";
    for flags in ["--out whole", "--shard 1/2 --out 1", "--shard 2/2 --out 2"] {
        desk.yomi(&format!("{plan} {flags}"));
    }
    ["mine.toml", "table"].iter().for_each(|name| std::fs::remove_file(desk.path(name)).unwrap());
    desk.yomi("merge 1 2 --out merged");
    assert!(desk.results("merged") == desk.results("whole"));
}

/// What may befall a `matches.checkpoint`, and the words that name it.
fn spoilt(rows: &str) -> [(String, &'static str); 4] {
    let (start, end) = rows.split_at(rows.len() / 2);
    let mut swapped: Vec<_> = rows.split_inclusive('\n').collect();
    swapped.swap(3, 4);
    [
        (rows.replace('\n', "\r\n"), "matches.checkpoint: its line endings were converted"),
        (format!("{start}{}{}", "\0".repeat(64), &end[64..]), "it is damaged"),
        (swapped.concat(), "matches.checkpoint:4: it is damaged"),
        (start.into(), "it is damaged or cut short"),
    ]
}

#[test]
fn damaged_rows_are_neither_merged_nor_resumed_until_they_are_played_again() {
    let (desk, plan) = (Desk::new(), "run grave jaina -n 40 --seed 1 --per-match");
    for flags in ["--out whole", "--shard 1/2 --out 1", "--shard 2/2 --out 2"] {
        desk.yomi(&format!("{plan} {flags}"));
    }
    let rows = desk.read("2/matches.checkpoint");
    let other_winner = (rows.replacen(",a,", ",b,", 1), "matches.checkpoint: it is damaged");
    for (text, words) in spoilt(&rows).into_iter().chain([other_winner]) {
        desk.write("2/matches.checkpoint", &text);
        desk.refuses("merge 1 2 --out merged", words);
        desk.refuses(&format!("{plan} --shard 2/2 --out 2"), words);
    }
    assert!(!desk.path("merged").exists());
    desk.yomi(&format!("{plan} --shard 2/2 --out 2 --force"));
    desk.yomi("merge 1 2 --out merged");
    assert!(desk.results("merged") == desk.results("whole"));
}

#[test]
fn damaged_rows_of_the_first_release_show_though_they_have_no_checksum() {
    let desk = Desk::with_fixture("shard", "old");
    for (text, words) in spoilt(&desk.read("old/matches.checkpoint")) {
        desk.write("old/matches.checkpoint", &text);
        desk.refuses("merge old --out merged", words);
    }
}

#[test]
fn a_merge_writes_the_report_that_its_experiment_asks_for() {
    for report in [true, false] {
        let desk = Desk::new();
        desk.write(
            "it.toml",
            &format!("a = 'grave'\nb = 'lum'\nmatches = 9\nseed = 1\nreport = {report}"),
        );
        (1..=2).for_each(|it| {
            drop(desk.yomi(&format!("experiment it.toml --shard {it}/2 --out {it}")))
        });
        desk.yomi("merge 1 2 --out merged");
        assert_eq!(desk.path("merged/report.html").exists(), report);
    }
}
