//! What is printed: summaries, charts, CSV and JSON.

use serde_json::Value;
use yomi_engine::{Ending, Ruleset, Timeout, Window};

use crate::support::Desk;

#[test]
fn every_rate_names_its_side() {
    let desk = Desk::new();
    let run = "run jaina grave --set a.life=999 --set b.life=1 --vs greedy -n 200 --seed 1";
    let summary = desk.yomi(run);
    for words in [
        "Jaina[life=999] (A, heuristic) against Grave[life=1] (B, greedy)",
        "Jaina[life=999] (A) 100.0% (95% interval 97.7% to 100.0%)",
        "Jaina[life=999] (A) 10-0 Grave[life=1] (B)",
        "Time-outs  0.0% (95% interval 0.0% to 1.8%)",
        "Biggest combos",
    ] {
        assert!(summary.contains(words), "no {words:?} in\n{summary}");
    }
    assert_eq!(desk.rows(run)[0].number("win_rate_a"), 1.0);
}

#[test]
fn one_match_has_an_interval_that_is_finite_and_not_empty() {
    let row = Desk::new().rows("run grave jaina -n 1 --seed 1").remove(0);
    for (low, high) in [("ci_low", "ci_high"), ("timeout_ci_low", "timeout_ci_high")] {
        let (low, high) = (row.number(low), row.number(high));
        assert!(0.0 <= low && low + 0.9 < high && high <= 1.0, "{row:?}");
    }
}

#[test]
fn a_change_that_rounds_to_zero_has_no_sign() {
    // Grave has 90 life already, so no match changes and the interval is within 0.005 points of 0.
    let sweep = "sweep grave jaina --vary a.life=90 --strategy random -n 80k --seed 1";
    let summary = Desk::new().yomi(sweep);
    assert!(summary.contains(" 0.00  0.00 to 0.00\n"), "{summary}");
}

#[test]
fn a_precision_fixes_the_number_of_matches_before_play() {
    let desk = Desk::new();
    let rows = desk.rows("matrix --characters grave,jaina --set jaina.life=9 --precision 3%");
    for row in &rows {
        assert_eq!(row.text("matches"), rows[0].text("matches"));
        assert!((1068.0..1120.0).contains(&row.number("matches")), "(0.98 / 0.03)^2 is 1067.1");
        assert!(row.number("ci_high") - row.number("ci_low") <= 0.06);
    }
}

#[test]
fn csv_json_and_the_folder_hold_the_same_table() {
    let desk = Desk::new();
    let run = "matrix --characters grave,jaina -n 30 --seed 1";
    let printed = desk.yomi(&format!("{run} --format csv --out results"));
    assert_eq!(printed, desk.read("results/matchups.csv"));
    assert!(printed.starts_with(
        "character_a,strategy_a,character_b,strategy_b,matches,wins_a,wins_b,draws,win_rate_a,\
         ci_low,ci_high,timeouts,timeout_rate,mean_rounds,mean_decisions"
    ));
    let json: Vec<Value> =
        serde_json::from_str(&desk.yomi(&format!("{run} --format json"))).unwrap();
    let rows = desk.csv("results/matchups.csv");
    assert_eq!(json.len(), rows.len());
    for (object, row) in json.iter().zip(&rows) {
        for (column, text) in &row.0 {
            match text.parse::<f64>() {
                Ok(number) => assert_eq!(object[column].as_f64(), Some(number)),
                Err(_) if text.is_empty() => assert!(object[column].is_null()),
                Err(_) => assert_eq!(object[column].to_string().trim_matches('"'), text),
            }
        }
    }
}

#[test]
fn the_chart_puts_the_strongest_row_first_and_fills_in_the_reverse_of_each_pair() {
    let desk = Desk::new();
    let run = "matrix --characters grave,jaina --set grave.life=1 --set jaina.life=999 -n 50";
    let chart = desk.yomi(&format!("{run} --seed 1"));
    let lines = chart.lines().skip_while(|line| !line.ends_with("mean"));
    let cells: Vec<Vec<_>> = lines.take(3).map(|line| line.split_whitespace().collect()).collect();
    assert_eq!(cells[0], ["jai", "gra", "mean"]);
    assert_eq!([cells[1][0], cells[1][2]], ["jaina[life=999]", "100"]);
    assert_eq!([cells[2][0], cells[2][1]], ["grave[life=1]", "0"]);

    let roster = desk.yomi("matrix -n 1 --seed 1");
    assert!(roster.lines().all(|line| line.chars().count() <= 100), "{roster}");
    let field = desk.yomi("run grave all -n 5 --seed 1");
    assert!(field.contains("Mean win rate of Grave (A)") && field.contains("Zane"), "{field}");
}

#[test]
fn help_lists_every_strategy() {
    let help = Desk::new().yomi("run --help");
    assert!(yomi_strategies::Spec::all().all(|spec| help.contains(&spec.to_string())), "{help}");
}

#[test]
fn a_chart_has_its_mirrors_on_the_diagonal_though_two_characters_share_an_id() {
    let desk = Desk::new();
    desk.write("mine.toml", "format = 1\nextends = \"grave\"\nlife = 900\n");
    let chart = desk.yomi("matrix --characters grave,mine.toml -n 50 --seed 1");
    assert!(chart.contains("#1 is grave[file") && chart.contains("#2 is grave\n"), "{chart}");
}

#[test]
fn only_a_run_that_names_no_strategy_is_told_that_balance_questions_want_cfr() {
    let desk = Desk::new();
    desk.write("plain.toml", "a = 'lum'\nb = 'rook'\nmatches = 2");
    desk.write("named.toml", "a = 'lum'\nb = 'rook'\nmatches = 2\nstrategy = 'heuristic'");
    let advice = |command: &str| {
        let output = desk.command(&format!("{command} --seed 1")).output().unwrap();
        assert!(output.status.success(), "{command}");
        String::from_utf8(output.stderr).unwrap()
    };
    for run in ["run lum rook", "matrix --characters lum", "sweep lum rook --vary a.life=9"] {
        let line = advice(&format!("{run} -n 2"));
        assert!(line.lines().count() == 1 && line.contains("want `--strategy cfr`"), "{line}");
        assert_eq!(advice(&format!("{run} -n 2 --strategy heuristic")), "");
        assert_eq!(advice(&format!("{run} -n 2 --vs greedy")), "");
    }
    assert!(advice("experiment plain.toml").contains("want `strategy = \"cfr\"`"));
    assert_eq!(advice("experiment named.toml"), "");
}

#[test]
fn csv_and_json_have_the_same_word_for_each_rule_ending_and_window() {
    fn check<T: Copy + serde::Serialize>(values: &[T], id: fn(T) -> &'static str) {
        values.iter().for_each(|&it| assert_eq!(serde_json::to_value(it).unwrap(), id(it)));
    }
    use Ending::{DoubleKnockout, Endless, Knockout};
    use Window::*;
    check(Ruleset::ALL, Ruleset::id);
    check(Timeout::ALL, Timeout::id);
    check(&[Knockout, DoubleKnockout, Ending::Timeout, Endless], Ending::id);
    check(&[DrawPhase, CombatReveal, AfterCombo, EndOfCombat, AfterPowerUp, EndOfTurn], Window::id);
}
