//! A player's own chart: a table with characters along the top and down the side, in which each
//! cell is its row's win rate.

mod figure;

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use yomi_engine::Character;
use yomi_source::internal::{nearest, quoted, same_word};

use super::Text;
use super::spreadsheet::{Grid, GridLine, SEPARATORS, tidied};
use crate::analysis::{ChartCell, Contender, MatchupChart};
use crate::base::{Error, first_repeat, percent, printable};
use crate::plan::MAX_CHARACTERS;
use figure::{Figure, TOLERANCE, is_open, scale_of};

const MAX_BYTES: u64 = 1 << 20;
const MAX_NAME: usize = 60;
/// A row or a column with one of these words in its name sums the chart up.
const TOTALS: &str =
    "total totals sum average avg mean overall score tier rank place win wins winrate note notes";
/// Plain numbers that are all this small are as likely to be advantages, whose `+` a spreadsheet drops.
const MOST_ADVANTAGE: f64 = 3.0;

/// A cell that has a figure.
struct Written<'g> {
    line: &'g GridLine,
    column: usize,
    figure: Figure,
}

/// By the places of a row's character and a column's.
type WrittenCells<'g> = BTreeMap<[usize; 2], Written<'g>>;

pub(super) fn read(path: &Path) -> Result<MatchupChart, Error> {
    let (text, file) = (Text::read(path, MAX_BYTES)?, path.display());
    if text.contains("win_rate_a") {
        return Err(Error::input(format!(
            "{file}: this is a table of yomi's results, and no square chart; name its folder"
        )));
    }
    // The header names the characters that the rows start with, which a title seldom does.
    let starts: HashSet<_> = text.lines().filter_map(first_name).map(str::to_lowercase).collect();
    let is_heading = |cell: &str| {
        is_name(cell) && (starts.contains(&cell.to_lowercase()) || Character::named(cell).is_ok())
    };
    let grid = Grid::new(text, path, is_heading, "the names of characters")?;
    let lines = grid.ragged_lines().collect::<Result<Vec<_>, _>>().map_err(|error| {
        match grid.header().cells().next().is_some_and(|it| Character::named(it).is_ok()) {
            true => grid.fault(
                grid.header(),
                "a name stands over the rows' names; start the header with an empty cell",
            ),
            false => error,
        }
    })?;
    let (entries, figures) = figures(&grid, &lines)?;
    let cells = rates(&grid, &entries, &figures)?
        .into_iter()
        .map(|(pair, rate)| (pair.map(|it| entries[it].clone()), ChartCell { rate, margin: 0.0 }));
    let mirrors =
        entries.iter().map(|it| ([it.clone(), it.clone()], ChartCell { rate: 0.5, margin: 0.0 }));
    let chart = MatchupChart::new(file.to_string(), mirrors.chain(cells), false);
    match chart.pairs.is_empty() {
        true => {
            Err(grid.fault(grid.header(), "no row under this header has a matchup; fill some in"))
        }
        false => Ok(chart),
    }
}

fn first_name(line: &str) -> Option<&str> {
    let cells = line.split(SEPARATORS.map(char::from));
    cells.map(|cell| tidied(cell.trim().trim_matches('"'))).find(|cell| is_name(cell))
}

fn is_name(cell: &str) -> bool {
    cell.contains(char::is_alphabetic) && cell.chars().count() <= MAX_NAME && !is_total(cell)
}

fn is_total(cell: &str) -> bool {
    cell.split(|it: char| !it.is_alphabetic())
        .any(|word| TOTALS.split(' ').any(|it| same_word(it, word)))
}

