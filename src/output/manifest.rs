//! `run.json`: what a result folder holds, and all that is needed to play it again.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use serde::{Deserialize, Serialize};
use yomi_engine::{Character, PositionFile, Rules, Ruleset, Timeout};
use yomi_strategies::Spec;

use crate::words::word_for;
use crate::{Error, Fighter, Lineup, MAX_CHARACTERS, Plan, RESULTS_REVISION, Report};

pub(super) const FILE_NAME: &str = "run.json";
const FORMAT: u32 = 1;
const PROGRAM: &str = "yomi";
/// Several times what the largest plan needs.
const MAX_BYTES: u64 = 16 << 20;

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Manifest {
    format: u32,
    program: String,
    version: String,
    pub(super) results_revision: u32,
    partial: bool,
    pub(super) matches_played: u64,
    pub(super) files: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    warnings: Vec<String>,
    timing: Timing,
    pub(super) plan: StoredPlan,
}

/// The part that every format, past or future, starts with.
#[derive(Deserialize)]
struct Heading {
    format: u32,
}

#[derive(Debug, Serialize, Deserialize)]
struct Timing {
    threads: usize,
    seconds: f64,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct StoredPlan {
    pub(super) seed: u64,
    matches: u64,
    rules: Ruleset,
    timeout: Timeout,
    strategy_a: String,
    strategy_b: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    policy_a: Option<StoredPolicy>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    policy_b: Option<StoredPolicy>,
    characters: Vec<StoredFighter>,
    /// By label.
    matchups: Vec<[String; 2]>,
    /// The position file that every match starts from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    position: Option<String>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct StoredFighter {
    label: String,
    id: String,
    sha256: String,
    /// Left out for a built-in character.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    toml: Option<String>,
}

#[derive(Debug, Serialize, Deserialize)]
struct StoredPolicy {
    sha256: String,
    /// Left out for the embedded policy.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    file: Option<String>,
}

/// A policy is the same wherever its file has been moved.
impl PartialEq for StoredPolicy {
    fn eq(&self, other: &StoredPolicy) -> bool {
        self.sha256 == other.sha256
    }
}

impl Manifest {
    pub(super) fn new(plan: StoredPlan, report: &Report, files: Vec<String>) -> Manifest {
        Manifest {
            format: FORMAT,
            program: PROGRAM.into(),
            version: env!("CARGO_PKG_VERSION").into(),
            results_revision: RESULTS_REVISION,
            partial: report.is_partial(),
            matches_played: report.matches_played(),
            files,
            warnings: report.plan.warnings().into_iter().map(|(_, text)| text).collect(),
            timing: Timing { threads: report.threads, seconds: report.elapsed().as_secs_f64() },
            plan,
        }
    }

    /// The manifest of `folder`, if there is one.
    pub(super) fn read(folder: &Path) -> Result<Option<Manifest>, Error> {
        let path = folder.join(FILE_NAME);
        if !path.is_file() {
            return Ok(None);
        }
        let manifest =
            read_text(&path).map_err(|cause| cause.to_string()).and_then(|it| parse(&it));
        manifest.map(Some).map_err(|cause| Error::input(format!("{}: {cause}", path.display())))
    }

    /// Says so if this program's results for the same plan would be different ones.
    pub(super) fn other_revision(&self) -> Option<String> {
        let Manifest { results_revision: revision, version, .. } = self;
        (*revision != RESULTS_REVISION).then(|| {
            format!("results revision {revision}, from yomi {version}, not {RESULTS_REVISION}")
        })
    }
}

fn read_text(path: &Path) -> io::Result<String> {
    let file = File::open(path)?;
    if file.metadata()?.len() > MAX_BYTES {
        return Err(io::Error::other(format!("the file is over {} MiB", MAX_BYTES >> 20)));
    }
    io::read_to_string(file.take(MAX_BYTES))
}

fn parse(text: &str) -> Result<Manifest, String> {
    let text = text.trim_start_matches('\u{feff}');
    let damaged = |cause| format!("not the record of a yomi run ({cause})");
    match serde_json::from_str::<Heading>(text).map_err(damaged)?.format {
        FORMAT => serde_json::from_str(text).map_err(damaged),
        other => {
            Err(format!("format {other} needs another version of yomi; this one reads {FORMAT}"))
        }
    }
}

impl StoredPlan {
    pub(super) fn of(plan: &Plan) -> StoredPlan {
        let mut characters = Vec::<StoredFighter>::new();
        for fighter in plan.pairings().iter().flatten() {
            if characters.iter().all(|known| known.label != fighter.label()) {
                characters.push(StoredFighter::of(fighter));
            }
        }
        let labels = |pair: &[Fighter; 2]| pair.each_ref().map(|it| it.label().to_owned());
        let [strategy_a, strategy_b] = plan.strategies().each_ref().map(ToString::to_string);
        let [policy_a, policy_b] = plan.strategies().each_ref().map(StoredPolicy::of);
        StoredPlan {
            seed: plan.seed(),
            matches: plan.matches(),
            rules: plan.rules().ruleset(),
            timeout: plan.rules().timeout(),
            strategy_a,
            strategy_b,
            policy_a,
            policy_b,
            characters,
            matchups: plan.pairings().iter().map(labels).collect(),
            position: (plan.position().zip(plan.pairings().first()))
                .map(|(position, pairing)| position.to_toml(&plan.matchup(pairing))),
        }
    }

