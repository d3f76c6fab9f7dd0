//! Mistakes get a clear message and status 2. Each run here is far too long to have been played.

use crate::support::Desk;

#[test]
fn a_misspelt_name_gets_the_nearest_one() {
    let desk = Desk::new();
    desk.refuses("run grave jiana -n 1e12", "`jaina`");
    desk.refuses("run G jaina -n 1e12", "`G` could be geiger, gloria, grave or gwen");
    desk.refuses("run grave gwen --set g.life=9 -n 1e12", "`g` could be grave or gwen");
    desk.refuses("matrix --characters grave,rok -n 1e12", "`rook`");
    desk.refuses("run grave jaina --strategy gredy -n 1e12", "`greedy`");
    desk.refuses("run grave jaina --vs randon -n 1e12", "`random`");
    desk.refuses("run grave jaina --rules begginer -n 1e12", "beginner");
    desk.refuses("run grave jaina --set jiana.life=90 -n 1e12", "`jaina`");
    desk.refuses("run grave jaina --set jaina.lfie=90 -n 1e12", "`life`");
}

#[test]
fn a_bad_number_is_refused_and_leaves_no_folder() {
    let desk = Desk::new();
    for (flags, words) in [
        ("-n 0", "at least 1"),
        ("-n -5", "not a count"),
        ("-n lots", "like 1000000"),
        ("-n 1.5", "not a whole number"),
        ("-n 1e13", "at most 1,000,000,000,000"),
        ("--precision 0", "0.000001 to 0.5"),
        ("--precision 1e-9", "0.000001 to 0.5"),
        ("--precision 5", "0.5%"),
        ("--precision 0.01 -n 5", "cannot be used with"),
        ("--threads 0", "1 to 1024"),
        ("--seed -1", "whole number"),
        ("--set life=90", "jaina.life=90"),
        ("--set rook.life=90", "not in this run"),
        ("--set jaina.life=0", "life"),
    ] {
        desk.refuses(&format!("run grave jaina {flags} --out results"), words);
    }
    assert!(!desk.path("results").exists());
}

#[test]
fn a_folder_that_cannot_be_written_is_refused_before_play() {
    let desk = Desk::new();
    desk.write("notes", "mine");
    desk.refuses("run grave jaina -n 1e12 --out notes --force", "it is a file");
    desk.refuses("run grave jaina -n 1e12 --out notes/below", "cannot write to folder");
    desk.write("taken/combos.csv/inner", "");
    desk.refuses("run grave jaina -n 1e12 --out taken --force", "cannot write to folder");
    desk.refuses("run grave jaina -n 1e12 --per-match", "--out");
    assert_eq!(desk.read("notes"), "mine");
}

#[test]
fn a_bad_character_file_is_named_with_its_line() {
    let desk = Desk::new();
    desk.write("mine.toml", "extends = \"grave\"\nlief = 3\n");
    desk.refuses("run mine.toml all -n 1e12", "mine.toml:2");
    desk.refuses("run missing.toml grave -n 1e12", "missing.toml");
}

#[test]
fn a_list_of_characters_has_no_repeats_and_a_limit() {
    let desk = Desk::new();
    desk.refuses("matrix --characters grave,Grave -n 1e12", "listed twice");
    desk.refuses("matrix --characters , -n 1e12", "at least one");
    desk.refuses("matrix --characters all,all,all,all -n 1e12", "64 at most");
}
