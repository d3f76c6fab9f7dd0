//! `--adapt`, and the warning that asks for it.

use crate::support::Desk;

const CROSS: &str = "extends = 'rook'\nid = 'cross'\n[abilities]\nburst_of_speed = { rank = 4 }";

fn warnings(desk: &Desk, arguments: &str) -> String {
    String::from_utf8(desk.command(arguments).output().unwrap().stderr).unwrap()
}

#[test]
fn only_untrained_matchups_adapt_and_they_repeat_on_any_number_of_threads() {
    let desk = Desk::new();
    desk.write("cross.toml", CROSS);
    let matrix = "matrix --characters grave,cross.toml --strategy cfr -n 2000 --seed 1";
    let adapting = format!("{matrix} --adapt --adapt-matches 500");
    let (plain, adapted) = (desk.rows(matrix), desk.rows(&format!("{adapting} --threads 1")));
    assert_eq!(adapted, desk.rows(&format!("{adapting} --threads 3")));
    assert_eq!(plain[0], adapted[0]);
    for (plain, adapted) in plain.iter().zip(&adapted).skip(1) {
        assert_eq!([plain.text("trained_a"), adapted.text("trained_a")], ["false", "true"]);
        assert_ne!(plain.text("mean_decisions"), adapted.text("mean_decisions"));
    }
    assert!(!warnings(&desk, &adapting).contains("warning"));
}

#[test]
fn an_adapted_run_is_that_of_the_fine_tuned_policy_in_flags_files_and_replays() {
    let desk = Desk::new();
    let game = "grave jaina --set jaina.life=95 --seed 1";
    desk.yomi(&format!("train {game} --start cfr -n 300 --out tuned.policy"));
    let tuned = desk.rows(&format!("run {game} --strategy cfr:tuned.policy -n 500"));
    let adapted = desk
        .rows(&format!("run {game} --strategy cfr -n 500 --adapt --adapt-matches 300 --out it"));
    assert_eq!(tuned[0].without(&["strategy"]), adapted[0].without(&["strategy"]));

    let file = "a = 'grave'\nb = 'jaina'\npatches = ['jaina.life=95']\nseed = 1\nstrategy = 'cfr'\nmatches = 500";
    desk.write("it.toml", &format!("{file}\nadapt = {{ matches = 300 }}"));
    assert_eq!(desk.rows("experiment it.toml"), adapted);

    let story = |arguments: &str| desk.yomi(arguments).lines().skip(2).collect::<String>();
    assert_eq!(
        story("replay it --match 7"),
        story(&format!("replay {game} --strategy cfr:tuned.policy --match 7"))
    );
    desk.refuses(
        &format!("run {game} --strategy cfr -n 500 --out it"),
        "adapting matches 300, not none",
    );
}

#[test]
fn a_sweep_adapts_at_its_points_and_a_dry_run_counts_that() {
    let sweep =
        "sweep jaina grave --vary jaina.life=70,100 --strategy cfr --adapt --seed 1 --dry-run";
    assert_eq!(Desk::new().rows(sweep)[0].number("training_matches"), 2.0 * 30_000.0);
}

#[test]
fn the_warning_says_how_large_the_error_can_be() {
    let desk = Desk::new();
    let points = |character: &str| {
        let text = warnings(&desk, &format!("run {character} grave --strategy cfr -n 1 --seed 1"));
        assert!(text.contains("Add --adapt"), "{text}");
        let (_, size) = text.split_once("off by up to about ").unwrap();
        size.split(' ').next().unwrap().parse::<u32>().unwrap()
    };
    desk.write("copy.toml", "extends = 'ilsa.toml'\nid = 'copy'");
    desk.write("ilsa.toml", include_str!("../../examples/characters/ilsa.toml"));
    desk.write("golem.toml", "extends = 'rook'\nid = 'golem'");
    assert!(points("golem.toml") <= 3 && points("copy.toml") > 5);
}

#[test]
fn bad_input_is_refused() {
    let desk = Desk::new();
    desk.refuses("run grave jaina --adapt", "only a policy can adapt");
    desk.refuses("run grave jaina --strategy cfr --adapt --adapt-matches 0", "ask for 1 to");
    desk.refuses("run grave jaina --strategy cfr --adapt-matches 5", "--adapt");
}
