//! `yomi review`.

use crate::support::{Desk, Row, sum};

/// The review of what side A types in a match from these two `sides`.
fn review(desk: &Desk, sides: &str, typed: &str) -> Vec<Row> {
    desk.write("start.toml", sides);
    let (_, screen) = desk
        .play("grave jaina --vs greedy --from start.toml --seed 1 --log game.json --force", typed);
    assert!(!screen.contains("is not a choice"), "{screen}");
    desk.rows("review game.json --strategy solver:100")
}

#[test]
fn a_kill_that_is_thrown_away_is_flagged() {
    let desk = Desk::new();
    // The 2 hits an empty hand, and the 3 would finish Jaina before she can draw.
    let sides = "a = { character = 'grave', life = 5, hand = '2c 3c' }\nb = { character = 'jaina', life = 5, hand = '' }";
    let rows = review(&desk, sides, "attack 2c\npass\nquit\n");
    let row = rows.iter().find(|row| row.text("prompt") == "add_move").unwrap();
    assert_eq!(
        ["best", "win_rate", "remark"].map(|it| row.text(it)),
        ["attack 3c", "1", "throws away a kill"]
    );
    assert!(row.number("loss") > 0.1, "{row:?}");
    assert!(
        desk.yomi("review game.json --out it")
            .contains("attack 3c was better. It throws away a kill.")
    );
    assert!(desk.read("it/review.html").contains("It throws away a kill."));
}

#[test]
fn a_super_that_fizzles_is_flagged() {
    let sides = "a = { character = 'grave', hand = 'Ac 5c 8c Qc' }\nb = { character = 'jaina' }";
    let rows = review(&Desk::new(), sides, "True Power of Storms Ac\nquit\n");
    assert!(rows[0].text("remark") == "fizzles" && rows[0].number("loss") > 0.02, "{rows:?}");
}

#[test]
fn a_sound_move_that_loses_the_guess_is_no_error() {
    let desk = Desk::new();
    desk.write("wake.toml", include_str!("../../experiments/positions/wake-up.toml"));
    desk.yomi("run jaina grave --from wake.toml --strategy solver:100 -n 6 --seed 1 --out it");
    let reviews =
        Vec::from_iter((0..6).map(|number| desk.yomi(&format!("review it --match {number}"))));
    for name in ["Jaina started at 40% and lost", "Grave started at 60% and lost"] {
        let review = reviews.iter().find(|it| it.contains(name)).unwrap();
        assert!(review.contains(&format!("{name}. In points: own errors 0,")), "{review}");
    }
}

#[test]
fn a_card_that_the_player_never_saw_changes_no_byte() {
    let desk = Desk::new();
    let [one, other] = ["2c", "Joker"].map(|hidden| {
        let hands = format!("a = {{ character = 'grave', hand = '5c 8c 9c' }}\nb = {{ character = 'jaina', hand = 'Qd {hidden}' }}");
        let rows = review(&desk, &hands, "block 8c\n1\nquit\n");
        assert!(rows.len() > 1);
        (rows, desk.yomi("review game.json --strategy solver:30"), desk.yomi("review game.json --strategy solver:30 --side b"))
    });
    assert_eq!((one.0, one.1), (other.0, other.1));
    assert_ne!(one.2, other.2);
}

#[test]
fn random_play_is_charged_far_more_than_cfr() {
    let desk = Desk::new();
    let [random, cfr] = ["random", "cfr"].map(|strategy| {
        desk.yomi(&format!("run grave jaina --strategy {strategy} -n 4 --seed 1 --out {strategy}"));
        let rows = (0..4).flat_map(|it| {
            desk.rows(&format!("review {strategy} --match {it} --strategy solver:40"))
        });
        sum(&Vec::from_iter(rows), "loss", &[])
    });
    assert!(random > 3.0 * cfr, "{random} against {cfr}");
}

#[test]
fn a_file_of_the_users_own_is_not_replaced() {
    let desk = Desk::new();
    desk.play("grave jaina --seed 1 --log game.json", "1\nquit\n");
    desk.write("mine.html", "<p>notes</p>");
    desk.refuses("review game.json --out mine.html", "add --force");
    desk.yomi("review game.json --out mine.html --force");
    desk.yomi("review game.json --out mine.html");
    desk.refuses("review game.json --match 3", "a log has just one match");
}

#[test]
fn a_kill_is_flagged_where_the_match_is_solved_exactly() {
    let sides = "drawn = true
        a = { character = 'grave', life = 1, hand = 'Qc 8c', known = 'Qc 8c', deck = '3' }
        b = { character = 'jaina', life = 2, hand = '', deck = '3' }";
    let rows = review(&Desk::new(), sides, "block 8c\nquit\n");
    assert_eq!(["loss", "remark"].map(|it| rows[0].text(it)), ["1", "throws away a kill"]);
}
