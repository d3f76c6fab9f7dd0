//! RMSProp with one scale for each named row, and the average of each row over time.

use super::CRITIC_PREFIX;
use super::tape::Gradient;
use crate::cfr::OUTPUT_PREFIX;
use crate::net::{Recipe, Vector, Weights, is_of_one_matchup, vectorised};
use crate::policy::body::{Reader, write_text};

/// The share of a row's mean square that each update replaces.
const FORGETTING: f32 = 0.01;
/// Added to a row's scale, so that a row that hardly matters does not leap at noise.
const DAMPING: f32 = 0.003;
/// After so many updates, the rate of a row has fallen by the root of two.
const SLOWING: f32 = 3000.0;
/// Keeps weights that nothing holds in place from drifting off, as a share of the rate.
const DECAY: f32 = 0.04;
/// How much faster the policy's output rows learn, which whitening allows.
const OUTPUT_HASTE: f32 = 5.0;

/// How far one update goes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pace {
    pub(super) policy: f32,
    pub(super) critic: f32,
    pub(super) recency: f32,
    /// Whether the gradient of the input rows has been scaled already.
    pub(super) is_natural: bool,
}

#[derive(Clone, Copy)]
enum Role {
    Input,
    Output,
    Critic,
}

/// What is known of one row.
#[derive(Clone, Copy)]
struct History {
    role: Role,
    updates: u32,
    mean_square: f32,
}

pub(super) struct Optimiser {
    weights: Weights,
    /// How many of the rows came from a trained policy.
    inherited: usize,
    histories: Vec<History>,
    averages: Vec<Vector>,
    gradient: Gradient,
}

impl Optimiser {
    pub(super) fn new(weights: Weights, inherited: usize) -> Optimiser {
        let history = |(name, _): (&str, _)| {
            let role = match name.split('/').next() {
                Some(CRITIC_PREFIX) => Role::Critic,
                Some(OUTPUT_PREFIX) => Role::Output,
                _ => Role::Input,
            };
            History { role, updates: 0, mean_square: 0.0 }
        };
        Optimiser {
            inherited,
            histories: weights.iter().map(history).collect(),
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
        let is_known = |row: usize| row < self.inherited || self.histories[row].updates > 0;
        let rows = self.weights.iter().enumerate().filter(|&(row, _)| is_known(row));
        let is_kept = |name: &str| !(name.starts_with(CRITIC_PREFIX) && is_of_one_matchup(name));
        rows.map(|(row, (name, _))| (name, self.averages[row])).filter(|it| is_kept(it.0)).collect()
    }

    /// Passes the gradient of each slot on to the rows that it is made of.
    pub(super) fn add(&mut self, recipe: &Recipe, slots: &Gradient) {
        spread(recipe, slots, &mut self.gradient);
    }

    /// Applies all that has been added.
    pub(super) fn update(&mut self, pace: Pace) {
        ascend(self, pace);
        self.gradient.clear();
    }

    /// Writes each row that has changed.
    pub(super) fn write(&self, out: &mut Vec<u8>) {
        let rows = self.weights.iter().zip(&self.averages).zip(&self.histories);
        for (((name, row), average), history) in rows.filter(|(_, history)| history.updates > 0) {
            write_text(out, name);
            out.extend(history.updates.to_le_bytes());
            let numbers = [&history.mean_square].into_iter().chain(&row.0).chain(&average.0);
            out.extend(numbers.flat_map(|number| number.to_le_bytes()));
        }
    }

    /// The inverse, for an optimiser that was set up in the same way.
    pub(super) fn read(&mut self, reader: &mut Reader) -> Option<()> {
        while !reader.is_empty() {
            let row = self.weights.find(reader.text()?)? as usize;
            let history = &mut self.histories[row];
            (history.updates, history.mean_square) = (reader.whole()?, reader.real()?.abs());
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
    fn ascend(optimiser: &mut Optimiser, pace: Pace) {
        let Optimiser { weights, histories, averages, gradient, .. } = optimiser;
        for (row, vector) in gradient.iter() {
            let history = &mut histories[row];
            history.updates = history.updates.saturating_add(1);
            let updates = history.updates as f32;
            let forgetting = FORGETTING.max(1.0 / updates);
            history.mean_square += forgetting * (vector.mean_square() - history.mean_square);
            let (rate, haste) = match history.role {
                Role::Input => (pace.policy, 1.0),
                Role::Output => (pace.policy, OUTPUT_HASTE),
                Role::Critic => (pace.critic, 1.0),
            };
            let rate = rate / (1.0 + updates / SLOWING).sqrt();
            let (keep, step) = match history.role {
                Role::Input if pace.is_natural => (1.0, rate),
                _ => (1.0 - rate * DECAY, rate * haste / (history.mean_square.sqrt() + DAMPING)),
            };
            let (now, average) = (&mut weights.rows_mut()[row], &mut averages[row]);
            *now = Vector::from_fn(|unit| keep * now.0[unit] + step * vector.0[unit]);
            average.add_scaled(&now.minus(average), pace.recency / (pace.recency + updates));
        }
    }
}
