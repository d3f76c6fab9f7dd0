//! The built-in strategies, by name.

use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::Arc;

use yomi_engine::{Matchup, Seat};

use crate::{Entrant, Model, Policy, Strategy, greedy, heuristic, ismcts, random};

/// A new strategy is one module and one line here.
const BUILT_IN: &[Entry] = &[
    Entry::plain::<random::Random>("random", "any legal action, all equally likely"),
    Entry::plain::<greedy::Greedy>("greedy", "the most immediate damage, with its best combo"),
    Entry::plain::<heuristic::Heuristic>("heuristic", "mixes its moves, builds a hand and bluffs"),
    Entry { usage: "cfr", summary: "the built-in network, trained by self-play", open: embedded },
    Entry { usage: "cfr:FILE", summary: "a network from `yomi train`", open: network },
    Entry { usage: "mccfr:FILE", summary: "a table from `yomi train`", open: table },
    Entry { usage: "ismcts:N", summary: "tree search, N playouts a decision", open: search },
];

struct Entry {
    /// Its name, then a colon and a word for its argument if it takes one.
    usage: &'static str,
    summary: &'static str,
    /// From its name and its argument.
    open: fn(&str, &str) -> Result<Spec, String>,
}

impl Entry {
    const fn plain<S: Strategy + Clone + Default + Sync + 'static>(
        usage: &'static str,
        summary: &'static str,
    ) -> Entry {
        Entry {
            usage,
            summary,
            open: |name, _| Ok(Spec::new(name, |_, _| Entrant::new(S::default()))),
        }
    }

    fn name(&self) -> &'static str {
        self.usage.split(':').next().unwrap_or(self.usage)
    }

    fn takes_argument(&self) -> bool {
        self.usage.contains(':')
    }
}

fn embedded(name: &str, _: &str) -> Result<Spec, String> {
    Ok(Spec { name: name.into(), ..Policy::embedded().into() })
}

fn network(_: &str, file: &str) -> Result<Spec, String> {
    from_file(Model::Cfr, file)
}

fn table(_: &str, file: &str) -> Result<Spec, String> {
    from_file(Model::Mccfr, file)
}

fn from_file(model: Model, file: &str) -> Result<Spec, String> {
    let policy = Policy::load(file).map_err(|error| error.to_string())?;
    match policy.model().name() {
        name if name == model.name() => Ok(Spec { file: Some(file.into()), ..policy.into() }),
        name => Err(format!("{file} is a policy for `{name}`; write `{name}:{file}`")),
    }
}

fn search(name: &str, playouts: &str) -> Result<Spec, String> {
    let most = ismcts::MAX_PLAYOUTS;
    let playouts = (yomi_trials::parse_count(playouts).ok())
        .filter(|playouts| (1..=u64::from(most)).contains(playouts))
        .ok_or_else(|| format!("`{name}` takes from 1 to {most} playouts, as in `{name}:1000`"))?;
    let seat =
        move |matchup: &Matchup, _| Entrant::new(ismcts::Ismcts::new(playouts as u32, matchup));
    Ok(Spec::new(format!("{name}:{playouts}"), seat))
}

type Seating = dyn Fn(&Matchup, Seat) -> Entrant + Send + Sync;

/// A strategy with a name, which can take a seat in any matchup.
#[derive(Clone)]
pub struct Spec {
    name: String,
    seat: Arc<Seating>,
    policy: Option<Policy>,
    file: Option<PathBuf>,
}

impl Spec {
    fn new(
        name: impl Into<String>,
        seat: impl Fn(&Matchup, Seat) -> Entrant + Send + Sync + 'static,
    ) -> Spec {
        Spec { name: name.into(), seat: Arc::new(seat), policy: None, file: None }
    }

    /// The strategy that `text` names, with the path of any file taken from `folder`.
    ///
    /// # Errors
    /// If it names none, or its file cannot be used.
    pub fn find_in(text: &str, folder: &Path) -> Result<Spec, SpecError> {
        let (name, argument) = text.split_once(':').unwrap_or((text, ""));
        let (name, argument, has_colon) = (name.trim(), argument.trim(), text.contains(':'));
        let named = || BUILT_IN.iter().filter(|entry| entry.name().eq_ignore_ascii_case(name));
        let fitting = named().find(|it| it.takes_argument() == has_colon);
        match (fitting.filter(|_| has_colon != argument.is_empty()), named().next_back()) {
            (Some(entry), _) if entry.usage.ends_with(":FILE") => {
                (entry.open)(entry.name(), &folder.join(argument).to_string_lossy())
            }
            (Some(entry), _) => (entry.open)(entry.name(), argument),
            (None, Some(entry)) => Err(format!("write `{}` as `{}`", entry.name(), entry.usage)),
            (None, None) => Err(unknown(name)),
        }
        .map_err(SpecError)
    }

    /// Every built-in strategy that takes no argument.
    pub fn all() -> impl Iterator<Item = Spec> {
        let plain = BUILT_IN.iter().filter(|entry| !entry.takes_argument());
        plain.filter_map(|entry| entry.usage.parse().ok())
    }

    /// How each built-in strategy is written, such as `ismcts:N`, and how it plays, in a line.
    pub fn usages() -> impl Iterator<Item = (&'static str, &'static str)> {
        BUILT_IN.iter().map(|entry| (entry.usage, entry.summary))
    }

    /// Its name in results. A policy file goes by the start of its digest, never by its path.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The policy that it plays, if it is a trained one.
    pub fn policy(&self) -> Option<&Policy> {
        self.policy.as_ref()
    }

    /// The file that its policy was read from.
    pub fn file(&self) -> Option<&Path> {
        self.file.as_deref()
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
        let name = format!("{}:{}", policy.model().name(), &policy.digest()[..8]);
        let held = Some(policy.clone());
        Spec { policy: held, ..Spec::new(name, move |matchup, seat| policy.entrant(matchup, seat)) }
    }
}

impl PartialEq for Spec {
    fn eq(&self, other: &Spec) -> bool {
        self.name == other.name
    }
}

impl Eq for Spec {}

/// Text that names no strategy, or a strategy that cannot be loaded.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SpecError(String);

impl FromStr for Spec {
    type Err = SpecError;

    fn from_str(text: &str) -> Result<Spec, SpecError> {
        Spec::find_in(text, Path::new(""))
    }
}

fn unknown(name: &str) -> String {
    let guess = yomi_engine::nearest(name, BUILT_IN.iter().map(Entry::name));
    let guess = guess.map_or(String::new(), |guess| format!("did you mean `{guess}`? "));
    let usages: Vec<&str> = BUILT_IN.iter().map(|entry| entry.usage).collect();
    format!(
        "there is no strategy `{}`; {guess}(choose from {})",
        name.escape_debug(),
        usages.join(", ")
    )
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
