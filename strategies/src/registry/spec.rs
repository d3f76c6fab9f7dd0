//! A strategy with a name, wherever it comes from.

use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use yomi_engine::{Matchup, Position, Seat};

use super::{Argument, BUILT_IN, find, named};
use crate::agent::{Entrant, Strategy};
use crate::players::{Bots, Program};
use crate::policy::{Model, Policy};
use crate::search::{Hunt, Pundit, RoundSolver, solver};

const MAX_NAME: usize = 100;

type Seating = dyn Fn(&Matchup, Seat) -> Entrant + Send + Sync;

/// A strategy with a name, which can take a seat in any matchup. Parse a built-in one, such as
/// `"ismcts:1000"`, or name your own with [`Spec::new`].
#[derive(Clone)]
pub struct Spec {
    name: String,
    seat: Arc<Seating>,
    origin: Origin,
}

#[derive(Clone)]
enum Origin {
    BuiltIn,
    Policy { policy: Policy, file: Option<PathBuf>, effort: Option<u32> },
    Program(Program, Duration),
    Caller,
}

/// Text that names no strategy, or a strategy that cannot be loaded.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SpecError(String);

impl Spec {
    /// A strategy of your own, whose players are clones of `player`.
    ///
    /// # Errors
    /// If `name` is that of a built-in strategy other than `solver`, or is not one line of 1 to 100
    /// characters.
    pub fn new(
        name: &str,
        player: impl Strategy + Clone + Sync + 'static,
    ) -> Result<Spec, SpecError> {
        let entrant = Entrant::new(player);
        Spec::seated_by(name, move |_, _| entrant.clone())
    }

    /// A strategy of your own that prepares for each matchup, or cannot be cloned.
    ///
    /// # Errors
    /// As for [`Spec::new`].
    pub fn seated_by(
        name: &str,
        seat: impl Fn(&Matchup, Seat) -> Entrant + Send + Sync + 'static,
    ) -> Result<Spec, SpecError> {
        let name = name.trim();
        if !(1..=MAX_NAME).contains(&name.chars().count()) || name.contains(char::is_control) {
            let rule = format!("a strategy's name is one line of 1 to {MAX_NAME} characters");
            return Err(SpecError(rule));
        }
        // Callers could use the solver's name before it was built in.
        if named(name).any(|entry| entry.name != solver::NAME) {
            return Err(SpecError(format!("`{name}` is a built-in strategy; choose another name")));
        }
        Ok(Spec { origin: Origin::Caller, ..Spec::built_in(name, seat) })
    }

    pub(crate) fn built_in(
        name: impl Into<String>,
        seat: impl Fn(&Matchup, Seat) -> Entrant + Send + Sync + 'static,
    ) -> Spec {
        Spec { name: name.into(), seat: Arc::new(seat), origin: Origin::BuiltIn }
    }

    /// With an `effort` the policy solves its rounds, and must be a network. A policy that is not
    /// `is_embedded` goes by its digest.
    pub(crate) fn of_policy(
        policy: Policy,
        is_embedded: bool,
        file: Option<PathBuf>,
        effort: Option<u32>,
    ) -> Spec {
        let parts = [
            Some(if effort.is_some() { solver::NAME } else { policy.model().name() }.to_owned()),
            effort.filter(|&it| it != solver::DEFAULT_EFFORT).map(|it| it.to_string()),
            (!is_embedded).then(|| policy.digest()[..8].to_owned()),
        ];
        let name = Vec::from_iter(parts.into_iter().flatten()).join(":");
        let origin = Origin::Policy { policy: policy.clone(), file, effort };
        let seat = move |matchup: &Matchup, seat| {
            let solver = effort.and_then(|effort| RoundSolver::new(&policy, effort, matchup, seat));
            solver.map_or_else(|| policy.entrant(matchup, seat), Entrant::new)
        };
        Spec { origin, ..Spec::built_in(name, seat) }
    }

    pub(crate) fn of_program(program: Program, timeout: Duration) -> Spec {
        let (name, bots) = (program.name(), Bots::new(program.clone(), timeout));
        let origin = Origin::Program(program, timeout);
        Spec { origin, ..Spec::built_in(name, move |matchup, seat| bots.entrant(matchup, seat)) }
    }

    /// The strategy that `text` names, with the path of any file taken from `folder`, where a
    /// program runs too. Nothing is started before it has to play.
    ///
    /// # Errors
    /// If it names none, or its file cannot be used.
    pub fn find_in(text: &str, folder: &Path) -> Result<Spec, SpecError> {
        find(text, folder).map_err(SpecError)
    }

    /// Whether `text` names a program to start, found or not.
    pub fn names_a_program(text: &str) -> bool {
        named(text).any(|entry| entry.argument == Argument::Command)
    }

