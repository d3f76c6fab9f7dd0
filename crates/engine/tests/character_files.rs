//! Character files as users write them, rightly and wrongly.

use std::fs;
use std::path::Path;

use yomi_engine::{Ability, Character, ComboType, Face, Kind, Move, Play, PumpCost, Rank};

const KESTREL: &str = include_str!("fixtures/characters/kestrel.toml");
const EMBER: &str = include_str!("fixtures/characters/ember.toml");

fn parse(text: &str) -> Character {
    Character::from_toml(text, "mine.toml").unwrap_or_else(|error| panic!("{error}"))
}

fn refusal(text: &str) -> String {
    Character::from_toml(text, "mine.toml").unwrap_err().to_string()
}

fn edited(old: &str, new: &str) -> String {
    assert!(KESTREL.contains(old), "the fixture has no {old}");
    KESTREL.replacen(old, new, 1)
}

fn first_face(character: &Character, card: &str) -> Move {
    *character.printed(Play::new(card.parse().unwrap(), Face::First))
}

/// Policies and result folders know a character by its digest.
#[test]
fn the_export_of_a_file_of_format_1_never_changes() {
    assert_eq!(
        parse(KESTREL).digest(),
        "3ea70cb24f3cbddd12bfd64b124fb6a2cf89ceff28a6eb0bed7b6ca7c074f420"
    );
}

/// Loads the first of `files` from a fresh folder, which is left out of any message.
fn load(files: &[(impl AsRef<Path>, impl AsRef<[u8]>)]) -> Result<Character, String> {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    let prefix = format!("{}{}", folder.path().display(), std::path::MAIN_SEPARATOR);
    Character::find(folder.path().join(&files[0].0).to_str().unwrap())
        .map_err(|error| error.to_string().replace(&prefix, ""))
}

#[test]
fn a_whole_file_of_format_1_gives_its_values_and_the_usual_ones() {
    let kestrel = parse(KESTREL);
    assert_eq!((kestrel.id(), kestrel.life(), kestrel.combo_limit()), ("kestrel", 80, 4));
    let [jab, throw, stoop] = ["4c", "8c", "Kc"].map(|card| first_face(&kestrel, card));
    assert_eq!((jab.speed, jab.damage, jab.points, jab.combo), (44, 4, 1, ComboType::Normal));
    assert_eq!((throw.points, throw.combo, throw.knockdown), (2, ComboType::Starter, true));
    let pump = stoop.pump.unwrap();
    assert_eq!((pump.cost, pump.max, pump.damage), (PumpCost::Rank(Rank::King), 2, 6));
    assert_eq!(kestrel.parameter(Ability::BurstOfSpeed, "speed"), Some(15));
    assert_eq!(first_face(&kestrel, "Jc").ability, None);
}

#[test]
fn the_export_is_the_same_however_the_file_was_ordered() {
    let shuffled = edited("agile_hands = {}\n", "").replace("\n[[", "agile_hands = true\n[[");
    assert_eq!(parse(&shuffled).to_toml(), KESTREL);
}

#[test]
fn other_spellings_mean_the_same() {
    for (old, new) in [
        ("10 = [", "T = ["),
        ("rank = 10", "rank = \"t\""),
        ("rank = 10", "rank = 10.0"),
        ("\"ender\"", "\" Ender \""),
        ("\"cant_combo\"", "\"Can’t Combo\""),
        ("speed = 2.0,", "speed = 2,"),
        ("life = 80", "  Life\t=  80.0  "),
        ("life = 80", "life = \"80\""),
        ("combo_limit", "\"Combo Limit\""),
        ("[cards]", "[ CARDS ]"),
        ("J = [", "jack = ["),
        ("knockdown = true", "knockdown = \"yes\""),
        ("{ red = 1, black = 0 }", "{ hearts = 1, diamonds = 1 }"),
        ("\"wing_beat\"", "2"),
        ("agile_hands", "\"Agile Hands\""),
        ("id = \"kestrel\"", "id = \"Kestrel\""),
        ("format = 1\n", ""),
    ] {
        assert_eq!(parse(&edited(old, new)), parse(KESTREL), "{new}");
    }
}

#[test]
fn a_file_saved_on_windows_reads_as_a_clean_one() {
    let text = format!("\u{feff}{}", KESTREL.replace('\n', "\r\n"));
    let utf16 = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.clone().into_bytes(), utf16] {
        assert_eq!(load(&[("mine.toml", bytes)]), Ok(parse(KESTREL)));
    }
    assert!(refusal(&text.replace("life = 80", "life = 0")).starts_with("mine.toml:5: "));
}

#[test]
fn a_file_pasted_from_a_web_page_reads_as_a_clean_one() {
    let pasted = format!("```toml\n{}```\n", KESTREL.replace(" = ", "\u{a0}=\u{a0}"));
    assert_eq!(parse(&pasted), parse(KESTREL));
    assert!(refusal(&pasted.replace("80", "0")).starts_with("mine.toml:6: `life`"));
}

