//! `yomi advise`.

use crate::support::{Desk, Row, sum};

const QUICK: &str = "--strategy solver:30";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("mid.toml", include_str!("../../experiments/positions/mid-game.toml"));
    desk.write("wake.toml", include_str!("../../experiments/positions/wake-up.toml"));
    desk
}

fn chance(range: &[Row], topic: &str, text: &str) -> f64 {
    sum(range, "probability", &[("topic", topic), ("text", text)])
}

#[test]
fn each_real_option_comes_once_and_the_likeliest_first() {
    let rows = desk().rows(&format!("advise mid.toml {QUICK}"));
    let mut ranks =
        Vec::from_iter(rows.iter().map(|row| row.text("text").chars().nth_back(1).unwrap()));
    ranks.sort();
    // Grave's Queen has one face, and his two Aces are alike.
    assert_eq!(String::from_iter(ranks), "22557788AAQ");
    assert!(rows.is_sorted_by(|one, next| one.number("probability") >= next.number("probability")));
    assert!((sum(&rows, "probability", &[]) - 1.0).abs() < 1e-4);
    for row in &rows {
        assert!(
            row.number("ci_low") < row.number("win_rate")
                && row.number("win_rate") < row.number("ci_high")
        );
        assert_eq!(row.text("method"), "sampled");
    }
}

#[test]
fn a_hand_with_no_history_is_any_six_cards_of_the_deck() {
    let range = desk().rows("advise mid.toml --strategy cfr --table range");
    let none_of = |copies: f64| (0..6).map(|it| 1.0 - copies / f64::from(54 - it)).product::<f64>();
    assert!((chance(&range, "holds", "a Joker") - (1.0 - none_of(2.0))).abs() < 0.03);
    assert!((chance(&range, "holds_rank", "K") - (1.0 - none_of(4.0))).abs() < 0.03);
    for topic in ["plays", "plays_kind"] {
        assert!((sum(&range, "probability", &[("topic", topic)]) - 1.0).abs() < 1e-4);
    }
}

#[test]
fn a_small_position_is_solved_exactly_for_either_side() {
    let desk = desk();
    // The game is worth -0.2 to side A, as the tests of the solvers work out by hand.
    for (side, value) in [("a", 0.4), ("b", 0.6)] {
        let rows = desk.rows(&format!("advise wake.toml --side {side}"));
        let payoffs = desk.rows(&format!("advise wake.toml --side {side} --table payoffs"));
        for row in rows.iter().filter(|row| row.number("probability") > 0.0) {
            assert!((row.number("win_rate") - value).abs() < 2e-3 && row.text("method") == "exact");
            let own = payoffs.iter().filter(|it| it.text("text") == row.text("text"));
            let mean: f64 =
                own.map(|it| it.number("opposing_probability") * it.number("win_rate")).sum();
            assert!((mean - value).abs() < 2e-3, "{row:?}: {mean}");
        }
    }
    assert!(desk.yomi("advise wake.toml").contains("Method: exact"));
    assert!(desk.yomi(&format!("advise wake.toml --no-exact {QUICK}")).contains("Method: sampled"));
}

#[test]
fn sampling_finds_the_equilibrium_of_a_last_guess() {
    // In every equilibrium Jaina plays each attack and the throw one time in five, and never blocks.
    // Her two dodges do the same, so they may share the rest in any way.
    let rows = desk().rows("advise wake.toml --no-exact");
    for row in rows.iter().filter(|row| row.text("kind") != "dodge") {
        let exact = if row.text("kind") == "block" { 0.0 } else { 0.2 };
        assert!((row.number("probability") - exact).abs() < 0.04, "{row:?}");
        assert!((row.number("win_rate") - 2.0 * exact).abs() < 0.06, "{row:?}");
    }
    assert!((sum(&rows, "probability", &[("kind", "dodge")]) - 0.4).abs() < 0.04);
}

#[test]
fn near_the_end_sampling_keeps_to_a_sure_win_whatever_is_hidden() {
    let desk = Desk::new();
    let options = |midori: &str, method: &str| {
        let geiger =
            "character = 'geiger', life = 11, hand = '3 9 J', known = '3 9 J', deck = '5 6'";
        let midori = format!("character = 'midori', life = 5, known = '8h', {midori}");
        desk.write(
            "end.toml",
            &format!("round = 21\ndrawn = true\na = {{ {geiger} }}\nb = {{ {midori} }}"),
        );
        format!("advise end.toml --seed 1 {method}")
    };
    let [one, other] = ["hand = '8h 4c', deck = '5c Qc'", "hand = '8h Qc', deck = '4c 5c'"];
    let (exact, sampled) = (desk.rows(&options(one, "")), desk.rows(&options(one, "--no-exact")));
    assert!(exact[0].number("win_rate") > 0.999 && exact[1].number("win_rate") < 0.9);
    assert_eq!(sampled[0].text("text"), exact[0].text("text"));
    assert!(sampled[0].number("probability") > 0.8, "{sampled:?}");
    assert_eq!(desk.yomi(&options(one, "--no-exact")), desk.yomi(&options(other, "--no-exact")));
}

