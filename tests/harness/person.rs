//! `yomi play`, and the replay of its log.

use serde_json::Value;

use crate::support::Desk;

const GAME: &str = "grave jaina --vs heuristic --seed 1";

fn events(desk: &Desk, arguments: &str) -> Vec<Value> {
    serde_json::from_str(&desk.yomi(&format!("replay {arguments} --format json"))).unwrap()
}

#[test]
fn a_person_who_types_a_strategys_choices_plays_its_match_and_the_log_tells_it() {
    let desk = Desk::new();
    let original = events(&desk, &format!("{GAME} --strategy greedy --match 3"));
    let own = original.iter().filter(|it| it["event"] == "chose" && it["seat"] == "a");
    let typed: String =
        own.map(|it| format!(" {} \r\n", it["choice"].as_str().unwrap().to_uppercase())).collect();
    let (status, screen) = desk.play(&format!("{GAME} --match 3 --log game.json"), &typed);
    assert!(status == 0 && screen.contains("wins the match"), "{screen}");
    assert_eq!(events(&desk, "game.json"), original);
    assert!(
        desk.yomi("replay game.json").starts_with("Grave (A, person) against Jaina (B, heuristic)")
    );
    assert!(desk.yomi("replay game.json --export-round 2").contains("round = 2"));
    desk.refuses(&format!("play {GAME} --log game.json"), "add --force");
}

#[test]
fn a_typo_asks_again_and_changes_nothing() {
    let desk = Desk::new();
    let (status, screen) =
        desk.play(&format!("{GAME} --log typos.json"), "0\nQ\n-1\nblok\n\ncards\n2\nquit\n");
    assert_eq!((status, screen.matches("Type a number from 1 to").count()), (0, 4), "{screen}");
    assert!(screen.contains("`blok` is not a choice") && screen.contains("Dragonheart"));
    assert_eq!(desk.play(&format!("{GAME} --log clean.json"), "2\n").0, 2, "the input ended");
    assert_eq!(desk.read("typos.json"), desk.read("clean.json"));
    assert!(desk.yomi("replay clean.json").contains("Round 1"));
}

#[test]
fn the_screen_does_not_depend_on_the_opponents_hidden_cards() {
    let desk = Desk::new();
    let [one, other] = ["2d 3d", "4d Joker"].map(|hidden| {
        let sides = format!(
            "[a]\ncharacter = 'grave'\nhand = '8c 9c'\n[b]\ncharacter = 'rook'\nhand = '{hidden}'"
        );
        desk.write("start.toml", &format!("round = 2\n{sides}"));
        desk.play("grave rook --vs random --seed 1 --from start.toml", "show\nquit\n").1
    });
    assert!(one.contains("Rook draws a card.") && one.contains("3 cards in hand"), "{one}");
    assert_eq!(one, other);
}

#[test]
fn a_log_of_format_1_opens_and_a_damaged_one_is_refused() {
    let (desk, log) = (Desk::new(), include_str!("fixtures/log-1.json"));
    desk.write("log.json", &format!("\u{feff}{log}"));
    assert!(desk.yomi("replay log.json").contains("wins the match"));
    desk.write("log.json", &log.replace("\"results_revision\":1", "\"results_revision\":0"));
    let story = desk.yomi("replay log.json");
    assert!(story.contains("It has results revision 0") && story.contains("wins the match"));
    for (old, new, words) in [
        ("\"actions\":[", "\"actions\":[175,", "action 175 is not legal at step 1"),
        ("]}\n", ",128]}", "action 128 is not legal"),
        ("\"format\":1", "\"format\":2", "format 2 needs another version"),
        ("\"actions\"", "\"moves\"", "not a log from `yomi play`"),
    ] {
        desk.write("log.json", &log.replace(old, new));
        desk.refuses("replay log.json", words);
    }
}

#[test]
fn the_log_of_a_match_against_cfr_gives_its_odds() {
    let desk = Desk::new();
    desk.play("grave jaina --seed 1 --log game.json", &"1\n".repeat(10));
    let told = events(&desk, "game.json");
    for (seat, has_odds) in [("a", false), ("b", true)] {
        let choices = told.iter().filter(|it| it["event"] == "chose" && it["seat"] == seat);
        let odds: Vec<_> = choices.map(|it| it["probabilities"].is_array()).collect();
        assert!(!odds.is_empty() && odds.iter().all(|&it| it == has_odds), "{seat}: {odds:?}");
    }
}

#[test]
fn undo_takes_back_a_choice_and_a_hint_changes_nothing() {
    let desk = Desk::new();
    let game = "grave jaina --seed 1";
    let typed = "undo\n3\n1\nundo\nundo\n2\nhint\n1\n1\nquit\n";
    let (status, screen) = desk.play(&format!("{game} --log undone.json"), typed);
    assert_eq!((status, screen.matches("is taken back").count()), (0, 2), "{screen}");
    assert!(screen.contains("no choice yet") && screen.contains("Win chance"), "{screen}");
    desk.play(&format!("{game} --log clean.json"), "2\n1\n1\nquit\n");
    assert_eq!(desk.read("undone.json"), desk.read("clean.json"));
}

#[test]
fn a_finished_match_offers_its_review() {
    let desk = Desk::new();
    let won = "a = { character = 'grave', hand = 'Qs 8h' }\nb = { character = 'jaina', life = 1, hand = '' }";
    desk.write("won.toml", won);
    for (answer, is_reviewed) in [("", false), ("n\n", false), ("Y\n", true)] {
        let (status, screen) = desk.play("grave jaina --from won.toml", &format!("Qs\n{answer}"));
        assert!(status == 0 && screen.contains("Review your decisions?"), "{screen}");
        assert_eq!(screen.contains("Grave started at 100% and won"), is_reviewed, "{screen}");
    }
}
