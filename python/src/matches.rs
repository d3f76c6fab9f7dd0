//! The matches of an environment, each stopped at a decision of the caller's.

use serde::{Deserialize, Serialize};
use yomi_sim::engine::{Action, Actions, Game, Seat, Silent, View};
use yomi_sim::strategies::{Entrant, Fault, Needs, Seeds, Strategy, Stream, Streams};

use crate::arena::Setting;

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

    pub(crate) fn replace(&self, it: &mut Match<'m>) {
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
    pub(crate) fn play(&mut self, action: Action) -> Option<()> {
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
pub(crate) struct Team {
    players: Vec<[Option<Box<dyn Strategy>>; 2]>,
    pub(crate) is_batched: bool,
    /// `None` if the team has nobody.
    pub(crate) needs: Option<Needs>,
}

impl Team {
    pub(crate) fn new(entrants: &[[Option<Entrant>; 2]]) -> Team {
        let players = |pair: &[Option<Entrant>; 2]| {
            pair.each_ref().map(|it| it.as_ref().map(Entrant::player))
        };
        let mut players = Vec::from_iter(entrants.iter().map(players));
        let first = players.iter_mut().flatten().flatten().next();
        let (is_batched, needs) = first.map(|it| (it.batch().is_some(), it.needs())).unzip();
        Team { players, is_batched: is_batched == Some(true), needs }
    }

    #[inline]
    fn player(&mut self, matchup: usize, seat: Seat) -> &mut dyn Strategy {
        self.players[matchup][seat].as_deref_mut().expect("the team plays that seat")
    }

    /// Plays for `seat` in each of the `matches`, until it is another's turn.
    pub(crate) fn reply(&mut self, seat: Seat, matches: &mut [Match]) -> Result<(), Fault> {
        if self.is_batched {
            return (0..self.players.len())
                .try_for_each(|it| self.reply_in_batches(it, seat, matches));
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
