//! The arguments that say how a match is played, shared by the commands.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Duration;

use yomi_engine::{PositionFile, Rules, Ruleset, Seat, Timeout};
use yomi_strategies::{BOT_TIMEOUT, Spec};
use yomi_trials::internal::parse_count;

use super::print::note;
use crate::base::{Error, grouped, seconds};
use crate::plan::{
    ADAPTING_MATCHES, Cast, Fighter, Lineup, Patch, PatchFile, Plan, Request, find_characters,
};

/// So many matches of training take a few CPU minutes.
const SHORT_TRAINING: &str = "1M";

/// Strategies, rules, patches, the position and the seed.
#[derive(clap::Args)]
#[command(next_help_heading = "Game")]
pub(super) struct GameArgs {
    #[arg(long, value_name = "S", help = strategy_help())]
    strategy: Option<Spec>,
    /// Side B's strategy, if it differs
    #[arg(long, value_name = "S")]
    vs: Option<Spec>,
    #[command(flatten)]
    rules: RulesArgs,
    #[command(flatten)]
    pub(super) patches: PatchArgs,
    /// Start each match from this position file
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Fixes every deal and choice [default: the result folder's, or else a fresh one]
    #[arg(long, value_name = "N", value_parser = parse_seed, allow_negative_numbers = true)]
    pub(super) seed: Option<u64>,
    #[command(flatten)]
    pub(super) bots: BotArg,
}

/// `--bot-timeout`.
#[derive(clap::Args)]
pub(super) struct BotArg {
    /// How long an exec: program has for each answer [default: 30]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    bot_timeout: Option<Duration>,
}

impl BotArg {
    pub(super) fn apply(&self, plan: Plan) -> Plan {
        plan.with_bot_timeout(self.timeout())
    }

    pub(super) fn timeout(&self) -> Duration {
        self.bot_timeout.unwrap_or(BOT_TIMEOUT)
    }
}

impl GameArgs {
    /// Adapts the flags to a match against one strategy, which either of them may name.
    pub(super) fn against_one(mut self) -> Result<GameArgs, Error> {
        if self.strategy.is_some() && self.vs.is_some() {
            return Err(Error::input("you play side A; name only side B's strategy, with --vs"));
        }
        self.strategy = self.vs.take().or(self.strategy.take());
        self.or_cfr()
    }

    /// Makes `cfr` the strategy, unless one is named.
    pub(super) fn or_cfr(mut self) -> Result<GameArgs, Error> {
        let given = self.strategy.take();
        self.strategy = Some(given.map_or_else(|| "cfr".parse(), Ok).map_err(Error::input)?);
        Ok(self)
    }

    /// What these flags ask for `cast`, with a fresh seed if there is none.
    pub(super) fn request(&self, cast: Cast, seed: Option<u64>) -> Result<Request, Error> {
        Ok(Request {
            strategies: self.strategy.clone().map(|it| vec![it]),
            vs: self.vs.clone().map(|it| vec![it]),
            position: self.from.as_ref().map(PositionFile::load).transpose()?,
            seed: seed.unwrap_or_else(Plan::fresh_seed),
            ..self.rules.request(cast, &self.patches)?
        })
    }

    /// The plan of a command that takes no other flags that bear on it.
    pub(super) fn plan(&self, cast: Cast, matches: u64, seed: Option<u64>) -> Result<Plan, Error> {
        Ok(self.bots.apply(Request { matches, ..self.request(cast, seed)? }.plan()?))
    }

    /// Says what CSV or JSON output would not: a seed that the user did not choose, and how to
    /// fine-tune a policy that needs it. `names` are the arguments that chose the characters.
    pub(super) fn announce(&self, plan: &Plan, names: &[&str]) {
        self.announce_with(plan, names, "To fine-tune it");
    }

    /// [`GameArgs::announce`], for a command that takes `--adapt`.
    pub(super) fn announce_adaptable(&self, plan: &Plan, names: &[&str]) {
        self.announce_with(plan, names, "Add --adapt or, for longer, fine-tune it");
    }

