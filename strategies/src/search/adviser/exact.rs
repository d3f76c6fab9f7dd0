//! Advice on a combat card from solving the rest of the match, where that is small enough.
//!
//! Both hands are dealt again from what is public, since the opponent must not be taken to know
//! the player's cards. The advice is the solution's mix for the hand that the player really has.

use std::sync::Arc;

use yomi_engine::internal::GameExt;
use yomi_engine::{Action, CardSet, Game, Matchup, Prompt, Seat, View};
use yomi_trials::internal::is_stop_requested;
use yomi_trials::{Stop, Stream};

use super::trials::{Trial, summed_up, win_rate_of};
use super::{Adviser, Appraisal, Basis, Candidate};
use crate::agent::{Luck, fixed_luck};
use crate::solve::{Algorithm, Endgame, GameState, History, Profile, Solver, Tree, Turn, Walk};

/// These limits keep an exact solve to about a second.
const MAX_DEALS: usize = 500;
const MAX_NODES: u32 = 200_000;
const MAX_ITERATIONS: u32 = 3000;
/// The exploitability, in payoff, at which the solver stops, and above which it has failed.
const TARGET: f64 = 2e-5;
const TOLERANCE: f64 = 2e-3;
/// An action that is rarer than this is a trace of the solver's first iterations.
const TRACE: f64 = 1e-3;
/// Samples of the belief, from which each hand gets its weight.
const SAMPLES: usize = 4000;

