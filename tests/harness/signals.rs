//! Ctrl-C, closed pipes and full disks.

use std::process::{Child, Command, Output, Stdio};
use std::time::Duration;

use yomi_sim::engine::Rules;
use yomi_sim::trials::{Pool, Stop};
use yomi_sim::{Error, Lineup, Plan};

use crate::support::{Desk, parse_csv};

const RUN: &str = "run grave jaina --strategy random --seed 1 --per-match --format csv";

/// A run that is killed if its test fails.
pub(crate) struct Running(Option<Child>);

impl Running {
    /// Starts a run, and waits until some of its matches have reached the disk.
    fn start(desk: &Desk, flags: &str, folder: &str) -> Running {
        Running::start_with(desk, &format!("{RUN} {flags}"), folder)
    }

    fn start_with(desk: &Desk, command: &str, folder: &str) -> Running {
        let size =
            || desk.path(folder).join("matches.checkpoint").metadata().map_or(0, |it| it.len());
        let before = size();
        Running::until(desk.command(&format!("{command} --out {folder}")), || size() > before)
    }

    /// Starts a command, and waits until `is_ready`.
    pub(crate) fn until(mut command: Command, is_ready: impl Fn() -> bool) -> Running {
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        while !is_ready() {
            assert_eq!(child.try_wait().unwrap(), None, "the run ended by itself");
            std::thread::sleep(Duration::from_millis(2));
        }
        Running(Some(child))
    }

    pub(crate) fn interrupt(self) -> Output {
        self.signal("INT")
    }

    pub(crate) fn signal(self, name: &str) -> Output {
        self.send(&[name]);
        self.output()
    }

    /// Sends these signals, one straight after another.
    pub(crate) fn send(&self, names: &[&str]) {
        let id = self.0.as_ref().unwrap().id();
        let kills: Vec<_> = names.iter().map(|name| format!("kill -{name} {id}")).collect();
        assert!(Command::new("sh").args(["-c", &kills.join(" && ")]).status().unwrap().success());
    }

    pub(crate) fn child(&mut self) -> &mut Child {
        self.0.as_mut().unwrap()
    }

    pub(crate) fn output(mut self) -> Output {
        self.0.take().unwrap().wait_with_output().unwrap()
    }
}

/// Whether `condition` comes true. The limit of a minute only keeps a failure from hanging.
pub(crate) fn comes_true(mut condition: impl FnMut() -> bool) -> bool {
    (0..3000).any(|_| {
        std::thread::sleep(Duration::from_millis(20));
        condition()
    })
}

impl Drop for Running {
    fn drop(&mut self) {
        if let Some(child) = &mut self.0 {
            let _ = child.kill().and_then(|()| child.wait());
        }
    }
}

#[test]
fn an_interrupted_run_is_marked_partial_and_equals_a_shorter_run_of_whole_blocks() {
    let desk = Desk::new();
    let output = Running::start(&desk, "-n 1e12 --threads 3", "stopped").interrupt();
    assert_eq!(output.status.code(), Some(130));
    assert!(String::from_utf8(output.stderr).unwrap().contains("partial"));
    assert_eq!(desk.manifest("stopped")["partial"], true);

    let row = parse_csv(&String::from_utf8(output.stdout).unwrap()).remove(0);
    let played = row.number("matches");
    assert!(played > 0.0 && played % 1000.0 == 0.0 && row.text("partial") == "true", "{row:?}");

    desk.yomi(&format!("{RUN} -n {played} --out whole"));
    let mut expected = desk.results("whole");
    expected
        .entry("matchups.csv".into())
        .and_modify(|text| *text = text.replacen("false", "true", 1));
    assert!(desk.results("stopped") == expected);
}

#[test]
fn two_signals_at_once_as_timeout_sends_them_are_one_request_to_stop() {
    let desk = Desk::new();
    let run = Running::start(&desk, "-n 1e12", "stopped");
    run.send(&["INT", "TERM"]);
    assert_eq!(run.output().status.code(), Some(130));
    assert_eq!(desk.manifest("stopped")["partial"], true);
}

#[test]
fn a_stopped_dry_run_gives_no_estimate() {
    let roster = yomi_sim::find_characters(&["grave"]).unwrap();
    let lineup = Lineup::versus(&roster, &roster, &[]).unwrap();
    let strategies = ["random"; 2].map(|name| name.parse().unwrap());
    let plan = Plan::new(lineup, strategies, Rules::STANDARD, 1000, 1).unwrap();
    let pool = Pool::new(None, Stop::default()).unwrap();
    pool.stop().request();
    assert!(matches!(yomi_sim::internal::estimate(&plan, &pool), Err(Error::Interrupted)));
}

