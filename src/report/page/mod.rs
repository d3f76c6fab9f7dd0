//! Web pages: the report of a result folder or a chart, the guide to a matchup, the review of a match,
//! a comparison, and what a study finds.

mod chart_report;
mod charts;
mod comparison;
mod document;
mod files;
mod findings;
mod guide;
mod markdown;
#[cfg(feature = "png")]
mod png;
mod review;
mod sections;
mod source;
mod terminal;

pub use files::Destination;
pub use findings::Findings;
pub use guide::Guide;

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use crate::base::Error;
use crate::store::{OutputLock, StoredResults, remove_file, write_file};
use charts::Chart;
use document::{Document, Part};
use files::{is_ours, signed};
use source::Source;

const PAGE: &str = "report.html";
const TABLES: &str = "report.md";
const CHARTS: &str = "charts";

/// What a page shows beside the results.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct PageOptions {
    /// CSV files of `yomi exploit`; if there are none, the folder's `exploit.csv`.
    pub exploits: Vec<PathBuf>,
    /// Learning curves; if there are none, the folder's `*.curve.csv`.
    pub curves: Vec<PathBuf>,
    /// Whether each chart is written as PNG too. That needs the crate's `png` feature, which is on
    /// by default.
    pub png: bool,
}

/// Writes `report.html`, `report.md` and `charts/*.svg` into the folder of `results`, and gives the
/// page's path. A `report.md` of the user's own is left as it is.
///
/// # Errors
/// If a file cannot be read or written, or a run is writing to the folder.
pub fn write_page(results: &StoredResults, options: &PageOptions) -> Result<PathBuf, Error> {
    let _lock = OutputLock::folder(&results.path)?;
    let (source, manifest) = (Source::read(results, options)?, &results.manifest);
    let (version, revision) = (&manifest.version, manifest.results_revision);
    let document = Document {
        kicker: "Yomi balance report",
        title: source.title(),
        preface: sections::plan(&source),
        sections: sections::all(&source)?,
        origin: format!("Played by yomi {version}, results revision {revision}."),
    };
    write_report(&document, &results.path, options.png)
}

/// Writes a report's files into the folder at `path`, which is locked.
fn write_report(document: &Document, path: &Path, png: bool) -> Result<PathBuf, Error> {
    let (folder, page, tables) = (path.join(CHARTS), path.join(PAGE), path.join(TABLES));
    let charts = write_charts(document, &folder, png)?;
    write_file(&page, signed(&document.html()).as_bytes())?;
    if !tables.exists() || is_ours(&tables) {
        write_file(&tables, document.markdown().as_bytes())?;
    }
    ours(&folder).filter(|path| !charts.contains(path)).try_for_each(|path| remove_file(&path))?;
    Ok(page)
}

fn write_charts(document: &Document, folder: &Path, png: bool) -> Result<HashSet<PathBuf>, Error> {
    fs::create_dir_all(folder).map_err(Error::writing(folder))?;
    let (mut counts, mut paths) = (HashMap::new(), HashSet::new());
    for part in document.sections.iter().flat_map(|section| &section.parts) {
        let Part::Chart(Chart { heading, svg, .. }) = part else { continue };
        let name = match *counts.entry(heading.name).and_modify(|it| *it += 1).or_insert(1) {
            1 => heading.name.into(),
            number => format!("{}-{number}", heading.name),
        };
        let picture = png.then(|| picture_of(&svg.0)).transpose()?.map(|bytes| ("png", bytes));
        for (extension, bytes) in
            [("svg", (signed(&svg.0) + "\n").into())].into_iter().chain(picture)
        {
            let path = folder.join(&name).with_extension(extension);
            write_file(&path, &bytes)?;
            paths.insert(path);
        }
    }
    Ok(paths)
}

#[cfg(feature = "png")]
fn picture_of(svg: &str) -> Result<Vec<u8>, Error> {
    png::png_of(svg).map_err(|cause| Error::Internal(format!("cannot draw a chart: {cause}")))
}

#[cfg(not(feature = "png"))]
fn picture_of(_: &str) -> Result<Vec<u8>, Error> {
    Err(Error::input("this build cannot write PNG; build it with the feature `png`"))
}

/// Removes a page that no longer tells of the folder's results.
pub(crate) fn remove_page(folder: &Path) -> Result<(), Error> {
    let pages = [PAGE, TABLES].map(|name| folder.join(name)).into_iter().filter(|it| is_ours(it));
    ours(&folder.join(CHARTS)).chain(pages).try_for_each(|path| remove_file(&path))?;
    // It stays if anything else is in it.
    let _ = fs::remove_dir(folder.join(CHARTS));
    Ok(())
}

fn ours(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    paths.filter(|path| is_ours(path))
}
