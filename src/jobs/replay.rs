//! Playing one match again: that of a plan, a result folder or a log.

use std::path::Path;

use yomi_engine::{Character, Event, Position, Seat, Sink, View};
use yomi_strategies::{Spec, Strategy};
use yomi_trials::{Pool, Stop};

use super::person::PERSON;
use crate::base::{Error, printable};
use crate::plan::{Bout, Fighter, Plan, PlanSummary};
use crate::report::{Log, Replay};
use crate::sim::{Deal, MatchRunner};
use crate::store::{ActionLog, MATCHES, StoredPlan, StoredResults, logged_actions};

/// The start of each round.
struct Rounds(Vec<Position>);

impl Sink for Rounds {
    const ORDERED: bool = true;

    fn record(&mut self, _: Event) {}

    fn position(&mut self, position: impl FnOnce() -> Position) {
        self.0.push(position());
    }
}

impl Replay {
    /// Plays match `number`, from 0, of one of the plan's bouts, by its place, exactly as a run does.
    ///
    /// # Errors
    /// If the plan has no such match, or a strategy fails.
    pub fn new(plan: &Plan, bout: usize, number: u64) -> Result<Replay, Error> {
        let mut replay = Replay::unplayed(&plan.summary, bout, number)?;
        if plan.bouts()[bout].retraining.is_some() {
            return Err(Error::input(
                "retrained players are not kept; fine-tune one with `yomi train`, and replay that",
            ));
        }
        let runner = match plan.summary.adapting {
            Some(matches) => {
                let pool = Pool::new(None, Stop::default()).map_err(Error::input)?;
                MatchRunner::tuned(plan, bout, matches, &pool)?
            }
            None => MatchRunner::new(plan, bout),
        };
        runner.watch(number, &mut runner.players(), &mut replay.log, |log, view, action| {
            log.note_choice(view, action, Vec::new());
        })?;
        Ok(replay.with_odds_of(runner.players().map(Some)))
    }

    /// The match in a log that `yomi play` kept, as far as it was played.
    ///
    /// # Errors
    /// If the file is no such log, or one of its actions is not legal.
    pub fn of_log(path: &Path) -> Result<Replay, Error> {
        let log = ActionLog::read(path)?;
        let follow = |summary| {
            Replay::of_actions(&summary, 0, log.number, &log.actions, log.other_revision())
        };
        (log.plan.summary().and_then(follow))
            .map(|replay| replay.with_odds(&log.plan.surviving_policies()))
            .map_err(|cause| Error::input(format!("{}: {cause}", path.display())))
    }

    /// The one match of the log at `path`, or else match `number` of the result folder there. If
    /// that has several matchups, `characters` names the two of one.
    ///
    /// # Errors
    /// As for [`Replay::of_log`] and [`StoredResults::replay`], or if the match is not singled out.
    pub fn stored(
        path: &Path,
        characters: &[String],
        number: Option<u64>,
    ) -> Result<Replay, Error> {
        if path.is_file() || !path.is_dir() && path.extension().is_some_and(|it| it == "json") {
            return match (number, characters) {
                (None, []) => Replay::of_log(path),
                _ => Err(Replay::one_in_a_log()),
            };
        }
        let results = StoredResults::open(path)?;
        let place = find_bout(&results.bouts()?, characters)?;
        results.replay(place, number.ok_or_else(Replay::which_match)?)
    }

    pub(crate) fn one_in_a_log() -> Error {
        Error::input("a log has just one match; leave out --match and --row")
    }

    pub(crate) fn which_match() -> Error {
        Error::input("say which match, as in --match 0")
    }

