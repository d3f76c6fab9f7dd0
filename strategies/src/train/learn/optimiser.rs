//! RMSProp with one scale for each named row, and the average of each row over time.

use super::trajectory::Gradient;
use crate::features::{CRITIC_PREFIX, OUTPUT_PREFIX};
use crate::nn::{Reader, Recipe, Vector, Weights, is_of_one_matchup, vectorised, write_text};

/// The share of a row's mean square that each update replaces.
const RMS_DECAY: f32 = 0.01;
/// Added to a row's scale, so that a row that hardly matters does not leap at noise.
const DAMPING: f32 = 0.003;
/// After so many updates, the rate of a row has fallen by the root of two.
const SLOWING: f32 = 3000.0;
/// Keeps weights that nothing holds in place from drifting off, as a share of the rate.
const WEIGHT_DECAY: f32 = 0.04;
/// How much faster the policy's output rows learn, which whitening allows.
const OUTPUT_RATE: f32 = 5.0;

/// How far one update goes.
#[derive(Clone, Copy, Debug)]
pub(super) struct LearningRates {
    pub(super) policy: f32,
    pub(super) critic: f32,
    /// How many times as fast a policy's rows for one matchup learn.
    pub(super) matchup_pace: f32,
    pub(super) averaging_power: f32,
    /// Whether the gradient of the input rows has been scaled already.
    pub(super) is_natural: bool,
}

#[derive(Clone, Copy)]
enum RowRole {
    Input,
    Output,
    Critic,
}

/// What is known of one row.
#[derive(Clone, Copy)]
struct RowStatistics {
    role: RowRole,
    is_of_one_matchup: bool,
    updates: u32,
    mean_square: f32,
}

pub(super) struct Optimiser {
    weights: Weights,
    /// How many of the rows came from a trained policy.
    inherited: usize,
    statistics: Vec<RowStatistics>,
    averages: Vec<Vector>,
    gradient: Gradient,
}

impl Optimiser {
    pub(super) fn new(weights: Weights, inherited: usize) -> Optimiser {
        let statistic = |(name, _): (&str, _)| {
            let role = match name.split('/').next() {
                Some(CRITIC_PREFIX) => RowRole::Critic,
                Some(OUTPUT_PREFIX) => RowRole::Output,
                _ => RowRole::Input,
            };
            RowStatistics {
                role,
                is_of_one_matchup: is_of_one_matchup(name),
                updates: 0,
                mean_square: 0.0,
            }
        };
        Optimiser {
            inherited,
            statistics: weights.iter().map(statistic).collect(),
            averages: weights.rows().to_vec(),
            gradient: Gradient::new(weights.rows().len()),
            weights,
        }
    }

    /// The rows as they are now.
    pub(super) fn rows(&self) -> &[Vector] {
        self.weights.rows()
    }

    pub(super) fn averages(&self) -> &[Vector] {
        &self.averages
    }

    /// The average rows, without those that no match has used. As in any regret minimisation, it
    /// is the average that nears an equilibrium. The critic's rows for one matchup are left out
    /// too: they are many, and soon learned again.
    pub(super) fn average(&self) -> Weights {
        let is_known = |row: usize| row < self.inherited || self.statistics[row].updates > 0;
        let rows = self.weights.iter().enumerate().filter(|&(row, _)| is_known(row));
        let is_kept = |name: &str| !(name.starts_with(CRITIC_PREFIX) && is_of_one_matchup(name));
        rows.map(|(row, (name, _))| (name, self.averages[row])).filter(|it| is_kept(it.0)).collect()
    }

    /// Passes the gradient of each slot on to the rows that it is made of.
    pub(super) fn add(&mut self, recipe: &Recipe, slots: &Gradient) {
        spread(recipe, slots, &mut self.gradient);
    }

    /// Applies all that has been added.
    pub(super) fn update(&mut self, rates: LearningRates) {
        ascend(self, rates);
        self.gradient.clear();
    }

    /// Writes each row that has changed.
    pub(super) fn write(&self, out: &mut Vec<u8>) {
        let rows = self.weights.iter().zip(&self.averages).zip(&self.statistics);
        for (((name, row), average), statistic) in
            rows.filter(|(_, statistic)| statistic.updates > 0)
        {
            write_text(out, name);
            out.extend(statistic.updates.to_le_bytes());
            let numbers = [&statistic.mean_square].into_iter().chain(&row.0).chain(&average.0);
            out.extend(numbers.flat_map(|number| number.to_le_bytes()));
        }
    }

    /// Reads what [`Optimiser::write`] wrote, for an optimiser that was set up in the same way.
    pub(super) fn read(&mut self, reader: &mut Reader) -> Option<()> {
        while !reader.is_empty() {
            let row = self.weights.find(reader.text()?)? as usize;
            let statistic = &mut self.statistics[row];
            (statistic.updates, statistic.mean_square) = (reader.whole()?, reader.real()?.abs());
            reader.reals(&mut self.weights.rows_mut()[row].0)?;
            reader.reals(&mut self.averages[row].0)?;
        }
        Some(())
    }
}

vectorised! {
    fn spread(recipe: &Recipe, slots: &Gradient, rows: &mut Gradient) {
        for (slot, vector) in slots.iter() {
            let vector = recipe.align(slot, vector);
            for &(row, share) in recipe.terms(slot) {
                rows.add(row as usize, &vector, share);
            }
        }
    }
}

vectorised! {
    fn ascend(optimiser: &mut Optimiser, rates: LearningRates) {
        let Optimiser { weights, statistics, averages, gradient, .. } = optimiser;
        for (row, vector) in gradient.iter() {
            let statistic = &mut statistics[row];
            statistic.updates = statistic.updates.saturating_add(1);
            let updates = statistic.updates as f32;
            let forgetting = RMS_DECAY.max(1.0 / updates);
            statistic.mean_square += forgetting * (vector.mean_square() - statistic.mean_square);
            let pace = if statistic.is_of_one_matchup { rates.matchup_pace } else { 1.0 };
            let (rate, factor) = match statistic.role {
                RowRole::Input => (pace * rates.policy, 1.0),
                RowRole::Output => (pace * rates.policy, OUTPUT_RATE),
                RowRole::Critic => (rates.critic, 1.0),
            };
            let rate = rate / (1.0 + updates / SLOWING).sqrt();
            let (keep, step) = match statistic.role {
                RowRole::Input if rates.is_natural => (1.0, rate),
                _ => (1.0 - rate * WEIGHT_DECAY, rate * factor / (statistic.mean_square.sqrt() + DAMPING)),
            };
            let (now, average) = (&mut weights.rows_mut()[row], &mut averages[row]);
            *now = Vector::from_fn(|unit| keep * now.0[unit] + step * vector.0[unit]);
            average.add_scaled(&now.minus(average), rates.averaging_power / (rates.averaging_power + updates));
        }
    }
}
