//! All that a page is made from, and the names that it shows.

mod exploits;
mod lines;

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::PageOptions;
use crate::base::{Error, distinct, listed, printable};
use crate::plan::{RESULTS_REVISION, id_in};
use crate::store::{MatchupRow, Row, Rows, StoredFighter, StoredPlan, StoredResults};
use exploits::ExploitRow;

const EXPLOITS: &str = "exploit.csv";
const CURVE_ENDING: &str = ".curve.csv";

/// Side A's strategy, side B's, the ruleset and the time-out rule.
pub(super) type Setting<'s> = [&'s str; 4];

pub(super) struct Source<'r> {
    pub(super) results: &'r StoredResults,
    pub(super) matchups: Vec<MatchupRow>,
    /// The plan's characters, by label.
    fighters: HashMap<&'r str, &'r StoredFighter>,
    /// Whether it takes the strategies, the ruleset and the time-out rule to tell settings apart.
    differences: [bool; 3],
    exploits: Vec<ExploitRow>,
    /// Each with its file's name.
    pub(super) curves: Vec<(String, Vec<CurveRow>)>,
}

/// Which matchup a row is about, and perhaps which side.
#[derive(Deserialize)]
pub(super) struct RowKey {
    character_a: String,
    strategy_a: String,
    character_b: String,
    strategy_b: String,
    rules: String,
    timeout_rule: String,
    #[serde(default)]
    pub(super) side: String,
}

impl RowKey {
    pub(super) fn characters(&self) -> [&str; 2] {
        [&self.character_a, &self.character_b]
    }

    pub(super) fn setting(&self) -> Setting<'_> {
        plain([&self.strategy_a, &self.strategy_b, &self.rules, &self.timeout_rule])
    }
}

#[derive(Debug, Deserialize)]
pub(super) struct CurveRow {
    pub(super) matches: u64,
    pub(super) win_rate_vs_random: f64,
    pub(super) win_rate_vs_greedy: f64,
    pub(super) win_rate_vs_heuristic: f64,
}

impl CurveRow {
    const RATES: [&str; 3] = ["win_rate_vs_random", "win_rate_vs_greedy", "win_rate_vs_heuristic"];

