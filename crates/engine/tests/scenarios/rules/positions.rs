//! Positions that no match could reach are refused, with the field at fault and the fix.

use yomi_engine::{MAX_ROUNDS, Position, PositionError, SidePosition};

use super::shorthand::*;

type Edit = fn(&mut SidePosition);

fn check(a: &str, rules: Rules, edit: impl FnOnce(&mut Position)) -> Result<(), PositionError> {
    let mut position = Position::default();
    edit(&mut position);
    position.check(&matchup(a, "jaina", rules))
}

#[track_caller]
fn assert_refused(character: &str, cases: &[(&str, &str, Edit)]) {
    for &(field, words, edit) in cases {
        let error = check(character, Rules::STANDARD, |p| edit(&mut p.sides[A])).unwrap_err();
        assert_eq!((error.seat, error.field), (Some(A), field));
        assert!(error.to_string().contains(words), "{error}");
    }
}

#[test]
fn a_position_is_refused_for_what_both_sides_share() {
    let fault = |edit: fn(&mut Position)| {
        let error = check("grave", Rules::STANDARD, edit).unwrap_err();
        assert_eq!(error.seat, None);
        error.field
    };
    assert_eq!(fault(|p| p.round = 0), "round");
    assert_eq!(fault(|p| p.round = MAX_ROUNDS + 1), "round");
    assert_eq!(fault(|p| p.ranged = true), "ranged");
    assert_eq!(fault(|p| p.sides.iter_mut().for_each(|s| s.knocked_down = true)), "knocked_down");
    assert_eq!(fault(|p| p.sides.iter_mut().for_each(|s| s.commanded = true)), "commanded");
}

#[test]
fn a_position_is_refused_for_cards_that_do_not_add_up() {
    assert_refused(
        "grave",
        &[
            ("discard", "2c is in two places", |s| s.discard = vec![card("2c"); 2]),
            ("top", "2c is in two places", |s| (s.hand, s.top) = (cards("2c"), vec![card("2c")])),
            ("bottom", "3c is in two places", |s| s.bottom = vec![cards("2c 3c"), cards("3c")]),
            ("hand_size", "write 2 to 54", |s| (s.hand, s.hand_size) = (cards("2c 3c"), Some(1))),
            ("hand_size", "write 0 to 54", |s| s.hand_size = Some(55)),
            ("known", "2c is neither", |s| s.known = cards("2c")),
            ("glimpsed", "2c is neither", |s| s.glimpsed = cards("2c")),
            ("marked", "not in the hand", |s| s.marked = Some(card("2c"))),
        ],
    );
}

#[test]
fn a_position_is_refused_for_what_no_ability_could_have_done() {
    assert_refused(
        "grave",
        &[
            ("life", "write 1 to 90", |s| s.life = Some(0)),
            ("life", "write 1 to 90", |s| s.life = Some(91)),
            ("ongoing", "7c has no Ongoing ability", |s| s.ongoing = cards("7c")),
            ("attached", "Grave cannot attach Ac", |s| s.attached = cards("Ac")),
            ("row", "Jaina does not have Bare Your Soul", |s| s.row = cards("2c")),
            ("entangled_opponent", "Entangling Vines", |s| s.entangled_opponent = true),
            ("two_cards", "Patriot Mirror", |s| s.two_cards = true),
            ("commanded", "Jaina does not have Mistress", |s| s.commanded = true),
            ("leapt", "Acrobatics", |s| s.leapt = true),
        ],
    );
    let mark: Edit = |s| (s.hand, s.marked) = (cards("2c"), Some(card("2c")));
    assert_refused("rook", &[("marked", "Rook does not have", mark)]);
    assert_refused("quince", &[("marked", "only a J, Q or K", mark)]);
    assert_refused("troq", &[("attached", "at most", |s| s.attached = cards("8c 8d 8h 8s"))]);
}

#[test]
fn a_joker_is_refused_in_beginner_rules_only() {
    let joker = |rules| check("grave", rules, |p| p.sides[B].hand = cards("Joker"));
    assert_eq!(joker(Rules::STANDARD), Ok(()));
    let error = joker(Rules::BEGINNER).unwrap_err();
    assert_eq!((error.seat, error.field), (Some(B), "hand"));
}

#[test]
fn an_empty_deck_is_refused_under_the_last_card_rule_only() {
    let all_in_hand = |timeout| {
        check("grave", Rules::STANDARD.with_timeout(timeout), |p| p.sides[A].hand_size = Some(54))
    };
    assert_eq!(all_in_hand(Timeout::CannotDraw), Ok(()));
    assert!(all_in_hand(Timeout::LastCard).unwrap_err().cause.contains("the deck is empty"));
}
