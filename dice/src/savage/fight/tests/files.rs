//! Fight files as people write them, and their faults.

use super::*;
use crate::savage::from_toml;

fn story(text: &str) -> Vec<crate::Line> {
    from_toml(text, "it.toml".as_ref()).unwrap().replay(1, 0)
}

#[test]
fn spelling_case_and_grouping_change_nothing() {
    let plain =
        "wild_card = true; vigor = 'd8'; guts = 'd4'; armour = 1; weapons = [{ damage = 'd6-1' }]";
    let loose = "'Wild Card' = 'yes'; attributes = { Vigour = 'W8' }; skills.GUTS = 4; armor = '+1'; weapon = { damage = 'STR + 1W6 − 1' }";
    let [plain, loose] = [plain, loose].map(|own| file("", [&[own], &["fear = 'fear'"]]));
    assert_eq!(story(&plain), story(&format!("\u{feff}{}", loose.replace('\n', "\r\n"))));
}

#[test]
fn a_fault_gets_its_line_and_its_fix() {
    for (own, words) in [
        ("figting = 'd8'", "it.toml:5: unknown key `figting`; did you mean `fighting`?"),
        ("vigor = 'd12+1'", "it.toml:5: `d12+1` is not a trait die"),
        ("weapons = { damage = 'Str+d7' }", "it.toml:5: `d7` has a d7"),
        ("weapons = 'sword'", "write each like"),
        ("weapons = { name = 'axe' }", "has no `damage`"),
        ("weapons = { damage = '2d6', range = '24/12/48' }", "like \"12/24/48\""),
        ("weapons = { damage = '2d6', shots = 6 }", "`shots` needs `range`"),
        ("weapons = { damage = '2d6', shots = 0 }", "`shots` needs `range`"),
        ("manoeuvre = 'wild atack'", "did you mean `wild_attack`?"),
        ("powers = 'bolt'", "`powers` needs `arcane`"),
        ("powers = 'fly'", "`Fly` has no rules for a fight"),
        ("powers = { name = 'armour', bolts = 2 }", "unknown key `bolts`"),
        ("powers = { name = 'armour', on = 'B1' }", "of the same side"),
        ("obstacle = 'oak door'", "`obstacle` needs `cover`"),
        ("count = 100", "over 100 combatants"),
        ("count = 54; wild_card = true", "over 54 action cards"),
        ("[[combatant]]; name = 'C'; side = 'C'", "a fight has two sides"),
    ] {
        let error = from_toml(&file("", [&[own], &[""]]), "it.toml".as_ref()).unwrap_err();
        assert!(error.to_string().contains(words), "{error}");
    }
}
