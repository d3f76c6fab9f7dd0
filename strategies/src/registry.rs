//! The built-in strategies, by name.

use std::path::Path;

use yomi_engine::Matchup;

use crate::bot::{BOT_TIMEOUT, Program};
use crate::{Entrant, Model, Needs, Policy, Spec, Strategy, greedy, heuristic, ismcts, random};

/// A new strategy is one module and one line here.
pub(crate) const BUILT_IN: &[Entry] = &[
    Entry::plain::<random::Random>("random", "any legal action, all equally likely"),
    Entry::plain::<greedy::Greedy>("greedy", "the most immediate damage, with its best combo"),
    Entry::plain::<heuristic::Heuristic>("heuristic", "mixes its moves, builds a hand and bluffs"),
    Entry { usage: "cfr", summary: "the built-in network, trained by self-play", open: embedded },
    Entry { usage: "cfr:FILE", summary: "a network from `yomi train`", open: network },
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

fn embedded(request: Request) -> Result<Spec, String> {
    Ok(Spec::of_policy(request.name.into(), Policy::embedded(), None))
}

fn network(request: Request) -> Result<Spec, String> {
    from_file(Model::Cfr, &request.folder.join(request.argument))
}

fn table(request: Request) -> Result<Spec, String> {
    from_file(Model::Mccfr, &request.folder.join(request.argument))
}

fn from_file(model: Model, file: &Path) -> Result<Spec, String> {
    let policy = Policy::load(file).map_err(|error| error.to_string())?;
    let (name, shown) = (policy.model().name(), file.display());
    match policy.model() == model {
        true => Ok(Spec::of_policy(policy.short_name(), policy, Some(file.into()))),
        false => Err(format!("{shown} is a policy for `{name}`; write `{name}:{shown}`")),
    }
}

fn search(Request { name, argument, .. }: Request) -> Result<Spec, String> {
    let most = ismcts::MAX_PLAYOUTS;
    let playouts = (yomi_trials::parse_count(argument).ok())
        .filter(|playouts| (1..=u64::from(most)).contains(playouts))
        .ok_or_else(|| format!("`{name}` takes from 1 to {most} playouts, as in `{name}:1000`"))?;
    let seat =
        move |matchup: &Matchup, _| Entrant::new(ismcts::Ismcts::new(playouts as u32, matchup));
    Ok(Spec::built_in(format!("{name}:{playouts}"), seat))
}

fn program(request: Request) -> Result<Spec, String> {
    Ok(Spec::of_program(Program::find(request.argument, request.folder)?, BOT_TIMEOUT))
}
