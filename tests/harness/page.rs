//! `yomi report`, and shell completions.

mod layout;

use crate::support::Desk;

const NAMES: [&str; 3] = ["=1+1", "<script>", "Zoë, \"the\" Bold"];

fn charts(desk: &Desk, folder: &str) -> String {
    let files = desk.results(&format!("{folder}/charts"));
    for (name, text) in &files {
        let document =
            roxmltree::Document::parse(text).unwrap_or_else(|error| panic!("{name}: {error}"));
        assert!(document.root_element().has_tag_name(("http://www.w3.org/2000/svg", "svg")));
        assert!(!text.contains("NaN") && !text.contains("inf"), "{name}");
    }
    files.into_keys().collect::<Vec<_>>().join(" ").replace(".svg", "")
}

#[test]
fn odd_names_are_plain_text_in_the_csv_the_page_and_its_charts() {
    let desk = Desk::new();
    for (index, name) in NAMES.iter().enumerate() {
        desk.write(
            &format!("{index}.toml"),
            &format!("extends = 'grave'\nid = 'c{index}'\nname = '{name}'"),
        );
    }
    let plan = "title = '</title><script>'\ncharacters = '0.toml, 1.toml, 2.toml'\nmatches = 20";
    desk.write("plan.toml", &format!("{plan}\npatches = 'c2.life=9'\nout = 'it'\nreport = true"));
    desk.yomi("experiment plan.toml");

    let mut names: Vec<_> =
        desk.csv("it/tiers.csv").iter().map(|row| row.text("name").to_owned()).collect();
    names.sort();
    assert_eq!(names, ["'=1+1", "<script>", "Zoë, \"the\" Bold[life=9]"]);
    let page = desk.read("it/report.html");
    assert!(!page.contains("'=1+1"), "the apostrophe is for spreadsheets");
    assert!(!page.contains("<script") && page.contains("&lt;script&gt;"));
    let chart = desk.read("it/charts/matchups.svg");
    let document = roxmltree::Document::parse(&chart).unwrap();
    let texts: Vec<_> = document.descendants().filter_map(|node| node.text()).collect();
    assert!(
        texts.contains(&NAMES[0])
            && texts.contains(&NAMES[1])
            && texts.contains(&"Zoë, \"the\" Bold[life=9]")
    );
}

#[test]
fn a_character_that_xml_forbids_is_shown_as_an_escape() {
    let desk = Desk::new();
    desk.write("odd.toml", "extends = 'grave'\nid = 'odd'\nname = \"A\\uFFFF\\uFFFEz\"");
    for command in ["matrix --characters odd.toml,lum,rook", "run odd.toml lum"] {
        desk.yomi(&format!("{command} -n 5 --out it --force"));
        desk.yomi("report it");
        assert!(charts(&desk, "it").contains("moves"));
        assert!(desk.read("it/charts/moves.svg").contains(r">A\u{ffff}\u{fffe}z<"));
    }
}

#[test]
fn a_chart_explains_its_dagger_if_it_has_one() {
    let desk = Desk::new();
    for (command, marked) in [
        (
            "matrix --characters grave,jaina --set jaina.life=999",
            "matchups.svg picks.svg tiers.svg",
        ),
        ("run grave jaina", "matchups.svg"),
        ("run grave grave", ""),
    ] {
        desk.yomi(&format!("{command} -n 20 --seed 1 --out it --force"));
        desk.yomi("report it");
        let mut charts = desk.results("it/charts");
        charts.retain(|_, chart| chart.contains('†'));
        assert!(charts.values().all(|it| it.contains("† marks a character with unconfirmed")));
        assert_eq!(charts.into_keys().collect::<Vec<_>>().join(" "), marked);
    }
}

#[test]
fn the_page_counts_a_combo_as_the_terminal_does() {
    let desk = Desk::new();
    // DeGrey's Queen starts combos both as a first hit and as a hit-back.
    let summary = desk.yomi("run degrey grave -n 300 --seed 1 --out it");
    assert!(summary.contains("moves from Q hit-back"), "{summary}");
    desk.yomi("report it");
    let page = desk.read("it/report.html");
    for name in ["DeGrey", "Grave"] {
        let mut lines = summary.lines().skip_while(|line| !line.starts_with("Most common combos"));
        let line = lines.find(|line| line.starts_with(name)).unwrap();
        let printed = line.split("  ").map(str::trim).filter(|it| !it.is_empty()).skip(1);
        let row = page.split_once(&format!(">{name}</td>")).unwrap().1;
        let cells = row.split("</td>").take(3).map(|cell| cell.rsplit('>').next().unwrap());
        assert_eq!(cells.collect::<Vec<_>>(), printed.collect::<Vec<_>>());
    }
}

#[test]
fn a_sweep_of_steps_says_that_its_axis_is_a_change() {
    let desk = Desk::new();
    for (sign, words) in [('+', ">change in a.life<"), ('-', ">cut in a.life<")] {
        desk.yomi(&format!("sweep grave jaina --vary a.life{sign}=5,10 -n 9 --out it --force"));
        desk.yomi("report it");
        assert!(desk.read("it/charts/sweep.svg").contains(words));
    }
}

