//! A plan as `run.json` holds it.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};
use yomi_engine::{Character, PositionFile, Rules, Ruleset, Timeout};
use yomi_strategies::Spec;

use crate::base::{Error, distinct, listed};
use crate::plan::{Fighter, Lineup, MAX_CHARACTERS, Plan, PlanSummary, Shard, Sweep};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct StoredPlan {
    pub(crate) seed: u64,
    pub(crate) matches: u64,
    pub(crate) rules: Vec<StoredRules>,
    /// Side A's and side B's, by name.
    pub(crate) strategies: Vec<[String; 2]>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) round_robin: bool,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) policies: BTreeMap<String, StoredPolicy>,
    /// The strategies that are programs, people or a caller's own.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) outside: Vec<String>,
    pub(crate) characters: Vec<StoredFighter>,
    /// The characters are named by label.
    pub(crate) matchups: Vec<[String; 2]>,
    /// The position file that every match starts from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) position: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) sweep: Option<Sweep>,
    /// The matches for which a policy adapts to each matchup that it was not trained on.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) adapt: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) shard: Option<Shard>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct StoredRules {
    rules: Ruleset,
    timeout: Timeout,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct StoredFighter {
    pub(crate) label: String,
    pub(crate) id: String,
    pub(crate) name: String,
    sha256: String,
    /// The items on which its sources disagree.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) unconfirmed: Vec<String>,
    /// A built-in character's too, since a later version may correct a card.
    toml: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct StoredPolicy {
    pub(crate) sha256: String,
    /// The embedded policy has no file.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    file: Option<String>,
}

/// A policy is the same wherever its file has been moved.
impl PartialEq for StoredPolicy {
    fn eq(&self, other: &StoredPolicy) -> bool {
        self.sha256 == other.sha256
    }
}

impl StoredRules {
    pub(crate) fn rules(self) -> Rules {
        Rules::new(self.rules).with_timeout(self.timeout)
    }
}

impl StoredPlan {
    pub(crate) fn of(plan: &Plan) -> StoredPlan {
        let PlanSummary {
            lineup,
            strategies,
            rules,
            matches,
            seed,
            position,
            sweep,
            shard,
            bouts,
            ..
        } = &plan.summary;
        let mut characters = Vec::<StoredFighter>::new();
        for fighter in lineup.pairings().iter().flatten() {
            if characters.iter().all(|known| known.label != fighter.label()) {
                characters.push(StoredFighter::of(fighter));
            }
        }
        let labels = |pair: &[Fighter; 2]| pair.each_ref().map(|it| it.label().to_owned());
        let policy = |spec: &Spec| Some((spec.to_string(), StoredPolicy::of(spec)?));
        StoredPlan {
            seed: *seed,
            matches: *matches,
            rules: rules
                .iter()
                .map(|it| StoredRules { rules: it.ruleset(), timeout: it.timeout() })
                .collect(),
            strategies: strategies.clone(),
            round_robin: plan.summary.is_round_robin,
            policies: plan.specs.iter().filter_map(policy).collect(),
            outside: plan.specs.iter().filter(|it| it.is_outside()).map(Spec::to_string).collect(),
            characters,
            matchups: lineup.pairings().iter().map(labels).collect(),
            position: position.as_ref().map(|position| position.to_toml(&bouts[0].matchup())),
            sweep: sweep.clone(),
            adapt: plan.summary.adapting,
            shard: *shard,
        }
    }

    /// The first thing that this plan has and `other` has not, in words.
    pub(crate) fn difference(&self, other: &StoredPlan) -> Option<String> {
        let settings = |plan: &StoredPlan| {
            let strategies = |side: usize| listed(plan.strategies.iter().map(|pair| &pair[side]));
            [
                ("seed", plan.seed.to_string()),
                ("matches", plan.matches.to_string()),
                ("rules", listed(plan.rules.iter().map(|it| it.rules.id()))),
                ("time-out", listed(plan.rules.iter().map(|it| it.timeout.id()))),
                ("strategy A", strategies(0)),
                ("strategy B", strategies(1)),
                ("adapting matches", plan.adapt.map_or("none".into(), |it| it.to_string())),
                ("shard", plan.shard.map_or("none".into(), String::from)),
            ]
        };
        let setting = settings(self).into_iter().zip(settings(other)).find(|(old, new)| old != new);
        match setting {
            _ if self == other => None,
            _ if self.matchups != other.matchups => Some("other matchups".into()),
            _ if self.position != other.position => Some("another starting position".into()),
            _ if self.sweep != other.sweep => Some("another sweep".into()),
            Some(((name, old), (_, new))) => Some(format!("{name} {old}, not {new}")),
            None if self.round_robin != other.round_robin => {
                Some("only one is a round robin".into())
            }
            None => Some("a character or a policy has been edited since".into()),
        }
    }

    /// The plan, but for its strategies.
    pub(crate) fn summary(&self) -> Result<PlanSummary, Error> {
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
        let rules = self.rules.iter().map(|it| it.rules()).collect();
        let mut summary =
            PlanSummary::new(lineup, self.strategies.clone(), rules, self.matches, self.seed);
        (summary.sweep, summary.shard) = (self.sweep.clone(), self.shard);
        (summary.is_round_robin, summary.adapting) = (self.round_robin, self.adapt);
        if let Some(text) = &self.position {
            summary = summary.starting_from(&PositionFile::from_toml(text, "position")?)?;
        }
        summary.checked()
    }

    /// The policies that can still be found as they were.
    pub(crate) fn surviving_policies(&self) -> Vec<Spec> {
        self.policies.iter().filter_map(|(name, policy)| policy.restore(name).ok()).collect()
    }

    /// The plan, with those of its strategies that are `at_hand`. It names no program of itself.
    pub(crate) fn restore(&self, at_hand: &[Spec]) -> Result<Plan, Error> {
        let strategy = |name: String| {
            let spec = match (at_hand.iter().find(|it| it.name() == name), self.policies.get(&name))
            {
                (Some(spec), _) => spec.clone(),
                _ if self.outside.contains(&name) || Spec::names_a_program(&name) => {
                    return Err(Error::input(format!("`{name}` is not one of yomi's strategies")));
                }
                (None, Some(policy)) => policy.restore(&name)?,
                (None, None) => name.parse().map_err(Error::input)?,
            };
            (spec.name() == name)
                .then_some(spec)
                .ok_or_else(|| Error::input(format!("`{name}` is not the name of a strategy")))
        };
        let summary = self.summary()?;
        let specs = distinct(self.strategies.concat()).into_iter().map(strategy);
        Plan::of(summary, specs.collect::<Result<_, _>>()?)
    }
}

/// The name of a strategy that plays a policy file, such as `solver:400:1a2b3c4d`, without its end.
pub(crate) fn without_digest(name: &str) -> &str {
    name.rsplit_once(':').map_or(name, |(kind, _digest)| kind)
}

impl StoredPolicy {
    fn of(spec: &Spec) -> Option<StoredPolicy> {
        let whole = |path: &Path| std::path::absolute(path).unwrap_or_else(|_| path.into());
        let file = spec.file().map(|path| whole(path).display().to_string());
        Some(StoredPolicy { sha256: spec.policy()?.digest().into(), file })
    }

    fn restore(&self, name: &str) -> Result<Spec, Error> {
        let kind = without_digest(name);
        let text = self.file.as_ref().map_or(name.into(), |file| format!("{kind}:{file}"));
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
        StoredFighter {
            label: fighter.label().into(),
            id: character.id().into(),
            name: fighter.name(),
            sha256: character.digest(),
            unconfirmed: character.unconfirmed().iter().map(|it| it.item.clone()).collect(),
            toml: character.to_toml(),
        }
    }

    /// Whether it is the built-in character of its id, as this version has it.
    pub(crate) fn is_builtin(&self) -> bool {
        Character::builtin(&self.id).is_ok_and(|it| it.digest() == self.sha256)
    }

    fn restore(&self) -> Result<Fighter, Error> {
        let character = Character::from_toml(&self.toml, &self.label)?;
        let fighter = Fighter::new(self.label.clone(), character);
        if fighter.character().digest() != self.sha256 {
            let label = &self.label;
            return Err(Error::input(format!("`{label}` is no longer the character that played")));
        }
        Ok(fighter)
    }
}
