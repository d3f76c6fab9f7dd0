//! The built-in strategies, by name.

mod spec;

pub use spec::{Spec, SpecError, hunt_of, program_of, pundit_of};

use std::path::Path;

use yomi_engine::Matchup;

use crate::agent::{Entrant, Needs, Strategy};
use crate::players::{BOT_TIMEOUT, Program, greedy, heuristic, ismcts, random};
use crate::policy::{Model, Policy};
use crate::search::solver;

/// A new strategy is one module in `players` and one line here.
pub(crate) const BUILT_IN: &[Entry] = &[
    Entry::plain::<random::Random>("random", "any legal action, all equally likely"),
    Entry::plain::<greedy::Greedy>("greedy", "the most immediate damage, with its best combo"),
    Entry::plain::<heuristic::Heuristic>("heuristic", "mixes its moves, builds a hand and bluffs"),
    Entry::new("cfr", Argument::None, "the built-in network, trained by self-play", embedded),
    Entry::new("cfr", Argument::File, "a network from `yomi train`", network),
    Entry::new("solver", Argument::None, "cfr, solving each combat card; slow", solver),
    Entry::new("solver", Argument::Number, "solver, with N pairs of hands a solve", solver),
    Entry::new("solver", Argument::File, "solver, on your own network", solver),
    Entry::new("mccfr", Argument::File, "a table from `yomi train`", table),
    Entry::new("ismcts", Argument::Number, "tree search, N playouts a decision", search),
    Entry::new("exec", Argument::Command, "your own program, over JSON lines", program),
];

pub(crate) struct Entry {
    pub(crate) name: &'static str,
    pub(crate) argument: Argument,
    pub(crate) summary: &'static str,
    open: fn(Written) -> Result<Spec, String>,
}

/// What follows a strategy's name, after a colon.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Argument {
    None,
    Number,
    File,
    /// A program to start, which a file from someone else must not be allowed to name unasked.
    Command,
}

/// A strategy as a user wrote it.
struct Written<'a> {
    name: &'static str,
    argument: &'a str,
    /// Where the paths in the argument start.
    folder: &'a Path,
}

impl Entry {
    const fn new(
        name: &'static str,
        argument: Argument,
        summary: &'static str,
        open: fn(Written) -> Result<Spec, String>,
    ) -> Entry {
        Entry { name, argument, summary, open }
    }

    const fn plain<S: Strategy + Clone + Default + Sync + 'static>(
        name: &'static str,
        summary: &'static str,
    ) -> Entry {
        let open = |it: Written| {
            Ok(Spec::built_in(it.name, |matchup, _| {
                let player = S::default();
                if player.needs() != Needs::Actions {
                    matchup.prepare_combos();
                }
                Entrant::new(player)
            }))
        };
        Entry::new(name, Argument::None, summary, open)
    }

    /// How it is written, such as `ismcts:N`.
    pub(crate) fn usage(&self) -> String {
        let argument = match self.argument {
            Argument::None => "",
            Argument::Number => ":N",
            Argument::File => ":FILE",
            Argument::Command => ":COMMAND",
        };
        format!("{}{argument}", self.name)
    }

    pub(crate) fn takes_argument(&self) -> bool {
        self.argument != Argument::None
    }
}

/// The entries that have the name with which `text` starts.
pub(crate) fn named(text: &str) -> impl DoubleEndedIterator<Item = &'static Entry> {
    let name = text.split(':').next().unwrap_or(text).trim();
    BUILT_IN.iter().filter(move |entry| entry.name.eq_ignore_ascii_case(name))
}

pub(crate) fn find(text: &str, folder: &Path) -> Result<Spec, String> {
    let (name, argument) = text.split_once(':').unwrap_or((text, ""));
    let (argument, has_colon) = (argument.trim(), text.contains(':'));
    let fitting = named(text).find(|it| it.takes_argument() == has_colon);
    match (fitting.filter(|_| has_colon != argument.is_empty()), named(text).next_back()) {
        (Some(entry), _) => (entry.open)(Written { name: entry.name, argument, folder }),
        (None, Some(entry)) => Err(format!("write `{}` as `{}`", entry.name, entry.usage())),
        (None, None) => Err(unknown(name.trim())),
    }
}

fn unknown(name: &str) -> String {
    let guess = yomi_source::internal::nearest(name, BUILT_IN.iter().map(|entry| entry.name));
    let guess = guess.map_or(String::new(), |guess| format!("did you mean `{guess}`? "));
    let usages: Vec<_> = BUILT_IN.iter().map(Entry::usage).collect();
    format!(
        "there is no strategy `{}`; {guess}(choose from {})",
        name.escape_debug(),
        usages.join(", ")
    )
}

fn embedded(_: Written) -> Result<Spec, String> {
    Ok(Spec::of_policy(Policy::embedded(), true, None, None))
}

fn network(written: Written) -> Result<Spec, String> {
    from_file(Model::Cfr, &written.folder.join(written.argument))
}

fn table(written: Written) -> Result<Spec, String> {
    from_file(Model::Mccfr, &written.folder.join(written.argument))
}

fn from_file(model: Model, file: &Path) -> Result<Spec, String> {
    Ok(Spec::of_policy(load(model, file)?, false, Some(file.into()), None))
}

fn load(model: Model, file: &Path) -> Result<Policy, String> {
    let policy = Policy::load(file).map_err(|error| error.to_string())?;
    let (name, shown) = (policy.model().name(), file.display());
    match policy.model() == model {
        true => Ok(policy),
        false => Err(format!("{shown} is a policy for `{name}`; write `{name}:{shown}`")),
    }
}

/// Its argument is an effort, a file, or both with a colon between them. A file whose name is a
/// number is written as `./100`.
fn solver(Written { name, argument, folder }: Written) -> Result<Spec, String> {
    let (first, rest) = argument.split_once(':').unwrap_or((argument, ""));
    let (first, rest) = (first.trim(), rest.trim());
    let is_number =
        yomi_trials::internal::parse_count(first).is_ok() || first.parse::<f64>().is_ok();
    let (effort, file) = match is_number {
        true => (count_within(first, solver::MAX_EFFORT, name, "pairs of hands")?, rest),
        false => (solver::DEFAULT_EFFORT, argument),
    };
    let file = (!file.is_empty()).then(|| folder.join(file));
    let policy = file.as_deref().map_or(Ok(Policy::embedded()), |file| load(Model::Cfr, file))?;
    Ok(Spec::of_policy(policy, file.is_none(), file, Some(effort)))
}

fn count_within(text: &str, most: u32, name: &str, things: &str) -> Result<u32, String> {
    let count =
        yomi_trials::internal::parse_count(text).ok().and_then(|count| u32::try_from(count).ok());
    (count.filter(|count| (1..=most).contains(count)))
        .ok_or_else(|| format!("`{name}` takes from 1 to {most} {things}, as in `{name}:1000`"))
}

fn search(Written { name, argument, .. }: Written) -> Result<Spec, String> {
    let playouts = count_within(argument, ismcts::MAX_PLAYOUTS, name, "playouts")?;
    let seat = move |matchup: &Matchup, _| Entrant::new(ismcts::Ismcts::new(playouts, matchup));
    Ok(Spec::built_in(format!("{name}:{playouts}"), seat))
}

fn program(written: Written) -> Result<Spec, String> {
    Ok(Spec::of_program(Program::find(written.argument, written.folder)?, BOT_TIMEOUT))
}