    /// The sides that a review is of unless it is told: a person's, or else both.
    pub fn reviewed_seats(&self) -> &'static [Seat] {
        if self.deal.bout.players[Seat::A] == PERSON { &[Seat::A] } else { &Seat::BOTH }
    }

    /// The position file for the start of `round`.
    ///
    /// # Errors
    /// If the match has no such round.
    pub fn export_round(&self, round: u64) -> Result<String, Error> {
        let mut rounds = Rounds(Vec::new());
        self.deal.follow(self.actions(), &mut rounds, |_, _, _| {})?;
        let position = rounds.0.iter().find(|position| u64::from(position.round) == round);
        position.map(|position| position.to_toml(&self.deal.matchup)).ok_or_else(|| {
            let [first, last] =
                [rounds.0.first(), rounds.0.last()].map(|it| it.map_or(1, |it| it.round));
            Error::input(format!(
                "match {} has no round {round}; choose from {first} to {last}",
                self.deal.number
            ))
        })
    }

    /// The match as far as the actions with these numbers go. They need no strategy, so those of an
    /// `other_revision` mostly still hold.
    pub(crate) fn of_actions(
        summary: &PlanSummary,
        bout: usize,
        number: u64,
        actions: &[usize],
        other_revision: Option<String>,
    ) -> Result<Replay, Error> {
        let mut replay = Replay::unplayed(summary, bout, number)?;
        let note = |log: &mut Log, view: &View, action| log.note_choice(view, action, Vec::new());
        match (replay.deal.follow(actions.iter().copied(), &mut replay.log, note), other_revision) {
            (Ok(()), None) => Ok(replay),
            (Ok(()), Some(other)) => {
                let note = format!("It has {other}, so a ruling may have been corrected since");
                Ok(Replay {
                    heading: format!("{}\n{}", replay.heading, printable(&note)),
                    ..replay
                })
            }
            (Err(cause), None) => {
                Err(Error::input(format!("{cause}; use the file as yomi wrote it")))
            }
            (Err(cause), Some(other)) => Err(Error::input(format!(
                "{cause}, and it has {other}; replay it with that version"
            ))),
        }
    }

    /// Adds the odds of each choice that a side made with one of `policies`.
    pub(crate) fn with_odds(self, policies: &[Spec]) -> Replay {
        let names = self.deal.bout.strategies();
        let onlookers = Seat::BOTH.map(|seat| {
            let policy = policies.iter().find(|it| it.name() == names[seat])?;
            Some(policy.entrant(&self.deal.matchup, seat).player())
        });
        self.with_odds_of(onlookers)
    }

    /// Adds the odds that each side's onlooker gives for its choices.
    fn with_odds_of(self, onlookers: [Option<Box<dyn Strategy>>; 2]) -> Replay {
        let (mut log, mut odds) =
            (Log::default(), self.deal.odds(self.actions(), onlookers).into_iter());
        let note = |log: &mut Log, view: &View, action| {
            log.note_choice(view, action, odds.next().unwrap_or_default());
        };
        self.deal.follow(self.actions(), &mut log, note).expect("they have been played once");
        Replay { log, ..self }
    }

    fn unplayed(summary: &PlanSummary, bout: usize, number: u64) -> Result<Replay, Error> {
        let deal = Deal::new(summary, bout, number)?;
        Ok(Replay { heading: deal.heading(summary), deal, log: Log::default() })
    }
}

impl StoredResults {
    /// Match `number` of one of [`StoredResults::bouts`], by its place. That of a program is told
    /// from its actions in `matches.csv`, and nothing is started.
    ///
    /// # Errors
    /// As for [`StoredResults::plan`], or if it has no such match.
    pub fn replay(&self, place: usize, number: u64) -> Result<Replay, Error> {
        let summary = self.restored(StoredPlan::summary)?;
        let bout = summary.own_bouts().nth(place).ok_or_else(|| {
            Error::input(format!("the run has just {} matchups", summary.own_bouts().count()))
        })?;
        if self.manifest.plan.outside.is_empty() {
            return Replay::new(&self.plan()?, bout, number);
        }
        let path = self.path.join(MATCHES);
        let actions = match self.manifest.has(MATCHES) {
            true => logged_actions(&path, summary.bout_with(bout, number)?, number)?,
            false => None,
        };
        let actions = actions.ok_or_else(|| {
            let fix = "only a match that was played with --per-match can be told again";
            Error::input(format!("{}: no actions of match {number}; {fix}", path.display()))
        })?;
        Replay::of_actions(&summary, bout, number, &actions, self.manifest.other_revision())
            .map(|replay| replay.with_odds(&self.manifest.plan.surviving_policies()))
            .map_err(|cause| Error::input(format!("{}: {cause}", path.display())))
    }
}

/// The one bout that `names` pick out: by label or else by id, in their order or else reversed.
pub(crate) fn find_bout(bouts: &[Bout], names: &[String]) -> Result<usize, Error> {
    let everyone = || bouts.iter().flat_map(Bout::pairing).map(Fighter::character);
    let called = names
        .iter()
        .map(|name| Ok(Character::called(name, everyone())?.map_or(name.as_str(), Character::id)));
    let called = called.collect::<Result<Vec<_>, Error>>()?;
    let spellings: [fn(&Fighter) -> &str; 2] = [Fighter::label, |it| it.character().id()];
    for (spelling, sides) in spellings.into_iter().flat_map(|it| [(it, [0, 1]), (it, [1, 0])]) {
        let mut found = bouts.iter().enumerate().filter(|(_, bout)| {
            let mut named = called.iter().zip(sides);
            named.all(|(name, side)| {
                spelling(&bout.pairing()[side]).eq_ignore_ascii_case(name.trim())
            })
        });
        if let (Some((place, _)), None) = (found.next(), found.next()) {
            return Ok(place);
        }
    }
    let cause = match names {
        [a, b] => format!("the run has no single matchup of `{a}` and `{b}`"),
        _ => format!("the run has {} matchups", bouts.len()),
    };
    let [a, b] = bouts.first().map_or(["A", "B"], |it| it.pairing().each_ref().map(Fighter::label));
    Err(Error::input(format!(
        "{cause}; name the two characters of one, such as `{a}` `{b}`, or its --row in matchups.csv"
    )))
}
