//! A sweep in words, for a terminal.

use std::fmt::{self, Formatter};

use super::{percent, range};
use crate::analysis::{Even, SweepEffect, SweepEffects};
use crate::base::{Column, Table, distinct, fixed, printable, rules_in_words, signed};
use crate::report::wording::bounds_in_words;

impl fmt::Display for SweepEffects<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let is_shown = |it: &SweepEffect| it.is_against_all() == self.0[0].is_against_all();
        let runs: Vec<_> =
            self.0.chunk_by(SweepEffect::is_against_same).filter(|it| is_shown(&it[0])).collect();
        let evens = self.evens();
        for (index, effects) in runs.iter().enumerate() {
            let SweepEffect { line, opponent, baseline, .. } = &effects[0];
            if runs.len() > 1 {
                let strategies = distinct(line.strategies.clone()).join(" against ");
                let gap = if index > 0 { "\n" } else { "" };
                writeln!(f, "{gap}{}; {}", printable(&strategies), rules_in_words(line.rules))?;
            }
            let opponent = if effects[0].is_against_all() { "all the others" } else { opponent };
            let unpatched = format!("Unpatched, A wins {} against {opponent}", percent(*baseline));
            writeln!(f, "{}\n\n{}", printable(&unpatched), table(effects))?;
            for even in evens.iter().filter(|even| even.first.is_against_same(&effects[0])) {
                writeln!(f, "{}", printable(&even.to_string()))?;
            }
        }
        if self.0[0].is_against_all() {
            writeln!(f, "Each opponent has rows in sweep.csv, and with --format csv.")?;
        }
        Ok(())
    }
}

fn table(effects: &[SweepEffect]) -> Table {
    let columns: &[Column<SweepEffect>] = &[
        ("Patch", |it| {
            let second = it.point.second.as_ref().map(|patch| format!(", {patch}"));
            let was = it.point.was.as_ref().map(|value| format!(" (was {value})"));
            format!("{}{}", it.point.patch, second.or(was).unwrap_or_default()).into()
        }),
        ("A's win rate", |it| percent(it.line.win_rate).into()),
        ("95% interval", |it| range(it.line.win_rate).into()),
        ("change", |it| signed(100.0 * it.delta.rate(), 2).into()),
        ("95% interval", |it| {
            [it.delta.low(), it.delta.high()].map(|end| signed(100.0 * end, 2)).join(" to ").into()
        }),
    ];
    Table::of(columns, effects)
}

impl fmt::Display for Even<'_, '_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (first, path) = (self.first, self.first.point.patch.key());
        let with = first.point.second.as_ref().map_or(String::new(), |it| format!(" with {it}"));
        let Some(value) = self.value else {
            let who = if first.line.win_rate.rate() > 0.5 { "ahead" } else { "behind" };
            let doubt = if self.is_possible { ", but at some by less than chance" } else { "" };
            return write!(f, "A is {who} at every value of {path}{with}{doubt}");
        };
        let (value, interval) = (fixed(value, 1), bounds_in_words(self.bounds));
        write!(f, "Even at {path}={value}{with} (95% interval {interval})")
    }
}
