//! Other programs as strategies, and all that they can do wrong.

use std::io::Read;
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Output};

use serde_json::Value;

use crate::signals::{Running, comes_true};
use crate::support::Desk;

/// One life each makes a match a few decisions long.
const SHORT: &str = "run grave jaina --set a.life=1 --set b.life=1 --seed 1 --vs random";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("bot.py", include_str!("../../examples/bot.py"));
    desk.write("faulty bot.py", include_str!("fixtures/faulty_bot.py"));
    desk
}

fn with_bot(desk: &Desk, arguments: &str, fault: &str) -> Command {
    let mut command = desk.command(arguments);
    command.args(["--strategy", &format!("exec:python3 'faulty bot.py' {fault}")]);
    command
}

/// `command`, started by a program that then becomes it.
fn launched(launcher: &[&str], command: &Command) -> Command {
    let mut launch = Command::new(launcher[0]);
    launch.args(&launcher[1..]).arg(command.get_program()).args(command.get_args());
    launch.current_dir(command.get_current_dir().unwrap());
    launch
}

/// The message of a run that a bot ends.
#[track_caller]
fn failure(command: &mut Command) -> String {
    let Output { status, stdout, stderr } = command.output().unwrap();
    let message = String::from_utf8(stderr).unwrap();
    assert_eq!((status.code(), stdout.len()), (Some(1), 0), "{message}");
    message
}

/// How many processes the bots have been, none of which may be left.
#[track_caller]
fn ended_processes(desk: &Desk) -> usize {
    let pids = std::fs::read_dir(desk.path("pids")).unwrap().map(|it| it.unwrap().file_name());
    let has_ended = |pid: &std::ffi::OsString| {
        let state = Command::new("ps").args(["-o", "stat=", "-p"]).arg(pid).output().unwrap();
        matches!(state.stdout.trim_ascii(), [] | [b'Z', ..])
    };
    pids.inspect(|pid| assert!(comes_true(|| has_ended(pid)), "{pid:?} is still running")).count()
}

#[test]
fn the_example_bot_beats_random() {
    let desk = desk();
    let mut command = desk.command("run grave grave --vs random -n 100 --seed 1 --format json");
    let output = command.args(["--strategy", "exec:python3 bot.py"]).output().unwrap();
    let rows: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(rows[0]["strategy_a"], "exec:python3 bot.py");
    assert!(rows[0]["ci_low"].as_f64().unwrap() > 0.5, "{rows}");
}

#[test]
fn a_worker_keeps_one_process_and_threads_change_no_byte() {
    let [one, three] = [1, 3].map(|threads| {
        let desk = desk();
        let arguments = format!("{SHORT} -n 4500 --threads {threads} --out results");
        assert!(with_bot(&desk, &arguments, "none none").output().unwrap().status.success());
        assert!((1..=threads).contains(&ended_processes(&desk)));
        assert!(desk.path("finished").exists(), "it had no time to finish");
        desk.results("results")
    });
    assert!(one == three && one.contains_key("matches.csv"));
}

#[test]
fn a_bot_is_told_the_protocol_the_matchup_and_each_match() {
    let desk = desk();
    let arguments = "run grave jaina --vs random -n 2 --seed 1 --out results";
    let said =
        String::from_utf8(with_bot(&desk, arguments, "record none").output().unwrap().stderr);
    let lines = said.iter().flat_map(|it| it.lines()).map_while(|it| serde_json::from_str(it).ok());
    let mut messages: Vec<Value> = lines.collect();
    messages.dedup_by_key(|it| it["type"].clone());
    let types = Vec::from_iter(messages.iter().map(|it| it["type"].as_str().unwrap()));
    assert_eq!(types, ["hello", "matchup", "start", "decide", "end", "start", "decide", "end"]);
    let [hello, matchup, _, decide, .., end] = &messages[..] else { unreachable!() };
    assert_eq!((&hello["protocol"], &matchup["opponent"]["id"]), (&1.into(), &"jaina".into()));
    let (view, cards) = (&decide["view"], |it: &Value| it.as_array().unwrap().len());
    assert_eq!((&view["prompt"], &view["me"]["life"]), (&"combat_card".into(), &90.into()));
    assert_eq!([&view["me"]["hand"], &view["opponent"]["hand"]].map(cards), [7, 0]);
    assert_eq!(
        (cards(&view["opponent"]["deck"]), &view["opponent"]["sizes"]["hand"]),
        (0, &7.into())
    );
    assert_eq!(end["winner"], desk.csv("results/matches.csv")[1].text("winner"));
}