#[test]
fn a_card_that_the_player_cannot_see_changes_no_byte() {
    let desk = Desk::new();
    for (side, [own, other]) in [("a", ["a", "b"]), ("b", ["b", "a"])] {
        let advice = |hidden: &str| {
            let sides = format!(
                "[{own}]\ncharacter = 'lum'\nhand = '3 8 J K'\n\
                 [{other}]\ncharacter = 'grave'\ndiscard = '7 Q'\n{hidden}"
            );
            desk.write("here.toml", &format!("round = 4\n{sides}"));
            desk.yomi(&format!("advise here.toml --side {side} {QUICK}"))
        };
        let first = advice("hand = '2 Q Joker'");
        assert_eq!(first, advice("hand = '7 7 A'"), "Grave's 7 has a Draw Phase ability");
        assert_eq!(first, advice("hand_size = 3"));
        assert_ne!(first, advice("hand_size = 3\nknown = 'Joker'"));
    }
}

#[test]
fn with_a_log_the_range_knows_what_the_opponent_has_shown() {
    let desk = Desk::new();
    // Jaina can only block or throw. A block that meets an attack comes back to her hand.
    let sides =
        "a = { character = 'grave', hand = '2c 3c 4c' }\nb = { character = 'jaina', hand = '8c' }";
    desk.write("start.toml", sides);
    let (_, screen) =
        desk.play("grave jaina --from start.toml --seed 1 --log game.json", &"1\n".repeat(12));
    let range = desk.rows(&format!("advise game.json --round 2 --table range {QUICK}"));
    assert!(screen.contains("known in hand: 8c"), "{screen}");
    assert_eq!(chance(&range, "holds_rank", "8"), 1.0);
    desk.refuses("advise game.json", "say which round");
    desk.refuses("advise game.json --round 99", "no round 99");
}

#[test]
fn a_position_may_name_a_character_file_or_be_given_one() {
    let desk = desk();
    desk.write("fans/Mine.toml", "extends = 'grave'\nid = 'mine'\nname = 'Mine'");
    let wake = desk.read("wake.toml");
    desk.write("fans/file.toml", &wake.replace("\"grave\"", "'Mine.toml'"));
    desk.write("id.toml", &wake.replace("\"grave\"", "'mine'"));
    for position in ["fans/file.toml", "id.toml --characters fans/Mine.toml"] {
        assert!(desk.yomi(&format!("solve {position}")).contains("Jaina (A) against Mine (B)"));
        assert!(desk.yomi(&format!("advise {position} --side b")).contains("Advice for Mine"));
    }
    desk.yomi("run jaina fans/Mine.toml --from fans/file.toml -n 5");
    desk.refuses("advise id.toml", "id.toml:");
}

#[test]
fn what_cannot_be_advised_on_is_refused() {
    let desk = desk();
    desk.write("none.toml", "a = { character = 'grave', hand = '' }\nb = { character = 'rook' }");
    desk.refuses("advise none.toml", "Grave has no combat card to choose");
    desk.refuses("advise mid.toml --strategy greedy", "has no network");
    desk.refuses("advise mid.toml --round 2", "leave out --round");
    desk.write("five.toml", &desk.read("mid.toml").replace("A A", "A A Ah A A"));
    desk.refuses("advise five.toml", "five.toml:6: A is listed more often than a deck holds it");
}

#[test]
fn a_last_card_is_solved_and_a_commanded_round_is_advised_for_both_cards() {
    let desk = Desk::new();
    // The Queen is faster than any attack of Grave's 2, and the dodge only waits for the time-out.
    let sides = "a = { character = 'grave', life = 1, hand = '2', known = '2', deck = '3' }
        b = { character = 'jaina', life = 2, hand = 'Q', known = 'Q', deck = '3' }";
    desk.write("last.toml", &format!("drawn = true\n{sides}"));
    let rows = desk.rows("advise last.toml");
    assert!(
        rows.len() == 2
            && rows.iter().all(|it| it.text("method") == "exact" && it.number("win_rate") == 0.0)
    );

    let sides = "a = { character = 'persephone', hand = '2 9' }\nb = { character = 'jaina', hand_size = 4, commanded = true }";
    desk.write("command.toml", &format!("drawn = true\n{sides}"));
    let advice = desk.yomi(&format!("advise command.toml {QUICK}"));
    assert!(
        advice.contains("First choose for Jaina")
            && advice.contains("Part of Jaina's hand has been made up"),
        "{advice}"
    );
}

#[test]
fn what_a_position_may_not_mean_is_pointed_out() {
    let desk = desk();
    let advice = |old, new| {
        desk.write("it.toml", &desk.read("mid.toml").replace(old, new));
        desk.yomi("advise it.toml --strategy solver:1")
    };
    assert!(advice("drawn = true", "").contains("taken as round 1"));
    assert!(advice("hand_size", "hand = 'A A'\nhand_size").contains("as `known`"));
    assert!(
        advice("hand_size", "known = 'A 9'\nbottom = '9'\nhand_size")
            .contains("of which you know A")
    );
    assert!(
        advice("Q A A\"", "Q Joker\"\nknown = 'Joker'\ndiscard = 'Joker'").contains("Gold Burst")
    );
    desk.write("low.toml", &(desk.read("mid.toml").replace("drawn = true", "") + "drawn = true"));
    desk.refuses("advise low.toml", "move it above [a]");
}
