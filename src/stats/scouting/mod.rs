//! How both sides of one matchup play, in the detail that a guide needs.

mod scout;
mod spot;
mod worth;

pub(crate) use scout::Scout;
pub(crate) use spot::Spot;
pub(crate) use worth::{Worth, Worths};

use std::collections::HashMap;

use yomi_engine::{Ability, CardSet, Kind, Play, Rank, Seat};

use super::{LineCounts, Outcomes};

/// The play that stands for all of one rank and face.
pub(crate) fn class_of(play: Play) -> Play {
    Play::new(CardSet::of_rank(play.rank()).first().unwrap_or(play.card()), play.face())
}

/// Something that one side may do or meet. Each has its cases, in some of which it comes true.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Fact {
    /// The combat card is of this kind. Only its true cases are counted.
    Reveals(Spot, Kind),
    /// The combat card has this rank and face. Only its true cases are counted.
    Plays(Play),
    /// This card wins the combat, while the *opponent* is in this spot. It and the next are counted
    /// with at most one Ace in hand, or else a card would get the credit for the super after it.
    Answers(Spot, Play),
    /// The first card wins the combat against the opponent's second, with both standing.
    Beats(Play, Play),
    /// With a set to trade, the player powers up.
    PowersUp(Spot),
    /// With a set of this rank, the player trades it.
    Trades(Rank),
    /// Free to lay a card face down and holding no Joker, the player bluffs.
    Bluffs(Spot),
    /// Free to lay a card face down and holding a Joker, the player lays that.
    Rewinds(Spot),
    /// A card that the player lays face down is a Joker.
    LaysJoker(Spot),
    /// The player hits back or adds to a combo, into the face-down card of an *opponent* in this spot.
    GoesOn(Spot),
    /// In a round in which an ability is offered, the player uses it.
    Uses(Ability, Spot),
    /// An ability takes effect. Only its true cases are counted.
    TakesEffect(Ability),
}

/// How often a [`Fact`] came true.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Mean {
    pub(crate) cases: u64,
    pub(crate) hits: u64,
    /// For a combat: the life that the player gained on the opponent in those rounds.
    pub(crate) life: i64,
}

impl Mean {
    pub(crate) fn rate(self) -> f64 {
        self.hits as f64 / self.cases as f64
    }

    pub(crate) fn life_per_case(self) -> f64 {
        self.life as f64 / self.cases as f64
    }

    fn add(&mut self, other: Mean) {
        self.cases += other.cases;
        self.hits += other.hits;
        self.life += other.life;
    }
}

/// All that has been counted. Its sums of worth are floats, so blocks must be merged in order.
#[derive(Clone, Debug, Default)]
pub(crate) struct Scouting {
    pub(crate) outcomes: Outcomes,
    /// These three are indexed by seat.
    pub(crate) lines: [LineCounts; 2],
    pub(crate) worths: [Worths; 2],
    facts: [HashMap<Fact, Mean>; 2],
}

impl Scouting {
    pub(crate) fn get(&self, seat: Seat, fact: Fact) -> Mean {
        self.facts[seat].get(&fact).copied().unwrap_or_default()
    }

    fn count(&mut self, seat: Seat, fact: Fact, is_true: bool) {
        self.add(seat, fact, Mean { cases: 1, hits: is_true.into(), life: 0 });
    }

    fn add(&mut self, seat: Seat, fact: Fact, mean: Mean) {
        self.facts[seat].entry(fact).or_default().add(mean);
    }

    pub(crate) fn merge(&mut self, other: Scouting) {
        self.outcomes.merge(&other.outcomes);
        for ((seat, lines), facts) in Seat::BOTH.into_iter().zip(other.lines).zip(other.facts) {
            self.lines[seat].merge(lines);
            self.worths[seat].merge(&other.worths[seat]);
            facts.into_iter().for_each(|(fact, mean)| self.add(seat, fact, mean));
        }
    }
}
