//! A plan: all that decides a run's results, and nothing else.

mod axis;
mod band;
mod experiment;
mod lineup;
mod options;
mod patch;
mod patch_file;
mod request;
mod set_format;
mod shard;
mod study;
mod summary;
mod sweep;

pub use axis::Axis;
pub use band::Band;
pub use experiment::{Exec, Experiment};
pub use lineup::{Fighter, Lineup, find_characters};
pub(crate) use lineup::{MAX_CHARACTERS, id_in, matchup};
pub use options::FolderOptions;
pub use patch::Patch;
pub(crate) use patch_file::PATCH_FORMAT;
pub use patch_file::PatchFile;
pub use request::{Cast, Field, Refusal, Request, Variation};
pub use set_format::{DrawRule, SetFormat};
pub use shard::Shard;
pub use study::{Allowance, BalanceOptions, RATING_BUDGET, Study};
pub(crate) use study::{Lever, Purpose, Tunable};
pub use summary::Bout;
pub(crate) use summary::PlanSummary;
pub(crate) use sweep::Point;
pub use sweep::{Retraining, Sweep};

use std::fmt;
use std::hash::{BuildHasher, RandomState};
use std::sync::OnceLock;
use std::time::Duration;

use yomi_engine::{Position, PositionFile, Rules, Seat};
use yomi_strategies::{Model, Policy, Spec, Untrained};

use crate::base::{Error, distinct, first_repeat, rules_in_words};

/// Raised whenever a corrected ruling or a changed strategy makes a seed give other results.
pub const RESULTS_REVISION: u32 = 4;

/// The matches that [`Plan::adapting`] is usually given: some seconds of work.
pub const ADAPTING_MATCHES: u64 = 30_000;

/// For a side that plays a policy: whether its training covers a bout, and if not, why.
type Coverage = Option<Result<(), Untrained>>;

/// A warning that a policy has to play what it was not trained on. It displays as a sentence.
#[derive(Clone, Debug)]
pub struct Warning {
    strategy: Spec,
    text: String,
}

