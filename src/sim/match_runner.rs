//! The numbered matches of one matchup.

use std::fmt::Display;
use std::ops::Range;

use yomi_engine::{Action, Event, Game, Matchup, Position, Seat, Silent, Sink, View};
use yomi_strategies::internal::{Trainer, play_inline, play_out, players_for};
use yomi_strategies::{Course, Entrant, Fault, Needs, Seeds, Strategy};
use yomi_trials::Pool;
use yomi_trials::internal::is_stop_requested;

use super::Retrace;
use crate::base::Error;
use crate::plan::{Bout, Fighter, Plan};
use crate::stats::{MatchRecord, Recorder, Tally};

/// One bout of a plan, ready to play any of its matches by number. Runs and replays both go
/// through here, so they cannot disagree.
pub struct MatchRunner {
    bout: Bout,
    matchup: Matchup,
    position: Option<Position>,
    seeds: Seeds,
    entrants: [Entrant; 2],
}

impl MatchRunner {
    /// The matches of one of the plan's bouts, by its place, without any retraining or adapting.
    ///
    /// # Panics
    /// If the plan has no such bout.
    pub fn new(plan: &Plan, bout: usize) -> MatchRunner {
        let bout = &plan.bouts()[bout];
        let (matchup, players) = (bout.matchup(), plan.players(bout));
        let entrants = Seat::BOTH.map(|seat| players[seat].entrant(&matchup, seat));
        MatchRunner::seated(bout, matchup, plan.position(), entrants)
    }

    /// The matches of a bout, after any retraining or adapting that the plan asks for.
    pub(crate) fn ready(plan: &Plan, bout: usize, pool: &Pool) -> Result<MatchRunner, Error> {
        let tuned = |matches| MatchRunner::tuned(plan, bout, matches, pool);
        plan.summary.tuning().map_or_else(|| Ok(MatchRunner::new(plan, bout)), tuned)
    }

    /// The matches of a bout, once each policy that the plan tunes there has been fine-tuned for so
    /// many `matches`.
    pub(crate) fn tuned(
        plan: &Plan,
        bout: usize,
        matches: u64,
        pool: &Pool,
    ) -> Result<MatchRunner, Error> {
        let (tunes, bout) = (plan.tunes(bout), &plan.bouts()[bout]);
        let (matchup, players) = (bout.matchup(), plan.players(bout));
        let course =
            Course::new(vec![matchup.clone()], matches, bout.seed).map_err(Error::input)?;
        let tuned = |seat: Seat| match players[seat].policy().filter(|_| tunes[seat]) {
            Some(start) => {
                let mut trainer = Trainer::new(&course.clone().fine_tuning(start.clone()));
                trainer.play_until(matches, pool);
                players[seat].with_policy(trainer.policy())
            }
            None => players[seat].clone(),
        };
        let a = tuned(Seat::A);
        let b = if players[0] == players[1] { a.clone() } else { tuned(Seat::B) };
        let entrants = [a.entrant(&matchup, Seat::A), b.entrant(&matchup, Seat::B)];
        Ok(MatchRunner::seated(bout, matchup, plan.position(), entrants))
    }

    pub(crate) fn seated(
        bout: &Bout,
        matchup: Matchup,
        position: Option<&Position>,
        entrants: [Entrant; 2],
    ) -> MatchRunner {
        let (bout, position) = (bout.clone(), position.cloned());
        MatchRunner { seeds: Seeds::new(bout.seed, &matchup), bout, matchup, position, entrants }
    }

    /// Fresh players for the two sides, good for any number of matches.
    pub fn players(&self) -> [Box<dyn Strategy>; 2] {
        self.entrants.each_ref().map(Entrant::player)
    }

    /// Players for just these matches, each once. A strategy that takes batches plays them all now.
    pub(super) fn players_for(&self, numbers: Range<u64>) -> Result<[Box<dyn Strategy>; 2], Error> {
        players_for((&self.matchup, self.position.as_ref()), &self.entrants, &self.seeds, numbers)
            .map_err(|(number, cause)| self.fault(number, cause))
    }

    /// What `seat` scores in each of these matches: 2 for a win and 1 for a draw.
    pub(crate) fn points(&self, seat: Seat, numbers: Range<u64>) -> Result<Vec<u8>, Error> {
        let mut players = self.players_for(numbers.clone())?;
        let points =
            |number| Ok(self.watch(number, &mut players, &mut Silent, |_, _, _| {})?.points(seat));
        numbers.take_while(|_| !is_stop_requested()).map(points).collect()
    }

