//! Advice on any decision: a sound mix, and what each option is worth.
//!
//! A `combat` card is solved for both sides, or solved `exact`ly if the game is small. At `other`
//! decisions the mix is the network's. Either way the options are then played out against samples
//! of what the player cannot see, and those `trials` are summed up in an `appraisal`.

mod appraisal;
mod combat;
mod exact;
mod other;
mod trials;

pub use appraisal::{Appraisal, Basis, Candidate, OpposingCard};

use std::sync::Arc;

use yomi_engine::{Action, Event, Matchup, Play, Prompt, Seat, Sighting, View};
use yomi_trials::{Key, Stream};

use super::belief::{Belief, Manner, Reading};
use super::forecast::Forecast;
use super::solver::DEFAULT_EFFORT;
use crate::nn::Inference;
use crate::policy::Policy;

/// Steps of the belief in each round that is passed over. They keep its guesses likely.
const SETTLING: usize = 60;

/// How much work one appraisal may take.
#[derive(Clone, Copy, Debug)]
pub struct Care {
    /// The mix is the mean of so many solves, and the samples grow with it.
    pub solves: u32,
    /// Whether a small game is solved exactly.
    pub may_be_exact: bool,
}

/// Follows one side of one match. It knows only that player's views and sightings.
pub struct Adviser {
    policy: Policy,
    usual: Arc<Reading>,
    /// That, or what a rehearsal has made of it for this round.
    reading: Arc<Reading>,
    belief: Belief,
    /// `None` to advise the network's own mix.
    effort: Option<u32>,
    seat: Seat,
    key: Key,
    decisions: u64,
    /// The opposing combat card of the round that the belief has reached, once it has turned up.
    revealed: Option<Play>,
    room: Box<Inference>,
}

impl Adviser {
    /// It advises as `solver` plays with this `effort`, or without one as `cfr` does. The result is
    /// `None` unless `policy` is a network.
    pub fn new(
        policy: &Policy,
        effort: Option<u32>,
        matchup: &Matchup,
        seat: Seat,
        seed: u64,
    ) -> Option<Adviser> {
        let forecast = Forecast::new([policy; 2], seat, matchup)?;
        let reading = Arc::new(Reading { forecast, manners: [Manner::Shuffling; 2] });
        let (belief, key) =
            (Belief::new(reading.clone(), seat), Key::new(seed).with_text("advice"));
        let (decisions, revealed, room) = Default::default();
        let (policy, usual) = (policy.clone(), reading.clone());
        Some(Adviser {
            policy,
            usual,
            reading,
            belief,
            effort,
            seat,
            key,
            decisions,
            revealed,
            room,
        })
    }

    /// Notes something that the player has seen.
    pub fn see(&mut self, sighting: Sighting) {
        if let Sighting::Whole(Event::Revealed { seat, play, .. }) = sighting
            && seat != self.seat
        {
            self.revealed = self.revealed.or(play);
        }
        self.belief.see(sighting);
    }

    /// Notes one of the player's decisions, without weighing it.
    pub fn pass_over(&mut self, view: &View) {
        self.reach(view);
    }

    /// Brings the belief up to `view`, and gives the luck to think about it with.
    fn reach(&mut self, view: &View) -> Stream {
        self.decisions += 1;
        let mut stream = self.key.with(self.decisions).stream();
        if is_blind(view) {
            self.belief.reach(view, &mut stream);
            (self.revealed, self.reading) = (None, self.usual.clone());
            for seat in Seat::BOTH {
                self.belief.hands(view.matchup(), seat, SETTLING, &mut stream);
            }
        }
        stream
    }

    /// Weighs the options of one of the player's decisions.
    pub fn appraise(&mut self, view: &View, care: Care) -> Appraisal {
        let stream = &mut self.reach(view);
        if !is_blind(view) {
            return self.appraise_other(view, care, stream);
        }
        let exact = care.may_be_exact.then(|| self.appraise_exactly(view, stream)).flatten();
        exact.unwrap_or_else(|| self.appraise_combat_card(view, care, stream))
    }

    /// The samples that go with each solve of this `effort`.
    pub fn samples(effort: Option<u32>) -> u32 {
        effort.unwrap_or(DEFAULT_EFFORT)
    }

    /// The real options of `view`, with the network's mix. Cards that come to the same are one.
    fn candidates(&mut self, view: &View) -> Vec<Candidate> {
        let forecast = &self.reading.forecast;
        let mix = forecast.mix(view, None, &mut self.room);
        let mut all = Vec::from_iter(mix.iter().map(|(action, _, chance)| {
            Candidate::new(action, forecast.equals(view, action).collect(), chance.into())
        }));
        // Of two cards that are alike, the network offers only one that the opponent has seen.
        for action in view.legal().iter() {
            let is_like = |it: &&mut Candidate| are_alike(view, it.action, action);
            if !all.iter().any(|it| it.equals.contains(&action)) {
                match all.iter_mut().find(is_like) {
                    Some(candidate) => candidate.equals.push(action),
                    None => all.push(Candidate::new(action, vec![action], 0.0)),
                }
            }
        }
        all
    }
}

/// Whether `view` asks for a combat card that both players choose unseen. A hand of one card counts
/// too, though `solver` passes it over: whether it was asked would depend on that card.
fn is_blind(view: &View) -> bool {
    view.prompt() == Prompt::CombatCard && !view.has_command()
}

fn are_alike(view: &View, one: Action, other: Action) -> bool {
    let owner = if view.prompt().is_about_opposing_cards() { !view.owner() } else { view.owner() };
    one.as_play().zip(other.as_play()).is_some_and(|(one, other)| {
        one.face() == other.face() && view.matchup().are_alike(owner, [one.card(), other.card()])
    })
}