    fn announce_with(&self, plan: &Plan, names: &[&str], advice: &str) {
        announce_seed(plan.seed(), self.seed);
        for warning in plan.warnings() {
            let command = self.fine_tuning(warning.strategy(), names, plan);
            note(format_args!("warning: {warning}. {advice}:\n  {command}"));
        }
    }

    fn fine_tuning(&self, spec: &Spec, names: &[&str], plan: &Plan) -> String {
        let mut words: Vec<String> = names.iter().map(|&name| name.into()).collect();
        let mut flag = |flag: &str, value: Option<String>| {
            words.extend(value.into_iter().flat_map(|value| [flag.into(), value]));
        };
        flag("--rules", self.rules.rules.and_then(value_name));
        flag("--timeout", self.rules.timeout.and_then(value_name));
        self.patches.patch.iter().for_each(|it| flag("--patch", Some(it.display().to_string())));
        self.patches.set.iter().for_each(|patch| flag("--set", Some(patch.to_string())));
        flag("--from", self.from.as_ref().map(|path| path.display().to_string()));
        let model = spec.policy().map_or("cfr", |policy| policy.model().name());
        let file = spec.file().map(|path| format!("{model}:{}", path.display()));
        flag("--start", Some(file.unwrap_or(model.into())));
        // The usual length grows with the matchups, and would take hours for a roster.
        flag("-n", (plan.summary.lineup.pairings().len() > 2).then(|| SHORT_TRAINING.into()));
        let quoted = shlex::try_join(words.iter().map(String::as_str)).unwrap_or_default();
        format!("yomi train {quoted} --out tuned.policy")
    }