#[test]
fn a_bot_that_hangs_exits_or_talks_nonsense_ends_the_run_and_is_named() {
    for (fault, number, words) in [
        ("hang 7", 7, "gave no answer in 3 s"),
        ("hang hello", 0, "gave no answer in 3 s"),
        ("exit 7", 7, "exited without an answer (exit status: 3)"),
        ("abandon 7", 7, "exited without an answer (exit status: 3)"),
        ("nonsense 7", 7, "said `I \\u{1b}[31mresign`; answer with one line like {\"action\""),
        ("illegal 7", 7, "said `{\"action\": 175}`, which is not legal"),
        ("flood 7", 7, "wrote a line of over 64 KiB"),
        ("newer hello", 0, "speaks protocol 2"),
    ] {
        let desk = desk();
        let arguments = format!("{SHORT} -n 1e9 --threads 2 --bot-timeout 3");
        let message = failure(&mut with_bot(&desk, &arguments, fault));
        let place = format!("{fault}` failed in match {number} of grave[life=1] against jaina");
        assert!(message.contains(&place) && message.contains(words), "{message}");
        assert!(ended_processes(&desk) > 0);
    }
}

#[test]
fn the_blocks_before_a_failure_are_kept_and_the_run_resumes() {
    let (desk, arguments) = (desk(), format!("{SHORT} -n 3500 --threads 2 --out"));
    failure(&mut with_bot(&desk, &format!("{arguments} broken"), "exit 2500"));
    desk.write("mended", "");
    let [resumed, _] = ["broken", "whole"]
        .map(|out| with_bot(&desk, &format!("{arguments} {out}"), "exit 2500").output().unwrap());
    assert!(String::from_utf8(resumed.stderr).unwrap().contains("Resuming after 2,000 matches"));
    assert!(desk.results("broken") == desk.results("whole"));
}

#[test]
fn no_child_outlives_ctrl_c_or_the_run() {
    for arguments in [
        "run grave jaina -n 1e9",
        "run grave jaina --dry-run",
        "replay grave jaina --match 0",
        "exploit grave jaina",
    ] {
        let desk = desk();
        let command = with_bot(&desk, &format!("{arguments} --bot-timeout 3000"), "hang 0");
        let output = Running::until(command, || desk.path("hanging").exists()).interrupt();
        assert_eq!(output.status.code(), Some(130), "{arguments}: {output:?}");
        assert!(ended_processes(&desk) > 1);
    }
    let desk = desk();
    assert!(
        with_bot(&desk, &format!("{SHORT} -n 1"), "linger none").output().unwrap().status.success()
    );
    assert_eq!(ended_processes(&desk), 1);
}

#[test]
fn a_bot_that_exits_is_not_waited_for_though_its_child_holds_the_pipe() {
    let (desk, arguments) = (desk(), format!("{SHORT} -n 1 --bot-timeout 3000"));
    let mut run = Running::until(with_bot(&desk, &arguments, "abandon 0"), || true);
    assert!(comes_true(|| run.child().try_wait().unwrap().is_some()));
    assert_eq!((run.output().status.code(), ended_processes(&desk)), (Some(1), 2));
}

