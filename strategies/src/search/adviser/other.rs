//! Advice on a decision that is not solved, such as a combo, a bluff or a power-up.

use yomi_engine::internal::{GameExt, sample_holding};
use yomi_engine::{CardSet, Game, Play, Silent, View, Zone};
use yomi_trials::Stream;
use yomi_trials::internal::is_stop_requested;

use super::trials::Trials;
use super::{Adviser, Appraisal, Care};
use crate::agent::Luck;
use crate::search::range::{Hand, spread};
use crate::search::solver::sample_range;

/// The least weight of a hand or a card, so that there is a sample whatever the opponent has done.
const LEAST_WEIGHT: f32 = 1e-4;
/// By how much win rate an option must beat the network's mix to be advised in its place. Less than
/// this could be the critic's error.
const CLEAR_LEAD: f64 = 0.02;

impl Adviser {
    pub(super) fn appraise_other(
        &mut self,
        view: &View,
        care: Care,
        stream: &mut Stream,
    ) -> Appraisal {
        let candidates = self.candidates(view);
        let is_guess = self.room.is_guess;
        let worlds = self.worlds(view, care.solves * Adviser::samples(self.effort), stream);
        let (forecast, room) = (&self.reading.forecast, &mut *self.room);
        let mut trials = Trials::new(forecast, self.seat, candidates);
        for world in worlds.iter().take_while(|_| !is_stop_requested()) {
            trials.add(world, None, stream, room, |game, candidate, seed, room| {
                let mut stream = Stream::new(seed);
                game.play(candidate.action, &mut Luck::from_stream(&mut stream), &mut Silent)
                    .expect("a sample offers the same actions");
                forecast.play_past(game, view.round(), [None; 2], stream.next_u64(), room);
            });
        }
        let appraisal = trials.appraisal([0; 2], false);
        // In a guess, to take the best answer to our own model of the opponent would be unsound.
        if is_guess { appraisal } else { with_clear_best(appraisal) }
    }

    /// Whole matches that `view` could be of.
    fn worlds<'m>(
        &mut self,
        view: &View<'_, 'm>,
        count: u32,
        stream: &mut Stream,
    ) -> Vec<Game<'m>> {
        let (hands, mut luck) = (self.hands_kept(view, count, stream), Luck::from_stream(stream));
        let worlds = Vec::from_iter(hands.iter().map(|&it| sample_holding(view, it, &mut luck)));
        let foe = !self.seat;
        if view.player(foe).count(Zone::FaceDown) == 0 {
            return worlds;
        }
        // A face-down card is a Joker far more often than any card of the hand is.
        let mut laid = Vec::new();
        for (place, mut asked) in worlds.iter().copied().enumerate() {
            asked.ask_for_face_down(foe);
            let view = asked.view().expect("a question has been put");
            for (action, _, chance) in self.reading.forecast.mix(&view, None, &mut self.room).iter()
            {
                laid.extend(action.as_card().map(|card| ((place, card), chance.max(LEAST_WEIGHT))));
            }
        }
        let world = |(place, card)| {
            let mut world: Game = worlds[place];
            world.lay_instead(foe, card);
            world
        };
        spread(laid.into_iter(), worlds.len(), stream).into_iter().map(world).collect()
    }

    /// Samples the unseen cards that the opponent had at the last combat card, in the light of the
    /// card that they then played. What they have done since only takes cards away.
    fn hands_kept(&mut self, view: &View, count: u32, stream: &mut Stream) -> Vec<CardSet> {
        if self.belief.rounds() == 0 {
            return vec![CardSet::EMPTY; count as usize];
        }
        let (forecast, matchup, foe) = (&self.reading.forecast, view.matchup(), !self.seat);
        let range =
            sample_range(&mut self.belief, forecast, matchup, foe, count, stream, &mut self.room);
        let Some(revealed) = self.revealed else {
            return spread(range.iter().map(|it| (it.unseen, 1.0)), count as usize, stream);
        };
        let was_unseen = self.belief.world(matchup).player(foe).unseen().contains(revealed.card());
        let kept = |hand: &Hand| {
            let of_rank = (hand.unseen & CardSet::of_rank(revealed.rank())).when(was_unseen);
            let played = (of_rank & revealed.card()).first().or(of_rank.first());
            (hand.unseen - CardSet::from(played), chance_of(hand, revealed).max(LEAST_WEIGHT))
        };
        spread(range.iter().map(kept), count as usize, stream)
    }
}

/// How likely `hand` is to be played as the rank and face of `play`.
fn chance_of(hand: &Hand, play: Play) -> f32 {
    let is_it = |&class: &usize| {
        let own = hand.actions[class].and_then(|action| action.as_play());
        own.is_some_and(|own| (own.rank(), own.face()) == (play.rank(), play.face()))
    };
    hand.classes().filter(is_it).map(|class| hand.chances[class]).sum()
}

/// Advises one option alone if it surely wins, or is clearly better than the network's mix.
fn with_clear_best(mut appraisal: Appraisal) -> Appraisal {
    let usual = appraisal.win_rate();
    let clear = appraisal.candidates.iter().rev().filter(|it| {
        it.wins_at_once && usual < 1.0 - 1e-9
            || it.win_rate - it.relative_margin > usual + CLEAR_LEAD
    });
    if let Some(best) = clear.max_by(|one, other| one.win_rate.total_cmp(&other.win_rate)) {
        let best = best.action;
        for candidate in &mut appraisal.candidates {
            candidate.probability = f64::from(u8::from(candidate.action == best));
        }
    }
    appraisal.sorted()
}
