//! Counterfactual regret minimisation, one iteration at a time.

use std::convert::identity;

use yomi_engine::Seat;
use yomi_trials::{Key, Stream};

use super::algorithm::Algorithm;
use super::full::FullPass;
use super::sampled::SampledPass;
use super::tables::RegretTables;
use super::{Profile, Tree};

/// A run of one [`Algorithm`] on one [`Tree`]. It gives the same bits on every machine.
#[derive(Clone, Debug)]
pub struct Solver<'t, S> {
    tree: &'t Tree<S>,
    algorithm: Algorithm,
    iterations: u64,
    tables: RegretTables,
    sweep: FullPass,
    stream: Stream,
    values: Vec<f64>,
}

impl<'t, S> Solver<'t, S> {
    /// Starts from the uniform policy. Only the sampled algorithms read `seed`.
    pub fn new(tree: &'t Tree<S>, algorithm: Algorithm, seed: u64) -> Solver<'t, S> {
        let tables = RegretTables::new(&tree.sequences);
        let sweep = FullPass::new(&tree.sequences, &tables);
        let stream = Key::new(seed).with_text("solve").stream();
        Solver { tree, algorithm, iterations: 0, tables, sweep, stream, values: Vec::new() }
    }

    /// Improves A's policy, and then B's against the result.
    pub fn iterate(&mut self) {
        self.iterations += 1;
        let t = self.iterations as f64;
        for seat in Seat::BOTH {
            match self.algorithm {
                Algorithm::Cfr => self.sweep(seat, 1.0, identity),
                Algorithm::CfrPlus => self.sweep(seat, t, |regret| regret.max(0.0)),
                Algorithm::Discounted => {
                    // Unlike `powf`, a square root is rounded alike everywhere.
                    let kept = t * t.sqrt() / (t * t.sqrt() + 1.0);
                    self.sweep(seat, t * t, |regret| {
                        regret * if regret > 0.0 { kept } else { 0.5 }
                    });
                }
                Algorithm::External => _ = self.sampler(seat).external(0),
                Algorithm::Outcome => _ = self.sampler(seat).outcome(0, 1.0),
            }
        }
    }

    /// How many iterations have been done.
    pub fn iterations(&self) -> u64 {
        self.iterations
    }

    /// The average of its policies so far, which is what approaches an equilibrium.
    pub fn average(&self) -> Profile<'t, S> {
        Profile::in_proportion(self.tree, &self.tables.average)
    }

    fn sweep(&mut self, seat: Seat, weight: f64, discount: impl Fn(f64) -> f64) {
        self.sweep.pass(&self.tree.sequences, &mut self.tables, seat, weight, discount);
    }

    fn sampler(&mut self, learner: Seat) -> SampledPass<'_> {
        let Solver { tree, tables, stream, values, .. } = self;
        SampledPass {
            nodes: &tree.nodes,
            sequences: &tree.sequences,
            tables,
            stream,
            values,
            learner,
        }
    }
}
