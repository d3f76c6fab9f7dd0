//! The matches of an environment, each stopped at a decision of the caller's.

use serde::{Deserialize, Serialize};
use yomi_sim::engine::{Action, Actions, Game, Seat, Silent, View};
use yomi_sim::strategies::{Entrant, Fault, Seeds, Strategy, Stream, Streams, observation};

use crate::arena::Setting;
use crate::game::rewards;

pub(crate) struct Match<'m> {
    pub(crate) game: Game<'m>,
    streams: Streams,
    /// Its place among those of the setting.
    pub(crate) matchup: usize,
    /// The index of each action so far.
    pub(crate) actions: Vec<u8>,
}

/// A match in a pickle. Strategies are not asked again, so their streams are kept as they stand.
#[derive(Serialize, Deserialize)]
pub(crate) struct StoredDeal {
    number: u64,
    actions: Vec<u8>,
    streams: [Stream; 2],
}

/// Deals the matches of one run.
pub(crate) struct Dealer<'m> {
    setting: &'m Setting,
    /// For each matchup: its seeds, and how many rows play it.
    matchups: Vec<(Seeds, u64)>,
}

impl<'m> Dealer<'m> {
    pub(crate) fn new(setting: &'m Setting, seed: u64, size: usize) -> Dealer<'m> {
        let count = setting.matchups.len();
        let matchups = setting.matchups.iter().enumerate();
        let of =
            |(place, it): (usize, _)| (Seeds::new(seed, it), (size - place).div_ceil(count) as u64);
        Dealer { setting, matchups: matchups.map(of).collect() }
    }

    /// The matchups take the rows in turn, and each deals its matches from number `first` on.
    pub(crate) fn first(&self, row: usize, first: u64) -> Match<'m> {
        let count = self.matchups.len();
        self.deal(row % count, first.wrapping_add((row / count) as u64), Vec::new())
    }

    fn replace(&self, it: &mut Match<'m>) {
        let number = it.number().wrapping_add(self.matchups[it.matchup].1);
        *it = self.deal(it.matchup, number, std::mem::take(&mut it.actions));
    }

    /// `None` if an action is not legal.
    pub(crate) fn restore(&self, row: usize, stored: StoredDeal) -> Option<Match<'m>> {
        let mut it = self.deal(row % self.matchups.len(), stored.number, Vec::new());
        stored
            .actions
            .iter()
            .try_for_each(|&action| it.play(Action::from_index(action.into())?))?;
        it.streams.strategy = stored.streams;
        Some(it)
    }

    fn deal(&self, matchup: usize, number: u64, mut actions: Vec<u8>) -> Match<'m> {
        let (mut streams, position) =
            (self.matchups[matchup].0.for_match(number), &self.setting.position);
        let game =
            streams.luck.deal(&self.setting.matchups[matchup], position.as_ref(), &mut Silent);
        actions.clear();
        Match { game, streams, matchup, actions }
    }
}

impl Match<'_> {
    pub(crate) fn number(&self) -> u64 {
        self.streams.number()
    }

    pub(crate) fn stored(&self) -> StoredDeal {
        let (actions, streams) = (self.actions.clone(), self.streams.strategy.clone());
        StoredDeal { number: self.number(), actions, streams }
    }

    /// From a position, a match can end before the caller's first decision. It then takes a pass,
    /// so that its result is still reported.
    #[inline]
    pub(crate) fn legal(&self) -> Actions {
        self.game.view().map_or(Action::PASS.into(), |view| *view.legal())
    }

    /// What the deciding side's player in `team` would do, with the stream that a run would give it.
    #[inline]
    pub(crate) fn ask(&mut self, team: &mut Team) -> Action {
        self.game.view().map_or(Action::PASS, |view| {
            let player = team.player(self.matchup, view.seat());
            // One player serves many matches, so it must take nothing from one to the next.
            player.begin(self.streams.number());
            player.choose(&view, &mut self.streams.strategy[view.seat()])
        })
    }

    /// `None` if the action is not legal.
    #[inline]
    fn play(&mut self, action: Action) -> Option<()> {
        self.game.play(action, &mut self.streams.luck, &mut Silent).ok()?;
        self.actions.push(action.index() as u8);
        Some(())
    }

    #[inline]
    fn view_of(&self, seat: Seat) -> Option<View<'_, '_>> {
        self.game.view().filter(|view| view.seat() == seat)
    }
}

/// One thread's players of one strategy, by matchup and seat. They are told of no events.
pub(crate) struct Team(Vec<[Option<Box<dyn Strategy>>; 2]>);

impl Team {
    pub(crate) fn new(entrants: &[[Option<Entrant>; 2]]) -> Team {
        let players = |pair: &[Option<Entrant>; 2]| {
            pair.each_ref().map(|it| it.as_ref().map(Entrant::player))
        };
        Team(entrants.iter().map(players).collect())
    }

    #[inline]
    fn player(&mut self, matchup: usize, seat: Seat) -> &mut dyn Strategy {
        self.0[matchup][seat].as_deref_mut().expect("the team plays that seat")
    }

