//! What a user asks to have played. Flags, experiment files and Python each fill a [`Request`], and
//! [`Request::plan`] is the one way from there to a [`Plan`].

use yomi_engine::{Character, PositionFile, Rules, Ruleset, Timeout};
use yomi_strategies::Spec;

use super::{Axis, Lineup, Patch, PatchFile, Plan, Retraining, Sweep, find_characters};
use crate::base::Error;

const DEFAULT_MATCHES: u64 = 100_000;

/// Who plays whom.
#[derive(Clone, Debug)]
pub enum Cast {
    /// Each of the first list plays side A against each of the second.
    Versus(Vec<Character>, Vec<Character>),
    /// Every pair plays, mirrors included.
    Matrix(Vec<Character>),
    /// Each plays the next, and the last plays the first.
    Ring(Vec<Character>),
    /// Each of the first list plays side A against the one at its place in the second.
    Pairs(Vec<Character>, Vec<Character>),
}

impl Cast {
    /// Side A's characters against side B's, found by their names.
    ///
    /// # Errors
    /// As for [`find_characters`].
    pub fn versus(a: &[impl AsRef<str>], b: &[impl AsRef<str>]) -> Result<Cast, Error> {
        Ok(Cast::Versus(find_characters(a)?, find_characters(b)?))
    }

    /// The two that a position `file` names. They may be among the `custom` character files.
    ///
    /// # Errors
    /// As for [`find_characters`] and [`PositionFile::cast`].
    pub fn of_position(file: &PositionFile, custom: &[String]) -> Result<Cast, Error> {
        let [a, b] = file.cast(&find_characters(custom)?)?;
        Ok(Cast::Versus(vec![a], vec![b]))
    }

    /// Who may play side A, and who side B.
    fn sides(&self) -> [&[Character]; 2] {
        match self {
            Cast::Versus(a, b) | Cast::Pairs(a, b) => [a, b],
            Cast::Matrix(all) | Cast::Ring(all) => [all, all],
        }
    }
}

/// Some points of a sweep.
#[derive(Clone, Debug, Default)]
pub struct Variation {
    /// One axis, or two for a grid.
    pub axes: Option<Vec<Axis>>,
    /// Whether each number and ability of side A is nudged.
    pub sensitivity: bool,
}

/// All that decides a plan, with each value read but none checked against the others.
#[derive(Clone, Debug)]
pub struct Request {
    /// The characters.
    pub cast: Cast,
    /// The first changes to them.
    pub patch_file: PatchFile,
    /// Further changes, in order.
    pub patches: Vec<Patch>,
    /// Side A's strategies, if any are named. Without `vs` each plays against itself.
    pub strategies: Option<Vec<Spec>>,
    /// Side B's strategies, each of which meets each of side A's.
    pub vs: Option<Vec<Spec>>,
    /// Strategies that all play each other, in place of those two lists.
    pub round_robin: Option<Vec<Spec>>,
    /// Each of these is played under each of `timeouts`.
    pub rulesets: Vec<Ruleset>,
    /// `None` gives each ruleset its usual time-out rule.
    pub timeouts: Option<Vec<Timeout>>,
    /// The matches in each bout.
    pub matches: u64,
    /// The seed.
    pub seed: u64,
    /// Where each match starts, unless that is the deal.
    pub position: Option<PositionFile>,
    /// The matches for which a policy adapts to each matchup that it was not trained on.
    pub adapting: Option<u64>,
    /// The parts of its sweep, if it is one.
    pub sweep: Vec<Variation>,
    /// How both players are fine-tuned at each point of that sweep.
    pub retraining: Option<Retraining>,
}

/// The part of a [`Request`] that is at fault. A number is a place in the request's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Field {
    Cast,
    PatchFile,
    Patch(usize),
    Matches,
    Rules,
    Strategies,
    Position,
    Adapting,
    /// One axis of one variation.
    Axis(usize, usize),
    Axes(usize),
    Sensitivity(usize),
    Variation(usize),
    Retraining,
}

/// Why a request gives no plan. A file can tell the line at fault from the field.
#[derive(Debug)]
pub struct Refusal {
    pub(crate) field: Field,
    pub(crate) error: Error,
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Error {
        refusal.error
    }
}

impl Field {
    fn refuse(self) -> impl Fn(Error) -> Refusal {
        move |error| Refusal { field: self, error }
    }
}

impl Request {
    /// The request for `cast` that leaves all else as usual, with a seed of 0.
    pub fn new(cast: Cast) -> Request {
        Request {
            cast,
            patch_file: PatchFile::default(),
            patches: Vec::new(),
            strategies: None,
            vs: None,
            round_robin: None,
            rulesets: vec![Ruleset::default()],
            timeouts: None,
            matches: DEFAULT_MATCHES,
            seed: 0,
            position: None,
            adapting: None,
            sweep: Vec::new(),
            retraining: None,
        }
    }

