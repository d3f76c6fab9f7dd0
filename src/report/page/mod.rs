//! A result folder as one web page, which loads nothing, and its charts as SVG files.

mod charts;
mod sections;
mod source;

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::base::Error;
use crate::store::{OutputLock, StoredResults, remove_file, write_file};
use charts::Chart;
use sections::{Part, Section};
use source::Source;

const FILE_NAME: &str = "report.html";
const CHARTS: &str = "charts";
/// How each of our charts starts, which tells it from a user's own file.
const MARK: &str = "<!-- Written by yomi report. -->\n";

/// What a page shows beside the results.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct PageOptions {
    /// CSV files of `yomi exploit`; if there are none, the folder's `exploit.csv`.
    pub exploits: Vec<PathBuf>,
    /// Learning curves; if there are none, the folder's `*.curve.csv`.
    pub curves: Vec<PathBuf>,
}

/// Writes `report.html` and `charts/*.svg` into the folder of `results`, and gives the page's path.
///
/// # Errors
/// If a file cannot be read or written, or a run is writing to the folder.
pub fn write_page(results: &StoredResults, options: &PageOptions) -> Result<PathBuf, Error> {
    let _lock = OutputLock::folder(&results.path)?;
    let source = Source::read(results, options)?;
    let sections = sections::all(&source)?;
    let folder = results.path.join(CHARTS);
    fs::create_dir_all(&folder).map_err(Error::writing(&folder))?;

    let (mut counts, mut paths) = (HashMap::new(), HashSet::new());
    for Chart { name, svg, .. } in sections.iter().flat_map(Section::charts) {
        let path = folder.join(match *counts.entry(name).and_modify(|it| *it += 1).or_insert(1) {
            1 => format!("{name}.svg"),
            number => format!("{name}-{number}.svg"),
        });
        write_file(&path, format!("{MARK}{}\n", svg.0).as_bytes())?;
        paths.insert(path);
    }
    let path = results.path.join(FILE_NAME);
    write_file(&path, format!("{MARK}{}\n", page(&source, &sections).0).as_bytes())?;
    ours(&folder).filter(|path| !paths.contains(path)).try_for_each(|path| remove_file(&path))?;
    Ok(path)
}

/// Removes a page that no longer tells of the folder's results.
pub(crate) fn remove_page(folder: &Path) -> Result<(), Error> {
    let page = Some(folder.join(FILE_NAME)).filter(|path| is_ours(path));
    ours(&folder.join(CHARTS)).chain(page).try_for_each(|path| remove_file(&path))?;
    // It stays if anything else is in it.
    let _ = fs::remove_dir(folder.join(CHARTS));
    Ok(())
}

fn ours(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    paths.filter(|path| is_ours(path))
}

fn is_ours(path: &Path) -> bool {
    let mut start = [0; MARK.len()];
    let read = |mut file: fs::File| std::io::Read::read_exact(&mut file, &mut start);
    path.is_file() && fs::File::open(path).and_then(read).is_ok() && start == MARK.as_bytes()
}

fn page(source: &Source, sections: &[Section]) -> Markup {
    let (title, manifest) = (source.title(), &source.results.manifest);
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                title { (title) }
                style { (PreEscaped(include_str!("style.css"))) }
            }
            body {
                header {
                    p.kicker { "Yomi balance report" }
                    h1 { (title) }
                    (sections::plan(source))
                    nav { @for section in sections { a href={ "#" (section.id) } { (section.title) } " " } }
                }
                @for section in sections {
                    section id=(section.id) {
                        h2 { (section.title) }
                        @for part in &section.parts {
                            @match part {
                                Part::Text(text) => (text),
                                Part::Chart(chart) => figure { (chart.svg) (chart.narrow_svg) },
                            }
                        }
                    }
                }
                footer {
                    "Played by yomi " (manifest.version) ", results revision " (manifest.results_revision)
                    ". Yomi is a game by David Sirlin, published by Sirlin Games; this simulator is "
                    "unofficial. The card numbers were collected by the community project yomibase."
                }
            }
        }
    }
}
