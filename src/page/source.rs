//! All that a page is made from, and the names that it shows.

use std::fs;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::PageOptions;
use crate::lists::distinct;
use crate::plan::id_in;
use crate::store::{MatchupRow, StoredFighter, StoredPlan, parse_rows, read_rows};
use crate::words::listed;
use crate::{Error, RESULTS_REVISION, StoredResults, analysis, printable};

/// What `yomi exploit --ring all --strategy cfr` measured of the embedded policy.
const BUILT_IN_EXPLOITS: &str = include_str!("builtin/exploit.csv");
const EXPLOITS: &str = "exploit.csv";
const CURVE_ENDING: &str = ".curve.csv";

/// Side A's strategy, side B's, the ruleset and the time-out rule.
pub(super) type Setting<'s> = [&'s str; 4];

pub(super) struct Source<'r> {
    pub(super) results: &'r StoredResults,
    pub(super) matchups: Vec<MatchupRow>,
    exploits: Vec<ExploitRow>,
    /// Each with its file's name.
    pub(super) curves: Vec<(String, Vec<CurveRow>)>,
}

/// Which matchup a row is about, and perhaps which side.
#[derive(Deserialize)]
pub(super) struct Key {
    character_a: String,
    strategy_a: String,
    character_b: String,
    strategy_b: String,
    rules: String,
    timeout_rule: String,
    #[serde(default)]
    pub(super) side: String,
}

impl Key {
    pub(super) fn characters(&self) -> [&str; 2] {
        [&self.character_a, &self.character_b]
    }

    pub(super) fn setting(&self) -> Setting<'_> {
        plain([&self.strategy_a, &self.strategy_b, &self.rules, &self.timeout_rule])
    }
}

#[derive(Debug, Deserialize)]
struct ExploitRow {
    strategy_a: String,
    strategy_b: String,
    side: String,
    exploited: String,
    gain: f64,
    rules: String,
    timeout_rule: String,
    exploited_policy: String,
}

#[derive(Debug, Deserialize)]
pub(super) struct CurveRow {
    pub(super) matches: u64,
    pub(super) win_rate_vs_random: f64,
    pub(super) win_rate_vs_greedy: f64,
    pub(super) win_rate_vs_heuristic: f64,
}

