//! What one match has taught one network, and the gradient that comes of it.

use std::ops::Range;

use super::curvature::Curvature;
use super::whitening::Whitening;
use crate::nn::{Inference, Net, Row, Slot, Vector, vectorised};

/// The share of a batch's mean error that is kept from the inputs. Each of the many that are
/// always on would correct it in full.
const CENTRING: f32 = 0.9;
/// The ridge term that is added when the hidden units are whitened.
const RIDGE: f32 = 0.1;

#[derive(Default)]
pub(super) struct Trajectory {
    samples: Vec<Sample>,
    inputs: Vec<Slot>,
    /// An alternative's slots, and the gradient for its logit.
    gradients: Vec<([Slot; 4], f32)>,
}

struct Sample {
    hidden: Row,
    group: u8,
    inputs: Range<usize>,
    gradients: Range<usize>,
}

impl Trajectory {
    /// Notes a decision that the network has evaluated, with a gradient for some of its alternatives.
    pub(super) fn record(
        &mut self,
        decision: &Inference,
        gradients: impl Iterator<Item = (usize, f32)>,
    ) {
        let (inputs, first) = (self.inputs.len(), self.gradients.len());
        self.gradients
            .extend(gradients.map(|(index, slope)| (decision.alternatives()[index].slots, slope)));
        self.inputs.extend_from_slice(decision.inputs());
        let (inputs, gradients) = (inputs..self.inputs.len(), first..self.gradients.len());
        self.samples.push(Sample {
            hidden: decision.hidden,
            group: decision.group,
            inputs,
            gradients,
        });
    }

    /// The gradients so far. Those of the critic are filled in once the match is over.
    pub(super) fn gradients_mut(&mut self) -> impl DoubleEndedIterator<Item = &mut f32> {
        self.gradients.iter_mut().map(|(_, slope)| slope)
    }
}

/// A sum of vectors for each of a few out of many numbers, in the order of first use.
#[derive(Default)]
pub(super) struct Gradient {
    /// For each number, this is one more than its place in `numbers`, or 0 if it has none.
    places: Vec<u32>,
    numbers: Vec<u32>,
    sums: Vec<Vector>,
    /// With K-FAC, this makes the gradient of the inputs.
    curvature: Option<Box<Curvature>>,
}

impl Gradient {
    pub(super) fn new(numbers: usize) -> Gradient {
        Gradient { places: vec![0; numbers], ..Gradient::default() }
    }

    pub(super) fn with_curvature(self) -> Gradient {
        Gradient { curvature: Some(Box::default()), ..self }
    }

    /// Adds what `trajectories` say of each slot of `net`.
    pub(super) fn learn<'t>(
        &mut self,
        net: &Net,
        trajectories: impl Iterator<Item = &'t Trajectory> + Clone,
    ) {
        for group in 0..Inference::GROUPS {
            let samples = trajectories
                .clone()
                .flat_map(|trajectory| trajectory.samples.iter().map(move |it| (trajectory, it)));
            let samples: Vec<_> = samples.filter(|(_, sample)| sample.group == group).collect();
            if !samples.is_empty() {
                backpropagate(net, &samples, self);
            }
        }
        if let Some(mut curvature) = self.curvature.take() {
            curvature.finish(self);
            self.curvature = Some(curvature);
        }
    }

    #[inline(always)]
    pub(super) fn add(&mut self, number: usize, vector: &Vector, scale: f32) {
        if self.places[number] == 0 {
            self.numbers.push(number as u32);
            self.sums.push(Vector::ZERO);
            self.places[number] = self.sums.len() as u32;
        }
        self.sums[self.places[number] as usize - 1].add_scaled(vector, scale);
    }

    #[inline(always)]
    pub(super) fn iter(&self) -> impl Iterator<Item = (usize, &Vector)> {
        self.numbers.iter().map(|&number| number as usize).zip(&self.sums)
    }

    pub(super) fn clear(&mut self) {
        self.numbers.drain(..).for_each(|number| self.places[number as usize] = 0);
        self.sums.clear();
    }
}

vectorised! {
    fn backpropagate(net: &Net, samples: &[(&Trajectory, &Sample)], gradient: &mut Gradient) {
        let mut whitening = Whitening::default();
        for (_, sample) in samples {
            whitening.add(&sample.hidden);
        }
        whitening.invert(RIDGE);
        let (mut backs, mut total) = (Vec::with_capacity(samples.len()), Vector::ZERO);
        for (trajectory, sample) in samples {
            let (white, mut back) = (whitening.apply(&sample.hidden), Vector::ZERO);
            for (slots, slope) in &trajectory.gradients[sample.gradients.clone()] {
                back.add_scaled(&net.output_row(*slots).real(), *slope);
                for slot in slots {
                    gradient.add(slot.index(), &white, *slope);
                }
            }
            let back = Vector::from_fn(|unit| if sample.hidden.is_sloped(unit) { back.0[unit] } else { 0.0 });
            total.add_scaled(&back, 1.0);
            backs.push(back);
        }
        for ((trajectory, sample), mut back) in samples.iter().zip(backs) {
            let inputs = &trajectory.inputs[sample.inputs.clone()];
            if let Some(curvature) = &mut gradient.curvature {
                curvature.add(inputs, &back);
                continue;
            }
            back.add_scaled(&total, -CENTRING / samples.len() as f32);
            for slot in inputs {
                gradient.add(slot.index(), &back, 1.0);
            }
        }
    }
}
