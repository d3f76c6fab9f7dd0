//! Twin matches, which differ only in hidden cards, must look the same to whatever thinks.

use std::sync::Arc;

use yomi_engine::internal::GameExt;
use yomi_engine::{
    Action, Card, CardSet, Chance, Character, Event, Game, Matchup, Play, Prompt, Rules, Seat,
    Sighting,
};
use yomi_trials::Stream;

use super::RoundSolver;
use super::search::{Searcher, Victim};
use crate::agent::{Luck, Strategy, fixed_luck};
use crate::nn::Inference;
use crate::policy::Policy;
use crate::search::belief::{Belief, Manner, Reading};
use crate::search::forecast::Forecast;
use crate::search::range::Hand;

const LAST_ROUND: u16 = 5;

/// A combat card of the observer's, and what they had seen since their last.
type Moment<'m> = (Vec<Sighting>, Game<'m>);

/// Luck in which two cards of one seat may have changed places.
struct Swapped(Luck, Seat, [Card; 2]);

impl Swapped {
    fn card(&self, seat: Seat, card: Card) -> Card {
        let place = self.2.iter().position(|&it| it == card).filter(|_| seat == self.1);
        place.map_or(card, |place| self.2[1 - place])
    }
}

impl Chance for Swapped {
    fn pick(&mut self, seat: Seat, cards: CardSet) -> Card {
        let cards = cards.iter().map(|card| self.card(seat, card)).collect();
        let card = self.0.pick(seat, cards);
        self.card(seat, card)
    }

    fn coin(&mut self) -> Seat {
        self.0.coin()
    }
}

/// Plays to the observer's combat card of the last round. `choose` is also given the luck.
fn moments<'m>(
    matchup: &'m Matchup,
    observer: Seat,
    mut luck: Swapped,
    mut choose: impl FnMut(&Game, &Swapped) -> Option<Action>,
) -> Option<Vec<Moment<'m>>> {
    let (mut events, mut moments) = (Vec::<Event>::new(), Vec::new());
    let mut game = Game::new(matchup, &mut luck, &mut events);
    loop {
        let view = game.view()?;
        if view.seat() == observer && Belief::covers(&view) {
            moments.push((events.drain(..).filter_map(|it| it.seen_by(observer)).collect(), game));
            if view.round() >= LAST_ROUND {
                return Some(moments);
            }
        }
        game.play(choose(&game, &luck)?, &mut luck, &mut events).ok()?;
    }
}

/// A match, and one with the same choices in which `holder` has drawn another card and not shown it.
fn twins<'m>(
    (matchup, forecast): (&'m Matchup, &Forecast),
    [observer, holder]: [Seat; 2],
    seed: u64,
) -> Option<[Vec<Moment<'m>>; 2]> {
    let (mut stream, mut room, mut log) = (Stream::new(seed), Inference::default(), Vec::new());
    let luck = Luck::from_stream(&mut stream);
    let question = |game: &Game| game.view().map(|it| (it.round(), it.seat(), it.prompt()));
    let first = moments(
        matchup,
        observer,
        Swapped(luck.clone(), holder, [Card::JOKERS[0]; 2]),
        |game, _| {
            let action = forecast.choose(&game.view()?, &mut stream, &mut room);
            log.push((question(game), action));
            Some(action)
        },
    )?;

    let player = first.last()?.1.player(holder);
    let [held, left] = [player.unseen() & player.hand(), player.unseen() - player.hand()];
    let held = held.select(|count| stream.below(count))?;
    let left = (left - CardSet::of_rank(held.rank())).select(|count| stream.below(count))?;
    let mut log = log.into_iter().peekable();
    let second = moments(matchup, observer, Swapped(luck, holder, [held, left]), |game, luck| {
        // With another hand, a player may be asked where they were not, or not where they passed.
        let view = game.view()?;
        let is_passed = |it: &(_, Action)| it.0 != question(game) && it.1 == Action::PASS;
        while view.prompt() == Prompt::CombatCard && log.next_if(is_passed).is_some() {}
        let action = log.next_if(|it| it.0 == question(game)).map_or(Action::PASS, |it| it.1);
        let swapped =
            |it: Play| Action::play(Play::new(luck.card(view.owner(), it.card()), it.face()));
        Some(action.as_play().map_or(action, swapped))
    })?;
    let told = |moments: &[Moment]| -> Vec<_> {
        let public = |sighting: &Sighting| match sighting {
            Sighting::Whole(event) => event.seen_by(!holder),
            part => Some(*part),
        };
        moments.iter().map(|it| Vec::from_iter(it.0.iter().map(public))).collect()
    };
    (told(&first) == told(&second)).then_some([first, second])
}

