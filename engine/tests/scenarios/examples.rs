//! The worked examples of the rules.

use yomi_engine::Seat::{A, B};

use crate::table::{Setup, cards};

#[test]
fn e2_a_normal_attack_beats_a_throw_and_draws() {
    for setup in Setup::new("grave", "jaina").in_both_rulesets() {
        let mut table = setup.hand(A, "4c 5c").top(A, "9d").hand(B, "7c").start();
        table.fight("attack 4c", "throw 7c");
        let end = table.end_round();
        assert_eq!((end[A].life, end[B].life), (90, 81));
        assert_eq!(end[A].hand, cards("5c 9d"));
        assert_eq!((end[A].discard, end[B].discard), (cards("4c"), cards("7c")));
    }
}
