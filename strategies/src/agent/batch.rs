//! Asking a strategy many decisions at once.
//!
//! Code that may meet such a strategy is `async`. Each line of play stops at its question, and once
//! all have stopped, one batch answers them. Nothing here waits for another thread, so no future is
//! ever woken: every one is polled after every batch. The usual executors cannot be used that way.

use std::cell::{Cell, RefCell};
use std::future::poll_fn;
use std::pin::pin;
use std::sync::OnceLock;
use std::task::{Context, Poll, Waker};

use yomi_engine::{Action, Outcome, Seat, View};
use yomi_trials::Stream;
use yomi_trials::internal::is_stop_requested;

use super::{Batch, Entrant, Fault, Strategy};

/// The first fault among some lines of play, and the number of its match if it has one.
pub(crate) type Breakdown = OnceLock<(Option<u64>, Fault)>;

/// A player whom many lines of play can ask.
pub(crate) struct Respondent<'b> {
    pub(crate) seat: Seat,
    player: RefCell<Box<dyn Strategy>>,
    is_batched: bool,
    /// How many questions the next batch has.
    waiting: Cell<usize>,
    /// The answers of the last batch.
    answers: RefCell<Vec<Action>>,
    breakdown: &'b Breakdown,
}

impl<'b> Respondent<'b> {
    pub(crate) fn new(entrant: &Entrant, seat: Seat, breakdown: &'b Breakdown) -> Respondent<'b> {
        Respondent::of_player(entrant.player(), seat, breakdown)
    }

    pub(super) fn of_player(
        mut player: Box<dyn Strategy>,
        seat: Seat,
        breakdown: &'b Breakdown,
    ) -> Respondent<'b> {
        let (is_batched, (waiting, answers)) = (player.batch().is_some(), Default::default());
        Respondent { seat, player: player.into(), is_batched, waiting, answers, breakdown }
    }

    pub(crate) fn is_batched(&self) -> bool {
        self.is_batched
    }

    pub(super) fn begin(&self, number: u64) {
        self.player.borrow_mut().begin(number);
    }

    pub(super) fn finish(&self, number: u64, outcome: Outcome) {
        let mut player = self.player.borrow_mut();
        match player.batch() {
            Some(batch) => batch.finish(number, outcome),
            None => player.finish(outcome),
        }
    }

    /// Its action in match `number`, or in a line of play that is only supposed. After a breakdown
    /// nobody is asked any more and the first legal action is taken, so that all lines soon end.
    pub(crate) async fn choose(
        &self,
        number: Option<u64>,
        view: &View<'_, '_>,
        stream: &mut Stream,
    ) -> Action {
        if self.breakdown.get().is_none() {
            let action = match self.is_batched {
                true => self.queue(number, view, stream).await,
                false => self.player.borrow_mut().choose(view, stream),
            };
            if view.legal().contains(action) {
                return action;
            }
            let fault = || (number, Fault::new(&mut **self.player.borrow_mut(), view, action));
            self.breakdown.get_or_init(fault);
        }
        view.legal().iter().next().unwrap_or(Action::PASS)
    }

    async fn queue(&self, number: Option<u64>, view: &View<'_, '_>, stream: &mut Stream) -> Action {
        self.with_batch(|batch| batch.add(number, view, stream));
        let (place, mut is_answered) = (self.waiting.replace(self.waiting.get() + 1), false);
        poll_fn(|_| match std::mem::replace(&mut is_answered, true) {
            true => Poll::Ready(self.answers.borrow().get(place).copied().unwrap_or(Action::NONE)),
            false => Poll::Pending,
        })
        .await
    }

    /// A stop leaves the questions without answers, and so counts as a breakdown.
    fn answer(&self) {
        let mut answers = self.answers.borrow_mut();
        answers.clear();
        if self.waiting.take() > 0 && self.breakdown.get().is_none() && !is_stop_requested() {
            self.with_batch(|batch| batch.answer(&mut answers));
        }
    }

    fn with_batch(&self, work: impl FnOnce(&mut dyn Batch)) {
        self.player.borrow_mut().batch().map(work);
    }
}

/// Carries out `task`, which waits for nobody but these `respondents`.
#[inline(always)]
pub(crate) fn drive<'r, T>(
    respondents: impl IntoIterator<Item = &'r Respondent<'r>> + Clone,
    task: impl Future<Output = T>,
) -> T {
    let mut task = pin!(task);
    loop {
        if let Poll::Ready(result) = task.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            return result;
        }
        respondents.clone().into_iter().for_each(Respondent::answer);
    }
}

/// The results of `tasks`, in order. They go on side by side, so their questions share batches.
pub(crate) async fn side_by_side<T>(
    tasks: impl IntoIterator<Item = impl Future<Output = T>>,
) -> Vec<T> {
    let mut open = Vec::from_iter(tasks.into_iter().map(Box::pin).enumerate());
    let mut results = Vec::from_iter(open.iter().map(|_| None));
    poll_fn(|context| {
        open.retain_mut(|(place, task)| {
            task.as_mut().poll(context).map(|it| results[*place] = Some(it)).is_pending()
        });
        if open.is_empty() { Poll::Ready(()) } else { Poll::Pending }
    })
    .await;
    results.into_iter().flatten().collect()
}
