//! What users have stored or built on. A fixture is of a release: add new ones, and never edit one.

use std::collections::BTreeSet;
use std::fs;

use serde_json::Value;
use yomi_sim::engine::{Action, Prompt};
use yomi_sim::strategies::observation;

use crate::support::Desk;

fn header(csv: &str) -> String {
    format!("{},", csv.lines().next().unwrap())
}

/// Plays the plan of `old` again, and checks that no file has lost or moved a column.
fn assert_columns_stay(desk: &Desk, command: &str) {
    desk.yomi(&format!("{command} --out new"));
    for name in desk.manifest("old")["files"].as_array().unwrap() {
        let [old, new] = ["old", "new"]
            .map(|it| header(&desk.read(&format!("{it}/{}", name.as_str().unwrap()))));
        assert!(new.starts_with(&old), "{name}: {new}");
    }
}

#[test]
fn a_chart_gives_its_page_and_its_sets() {
    let desk = Desk::with_fixture("chart", "old");
    desk.yomi("report old");
    let tiers = desk.read("old/charts/tiers.svg");
    assert!(tiers.contains("Played by greedy") && !tiers.contains("not measured"));
    assert!(desk.read("old/charts/learning.svg").contains("Win rate of table"));
    assert_eq!(desk.rows("sets old"), desk.csv("old/sets.csv"));
    assert_columns_stay(
        &desk,
        "matrix --characters grave,jaina --strategy greedy -n 5 --per-match",
    );
}

#[test]
fn a_retrained_sweep_gives_its_page() {
    let desk = Desk::with_fixture("sweep", "old");
    desk.yomi("report old");
    assert!(desk.read("old/report.html").contains("with 2 seeds"));
    assert_columns_stay(&desk, "sweep jaina grave --vary a.life=40,140 -n 5");
}

#[test]
fn a_round_robin_gives_its_page_and_the_matches_of_its_bot() {
    let desk = Desk::with_fixture("bot", "old");
    desk.yomi("report old");
    assert!(desk.read("old/charts/ratings.svg").contains("bot.py"));
    let row = desk.csv("old/matches.csv").remove(1);
    let story = desk.yomi("replay old --row 1 --match 1");
    assert!(
        story.contains(&format!("Round {}", row.text("rounds")))
            && story.contains("wins the match")
    );
    desk.write("bot.py", include_str!("../../examples/bot.py"));
    fs::write(
        desk.path("plan.toml"),
        "a = 'grave'\nb = 'grave'\nmatches = 2\nround_robin = ['exec:python3 bot.py', 'random']",
    )
    .unwrap();
    assert_columns_stay(&desk, "experiment plan.toml --allow-exec");
}

#[test]
fn a_shard_merges_with_its_rows_whatever_the_revision() {
    let desk = Desk::with_fixture("shard", "old");
    desk.yomi("merge old --out merged");
    assert!(desk.results("merged") == desk.results("old"));
    assert_eq!(desk.manifest("merged")["results_revision"], 1);
}

#[test]
fn training_resumes_from_its_checkpoint_with_its_curve() {
    let desk = Desk::new();
    desk.write("start.toml", include_str!("../../experiments/positions/wake-up.toml"));
    fs::write(desk.path("it.checkpoint"), include_bytes!("fixtures/table-1.checkpoint")).unwrap();
    let train = "train jaina grave --from start.toml --model mccfr -n 200k --out it";
    let output = desk.command(train).output().unwrap();
    assert!(String::from_utf8(output.stderr).unwrap().contains("Resuming after"));
    assert_eq!(desk.csv("it.curve.csv").len(), 20);
}

#[test]
fn each_command_still_prints_its_columns_first_and_in_order() {
    let desk = Desk::new();
    desk.write("savage.toml", include_str!("fixtures/savage-1.toml"));
    desk.write("stunt.toml", include_str!("fixtures/stunt-1.toml"));
    for line in include_str!("fixtures/columns-1.txt").lines() {
        let (command, old) = line.split_once(" -> ").unwrap();
        let new = header(&desk.yomi(&format!("{command} --format csv")));
        assert!(new.starts_with(&header(old)), "{command}: {new}");
    }
}

/// The path and the type of each value that is not null.
fn shapes(path: &str, value: &Value, found: &mut BTreeSet<String>) {
    let kind = match value {
        Value::Null => return,
        Value::Array(items) => return items.iter().for_each(|it| shapes(path, it, found)),
        Value::Object(keys) => {
            return keys.iter().for_each(|(key, it)| shapes(&format!("{path}.{key}"), it, found));
        }
        Value::Bool(_) => "flag",
        Value::Number(_) => "number",
        Value::String(_) => "text",
    };
    found.insert(format!("{path} {kind}"));
}

/// Each message is known by its `tag`.
#[track_caller]
fn assert_keys_stay(fixture: &str, tag: &str, messages: &[Value]) {
    let mut found = BTreeSet::new();
    messages.iter().for_each(|it| shapes(it[tag].as_str().unwrap(), it, &mut found));
    let lost: Vec<_> = fixture.lines().filter(|&line| !found.contains(line)).collect();
    assert!(lost.is_empty(), "{lost:?}");
}

#[test]
fn a_bot_is_still_sent_each_key() {
    let desk = Desk::new();
    desk.write("bot.py", include_str!("fixtures/faulty_bot.py"));
    let mut run = desk.command("run grave jaina --vs random -n 30 --seed 1 --threads 1 --strategy");
    let sent = run.arg("exec:python3 bot.py record never").output().unwrap().stderr;
    let messages = serde_json::Deserializer::from_slice(&sent).into_iter().map(Result::unwrap);
    assert_keys_stay(include_str!("fixtures/bot-keys-1.txt"), "type", &Vec::from_iter(messages));
}

#[test]
fn a_replay_still_has_each_key() {
    let desk = Desk::new();
    let events = (0..6).flat_map(|number| {
        let replay = format!("replay grave jaina --vs cfr --seed 1 --match {number} --format json");
        serde_json::from_str::<Vec<Value>>(&desk.yomi(&replay)).unwrap()
    });
    assert_keys_stay(include_str!("fixtures/event-keys-1.txt"), "event", &Vec::from_iter(events));
}

/// Networks that users have trained depend on these, and so do logs.
#[test]
fn observations_prompts_and_actions_keep_their_numbers() {
    let fields = observation::fields().map(|(name, place)| format!("field {name} {place:?}"));
    let prompts = Prompt::ALL.iter().map(|it| format!("prompt {} {}", it.id(), it.index()));
    let actions = (0..Action::COUNT).filter_map(Action::from_index);
    let actions = actions.map(|it| format!("action {it:?} {}", it.index()));
    let sizes = format!("sizes {} {}", observation::LEN, Action::COUNT);
    let found: BTreeSet<_> = fields.chain(prompts).chain(actions).chain([sizes]).collect();
    for line in include_str!("fixtures/numbers-1.txt").lines() {
        assert!(found.contains(line), "{line}");
    }
}