impl Warning {
    /// The strategy that it is about.
    pub fn strategy(&self) -> &Spec {
        &self.strategy
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// A checked plan. The same plan gives the same results on any machine and any number of threads.
///
/// It has a [`Bout`] for each pair of strategies, set of rules, pairing and point of its sweep.
#[derive(Clone, Debug)]
pub struct Plan {
    pub(crate) summary: PlanSummary,
    /// Each strategy that the summary names, once.
    pub(crate) specs: Vec<Spec>,
    /// It is indexed by bout and side. It takes a while to work out.
    coverage: OnceLock<Vec<[Coverage; 2]>>,
}

impl Plan {
    /// A plan to play `matches` matches of each pairing, with side A's strategy and side B's.
    ///
    /// # Errors
    /// If `matches` is 0 or above [`MAX_MATCHES`](crate::MAX_MATCHES).
    pub fn new(
        lineup: Lineup,
        strategies: [Spec; 2],
        rules: Rules,
        matches: u64,
        seed: u64,
    ) -> Result<Plan, Error> {
        let names = strategies.each_ref().map(ToString::to_string);
        Plan::of(
            PlanSummary::new(lineup, vec![names], vec![rules], matches, seed),
            strategies.into(),
        )
    }

    /// `specs` has each strategy that `summary` names.
    pub(crate) fn of(summary: PlanSummary, specs: Vec<Spec>) -> Result<Plan, Error> {
        let plan =
            Plan { summary: summary.checked()?, specs: distinct(specs), coverage: OnceLock::new() };
        if let Some(name) = first_repeat(&Vec::from_iter(plan.specs.iter().map(Spec::name))) {
            return Err(Error::input(format!("two strategies are named `{name}`; rename one")));
        }
        let learns = |[a, b]: &[String; 2]| a == b && plan.spec(a).policy().is_some();
        if plan.summary.retraining().is_some() && !plan.summary.strategies.iter().all(learns) {
            return Err(Error::input(
                "only a policy can be retrained; give both sides the same one, such as cfr",
            ));
        }
        if plan.summary.adapting.is_some() && plan.specs.iter().all(|it| it.policy().is_none()) {
            return Err(Error::input(
                "only a policy can adapt; name one as the strategy, such as cfr",
            ));
        }
        Ok(plan)
    }

    /// Makes a policy be fine-tuned for so many `matches` on each matchup that it was not trained
    /// on, before it plays that. The plan's seed fixes what it learns.
    ///
    /// # Errors
    /// If no strategy is a policy, or `matches` is 0 or above [`MAX_MATCHES`](crate::MAX_MATCHES).
    pub fn adapting(self, matches: u64) -> Result<Plan, Error> {
        Plan::of(PlanSummary { adapting: Some(matches), ..self.summary }, self.specs)
    }

    /// Plays the plan once with each of these pairs of strategies, in place of its own.
    ///
    /// # Errors
    /// If there are none, a pair is repeated, or the plan grows past 10,000 bouts.
    pub fn with_strategies(self, pairs: Vec<[Spec; 2]>) -> Result<Plan, Error> {
        let strategies = pairs.iter().map(|pair| pair.each_ref().map(Spec::to_string)).collect();
        Plan::of(PlanSummary { strategies, is_round_robin: false, ..self.summary }, pairs.concat())
    }

    /// Plays the plan with each of these strategies against each other one, on both sides.
    ///
    /// # Errors
    /// As for [`Plan::with_strategies`], or if there are fewer than two.
    pub fn round_robin(self, specs: &[Spec]) -> Result<Plan, Error> {
        if specs.len() < 2 || first_repeat(specs).is_some() {
            return Err(Error::input("a round robin needs two or more strategies; list each once"));
        }
        let is_symmetric = self.summary.lineup.is_symmetric();
        let places = (0..specs.len()).flat_map(|a| (0..specs.len()).map(move |b| [a, b]));
        let places = places.filter(|[a, b]| a < b || a > b && !is_symmetric);
        let pairs = places.map(|pair| pair.map(|it| specs[it].clone()));
        let mut plan = self.with_strategies(pairs.collect())?;
        plan.summary.is_round_robin = true;
        Ok(plan)
    }

    /// Plays the plan once under each of these rules, in place of its own.
    ///
    /// # Errors
    /// If there are none, some are repeated, or the plan grows past 10,000 bouts.
    pub fn with_rules(self, rules: Vec<Rules>) -> Result<Plan, Error> {
        Plan::of(PlanSummary { rules, ..self.summary }, self.specs)
    }

    /// Plays the plan at each point of `sweep` too, on the same deals.
    ///
    /// # Errors
    /// If side A has several characters, a point does not suit a pairing, one axis undoes the
    /// other, or the plan grows too large.
    pub fn sweeping(self, sweep: Sweep) -> Result<Plan, Error> {
        let sweep = sweep.aimed(&self.summary.lineup)?;
        let plan =
            Plan::of(PlanSummary { sweep: Some(sweep.clone()), ..self.summary }, self.specs)?;
        // This is no part of the summary's own check, since a stored plan must open all the same.
        sweep.check_axes(&plan.summary.lineup).map(|()| plan)
    }

    /// Starts every match from the position in `file`.
    ///
    /// # Errors
    /// If the plan has several pairings, or its one cannot be played from there.
    pub fn starting_from(self, file: &PositionFile) -> Result<Plan, Error> {
        Plan::of(self.summary.starting_from(file)?, self.specs)
    }

    pub(crate) fn with_seed(self, seed: u64) -> Result<Plan, Error> {
        Plan::of(PlanSummary { seed, ..self.summary }, self.specs)
    }

    pub(crate) fn with_matches(self, matches: u64) -> Result<Plan, Error> {
        Plan::of(PlanSummary { matches, ..self.summary }, self.specs)
    }

    /// Gives a program so long for each answer.
    #[must_use]
    pub fn with_bot_timeout(self, timeout: Duration) -> Plan {
        Plan {
            specs: self.specs.into_iter().map(|it| it.with_bot_timeout(timeout)).collect(),
            ..self
        }
    }

    /// One part of the same plan, for [`merge`](crate::merge) to join with the others.
    #[must_use]
    pub fn with_shard(mut self, shard: Shard) -> Plan {
        self.summary.shard = Some(shard);
        self
    }

    /// A seed that is different each time, and short enough to type.
    pub fn fresh_seed() -> u64 {
        RandomState::new().hash_one(()) % 1_000_000_000_000
    }

    /// What is played, in order. Each has a row in `matchups.csv`.
    pub fn bouts(&self) -> &[Bout] {
        &self.summary.bouts
    }

    /// Where its matches start, unless that is the deal.
    pub fn position(&self) -> Option<&Position> {
        self.summary.position.as_ref()
    }

    /// Matches in each bout.
    pub fn matches(&self) -> u64 {
        self.summary.matches
    }

    /// Matches in all, or in its shard. Those of retraining do not count.
    pub fn total_matches(&self) -> u64 {
        self.summary.total_matches()
    }

    /// The seed.
    pub fn seed(&self) -> u64 {
        self.summary.seed
    }

    /// What may make its results mislead.
    pub fn warnings<'p>(&'p self) -> Vec<Warning> {
        let warning = |spec: &Spec| {
            let lack = |(bout, coverage): (&'p Bout, &[Coverage; 2])| {
                let own = Seat::BOTH.into_iter().filter(|&it| self.spec(&bout.players[it]) == spec);
                let why = own.filter_map(|seat| coverage[seat]?.err()).next()?;
                self.summary.tuning().is_none().then_some((bout, why))
            };
            let mut lacking = self.bouts().iter().zip(self.coverage()).filter_map(lack);
            let doubt = |(bout, _): (&Bout, _)| spec.policy()?.doubt(&bout.matchup());
            let doubts = lacking.clone().map(doubt).collect::<Option<Vec<u8>>>();
            let size = doubt_in_words(doubts.and_then(|it| it.into_iter().max()));
            let (bout, why) = lacking.next()?;
            let ([a, b], rules) = (bout.pairing().each_ref().map(Fighter::label), bout.rules());
            let under = match self.summary.rules.len() {
                1 => String::new(),
                _ => format!(" under {}", rules_in_words(rules)),
            };
            let more = match lacking.count() {
                0 => String::new(),
                others => format!(" and {others} more"),
            };
            let text = format!(
                "{spec} may play {a} against {b}{more} badly{under}: {why}, so a win rate may be off by {size} points"
            );
            Some(Warning { strategy: spec.clone(), text })
        };
        self.specs.iter().filter_map(warning).collect()
    }

    /// The sentences of its warnings.
    pub(crate) fn warning_texts(&self) -> Vec<String> {
        self.warnings().iter().map(ToString::to_string).collect()
    }

    /// The strategies of one of its bouts, before any retraining.
    pub(crate) fn players(&self, bout: &Bout) -> [&Spec; 2] {
        bout.players.each_ref().map(|name| self.spec(name))
    }

    fn spec(&self, name: &str) -> &Spec {
        self.specs.iter().find(|spec| spec.name() == name).expect("the plan has its strategies")
    }

    /// For each side of a bout that plays a policy: whether it was trained for that.
    pub(crate) fn trained(&self, bout: usize) -> [Option<bool>; 2] {
        let is_tuned = self.summary.tuning().is_some();
        self.coverage()[bout].map(|coverage| Some(coverage?.is_ok() || is_tuned))
    }

    /// For each side of a bout: whether its policy is fine-tuned before it plays.
    pub(crate) fn tunes(&self, bout: usize) -> [bool; 2] {
        let adapts = |seat: Seat| self.coverage()[bout][seat].is_some_and(|it| it.is_err());
        Seat::BOTH.map(|seat| {
            self.summary.retraining().is_some() || self.summary.adapting.is_some() && adapts(seat)
        })
    }

    fn coverage(&self) -> &[[Coverage; 2]] {
        let of_bout = |bout: &Bout| {
            let of_side = |spec: &Spec| {
                Some(spec.policy()?.untrained(&bout.matchup(), self.position()).map_or(Ok(()), Err))
            };
            let [a, b] = self.players(bout);
            let first = of_side(a);
            [first, if a == b { first } else { of_side(b) }]
        };
        self.coverage.get_or_init(|| self.bouts().iter().map(of_bout).collect())
    }
}

/// How many points a policy's [doubt](yomi_strategies::Policy::doubt) comes to.
pub(crate) fn doubt_in_words(doubt: Option<u8>) -> String {
    doubt.map_or("tens of".into(), |points| format!("up to about {points}"))
}

/// The network that a strategy plays, if it has one.
pub(crate) fn network_of(spec: &Spec) -> Option<&Policy> {
    spec.policy().filter(|it| it.model() == Model::Cfr)
}
