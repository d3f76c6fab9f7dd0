//! The built-in strategies, by name.

use std::fmt;
use std::str::FromStr;

use crate::{Strategy, greedy, heuristic, random};

/// A new strategy is one module and one line here.
const BUILT_IN: &[Spec] = &[
    Spec::new::<random::Random>("random", "any legal action, all equally likely"),
    Spec::new::<greedy::Greedy>("greedy", "the most immediate damage, with its best combo"),
    Spec::new::<heuristic::Heuristic>("heuristic", "mixes its moves, builds a hand and bluffs"),
];

/// A strategy by name, from which each thread builds its own player.
#[derive(Clone, Debug)]
pub struct Spec {
    name: &'static str,
    summary: &'static str,
    build: fn() -> Box<dyn Strategy>,
}

impl Spec {
    const fn new<S: Strategy + Default + 'static>(
        name: &'static str,
        summary: &'static str,
    ) -> Spec {
        Spec { name, summary, build: || Box::new(S::default()) }
    }

    /// Every built-in strategy.
    pub fn all() -> impl Iterator<Item = Spec> {
        BUILT_IN.iter().cloned()
    }

    /// The name that commands and results use.
    pub fn name(&self) -> &str {
        self.name
    }

    /// How it plays, in a line.
    pub fn summary(&self) -> &str {
        self.summary
    }

    /// A fresh player.
    pub fn build(&self) -> Box<dyn Strategy> {
        (self.build)()
    }
}

impl PartialEq for Spec {
    fn eq(&self, other: &Spec) -> bool {
        self.name == other.name
    }
}

impl Eq for Spec {}

/// A name that is no strategy.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no strategy `{}`; {hint}", name.escape_debug())]
pub struct UnknownStrategy {
    name: String,
    hint: String,
}

impl FromStr for Spec {
    type Err = UnknownStrategy;

    fn from_str(text: &str) -> Result<Spec, UnknownStrategy> {
        let name = text.trim();
        Spec::all().find(|spec| spec.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
            let names: Vec<&str> = BUILT_IN.iter().map(|spec| spec.name).collect();
            let guess = yomi_engine::nearest(name, names.iter().copied());
            let guess = guess.map_or(String::new(), |guess| format!("did you mean `{guess}`? "));
            let hint = format!("{guess}(choose from {})", names.join(", "));
            UnknownStrategy { name: name.to_owned(), hint }
        })
    }
}

impl fmt::Display for Spec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}