#[test]
fn a_shorter_interrupted_run_does_not_replace_a_longer_one() {
    let desk = Desk::new();
    Running::start(&desk, "-n 1e12", "results").interrupt();
    let mut manifest = desk.manifest("results");
    manifest["matches_played"] = 900_000_000_000u64.into();
    desk.write("results/run.json", &manifest.to_string());

    let output = Running::start(&desk, "-n 1e12", "results").interrupt();
    assert!(String::from_utf8(output.stderr).unwrap().contains("as they were"));
    assert_eq!(desk.manifest("results"), manifest);
}

#[test]
fn a_run_that_is_interrupted_and_killed_at_random_moments_equals_the_unbroken_one() {
    let mut stream = yomi_trials::Stream::new(1);
    for plan in [
        "matrix --characters grave,lum,rook --strategy random -n 9500",
        "sweep jaina grave --vary a.life=60,90 --strategy random -n 19500",
    ] {
        let (desk, mut resumptions) = (Desk::new(), 0);
        desk.yomi(&format!("{plan} --seed 1 --per-match --out whole"));
        let stopped = Running::start_with(&desk, &format!("{plan} --seed 1 --per-match"), "broken");
        assert_eq!(stopped.interrupt().status.code(), Some(130));
        desk.refuses("run grave jaina --out broken", "holds part of a different plan");
        // The checkpoint has the seed and --per-match. Later attempts last longer, so it ends.
        for attempt in 1.. {
            let mut command = desk.command(&format!("{plan} --out broken"));
            let mut child = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
            std::thread::sleep(Duration::from_millis(stream.below(200 + 20 * attempt).into()));
            child.kill().unwrap();
            let output = child.wait_with_output().unwrap();
            let said = String::from_utf8(output.stderr).unwrap();
            assert!(!said.contains("error"), "{said}");
            resumptions += u32::from(said.contains("Resuming after"));
            if output.status.success() {
                break;
            }
        }
        assert!(resumptions > 0 && !desk.path("broken/tallies.checkpoint").exists());
        assert!(desk.results("broken") == desk.results("whole"), "{plan}");
    }
}

#[test]
fn a_shard_that_is_terminated_keeps_its_matches_but_is_not_merged() {
    let desk = Desk::new();
    let output = Running::start(&desk, "-n 1e12 --shard 1/1", "part").signal("TERM");
    assert_eq!(output.status.code(), Some(130));
    assert!(desk.csv("part/matchups.csv")[0].number("matches") > 0.0);
    desk.refuses("merge part --out merged", "`part` has only part of shard 1/1");
}

#[test]
fn a_second_run_cannot_write_to_a_folder_in_use() {
    let desk = Desk::new();
    let _first = Running::start(&desk, "-n 1e12 --threads 1", "results");
    desk.refuses("run grave rook -n 1 --out results --force", "another run");
}

#[test]
fn a_closed_pipe_is_no_failure_and_loses_no_results() {
    let desk = Desk::new();
    for format in ["table", "csv", "json"] {
        let matrix = format!("matrix -n 1 --seed 1 --out {format}");
        for command in [&matrix, "replay grave jaina --seed 1 --match 0"] {
            let (reader, writer) = std::io::pipe().unwrap();
            drop(reader);
            let mut command = desk.command(&format!("{command} --format {format}"));
            let status = command.stdout(writer.try_clone().unwrap()).stderr(writer).status();
            assert_eq!(status.unwrap().code(), Some(0), "{command:?}");
        }
        assert_eq!(desk.csv(&format!("{format}/matchups.csv")).len(), 210);
    }
}

#[test]
fn a_full_disk_is_an_error_that_leaves_older_results_whole() {
    let desk = Desk::new();
    desk.yomi(&format!("{RUN} -n 10 --out results"));
    let before = (desk.results("results"), desk.manifest("results"));
    // A limit on the size of files fails a write just as a full disk does.
    let script =
        format!("trap '' XFSZ; ulimit -f 64; exec \"$0\" {RUN} -n 1e12 --out results --force");
    let mut shell = Command::new("sh");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_yomi")]).current_dir(desk.path(""));
    let output = shell.output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(
        String::from_utf8(output.stderr)
            .unwrap()
            .contains("cannot write results/matches.checkpoint")
    );
    assert!((desk.results("results"), desk.manifest("results")) == before);
}