#[test]
fn no_child_outlives_a_closed_terminal_or_a_kill() {
    for (name, number) in [("HUP", 1), ("KILL", 9)] {
        let desk = desk();
        let yomi = with_bot(&desk, &format!("{SHORT} -n 1 --bot-timeout 3000"), "hang 0");
        // The tests may themselves be running under nohup.
        let heed = "import os, signal, sys; signal.signal(signal.SIGHUP, signal.SIG_DFL); \
                    os.execv(sys.argv[1], sys.argv[1:])";
        let command = launched(&["python3", "-c", heed], &yomi);
        let mut run = Running::until(command, || desk.path("hanging").exists());
        run.send(&[name]);
        assert_eq!(run.child().wait().unwrap().signal(), Some(number));
        assert_eq!(ended_processes(&desk), 2);
    }
}

#[test]
fn a_run_under_nohup_and_its_bots_go_on_when_the_terminal_closes() {
    let desk = desk();
    let yomi = with_bot(&desk, &format!("{SHORT} -n 9 --bot-timeout 3000 --out it"), "pause 0");
    let run = Running::until(launched(&["nohup"], &yomi), || desk.path("hanging").exists());
    run.send(&["HUP"]);
    desk.write("mended", "");
    assert!(run.output().status.success());
    assert_eq!(desk.csv("it/matchups.csv")[0].number("matches"), 9.0);
}

#[test]
fn a_second_ctrl_c_ends_a_run_that_is_stalled_on_a_full_pipe_and_leaves_no_bot() {
    let desk = desk();
    let arguments = "matrix --vs random --rules beginner -n 1 --threads 1 --format json --out it";
    let yomi = with_bot(&desk, arguments, "linger none");
    let command = launched(&["sh", "-c", "exec \"$@\" 2>said", "sh"], &yomi);
    let mut run = Running::until(command, || true);
    // The rest of its 400 rows is more than a pipe holds.
    run.child().stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    run.send(&["INT"]);
    assert!(comes_true(|| desk.read("said").contains("Ctrl-C again quits at once")));
    run.send(&["INT"]);
    assert!(comes_true(|| run.child().try_wait().unwrap().is_some()));
    assert_eq!((run.child().wait().unwrap().code(), ended_processes(&desk)), (Some(130), 1));
    assert_eq!(desk.csv("it/matchups.csv").len(), 400);
}

#[test]
fn a_best_response_learns_against_a_bot_and_reports_its_failure() {
    let arguments = "exploit grave jaina --set a.life=1 --set b.life=1 -n 40 --test-matches 20";
    assert!(with_bot(&desk(), arguments, "none none").output().unwrap().status.success());
    let message = failure(&mut with_bot(&desk(), arguments, "illegal None"));
    assert!(message.contains("failed in a training match of grave"), "{message}");
}

fn with_batch_bot(desk: &Desk, arguments: &str, wishes: &str, fault: &str) -> Command {
    desk.write("batch.py", include_str!("fixtures/batch_bot.py"));
    let mut command = desk.command(arguments);
    command.args(["--strategy", &format!("exec:python3 batch.py '{{{wishes}}}' {fault}")]);
    command
}

const WISHES: &str = r#""observation": true, "view": false, "batch": 16"#;

#[test]
fn a_bot_that_takes_batches_of_observations_plays_the_same_matches() {
    let (desk, arguments) = (desk(), "run grave jaina --vs greedy -n 40 --seed 1 --out");
    let said =
        with_batch_bot(&desk, &format!("{arguments} many"), WISHES, "none").output().unwrap();
    assert!(String::from_utf8_lossy(&said.stderr).contains("of 16\nbatch of 16\nbatch of 8\n"));
    with_bot(&desk, &format!("{arguments} one"), "none none").output().unwrap();
    let [many, one] = ["many", "one"].map(|out| {
        Vec::from_iter(
            desk.csv(&format!("{out}/matches.csv")).iter().map(|it| it.without(&["strategy"])),
        )
    });
    assert!(many == one && many.len() == 40);
}