/// The characters, in the order of the rows, and the figures.
fn figures<'g>(
    grid: &Grid,
    lines: &'g [GridLine],
) -> Result<(Vec<Contender>, WrittenCells<'g>), Error> {
    // A line of one cell is a note, or a row that a half-filled chart leaves empty.
    let lines = Vec::from_iter(
        lines.iter().filter(|it| it.cells().filter(|it| !it.is_empty()).count() > 1),
    );
    let header = grid.header();
    // A column of tiers has letters too, but no character.
    let is_tier = |cell: &str, title: &str| is_total(title) && cell.chars().count() < 3;
    let name_column = |line: &&GridLine| {
        let mut cells = line.cells().zip(header.cells());
        cells.position(|(cell, title)| is_name(cell) && !is_open(cell) && !is_tier(cell, title))
    };
    let side = lines.iter().filter_map(name_column).min().unwrap_or(0);
    let mut entries = Vec::new();
    let mut rows = Vec::new();
    for &line in &lines {
        match grid.text(line, side)? {
            "" => {
                return Err(
                    grid.fault(line, "the row has no name; give it its character's, or `total`")
                );
            }
            name if is_name(name) => rows.push((enter(&mut entries, grid, line, side)?, line)),
            _ => {}
        }
    }
    let named_rows = entries.len();
    let mut columns = Vec::new();
    for (column, name) in header.cells().enumerate().filter(|it| it.0 != side && is_name(it.1)) {
        // Other columns may hold remarks, or number the rows.
        let is_known =
            Character::named(name).is_ok() || entries.iter().any(|it| same_word(&it.name, name));
        let has_figure = |(_, line): &(usize, &GridLine)| {
            line.cells()
                .nth(column)
                .is_some_and(|it| !it.starts_with(char::is_alphabetic) && !is_open(it))
        };
        if !is_known && (column < side || !rows.iter().any(has_figure)) {
            continue;
        }
        columns.push((enter(&mut entries, grid, header, column)?, column));
    }

    let [down, across] =
        [Vec::from_iter(rows.iter().map(|it| it.0)), columns.iter().map(|it| it.0).collect()];
    let twice = |place: usize| format!("{} comes twice; keep one", entries[place].name);
    if let Some(&place) = first_repeat(&across) {
        return Err(grid.fault(header, twice(place)));
    }
    if let Some(row) = first_repeat(&down).and_then(|&place| rows.iter().rfind(|it| it.0 == place))
    {
        return Err(grid.fault(row.1, twice(row.0)));
    }
    for &(place, line) in rows.iter().filter(|it| !across.contains(&it.0)) {
        let (own, unmatched) = (&entries[place], entries[named_rows..].iter().map(|it| &*it.name));
        if header.cells().nth(side).is_some_and(|corner| same_word(corner, &own.name)) {
            let fix = "start the header with an empty cell";
            return Err(
                grid.fault(header, format!("{} stands over the rows' names; {fix}", own.name))
            );
        }
        let is_built_in = |name: &str| Character::named(name).is_ok();
        if let Some(other) =
            nearest(&own.name, unmatched).filter(|it| !is_built_in(it) || !is_built_in(&own.name))
        {
            let [own, other] = [&own.name, other].map(quoted);
            return Err(grid.fault(
                line,
                format!("{own} has no column, and {other} no row; spell them alike"),
            ));
        }
    }

    let mut figures = WrittenCells::new();
    for (&(row, line), &(foe, column)) in
        rows.iter().flat_map(|row| columns.iter().map(move |it| (row, it)))
    {
        let figure = Figure::read(grid.text(line, column)?);
        let figure = figure.map_err(|fault| grid.cell_fault(line, column, fault))?;
        // A mirror match is often filled with 0.
        let figure = figure.filter(|it| row != foe || it.rate(1.0) != 0.0);
        figures.extend(figure.map(|figure| ([row, foe], Written { line, column, figure })));
    }
    Ok((entries, figures))
}

/// The place among `entries` of the character that a cell names. One that is not of the roster is
/// taken for the player's own.
fn enter(
    entries: &mut Vec<Contender>,
    grid: &Grid,
    line: &GridLine,
    column: usize,
) -> Result<usize, Error> {
    let name = grid.text(line, column)?;
    let id = yomi_engine::internal::id_called(name, Character::BUILTIN_IDS.iter().copied());
    let entry = match id.map_err(|error| grid.fault(line, error))? {
        Some(id) => Contender { label: id.into(), name: Character::builtin(id)?.name().into() },
        None => Contender { label: name.to_lowercase(), name: printable(name).into() },
    };
    if let Some(place) = entries.iter().position(|it| same_word(&it.label, &entry.label)) {
        return Ok(place);
    }
    if entries.len() == MAX_CHARACTERS {
        return Err(
            grid.fault(line, format!("a chart has at most {MAX_CHARACTERS} characters; split it"))
        );
    }
    entries.push(entry);
    Ok(entries.len() - 1)
}

/// Each figure as a rate. Two mirrored ones must agree, and give their mean.
fn rates(
    grid: &Grid,
    entries: &[Contender],
    figures: &WrittenCells,
) -> Result<Vec<([usize; 2], f64)>, Error> {
    let mirror = |&[a, b]: &[usize; 2]| figures.get(&[b, a]);
    let mirrored = figures.iter().filter_map(|(pair, it)| Some([it.figure, mirror(pair)?.figure]));
    let plain = Vec::from_iter(figures.values().filter_map(|it| it.figure.plain()));
    let mirrored = Vec::from_iter(mirrored);
    let may_be_advantages = mirrored.is_empty()
        && !plain.is_empty()
        && plain.iter().all(|it| it.fract() == 0.0 && *it <= MOST_ADVANTAGE);
    let scale = scale_of(&mirrored, plain).filter(|_| !may_be_advantages);
    let rate = |(pair, own): (&[usize; 2], &Written)| {
        let fault = |fault: String| Err(grid.cell_fault(own.line, own.column, fault));
        let unclear =
            "is on no clear scale, out of 1, 10 or 100; write the cells like 55% or 5.5-4.5";
        let Some(scale) = scale.or(own.figure.plain().is_none().then_some(1.0)) else {
            return fault(unclear.into());
        };
        let (rate, [a, b]) = (own.figure.rate(scale), pair.map(|it| &entries[it].name));
        match mirror(pair).map(|it| (it.figure.rate(scale), it.line.number)) {
            _ if rate > 1.0 => {
                fault(format!("is over {scale}, which the other cells are out of; use one scale"))
            }
            None if own.figure.plain().is_some() && rate > 0.0 && rate < 0.1 => {
                fault(unclear.into())
            }
            None => Ok((*pair, rate)),
            Some((other, _)) if (rate + other - 1.0).abs() <= TOLERANCE => {
                Ok((*pair, (rate + 1.0 - other) / 2.0))
            }
            // The other cell is refused in its turn.
            Some((other, _)) if other > 1.0 => Ok((*pair, rate)),
            Some(_) if a == b => {
                fault("is a mirror match that is not even; correct or clear it".into())
            }
            Some((other, line)) => fault(format!(
                "disagrees with line {line}: {a} wins {} against {b}, and {b} {} against {a}; \
                 make them add up, or clear one",
                percent(rate),
                percent(other)
            )),
        }
    };
    figures.iter().map(rate).collect()
}
