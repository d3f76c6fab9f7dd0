//! CSV and JSON files that a spreadsheet or an editor has saved again.

use std::fs;

use crate::support::{Desk, utf_16};

type Cells = Vec<Vec<String>>;

fn cells(text: &str) -> Cells {
    let reader = csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes());
    reader.into_records().map(|row| row.unwrap().iter().map(Into::into).collect()).collect()
}

fn saved(cells: &Cells, separator: u8) -> String {
    let mut writer = csv::WriterBuilder::new().delimiter(separator).from_writer(Vec::new());
    cells.iter().for_each(|row| writer.write_record(row).unwrap());
    String::from_utf8(writer.into_inner().unwrap()).unwrap()
}

/// Writes each number and flag as a German spreadsheet shows it, such as `1.234,5` and `WAHR`.
fn german(cells: &Cells) -> Cells {
    let shown = |cell: &String| match (cell.parse::<f64>(), cell.as_str()) {
        (Ok(1000.0..1e6), _) if !cell.contains('.') => {
            let (thousands, rest) = cell.split_at(cell.len() - 3);
            format!("{thousands}.{rest}")
        }
        (Ok(_), _) => cell.replace('.', ","),
        (_, "true") => "WAHR".into(),
        (_, "false") => "FALSCH".into(),
        _ => cell.clone(),
    };
    cells.iter().map(|row| row.iter().map(shown).collect()).collect()
}

fn changed(cells: &Cells, change: impl Fn(&mut Cells)) -> Vec<u8> {
    let mut cells = cells.clone();
    change(&mut cells);
    saved(&cells, b',').into()
}

