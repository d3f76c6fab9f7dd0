//! `solver` in runs, replays and parcels.

use yomi_engine::{Character, Rules};
use yomi_sim::internal::RemoteJob;
use yomi_sim::{Exec, FolderOptions, Lineup, Plan};
use yomi_strategies::Spec;

use crate::support::Desk;

#[test]
fn it_repeats_on_any_threads_and_processor_and_a_replay_has_its_odds() {
    let desk = Desk::new();
    desk.yomi("train grave jaina -n 200 --start cfr --seed 1 --out own.policy");
    let run =
        "run grave jaina --strategy solver:20:own.policy --vs solver:10 -n 6 --seed 1 --per-match";
    desk.yomi(&format!("{run} --threads 3 --out three"));
    let portable =
        desk.command(&format!("{run} --threads 1 --out one")).env("YOMI_PORTABLE", "1").output();
    assert!(portable.unwrap().status.success());
    assert_eq!(desk.results("one"), desk.results("three"));

    let story = desk.yomi("replay one --match 5");
    let rounds = desk.csv("one/matches.csv")[5].text("rounds").to_owned();
    let last = story.lines().rfind(|line| line.contains("Round")).unwrap();
    assert!(last.contains(&format!("Round {rounds}")) && story.contains("%,"), "{story}");
}

#[test]
fn a_callers_strategy_may_have_its_name_and_is_not_taken_for_it() {
    let random: Spec = "random".parse().unwrap();
    let own =
        Spec::seated_by("solver", move |matchup, seat| random.entrant(matchup, seat)).unwrap();
    assert_ne!("solver".parse::<Spec>().unwrap(), own);
    let refusal = RemoteJob::pack(&mirror(own), &FolderOptions::default()).unwrap_err();
    assert!(refusal.to_string().contains("only in this process"));
}

fn mirror(spec: Spec) -> Plan {
    let grave = [Character::builtin("grave").unwrap()];
    let lineup = Lineup::versus(&grave, &grave, &[]).unwrap();
    Plan::new(lineup, [spec.clone(), spec], Rules::STANDARD, 1, 1).unwrap()
}

#[test]
fn it_travels_in_a_parcel_with_its_policy_file() {
    let plan = mirror("solver:20:strategies/tests/fixtures/network-1.policy".parse().unwrap());
    let opened =
        RemoteJob::open(&RemoteJob::pack(&plan, &FolderOptions::default()).unwrap(), Exec::Refused);
    assert!(format!("{:?}", opened.unwrap()).contains("Spec(\"solver:20:"));
}
