//! Tables that are no longer those of their folder's run.json.

use crate::support::Desk;

const CHART: &str = "matrix --characters grave,jaina,rook -n 30";
const MISMATCH: &str = "it does not match run.json";

/// Makes a folder's record what the first release would have written.
fn drop_checksums(desk: &Desk, folder: &str) {
    let mut manifest = desk.manifest(folder);
    manifest.as_object_mut().unwrap().remove("checksums");
    desk.write(&format!("{folder}/run.json"), &manifest.to_string());
}

#[test]
fn sets_and_the_page_refuse_a_chart_that_has_lost_a_character() {
    let desk = Desk::new();
    desk.yomi(&format!("{CHART} --out it"));
    let text = desk.read("it/matchups.csv");
    let rest: String = text.split_inclusive('\n').filter(|row| !row.contains("rook")).collect();
    desk.write("it/matchups.csv", &rest);
    for command in ["sets it", "report it", "replay it --row 3 --match 0"] {
        desk.refuses(command, "rows are missing for `grave, heuristic, rook, heuristic");
    }
}

#[test]
fn no_table_of_the_page_may_be_emptied_cut_or_doubled_with_or_without_checksums() {
    for (command, tables) in [
        (CHART, "matchups tiers picks combos moves situations abilities rounds"),
        ("run grave lum --round-robin random,greedy -n 9", "ratings round_robin"),
        ("sweep jaina grave --vary a.life=9,99 --vary b.life=8,88 -n 9", "sweep even"),
    ] {
        let desk = Desk::new();
        desk.yomi(&format!("{command} --seed 1 --out it"));
        for has_checksums in [true, false] {
            desk.yomi("report it");
            for name in tables.split(' ').map(|table| format!("{table}.csv")) {
                let (path, text) = (format!("it/{name}"), desk.read(&format!("it/{name}")));
                let rows: Vec<_> = text.split_inclusive('\n').collect();
                let (last, all_but_last) = rows.split_last().unwrap();
                let mut spoilt = vec![String::new(), rows[0].into(), all_but_last.concat()];
                spoilt.push(all_but_last.concat() + &last[..last.len() / 2]);
                // Only a checksum shows combos that there never were.
                spoilt.extend((has_checksums || name != "combos.csv").then(|| text.clone() + last));
                for text in spoilt {
                    desk.write(&path, &text);
                    desk.refuses("report it", &name);
                }
                desk.write(&path, &text);
            }
            drop_checksums(&desk, "it");
        }
    }
}

#[test]
fn a_kill_between_the_renames_of_a_forced_run_shows() {
    let desk = Desk::new();
    desk.yomi(&format!("{CHART} --seed 1 --out it"));
    desk.yomi(&format!("{CHART} --seed 2 --out next"));
    // They are renamed in this order, and run.json after them all.
    for name in desk.manifest("next")["files"].as_array().unwrap() {
        let name = name.as_str().unwrap();
        desk.write(&format!("it/{name}"), &desk.read(&format!("next/{name}")));
        desk.refuses("sets it", MISMATCH);
        desk.refuses("report it", MISMATCH);
    }
    desk.yomi(&format!("{CHART} --seed 2 --out it --force"));
    assert_eq!(desk.yomi("sets it"), desk.yomi("sets next"));
}

#[test]
fn without_checksums_the_other_tables_show_matchups_of_another_seed() {
    for (plan, command) in [
        (CHART, "sets"),
        (CHART, "report"),
        ("run grave jaina -n 30", "report"),
        ("sweep grave jaina --vary a.life=70,80 -n 30", "report"),
    ] {
        let desk = Desk::new();
        desk.yomi(&format!("{plan} --seed 1 --out it"));
        desk.yomi(&format!("{plan} --seed 2 --out next"));
        drop_checksums(&desk, "it");
        desk.write("it/matchups.csv", &desk.read("next/matchups.csv"));
        desk.refuses(&format!("{command} it"), MISMATCH);
    }
}

#[test]
fn any_one_table_of_another_seed_is_refused() {
    let desk = Desk::new();
    desk.yomi(&format!("{CHART} --seed 1 --out it"));
    desk.yomi(&format!("{CHART} --seed 2 --out next"));
    for name in desk.manifest("it")["checksums"].as_object().unwrap().keys() {
        let (path, own) = (format!("it/{name}"), desk.read(&format!("it/{name}")));
        desk.write(&path, &desk.read(&format!("next/{name}")));
        desk.refuses("report it", &format!("{name}: {MISMATCH}"));
        desk.write(&path, &own);
    }
}

#[test]
fn an_edited_figure_is_refused_and_a_rounded_one_is_not() {
    let desk = Desk::new();
    desk.yomi(&format!("{CHART} --seed 1 --out it"));
    let (text, row) = (desk.read("it/tiers.csv"), desk.csv("it/tiers.csv").remove(0));
    let with_rate = |rate: String| text.replacen(row.text("win_rate"), &rate, 1);
    desk.write("it/tiers.csv", &with_rate(format!("{:.1}%", 100.0 * row.number("win_rate"))));
    desk.yomi("report it");
    desk.write("it/tiers.csv", &with_rate(format!("{:.3}", row.number("win_rate") + 0.002)));
    desk.refuses("report it", "the win rate is not the run's");

    desk.write("it/tiers.csv", &text);
    desk.write("it/abilities.csv", &desk.read("it/abilities.csv").replace("mastery,", "mastery,1"));
    desk.refuses("report it", &format!("abilities.csv: {MISMATCH}"));
}
