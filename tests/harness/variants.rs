//! Patches and users' own characters.

use yomi_engine::Character;

use crate::support::Desk;

#[test]
fn a_patch_by_id_changes_both_sides_and_a_patch_by_side_only_one() {
    let desk = Desk::new();
    let run = |patch: &str| desk.rows(&format!("run jaina jaina -n 400 --seed 1 --set {patch}"));
    for (patch, a, b, rates) in [
        ("Jaina.life=5", "jaina[life=5]", "jaina[life=5]", 0.4..0.6),
        ("a.life=5", "jaina[life=5]", "jaina", 0.0..0.1),
        ("B.life=5 --set b.combo_limit=4", "jaina", "jaina[life=5;combo_limit=4]", 0.9..1.1),
    ] {
        let row = &run(patch)[0];
        assert_eq!([row.text("character_a"), row.text("character_b")], [a, b]);
        assert!(rates.contains(&row.number("win_rate_a")), "{row:?}");
    }
}

#[test]
fn a_variant_is_dealt_the_same_cards_as_its_original() {
    let desk = Desk::new();
    let run = "run grave jaina -n 500 --seed 1";
    let [plain, renamed] = [run, &format!("{run} --set a.name=Other")].map(|run| desk.rows(run));
    assert_eq!(plain[0].without(&["character_a"]), renamed[0].without(&["character_a"]));
}

#[test]
fn an_exported_character_gives_the_same_bytes_and_an_edited_one_is_marked() {
    let desk = Desk::new();
    desk.write("copy.toml", &Character::builtin("lum").unwrap().to_toml());
    desk.yomi("run lum jaina -n 300 --seed 1 --out builtin");
    desk.yomi("run copy.toml jaina -n 300 --seed 1 --out file");
    assert!(desk.results("builtin") == desk.results("file"));

    desk.write("edited.toml", "extends = 'lum'\nid = 'lum'\nlife = 1\n");
    let row = &desk.rows("run edited.toml lum -n 10")[0];
    assert!(row.text("character_a").starts_with("lum[file "), "{row:?}");
    assert_eq!(row.text("character_b"), "lum");
}

#[test]
fn a_users_character_meets_the_whole_roster() {
    let desk = Desk::new();
    desk.write("mine.toml", "extends = 'grave'\nid = 'mine'\n");
    let rows = desk.rows("run mine.toml ALL -n 5");
    let opponents: Vec<_> = rows.iter().map(|row| row.text("character_b")).collect();
    assert_eq!(opponents, Character::BUILTIN_IDS);
    assert!(rows.iter().all(|row| row.text("character_a") == "mine"));
}

#[test]
fn a_matrix_plays_each_pair_once_unless_the_sides_differ() {
    let desk = Desk::new();
    assert_eq!(desk.rows("matrix -n 1").len(), 210);
    let three = "matrix -n 1 --characters grave,jaina,rook --strategy random";
    for (flags, rows) in [("--vs random", 6), ("--vs greedy", 9), ("--set a.life=50", 9)] {
        assert_eq!(desk.rows(&format!("{three} {flags}")).len(), rows, "{flags}");
    }
}
