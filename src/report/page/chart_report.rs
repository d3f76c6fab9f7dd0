//! The report of a chart that has nothing but win rates, such as a player's own.

use std::path::{Path, PathBuf};

use super::charts::{Heading, HeatMap, Shading};
use super::document::{Document, Part, Section, lead, table};
use super::sections::{PickLine, pick_parts};
use super::{CHARTS, PAGE, is_ours, write_report};
use crate::analysis::{Contender, MatchupChart, Matrix, Pick, Tier, best_picks};
use crate::base::{Error, percent, whole_percent};
use crate::store::{OutputLock, StoredResults, VERSION};

impl MatchupChart {
    /// Writes its matchups, tiers and picks into `folder`, as [`write_page`](super::write_page) does,
    /// and gives the page's path. With `png` each chart is a PNG too.
    ///
    /// # Errors
    /// If it lacks a pair of its characters, or the folder cannot be written or has another's report.
    pub fn write_page(&self, folder: &Path, png: bool) -> Result<PathBuf, Error> {
        let matrix = self.matrix()?;
        if StoredResults::open(folder).is_ok() {
            let folder = folder.display();
            return Err(Error::input(format!(
                "`{folder}` holds a run's results; name another folder"
            )));
        }
        let charts = ["matchups.svg", "matchups.png", "picks.svg", "picks.png"]
            .map(|it| folder.join(CHARTS).join(it));
        if let Some(path) =
            charts.iter().chain([&folder.join(PAGE)]).find(|it| it.exists() && !is_ours(it))
        {
            let path = path.display();
            return Err(Error::input(format!(
                "`{path}` exists, and yomi did not write it; name another folder"
            )));
        }
        let _lock = OutputLock::folder(folder)?;
        let title =
            Path::new(&self.title).file_name().unwrap_or_default().to_string_lossy().into_owned();
        let about = format!("From {title}");
        let heading =
            Heading::new("matchups", "Each row's win rate against each column, in percent", &about);
        let order = Vec::from_iter(self.ranking().into_iter().map(|it| it.0));
        let map = self.heat_map(&order, Shading::USUAL, |row, column| self.rate(row, column));
        let pick = |it: Pick| PickLine {
            names: [0; 2].map(|_| matrix.entries[it.place].name.clone()),
            rate: it.rate,
            win_rate_against_mix: it.win_rate_against_mix,
        };
        let picks = pick_parts(best_picks(&matrix)?.into_iter().map(pick), about);
        let document = Document {
            kicker: "Yomi matchup chart",
            title,
            preface: Vec::new(),
            sections: Section::all([
                ("matchups", "Matchups", vec![Part::Chart(map.draw(heading))]),
                ("tiers", "Tiers", tiers(&matrix)),
                ("picks", "Whom to pick", picks.into()),
            ]),
            origin: format!("Worked out by yomi {VERSION}, which played none of these matches."),
        };
        write_report(&document, folder, png)
    }

    /// The characters at these `places`, with a `value` for each row and column that has one.
    pub(super) fn heat_map(
        &self,
        places: &[usize],
        shading: Shading,
        value: impl Fn(usize, usize) -> Option<f64>,
    ) -> HeatMap {
        let with_any = |has: &dyn Fn(usize, usize) -> bool| {
            Vec::from_iter(
                places.iter().copied().filter(|&one| places.iter().any(|&other| has(one, other))),
            )
        };
        // One character against all the others is one column, and needs no row that repeats it.
        let is_in_all = |place: &usize| self.pairs.iter().all(|pair| pair.contains(place));
        let lone = places.iter().copied().find(is_in_all).filter(|_| self.pairs.len() > 1);
        let has = |row, column| lone.is_none_or(|it| it == column) && value(row, column).is_some();
        let (rows, columns) = (with_any(&has), with_any(&|column, row| has(row, column)));
        let names =
            |places: &[usize]| places.iter().map(|&it| self.entries[it].name.clone()).collect();
        let rates =
            rows.iter().map(|&row| columns.iter().map(|&it| value(row, it)).collect()).collect();
        HeatMap { rows: names(&rows), columns: names(&columns), rates, shading }
    }
}

fn tiers(matrix: &Matrix) -> Vec<Part> {
    let tiers = matrix.tiers();
    let [first, last] = [&tiers[0], &tiers[tiers.len() - 1]]
        .map(|it| format!("{} ({})", it.entry.name, percent(it.win_rate.rate())));
    let matchup = |(foe, rate): (&Contender, f64)| format!("{} {}", foe.name, whole_percent(rate));
    let row = |it: &Tier| {
        [it.entry.name.clone(), percent(it.win_rate.rate()), matchup(it.best), matchup(it.worst)]
    };
    vec![
        lead(format!("By this chart, {first} is the strongest and {last} the weakest.")),
        table(
            ["character", "mean win rate", "best matchup", "worst matchup"],
            tiers.iter().map(row),
        ),
    ]
}
