//! `yomi replay`.

use serde_json::Value;

use crate::support::Desk;

fn events(desk: &Desk, arguments: &str) -> Vec<Value> {
    serde_json::from_str(&desk.yomi(&format!("replay {arguments} --format json"))).unwrap()
}

#[test]
fn a_replay_agrees_with_its_row_of_matches_csv() {
    let desk = Desk::new();
    let game = "lum gloria --strategy random --vs heuristic --set a.life=70 --seed 6";
    desk.yomi(&format!("run {game} -n 1010 --per-match --out results"));
    for row in desk.csv("results/matches.csv").iter().step_by(101) {
        let number = row.text("match");
        let told = events(&desk, &format!("{game} --match {number}"));
        assert_eq!(told, events(&desk, &format!("results --match {number}")));

        let all = |name: &'static str| told.iter().filter(move |it| it["event"] == name);
        let outcome = &all("ended").next().unwrap()["outcome"];
        assert_eq!(outcome["winner"].as_str().unwrap_or("draw"), row.text("winner"));
        assert_eq!(outcome["ending"], row.text("ending"));
        assert_eq!(all("round_began").count() as f64, row.number("rounds"));
        assert_eq!(all("chose").count() as f64, row.number("decisions"));
        for seat in ["a", "b"] {
            let last = told.iter().rfind(|it| it["seat"] == seat && it["life"].is_number());
            let life = row.number(&format!("life_{seat}"));
            assert!(last.is_none_or(|it| it["life"].as_f64() == Some(life)), "{row:?}");
        }
    }
}

#[test]
fn the_example_match_of_a_combo_shows_it() {
    let desk = Desk::new();
    desk.yomi("run grave jaina -n 1200 --seed 1 --out results");
    let combos = desk.csv("results/combos.csv");
    let row = combos.iter().find(|row| row.text("max_line") == "2>AAA").unwrap();
    assert_eq!(row.number("max_damage"), 47.0);
    let story = desk.yomi(&format!("replay results --match {}", row.text("example_match")));
    for words in [
        "Round 1: Grave 90, Jaina 85",
        "Grave holds ",
        "Grave hits with attack 2",
        "Jaina loses 45 to True Power of Storms",
    ] {
        assert!(story.contains(words), "no {words:?} in\n{story}");
    }
}

#[test]
fn a_folder_replays_a_users_character_after_its_file_is_gone() {
    let desk = Desk::new();
    desk.write("mine.toml", "extends = 'rook'\nid = 'mine'\nname = 'Mine'\nlife = 33\n");
    desk.yomi("run mine.toml grave -n 5 --seed 1 --rules beginner --out results");
    let story = desk.yomi("replay mine.toml grave --seed 1 --rules beginner --match 4");
    std::fs::remove_file(desk.path("mine.toml")).unwrap();
    assert_eq!(desk.yomi("replay results --match 4"), story);
    assert!(story.contains("Mine 33"), "{story}");
}

#[test]
fn a_folder_of_many_matchups_needs_to_be_told_which() {
    let desk = Desk::new();
    desk.yomi("matrix --characters grave,rook --set rook.life=50 -n 5 --seed 1 --out chart");
    let alone = events(&desk, "grave rook --set rook.life=50 --seed 1 --match 2");
    for names in ["grave rook", "Rook grave", "grave rook[life=50]"] {
        assert_eq!(events(&desk, &format!("chart {names} --match 2")), alone);
    }
    desk.refuses("replay chart --match 2", "3 matchups");
    desk.refuses("replay chart grave lum --match 2", "`lum`");
    desk.refuses("replay chart grave rook --match 5", "0 to 4");
    desk.refuses("replay chart grave rook --match 2 --seed 9", "its own");
    desk.refuses("replay nowhere --match 2", "--out");
}

#[test]
fn a_story_gives_the_speed_that_applies() {
    let desk = Desk::new();
    let sides = "[a]\ncharacter = 'vendetta'\nhand = 'Kc'\n[b]\ncharacter = 'grave'\nhand = 'Kd'";
    desk.write("start.toml", &format!("{sides}\nknocked_down = true"));
    let story = desk.yomi("replay vendetta grave --from start.toml --seed 1 --match 0");
    assert!(story.contains("Kc (attack, speed 1.0, printed 3.2)"), "{story}");
    assert!(story.contains("Kd (attack, speed 2.2) while knocked down."), "{story}");
}

#[test]
fn a_story_says_that_a_roll_slowed_the_opponent_and_by_how_much() {
    let desk = Desk::new();
    let lum = "[a]\ncharacter = 'lum'\nhand = '3c'\ntop = '9c Kc'";
    desk.write(
        "start.toml",
        &format!("{lum}\n[b]\ncharacter = 'grave'\nhand = 'Kd'\nslowed = 9\ntop = 'Qs'"),
    );
    let story =
        desk.yomi("replay lum grave --strategy greedy --from start.toml --seed 1 --match 0");
    assert!(story.contains("Grave is slowed by 4.0 next round (Roll the Dice)."), "{story}");
    assert!(story.contains("Qs (attack, speed 4.0, printed 0.0)"), "{story}");
}
