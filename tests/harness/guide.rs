//! `yomi guide`.

use crate::support::{Desk, sum};

#[test]
fn its_figures_are_those_that_a_run_counts_on_the_same_matches() {
    let (desk, game) = (Desk::new(), "grave setsuki --strategy cfr -n 3000 --seed 1");
    let guide = desk.rows(&format!("guide {game} --out guide"));
    let run = desk.rows(&format!("run {game} --out run"));
    let figure = |side, topic, spot, item| {
        sum(&guide, "value", &[("side", side), ("topic", topic), ("spot", spot), ("item", item)])
    };
    assert_eq!(figure("a", "win_rate", "", ""), run[0].number("win_rate_a"));
    let situations = desk.csv("run/situations.csv");
    let counted = sum(&situations, "block_rate", &[("side", "b"), ("situation", "knocked_down")]);
    assert!(
        (figure("b", "reveals", "when Setsuki is knocked down", "block") - counted).abs() < 0.005
    );
    let uses = sum(&desk.csv("run/abilities.csv"), "uses", &[("ability", "speed_of_the_fox")]);
    assert!(
        uses > 0.0
            && (figure("b", "takes_effect", "per match", "speed_of_the_fox") - uses / 3000.0).abs()
                < 1e-9
    );
    assert!(guide.iter().all(|row| row.number("cases") >= 400.0));
    assert_eq!(desk.read("guide/guide.md"), desk.yomi(&format!("guide {game} --threads 1")));
    assert!(desk.read("guide/guide.html").contains("Reading Setsuki"));
}

#[test]
fn a_card_that_is_made_far_stronger_is_worth_the_most() {
    let arguments = "guide grave jaina --strategy greedy --set grave.3.damage=20 -n 20k --seed 1";
    let mut rows = Desk::new().rows(arguments);
    rows.retain(|row| row.text("topic") == "worth" && row.text("spot") == "any");
    let best =
        rows.iter().max_by(|one, other| one.number("value").total_cmp(&other.number("value")));
    assert_eq!(best.unwrap().text("item"), "3");
}

#[test]
fn a_name_stays_text_and_too_few_matches_give_no_claim() {
    let desk = Desk::new();
    desk.write("odd.toml", "extends = 'grave'\nid = 'odd'\nname = '<b>*Odd*|'");
    desk.yomi("guide odd.toml rook -n 5 --out it");
    let text = desk.read("it/guide.md");
    assert!(text.starts_with(r"# \<b>\*Odd\*\| against Rook") && !text.contains("##"), "{text}");
    assert!(text.contains("badly") && !desk.read("it/guide.html").contains("<b>*"));
    desk.write("it/guide.md", "my own notes");
    desk.refuses("guide odd.toml rook --out it", "add --force");
    desk.refuses("guide grave all", "one whole matchup");
}
