//! `yomi train`, and playing what it writes.

use std::fs;

#[cfg(unix)]
use crate::signals::Running;
use crate::support::Desk;

fn train(model: &str) -> String {
    format!("train --characters grave,lum --model {model} --seed 3")
}

fn files(desk: &Desk, name: &str) -> [Vec<u8>; 2] {
    assert!(!desk.path(&format!("{name}.checkpoint")).exists());
    [desk.bytes(name), desk.bytes(&format!("{name}.curve.csv"))]
}

#[test]
fn a_seed_gives_the_same_policy_and_curve_on_any_number_of_threads() {
    let desk = Desk::new();
    for model in ["cfr -n 500", "mccfr -n 5000"] {
        let [one, two, seven] = [1, 2, 7].map(|threads| {
            desk.yomi(&format!("{} --threads {threads} --out {threads} --force", train(model)));
            files(&desk, &threads.to_string())
        });
        assert!(one == two && one == seven, "{model}");
    }
}

#[cfg(unix)]
#[test]
fn training_that_is_interrupted_killed_and_resumed_equals_the_unbroken_one() {
    for model in ["cfr -n 3000", "mccfr -n 60k"] {
        let (desk, train) = (Desk::new(), train(model));
        desk.yomi(&format!("{train} --out whole"));
        let points =
            || fs::read_to_string(desk.path("broken.curve.csv")).map_or(0, |it| it.lines().count());
        let until = |lines| {
            Running::until(desk.command(&format!("{train} --out broken")), || points() >= lines)
        };

        assert_eq!(until(3).interrupt().status.code(), Some(130));
        drop(until(points() + 2));
        drop(until(points() + 1));
        assert!(!desk.path("broken").exists());
        // The checkpoint has the seed.
        let output = desk.command(&train.replace("--seed 3", "--out broken")).output().unwrap();
        assert!(String::from_utf8(output.stderr).unwrap().contains("Resuming after"));
        assert!(files(&desk, "broken") == files(&desk, "whole"), "{model}");
        assert_eq!(desk.csv("broken.curve.csv").len(), 20);
    }
}

#[test]
fn the_matchups_of_a_character_in_focus_are_played_twice_as_often() {
    let desk = Desk::new();
    desk.yomi(&format!("{} --focus LUM --out focused", train("cfr -n 200")));
    let policy = desk.bytes("focused");
    let header = policy.split(|&byte| byte == b'\n').nth(1).unwrap();
    let header: serde_json::Value = serde_json::from_slice(header).unwrap();
    let expected = serde_json::json!([[0, 0], [0, 1], [1, 1], [0, 1], [1, 1]]);
    assert_eq!(header["training"][0]["matchups"], expected);
    desk.refuses("train grave lum --focus rook --out other", "cannot focus on `rook`");
}

#[test]
fn the_curve_rises() {
    let curve = Desk::new().rows("train grave jaina -n 10k --seed 1 --out new.policy");
    let against_random = |point: usize| curve[point].number("win_rate_vs_random");
    assert!(against_random(19) > 0.8 && against_random(19) > against_random(0), "{curve:?}");
}

#[test]
fn other_work_is_replaced_only_by_force() {
    let desk = Desk::new();
    let train = "train grave jaina -n 40 --out a.policy";
    desk.yomi(&format!("{train} --seed 1"));
    let first = desk.bytes("a.policy");
    assert_eq!(desk.yomi(train), "");
    desk.refuses(&format!("{train} --seed 2"), "--force");
    assert!(desk.bytes("a.policy") == first);
    desk.yomi(&format!("{train} --seed 2 --force"));
    assert!(desk.bytes("a.policy") != first);
}

#[cfg(unix)]
#[test]
fn the_checkpoint_of_other_training_is_not_resumed() {
    let desk = Desk::new();
    let long = desk.command("train grave jaina -n 20k --seed 1 --out b.policy");
    Running::until(long, || desk.path("b.policy.checkpoint").exists()).interrupt();
    desk.refuses("train grave rook -n 20k --out b.policy", "other settings");
}

#[test]
fn bad_input_is_refused_before_any_training() {
    let desk = Desk::new();
    desk.write("late.toml", include_str!("../../experiments/positions/wake-up.toml"));
    for (arguments, words) in [
        ("grave jaina -n 0 --out x", "at least one match"),
        ("grave jaina -n 1e13 --out x", "at most"),
        ("grave jiana -n 1e12 --out x", "`jaina`"),
        ("grave --out x", "<B>"),
        ("grave jaina -n 1e12 --out no/such/folder", "cannot write"),
        ("grave jaina -n 1e12 --out .", "cannot write"),
        ("grave jaina -n 1e12 --out folder/", "cannot write"),
        ("grave all --from late.toml --out x", "for one matchup"),
        ("grave jaina --start greedy --out x", "does not learn"),
    ] {
        desk.refuses(&format!("train {arguments}"), words);
    }
}