/// The rest of a match, before or after its hidden cards are dealt.
#[derive(Clone)]
enum Subgame<'m> {
    Undealt(Arc<[(Game<'m>, f64)]>),
    /// The hands are those that were dealt.
    Dealt([CardSet; 2], Endgame<'m>),
}

impl<'m> GameState for Subgame<'m> {
    type Information = (CardSet, History);

    fn turn(&self) -> Turn {
        match self {
            Subgame::Undealt(deals) => Turn::Chance(deals.iter().map(|deal| deal.1).collect()),
            Subgame::Dealt(_, endgame) => endgame.turn(),
        }
    }

    fn after(&self, branch: usize) -> Subgame<'m> {
        match self {
            Subgame::Undealt(deals) => {
                let game = deals[branch].0;
                Subgame::Dealt(Seat::BOTH.map(|it| game.player(it).hand()), Endgame::at(game))
            }
            Subgame::Dealt(hands, endgame) => Subgame::Dealt(*hands, endgame.after(branch)),
        }
    }

    fn information(&self) -> (CardSet, History) {
        let Subgame::Dealt(hands, endgame) = self else { return Default::default() };
        (endgame.view().map_or(CardSet::EMPTY, |it| hands[it.seat()]), endgame.information())
    }
}

/// Every set of `size` of the `cards`, unless there are more than [`MAX_DEALS`].
fn subsets(cards: CardSet, size: u32) -> Option<Vec<CardSet>> {
    let mut sets = vec![CardSet::EMPTY];
    for (card, left) in cards.iter().zip((0..cards.len()).rev()) {
        let grown = sets.iter().flat_map(|&set| [set, set | card]);
        sets = grown.filter(|set| set.len() <= size && set.len() + left >= size).collect();
        if sets.len() > MAX_DEALS {
            return None;
        }
    }
    Some(sets)
}

impl Adviser {
    /// `None` if the rest of the match is too large to solve.
    pub(super) fn appraise_exactly(
        &mut self,
        view: &View,
        stream: &mut Stream,
    ) -> Option<Appraisal> {
        // Whether this is tried must not change the luck of the other method.
        let deals: Arc<[_]> = self.deals(view.matchup(), &mut stream.clone())?.into();
        let tree =
            Tree::within(Subgame::Undealt(deals.clone()), MAX_NODES, &Stop::default()).ok()?;
        let (profile, exploitability) = solved(&tree)?;
        let (walk, mut candidates) = (Walk::new(&profile, self.seat), self.candidates(view));
        let hand = view.player(self.seat).hand();
        let own =
            deals.iter().enumerate().filter(|(_, deal)| deal.0.player(self.seat).hand() == hand);

        let (first, mut branches) = (own.clone().next()?.0, Vec::new());
        for candidate in &mut candidates {
            let places = view.legal().iter().enumerate();
            let places = places.filter(|(_, action)| candidate.equals.contains(action));
            let odds =
                Vec::from_iter(places.map(|(it, action)| (it, action, walk.odds(&[first, it]))));
            let &(branch, action, _) = odds.iter().rev().max_by(|a, b| a.2.total_cmp(&b.2))?;
            let probability = odds.iter().map(|it| it.2).sum();
            *candidate = Candidate::new(action, std::mem::take(&mut candidate.equals), probability);
            branches.push(branch);
        }

        let mut trials = Vec::new();
        for (deal, &(game, weight)) in own {
            let hand = game.player(!self.seat).hand();
            let next = Vec::from_iter(branches.iter().map(|&it| Endgame::at(game).after(it)));
            let is_replying = |endgame: &Endgame| {
                endgame.view().is_some_and(|it| {
                    (it.round(), it.seat(), it.prompt())
                        == (view.round(), !self.seat, Prompt::CombatCard)
                })
            };
            let mut add = |weight, reply, last: &[usize]| {
                let value = |&it: &usize| win_rate_of(walk.value(&[&[deal, it], last].concat()));
                let win_rates = branches.iter().map(value).collect();
                trials.push(Trial { weight, hand, reply, win_rates });
            };
            if !next.iter().all(is_replying) {
                add(weight, None, &[]);
                continue;
            }
            for (branch, action) in next[0].actions().enumerate() {
                add(weight * walk.odds(&[deal, branches[0], branch]), action.as_play(), &[branch]);
            }
        }
        trials.retain(|trial| trial.weight > 0.0);
        let basis = Basis::Exact { nodes: tree.node_count(), exploitability: exploitability / 2.0 };
        let mut appraisal = summed_up(candidates, &trials, true, basis);
        let world = self.belief.world(view.matchup());
        for candidate in appraisal.candidates.iter_mut().filter(|it| it.win_rate > 1.0 - TRACE) {
            let action = candidate.action;
            candidate.wins_at_once = trials.iter().all(|it| self.wins_at_once(world, action, it));
        }
        Some(appraisal)
    }

    /// Whether the combat card `action` wins within the round, against the hand and card of `trial`.
    fn wins_at_once(&mut self, mut game: Game, action: Action, trial: &Trial) -> bool {
        let (seat, round) = (self.seat, game.round());
        let unseen = trial.hand - game.player(!seat).exposed();
        game.suppose(!seat, unseen, &mut fixed_luck());
        let mut cards = [trial.reply.map(Action::play); 2];
        cards[seat] = Some(action);
        self.reading.forecast.play_past(&mut game, round, cards, 0, &mut self.room);
        game.outcome().is_some_and(|outcome| outcome.winner == Some(seat))
    }

    /// Each way to deal the two hands, with its probability. `None` if they are too many, or if the
    /// order of a deck is hidden too.
    fn deals<'m>(&self, matchup: &'m Matchup, stream: &mut Stream) -> Option<Vec<(Game<'m>, f64)>> {
        let world = self.belief.world(matchup);
        let [a, b] = Seat::BOTH.map(|seat| {
            let player = world.player(seat);
            subsets(player.unseen(), (player.hand() - player.exposed()).len())
        });
        let hands = [a?, b?];
        if hands[0].len() * hands[1].len() > MAX_DEALS {
            return None;
        }
        let mut belief = self.belief.clone();
        let [a, b] = Seat::BOTH.map(|seat| {
            let count = if belief.rounds() > 1 { SAMPLES } else { 0 };
            let samples = belief.hands(matchup, seat, count, stream);
            // Each hand counts once more, so that none is ruled out.
            let total = (samples.len() + hands[seat].len()) as f64;
            let share =
                |hand| (samples.iter().filter(|&&it| it == hand).count() + 1) as f64 / total;
            Vec::from_iter(hands[seat].iter().map(|&hand| (hand, share(hand))))
        });
        let deal = |(a, b): (&(CardSet, f64), &(CardSet, f64))| {
            let [one, other] = [(); 2].map(|()| {
                let (mut game, mut luck) = (world, Luck::from_stream(stream));
                game.suppose(Seat::A, a.0, &mut luck);
                game.suppose(Seat::B, b.0, &mut luck);
                game
            });
            (one == other).then_some((one, a.1 * b.1))
        };
        a.iter().flat_map(|a| b.iter().map(move |b| (a, b))).map(deal).collect()
    }
}

/// An equilibrium and its exploitability, if the solver gets near enough to one.
fn solved<S>(tree: &Tree<S>) -> Option<(Profile<'_, S>, f64)> {
    const STRIDE: u32 = 100;
    let mut solver = Solver::new(tree, Algorithm::CfrPlus, 0);
    for _ in 0..MAX_ITERATIONS / STRIDE {
        (0..STRIDE).for_each(|_| solver.iterate());
        if is_stop_requested() || solver.average().evaluate().exploitability() <= TARGET {
            break;
        }
    }
    let profile = solver.average().without_rare_actions(TRACE);
    let exploitability = profile.evaluate().exploitability();
    (exploitability <= TOLERANCE).then_some((profile, exploitability))
}