    /// Whether any of these flags was given.
    pub(super) fn is_given(&self) -> bool {
        let GameArgs { strategy, vs, rules, patches, from, seed, bots: _ } = self;
        let given = [strategy.is_some(), vs.is_some(), rules.is_given(), seed.is_some()];
        given.contains(&true) || patches.is_given() || from.is_some()
    }
}

/// `--adapt` and its length.
#[derive(clap::Args)]
pub(super) struct AdaptArgs {
    /// Fine-tune a policy for some seconds on each matchup that it was not trained on
    #[arg(long, help_heading = "Game")]
    adapt: bool,
    /// Matches in each such fine-tuning [default: 30k]
    #[arg(long, value_name = "N", requires = "adapt", help_heading = "Game")]
    #[arg(value_parser = parse_count, allow_negative_numbers = true)]
    adapt_matches: Option<u64>,
}

impl AdaptArgs {
    pub(super) fn matches(&self) -> Option<u64> {
        self.adapt.then(|| self.adapt_matches.unwrap_or(ADAPTING_MATCHES))
    }
}

/// `--rules` and `--timeout`.
#[derive(clap::Args)]
pub(super) struct RulesArgs {
    /// The full game, or the introductory one with no Jokers [default: standard]
    #[arg(long, value_enum, ignore_case = true)]
    rules: Option<RulesetName>,
    /// What an empty deck does [default: last-card, or cannot-draw under beginner rules]
    #[arg(long, value_enum, ignore_case = true)]
    timeout: Option<TimeoutName>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum RulesetName {
    Standard,
    Beginner,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum TimeoutName {
    #[value(alias = "last_card")]
    LastCard,
    #[value(alias = "cannot_draw")]
    CannotDraw,
}

impl RulesArgs {
    /// Whether either flag was given.
    pub(super) fn is_given(&self) -> bool {
        self.rules.is_some() || self.timeout.is_some()
    }

    /// The request for `cast` with these `patches`, under these rules.
    pub(super) fn request(&self, cast: Cast, patches: &PatchArgs) -> Result<Request, Error> {
        let rules = self.rules();
        let (rulesets, timeouts) = (vec![rules.ruleset()], Some(vec![rules.timeout()]));
        Ok(Request { rulesets, timeouts, ..patches.request(cast)? })
    }

    pub(super) fn rules(&self) -> Rules {
        let rules = Rules::new(match self.rules {
            Some(RulesetName::Beginner) => Ruleset::Beginner,
            Some(RulesetName::Standard) | None => Ruleset::Standard,
        });
        rules.with_timeout(match self.timeout {
            Some(TimeoutName::LastCard) => Timeout::LastCard,
            Some(TimeoutName::CannotDraw) => Timeout::CannotDraw,
            None => rules.timeout(),
        })
    }
}

/// `--set` and `--patch`.
#[derive(clap::Args)]
pub(super) struct PatchArgs {
    /// Patch a character, as in jaina.life=90, or one side, as in a.life+=5; repeatable
    #[arg(long, value_name = "PATH=VALUE")]
    set: Vec<Patch>,
    /// Take the patches in this file, such as `balance` writes, before those of --set; repeatable
    #[arg(long, value_name = "FILE")]
    patch: Vec<PathBuf>,
}

impl PatchArgs {
    pub(super) fn is_given(&self) -> bool {
        !self.set.is_empty() || !self.patch.is_empty()
    }

    fn request(&self, cast: Cast) -> Result<Request, Error> {
        let patch_file = PatchFile::load_all(&self.patch)?;
        Ok(Request { patch_file, patches: self.set.clone(), ..Request::new(cast) })
    }

    /// The pairings of `cast`, patched, for a command that plays no plan.
    pub(super) fn lineup(&self, cast: Cast) -> Result<Lineup, Error> {
        Ok(self.request(cast)?.lineup()?)
    }

    /// The character or the roster that `name` stands for, patched, for a command with no opponent.
    pub(super) fn fighters(&self, name: &str) -> Result<Vec<Fighter>, Error> {
        if self.set.iter().any(|patch| patch.applies_to("", Seat::B)) {
            return Err(Error::input("there is no side B here; start the patch with an id or `a`"));
        }
        let characters = find_characters(&[name])?;
        let opponent = characters[..1].to_vec();
        let lineup = self.lineup(Cast::Versus(characters, opponent))?;
        Ok(lineup.pairings().iter().map(|[fighter, _]| fighter.clone()).collect())
    }

    /// The one character that `name` stands for, patched.
    pub(super) fn fighter(&self, name: &str) -> Result<Fighter, Error> {
        let found = <[Fighter; 1]>::try_from(self.fighters(name)?);
        found.map(|[fighter]| fighter).map_err(|_| Error::input("name one character, not `all`"))
    }
}

/// Shows `seed`, so that it can be used again, unless one was `given`.
pub(super) fn announce_seed(seed: u64, given: Option<u64>) {
    if given.is_none() {
        note(format_args!("Using --seed {seed}"));
    }
}

pub(super) fn refuse_to_replace(file: &Path, force: bool) -> Result<(), Error> {
    match file.exists() && !force {
        true => Err(Error::input(format!(
            "`{}` exists; name another file, or add --force to replace it",
            file.display()
        ))),
        false => Ok(()),
    }
}

fn value_name(value: impl clap::ValueEnum) -> Option<String> {
    Some(value.to_possible_value()?.get_name().into())
}

fn strategy_help() -> String {
    let list: String =
        Spec::usages().map(|(usage, how)| format!("\n  {usage:<12} {how}")).collect();
    format!("Side A's strategy, and side B's without --vs [default: {}]{list}", Spec::default())
}

pub(super) fn parse_seed(text: &str) -> Result<u64, Error> {
    parse_count(text)
        .map_err(|_| Error::input(format!("a seed is a whole number from 0 to {}", u64::MAX)))
}

/// Reads a count such as `1000` or `1k`.
pub(super) fn count_within(
    range: RangeInclusive<u64>,
) -> impl Fn(&str) -> Result<u64, Error> + Clone {
    move |text| {
        let (least, most) = (range.start(), grouped(*range.end()));
        (parse_count(text).ok().filter(|count| range.contains(count)))
            .ok_or_else(|| Error::input(format!("write a number from {least} to {most}")))
    }
}
