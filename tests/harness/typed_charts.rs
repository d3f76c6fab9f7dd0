//! Players' own charts, and two charts compared.

use crate::support::{Desk, utf_16};

const CHART: &str = ",grave,jaina,rook\ngrave,5,7,4.5\njaina,3,5,6\nrook,5.5,4,5\n";

#[test]
fn a_typed_chart_gives_the_odds_of_a_set() {
    let desk = Desk::new();
    desk.write("chart.csv", CHART);
    let row = desk.rows("sets chart.csv --best-of 3").remove(1);
    assert_eq!([row.text("character_a"), row.text("character_b")], ["grave", "jaina"]);
    // After a win he meets a mirror, and has Rook to answer that. After a loss he stays, and then
    // meets Rook. That comes to 0.637.
    let expected = 0.7 * (0.5 + 0.5 * 0.55) + 0.3 * (0.7 * 0.45);
    assert!((row.number("set_win_rate_a") - expected).abs() < 1e-9);
}

#[test]
fn a_chart_reads_alike_however_it_is_written() {
    let desk = Desk::new();
    desk.write("chart.csv", CHART);
    let expected = desk.yomi("sets chart.csv --format csv");
    let others = [
        "Our chart, of May\n\nvs;Grave Stormborne;JAINA;Roo;Total\r\nGrave;-;7;4,5;11,5\r\n;;;;\r\n\
         Jai;3;-;6;9\r\nGarus Rook;5,5;4;-;9,5\r\nAverage;4;5;5;\r\nBy the club\r\n",
        "\trook\tjaina\ngrave\t45%\t70%\njaina\t60%\t\n",
        "Tier,,jaina,rook,Win %\nS,grave,7,4.5,57\nA,jaina,,6,45\n,Avg MU,6,5,\n",
        "rook,jaina,,Remarks\n4.5,7,grave,checked\n6,,jaina,\n",
        ",grave,jaina,rook\ngrave\njaina,3-7\nrook,5.5-4.5,4:6",
        ",,,,\n,,grave,jaina,rook\n1,grave,0,0.7,0.45\n2,jaina,.3,0,.6\n3,rook,0.55,0.4,0\n",
        ",grave,jaina,rook\ngrave,x,70,45\njaina,,x,60\nrook,,,x\n",
    ];
    for text in others {
        desk.write("other.csv", text);
        let rows = desk.rows("compare chart.csv other.csv");
        assert!(rows.len() == 3 && rows.iter().all(|it| it.number("delta") == 0.0), "{text}");
    }
    std::fs::write(desk.path("wide.csv"), utf_16(CHART)).unwrap();
    assert_eq!(desk.yomi("sets wide.csv --format csv"), expected);
}

#[test]
fn an_unclear_chart_is_refused_with_its_line_and_its_cause() {
    let desk = Desk::new();
    let cases = [
        (CHART.replace("jaina,3", "jaina,4"), "it.csv:2: `7` under `jaina` disagrees with line 3"),
        (",grave,jaina\ngrave,,1\n".into(), "no clear scale"),
        (",grave,jaina,rook\ngrave,,7,45\njaina,,,6\n".into(), "use one scale"),
        (",grave,jaina,rook\ngrave,,7,0.45\njaina,,,6\n".into(), "no clear scale"),
        (CHART.replace("5,7", "5,7-Mar"), "date"),
        (CHART.replace("4.5", "4,5"), "it.csv:2: the row has more cells"),
        (CHART.replace("\njaina", "\njiana"), "spell them alike"),
        (CHART.replace("\nrook", "\njaina"), "it.csv:4: Jaina comes twice"),
        (CHART.replace(",grave,j", ",g,j"), "could be"),
        ("grave,jaina,rook\njaina,3\ngrave,,4\n".into(), "start the header with an empty cell"),
        (",grave,jaina,rook\ngrave,5,7,4.5\n".into(), "no figure for Jaina against Rook"),
        (CHART[1..].into(), "start the header with an empty cell"),
        (CHART.replace("jaina,3", "jaina,30"), "it.csv:3: `30` under `grave` is over 10"),
        (",grave,jaina,rook\ngrave,0,2,1\njaina,,0,2\n".into(), "no clear scale"),
        (String::new(), "empty"),
    ];
    for (text, words) in cases {
        desk.write("it.csv", &text);
        desk.refuses("sets it.csv", words);
    }
}

#[test]
fn a_comparison_has_the_figures_that_follow_from_its_cells() {
    let desk = Desk::new();
    desk.write("a.csv", CHART);
    desk.write("b.csv", ",rook,jaina,grave,<i>\nrook,,5,5.5,5\njaina,,,4,5\ngrave,,,,5\n");
    let rows = desk.rows("compare a.csv b.csv");
    let deltas = Vec::from_iter(rows.iter().map(|it| it.number("delta")));
    assert_eq!(deltas, [-0.1, 0.0, -0.1]);
    // The leans are 20, -5, 10 and 10, -5, 0: a correlation of 225 / sqrt(525 * 125).
    let text = desk.yomi("compare a.csv b.csv --out page.html");
    for words in [
        "correlation of 0.88",
        "difference of 8.2 points",
        "2 in the first, and 1 in",
        "Only b.csv has <i>",
    ] {
        assert!(text.contains(words), "{words}: {text}");
    }
    let page = desk.read("page.html");
    assert!(page.contains("Grave against Jaina: -10.0 points") && !page.contains("<i>"));
    assert!(desk.yomi("compare a.csv b.csv --within 40..60").contains("1 in the first, and 0 in"));
}

#[test]
fn only_a_patched_characters_matchups_change_beyond_their_noise() {
    let desk = Desk::new();
    let matrix = "matrix --characters grave,jaina,rook --strategy greedy -n 2k";
    desk.yomi(&format!("{matrix} --seed 1 --out before"));
    desk.yomi(&format!("{matrix} --seed 2 --out after --set rook.life=50"));
    let rows = desk.rows("compare before after");
    assert_eq!(
        Vec::from_iter(rows.iter().map(|it| it.text("beyond_noise"))),
        ["false", "true", "true"]
    );
    desk.write("chart.csv", CHART);
    assert_eq!(desk.rows("compare after chart.csv")[2].number("other_win_rate_a"), 0.6);
    desk.write("others.csv", ",lum,zane\nlum,5,6\n");
    desk.refuses("compare after others.csv", "no matchup in common");
    desk.refuses("report chart.csv --out after", "holds a run's results");
}

#[test]
fn a_typed_chart_gets_a_report_with_tiers_and_picks() {
    let desk = Desk::new();
    desk.write("chart.csv", CHART);
    desk.write("mine/charts/picks.svg", "<svg/>");
    desk.refuses("report chart.csv --out mine", "picks.svg");
    desk.refuses("report gone.csv", "cannot read `gone.csv`");
    desk.yomi("report chart.csv");
    let tables = desk.read("chart-report/report.md");
    assert!(tables.contains("Grave (57.5%) is the strongest and Jaina (45.0%) the weakest"));
    // In a cycle, each pick is as likely as the margin between the other two: 10, 5 and 20.
    for pick in ["| Grave | 28.6% |", "| Jaina | 14.3% |", "| Rook | 57.1% |"] {
        assert!(tables.contains(pick), "{tables}");
    }
}