    /// The first thing that this plan has and `other` has not, in words.
    pub(super) fn difference(&self, other: &StoredPlan) -> Option<String> {
        let settings = |plan: &StoredPlan| {
            [
                ("seed", plan.seed.to_string()),
                ("matches", plan.matches.to_string()),
                ("rules", word_for(plan.rules)),
                ("time-out", word_for(plan.timeout)),
                ("strategy A", plan.strategy_a.clone()),
                ("strategy B", plan.strategy_b.clone()),
            ]
        };
        let setting = settings(self).into_iter().zip(settings(other)).find(|(old, new)| old != new);
        match setting {
            _ if self.matchups != other.matchups => Some("other matchups".into()),
            _ if self.position != other.position => Some("another starting position".into()),
            Some(((name, old), (_, new))) => Some(format!("{name} {old}, not {new}")),
            None => (self != other).then(|| "a character or a policy has been edited since".into()),
        }
    }

    pub(super) fn restore(&self) -> Result<Plan, Error> {
        if self.characters.len() > 2 * MAX_CHARACTERS || self.matchups.len() > MAX_CHARACTERS.pow(2)
        {
            return Err(Error::input(format!("it has over {MAX_CHARACTERS} characters on a side")));
        }
        let fighters: Vec<_> =
            self.characters.iter().map(StoredFighter::restore).collect::<Result<_, _>>()?;
        let find = |label: &String| {
            (fighters.iter().find(|fighter| fighter.label() == label).cloned())
                .ok_or_else(|| Error::input(format!("`{label}` is not among its characters")))
        };
        let pairings = self.matchups.iter().map(|[a, b]| Ok([find(a)?, find(b)?]));
        let lineup = Lineup(pairings.collect::<Result<_, Error>>()?);
        let rules = Rules::new(self.rules).with_timeout(self.timeout);
        let strategy = |name: &str, policy: &Option<StoredPolicy>| match policy {
            Some(policy) => policy.restore(name),
            None => name.parse().map_err(Error::input),
        };
        let strategies = [
            strategy(&self.strategy_a, &self.policy_a)?,
            strategy(&self.strategy_b, &self.policy_b)?,
        ];
        let plan = Plan::new(lineup, strategies, rules, self.matches, self.seed)?;
        match &self.position {
            Some(text) => plan.starting_from(&PositionFile::from_toml(text, "position")?),
            None => Ok(plan),
        }
    }
}

impl StoredPolicy {
    fn of(spec: &Spec) -> Option<StoredPolicy> {
        let whole = |path: &Path| std::path::absolute(path).unwrap_or_else(|_| path.into());
        let file = spec.file().map(|path| whole(path).display().to_string());
        Some(StoredPolicy { sha256: spec.policy()?.digest().into(), file })
    }

    fn restore(&self, name: &str) -> Result<Spec, Error> {
        let model = name.split(':').next().unwrap_or(name);
        let text = self.file.as_ref().map_or(name.into(), |file| format!("{model}:{file}"));
        let spec: Spec = text.parse().map_err(Error::input)?;
        match StoredPolicy::of(&spec).is_some_and(|found| found == *self) {
            true => Ok(spec),
            false => Err(Error::input(format!("`{text}` is no longer the policy that played"))),
        }
    }
}

impl StoredFighter {
    fn of(fighter: &Fighter) -> StoredFighter {
        let character = fighter.character();
        let is_builtin = Character::builtin(character.id()).is_ok_and(|it| it == *character);
        StoredFighter {
            label: fighter.label().into(),
            id: character.id().into(),
            sha256: fighter.character().digest(),
            toml: (!is_builtin).then(|| character.to_toml()),
        }
    }

    fn restore(&self) -> Result<Fighter, Error> {
        let character = match &self.toml {
            Some(text) => Character::from_toml(text, &self.label)?,
            None => Character::builtin(&self.id)?,
        };
        let fighter = Fighter::new(self.label.clone(), character);
        if fighter.character().digest() != self.sha256 {
            let label = &self.label;
            return Err(Error::input(format!("`{label}` is no longer the character that played")));
        }
        Ok(fighter)
    }
}
