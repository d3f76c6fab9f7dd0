//! A study: a designer's question, whose answer takes many runs that depend on each other.

mod allowance;
mod levers;

pub use allowance::Allowance;
pub(crate) use levers::{Lever, Tunable};

use std::ops::RangeInclusive;

use serde::Serialize;
use yomi_engine::Seat;
use yomi_strategies::Policy;

use super::{Band, Fighter, Lineup, Plan, PlanSummary, network_of};
use crate::base::{Error, MAX_MATCHES, distinct, first_repeat, grouped};

/// The matches of training that a rating is usually allowed: a few CPU minutes.
pub const RATING_BUDGET: u64 = 420_000;
/// Less could not be shared among its trainings and their stages.
const LEAST_BUDGET: u64 = 100;

/// What a balance patch should reach, and what it may change.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct BalanceOptions {
    /// Where the matchups should end up.
    pub within: Band,
    /// What may move, and how far. If it is empty, all the usual numbers may.
    pub allow: Vec<Allowance>,
    /// What may not move, whatever is allowed.
    pub freeze: Vec<Allowance>,
    /// The most changes to one character, from 1 to 10.
    pub max_changes: u32,
    /// How much the search plays and trains, as a percentage of the usual, from 1 to 1,000.
    pub effort: u32,
}

impl BalanceOptions {
    pub(crate) const MAX_CHANGES: RangeInclusive<u32> = 1..=10;
    pub(crate) const EFFORT: RangeInclusive<u32> = 1..=1000;
}

impl Default for BalanceOptions {
    fn default() -> BalanceOptions {
        let (within, allow, freeze) = Default::default();
        BalanceOptions { within, allow, freeze, max_changes: 3, effort: 100 }
    }
}

/// What a study asks. With its plan, this decides all that it finds.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Purpose {
    Rate {
        budget: u64,
    },
    Balance {
        #[serde(flatten)]
        options: BalanceOptions,
        #[serde(skip)]
        roster: Vec<Tunable>,
    },
}

/// A checked rating of one character, or search for a balance patch, for [`Study::run`].
#[derive(Clone, Debug)]
pub struct Study {
    /// It has no mirror matches. Its matches are those of each final figure.
    pub(crate) plan: Plan,
    pub(crate) purpose: Purpose,
}

impl Study {
    /// The matches that each final figure of a study usually rests on.
    pub const MATCHES: u64 = 15_000;

    /// Rates the character on side A of `plan` against those on side B, with at most `budget`
    /// matches of training. An opponent with its own id is left out.
    ///
    /// # Errors
    /// Unless the plan is of whole matches by one network under one set of rules, with one character
    /// on side A and some other on side B.
    pub fn rating(plan: &Plan, budget: u64) -> Result<Study, Error> {
        if plan.summary.lineup.only_fighter(Seat::A).is_none() {
            return Err(Error::input("a rating is of one character; name just that one"));
        }
        if !(LEAST_BUDGET..=MAX_MATCHES).contains(&budget) {
            let most = grouped(MAX_MATCHES);
            return Err(Error::input(format!(
                "cannot rate with a budget of {budget} matches; ask for {LEAST_BUDGET} to {most}"
            )));
        }
        Ok(Study { plan: without_mirrors(plan)?, purpose: Purpose::Rate { budget } })
    }

    /// Searches for a small patch that brings the matchups of `plan` into a band. Those in which
    /// nothing may move are left out.
    ///
    /// # Errors
    /// Unless the plan is a matrix of whole matches by one network under one set of rules, or if
    /// the `options` do not suit its characters.
    pub fn balancing(plan: &Plan, options: BalanceOptions) -> Result<Study, Error> {
        let ranges = [
            ("the most changes", options.max_changes, BalanceOptions::MAX_CHANGES),
            ("the effort", options.effort, BalanceOptions::EFFORT),
        ];
        if let Some((name, value, range)) = ranges.iter().find(|it| !it.2.contains(&it.1)) {
            let (least, most) = (range.start(), range.end());
            return Err(Error::input(format!("{name} cannot be {value}; write {least} to {most}")));
        }
        let fighters = distinct(plan.summary.lineup.pairings().iter().flatten().cloned());
        let ids = Vec::from_iter(fighters.iter().map(|it| it.character().id()));
        if let Some(id) = first_repeat(&ids) {
            return Err(Error::input(format!(
                "there are two versions of `{id}`, which a patch cannot tell apart; give each its \
                 own id, and patch characters rather than sides"
            )));
        }
        let plan = without_mirrors(plan)?;
        if plan.summary.lineup != Lineup::pairs(&fighters) {
            return Err(Error::input("a balance patch is for every pair; list the `characters`"));
        }
        let roster = Tunable::all(fighters, &options)?;
        let lineup = Tunable::lineup(&roster, &vec![Vec::new(); roster.len()])?;
        let plan = Plan::of(PlanSummary { lineup, ..plan.summary }, plan.specs)?;
        Ok(Study { plan, purpose: Purpose::Balance { options, roster } })
    }

    /// The seed.
    pub fn seed(&self) -> u64 {
        self.plan.seed()
    }

    pub(crate) fn with_seed(self, seed: u64) -> Result<Study, Error> {
        Ok(Study { plan: self.plan.with_seed(seed)?, ..self })
    }

    /// The network that all its training starts from.
    pub(crate) fn start(&self) -> &Policy {
        network_of(&self.plan.specs[0]).expect("a study has a network")
    }

    pub(crate) fn pairings(&self) -> &[[Fighter; 2]] {
        self.plan.summary.lineup.pairings()
    }

    /// A plan for other pairings under the same rules.
    pub(crate) fn plan_for(
        &self,
        lineup: Lineup,
        policy: &Policy,
        matches: u64,
        seed: u64,
    ) -> Result<Plan, Error> {
        let strategies = [policy; 2].map(|it| it.clone().into());
        Plan::new(lineup, strategies, self.plan.summary.rules[0], matches, seed)
    }
}

/// Checks what all studies need of a plan. A mirror match says nothing of a character's strength.
fn without_mirrors(plan: &Plan) -> Result<Plan, Error> {
    let mut summary = plan.summary.clone();
    summary.lineup.0.retain(|[a, b]| a.character().id() != b.character().id());
    let is_network =
        matches!(&plan.specs[..], [it] if network_of(it).is_some() && it.effort().is_none());
    let has_more =
        summary.position.is_some() || summary.sweep.is_some() || summary.adapting.is_some();
    let fault = if !is_network {
        "a study trains its players; give both sides `cfr`, or `cfr:FILE`"
    } else if summary.rules.len() > 1 {
        "a study is under one set of rules; name just one"
    } else if has_more || summary.shard.is_some() {
        "a study plays whole matches and adapts by itself; leave out any position, sweep, adapting or shard"
    } else if summary.lineup.pairings().is_empty() {
        "a study needs two different characters; name another"
    } else {
        return Plan::of(summary, plan.specs.clone());
    };
    Err(Error::input(fault))
}
