//! The built-in strategies, by name.

use std::path::Path;

use yomi_engine::Matchup;

use crate::bot::{BOT_TIMEOUT, Program};
use crate::{
    Entrant, Model, Needs, Policy, Spec, Strategy, greedy, heuristic, ismcts, random, solver,
};

/// A new strategy is one module and one line here.
pub(crate) const BUILT_IN: &[Entry] = &[
    Entry::plain::<random::Random>("random", "any legal action, all equally likely"),
    Entry::plain::<greedy::Greedy>("greedy", "the most immediate damage, with its best combo"),
    Entry::plain::<heuristic::Heuristic>("heuristic", "mixes its moves, builds a hand and bluffs"),
    Entry { usage: "cfr", summary: "the built-in network, trained by self-play", open: embedded },
    Entry { usage: "cfr:FILE", summary: "a network from `yomi train`", open: network },
    Entry { usage: "solver", summary: "cfr, solving each combat card; slow", open: solver },
    Entry { usage: "solver:N", summary: "solver, with N pairs of hands a solve", open: solver },
    Entry { usage: "solver:FILE", summary: "solver, on your own network", open: solver },
    Entry { usage: "mccfr:FILE", summary: "a table from `yomi train`", open: table },
    Entry { usage: "ismcts:N", summary: "tree search, N playouts a decision", open: search },
    Entry { usage: "exec:COMMAND", summary: "your own program, over JSON lines", open: program },
];

pub(crate) struct Entry {
    /// Its name, then a colon and a word for its argument if it takes one.
    pub(crate) usage: &'static str,
    pub(crate) summary: &'static str,
    open: fn(Request) -> Result<Spec, String>,
}

struct Request<'a> {
    name: &'static str,
    argument: &'a str,
    /// Where the paths in the argument start.
    folder: &'a Path,
}

impl Entry {
    const fn plain<S: Strategy + Clone + Default + Sync + 'static>(
        usage: &'static str,
        summary: &'static str,
    ) -> Entry {
        let open = |it: Request| {
            Ok(Spec::built_in(it.name, |matchup, _| {
                let player = S::default();
                if player.needs() != Needs::Actions {
                    matchup.prepare_combos();
                }
                Entrant::new(player)
            }))
        };
        Entry { usage, summary, open }
    }

    fn name(&self) -> &'static str {
        self.usage.split(':').next().unwrap_or(self.usage)
    }

    pub(crate) fn takes_argument(&self) -> bool {
        self.usage.contains(':')
    }
}

/// The entries that have the name with which `text` starts.
pub(crate) fn named(text: &str) -> impl DoubleEndedIterator<Item = &'static Entry> {
    let name = text.split(':').next().unwrap_or(text).trim();
    BUILT_IN.iter().filter(move |entry| entry.name().eq_ignore_ascii_case(name))
}

pub(crate) fn find(text: &str, folder: &Path) -> Result<Spec, String> {
    let (name, argument) = text.split_once(':').unwrap_or((text, ""));
    let (argument, has_colon) = (argument.trim(), text.contains(':'));
    let fitting = named(text).find(|it| it.takes_argument() == has_colon);
    match (fitting.filter(|_| has_colon != argument.is_empty()), named(text).next_back()) {
        (Some(entry), _) => (entry.open)(Request { name: entry.name(), argument, folder }),
        (None, Some(entry)) => Err(format!("write `{}` as `{}`", entry.name(), entry.usage)),
        (None, None) => Err(unknown(name.trim())),
    }
}

fn unknown(name: &str) -> String {
    let guess = yomi_source::nearest(name, BUILT_IN.iter().map(Entry::name));
    let guess = guess.map_or(String::new(), |guess| format!("did you mean `{guess}`? "));
    let usages: Vec<&str> = BUILT_IN.iter().map(|entry| entry.usage).collect();
    format!(
        "there is no strategy `{}`; {guess}(choose from {})",
        name.escape_debug(),
        usages.join(", ")
    )
}

fn embedded(_: Request) -> Result<Spec, String> {
    Ok(Spec::of_policy(Policy::embedded(), true, None, None))
}

fn network(request: Request) -> Result<Spec, String> {
    from_file(Model::Cfr, &request.folder.join(request.argument))
}

fn table(request: Request) -> Result<Spec, String> {
    from_file(Model::Mccfr, &request.folder.join(request.argument))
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
fn solver(Request { name, argument, folder }: Request) -> Result<Spec, String> {
    let (first, rest) = argument.split_once(':').unwrap_or((argument, ""));
    let (first, rest) = (first.trim(), rest.trim());
    let is_number = yomi_trials::parse_count(first).is_ok() || first.parse::<f64>().is_ok();
    let (effort, file) = match is_number {
        true => (count_within(first, solver::MAX_EFFORT, name, "pairs of hands")?, rest),
        false => (solver::DEFAULT_EFFORT, argument),
    };
    let file = (!file.is_empty()).then(|| folder.join(file));
    let policy = file.as_deref().map_or(Ok(Policy::embedded()), |file| load(Model::Cfr, file))?;
    Ok(Spec::of_policy(policy, file.is_none(), file, Some(effort)))
}

fn count_within(text: &str, most: u32, name: &str, things: &str) -> Result<u32, String> {
    let count = yomi_trials::parse_count(text).ok().and_then(|count| u32::try_from(count).ok());
    (count.filter(|count| (1..=most).contains(count)))
        .ok_or_else(|| format!("`{name}` takes from 1 to {most} {things}, as in `{name}:1000`"))
}

fn search(Request { name, argument, .. }: Request) -> Result<Spec, String> {
    let playouts = count_within(argument, ismcts::MAX_PLAYOUTS, name, "playouts")?;
    let seat = move |matchup: &Matchup, _| Entrant::new(ismcts::Ismcts::new(playouts, matchup));
    Ok(Spec::built_in(format!("{name}:{playouts}"), seat))
}

fn program(request: Request) -> Result<Spec, String> {
    Ok(Spec::of_program(Program::find(request.argument, request.folder)?, BOT_TIMEOUT))
}
