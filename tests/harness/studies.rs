//! `rate` and `balance`, at sizes that take seconds. Their real accuracy is in `docs/balance.md`.

use std::path::Path;

use yomi_sim::trials::{Pool, Stop};
use yomi_sim::{Error, Exec, Experiment, StudyFolder};

use crate::support::Desk;

/// Jaina with little life, an ability that cannot act, and one that is worth much.
const FLAWED: &str = "format = 2\nextends = 'jaina'\nid = 'ember'\nname = '<Ember>'\nlife = 40\n\
    [abilities.idle]\nrules = 'on block if life > 99: draw 1'\n\
    [abilities.spite]\nrules = 'on block: deal 15'";

#[test]
fn a_rating_finds_a_weak_character_what_would_mend_it_and_what_it_never_uses() {
    let desk = Desk::new();
    desk.write("ember.toml", FLAWED);
    let text =
        desk.yomi("rate ember.toml --against grave,rook --budget 100 -n 1500 --seed 1 --out it");
    let rows = desk.csv("it/rating.csv");
    assert_eq!(Vec::from_iter(rows.iter().map(|it| it.text("opponent"))), ["grave", "rook", "all"]);
    let [grave, rook, all] = [0, 1, 2].map(|it| rows[it].number("win_rate"));
    assert!((grave + rook - 2.0 * all).abs() < 1e-9 && rows[2].number("ci_high") < 0.4);
    for words in ["place 3 of 3", "The budget ended after 99 matches", "never uses"] {
        assert!(text.contains(words), "{words}: {text}");
    }
    let line = |start: &str| text.lines().find(|it| it.contains(start)).unwrap();
    assert!(line("never uses").contains("Idle") && !line("never uses").contains("Spite"));
    let number = |line: &str| line.split(' ').find_map(|it| it.parse::<f64>().ok()).unwrap();
    assert!(number(line("Spite  ")) > 2.0, "{text}");
    assert!(!desk.read("it/rating.html").contains("<Ember>"));

    let life = number(line("would be even"));
    let even = format!("--set ember.life={life} -n 1500 --seed 2 --strategy cfr:it/adapted.policy");
    let rates = ["grave", "rook"]
        .map(|foe| desk.rows(&format!("run ember.toml {foe} {even}"))[0].number("win_rate_a"));
    assert!((rates[0] + rates[1] - 1.0).abs() < 0.1, "{rates:?} at {life}");
    desk.refuses("rate ember.toml --against grave --out it", "holds a different study");
    desk.refuses("run grave jaina --out it --force", "holds a rating");
}

#[test]
fn a_balance_patch_finds_who_has_too_much_life_and_a_stop_changes_no_byte_of_it() {
    let desk = Desk::new();
    desk.write("rook.toml", "extends = 'rook'\nid = 'boulder'\nlife += 30");
    let file = "characters = ['rook', 'rook.toml']\nmatches = 1000\nseed = 1\n\
        [balance]\nallow = ['life']\nfreeze = 'rook'\neffort = 2";
    desk.write("it.toml", file);
    let study = Experiment::load(&desk.path("it.toml"), Exec::Refused).unwrap().study(1).unwrap();
    let pool = Pool::new(None, Stop::default()).unwrap();
    let folder = StudyFolder::open(&desk.path("resumed"), &study, false).unwrap();
    let stop = |it: yomi_sim::Headway| {
        if it.news.is_some_and(|news| news.starts_with("With")) || it.share > 0.6 {
            pool.stop().request();
        }
    };
    assert!(matches!(study.run(&pool, Some(folder), stop), Err(Error::Interrupted)));
    let output = desk.command("experiment it.toml --out resumed").output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("Resuming"));

    let flags = "--characters rook,rook.toml --allow life --freeze rook --effort 2 -n 1k --seed 1";
    let changes = desk.rows(&format!("balance {flags} --threads 1 --out whole"));
    for name in ["patch.toml", "notes.md", "comparison.csv", "study.json", "adapted.policy"] {
        assert!(
            desk.bytes(&format!("whole/{name}")) == desk.bytes(&format!("resumed/{name}")),
            "{name}"
        );
    }
    assert!(!desk.path("resumed/study.checkpoint").exists());
    let [change] = &changes[..] else { panic!("{changes:?}") };
    assert_eq!([change.text("character"), change.text("path")], ["boulder", "life"]);
    assert!((100.0..=110.0).contains(&change.number("value")));
    let patched = desk.rows("run rook.toml rook --patch whole/patch.toml -n 1 --seed 1");
    assert_eq!(patched[0].text("character_a"), format!("boulder[life={}]", change.text("value")));
    desk.yomi("run grave jaina --patch whole/patch.toml -n 1");
    assert!(desk.read("whole/notes.md").contains("It is for Rook"));
    desk.write("whole/patch.toml", "[boulder]\nlife = 95");
    desk.refuses(&format!("balance {flags} --out whole"), "`patch.toml` has been edited");
}