#[test]
fn text_that_is_not_toml_gets_its_line_and_the_likely_cause() {
    for (text, start, fix) in [
        (edited("\"Talon\"", "“Talon”"), "mine.toml:19: ", "replace curly quotes"),
        (edited("\"linker\"", "linker"), "mine.toml:20: ", "with text in \"quotes\""),
        (edited("life = 80", "life = 80\nlife = 90"), "mine.toml:6: ", "keep one of the two"),
        (" \n".to_owned(), "mine.toml:1: the file is empty", "check that it was saved"),
    ] {
        let message = refusal(&text);
        assert!(message.starts_with(start) && message.contains(fix), "{message}");
    }
    assert_eq!(
        load(&[("mine.toml", b"extends = 'lum'\nname = 'Caf\xe9'")]).unwrap_err(),
        "mine.toml:2: this is not UTF-8 text; save the file as plain text in UTF-8"
    );
}

#[test]
fn a_name_may_be_any_text_and_survives_the_export() {
    let odd = parse(&edited("\"Talon\"", r#"'=1+1, "隼" \ #'"#));
    let jack = Play::new("Jc".parse().unwrap(), Face::First);
    assert_eq!(odd.move_name(jack), Some(r#"=1+1, "隼" \ #"#));
    assert_eq!(parse(&odd.to_toml()), odd);
}

#[test]
fn a_mistake_gets_file_line_cause_and_fix() {
    let cases = include_str!("fixtures/characters/mistakes.txt").trim().split("\n\n");
    for case in cases.skip(1) {
        let [old, new, message] = case.lines().collect::<Vec<_>>()[..] else { panic!("{case}") };
        assert_eq!(refusal(&edited(old, &new.replace("<newline>", "\n"))), message);
    }
}

#[test]
fn a_fourth_time_spiral_rank_is_refused() {
    assert_eq!(
        refusal("extends = 'geiger'\n[cards]\nK.tags = ['time_spiral']"),
        "mine.toml:3: 4 ranks have the tag `time_spiral`; keep it on at most 3"
    );
}

#[test]
fn a_seventeenth_ability_is_refused() {
    let innates = "burning_vigor burning_desperation aspect_of_the_dragon defense_mastery \
        rock_armor moral_high_ground agile_hands roll_the_dice hex_of_murkwood guard_crush \
        long_range dominance shenanigans";
    let lines: String = innates.split(' ').map(|id| format!("{id} = true\n")).collect();
    assert_eq!(
        refusal(&format!("extends = 'grave'\n[abilities]\n{lines}")),
        "mine.toml:15: there are 17 abilities; keep at most 16"
    );
}

#[test]
fn a_file_over_the_size_limit_is_refused() {
    let padded = |size: usize| format!("{KESTREL}{}", "\n".repeat(size - KESTREL.len()));
    assert_eq!(load(&[("mine.toml", padded(256 * 1024))]), Ok(parse(KESTREL)));
    assert_eq!(
        load(&[("mine.toml", padded(256 * 1024 + 1))]).unwrap_err(),
        "mine.toml:1: the file is over the limit of 256 KiB; \
         shorten it, or check that it is the right file"
    );
}

#[test]
fn deep_nesting_is_refused_without_a_crash() {
    for nested in ["[".repeat(50_000), "{a=".repeat(50_000)] {
        assert!(refusal(&format!("life = {nested}")).starts_with("mine.toml:1: "));
    }
}

#[test]
fn a_file_cut_short_anywhere_is_refused_with_a_line_until_its_cards_are_whole() {
    let cards_end = KESTREL.find("\n\n[abilities]").unwrap();
    for (end, _) in KESTREL[..cards_end].char_indices() {
        assert!(Character::from_toml(&KESTREL[..end], "mine.toml").unwrap_err().line().is_some());
    }
}

#[test]
fn a_file_that_extends_a_character_changes_only_what_it_names() {
    let (ember, jaina) = (parse(EMBER), Character::builtin("jaina").unwrap());
    assert_eq!((ember.id(), ember.full_name()), ("ember", "Ember"));
    assert_eq!((ember.life(), ember.combo_limit()), (90, 5));
    let king = first_face(&ember, "Ks");
    assert_eq!((king.damage, king.pump), (7, first_face(&jaina, "Ks").pump));
    assert_eq!(first_face(&ember, "7s").speed, 70);
    assert_eq!(first_face(&ember, "Js"), first_face(&jaina, "Js"));
    assert_eq!(first_face(&ember, "5h").chip, 0, "a list replaces the rank");
    assert_eq!(ember.printed(Play::new("5h".parse().unwrap(), Face::Second)).kind, Kind::Block);
    let on_cards: Vec<_> = ember.abilities().filter_map(|(a, rank)| Some((a, rank?))).collect();
    assert_eq!(
        on_cards,
        [(Ability::UnstablePower, Rank::Seven), (Ability::BurstOfSpeed, Rank::Ten)]
    );
    assert_eq!(ember.parameter(Ability::UnstablePower, "life"), Some(5));
}

#[test]
fn extending_a_character_with_no_change_gives_that_character() {
    for &id in Character::BUILTIN_IDS {
        assert_eq!(Ok(parse(&format!("extends = '{id}'"))), Character::builtin(id));
    }
}

#[test]
fn an_extended_file_is_found_beside_the_file_that_names_it() {
    let files = [
        ("mine.toml", "extends = 'bases\\middle.toml'\nlife = 70"),
        ("bases/middle.toml", "extends = 'kestrel.toml'\ncombo_limit = 6"),
        ("bases/kestrel.toml", KESTREL),
    ];
    let mine = load(&files).unwrap();
    assert_eq!((mine.id(), mine.life(), mine.combo_limit()), ("kestrel", 70, 6));
}

#[test]
fn a_fault_in_an_extended_file_is_reported_there() {
    let mine = ("mine.toml", "\nextends = 'base.toml'");
    let broken = load(&[mine, ("base.toml", "extends = 'rook'\n\nlife = 0")]).unwrap_err();
    assert!(broken.starts_with("base.toml:3: `life` cannot be `0`"), "{broken}");
    assert_eq!(
        load(&[mine]).unwrap_err(),
        "mine.toml:2: cannot read `base.toml`: there is no such file; check the path"
    );
}

#[test]
fn a_file_that_extends_itself_is_refused() {
    let fix = "extends itself; extend a built-in character or another file";
    assert_eq!(
        load(&[("mine.toml", "life = 1\nextends = './mine.toml'")]),
        Err(format!("mine.toml:2: `./mine.toml` {fix}"))
    );
    assert_eq!(
        load(&[("one.toml", "extends = 'two.toml'"), ("two.toml", "extends = 'one.toml'")]),
        Err(format!("two.toml:1: `one.toml` {fix}"))
    );
}

#[test]
fn a_chain_of_extends_may_have_eight_files_but_not_nine() {
    let chain = |files: usize| {
        let base = |n| if n == files { "zane".to_owned() } else { format!("{}.toml", n + 1) };
        let file = |n| (format!("{n}.toml"), format!("extends = '{}'", base(n)));
        load(&(1..=files).map(file).collect::<Vec<_>>())
    };
    assert_eq!(chain(8).unwrap().id(), "zane");
    assert_eq!(
        chain(9).unwrap_err(),
        "8.toml:1: `extends` passes through more than 8 files; merge some of them"
    );
}

#[test]
fn a_byte_that_is_no_text_is_harmless_in_a_comment_and_refused_anywhere_else() {
    let commented = b"# Caf\xe9\nextends = 'lum' # \x96 \xa3\n";
    assert_eq!(load(&[("mine.toml", commented)]), Ok(Character::builtin("lum").unwrap()));
    for line in
        [&b"name = 'Caf\xe9'"[..], b"'life\xa0' = 9", b"life\xa0= 9", b"cards.K.tags = ['\x96']"]
    {
        assert_eq!(
            load(&[("mine.toml", [commented, line].concat())]).unwrap_err(),
            "mine.toml:3: this is not UTF-8 text; save the file as plain text in UTF-8"
        );
    }
    let other_fault = load(&[("mine.toml", b"life 9 # Caf\xe9")]).unwrap_err();
    assert!(other_fault.contains("is not valid TOML"), "{other_fault}");
}

#[test]
fn utf_16_without_its_mark_is_refused_by_name() {
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        let bytes: Vec<_> = KESTREL.encode_utf16().flat_map(order).collect();
        let message = load(&[("mine.toml", bytes)]).unwrap_err();
        assert!(message.starts_with("mine.toml:1: ") && message.contains("UTF-16"), "{message}");
    }
}

#[test]
fn a_character_is_found_by_its_full_name_or_a_start_that_fits_only_it() {
    for (name, id) in [
        ("Bal-Bas-Beta", "bbb"),
        ("bal bas", "bbb"),
        ("Arg", "argagarg"),
        (" Perse ", "persephone"),
        ("De Grey", "degrey"),
        ("Master Midori", "midori"),
        ("Mi", "midori"),
        ("Captain", "zane"),
        ("Arg.", "argagarg"),
        ("Ｊａｉｎａ", "jaina"),
    ] {
        assert_eq!(Character::find(name), Character::builtin(id), "{name}");
        assert_eq!(parse(&format!("extends = '{name}'")).id(), id);
    }
    for (name, message) in [
        ("V", "`V` could be valerie or vendetta; write more of the name"),
        ("Master", "`Master` could be menelker or midori; write more of the name"),
        ("a", "unknown character `a`"),
        ("", "unknown character ``"),
        ("gravel", "unknown character `gravel`; did you mean `grave`?"),
    ] {
        let error = Character::find(name).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn a_start_of_a_name_never_hides_a_file() {
    let mine = ("mine.toml", "extends = 'val'");
    assert_eq!(load(&[mine, ("val", KESTREL)]), Ok(parse(KESTREL)));
    assert_eq!(
        load(&[mine, ("val.toml", KESTREL)]).unwrap_err(),
        "mine.toml:1: `val` could be `valerie` or a file; for the file, write `val.toml`"
    );
}
