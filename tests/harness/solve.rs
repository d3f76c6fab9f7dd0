//! `yomi solve`.

use crate::support::{Desk, Row, parse_csv};

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("bluff.toml", include_str!("../../experiments/positions/joker-bluff.toml"));
    desk.write("wake-up.toml", include_str!("../../experiments/positions/wake-up.toml"));
    desk
}

fn last_row(desk: &Desk, arguments: &str) -> Row {
    desk.rows(&format!("solve {arguments}")).pop().unwrap()
}

#[test]
fn the_rows_follow_openspiels_figures_and_end_with_the_last_iteration() {
    let desk = Desk::new();
    let rows = desk.rows("solve leduc --algorithm cfr --iterations 130");
    let iterations: Vec<&str> = rows.iter().map(|row| row.text("iteration")).collect();
    assert_eq!(iterations, ["1", "2", "5", "10", "20", "50", "100", "130"]);
    assert_eq!(rows[3].text("exploitability"), "0.888578983169");

    let json = desk.yomi("solve Kuhn_Poker --algorithm CFR-plus -n 100 --format json");
    let rows: Vec<serde_json::Value> = serde_json::from_str(&json).unwrap();
    assert_eq!(rows.len(), 7);
    assert!((rows[6]["exploitability"].as_f64().unwrap() - 0.001194404101).abs() < 1e-9);
}

#[test]
fn a_target_stops_the_solve_as_soon_as_it_is_met() {
    let row = last_row(&Desk::new(), "kuhn --target 1e-3");
    assert_eq!(row.text("iteration"), "68");
    assert!(row.number("exploitability") <= 1e-3);
    assert!((row.number("value") + 1.0 / 18.0).abs() < 2e-3);
}

#[test]
fn a_target_that_is_not_reached_is_a_failure_that_keeps_the_rows() {
    for (flags, iterations) in [("--iterations 30", "30"), ("", "10000000")] {
        let command =
            format!("solve kuhn --algorithm os --target 1e-9 --seed 1 {flags} --format csv");
        let output = Desk::new().command(&command).output().unwrap();
        assert_eq!(output.status.code(), Some(1));
        assert!(String::from_utf8(output.stderr).unwrap().contains("1e-9 was not reached"));
        let rows = parse_csv(&String::from_utf8(output.stdout).unwrap());
        assert_eq!(rows.last().unwrap().text("iteration"), iterations);
    }
}

#[test]
fn a_sampled_solve_shows_its_seed_and_that_seed_repeats_it() {
    let desk = Desk::new();
    for algorithm in ["external", "outcome"] {
        let command = format!("solve goofspiel --algorithm {algorithm} -n 1k --format csv");
        let output = desk.command(&command).output().unwrap();
        let [rows, note] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        let seed: u64 = note.trim().strip_prefix("Using --seed ").unwrap().parse().unwrap();
        assert_eq!(desk.yomi(&format!("{command} --seed {seed}")), rows);
        assert_ne!(desk.yomi(&format!("{command} --seed {}", seed + 1)), rows);
    }
}

#[test]
fn the_joker_bluff_is_told_in_a_players_words() {
    let text = desk().yomi("solve bluff.toml");
    let flat = text.split_whitespace().collect::<Vec<_>>().join(" ");
    for words in [
        "Win rate Grave (A) 37.50%",
        "Jaina lays a card face down. Holding 9h As at 9 life to 9: next move? (46.9% of matches; \
         wins 50%) 67% pass",
        "Holding 2s at 9 life to 9: face-down card? (23.4% of matches; wins 33%) 100% 2s",
    ] {
        assert!(flat.contains(words), "no {words:?} in {text}");
    }
    // Grave never opens with his Ace, so nobody is told what to do about it.
    assert!(!flat.contains("Holding 9h Ks at"), "{text}");
    assert!(text.lines().all(|line| line.len() <= 100), "{text}");
    assert_eq!(desk().yomi("solve bluff.toml --decisions 2").matches("% of matches").count(), 4);
}

#[test]
fn rules_and_patches_change_the_endgame() {
    let value =
        |flags| last_row(&desk(), &format!("wake-up.toml --target 1e-5 {flags}")).number("value");
    // Mix-up normals are what lets Jaina's attacks through a block, and `beginner` has none.
    let standard = value("");
    assert!(value("--rules beginner --timeout last-card") < standard - 0.01);
    assert!(value("--set grave.Q.speed=9.0") > standard + 0.01);
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let desk = desk();
    desk.write("whole.toml", "a.character = 'grave'\nb.character = 'jaina'");
    desk.write("stranger.toml", "a.character = 'grave'\nb.character = 'ember'");
    for (arguments, words) in [
        ("whole.toml", "more than 1e30 nodes, and the limit is 1e7"),
        ("stranger.toml", "ember"),
        ("missing.toml", "missing.toml"),
        ("ledoc", "did you mean `leduc`"),
        ("chess", "kuhn, leduc, goofspiel or a position file"),
        ("kuhn --algorithm magic", "cfr, cfr+, dcfr, external or outcome"),
        ("kuhn --iterations 0", "1 or more"),
        ("kuhn --target 0", "1e-12 or more"),
        ("kuhn --target -1e-3", "1e-12 or more"),
        ("kuhn --target NaN", "1e-12 or more"),
        ("kuhn --set a.life=9", "leave them out"),
        ("bluff.toml --rules beginner", "Joker"),
        ("bluff.toml --set rook.life=9", "`rook` is not in this run"),
    ] {
        desk.refuses(&format!("solve {arguments}"), words);
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_ends_a_solve_with_status_130() {
    use std::io::{BufRead, BufReader, Read};
    use std::process::{Command, Stdio};

    let desk = Desk::new();
    let mut command = desk.command("solve leduc --algorithm external -n 1e9");
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    // The seed is shown once the handler is in place.
    let (mut notes, mut text) = (BufReader::new(child.stderr.take().unwrap()), String::new());
    notes.read_line(&mut text).unwrap();
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    notes.read_to_string(&mut text).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert!(text.contains("Interrupted"), "{text}");
}