    /// The plan that it asks for.
    ///
    /// # Errors
    /// The first fault. Each field is applied in turn, so that a fault is laid at the one that
    /// brings it.
    pub fn plan(&self) -> Result<Plan, Refusal> {
        let (lineup, usual) = (self.lineup()?, [Spec::default(), Spec::default()]);
        let mut plan = Plan::new(lineup.clone(), usual, Rules::STANDARD, self.matches, self.seed)
            .map_err(Field::Matches.refuse())?;
        plan = plan.with_rules(self.rules()).map_err(Field::Rules.refuse())?;
        let seated = match &self.round_robin {
            Some(specs) => plan.round_robin(specs),
            None => plan.with_strategies(self.pairs()),
        };
        plan = seated.map_err(Field::Strategies.refuse())?;
        if let Some(file) = &self.position {
            plan = plan.starting_from(file).map_err(Field::Position.refuse())?;
        }
        if let Some(matches) = self.adapting {
            plan = plan.adapting(matches).map_err(Field::Adapting.refuse())?;
        }
        self.swept(plan, &lineup)
    }

    /// Whether the choice of strategy was left to the default.
    pub(crate) fn names_no_strategy(&self) -> bool {
        [&self.strategies, &self.vs, &self.round_robin].iter().all(|it| it.is_none())
    }

    /// Side A's strategy and side B's, for each section of the plan.
    fn pairs(&self) -> Vec<[Spec; 2]> {
        let own = self.strategies.clone().unwrap_or_else(|| vec![Spec::default()]);
        let against = |a: Spec| {
            let theirs = self.vs.clone().unwrap_or_else(|| vec![a.clone()]);
            theirs.into_iter().map(move |b| [a.clone(), b])
        };
        own.into_iter().flat_map(against).collect()
    }

    /// Each ruleset under each time-out rule.
    pub(crate) fn rules(&self) -> Vec<Rules> {
        let under_each = |rules: Rules| match &self.timeouts {
            Some(timeouts) => timeouts.iter().map(|&it| rules.with_timeout(it)).collect(),
            None => vec![rules],
        };
        self.rulesets.iter().copied().map(Rules::new).flat_map(under_each).collect()
    }

    /// The pairings of the patched characters.
    ///
    /// # Errors
    /// If the cast or a patch is at fault.
    pub fn lineup(&self) -> Result<Lineup, Refusal> {
        let [a, b] = self.cast.sides();
        let from_file = self.patch_file.patches(a, b).map_err(Field::PatchFile.refuse())?;
        let differ = self.round_robin.is_some() || self.pairs().iter().any(|[a, b]| a != b);
        let with_first = |count: usize| {
            let patches = &[&from_file, &self.patches[..count]].concat();
            match &self.cast {
                Cast::Versus(a, b) => Lineup::versus(a, b, patches),
                Cast::Matrix(all) => Lineup::matrix(all, patches, differ),
                Cast::Ring(all) => Lineup::ring(all, patches),
                Cast::Pairs(a, b) => Lineup::zipped(a, b, patches),
            }
        };
        with_first(self.patches.len()).or_else(|_| {
            let counts = Vec::from_iter(0..self.patches.len());
            let unsound = counts.partition_point(|&count| with_first(count).is_ok());
            with_first(unsound)
                .map_err(unsound.checked_sub(1).map_or(Field::Cast, Field::Patch).refuse())
        })
    }

    fn swept(&self, mut plan: Plan, lineup: &Lineup) -> Result<Plan, Refusal> {
        let mut sweep = Sweep::default();
        for (place, Variation { axes, sensitivity }) in self.sweep.iter().enumerate() {
            for (index, axis) in axes.iter().flatten().enumerate() {
                let alone = Sweep::default().varying(std::slice::from_ref(axis));
                alone
                    .and_then(|it| it.check_values(lineup))
                    .map_err(Field::Axis(place, index).refuse())?;
            }
            if let Some(axes) = axes {
                sweep = sweep.varying(axes).map_err(Field::Axes(place).refuse())?;
            }
            if *sensitivity {
                sweep = sweep.nudging(lineup).map_err(Field::Sensitivity(place).refuse())?;
            }
            plan = plan.sweeping(sweep.clone()).map_err(Field::Variation(place).refuse())?;
        }
        match self.retraining {
            Some(it) => plan.sweeping(sweep.retrained(it)).map_err(Field::Retraining.refuse()),
            None => Ok(plan),
        }
    }
}
