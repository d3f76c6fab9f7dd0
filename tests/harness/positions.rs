//! `--from` and `--export-round`.

use crate::support::Desk;

/// Grave's only card beats an empty hand for the last point of life.
const WON: &str = "round = 1
[a]
character = 'grave'
hand = 'Qs'
[b]
character = 'jaina'
life = 1
hand = ''
";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("won.toml", WON);
    desk.write(
        "late.toml",
        include_str!("../../crates/engine/tests/fixtures/positions/endgame-1.toml"),
    );
    desk
}

#[test]
fn every_match_starts_from_the_position_in_either_seat() {
    let desk = desk();
    for (characters, wins) in [("grave jaina", "wins_a"), ("jaina grave", "wins_b")] {
        let row = &desk.rows(&format!("run {characters} --from won.toml -n 40"))[0];
        assert_eq!([row.number(wins), row.number("mean_rounds")], [40.0, 1.0]);
    }
}

#[test]
fn a_folder_keeps_its_position_for_replays() {
    let desk = desk();
    desk.yomi("run jaina grave --from late.toml -n 9 --seed 4 --out late");
    let story = desk.yomi("replay jaina grave --from late.toml --seed 4 --match 8");
    assert!(story.contains("Round 19: Jaina 9, Grave 12"), "{story}");
    assert!(story.contains("Grave is dealt 7h Td Qs."), "{story}");
    desk.write("late.toml", "");
    assert_eq!(desk.yomi("replay late --match 8"), story);
    desk.refuses("run jaina grave -n 9 --out late", "another starting position");
    desk.refuses("run jaina grave -n 9 --out late --from won.toml", "another starting position");
    desk.refuses("replay late --match 8 --from won.toml", "its own");
}

#[test]
fn an_exported_round_starts_where_the_match_stood() {
    let desk = desk();
    let replay = "replay lum bbb --seed 2 --match 5";
    let round =
        |story: &str| story.lines().find(|it| it.starts_with("Round 4:")).map(str::to_owned);
    let exported = desk.yomi(&format!("{replay} --export-round 4"));
    desk.write("fourth.toml", &exported);
    let resumed = desk.yomi(&format!("{replay} --from fourth.toml"));
    assert_eq!(round(&resumed).unwrap(), round(&desk.yomi(replay)).unwrap());
    assert_eq!(desk.yomi(&format!("{replay} --from fourth.toml --export-round 4")), exported);
    desk.refuses(&format!("{replay} --from fourth.toml --export-round 3"), "choose from 4 to");
}

#[test]
fn a_position_that_does_not_fit_is_refused_before_anything_is_written() {
    let desk = desk();
    desk.refuses("run grave rook --from late.toml --out out", "late.toml:16: the position is for");
    desk.refuses("run grave all --from late.toml --out out", "one matchup");
    desk.refuses("run grave jaina --from late.toml --out out --set a.life=5", "late.toml:7:");
    desk.refuses("run grave jaina --from lost.toml --out out", "no such file");
    assert!(!desk.path("out").exists());
}
