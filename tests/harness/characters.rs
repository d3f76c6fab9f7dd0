//! `yomi characters`.

use yomi_engine::Character;

use crate::support::Desk;

#[test]
fn the_roster_lists_everyone_with_their_life_and_combo_limit() {
    let rows = Desk::new().rows("characters --set rook.life=101");
    assert_eq!(rows.len(), 20);
    let values = |row: usize| ["id", "life", "combo_limit"].map(|column| rows[row].text(column));
    assert_eq!([values(0), values(4)], [["grave", "90", "4"], ["rook[life=101]", "101", "3"]]);
}

#[test]
fn a_card_shows_the_characters_own_numbers() {
    let desk = Desk::new();
    let card = desk.yomi("characters Rook --set rook.entangling_vines.speed=2.5");
    let card = card.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(card.contains("The attacker takes 5") && card.contains("2.5 faster, down to 1.0"));
    let twos: Vec<_> = desk.rows("characters jaina").into_iter().take(3).collect();
    let twos: Vec<_> = twos.iter().map(|row| [row.text("suits"), row.text("chip")]).collect();
    assert_eq!(twos, [["black", "0"], ["red", "1"], ["all", ""]]);
}

#[test]
fn every_card_fits_a_terminal_and_marks_each_unconfirmed_value() {
    let desk = Desk::new();
    for &id in Character::BUILTIN_IDS {
        let card = desk.yomi(&format!("characters {id}"));
        assert!(card.lines().all(|line| line.len() <= 100 && !line.contains('{')), "{card}");
        let (body, notes) = card.split_once("(?) Unconfirmed").unwrap_or((&card, ""));
        let character = Character::builtin(id).unwrap();
        assert!(character.unconfirmed().iter().all(|it| notes.contains(&it.item)), "{card}");
        assert_eq!(body.contains("(?)"), !character.unconfirmed().is_empty(), "{card}");
    }
}

#[test]
fn an_exported_character_plays_exactly_as_the_built_in_one() {
    let desk = Desk::new();
    for &id in Character::BUILTIN_IDS {
        desk.write("mine.toml", &desk.yomi(&format!("characters {id} --export")));
        for (character, out) in [(id, "built-in"), ("mine.toml", "exported")] {
            desk.yomi(&format!("run {character} lum -n 50 --seed 3 --per-match --out {id}/{out}"));
        }
        let results = desk.results(&format!("{id}/built-in"));
        assert!(results.contains_key("matches.csv"));
        assert_eq!(results, desk.results(&format!("{id}/exported")));
    }
}

#[test]
fn an_export_carries_its_patches() {
    let text = Desk::new().yomi("characters jaina --export --set a.life=90");
    assert_eq!(Character::from_toml(&text, "mine.toml").unwrap().life(), 90);
}

#[test]
fn what_cannot_be_shown_is_refused() {
    let desk = Desk::new();
    desk.refuses("characters jiana", "did you mean `jaina`?");
    desk.refuses("characters --export", "NAME");
    desk.refuses("characters all --export", "one character");
    desk.refuses("characters grave --set b.life=1", "no side B");
    desk.refuses("characters grave --set rook.life=1", "rook");
}

#[test]
fn a_full_name_or_its_start_serves_as_the_id_in_arguments_patches_sweeps_and_files() {
    let desk = Desk::new();
    let sweep = |[a, b]: [&str; 2]| {
        desk.rows(&format!("sweep {a} {b} --set {a}.life=50 --vary {b}.life=9,60 -n 20 --seed 1"))
    };
    let expected = sweep(["bbb", "argagarg"]);
    assert_eq!(sweep(["Bal-Bas-Beta", "Arg"]), expected);
    let text = "a = 'Bal Bas Beta'\nb = 'Arg'\nmatches = 20\nseed = 1\npatches.Bal.life = 50\n";
    desk.write("plan.toml", &format!("{text}sweep.vary = 'Argagarg Garg.life=9,60'"));
    assert_eq!(desk.rows("experiment plan.toml"), expected);
}

#[test]
fn a_character_of_ones_own_keeps_an_id_that_starts_another() {
    let desk = Desk::new();
    desk.write("mine.toml", "extends = 'grave'\nid = 'val'\nname = 'Ember Fox'");
    let row = desk.rows("run mine.toml valerie --set val.life=9 --set Ember.life=8 -n 1").remove(0);
    assert_eq!(
        [row.text("character_a"), row.text("character_b")],
        ["val[life=9;life=8]", "valerie"]
    );
    desk.write("mine.toml", "extends = 'grave'\nid = 'rookie'");
    desk.refuses("run mine.toml lum --set rook.life=9", "`rook` is not in this run");
}

#[test]
fn a_full_name_or_its_start_serves_in_replays_sets_training_and_positions() {
    let desk = Desk::new();
    desk.yomi("matrix --characters Bal,Arg,Perse -n 20 --seed 1 --out it");
    let side = |seat, name| format!("[{seat}]\ncharacter = '{name}'\nhand = '2c'\ndeck = '3c'\n");
    for (file, a, b) in [("ids", "bbb", "argagarg"), ("names", "Bal-Bas-Beta", "Arg")] {
        desk.write(file, &(side("a", a) + &side("b", b)));
    }
    for (named, by_id) in [
        ("replay it Perse Bal-Bas-Beta --match 1", "replay it persephone bbb --match 1"),
        ("sets it --ban Perse --pool-a Bal-Bas-Beta", "sets it --ban persephone --pool-a bbb"),
        ("run Arg bbb --from names -n 9 --seed 1", "run argagarg bbb --from ids -n 9 --seed 1"),
        ("solve names", "solve ids"),
    ] {
        assert_eq!(desk.rows(named), desk.rows(by_id), "{named}");
    }
    desk.refuses(
        "train --characters gwen,grave --focus G --out it.policy",
        "could be grave or gwen",
    );
}
