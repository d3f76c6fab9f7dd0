//! What the tables of a sweep should hold.

use yomi_engine::Seat;

use super::group::{Expected, Group, counted, key};
use super::shape::BETWEEN;
use super::{PlacedRow, Tables};
use crate::base::{Cell, Error};
use crate::plan::{Bout, Fighter, Point};
use crate::store::spreadsheet::{Number, Row, canonical};

pub(super) fn effects(tables: &Tables) -> Expected {
    Expected::new(points(tables).into_iter().map(|it| it.group))
        .measuring("number of wins", |row| counted(row, "wins_a"))
        .ranked_by(size_of_nudge)
}

/// The values of an axis come before any nudge.
fn size_of_nudge(row: &Row) -> Result<Number, Error> {
    let is_nudge = !row.text("was")?.is_empty();
    Ok(Number::exact(if is_nudge { row.number("delta")?.value.abs() } else { f64::INFINITY }))
}

/// A row of `sweep.csv`.
struct SweepRow<'t> {
    group: Group,
    point: &'t Point,
    /// Whether both sides are the same, even after the patch.
    is_mirror: bool,
}

impl SweepRow<'_> {
    /// Its key without its value, and what a nudge started from.
    fn curve(&self) -> (&str, &Option<String>) {
        (self.group.key.rsplit_once(BETWEEN).unwrap_or_default().0, &self.point.was)
    }
}

/// Each point of a sweep, against all the opponents and then against each, with side A's wins.
fn points(tables: &Tables) -> Vec<SweepRow<'_>> {
    type Deals<'t> = &'t [(&'t Bout, &'t PlacedRow)];
    let (summary, bouts) = (&tables.summary, Vec::from_iter(tables.bouts()));
    let all_deals: Vec<Deals> = bouts.chunks_exact(summary.group_size()).collect();
    let is_mirror = |deals: &Deals| {
        let [a, b] = deals[0].0.pairing().each_ref().map(|it| it.character().id());
        a == b
    };
    let mut sections: Vec<(Vec<Deals>, &str)> = Vec::new();
    for setting in all_deals.chunk_by(|one, other| one[0].0.is_set_like(other[0].0)) {
        let each = setting.chunk_by(|one, other| one[0].0.pairing() == other[0].0.pairing());
        let others: Vec<_> = setting.iter().copied().filter(|it| !is_mirror(it)).collect();
        sections
            .extend((each.clone().count() > 1 && !others.is_empty()).then_some((others, "all")));
        sections.extend(each.map(|own| (own.into(), own[0][0].0.pairing()[Seat::B].label())));
    }
    let mut groups = Vec::new();
    for (section, (deals, opponent)) in sections.into_iter().enumerate() {
        let bout = deals[0][0].0;
        let [a, b] = match summary.retraining().is_some_and(|it| it.seeds > 1) {
            true => bout.players.each_ref().map(|name| format!("{name}[retrained]")),
            false => bout.strategies(),
        };
        let (rules, timeout) = (bout.rules().ruleset().id(), bout.rules().timeout().id());
        for (place, point @ Point { patch, second, .. }) in (1..).zip(summary.points()) {
            let (path_2, value_2) =
                second.as_ref().map(|it| (it.key(), it.value())).unwrap_or_default();
            let [value, value_2] = [patch.value(), value_2].map(written_value);
            let cells =
                [&*a, &b, rules, timeout, opponent, &patch.key(), &path_2, &value_2, &value];
            let wins: f64 = deals.iter().map(|it| it[place].1.row.record().wins as f64).sum();
            let group = Group::new(key(cells)).in_section(section).totalling(wins);
            let [own, other] = deals[0][place].0.pairing().each_ref().map(Fighter::label);
            groups.push(SweepRow { group, point, is_mirror: own == other });
        }
    }
    groups
}

/// Each run of a sweep's values. One that is all numbers has a row, unless it is of a mirror match.
pub(super) fn evens(tables: &Tables) -> Expected {
    let points = points(tables);
    let runs = points.chunk_by(|one, other| one.curve() == other.curve());
    let group = |run: &[SweepRow]| {
        let is_number = |it: &SweepRow| it.point.patch.value().parse::<f64>().is_ok();
        let rows = usize::from(run.len() > 1 && run.iter().all(is_number) && !run[0].is_mirror);
        Group::new(run[0].curve().0.into()).of_rows(rows..=rows)
    };
    Expected::new(runs.map(group))
}

/// A number is written as any other is, to 12 digits.
fn written_value(text: &str) -> String {
    let number = text.parse::<f64>().ok().filter(|it| it.is_finite()).map(Cell::from);
    canonical(&number.map_or_else(|| text.into(), |it| it.to_string())).into()
}