    /// Plays for `seat` in each of the `matches`, until it is another's turn.
    fn reply(&mut self, seat: Seat, matches: &mut [Match]) -> Result<(), Fault> {
        if self.player(0, seat).batch().is_some() {
            return (0..self.0.len()).try_for_each(|it| self.reply_in_batches(it, seat, matches));
        }
        for it in matches {
            while it.view_of(seat).is_some() {
                let action = it.ask(self);
                it.play(action).expect("a built-in strategy chooses a legal action");
            }
        }
        Ok(())
    }

    fn reply_in_batches(
        &mut self,
        matchup: usize,
        seat: Seat,
        matches: &mut [Match],
    ) -> Result<(), Fault> {
        let mut asked = Vec::from_iter(matches.iter_mut().filter(|it| it.matchup == matchup));
        let player = self.player(matchup, seat);
        loop {
            asked.retain(|it| it.view_of(seat).is_some());
            let Some(batch) = player.batch().filter(|_| !asked.is_empty()) else { return Ok(()) };
            for Match { game, streams, .. } in asked.iter_mut().map(|it| &mut **it) {
                game.view()
                    .iter()
                    .for_each(|view| batch.add(None, view, &mut streams.strategy[seat]));
            }
            let mut actions = Vec::new();
            batch.answer(&mut actions);
            actions.resize(asked.len(), Action::NONE);
            for (it, action) in asked.iter_mut().zip(actions) {
                if it.play(action).is_none() {
                    return Err(Fault::new(player, &it.game.view().expect("it was asked"), action));
                }
            }
        }
    }
}

/// What the caller does in one match.
#[derive(Clone, Copy)]
pub(crate) enum Order {
    Play(Action),
    /// The deciding side loses.
    Forfeit,
    /// The match is only shown.
    Hold,
}

/// Some matches, their orders, and the rows in which the caller is shown them.
pub(crate) struct Rows<'r, 'm> {
    pub(crate) matches: &'r mut [Match<'m>],
    pub(crate) orders: &'r [Order],
    pub(crate) observations: &'r mut [[u8; observation::LEN]],
    pub(crate) masks: &'r mut [[u8; Action::COUNT]],
    pub(crate) seats: &'r mut [u8],
    pub(crate) rewards: &'r mut [[f32; 2]],
    pub(crate) done: &'r mut [bool],
    pub(crate) numbers: &'r mut [u64],
}

/// Work on rows, which can be shared out among threads and done a part at a time.
pub(crate) trait Divisible: Send {
    fn len(&self) -> usize;

    /// Takes off the first so many rows.
    fn take(&mut self, count: usize) -> Self;
}

fn front<'r, T>(all: &mut &'r mut [T], count: usize) -> &'r mut [T] {
    all.split_off_mut(..count).expect("there are so many rows")
}

impl Divisible for Rows<'_, '_> {
    fn len(&self) -> usize {
        self.matches.len()
    }

    fn take(&mut self, count: usize) -> Self {
        Rows {
            matches: front(&mut self.matches, count),
            orders: self.orders.split_off(..count).expect("there are so many rows"),
            observations: front(&mut self.observations, count),
            masks: front(&mut self.masks, count),
            seats: front(&mut self.seats, count),
            rewards: front(&mut self.rewards, count),
            done: front(&mut self.done, count),
            numbers: front(&mut self.numbers, count),
        }
    }
}

/// Some matches, and room for an action for each.
impl Divisible for (&mut [Match<'_>], &mut [i64]) {
    fn len(&self) -> usize {
        self.0.len()
    }

    fn take(&mut self, count: usize) -> Self {
        (front(&mut self.0, count), front(&mut self.1, count))
    }
}

impl<'m> Rows<'_, 'm> {
    /// Carries out the orders, lets any `opponent` reply, replaces the matches that end, and fills
    /// the rows.
    pub(crate) fn step(
        self,
        dealer: &Dealer<'m>,
        opponent: Option<Seat>,
        team: &mut Team,
    ) -> Result<(), Fault> {
        let mut reply =
            |matches: &mut [Match]| opponent.map_or(Ok(()), |it| team.reply(it, matches));
        for (it, order) in self.matches.iter_mut().zip(self.orders) {
            if let Order::Play(action) = *order {
                it.play(action);
            }
        }
        reply(self.matches)?;
        for (row, it) in self.matches.iter_mut().enumerate() {
            let winner = match self.orders[row] {
                Order::Play(_) => it.game.outcome().map(|outcome| outcome.winner),
                Order::Forfeit => it.game.view().map(|view| Some(!view.seat())),
                Order::Hold => None,
            };
            (self.done[row], self.rewards[row]) = (winner.is_some(), rewards(winner.flatten()));
            if winner.is_some() {
                dealer.replace(it);
            }
        }
        reply(self.matches)?;
        for (row, it) in self.matches.iter().enumerate() {
            let (observation, mask, view) =
                (&mut self.observations[row], &mut self.masks[row], it.game.view());
            if let Some(view) = &view {
                observation::observe(view, observation);
                observation::mask(view, mask);
            } else {
                (*observation, *mask) = ([0; observation::LEN], [0; Action::COUNT]);
                mask[Action::PASS.index()] = 1;
            }
            self.seats[row] = view.map_or(!opponent.unwrap_or(Seat::B), |view| view.seat()) as u8;
            self.numbers[row] = it.number();
        }
        Ok(())
    }
}
