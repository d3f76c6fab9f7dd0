//! Two runs that would write the same output, and outputs that cannot be written.

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};

use crate::support::Desk;

/// A command that would go on for ever, and is killed when this is dropped.
struct Endless(Child);

impl Endless {
    /// Waits until it tells its seed, which it does once its output is its own.
    fn start(desk: &Desk, arguments: &str) -> Endless {
        let mut command = desk.command(arguments);
        command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped());
        let (mut run, mut said) = (Endless(command.spawn().unwrap()), String::new());
        BufReader::new(run.0.stderr.as_mut().unwrap()).read_line(&mut said).unwrap();
        assert!(said.to_lowercase().contains("seed"), "{said}");
        run
    }
}

impl Drop for Endless {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

#[test]
fn a_file_has_one_writer_at_a_time_and_a_killed_one_keeps_nobody_out() {
    let writers = [
        "train grave jaina --model mccfr -n 20 --force --out it",
        "exploit grave jaina -n 20 --test-matches 2 --force --gains it",
    ];
    for first in [
        "train grave jaina --model mccfr -n 1e9 --threads 1 --out it",
        "exploit grave jaina -n 1e9 --threads 1 --gains it",
        "play grave jaina --vs random --log ./it",
    ] {
        let desk = Desk::new();
        let running = Endless::start(&desk, first);
        for second in writers.into_iter().chain(["play grave jaina --force --log it"]) {
            desk.refuses(second, "another run is writing to file `it`");
        }
        desk.yomi(&format!("{}s-neighbour", writers[1]));
        drop(running);
        writers.iter().for_each(|second| drop(desk.yomi(second)));
        let names = std::fs::read_dir(desk.path("")).unwrap().map(|it| it.unwrap().file_name());
        assert_eq!(names.filter(|name| name.to_string_lossy().contains("lock")).count(), 0);
    }
}

#[test]
fn a_folder_has_one_writer_at_a_time_by_the_lock_of_a_file_in_it() {
    let (desk, plan) = (Desk::new(), "run grave jaina -n 5 --seed 1");
    desk.yomi(&format!("{plan} --out it"));
    desk.yomi(&format!("{plan} --shard 1/1 --out part"));
    let lock = std::fs::File::create(desk.path("it/.yomi-lock")).unwrap();
    lock.lock().unwrap();
    let writers = [&format!("{plan} --out it"), "merge part --out it", "report it"];
    for command in writers.into_iter().chain([&*format!("{plan} --out it --dry-run")]) {
        desk.refuses(command, "another run is writing to folder `it`");
    }
    lock.unlock().unwrap();
    drop(lock);
    writers.iter().for_each(|command| drop(desk.yomi(command)));
    assert!(!desk.path("it/.yomi-lock").exists());
}

#[test]
fn a_folder_that_cannot_be_locked_is_not_written() {
    let desk = Desk::new();
    std::fs::create_dir_all(desk.path("it/.yomi-lock")).unwrap();
    desk.refuses("run grave jaina -n 5 --out it", "cannot write to folder `it`");
}

#[test]
fn a_dry_run_refuses_a_folder_that_the_run_could_not_make_and_makes_none() {
    let desk = Desk::new();
    desk.write("file", "");
    for out in ["file", "file/results", "file/deep/results", &"long".repeat(100)] {
        for flag in ["--dry-run", ""] {
            desk.refuses(
                &format!("run grave jaina -n 5 --out {out} {flag}"),
                "cannot write to folder",
            );
        }
    }
    desk.yomi("run grave jaina -n 5 --out new/results --dry-run");
    assert_eq!(std::fs::read_dir(desk.path("")).unwrap().count(), 1);
}

#[test]
fn one_thread_at_a_time_holds_a_lock_that_is_taken_and_dropped_without_pause() {
    use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
    let (desk, is_held) = (Desk::new(), AtomicBool::new(false));
    let contend = || {
        for _lock in
            (0..5000).filter_map(|_| yomi_sim::internal::OutputLock::folder(&desk.path("it")).ok())
        {
            assert!(!is_held.swap(true, SeqCst));
            std::thread::yield_now();
            is_held.store(false, SeqCst);
        }
    };
    std::thread::scope(|scope| (0..4).for_each(|_| drop(scope.spawn(contend))));
}
