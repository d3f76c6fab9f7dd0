//! What one match has taught one network, and the gradient that comes of it.

use std::ops::Range;

use super::curvature::Curvature;
use super::whitening::Whitening;
use crate::net::{Decision, Net, Row, Slot, Vector, vectorised};

/// The share of a batch's mean error that is kept from the inputs. Each of the many that are
/// always on would correct it in full.
const CENTRING: f32 = 0.9;
/// For whitening the hidden units.
const RIDGE: f32 = 0.1;

#[derive(Default)]
pub(super) struct Tape {
    lessons: Vec<Lesson>,
    inputs: Vec<Slot>,
    /// An alternative's slots, and how hard its logit is pushed up.
    pushes: Vec<([Slot; 4], f32)>,
}

struct Lesson {
    hidden: Row,
    group: u8,
    inputs: Range<usize>,
    pushes: Range<usize>,
}

impl Tape {
    /// Notes a decision that the network has evaluated, with a push for some of its alternatives.
    pub(super) fn record(
        &mut self,
        decision: &Decision,
        pushes: impl Iterator<Item = (usize, f32)>,
    ) {
        let (inputs, first) = (self.inputs.len(), self.pushes.len());
        self.pushes
            .extend(pushes.map(|(index, push)| (decision.alternatives()[index].slots, push)));
        self.inputs.extend_from_slice(decision.inputs());
        let (inputs, pushes) = (inputs..self.inputs.len(), first..self.pushes.len());
        self.lessons.push(Lesson {
            hidden: decision.hidden,
            group: decision.group,
            inputs,
            pushes,
        });
    }

    /// The pushes so far, to be corrected with hindsight.
    pub(super) fn pushes_mut(&mut self) -> impl DoubleEndedIterator<Item = &mut f32> {
        self.pushes.iter_mut().map(|(_, push)| push)
    }
}

/// A sum of vectors for each of a few out of many numbers, in the order of first use.
#[derive(Default)]
pub(super) struct Gradient {
    /// By number: one more than its place in `numbers`, or 0.
    places: Vec<u32>,
    numbers: Vec<u32>,
    sums: Vec<Vector>,
    /// If there is one, it makes the gradient of the inputs.
    curvature: Option<Box<Curvature>>,
}

impl Gradient {
    pub(super) fn new(numbers: usize) -> Gradient {
        Gradient { places: vec![0; numbers], ..Gradient::default() }
    }

    pub(super) fn with_curvature(self) -> Gradient {
        Gradient { curvature: Some(Box::default()), ..self }
    }

    /// Adds what `tapes` say of each slot of `net`.
    pub(super) fn learn<'t>(&mut self, net: &Net, tapes: impl Iterator<Item = &'t Tape> + Clone) {
        for group in 0..Decision::GROUPS {
            let lessons =
                tapes.clone().flat_map(|tape| tape.lessons.iter().map(move |it| (tape, it)));
            let lessons: Vec<_> = lessons.filter(|(_, lesson)| lesson.group == group).collect();
            if !lessons.is_empty() {
                backpropagate(net, &lessons, self);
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
    fn backpropagate(net: &Net, lessons: &[(&Tape, &Lesson)], gradient: &mut Gradient) {
        let mut whitening = Whitening::default();
        for (_, lesson) in lessons {
            whitening.add(&lesson.hidden);
        }
        whitening.invert(RIDGE);
        let (mut backs, mut total) = (Vec::with_capacity(lessons.len()), Vector::ZERO);
        for (tape, lesson) in lessons {
            let (white, mut back) = (whitening.apply(&lesson.hidden), Vector::ZERO);
            for (slots, push) in &tape.pushes[lesson.pushes.clone()] {
                back.add_scaled(&net.output_row(*slots).real(), *push);
                for slot in slots {
                    gradient.add(slot.index(), &white, *push);
                }
            }
            let back = Vector::from_fn(|unit| if lesson.hidden.is_sloped(unit) { back.0[unit] } else { 0.0 });
            total.add_scaled(&back, 1.0);
            backs.push(back);
        }
        for ((tape, lesson), mut back) in lessons.iter().zip(backs) {
            let inputs = &tape.inputs[lesson.inputs.clone()];
            if let Some(curvature) = &mut gradient.curvature {
                curvature.add(inputs, &back);
                continue;
            }
            back.add_scaled(&total, -CENTRING / lessons.len() as f32);
            for slot in inputs {
                gradient.add(slot.index(), &back, 1.0);
            }
        }
    }
}
