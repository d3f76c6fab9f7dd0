//! An experiment file: a plan, and what to do with its results, written down in TOML.

pub(super) mod keys;
mod request;
mod sets;
mod study;
mod sweeps;

use std::path::{Path, PathBuf};

use yomi_source::SourceError;
use yomi_source::internal::{Node, Result as Read};

use super::{FolderOptions, Plan, Request, Study};
use crate::base::{Error, precision_warning};
use keys::{Blame, count, path, words};

/// The newest version of the file format.
const FORMAT: u32 = 1;
const MAX_TITLE: usize = 200;

#[rustfmt::skip]
const KEYS: [&str; 26] = [
    "format", "title", "seed", "matches", "precision", "characters", "a", "b", "strategy", "vs",
    "round_robin", "rules", "timeout", "patches", "from", "sweep", "retrain", "sets", "out",
    "report", "tables", "per_match", "adapt", "patch", "rate", "balance",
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
    /// The plan has a seed of 0 if the file has none.
    plan: Plan,
    study: Option<Study>,
    seed: Option<u64>,
    options: FolderOptions,
    out: Option<PathBuf>,
    warnings: Vec<String>,
    pub(crate) names_no_strategy: bool,
}

impl Experiment {
    /// The experiment in a file of at most 256 KiB.
    ///
    /// # Errors
    /// The first fault in it or in a file that it names, with its line.
    pub fn load(path: &Path, exec: Exec) -> Result<Experiment, Error> {
        Experiment::from_toml(&yomi_source::internal::read(path)?, path, exec)
    }

    /// The experiment in `text`. Errors name `path`, and the files that it names are beside that.
    ///
    /// # Errors
    /// As for [`Experiment::load`].
    pub fn from_toml(text: &str, path: &Path, exec: Exec) -> Result<Experiment, Error> {
        let read = |top: Node| Experiment::read(&top, path.parent().unwrap_or(Path::new("")), exec);
        let placed = |error: SourceError| error.on_line(Some(1)).in_file(path.display());
        Ok(yomi_source::internal::parse(text).and_then(read).map_err(placed)?)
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

    /// Whether it asks for a rating or a balance patch. Its plan is then only what that starts from.
    pub fn is_study(&self) -> bool {
        self.study.is_some()
    }

    /// That study, with this seed.
    ///
    /// # Errors
    /// If it asks for none.
    pub fn study(&self, seed: u64) -> Result<Study, Error> {
        let none = || Error::input("the experiment is no study; add [rate] or [balance]");
        self.study.clone().ok_or_else(none)?.with_seed(seed)
    }

    /// What goes into its result folder.
    pub fn options(&self) -> &FolderOptions {
        &self.options
    }

    /// Its result folder, if it names one.
    pub fn out(&self) -> Option<&Path> {
        self.out.as_deref()
    }

    /// Whether it asks for a report page too.
    pub fn wants_report(&self) -> bool {
        self.options.report
    }

    /// What it says that was probably not meant. Its plan has [warnings](Plan::warnings) too.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    fn read(top: &Node, folder: &Path, exec: Exec) -> Read<Experiment> {
        top.check_format(FORMAT)?;
        let fields = top.fields(&KEYS).map_err(|error| keys::with_hint(top, error))?;
        let seed = fields.get("seed").map(count).transpose()?;
        let (request, places) = request::read(top, &fields, folder, exec)?;
        let request = Request { seed: seed.unwrap_or(0), ..request };
        let plan = request.plan().map_err(|refusal| places.blame(refusal, top))?;
        let study = study::read(&fields, &plan)?;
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
            report: flag("report")?,
        };
        options.check(&plan.summary).blame(fields.get("sets").unwrap_or(top))?;
        let out = fields.get("out").map(|node| path(node, folder)).transpose()?;
        let warnings = Vec::from_iter(
            fields.get("precision").and_then(Node::word).and_then(precision_warning),
        );
        let names_no_strategy = request.names_no_strategy();
        Ok(Experiment { plan, study, seed, options, out, warnings, names_no_strategy })
    }
}
