//! The hand-written strategies judge an ability by the numbers that it has in the match.

use yomi_engine::{Ability, Character, Matchup, Rules, Seat};

use crate::walk;

/// The owner's life and the opponent's, each time that the owner chose to use `ability`.
fn lives_at_each_use(id: &str, ability: Ability, patch: [&str; 2]) -> Vec<[u16; 2]> {
    let path = format!("{}.{}", ability.id(), patch[0]);
    let owner = Character::builtin(id).unwrap().patch(&path, patch[1]).unwrap();
    let matchup = Matchup::new(owner, Character::builtin("rook").unwrap(), Rules::STANDARD);
    let mut lives = Vec::new();
    for (strategy, number) in
        (0..200).flat_map(|number| [("greedy", number), ("heuristic", number)])
    {
        walk(&matchup, [strategy, "heuristic"], number, |game, action| {
            if game.view().unwrap().ability_used_by(action) == Some(ability) {
                lives.push(Seat::BOTH.map(|seat| game.player(seat).life()));
            }
        });
    }
    assert!(!lives.is_empty(), "{ability:?} was never used");
    lives
}

#[test]
fn rhetoric_waits_until_all_of_its_healing_would_count() {
    let full = Character::builtin("degrey").unwrap().life();
    let uses = |heal| lives_at_each_use("degrey", Ability::TroublesomeRhetoric, ["heal", heal]);
    assert!(uses("30").iter().all(|[own, _]| own + 30 <= full));
    assert!(uses("2").iter().any(|[own, _]| own + 12 > full));
}

#[test]
fn a_dear_burning_vigor_leaves_a_margin_of_life() {
    let uses = lives_at_each_use("jaina", Ability::BurningVigor, ["cost", "15"]);
    assert!(uses.iter().all(|&[own, _]| own > 15 + 20));
}

#[test]
fn overdose_never_kills_its_user_and_is_used_to_finish() {
    let uses = |patch| lives_at_each_use("gloria", Ability::Overdose, patch);
    assert!(uses(["life", "30"]).iter().all(|&[own, _]| own > 30));
    assert!(uses(["damage", "40"]).iter().any(|&[own, other]| other > 10 && own + 30 < other + 10));
}
