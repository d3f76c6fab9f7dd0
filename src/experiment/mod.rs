//! An experiment file: a plan, and what to do with its results, written down in TOML.

mod keys;
mod sets;
mod sweeps;

use std::path::{Path, PathBuf};

use yomi_engine::{Character, PositionFile, Rules, Ruleset, Timeout};
use yomi_source::{Fields, Node, Result as Read, SourceError, Value};
use yomi_strategies::Spec;

use crate::number::precision_warning;
use crate::plan::find_characters_in;
use crate::{ADAPTING_MATCHES, Error, FolderOptions, Lineup, Patch, Plan, matches_for_precision};
use keys::{Blame, assignments, count, either, path, words};

/// The newest version of the file format.
const FORMAT: u32 = 1;
const DEFAULT_MATCHES: u64 = 100_000;
const MAX_TITLE: usize = 200;

#[rustfmt::skip]
const KEYS: [&str; 23] = [
    "format", "title", "seed", "matches", "precision", "characters", "a", "b", "strategy", "vs",
    "round_robin", "rules", "timeout", "patches", "from", "sweep", "retrain", "sets", "out",
    "report", "tables", "per_match", "adapt",
];

/// Whether an experiment file may start programs, which can do anything that their user can.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Exec {
    /// A file that names an `exec:` strategy is refused.
    #[default]
    Refused,
    /// It is played.
    Allowed,
}

impl Exec {
    /// [`Exec::Allowed`] if the user has said so.
    #[doc(hidden)]
    pub fn allowed_if(is_allowed: bool) -> Exec {
        if is_allowed { Exec::Allowed } else { Exec::Refused }
    }
}

/// A checked experiment file.
///
/// ```
/// let text = "a = 'grave'\nb = 'jaina'\nrules = ['standard', 'beginner']\nprecision = '1%'";
/// let (path, exec) = ("starters.toml".as_ref(), yomi_sim::Exec::Refused);
/// let experiment = yomi_sim::Experiment::from_toml(text, path, exec)?;
/// assert_eq!(experiment.plan(1)?.bouts().len(), 2);
/// # Ok::<(), yomi_sim::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Experiment {
    /// With a seed of 0, if the file has none.
    plan: Plan,
    seed: Option<u64>,
    options: FolderOptions,
    out: Option<PathBuf>,
    report: bool,
    warnings: Vec<String>,
}

impl Experiment {
    /// The experiment in a file of at most 256 KiB.
    ///
    /// # Errors
    /// The first fault in it or in a file that it names, with its line.
    pub fn load(path: &Path, exec: Exec) -> Result<Experiment, Error> {
        Experiment::from_toml(&yomi_source::read(path)?, path, exec)
    }

    /// The experiment in `text`. Errors name `path`, and the files that it names are beside that.
    ///
    /// # Errors
    /// As for [`Experiment::load`].
    pub fn from_toml(text: &str, path: &Path, exec: Exec) -> Result<Experiment, Error> {
        let read = |top: Node| Experiment::read(&top, path.parent().unwrap_or(Path::new("")), exec);
        let placed = |error: SourceError| error.on_line(Some(1)).in_file(path.display());
        Ok(yomi_source::parse(text).and_then(read).map_err(placed)?)
    }

    /// Its seed, if it has one.
    pub fn seed(&self) -> Option<u64> {
        self.seed
    }

    /// Its plan, with this seed.
    ///
    /// # Errors
    /// None that loading it did not find.
    pub fn plan(&self, seed: u64) -> Result<Plan, Error> {
        self.plan.clone().with_seed(seed)
    }

    /// What goes into its result folder.
    pub fn options(&self) -> &FolderOptions {
        &self.options
    }

    /// That folder, if it names one.
    pub fn out(&self) -> Option<&Path> {
        self.out.as_deref()
    }

    /// Whether it asks for a report page too.
    pub fn wants_report(&self) -> bool {
        self.report
    }

