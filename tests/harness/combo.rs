//! `yomi combo`.

use crate::support::Desk;

fn lines(arguments: &str) -> Vec<String> {
    let csv = Desk::new().yomi(&format!("combo {arguments} --format csv"));
    assert!(csv.starts_with("line,damage\n"), "{csv}");
    csv.lines().skip(1).map(Into::into).collect()
}

#[test]
fn the_best_combos_come_first() {
    assert_eq!(lines("grave --opener 2 --no-abilities --limit 1"), ["2>AAA,47"]);
    assert_eq!(lines("grave --hand 2,3,3 --opener 2"), ["2>3,5", "2,2"]);
    assert_eq!(lines("grave --hand 2h,3s"), ["2>3,5", "3,3", "2,2"]);
    assert_eq!(lines("grave").len(), 20);
    assert!(lines("grave --hand joker").is_empty());
}

#[test]
fn a_line_is_checked_under_patches_and_abilities() {
    assert_eq!(lines("grave --line 5>k+>j"), ["5>K+>J,27"]);
    assert_eq!(lines("grave --line 2345"), ["2>3>4>5,14"]);
    assert_eq!(lines("grave --line 5>6 --set grave.5.damage=9"), ["5>6,15"]);
    assert_eq!(lines("midori --line tAA+ --with dragon_form"), ["tAA+,36"]);
    assert_eq!(lines("midori --line tAA+ --no-abilities"), ["tAA+,36"]);
}

#[test]
fn an_illegal_line_or_a_bad_hand_is_refused_with_the_reason() {
    let desk = Desk::new();
    desk.refuses("combo grave --line 2>4", "`2>4` is not legal");
    desk.refuses("combo grave --hand K,K,K,K,K", "more often than a deck holds");
    desk.refuses("combo grave --hand 11", "`11` is not a card");
    desk.refuses("combo grave --hand 3,4 --opener 2", "has no 2");
    desk.refuses("combo midori --with dragon", "did you mean `dragon_form`?");
    desk.refuses("combo troq --with giant_growth=3", "at most 2");
    desk.refuses("combo grave --limit 0", "from 1 to");
}
