//! What the adviser has found out about one decision.

use yomi_engine::{Action, CardSet, Play};

/// A decision's options, and what the opponent may hold and do. A win rate counts a draw as half.
#[derive(Clone, Debug)]
pub struct Appraisal {
    /// The likeliest comes first.
    pub candidates: Vec<Candidate>,
    /// The opponent's combat cards, the likeliest first. It is empty at any other decision.
    pub replies: Vec<OpposingCard>,
    /// Whole hands that the opponent may hold, each with its probability.
    pub hands: Vec<(CardSet, f64)>,
    /// How it was worked out.
    pub basis: Basis,
}

/// One option.
#[derive(Clone, Debug)]
pub struct Candidate {
    /// The action that stands for it.
    pub action: Action,
    /// All the legal actions that come to the same.
    pub(super) equals: Vec<Action>,
    /// Its share of the advised mix.
    pub probability: f64,
    /// The player's chance of the match after it.
    pub win_rate: f64,
    /// How far that is from the ends of its 95% interval, for the luck of sampling.
    pub margin: f64,
    /// The same for its difference from the whole mix, in which most of that luck cancels.
    pub relative_margin: f64,
    /// Whether it won within the round in every sample.
    pub wins_at_once: bool,
}

/// One rank and face that the opponent may play.
#[derive(Clone, Debug)]
pub struct OpposingCard {
    /// `None` if they have no choice.
    pub play: Option<Play>,
    /// How likely they are to play it.
    pub probability: f64,
    /// The player's win rate against it, for each of the candidates.
    pub win_rates: Vec<f64>,
}

/// The work behind an [`Appraisal`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Basis {
    /// The rest of the match was solved.
    Exact {
        /// The size of its tree.
        nodes: usize,
        /// The win rate that a best response would still gain.
        exploitability: f64,
    },
    /// The options were played out.
    Sampled {
        /// How many solves the mix is the mean of. With none, it is the network's.
        solves: u32,
        /// The pairs of hands in each.
        pairs: u32,
        /// How many opposing hands each option met. As many matches were played to their end.
        samples: usize,
    },
}

impl Candidate {
    pub(super) fn new(action: Action, equals: Vec<Action>, probability: f64) -> Candidate {
        let (win_rate, margin, relative_margin, wins_at_once) = Default::default();
        Candidate { action, equals, probability, win_rate, margin, relative_margin, wins_at_once }
    }
}

impl Appraisal {
    /// The player's chance of the match with the advised mix.
    pub fn win_rate(&self) -> f64 {
        self.candidates.iter().map(|it| it.probability * it.win_rate).sum()
    }

    /// The option that a legal `action` takes.
    ///
    /// # Panics
    /// If the action is not legal.
    pub fn candidate(&self, action: Action) -> &Candidate {
        self.candidates.iter().find(|it| it.equals.contains(&action)).expect("the action is legal")
    }

    /// Puts the likeliest first, and of those that are never played the best.
    pub(super) fn sorted(mut self) -> Appraisal {
        let merit = |&place: &usize| {
            let Candidate { probability, win_rate, .. } = self.candidates[place];
            (probability, win_rate)
        };
        let mut order = Vec::from_iter(0..self.candidates.len());
        order.sort_by(|one, other| {
            let (one, other) = (merit(one), merit(other));
            other.0.total_cmp(&one.0).then(other.1.total_cmp(&one.1))
        });
        for reply in &mut self.replies {
            reply.win_rates = order.iter().map(|&place| reply.win_rates[place]).collect();
        }
        self.candidates = order.iter().map(|&place| self.candidates[place].clone()).collect();
        self.replies.sort_by(|one, other| other.probability.total_cmp(&one.probability));
        self
    }
}
