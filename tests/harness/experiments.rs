//! Experiment files, and the results that are kept in the repository.

use std::path::Path;

use yomi_sim::{Experiment, StoredResults};

use crate::support::Desk;

const FIXTURE: &str = include_str!("fixtures/experiment-1.toml");
/// The experiments that are quick enough to play again here.
const SMALL: [&str; 3] = ["starters", "strategies", "jaina-life"];

fn in_repository(path: &str) -> String {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path).display().to_string()
}

#[test]
fn a_file_of_format_1_gives_what_the_same_flags_give() {
    let desk = Desk::new();
    desk.write("plan.toml", FIXTURE);
    let rows = desk.rows("experiment plan.toml --out results");
    let flags = "--vs greedy --rules beginner --set jaina.combo_limit=4 -n 20 --seed 7";
    let axes = "--vary jaina.life=80,90 --vary b.life=50..60:10";
    assert_eq!(rows.len(), 2 * 3 * 4);
    assert_eq!(rows[20..], desk.rows(&format!("sweep jaina rook {flags} {axes}")));
    let files: Vec<_> = desk.results("results").into_keys().collect();
    assert_eq!(files.join(" ").replace(".csv", ""), "abilities even matches matchups rounds sweep");
}

#[test]
fn other_spellings_and_another_folder_make_the_same_plan() {
    let desk = Desk::new();
    desk.write("lab/cast/mine.toml", "extends = 'grave'\nid = 'mine'\nlife = 60");
    let flags = "--characters lab/cast/mine.toml,rook --set rook.K.damage=9 --set mine.life=70";
    let expected = desk.rows(&format!("matrix {flags} --precision 0.1 --seed 3 --strategy greedy"));
    for patches in [
        "patches = ['rook.K.damage=9', 'mine.life = 70']",
        "[Patches]\nrook.K.damage = 9\n'mine.life' = '70'",
    ] {
        let text =
            "\u{feff}Characters = 'cast\\mine.toml, ROOK'\r\nprecision = '10 %'\r\nseed = '3'\r\n";
        desk.write(
            "lab/plan.toml",
            &format!("{text}strategy = ' Greedy'\nout = 'found'\n{patches}"),
        );
        assert_eq!(desk.rows("experiment lab/plan.toml"), expected);
        assert_eq!(desk.csv("lab/found/matchups.csv"), expected);
    }
}

#[test]
fn a_fault_is_given_with_its_file_line_cause_and_fix_before_any_play() {
    let desk = Desk::new();
    let start = "a = 'jaina'\nb = 'grave'\nout = 'never'\n";
    for (rest, words) in [
        ("mathces = 5", "4: unknown key `mathces`; did you mean `matches`?"),
        ("vary = 'a.life=1,2'", "4: unknown key `vary`; did you mean `sweep.vary`?"),
        ("matches = 'many'", "4: `matches` cannot be `many`; write a whole number"),
        ("seed = [1]", "4: `seed` cannot be a list; write a whole number"),
        ("matches = 2e12", "4: cannot play 2,000,000,000,000 matches; ask for"),
        ("matches = 5\nprecision = 0.1", "5: `matches` and `precision` do not go together; keep"),
        ("rules = [\n'standard',\n'beginer']", "6: `rules` cannot be `beginer`; did you mean"),
        ("strategy = 'cfr:gone.policy'", "4: gone.policy"),
        ("round_robin = ['greedy']", "4: a round robin needs two or more strategies; list"),
        (
            "patches = [\n'a.life=1',\n'a.lif=2',\n'a.life=3']",
            "6: `jaina.lif=2`: there is no `lif`",
        ),
        ("[sweep]\nvary = 'a.life=0..5'", "5: `jaina.life=0`: `life` cannot be `0`; write"),
        (
            "[sweep]\nvary = 'rook.life=1,2'",
            "5: `rook.life=1`: `rook` is not in jaina against grave",
        ),
        ("[sweep]\nvary = ['a.life=1..99', 'b.life=1..99']", "5: a sweep has at most 1,000 points"),
        ("[sweep]\nvari = 1", "5: unknown key `vari`; did you mean `vary`?"),
        ("[sweep]", "4: the sweep varies nothing; name"),
        ("retrain = true\nsweep.sensitivity = true", "4: only a policy can be retrained; give"),
        ("[sets]\nbest_of = 4", "5: there is no best of 4; write an odd number"),
        ("[sets]\nban = 'jiana'", "4: `jiana` is not in the chart; did you mean `jaina`?"),
        ("format = 2", "4: format 2 is newer than this program"),
    ] {
        desk.write("plan.toml", &format!("{start}{rest}"));
        desk.refuses("experiment plan.toml", &format!("plan.toml:{words}"));
    }
    desk.write("plan.toml", "a = 'jaina'\nb = 'all'\n[sweep]\nvary = 'a.life=1..600'");
    desk.refuses(
        "experiment plan.toml",
        "plan.toml:3: the plan has 12,020 matchups, and the most is",
    );
    desk.write("plan.toml", "seed = 1");
    desk.refuses("experiment plan.toml", "plan.toml:1: the experiment names no characters; add");
    assert!(!desk.path("never").exists());
}

#[test]
fn a_dry_run_counts_the_matches_checks_the_folder_and_writes_nothing() {
    let desk = Desk::new();
    desk.write("plan.toml", "characters = 'grave, jaina'\nmatches = '1e9'\nout = 'results'");
    let row = desk.rows("experiment plan.toml --dry-run").remove(0);
    assert_eq!([row.number("matchups"), row.number("matches")], [3.0, 3e9]);
    assert!(row.number("seconds") > 0.0 && !desk.path("results").exists());
    desk.write("results/notes.txt", "mine");
    desk.refuses("experiment plan.toml --dry-run", "notes.txt");
}

#[test]
fn each_kept_result_is_of_its_experiments_plan_and_the_small_ones_come_out_the_same() {
    let desk = Desk::new();
    for name in SMALL.into_iter().chain(["roster", "timeouts"]) {
        let [file, kept] = [format!("experiments/{name}.toml"), format!("results/{name}")]
            .map(|it| in_repository(&it));
        let experiment = Experiment::load(file.as_ref(), yomi_sim::Exec::Refused).unwrap();
        let plan = experiment.plan(experiment.seed().unwrap()).unwrap();
        yomi_sim::ResultFolder::check(kept.as_ref(), &plan, experiment.options()).unwrap();
        StoredResults::open(kept.as_ref()).unwrap().plan().unwrap();
        if SMALL.contains(&name) {
            let status =
                desk.command("experiment --out").args([name, &file]).output().unwrap().status;
            assert!(status.success() && desk.results(name) == desk.results(&kept), "{name}");
        }
    }
}

#[test]
fn a_precision_that_probably_lacks_its_percent_sign_gets_a_warning() {
    let desk = Desk::new();
    let warns = |command: &str| {
        let output = desk.command(command).output().unwrap();
        assert!(output.status.success(), "{command}");
        String::from_utf8_lossy(&output.stderr).contains("if you meant ±0.5%, write `0.5%`")
    };
    for (precision, is_doubtful) in [("0.5", true), ("50%", false)] {
        desk.write("it.toml", &format!("a = 'lum'\nb = 'rook'\nprecision = '{precision}'"));
        assert_eq!(warns("experiment it.toml"), is_doubtful);
        assert_eq!(warns(&format!("run lum rook --precision {precision}")), is_doubtful);
    }
}