#[test]
fn a_balance_patch_has_the_patches_that_it_started_from() {
    let desk = Desk::new();
    let flags = "--characters grave,rook,jaina --set jaina.life-=30 --allow jaina.life=10 --effort 1 -n 100";
    let changes = desk.rows(&format!("balance {flags} --seed 1 --out it"));
    assert_eq!([changes[0].number("was"), changes[0].number("value")], [55.0, 65.0]);
    let row = desk.rows("run jaina grave --patch it/patch.toml -n 1").remove(0);
    assert_eq!(row.text("character_a"), "jaina[life-=30;life=65]");
    assert!(desk.read("it/notes.md").contains("| Grave against Jaina"));
    assert_eq!(desk.csv("it/comparison.csv").len(), 2);
}

#[test]
fn a_study_is_checked_before_any_work() {
    let desk = Desk::new();
    desk.write("mine/notes.txt", "");
    desk.write("both.toml", "a = 'lum'\nrate = true\nbalance = true");
    desk.write("sides.toml", "a = 'lum'\nb = 'rook,zane'\n\n[balance]");
    let cases = [
        ("rate all", "one character"),
        ("rate lum --against lum", "two different characters"),
        ("rate lum --strategy greedy", "`cfr`"),
        ("rate lum --strategy solver", "`cfr`"),
        ("rate lum --budget 5", "budget"),
        ("rate lum --out mine --dry-run", "notes.txt"),
        ("balance --within 40..55", "add up to 100"),
        ("balance --allow dammage", "`dammage` fits no number"),
        ("balance --allow life=3", "no number may move"),
        ("balance --freeze life=5", "no distance"),
        ("balance --max-changes 0", "1 to 10"),
        ("balance --set a.life=90", "two versions of"),
        ("experiment both.toml", "do not go together"),
        ("experiment sides.toml", "sides.toml:4: a balance patch is for every pair"),
    ];
    for (command, words) in cases {
        desk.refuses(command, words);
    }
}

#[test]
fn a_dry_run_counts_the_training_and_writes_nothing() {
    let desk = Desk::new();
    for command in ["rate lum --against rook --budget 300", "train lum rook -n 300"] {
        let rows = desk.rows(&format!("{command} --dry-run --out it"));
        assert_eq!(rows[0].number("training_matches"), 300.0);
        assert_eq!(std::fs::read_dir(desk.path("")).unwrap().count(), 0);
    }
}

#[test]
fn the_kept_balance_patch_is_of_its_experiment_and_still_applies() {
    let experiment =
        Experiment::load(Path::new("experiments/balance.toml"), Exec::Refused).unwrap();
    let study = experiment.study(experiment.seed().unwrap()).unwrap();
    StudyFolder::check(Path::new("results/balance"), &study, false).unwrap();
    let patch = yomi_sim::PatchFile::load(Path::new("results/balance/patch.toml")).unwrap();
    let all = yomi_sim::find_characters(&["all"]).unwrap();
    let changes =
        crate::support::parse_csv(&std::fs::read_to_string("results/balance/changes.csv").unwrap());
    assert_eq!(patch.patches(&all, &all).unwrap().len(), changes.len());
}

#[test]
fn the_first_formats_of_a_studys_record_and_checkpoint_still_open() {
    let desk = Desk::new();
    desk.write("old/study.json", include_str!("fixtures/study-1.json"));
    desk.write("chart.csv", ",rook\nlum,50%\n");
    assert_eq!(desk.rows("compare old chart.csv")[0].number("win_rate_a"), 0.536666666667);
    std::fs::write(
        desk.path("old/study.checkpoint"),
        include_bytes!("fixtures/study-1.checkpoint"),
    )
    .unwrap();
    assert_eq!(StudyFolder::stored_seed(&desk.path("old")), Some(7));
}