    /// What it says that was probably not meant. Its plan has [warnings](Plan::warnings) too.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    fn read(top: &Node, folder: &Path, exec: Exec) -> Read<Experiment> {
        top.check_format(FORMAT)?;
        let fields = top.fields(&KEYS).map_err(|error| keys::with_hint(top, error))?;
        let seed = fields.get("seed").map(count).transpose()?;
        let plan = plan(top, &fields, folder, seed.unwrap_or(0), exec)?;
        let flag = |key| fields.get(key).map_or(Ok(false), Node::flag);
        let table = |node: &Node| Ok(node.choice(&FolderOptions::TABLES, |name| name)?.to_owned());
        let options = FolderOptions {
            force: false,
            per_match: flag("per_match")?,
            title: fields.get("title").map(|it| it.text(MAX_TITLE)).transpose()?.map(String::from),
            tables: fields
                .get("tables")
                .map(|it| words(it)?.iter().map(table).collect())
                .transpose()?,
            sets: fields.get("sets").map(sets::read).transpose()?.unwrap_or_default(),
        };
        options.check(&plan.outline).blame(fields.get("sets").unwrap_or(top))?;
        let out = fields.get("out").map(|node| path(node, folder)).transpose()?;
        let warnings = Vec::from_iter(
            fields.get("precision").and_then(Node::word).and_then(precision_warning),
        );
        Ok(Experiment { plan, seed, options, out, report: flag("report")?, warnings })
    }
}

/// Each key is applied in turn, so that a fault is laid at the one that brings it.
fn plan(top: &Node, fields: &Fields, folder: &Path, seed: u64, exec: Exec) -> Read<Plan> {
    let specs = |node: &Node| strategies(node, folder, exec);
    either(fields, "round_robin", &["strategy", "vs"])?;
    let own = fields.get("strategy").map_or_else(|| Ok(vec![Spec::default()]), specs)?;
    let pairs: Vec<[Spec; 2]> = match fields.get("vs").map(specs).transpose()? {
        Some(theirs) => {
            own.iter().flat_map(|a| theirs.iter().map(|b| [a.clone(), b.clone()])).collect()
        }
        None => own.iter().map(|spec| [spec.clone(), spec.clone()]).collect(),
    };
    let differ = fields.get("round_robin").is_some() || pairs.iter().any(|[a, b]| a != b);
    let lineup = lineup(top, fields, folder, differ)?;

    either(fields, "matches", &["precision"])?;
    let (matches, size) = match (fields.get("matches"), fields.get("precision")) {
        (Some(node), _) => (count(node)?, node),
        (_, Some(node)) => (matches_for_precision(keys::word(node)?).blame(node)?, node),
        _ => (DEFAULT_MATCHES, top),
    };
    let usual = [Spec::default(), Spec::default()];
    let mut plan = Plan::new(lineup.clone(), usual, Rules::STANDARD, matches, seed).blame(size)?;
    let at = |keys: [&str; 2]| keys.into_iter().find_map(|key| fields.get(key)).unwrap_or(top);
    plan = plan.with_rules(rules(fields)?).blame(at(["rules", "timeout"]))?;
    plan = match fields.get("round_robin") {
        Some(node) => plan.round_robin(&specs(node)?).blame(node)?,
        None => plan.with_strategies(pairs).blame(at(["vs", "strategy"]))?,
    };
    if let Some(node) = fields.get("from") {
        let file = PositionFile::load(path(node, folder)?).blame(node)?;
        plan = plan.starting_from(&file).blame(node)?;
    }
    if let Some(node) = fields.get("adapt")
        && let Some(matches) = adapting(node)?
    {
        plan = plan.adapting(matches).blame(node)?;
    }
    sweeps::read(plan, &lineup, fields)
}

/// `adapt` is true, false, or a table with the number of matches.
fn adapting(node: &Node) -> Read<Option<u64>> {
    if !matches!(node.value, Value::Table(_)) {
        return Ok(node.flag()?.then_some(ADAPTING_MATCHES));
    }
    node.fields(&["matches"])?.get("matches").map_or(Ok(ADAPTING_MATCHES), count).map(Some)
}

