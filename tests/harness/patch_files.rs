//! `--patch FILE`.

use crate::support::Desk;

const SET: &str = "--set jaina.life=90 --set jaina.K.damage=8";

#[test]
fn a_patch_file_does_what_its_flags_do_and_passes_over_those_who_do_not_play() {
    let desk = Desk::new();
    let run = "run jaina grave -n 200 --seed 1";
    let expected = desk.rows(&format!("{run} {SET}"));
    let files = [
        include_str!("fixtures/patch-1.toml"),
        "[Jaina]\nlife = '90'\nK = { damage = 8 }\n[perse]\nlife += 5",
        "patches = ['jaina.life=90', 'jaina.K.damage=8']",
    ];
    for text in files {
        desk.write("in/it.toml", text);
        assert_eq!(desk.rows(&format!("{run} --patch in/it.toml")), expected, "{text}");
    }
    desk.write("in/run.toml", "a = 'jaina'\nb = 'grave'\nmatches = 200\npatch = 'it.toml'");
    assert_eq!(desk.rows("experiment in/run.toml --seed 1"), expected);
    let card = desk.yomi("characters jaina --export --patch in/it.toml --set jaina.life+=1");
    assert!(card.contains("life = 91"));

    desk.write("twin.toml", "extends = 'jaina'\nid = 'ilsa2'");
    desk.write("it.toml", files[0]);
    assert!(desk.yomi("characters twin.toml --export --patch it.toml").contains("life = 85"));
}

#[test]
fn a_faulty_patch_file_is_refused_at_its_line() {
    let desk = Desk::new();
    let cases = [
        (
            "\n[jiana]\nlife = 90",
            "it.toml:3: `jiana` is not in this run or the roster; write `jaina`",
        ),
        ("[jaina]\nlife = 90\nK.damage = 900", "it.toml:3:"),
        ("jaina.life = 90\nJaina.Life = 95", "it.toml:2: `jaina.Life` is set twice"),
        ("life = 90", "is not a patch"),
        ("format = 2", "update yomi"),
    ];
    for (text, words) in cases {
        desk.write("it.toml", text);
        desk.refuses("run jaina grave --patch it.toml", words);
    }
}
