//! A strategy gives the same results whether it is asked in batches or one decision at a time.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use yomi_engine::{Action, Matchup, Seat, Silent, View};
use yomi_strategies::internal::{Batch, BestResponse, Department, hunt_of, players_for, stand_in};
use yomi_strategies::{Entrant, Seeds, Spec, Strategy, Stream, play_match};
use yomi_trials::{Pool, Stop};

use crate::matchup;

/// Plays as another strategy does, but in batches, and breaks down once it has no calls left.
struct InBatches {
    inner: Box<dyn Strategy>,
    noted: Vec<Action>,
    calls_left: Arc<AtomicUsize>,
}

impl Strategy for InBatches {
    fn choose(&mut self, view: &View, stream: &mut Stream) -> Action {
        <dyn Batch>::choose_one(self, None, view, stream)
    }

    fn batch(&mut self) -> Option<&mut dyn Batch> {
        Some(self)
    }
}

impl Batch for InBatches {
    fn add(&mut self, _: Option<u64>, view: &View, stream: &mut Stream) {
        self.noted.push(self.inner.choose(view, stream));
    }

    fn answer(&mut self, actions: &mut Vec<Action>) {
        if self.calls_left.fetch_update(Relaxed, Relaxed, |it| it.checked_sub(1)).is_ok() {
            actions.append(&mut self.noted);
        }
    }
}

const PLENTY: usize = 1 << 30;

/// `heuristic`, and the same in batches with its count of calls left.
fn twins(calls: usize) -> ([Spec; 2], Arc<AtomicUsize>) {
    let calls_left = Arc::new(AtomicUsize::new(calls));
    let counter = calls_left.clone();
    let batched = Spec::seated_by("batched", move |matchup, seat| {
        let (inner, calls_left) = (Spec::default().entrant(matchup, seat), calls_left.clone());
        Entrant::from_fn(move || InBatches {
            inner: inner.player(),
            noted: Vec::new(),
            calls_left: calls_left.clone(),
        })
    });
    ([Spec::default(), batched.unwrap()], counter)
}

fn endings(matchup: &Matchup, entrants: &[Entrant; 2]) -> Vec<String> {
    let seeds = Seeds::new(1, matchup);
    let [mut a, mut b] = players_for((matchup, None), entrants, &seeds, 5..105).unwrap();
    let play =
        |number| play_match(matchup, [&mut *a, &mut *b], seeds.for_match(number), &mut Silent);
    (5..105).map(play).map(|played| format!("{:?}", played.unwrap())).collect()
}

fn response(matchup: &Matchup, opponent: &Spec) -> BestResponse {
    let opponent = (opponent.entrant(matchup, Seat::A), None);
    BestResponse::new(matchup, None, Seat::B, opponent, 128, 1).unwrap()
}

fn pool() -> Pool {
    Pool::new(NonZeroUsize::new(2), Stop::default()).unwrap()
}

#[test]
fn matches_are_the_same_and_take_far_fewer_calls_than_decisions() {
    let (matchup, cfr) = (matchup("persephone", "lum"), "cfr".parse::<Spec>().unwrap());
    let (specs, calls_left) = twins(PLENTY);
    let [plain, batched] = specs.each_ref().map(|spec| {
        let [a, b] = Seat::BOTH.map(|seat| spec.entrant(&matchup, seat));
        let network = cfr.entrant(&matchup, Seat::B);
        let relieved = stand_in(b.clone(), network.clone(), Department::Combos);
        [b, network, relieved].map(|b| endings(&matchup, &[a.clone(), b]))
    });
    assert!(plain == batched && plain[0] != plain[2] && plain[1] != plain[2]);
    assert!(PLENTY - calls_left.load(Relaxed) < 2000);
}

#[test]
fn a_network_that_stands_in_for_every_department_plays_the_whole_match() {
    let (matchup, cfr) = (matchup("gwen", "quince"), "cfr".parse::<Spec>().unwrap());
    let [a, b] = Seat::BOTH.map(|seat| cfr.entrant(&matchup, seat));
    let usual = Spec::default().entrant(&matchup, Seat::B);
    let relieved = Department::ALL.iter().fold(usual, |usual, &it| stand_in(usual, b.clone(), it));
    assert!(endings(&matchup, &[a.clone(), relieved]) == endings(&matchup, &[a, b]));
}

#[test]
fn a_best_response_learns_the_same_and_resumes_after_a_breakdown() {
    let (matchup, (specs, calls_left)) = (matchup("rook", "zane"), twins(PLENTY));
    let [plain, batched] = specs.each_ref().map(|spec| {
        let mut learner = response(&matchup, spec);
        learner.play_until(u64::MAX, &pool()).unwrap();
        learner.policy_file()
    });
    assert!(plain == batched);

    let ([_, tiring], _) = twins((PLENTY - calls_left.load(Relaxed)) * 2 / 3);
    let (mut broken, mut resumed) = (response(&matchup, &tiring), response(&matchup, &specs[1]));
    assert!(broken.play_until(u64::MAX, &pool()).is_err() && (1..128).contains(&broken.played()));
    resumed.resume(&broken.checkpoint()).unwrap();
    resumed.play_until(u64::MAX, &pool()).unwrap();
    assert!(resumed.policy_file() == plain);
}

#[test]
fn a_search_finds_the_same_and_reports_a_breakdown() {
    let matchup = matchup("grave", "jaina");
    let hunt = |spec: &Spec| hunt_of([spec; 2], &matchup, None, 1);
    let [plain, batched] = twins(PLENTY).0.map(|spec| hunt(&spec).play(Some(Seat::A), 0).unwrap());
    assert_eq!(plain, batched);
    let broken = hunt(&twins(50).0[1]);
    assert_eq!((broken.play(Some(Seat::A), 0), broken.fault().unwrap().seat()), (None, Seat::B));
}