impl<'r> Source<'r> {
    pub(super) fn read(
        results: &'r StoredResults,
        options: &PageOptions,
    ) -> Result<Source<'r>, Error> {
        let or_found = |given: &[PathBuf], is_wanted: fn(&str) -> bool| {
            let entries = fs::read_dir(&results.path).into_iter().flatten().flatten();
            let mut found: Vec<_> =
                entries.map(|it| it.path()).filter(|it| is_wanted(&file_name(it))).collect();
            found.sort();
            if given.is_empty() { found } else { given.to_vec() }
        };
        let mut exploits = Vec::new();
        for path in or_found(&options.exploits, |name| name == EXPLOITS) {
            exploits.extend(read_rows(&path)?);
        }
        if exploits.is_empty() && results.manifest.results_revision == RESULTS_REVISION {
            let characters = &results.manifest.plan.characters;
            exploits = parse_rows(BUILT_IN_EXPLOITS.as_bytes(), Path::new(EXPLOITS))?;
            exploits.retain(|row: &ExploitRow| {
                characters.iter().any(|it| it.label == row.exploited && it.is_builtin())
            });
        }
        let curve =
            |path: PathBuf| Ok((file_name(&path).replace(CURVE_ENDING, ""), read_rows(&path)?));
        let curves =
            or_found(&options.curves, |name| name.ends_with(CURVE_ENDING)).into_iter().map(curve);
        let curves = curves.collect::<Result<_, Error>>()?;
        Ok(Source { results, matchups: results.rows(analysis::MATCHUPS)?, exploits, curves })
    }

    pub(super) fn plan(&self) -> &'r StoredPlan {
        &self.results.manifest.plan
    }

    pub(super) fn title(&self) -> String {
        let given = self.results.manifest.options.title.as_deref();
        given.map_or_else(|| self.lineup(), |title| printable(title).into())
    }

    /// Such as `Grave against Jaina`.
    pub(super) fn lineup(&self) -> String {
        let [a, b] =
            [0, 1].map(|side| distinct(self.plan().matchups.iter().map(|pair| &pair[side])));
        let words = |labels: &[&String]| match labels.len() {
            ..=4 => listed(labels.iter().map(|label| self.name(label))),
            count => format!("{count} characters"),
        };
        match a == b && a.len() > 1 {
            true => format!("Every pairing of {}", words(&a)),
            false => format!("{} against {}", words(&a), words(&b)),
        }
    }

    /// The character that `label` names, or that it is a variant of.
    pub(super) fn fighter(&self, label: &str) -> Option<&'r StoredFighter> {
        let all = &self.plan().characters;
        all.iter()
            .find(|it| it.label == label)
            .or_else(|| all.iter().find(|it| it.id == id_in(label)))
    }

    pub(super) fn name(&self, label: &str) -> String {
        let name = match self.fighter(label) {
            Some(fighter) if fighter.label == label => fighter.name.clone(),
            Some(fighter) => {
                let plain = fighter
                    .label
                    .strip_prefix(&fighter.id)
                    .and_then(|it| fighter.name.strip_suffix(it));
                format!("{}{}", plain.unwrap_or(&fighter.name), &label[fighter.id.len()..])
            }
            None => label.into(),
        };
        printable(&name).into()
    }

    /// With a dagger if some of its values are in doubt.
    pub(super) fn marked_name(&self, label: &str) -> String {
        let is_in_doubt = self.fighter(label).is_some_and(|it| !it.unconfirmed.is_empty());
        format!("{}{}", self.name(label), if is_in_doubt { " †" } else { "" })
    }

    /// Whether neither character is a point of a sweep.
    fn is_unpatched(&self, labels: [&str; 2]) -> bool {
        labels.iter().all(|label| self.plan().characters.iter().any(|it| it.label == *label))
    }

    /// The matchups of the plan itself, without the points of a sweep.
    pub(super) fn unpatched(&self) -> impl Iterator<Item = &MatchupRow> + Clone {
        self.matchups.iter().filter(|row| self.is_unpatched([&row.character_a, &row.character_b]))
    }

    /// The same for the rows of another file.
    pub(super) fn unpatched_rows<R: DeserializeOwned>(
        &self,
        file: &str,
    ) -> Result<Vec<(Key, R)>, Error> {
        let rows = self.results.rows::<Key>(file)?.into_iter().zip(self.results.rows(file)?);
        Ok(rows.filter(|(key, _)| self.is_unpatched(key.characters())).collect())
    }

    fn settings(&self) -> Vec<Setting<'_>> {
        distinct(self.unpatched().map(|row| plain(row.setting())))
    }

    /// In full, such as `cfr; standard rules, last-card time-out`.
    pub(super) fn setting_in_words([a, b, rules, timeout]: Setting) -> String {
        let strategies = distinct([a, b]).join(" against ");
        printable(&format!("Played by {strategies}; {rules} rules, {timeout} time-out")).into()
    }

    /// Just what sets it apart from the page's other settings.
    pub(super) fn setting_label(&self, setting: Setting) -> String {
        let settings = self.settings();
        let varies = |parts: &[usize]| {
            parts.iter().any(|&it| settings.iter().any(|other| other[it] != settings[0][it]))
        };
        let is_rules_own =
            |other: &Setting| settings.iter().all(|it| it[2] != other[2] || it[3] == other[3]);
        let parts = [
            varies(&[0, 1]).then(|| distinct([setting[0], setting[1]]).join(" against ")),
            varies(&[2]).then(|| format!("{} rules", setting[2])),
            (!settings.iter().all(is_rules_own)).then(|| format!("{} time-out", setting[3])),
        ];
        printable(&parts.into_iter().flatten().collect::<Vec<_>>().join(", ")).into()
    }

    /// The mean gain of the best responses to a character, as it was played in a setting.
    pub(super) fn exploitability(
        &self,
        label: &str,
        [strategy, _, rules, timeout]: Setting,
    ) -> Option<f64> {
        let digest = self.plan().policies.get(strategy).map_or("", |policy| &policy.sha256);
        let is_about_it = |row: &&ExploitRow| {
            let exploited = if row.side == "a" { &row.strategy_b } else { &row.strategy_a };
            [&row.exploited, exploited, &row.rules, &row.timeout_rule]
                == [label, strategy, rules, timeout]
                && digest.starts_with(&row.exploited_policy)
        };
        let gains = self.exploits.iter().filter(is_about_it).map(|row| row.gain);
        Some(gains.clone().sum::<f64>() / gains.count() as f64).filter(|mean| mean.is_finite())
    }
}

/// With a retrained strategy counted as the one that it started from.
pub(super) fn plain(setting: Setting) -> Setting {
    setting.map(|word| word.split("[retrained").next().unwrap_or(word))
}

fn file_name(path: &Path) -> String {
    printable(&path.file_name().unwrap_or_default().to_string_lossy()).into()
}
