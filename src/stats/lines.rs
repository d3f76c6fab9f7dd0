//! Combos, counted line by line. That allocates, so a run counts them only by opener and length.

use std::collections::HashMap;

use yomi_engine::{Cause, Event, Matchup, Play, Role, Seat};

/// For each line in combo notation: how often it was played, and its damage in all.
#[derive(Clone, Debug, Default)]
pub(crate) struct LineCounts(HashMap<String, [u64; 2]>);

impl LineCounts {
    fn add(&mut self, line: String, [count, damage]: [u64; 2]) {
        let totals = self.0.entry(line).or_default();
        *totals = [totals[0] + count, totals[1] + damage];
    }

    pub(crate) fn merge(&mut self, other: LineCounts) {
        other.0.into_iter().for_each(|(line, totals)| self.add(line, totals));
    }

    /// Each line with its count and its mean damage, the commonest first.
    pub(crate) fn commonest(&self) -> Vec<(&str, u64, f64)> {
        let mean = |[count, damage]: [u64; 2]| damage as f64 / count as f64;
        let mut all = Vec::from_iter(self.0.iter().map(|(line, &it)| (&**line, it[0], mean(it))));
        all.sort_by_key(|&(line, count, _)| (std::cmp::Reverse(count), line));
        all
    }
}

/// Follows the events of a match, and counts each combo that has more than one card.
#[derive(Default)]
pub(crate) struct LineTracker {
    /// Indexed by seat, it holds the open combo: its moves with their pump cards, and its damage.
    open: [(Vec<(Play, u8)>, u64); 2],
}

impl LineTracker {
    pub(crate) fn note(&mut self, matchup: &Matchup, event: Event, counts: &mut [LineCounts; 2]) {
        match event {
            Event::Played { seat, play, role } => {
                if role != Role::Added {
                    self.close(matchup, seat, counts);
                }
                self.open[seat].0.push((play, 0));
            }
            Event::Pumped { seat, cards, .. } => {
                let last = self.open[seat].0.last_mut();
                last.into_iter().for_each(|(_, pumps)| *pumps += cards.len() as u8);
            }
            Event::Damaged {
                seat,
                amount,
                cause: Cause::Hit(_) | Cause::Pump(_) | Cause::Bonus(_),
                ..
            } => self.open[!seat].1 += u64::from(amount),
            Event::RoundBegan { .. } | Event::Ended { .. } => {
                Seat::BOTH.into_iter().for_each(|seat| self.close(matchup, seat, counts));
            }
            _ => {}
        }
    }

    fn close(&mut self, matchup: &Matchup, seat: Seat, counts: &mut [LineCounts; 2]) {
        let (moves, damage) = std::mem::take(&mut self.open[seat]);
        if !matches!(moves[..], [] | [(_, 0)]) {
            counts[seat].add(matchup.character(seat).line_notation(&moves), [1, damage]);
        }
    }
}
