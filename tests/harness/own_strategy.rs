//! A strategy from outside the workspace, through the public runner.

use yomi_sim::engine::{Action, Outcome, Rules, View};
use yomi_sim::internal::RemoteJob;
use yomi_sim::strategies::{Spec, Strategy, Stream};
use yomi_sim::trials::{Pool, Stop};
use yomi_sim::{Error, FolderOptions, Lineup, Plan, ResultFolder, Results, find_characters};

use crate::support::Desk;

/// Plays as `random` does, but gives up in one match.
#[derive(Clone, Default)]
struct Mimic {
    quits_in: Option<u64>,
    playing: Option<u64>,
}

impl Strategy for Mimic {
    fn choose(&mut self, view: &View, stream: &mut Stream) -> Action {
        match self.playing.unwrap() {
            number if self.quits_in == Some(number) => Action::NONE,
            _ => view.legal().select(|count| stream.below(count)).unwrap(),
        }
    }

    fn begin(&mut self, number: u64) {
        assert_eq!(self.playing.replace(number), None, "the last match was not finished");
    }

    fn finish(&mut self, _: Outcome) {
        self.playing = None;
    }
}

fn plan(strategies: [Spec; 2]) -> Result<Plan, Error> {
    let lineup = Lineup::versus(&find_characters(&["grave"])?, &find_characters(&["lum"])?, &[])?;
    Plan::new(lineup, strategies, Rules::STANDARD, 2500, 1)
}

fn against_greedy(mimic: Mimic) -> Plan {
    plan([Spec::new("mimic", mimic).unwrap(), "greedy".parse().unwrap()]).unwrap()
}

fn run(plan: &Plan, folder: Option<ResultFolder>) -> Result<Results, Error> {
    yomi_sim::run(plan, &Pool::new(None, Stop::default())?, folder, |_| {})
}

#[test]
fn it_plays_the_same_matches_as_a_built_in_twin_and_they_can_be_replayed() {
    let (desk, plan, mut options) =
        (Desk::new(), against_greedy(Mimic::default()), FolderOptions::default());
    options.per_match = true;
    run(&plan, Some(ResultFolder::open(&desk.path("own"), &plan, options).unwrap())).unwrap();
    desk.yomi("run grave lum --strategy random --vs greedy -n 2500 --seed 1 --out twin");
    assert_eq!(desk.read("own/moves.csv").replace("mimic", "random"), desk.read("twin/moves.csv"));
    let [own, twin] = ["own", "twin"].map(|it| desk.yomi(&format!("replay {it} --match 2499")));
    assert_eq!(own.replace("mimic", "random"), twin);
}

#[test]
fn a_folder_takes_only_the_plan_that_it_was_opened_for() {
    let (desk, one) = (Desk::new(), against_greedy(Mimic::default()));
    let folder = ResultFolder::open(&desk.path("it"), &one, FolderOptions::default()).unwrap();
    let other = plan([Spec::default(), Spec::default()]).unwrap();
    assert!(run(&other, Some(folder)).unwrap_err().to_string().contains("another plan"));
}

#[test]
fn an_illegal_action_is_an_error_that_names_the_strategy_and_the_match() {
    let error = run(&against_greedy(Mimic { quits_in: Some(1234), playing: None }), None);
    assert_eq!(
        error.unwrap_err().to_string(),
        "`mimic` failed in match 1234 of grave against lum: side A (round 1, combat card) chose no \
         action, which is not legal"
    );
}

#[test]
fn it_cannot_pass_for_another_strategy_or_leave_its_process() {
    for name in ["CFR", "exec:mine", "", "two\nlines"] {
        assert!(Spec::new(name, Mimic::default()).is_err(), "{name}");
    }
    let twins = [(); 2].map(|()| Spec::new("mimic", Mimic::default()).unwrap());
    assert!(plan(twins).unwrap_err().to_string().contains("two strategies are named `mimic`"));
    assert!(RemoteJob::pack(&against_greedy(Mimic::default()), &FolderOptions::default()).is_err());
}