#[test]
fn each_kind_of_run_has_its_charts_and_the_page_loads_nothing() {
    let desk = Desk::new();
    let usual = "abilities cards-2 cards combos lengths matchups moves situations";
    for (command, expected) in [
        ("run grave jaina -n 1", usual),
        ("run grave all -n 5", "abilities combos lengths matchups moves situations timeouts"),
        ("matrix -n 2", "abilities combos lengths matchups moves picks situations tiers timeouts"),
        (
            "matrix -n 1 --round-robin random,greedy",
            "combos lengths moves ratings round-robin situations timeouts",
        ),
        (
            "sweep grave jaina --vary a.life=9,99 -n 9",
            "abilities cards-2 cards changes combos lengths moves situations sweep",
        ),
        (
            "sweep grave jaina --sensitivity -n 1",
            "abilities cards-2 cards combos lengths moves sensitivity situations",
        ),
        ("run grave jaina -n 1 --shard 1/2", ""),
    ] {
        desk.yomi(&format!("{command} --seed 1 --out it --force"));
        assert!(!desk.path("it/report.html").exists(), "the last plan's page would mislead");
        desk.yomi("report it");
        assert_eq!(charts(&desk, "it"), expected, "{command}");
        let page = desk.read("it/report.html").replace("http://www.w3.org/2000/svg", "");
        assert!(["://", "src=", "<link", "<script", "url("].iter().all(|it| !page.contains(it)));
        assert!(page.contains("seed 1") && page.contains("What the intervals leave out"));
    }
}

#[test]
fn the_tiers_show_the_strategy_its_exploitability_and_unconfirmed_values() {
    let desk = Desk::new();
    desk.yomi("matrix --characters grave,jaina --strategy greedy -n 50 --out it");
    desk.yomi("report it");
    let tiers = desk.read("it/charts/tiers.svg");
    assert!(
        ["Played by greedy", "not measured", "Jaina †<", ">Grave<"]
            .iter()
            .all(|it| tiers.contains(it))
    );

    let exploit = |strategy| {
        desk.yomi(&format!(
            "exploit grave jaina --strategy {strategy} -n 32 --test-matches 50 --format csv"
        ))
    };
    desk.write("it/exploit.csv", &exploit("random"));
    desk.yomi("report it");
    assert_eq!(desk.read("it/charts/tiers.svg"), tiers, "another strategy's figures do not count");
    desk.write("gains.csv", &format!("\u{feff}{}", exploit("greedy").replace('\n', "\r\n")));
    desk.yomi("train grave jaina --model mccfr -n 2000 --out it/table");
    desk.yomi("report it --exploit gains.csv");
    let gain = format!("{:+.1}", 100.0 * desk.csv("gains.csv")[0].number("gain")).replace('-', "−");
    let tiers = desk.read("it/charts/tiers.svg");
    assert!(tiers.contains(&gain) && !tiers.contains("not measured"));
    assert!(desk.read("it/charts/learning.svg").contains("Win rate of table"));
}

#[test]
fn the_built_in_policy_has_a_measured_exploitability_for_each_character() {
    let desk = Desk::new();
    desk.yomi("matrix --strategy cfr -n 1 --out it");
    desk.yomi("report it");
    let tiers = desk.read("it/charts/tiers.svg");
    assert!(tiers.contains("Played by cfr") && !tiers.contains("not measured"));
}

#[test]
fn a_spoilt_folder_is_refused_by_file_and_line_and_a_users_own_chart_stays() {
    let desk = Desk::new();
    desk.yomi("run grave jaina -n 5 --out it");
    desk.write("it/charts/mine.svg", "mine");
    desk.yomi("report it");
    desk.yomi("run grave rook -n 5 --out it --force");
    assert_eq!(desk.results("it/charts").into_keys().collect::<Vec<_>>(), ["mine.svg"]);
    desk.write("it/matchups.csv", &desk.read("it/matchups.csv").replace("wins_a", "wins"));
    desk.refuses("report it", "matchups.csv:2: missing field `wins_a`");
    desk.refuses("report nowhere", "run.json: no such file");
}

#[test]
fn every_command_is_completed_and_has_examples() {
    let desk = Desk::new();
    let help = desk.yomi("--help");
    let lines = help.lines().skip_while(|&line| line != "Commands:").skip(1);
    let commands: Vec<_> =
        lines.map_while(|line| line.split_whitespace().next()).filter(|&it| it != "help").collect();
    let scripts = ["bash", "zsh", "fish"].map(|shell| desk.yomi(&format!("completions {shell}")));
    assert!(commands.len() > 10);
    for command in commands {
        assert!(scripts.iter().all(|script| script.contains(command)));
        assert!(desk.yomi(&format!("{command} --help")).contains("Examples:\n"), "{command}");
    }
}

#[test]
fn a_report_has_real_lines_before_time_outs_and_comes_as_markdown_and_png() {
    let desk = Desk::new();
    desk.yomi("run grave jaina --strategy cfr -n 200 --seed 1 --out it");
    desk.yomi("report it --png");
    let (page, tables) = (desk.read("it/report.html"), desk.read("it/report.md"));
    let places =
        ["cfr is a computer player", "id=\"situations\"", "commonest lines", "id=\"timeouts\""];
    assert!(places.map(|it| page.find(it).unwrap()).is_sorted());
    let lines = tables.split_once("| Line |").unwrap().1;
    let line =
        lines.lines().find_map(|it| it.strip_prefix("| Grave | ")?.split(' ').next()).unwrap();
    desk.yomi(&format!("combo grave --line {line}"));
    assert!(desk.bytes("it/charts/situations.png").starts_with(b"\x89PNG"));

    desk.write("it/charts/mine.png", "a picture of my own");
    desk.write("it/report.md", "my own notes");
    desk.yomi("report it");
    assert!(
        !desk.path("it/charts/situations.png").exists() && desk.path("it/charts/mine.png").exists()
    );
    assert_eq!(desk.read("it/report.md"), "my own notes");
}
