//! Result folders and their run.json.

use serde_json::{Value, json};

use crate::support::Desk;

const FIXTURE: &str = include_str!("fixtures/run-1.json");

#[test]
fn the_same_plan_runs_again_with_the_folders_seed_and_keeps_its_matches() {
    let desk = Desk::new();
    desk.yomi("run grave jaina -n 300 --per-match --out deep/results");
    let first = desk.results("deep/results");
    desk.write("deep/results/matchups.csv", "spoilt");
    desk.write("deep/results/.yomi-draft-killed", "left by a killed run");
    desk.yomi("run GRAVE Jaina -n 0.3k --threads 3 --out deep/results");
    assert!(desk.results("deep/results") == first);
}

#[test]
fn a_different_plan_is_refused_until_forced() {
    let desk = Desk::new();
    desk.yomi("run grave jaina -n 50 --seed 1 --per-match --out results");
    let first = desk.results("results");
    for (change, words) in [
        ("jaina -n 51", "matches 50, not 51"),
        ("jaina -n 50 --seed 2", "seed 1, not 2"),
        ("jaina -n 50 --rules beginner", "rules standard, not beginner"),
        ("jaina -n 50 --timeout cannot-draw", "time-out"),
        ("jaina -n 50 --vs random", "strategy B"),
        ("jaina -n 50 --set b.life=9", "other matchups"),
        ("rook -n 50", "--force"),
    ] {
        desk.refuses(&format!("run grave {change} --out results"), words);
    }
    assert!(desk.results("results") == first);

    desk.yomi("run grave rook -n 50 --out results --force");
    assert_eq!(desk.csv("results/matchups.csv")[0].text("character_b"), "rook");
    assert!(!desk.path("results/matches.csv").exists(), "the old plan's matches would mislead");
}

#[test]
fn editing_a_character_file_makes_a_different_plan() {
    let desk = Desk::new();
    desk.write("mine.toml", "extends = 'grave'\nid = 'mine'\n");
    desk.yomi("run mine.toml jaina -n 10 --out results");
    desk.write("mine.toml", "extends = 'grave'\nid = 'mine'\nlife = 80\n");
    desk.refuses("run mine.toml jaina -n 10 --out results", "edited");
}

#[test]
fn a_folder_of_other_files_is_refused_and_force_spares_them() {
    let desk = Desk::new();
    desk.write("thesis/matches.csv", "mine");
    desk.refuses("run grave jaina -n 10 --out thesis", "`matches.csv`");
    desk.yomi("run grave jaina -n 10 --out thesis --force");
    assert_eq!(desk.read("thesis/matches.csv"), "mine");

    desk.write("theirs/run.json", "{}");
    desk.refuses("run grave jaina -n 10 --out theirs", "not the record of a yomi run");
    desk.write("browsed/.DS_Store", "");
    desk.yomi("run grave jaina -n 10 --out browsed");
}

#[test]
fn run_json_keeps_the_shape_of_format_1() {
    let desk = Desk::new();
    desk.yomi("run grave jaina --set b.life=90 --vs greedy -n 20 --seed 7 --out new");
    let stable = |mut manifest: Value| {
        for varying in ["/version", "/results_revision", "/timing/threads", "/timing/seconds"] {
            manifest.pointer_mut(varying).unwrap().take();
        }
        for character in manifest["plan"]["characters"].as_array_mut().unwrap() {
            character["sha256"] = json!(character["sha256"].as_str().unwrap().len());
            character["toml"] =
                json!(character["toml"].as_str().map(|it| it.contains("life = 90")));
        }
        manifest
    };
    let mut new = desk.manifest("new");
    let checksums = new.as_object_mut().unwrap().remove("checksums").unwrap();
    assert_eq!(checksums.as_object().unwrap().len(), new["files"].as_array().unwrap().len());
    assert_eq!(stable(new), stable(serde_json::from_str(FIXTURE).unwrap()));
}

#[test]
fn a_stored_format_1_folder_still_opens_even_when_saved_by_an_editor() {
    let desk = Desk::new();
    desk.write("old/run.json", &format!("\u{feff}{}", FIXTURE.replace('\n', "\r\n")));
    desk.refuses("run grave jaina -n 20 --out old", "a different plan");
    desk.yomi("run grave jaina -n 20 --out old --force");
    assert_eq!(desk.manifest("old")["plan"]["seed"], 7);
}

#[test]
fn a_folder_that_this_version_would_play_differently_is_not_replayed() {
    let desk = Desk::new();
    desk.yomi("run grave jaina -n 5 --out results");
    let sound = desk.manifest("results");
    for (key, value, words) in [
        ("/format", json!(2), "format 2"),
        ("/results_revision", json!(0), "results revision 0"),
        ("/plan/characters/1/sha256", json!("00"), "`jaina` is no longer"),
        ("/plan/matchups/0/0", json!("rook"), "`rook` is not among"),
        ("/plan/matchups", json!(vec![["grave"; 2]; 4097]), "over 64 characters"),
        ("/plan/seed", json!("one"), "line 1"),
    ] {
        let mut changed = sound.clone();
        *changed.pointer_mut(key).unwrap() = value;
        desk.write("results/run.json", &changed.to_string());
        desk.refuses("replay results --match 0", words);
        desk.refuses("run grave jaina -n 5 --out results", "--force");
    }
}