    /// Plays match `number` and counts it in `tally`, without allocating.
    ///
    /// # Errors
    /// If a player chooses an action that is not legal.
    pub fn play(
        &self,
        number: u64,
        players: &mut [Box<dyn Strategy>; 2],
        tally: &mut Tally,
    ) -> Result<MatchRecord, Error> {
        self.play_noting(number, players, tally, None)
    }

    /// Plays a match as [`MatchRunner::play`] does, and adds each action to `log`.
    pub(super) fn play_noting(
        &self,
        number: u64,
        players: &mut [Box<dyn Strategy>; 2],
        tally: &mut Tally,
        mut log: Option<&mut Vec<Action>>,
    ) -> Result<MatchRecord, Error> {
        let mut recorder = Recorder::new(tally, number);
        let record = if log.is_none() && players.iter().all(|it| it.needs() != Needs::Game) {
            let ([a, b], streams) = (players, self.seeds.for_match(number));
            let finish = |game: &Game, decisions, recorder: &mut Recorder| {
                recorder.end_round();
                MatchRecord::of(number, game, decisions)
            };
            let position = self.position.as_ref();
            play_inline(&self.matchup, position, [&mut **a, &mut **b], streams, recorder, finish)
                .map_err(|cause| self.fault(number, cause))?
        } else {
            let note = |_: &mut _, _: &View, action| log.iter_mut().for_each(|it| it.push(action));
            let record = self.watch(number, players, &mut recorder, note)?;
            recorder.end_round();
            record
        };
        tally.count(&record);
        Ok(record)
    }

    /// Plays match `number` into `sink`, and shows each decision to `watch`.
    #[inline]
    pub(crate) fn watch<S: Sink>(
        &self,
        number: u64,
        [a, b]: &mut [Box<dyn Strategy>; 2],
        sink: &mut S,
        watch: impl FnMut(&mut S, &View, Action),
    ) -> Result<MatchRecord, Error> {
        let mut streams = self.seeds.for_match(number);
        let mut game = streams.luck.deal(&self.matchup, self.position.as_ref(), sink);
        let decisions = play_out(&mut game, [&mut **a, &mut **b], &mut streams, sink, watch)
            .map_err(|cause| self.fault(number, cause))?;
        Ok(MatchRecord::of(number, &game, decisions))
    }

    /// Plays match `number`, and then shows `note` each step of it: the match before an action, the
    /// action, and what came of it.
    pub(crate) fn step_through(
        &self,
        number: u64,
        players: &mut [Box<dyn Strategy>; 2],
        mut note: impl FnMut(&Game, Action, &[Event]),
    ) -> Result<MatchRecord, Error> {
        let mut actions = Vec::new();
        let record = self.watch(number, players, &mut Silent, |_, _, it| actions.push(it))?;
        let luck = self.seeds.for_match(number).luck;
        let mut retrace = Retrace::new(&self.matchup, self.position.as_ref(), luck);
        for action in actions {
            let before = retrace.game;
            retrace.play(action);
            note(&before, action, &retrace.events);
        }
        Ok(record)
    }

    fn fault(&self, number: u64, cause: Fault) -> Error {
        Error::strategy(&self.bout, format!("match {number}"), cause)
    }
}

impl MatchRecord {
    #[inline]
    fn of(number: u64, game: &Game, decisions: u32) -> MatchRecord {
        MatchRecord {
            number,
            outcome: game.outcome().expect("a match that asks nothing more is over"),
            rounds: game.round(),
            decisions,
            lives: Seat::BOTH.map(|seat| game.player(seat).life()),
        }
    }
}

impl Error {
    /// The fault of one of the strategies of `bout`, in such a part of it as `match 42`.
    pub(crate) fn strategy(bout: &Bout, part: impl Display, cause: Fault) -> Error {
        if is_stop_requested() {
            return Error::Interrupted;
        }
        let [a, b] = bout.pairing().each_ref().map(Fighter::label);
        let name = bout.strategies()[cause.seat()].clone();
        Error::Strategy { name, place: format!("{part} of {a} against {b}"), cause: cause.into() }
    }
}