    /// The points of a learning curve, earliest first.
    fn read(path: &Path) -> Result<Vec<CurveRow>, Error> {
        let point = |row: &Row| {
            for name in CurveRow::RATES {
                if !(0.0..=1.0).contains(&row.number(name)?.value) {
                    return Err(row.cell_fault(name, "is not between 0 and 1"));
                }
            }
            row.parse::<CurveRow>()
        };
        let mut points = Rows::read(path, &CurveRow::RATES)?.at_least_one(point)?;
        points.sort_by_key(|point| point.matches);
        Ok(points)
    }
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
            exploits.extend(ExploitRow::read(&path)?);
        }
        if exploits.is_empty() && results.manifest.results_revision == RESULTS_REVISION {
            let characters = &results.manifest.plan.characters;
            exploits = ExploitRow::built_in()?;
            exploits.retain(|row| {
                characters.iter().any(|it| it.label == row.exploited && it.is_builtin())
            });
        }
        let curve = |path: PathBuf| {
            Ok((file_name(&path).replace(CURVE_ENDING, ""), CurveRow::read(&path)?))
        };
        let curves =
            or_found(&options.curves, |name| name.ends_with(CURVE_ENDING)).into_iter().map(curve);
        let curves = curves.collect::<Result<_, Error>>()?;
        let matchups = results.matchups()?;
        let characters = results.manifest.plan.characters.iter();
        let fighters = characters.map(|it| (it.label.as_str(), it)).collect();
        let differences = differences(matchups.iter().map(|row| plain(row.setting())).collect());
        Ok(Source { results, matchups, fighters, differences, exploits, curves })
    }

    pub(super) fn plan(&self) -> &'r StoredPlan {
        &self.results.manifest.plan
    }

    pub(super) fn title(&self) -> String {
        let given = self.results.manifest.options.title.as_deref();
        given.map_or_else(|| self.lineup(), |title| printable(title).into())
    }

    /// Gives text such as `Grave against Jaina`.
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
        let original = || self.plan().characters.iter().find(|it| it.id == id_in(label));
        self.fighters.get(label).copied().or_else(original)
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

    /// A character's name, with a dagger if some of its values are in doubt.
    pub(super) fn marked_name(&self, label: &str) -> String {
        let is_in_doubt = self.fighter(label).is_some_and(|it| !it.unconfirmed.is_empty());
        format!("{}{}", self.name(label), if is_in_doubt { " †" } else { "" })
    }

    /// Whether neither character is a point of a sweep.
    fn is_unpatched(&self, labels: [&str; 2]) -> bool {
        labels.iter().all(|label| self.fighters.contains_key(label))
    }

    /// The matchups of the plan itself, without the points of a sweep.
    pub(super) fn unpatched(&self) -> impl Iterator<Item = &MatchupRow> + Clone {
        self.matchups.iter().filter(|row| self.is_unpatched([&row.character_a, &row.character_b]))
    }

    /// Reads the rows of another file, without those for the points of a sweep.
    pub(super) fn unpatched_rows<R: DeserializeOwned>(
        &self,
        file: &str,
    ) -> Result<Vec<(RowKey, R)>, Error> {
        let rows = self.results.rows_as(file, |row| Ok((row.parse::<RowKey>()?, row.parse()?)))?;
        Ok(rows.into_iter().filter(|(key, _)| self.is_unpatched(key.characters())).collect())
    }

    /// Spells a setting out in full, such as `cfr; standard rules, last-card time-out`.
    pub(super) fn setting_in_words([a, b, rules, timeout]: Setting) -> String {
        let strategies = distinct([a, b]).join(" against ");
        printable(&format!("Played by {strategies}; {rules} rules, {timeout} time-out")).into()
    }

    /// Names only what sets a setting apart from the page's others.
    pub(super) fn setting_label(&self, setting: Setting) -> String {
        let [strategies, rules, timeout] = self.differences;
        let parts = [
            strategies.then(|| distinct([setting[0], setting[1]]).join(" against ")),
            rules.then(|| format!("{} rules", setting[2])),
            timeout.then(|| format!("{} time-out", setting[3])),
        ];
        printable(&parts.into_iter().flatten().collect::<Vec<_>>().join(", ")).into()
    }

    /// The mean gain of the best responses to a character, as it was played in a setting.
    pub(super) fn exploitability(&self, label: &str, setting: Setting) -> Option<f64> {
        let digest = self.plan().policies.get(setting[0]).map_or("", |policy| &policy.sha256);
        let own = self.exploits.iter().filter(|it| it.is_against(label, setting, digest));
        let mean = |method: &str| {
            let gains = own.clone().filter(|it| it.method == method).map(|it| it.gain);
            Some(gains.clone().sum::<f64>() / gains.count() as f64).filter(|mean| mean.is_finite())
        };
        exploits::METHODS.into_iter().filter_map(mean).reduce(f64::max)
    }
}

/// A time-out rule that follows from the ruleset makes no difference of its own.
fn differences(settings: Vec<Setting>) -> [bool; 3] {
    let varies = |part: usize| settings.iter().any(|it| it[part] != settings[0][part]);
    let timeouts: HashMap<_, _> = settings.iter().map(|it| (it[2], it[3])).collect();
    [varies(0) || varies(1), varies(2), settings.iter().any(|it| timeouts[it[2]] != it[3])]
}

/// Counts a retrained strategy as the one that it started from.
pub(super) fn plain(setting: Setting) -> Setting {
    setting.map(|word| word.split("[retrained").next().unwrap_or(word))
}

fn file_name(path: &Path) -> String {
    printable(&path.file_name().unwrap_or_default().to_string_lossy()).into()
}