#[test]
fn a_damaged_or_foreign_policy_file_is_refused_with_its_cause() {
    let desk = Desk::new();
    desk.yomi("train grave jaina -n 40 --seed 1 --out good");
    let good = desk.bytes("good");
    let changed = |place: usize, byte: u8| [&good[..place], &[byte], &good[place + 1..]].concat();
    // Whole by its checksum, but with a last row that more training would take to infinity.
    let format = yomi_trials::internal::Checksummed::new("policy", 1);
    let (header, body) = format.open::<serde_json::Value>(&good).unwrap();
    let huge = [&body[..body.len() - 65], &[0x7e], &body[body.len() - 64..]].concat();
    for (bytes, words) in [
        (format.seal(&header, &huge), "damaged"),
        (good[..good.len() - 1].to_vec(), "damaged"),
        (good[..20].to_vec(), "damaged"),
        (changed(good.len() / 2, !good[good.len() / 2]), "damaged"),
        (changed("yomi policy ".len(), b'7'), "format 7"),
        ([&good[..13], b"\r", &good[13..]].concat(), "line endings"),
        (b"format = 1\n".to_vec(), "not a yomi policy"),
        (Vec::new(), "not a yomi policy"),
    ] {
        fs::write(desk.path("bad"), bytes).unwrap();
        desk.refuses("run grave jaina --strategy cfr:bad", words);
    }
    desk.refuses("run grave jaina --strategy cfr:missing", "missing");
    desk.refuses("run grave jaina --strategy mccfr:good", "`cfr:good`");
}

#[test]
fn a_policy_off_its_training_says_so_and_names_a_command_that_puts_it_right() {
    let desk = Desk::new();
    let usual = desk.rows("run grave jaina --strategy cfr --vs greedy -n 10 --seed 1").remove(0);
    assert_eq!(["trained_a", "trained_b"].map(|column| usual.text(column)), ["true", ""]);

    let run = "run grave jaina --set jaina.life=90 --rules beginner -n 10 --seed 1";
    let output = desk.command(&format!("{run} --strategy cfr --out off")).output().unwrap();
    assert!(String::from_utf8(output.stdout).unwrap().contains("other rules"));
    assert_eq!(desk.csv("off/matchups.csv")[0].text("trained_b"), "false");
    assert!(desk.manifest("off")["warnings"][0].as_str().unwrap().contains("jaina[life=90]"));

    let warning = String::from_utf8(output.stderr).unwrap().replace('\'', "");
    let command = warning.lines().find_map(|line| line.strip_prefix("  yomi ")).unwrap();
    desk.yomi(&format!("{command} -n 64"));
    let output =
        desk.command(&format!("{run} --strategy cfr:tuned.policy --out on")).output().unwrap();
    assert!(!String::from_utf8(output.stderr).unwrap().contains("warning"));
    let row = desk.csv("on/matchups.csv").remove(0);
    assert_eq!(row.text("trained_b"), "true");
    assert!(!row.text("strategy_a").contains("tuned"), "no CSV holds a path");
}

#[test]
fn a_folder_replays_with_its_own_policy_or_not_at_all() {
    let desk = Desk::new();
    desk.yomi("train grave jaina -n 40 --seed 1 --out mine");
    desk.yomi("run grave jaina --strategy cfr:mine -n 5 --seed 1 --out results");
    let direct = desk.yomi("replay grave jaina --strategy cfr:mine --seed 1 --match 3");
    assert_eq!(desk.yomi("replay results --match 3"), direct);
    desk.yomi("train grave jaina -n 40 --seed 2 --out mine --force");
    desk.refuses("replay results --match 3", "no longer the policy");
}

#[test]
fn a_replay_shows_a_policys_probabilities_at_each_of_its_decisions() {
    let (desk, replay) =
        (Desk::new(), "replay lum quince --strategy cfr --vs greedy --seed 1 --match 0");
    let events: Vec<serde_json::Value> =
        serde_json::from_str(&desk.yomi(&format!("{replay} --format json"))).unwrap();
    let (own, other): (Vec<_>, Vec<_>) =
        events.iter().filter(|it| it["event"] == "chose").partition(|it| it["seat"] == "a");
    assert!(own.len() > 10 && other.iter().all(|it| it.get("probabilities").is_none()));
    for choice in own {
        let odds = choice["probabilities"].as_array().unwrap();
        let total: f64 = odds.iter().map(|it| it["probability"].as_f64().unwrap()).sum();
        assert!((total - 1.0).abs() < 1e-9);
        assert!(odds.iter().any(|it| it["choice"] == choice["choice"] && it["probability"] != 0.0));
    }
    let story = desk.yomi(replay);
    assert!(story.lines().filter(|line| line.contains("> Lum, ")).all(|line| line.ends_with("%)")));
}
