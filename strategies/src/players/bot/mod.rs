//! `exec:COMMAND`: another program plays, over JSON lines. `docs/bots.md` has the protocol.

#[cfg(unix)]
mod group;
mod messages;
mod process;
mod program;

pub(crate) use program::Program;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use yomi_engine::{Action, Actions, Matchup, Outcome, Seat, View};
use yomi_trials::Stream;

use crate::agent::{Batch, Entrant, Strategy};
use messages::Wishes;
use process::Process;

/// How long a program has for each answer, unless it is given another time.
pub const BOT_TIMEOUT: Duration = Duration::from_secs(30);

/// The processes of one program. A player borrows one, so there are never more than players.
pub(crate) struct Bots {
    program: Program,
    timeout: Duration,
    idle: Mutex<Vec<Running>>,
}

struct Running {
    process: Process,
    wishes: Wishes,
    /// The last `matchup` message that it was sent.
    seating: Option<Arc<str>>,
}

struct Bot {
    bots: Arc<Bots>,
    seating: Arc<str>,
    running: Option<Running>,
    number: Option<u64>,
    fault: Option<String>,
    /// The messages of the next batch, and the legal actions of each.
    noted: (Vec<String>, Vec<Actions>),
}

impl Bots {
    pub(crate) fn new(program: Program, timeout: Duration) -> Arc<Bots> {
        Arc::new(Bots { program, timeout, idle: Mutex::default() })
    }

    pub(crate) fn entrant(self: &Arc<Bots>, matchup: &Matchup, seat: Seat) -> Entrant {
        let (bots, seating) = (self.clone(), Arc::from(messages::matchup(matchup, seat)));
        Entrant::from_fn(move || {
            let (bots, seating) = (bots.clone(), Arc::clone(&seating));
            Bot {
                bots,
                seating,
                running: None,
                number: None,
                fault: None,
                noted: Default::default(),
            }
        })
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Running>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn borrow(&self) -> Result<Running, String> {
        if let Some(running) = self.idle().pop() {
            return Ok(running);
        }
        let mut process = Process::start(self.program.to_command())
            .map_err(|cause| format!("cannot be started: {cause}"))?;
        let wishes = messages::read_hello(&process.ask(messages::hello(), self.timeout)?)?;
        Ok(Running { process, wishes, seating: None })
    }
}

/// All get their notice at once, so that their times to finish run together.
impl Drop for Bots {
    fn drop(&mut self) {
        self.idle().iter_mut().for_each(|running| running.process.dismiss());
    }
}

impl Bot {
    /// Does `talk` with a process that knows the matchup. One that fails is killed.
    fn with<T>(&mut self, talk: impl FnOnce(&mut Process) -> Result<T, String>) -> Option<T> {
        if self.fault.is_some() {
            return None;
        }
        let running = self.running.take().map_or_else(|| self.bots.borrow(), Ok);
        let talked = running.and_then(|mut running| {
            if !running.seating.as_ref().is_some_and(|it| Arc::ptr_eq(it, &self.seating)) {
                running.process.tell(running.seating.insert(self.seating.clone()).to_string());
            }
            let said = talk(&mut running.process)?;
            self.running = Some(running);
            Ok(said)
        });
        talked.map_err(|cause| self.fault = Some(cause)).ok()
    }

    /// `None` if it has failed.
    fn wishes(&mut self) -> Option<Wishes> {
        if self.running.is_none() {
            self.with(|_| Ok(()));
        }
        self.running.as_ref().map(|it| it.wishes)
    }

    fn question(
        &mut self,
        number: Option<u64>,
        view: &View,
        stream: &mut Stream,
    ) -> Option<String> {
        Some(messages::decide(self.wishes()?, number, view, (stream.next_u64() >> 32) as u32))
    }

    fn tell(&mut self, notice: String) {
        self.with(|process| {
            process.tell(notice);
            Ok(())
        });
    }
}

impl Strategy for Bot {
    fn choose(&mut self, view: &View, stream: &mut Stream) -> Action {
        let (number, timeout) = (self.number, self.bots.timeout);
        if let Some(batch) = self.batch() {
            return batch.choose_one(number, view, stream);
        }
        let Some(question) = self.question(number, view, stream) else { return Action::NONE };
        self.with(|process| messages::read_action(&process.ask(question, timeout)?, view.legal()))
            .unwrap_or(Action::NONE)
    }

    fn begin(&mut self, number: u64) {
        self.number = Some(number);
        self.tell(messages::start(number));
    }

    fn finish(&mut self, outcome: Outcome) {
        let number = self.number.take();
        self.tell(messages::end(number, outcome));
    }

    fn fault(&mut self) -> Option<String> {
        self.fault.clone()
    }

    /// One that has failed takes batches too, so that no other process is started in its place.
    fn batch(&mut self) -> Option<&mut dyn Batch> {
        self.wishes().is_none_or(|it| it.batch.is_some()).then_some(self)
    }
}

impl Batch for Bot {
    fn add(&mut self, number: Option<u64>, view: &View, stream: &mut Stream) {
        let question = self.question(number, view, stream);
        self.noted.extend(question.map(|it| (it, *view.legal())));
    }

    fn answer(&mut self, actions: &mut Vec<Action>) {
        let ((questions, legal), timeout) = (std::mem::take(&mut self.noted), self.bots.timeout);
        let size = self.wishes().and_then(|it| it.batch).unwrap_or(1);
        for (questions, legal) in questions.chunks(size).zip(legal.chunks(size)) {
            self.with(|process| {
                let line = process.ask(messages::batch(questions), timeout)?;
                messages::read_actions(&line, legal, actions)
            });
        }
    }

    fn finish(&mut self, number: u64, outcome: Outcome) {
        self.tell(messages::end(Some(number), outcome));
    }
}

impl Drop for Bot {
    fn drop(&mut self) {
        self.bots.idle().extend(self.running.take());
    }
}
