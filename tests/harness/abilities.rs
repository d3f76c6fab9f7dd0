//! `yomi abilities`, and written abilities in results and replays.

use yomi_engine::Ability;

use crate::support::{Desk, sum};

fn desk_with_examples() -> Desk {
    let desk = Desk::new();
    desk.write("ilsa.toml", include_str!("../../examples/characters/ilsa.toml"));
    desk.write("bram.toml", include_str!("../../examples/characters/bram.toml"));
    desk
}

#[test]
fn the_list_has_every_ability_with_its_rules_and_its_text() {
    let rows = Desk::new().rows("abilities");
    assert!(Ability::ALL.iter().all(|it| rows.iter().any(|row| row.text("ability") == it.id())));
    for row in &rows {
        assert_eq!(row.text("rules").is_empty(), row.text("native") == "true");
        assert!(row.text("text").ends_with('.') && !row.text("text").contains('{'));
    }
    let row = rows.iter().find(|row| row.text("ability") == "generals_armor").unwrap();
    let expected = ["onimaru", "always: this endures normal attack - knockdown"];
    assert_eq!([row.text("character"), row.text("rules")], expected);
}

#[test]
fn a_printed_ability_can_be_pasted_edited_and_played() {
    let desk = Desk::new();
    let table = desk
        .yomi("abilities Martial-Mastery")
        .replace("show foe hand", "deal 200")
        .replace("rank = 7", "rank = 4");
    desk.write("mine.toml", &format!("format = 2\nextends = \"rook\"\nid = \"mine\"\n{table}"));
    let rows = desk.rows("abilities mine.toml");
    let text = rows.iter().find(|row| row.text("ability") == "martial_mastery").unwrap();
    assert!(text.text("text").contains("deal 200 damage"), "{}", text.text("text"));
    desk.yomi("run mine.toml grave -n 100 --seed 1 --strategy heuristic --out out");
    // Every use is a knockout.
    let uses = sum(
        &desk.csv("out/abilities.csv"),
        "uses",
        &[("ability", "martial_mastery"), ("character", "mine")],
    );
    let wins = sum(&desk.csv("out/matchups.csv"), "wins_a", &[]);
    assert!(uses > 50.0 && uses <= wins, "{uses} uses, {wins} wins");
}

#[test]
fn an_unknown_name_gets_the_nearest_ability() {
    Desk::new().refuses("abilities martial_mistery", "did you mean `martial_mastery`?");
}

#[test]
fn written_abilities_go_by_their_own_names_in_either_seat() {
    let desk = desk_with_examples();
    desk.yomi("run ilsa.toml bram.toml -n 200 --seed 1 --strategy heuristic --out one");
    desk.yomi("run bram.toml ilsa.toml -n 200 --seed 1 --strategy heuristic --out other");
    for id in ["trim_the_wick", "flare", "lights_out", "toll", "shut_the_gate", "count_the_takings"]
    {
        let [one, other] = ["one", "other"]
            .map(|out| sum(&desk.csv(&format!("{out}/abilities.csv")), "uses", &[("ability", id)]));
        assert!(one > 0.0 && one == other, "{id}: {one}, {other}");
    }
    let replays = |flags: &str| -> String {
        (0..5).map(|number| desk.yomi(&format!("replay one --match {number} {flags}"))).collect()
    };
    let (told, json) = (replays(""), replays("--format json"));
    assert!(told.contains("Bram uses Toll") && !told.contains("written"), "{told}");
    assert!(json.contains("\"toll\"") && !json.contains("written"));
    assert!(desk.yomi("characters ilsa.toml").contains("Flare (7, from the hand: combat reveal)"));
}

#[test]
fn a_report_reads_written_abilities_back_by_their_own_ids() {
    let desk = desk_with_examples();
    let runs = [
        "matrix --characters ilsa.toml,bram.toml",
        "sweep ilsa.toml bram.toml --vary a.life=50,60",
    ];
    for (run, out) in runs.into_iter().zip(["chart", "sweep"]) {
        desk.yomi(&format!("{run} -n 20 --seed 1 --strategy heuristic --out {out}"));
        desk.yomi(&format!("report {out}"));
        assert!(desk.read(&format!("{out}/report.html")).contains("trim the wick"), "{run}");
    }
}