/// For each character of the roster, whether `think` gives the same for a pair of twins in which
/// that character holds the other card. It `is_own` if the observer is that character.
fn agreements<T: PartialEq>(
    is_own: bool,
    think: impl Fn(&Arc<Reading>, Seat, &[Moment]) -> T,
) -> Vec<bool> {
    let (ids, policy) = (Character::BUILTIN_IDS, Policy::embedded());
    let agrees = |(place, id): (usize, &&str)| {
        let holder = Seat::BOTH[place % 2];
        let mut pair = [*id, ids[(place + 7) % ids.len()]];
        pair.rotate_left(holder as usize);
        let [a, b] = pair.map(|id| Character::builtin(id).unwrap());
        let matchup = Matchup::new(a, b, Rules::STANDARD);
        let forecast = Forecast::new([&policy; 2], holder, &matchup).unwrap();
        let observer = if is_own { holder } else { !holder };
        let mut found =
            (0..1000).filter_map(|seed| twins((&matchup, &forecast), [observer, holder], seed));
        let [one, other] = found.next().expect("some match has a twin");
        let [hand, other_hand] =
            [&one, &other].map(|it| it.last().unwrap().1.player(holder).hand());
        assert_ne!(hand, other_hand);
        let reading = Arc::new(Reading { forecast, manners: [Manner::Plain; 2] });
        think(&reading, observer, &one) == think(&reading, observer, &other)
    };
    ids.iter().enumerate().map(agrees).collect()
}

fn believe(reading: &Arc<Reading>, seat: Seat, moments: &[Moment]) -> Vec<[Vec<CardSet>; 2]> {
    let (mut belief, mut stream) = (Belief::new(reading.clone(), seat), Stream::new(1));
    let hands = |(seen, game): &Moment| {
        seen.iter().for_each(|&sighting| belief.see(sighting));
        belief.reach(&game.view().unwrap(), &mut stream);
        Seat::BOTH.map(|seat| belief.hands(game.matchup(), seat, 50, &mut stream))
    };
    moments.iter().map(hands).collect()
}

#[test]
fn the_belief_depends_on_the_hidden_cards_of_neither_player() {
    assert_eq!([false, true].map(|is_own| agreements(is_own, believe)), [[true; 20]; 2]);
}

#[test]
fn the_solver_gives_the_same_bits() {
    let solve = |_: &_, seat, moments: &[Moment]| -> Vec<_> {
        let matchup = moments[0].1.matchup();
        let (mut solver, mut stream) =
            (RoundSolver::new(&Policy::embedded(), 20, matchup, seat).unwrap(), Stream::new(1));
        let odds = |(seen, game): &Moment| {
            seen.iter().for_each(|&sighting| solver.see(sighting));
            let view = game.view().unwrap();
            (solver.choose(&view, &mut stream), solver.probabilities(&view))
        };
        moments.iter().map(odds).collect()
    };
    assert_eq!(agreements(false, solve), [true; 20]);
}

#[test]
fn the_search_gives_the_same_bits() {
    let search = |reading: &_, seat, moments: &[Moment]| -> Vec<_> {
        let (mut searcher, mut stream) = (Searcher::new(reading, seat), Stream::new(1));
        let totals = |(seen, game): &Moment| {
            seen.iter().for_each(|&sighting| searcher.see(sighting));
            searcher.race(&game.view().unwrap(), Victim::Network(None), &mut stream).1
        };
        moments.iter().map(totals).collect()
    };
    assert_eq!(agreements(false, search), [true; 20]);
}

#[test]
fn a_control_that_peeks_at_the_opposing_hand_is_caught() {
    let peek = |reading: &Arc<Reading>, seat: Seat, moments: &[Moment]| {
        let (game, mut room) = (moments.last().unwrap().1, Inference::default());
        let mut world = game.view().unwrap().sample(&mut fixed_luck());
        let foe = game.player(!seat);
        world.suppose(!seat, foe.hand() - foe.exposed(), &mut fixed_luck());
        Hand::of(&world, !seat, &reading.forecast, None, &mut room).chances
    };
    assert_eq!(agreements(false, peek), [false; 20]);
}