fn strategies(node: &Node, folder: &Path, exec: Exec) -> Read<Vec<Spec>> {
    let spec = |node: &Node| match keys::word(node)? {
        text if !Spec::names_a_program(text) => {
            Spec::find_in(&keys::with_slashes(node)?, folder).blame(node)
        }
        text if exec == Exec::Allowed => Spec::find_in(text, folder).blame(node),
        text => Err(node.error(
            format!("{} starts a program", yomi_source::quoted(text)),
            "if you trust the file, add --allow-exec",
        )),
    };
    // A command's commas are its own.
    match node.word().is_some_and(Spec::names_a_program) {
        true => Ok(vec![spec(node)?]),
        false => words(node)?.iter().map(spec).collect(),
    }
}

fn lineup(top: &Node, fields: &Fields, folder: &Path, strategies_differ: bool) -> Read<Lineup> {
    let characters = |node: &Node| -> Read<Vec<Character>> {
        let mut all = Vec::new();
        for name in words(node)? {
            all.extend(find_characters_in(&[keys::with_slashes(&name)?], folder).blame(&name)?);
            Lineup::check_side(&all).blame(&name)?;
        }
        Lineup::check_side(&all).blame(node).map(|()| all)
    };
    either(fields, "characters", &["a", "b"])?;
    let sides = match ["characters", "a", "b"].map(|key| fields.get(key)) {
        [Some(all), ..] => [Some(characters(all)?), None],
        [_, Some(a), Some(b)] => [Some(characters(a)?), Some(characters(b)?)],
        [_, Some(one), None] | [_, None, Some(one)] => {
            return Err(one.error("only one side is named", "give both `a` and `b`"));
        }
        _ => {
            let fix = "add `characters = \"all\"` for every pair, or `a` and `b` for the two sides";
            return Err(top.error("the experiment names no characters", fix));
        }
    };
    let with = |patches: &[Patch]| match &sides {
        [Some(a), Some(b)] => Lineup::versus(a, b, patches),
        [all, _] => Lineup::matrix(all.as_deref().unwrap_or_default(), patches, strategies_differ),
    };
    let written = fields.get("patches").map(assignments).transpose()?.unwrap_or_default();
    let patches: Vec<Patch> =
        written.iter().map(|it| keys::word(it)?.parse().blame(it)).collect::<Read<_>>()?;
    with(&patches).map_err(|_| {
        let counts: Vec<_> = (0..=patches.len()).collect();
        let sound = counts.partition_point(|&count| with(&patches[..count]).is_ok());
        let culprit = sound.checked_sub(1).and_then(|index| written.get(index)).unwrap_or(top);
        let fault = with(&patches[..sound.min(patches.len())]).map(drop).blame(culprit);
        fault.err().unwrap_or_else(|| top.error("the patches clash", "remove one"))
    })
}

fn rules(fields: &Fields) -> Read<Vec<Rules>> {
    fn choices<T: Copy>(node: Option<&Node>, all: &[(&'static str, T)]) -> Read<Vec<Option<T>>> {
        let Some(node) = node else { return Ok(vec![None]) };
        words(node)?.iter().map(|it| Ok(Some(it.choice(all, |choice| choice.0)?.1))).collect()
    }
    let rulesets = [("standard", Ruleset::Standard), ("beginner", Ruleset::Beginner)];
    let timeouts = [("last-card", Timeout::LastCard), ("cannot-draw", Timeout::CannotDraw)];
    let timeouts = choices(fields.get("timeout"), &timeouts)?;
    let rulesets = choices(fields.get("rules"), &rulesets)?.into_iter();
    let each =
        |rules: Rules| timeouts.iter().map(move |it| it.map_or(rules, |it| rules.with_timeout(it)));
    Ok(rulesets.map(|ruleset| Rules::new(ruleset.unwrap_or_default())).flat_map(each).collect())
}
