//! One use of a network: the inputs that are on, and the alternatives to score.

use super::{CountBlock, LOGIT_ONE, Row, Slot};

/// More than any decision has; a power of two, so that an offer needs no check.
const MAX_ALTERNATIVES: usize = 256;

/// The most inputs that can be on at once.
const MAX_INPUTS: usize = 512;

/// Takes the input slots that are on.
pub(crate) trait Inputs: Sized {
    /// Takes no branch, where an `if` would often be mispredicted.
    fn push_if(&mut self, is_on: bool, slot: Slot);

    #[inline(always)]
    fn push(&mut self, slot: Slot) {
        self.push_if(true, slot);
    }

    /// For each place from `first` on, the slot of the count that is in its four bits of `counts`.
    #[inline(always)]
    fn push_counts(&mut self, block: CountBlock, counts: u64, first: usize) {
        block.push_each(counts, first, self);
    }
}

/// The input slots that are on, for learning from.
#[derive(Clone, Debug)]
pub(super) struct InputList {
    slots: [Slot; MAX_INPUTS],
    len: usize,
}

impl Inputs for InputList {
    #[inline(always)]
    fn push_if(&mut self, is_on: bool, slot: Slot) {
        self.slots[self.len % MAX_INPUTS] = slot;
        self.len += usize::from(is_on);
    }
}

/// Something for a network to evaluate.
pub(crate) trait Observation {
    fn inputs(&self, inputs: &mut impl Inputs);

    /// Offers at least one alternative.
    fn alternatives(&self, decision: &mut Inference);
}

/// An action, standing for any others that come to the same.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Alternative {
    /// The output slots that describe it, whose rows add up.
    pub(crate) slots: [Slot; 4],
    pub(crate) logit: i32,
    /// The game's number for it.
    pub(crate) action: u8,
    /// What a player could make a habit of, such as blocking or never powering up.
    pub(crate) habit: u8,
    /// Which of a few dozen moves it is, in a blind choice.
    pub(crate) class: u8,
}

impl Alternative {
    #[inline(always)]
    pub(crate) fn real_logit(&self) -> f32 {
        self.logit as f32 / LOGIT_ONE as f32
    }
}

/// Room for any decision, to be used again and again.
#[derive(Clone, Debug)]
pub(crate) struct Inference {
    pub(crate) hidden: Row,
    /// Whether good play has to mix here, as in the choice of a combat card.
    pub(crate) is_guess: bool,
    /// Whether both players make it at once.
    pub(crate) is_blind: bool,
    /// Whether it can open a line of play that both sides have to know, as an ability does.
    pub(crate) is_fork: bool,
    /// Decisions of one group have the same input slots. Under [`Inference::GROUPS`].
    pub(crate) group: u8,
    alternatives: [Alternative; MAX_ALTERNATIVES],
    len: usize,
    inputs: InputList,
}

impl Default for Inference {
    fn default() -> Inference {
        let alternatives = [Alternative::default(); MAX_ALTERNATIVES];
        Inference {
            hidden: Row::ZERO,
            is_guess: false,
            is_fork: false,
            is_blind: false,
            group: 0,
            alternatives,
            len: 0,
            inputs: InputList { slots: [Slot::NONE; MAX_INPUTS], len: 0 },
        }
    }
}

impl Inference {
    pub(crate) const GROUPS: u8 = 3;

    #[inline(always)]
    pub(super) fn list_alternatives(&mut self, observation: &impl Observation) {
        (self.is_guess, self.is_blind, self.is_fork) = (false, false, false);
        (self.group, self.len) = (0, 0);
        observation.alternatives(self);
    }

    #[inline(always)]
    pub(super) fn list_inputs(&mut self, observation: &impl Observation) {
        self.inputs.len = 0;
        observation.inputs(&mut self.inputs);
    }

    #[inline(always)]
    pub(crate) fn inputs(&self) -> &[Slot] {
        &self.inputs.slots[..self.inputs.len]
    }

    #[inline(always)]
    pub(crate) fn offer(&mut self, action: usize, [habit, class]: [u8; 2], slots: [Slot; 4]) {
        self.alternatives[self.len % MAX_ALTERNATIVES] =
            Alternative { action: action as u8, habit, class, slots, logit: 0 };
        self.len += 1;
    }

    #[inline(always)]
    pub(crate) fn alternatives(&self) -> &[Alternative] {
        &self.alternatives[..self.len]
    }

    #[inline(always)]
    pub(crate) fn alternatives_mut(&mut self) -> &mut [Alternative] {
        &mut self.alternatives[..self.len]
    }
}