    /// Every built-in strategy that takes no argument, but for `solver`, which is far too slow to
    /// be run wherever the others are.
    pub fn all() -> impl Iterator<Item = Spec> {
        let plain =
            BUILT_IN.iter().filter(|entry| !entry.takes_argument() && entry.name != solver::NAME);
        plain.filter_map(|entry| entry.name.parse().ok())
    }

    /// How each built-in strategy is written, such as `ismcts:N`, and how it plays, in a line.
    pub fn usages() -> impl Iterator<Item = (String, &'static str)> {
        BUILT_IN.iter().map(|entry| (entry.usage(), entry.summary))
    }

    /// Gives a program so long for each answer. Any other strategy is unchanged.
    #[must_use]
    pub fn with_bot_timeout(self, timeout: Duration) -> Spec {
        match self.origin {
            Origin::Program(program, _) => Spec::of_program(program, timeout),
            _ => self,
        }
    }

    /// The strategy that plays `policy`: as `solver` does if this is that, and else as it is.
    #[must_use]
    pub fn with_policy(&self, policy: Policy) -> Spec {
        let effort = self.effort().filter(|_| policy.model() == Model::Cfr);
        Spec::of_policy(policy, false, None, effort)
    }

    /// Its name in results, which holds no path of the machine. A policy file goes by the start
    /// of its digest.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The policy that it plays, if it is a trained one.
    pub fn policy(&self) -> Option<&Policy> {
        if let Origin::Policy { policy, .. } = &self.origin { Some(policy) } else { None }
    }

    /// Its effort, if it is `solver`.
    pub fn effort(&self) -> Option<u32> {
        if let Origin::Policy { effort, .. } = self.origin { effort } else { None }
    }

    /// The file that its policy was read from.
    pub fn file(&self) -> Option<&Path> {
        if let Origin::Policy { file, .. } = &self.origin { file.as_deref() } else { None }
    }

    /// Its policy, if a search can foresee its play from that.
    fn foreseeable(&self) -> Option<&Policy> {
        let mixes = |policy: &Policy| !policy.is_response() || self.effort().is_some();
        self.policy().filter(|policy| policy.model() == Model::Cfr && mixes(policy))
    }

    /// Whether it is a program or the caller's own, which yomi cannot play again by itself.
    pub fn is_outside(&self) -> bool {
        matches!(self.origin, Origin::Program(..) | Origin::Caller)
    }

    /// Gets ready for one seat of `matchup`, which takes a policy some milliseconds.
    pub fn entrant(&self, matchup: &Matchup, seat: Seat) -> Entrant {
        (self.seat)(matchup, seat)
    }
}

/// `heuristic`, which is quick and plays any character soundly.
impl Default for Spec {
    fn default() -> Spec {
        "heuristic".parse().expect("it is built in")
    }
}

impl From<Policy> for Spec {
    fn from(policy: Policy) -> Spec {
        Spec::of_policy(policy, false, None, None)
    }
}

/// A name fixes a strategy, unless the caller chose it.
impl PartialEq for Spec {
    fn eq(&self, other: &Spec) -> bool {
        let is_fixed = [self, other].iter().all(|it| !matches!(it.origin, Origin::Caller));
        self.name == other.name && (is_fixed || Arc::ptr_eq(&self.seat, &other.seat))
    }
}

impl Eq for Spec {}

impl FromStr for Spec {
    type Err = SpecError;

    fn from_str(text: &str) -> Result<Spec, SpecError> {
        Spec::find_in(text, Path::new(""))
    }
}

impl fmt::Display for Spec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name)
    }
}

impl fmt::Debug for Spec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Spec").field(&self.name).finish()
    }
}

/// If `spec` is a program: its command, the folder that it runs in, and its time for an answer.
pub fn program_of(spec: &Spec) -> Option<(&str, &Path, Duration)> {
    let Origin::Program(program, timeout) = &spec.origin else { return None };
    Some((&program.command, &program.folder, *timeout))
}

/// The matches in which a search meets these two. `position` must suit the matchup.
pub fn hunt_of(
    specs: [&Spec; 2],
    matchup: &Matchup,
    position: Option<&Position>,
    seed: u64,
) -> Hunt {
    let embedded = Policy::embedded();
    let policies = specs.map(|spec| spec.foreseeable().unwrap_or(&embedded));
    let outsiders = Seat::BOTH.map(|seat| {
        specs[seat].foreseeable().is_none().then(|| specs[seat].entrant(matchup, seat))
    });
    Hunt::with_outsiders(matchup, position, policies, specs.map(Spec::effort), outsiders, seed)
        .expect("both policies are networks")
}

/// `spec`, which is not [outside](Spec::is_outside), ready to be asked about `matchup`.
pub fn pundit_of(spec: &Spec, matchup: &Matchup) -> Pundit {
    Pundit::new(Seat::BOTH.map(|seat| spec.entrant(matchup, seat)), spec.foreseeable(), matchup)
}