#[test]
fn a_bad_wish_or_a_bad_batch_is_named() {
    for (wishes, fault, words) in [
        (WISHES, "short", "gave 4 actions for 5 decisions"),
        (WISHES, "illegal", "match 4 of grave[life=1] against jaina[life=1]"),
        (WISHES, "illegal", "said 175 at index 4, which is not legal"),
        (r#""batch": 0"#, "none", "make `batch` true, or the most"),
        (r#""observation": "yes""#, "none", "make `observation` true or false"),
        (r#""view": false"#, "none", "ask for the `view`, the `observation` or both"),
    ] {
        let message =
            failure(&mut with_batch_bot(&desk(), &format!("{SHORT} -n 5"), wishes, fault));
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn training_is_tested_against_a_bot_whose_failure_shows_before_it_starts() {
    let (desk, train) = (desk(), "train grave jaina --model mccfr --set a.life=1 --set b.life=1");
    let command = |matches: &str, fault: &str| {
        let mut command = desk.command(&format!("{train} -n {matches} --out it.policy"));
        command.args(["--test-against", &format!("exec:python3 'faulty bot.py' {fault}")]);
        command
    };
    assert!(failure(&mut command("1e12", "exit 0")).contains("failed in test match 0 of grave"));
    assert!(command("100", "none none").output().unwrap().status.success());
    let column = "win_rate_vs_exec:python3 'faulty bot.py' none none";
    assert!(desk.csv("it.policy.curve.csv")[0].number(column) > 0.0);
}

#[test]
fn a_bots_match_is_replayed_from_its_actions_and_starts_nothing() {
    let (desk, game) = (desk(), "grave jaina --vs random --seed 1");
    with_bot(&desk, &format!("run {game} -n 3 --out results"), "none none").output().unwrap();
    let live = with_bot(&desk, &format!("replay {game} --match 2"), "none none").output().unwrap();
    std::fs::remove_file(desk.path("faulty bot.py")).unwrap();
    let story = desk.yomi("replay results --match 2");
    assert!(story.contains("wins the match") && story.as_bytes() == live.stdout);

    let mut manifest = desk.manifest("results");
    manifest["plan"]["outside"] = Value::Array(Vec::new());
    desk.write("results/run.json", &manifest.to_string());
    desk.refuses("replay results --match 2", "is not one of yomi's strategies");
}

#[test]
fn an_experiment_starts_a_program_only_if_allowed_and_with_no_shell() {
    let desk = desk();
    desk.write("lab/faulty.py", include_str!("fixtures/faulty_bot.py"));
    for key in ["strategy = ", "vs = ", "round_robin = ['random', "] {
        let end = if key.contains('[') { "]" } else { "" };
        let command = "' EXEC: python3 faulty.py none a,b; touch $PWD/shell'";
        desk.write(
            "lab/it.toml",
            &format!("a = 'grave'\nb = 'lum'\n{key}{command}{end}\nmatches = 1"),
        );
        desk.refuses("experiment lab/it.toml --dry-run", "lab/it.toml:3: `EXEC: python3");
        desk.refuses("experiment lab/it.toml", "add --allow-exec");
    }
    assert!(!desk.path("lab/pids").exists());
    desk.yomi("experiment lab/it.toml --allow-exec");
    assert!(desk.path("lab/pids").exists() && !desk.path("lab/shell").exists());
}

#[test]
fn a_command_is_checked_before_play_and_its_name_holds_no_path() {
    let desk = desk();
    desk.refuses(
        "run grave jaina --strategy exec:no-such-bot",
        "there is no program `no-such-bot`",
    );
    desk.refuses("run grave jaina --strategy exec:bot.py", "put its interpreter first");
    desk.refuses("run grave jaina --strategy exec:'", "close each quote");
    desk.refuses("run grave jaina --bot-timeout 0", "from 0.001");
    let mut command = desk.command(&format!("{SHORT} -n 1 --format csv --strategy"));
    command.arg(format!("exec:python3 {}", desk.path("bot.py").display()));
    let text = String::from_utf8(command.output().unwrap().stdout).unwrap();
    assert!(text.contains(",exec:python3 bot.py [") && !text.contains('/'), "{text}");
}