type Saving = (&'static str, fn(&Cells) -> Vec<u8>);

const SAVINGS: &[Saving] = &[
    ("semicolons", |it| format!("sep=;\n{}", saved(&german(it), b';')).into()),
    ("quoted decimal commas", |it| saved(&german(it), b',').into()),
    ("Unicode text", |it| utf_16(&saved(it, b'\t').replace('\n', "\r\n"))),
    ("title and notes", |it| {
        let table = saved(it, b',').replace('\n', "\r,,,\r\r");
        [b"Yomi; r\xe9sultats,,\r\r", table.as_bytes(), b"From the club's laptop\r"].concat()
    }),
    ("header case", |it| {
        changed(it, |it| it[0].iter_mut().for_each(|it| *it = it.to_uppercase().replace('_', " ")))
    }),
    ("reversed", |it| changed(it, |it| it[1..].reverse())),
    ("columns moved and added", |it| {
        changed(it, |it| {
            it.iter_mut().for_each(|row| row.insert(2, "mine".into()));
            it.iter_mut().for_each(|row| row.reverse());
        })
    }),
];

/// Checks that `result` stays the same, however each CSV file in the folder `it` is saved.
fn assert_saving_changes_nothing<T: PartialEq>(desk: &Desk, result: impl Fn() -> T) {
    let expected = result();
    let mut files = desk.results("it");
    files.retain(|name, _| name.ends_with(".csv"));
    for (saving, save) in SAVINGS {
        for (name, text) in &files {
            fs::write(desk.path("it").join(name), save(&cells(text))).unwrap();
        }
        assert!(result() == expected, "{saving}");
    }
}

fn page(desk: &Desk) -> String {
    desk.yomi("report it");
    desk.read("it/report.html")
}

#[test]
fn each_kind_of_run_gives_the_same_page_however_its_tables_are_saved() {
    for command in [
        "run grave degrey -n 1200",
        "matrix --characters grave,lum --round-robin random,greedy,heuristic -n 8",
        "sweep jaina grave --vary a.life=40,140 --vary a.K.speed=2.2,8.4 -n 8",
        "sweep jaina grave --sensitivity --vary a.life=90,95 -n 4",
        "sweep jaina all --vary a.life=9,99 -n 2",
        "matrix --characters grave,lum,rook -n 8 --shard 2/4",
    ] {
        let desk = Desk::new();
        desk.yomi(&format!("{command} --seed 1 --out it"));
        assert_saving_changes_nothing(&desk, || page(&desk));
    }
}

#[test]
fn a_chart_of_the_first_release_gives_the_same_page_and_sets_however_it_is_saved() {
    let desk = Desk::with_fixture("chart", "it");
    assert_saving_changes_nothing(&desk, || (page(&desk), desk.yomi("sets it --format csv")));
}

#[test]
fn a_bots_match_is_told_however_its_actions_are_saved() {
    let desk = Desk::with_fixture("bot", "it");
    assert_saving_changes_nothing(&desk, || desk.yomi("replay it --row 1 --match 1"));
}

#[test]
fn a_bots_match_is_found_in_a_file_too_large_to_load_and_refused_if_it_is_cut() {
    let (desk, replay) = (Desk::with_fixture("bot", "it"), "replay it --row 1 --match 1");
    let (story, text) = (desk.yomi(replay), desk.read("it/matches.csv"));
    let file = fs::File::options().write(true).open(desk.path("it/matches.csv")).unwrap();
    file.set_len(513 << 20).unwrap();
    assert_eq!(desk.yomi(replay), story);
    file.set_len(text.len() as u64 - 20).unwrap();
    desk.refuses(replay, "is not 58 actions");
}

#[test]
fn a_row_of_a_sorted_table_replays_the_matchup_that_it_now_holds() {
    let desk = Desk::new();
    desk.yomi("matrix --characters grave,lum,rook -n 2 --seed 1 --out it");
    let sorted = changed(&cells(&desk.read("it/matchups.csv")), |it| it[1..].rotate_left(2));
    fs::write(desk.path("it/matchups.csv"), sorted).unwrap();
    for (number, row) in (1..).zip(desk.csv("it/matchups.csv")) {
        let [a, b] = ["character_a", "character_b"].map(|column| row.text(column));
        let expected = desk.yomi(&format!("replay {a} {b} --seed 1 --match 1"));
        assert_eq!(desk.yomi(&format!("replay it --row {number} --match 1")), expected);
    }
    desk.refuses("replay it --row 7 --match 1", "just 6 matchups");
}

#[test]
fn a_file_that_cannot_be_understood_is_refused_with_its_line_and_cause() {
    let desk = Desk::with_fixture("chart", "it");
    let header = "matches;win_rate_vs_random;win_rate_vs_greedy;win_rate_vs_heuristic";
    let under_header = |rows: &[u8]| [header.as_bytes(), b"\r\n\r\n", rows].concat();
    for (bytes, words) in [
        (under_header(b"1.000;1;1;0\n"), "curve.csv:3: `1.000` under `matches` may be 1 or 1000"),
        (
            under_header(b"5;1;1;0\n1\xa0000;1;1;0\n"),
            ":4: `1\u{fffd}000` under `matches` has a byte",
        ),
        (under_header(b"5;1;;0\n"), "the empty cell under `win_rate_vs_greedy` is not a number"),
        (under_header(b"5;1;83;0\n"), "`83` under `win_rate_vs_greedy` is not between 0 and 1"),
        (under_header(b"2,5;1;1;0\n"), "`2,5` under `matches` is not a count"),
        (under_header(b"5;1;1;0;5\n"), "more cells than the header"),
        (under_header(b"5;1;0,"), "cut short"),
        (under_header(b""), "a header but no rows"),
        (format!("{header};Matches\n5;1;1;0;6\n").into(), ":1: two columns are `matches`"),
        (utf_16(header)[2..].into(), "UTF-16 with no byte order mark"),
        (b"a,b\n1,2\n".into(), "no line is a header with `win_rate_vs_random`"),
    ] {
        fs::write(desk.path("curve.csv"), bytes).unwrap();
        desk.refuses("report it --curve curve.csv", words);
    }
}

#[test]
fn a_count_with_a_mark_in_it_is_read_as_its_neighbours_are() {
    let desk = Desk::with_fixture("chart", "it");
    let chart = |rows: &str| {
        let header = "matches;win_rate_vs_random;win_rate_vs_greedy;win_rate_vs_heuristic";
        desk.write("it/table.curve.csv", &format!("{header}\n{rows}\n"));
        page(&desk)
    };
    for (rows, plain) in [
        ("500;0;0;0\n1.000;1;1;0", "500;0;0;0\n1000;1;1;0"),
        ("1.250;0;0;0\n2,500;1;1;0", "1250;0;0;0\n2500;1;1;0"),
        ("1.000;0,5;0;0\n2.000;1;1;0", "1000;0.5;0;0\n2000;1;1;0"),
        ("1,000;0,500;0;0\n2,000;1,000;1;0", "1;0.5;0;0\n2;1;1;0"),
    ] {
        assert!(chart(rows) == chart(plain), "{rows}");
    }
}

#[test]
fn json_opens_in_utf_16_and_a_stray_byte_in_it_is_placed() {
    let desk = Desk::with_fixture("chart", "it");
    let (record, sets) = (desk.read("it/run.json"), desk.yomi("sets it"));
    fs::write(desk.path("it/run.json"), utf_16(&record)).unwrap();
    assert_eq!(desk.yomi("sets it"), sets);

    let (start, end) = record.split_once("\"yomi\"").unwrap();
    fs::write(desk.path("it/run.json"), [start.as_bytes(), b"\"\xe9\"", end.as_bytes()].concat())
        .unwrap();
    desk.refuses("sets it", "run.json:3: the line has a byte that is not UTF-8");

    let log = include_str!("fixtures/log-1.json");
    desk.write("plain.json", log);
    fs::write(desk.path("wide.json"), utf_16(log)).unwrap();
    assert_eq!(desk.yomi("replay wide.json"), desk.yomi("replay plain.json"));
}
