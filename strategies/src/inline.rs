//! A match that calls its two strategies from inside the rules, and so never stops.

use yomi_engine::{
    Action, Actions, Card, CardSet, Chance, Event, Game, Matchup, Position, Prompt, Seat, Sink,
    View, World,
};

use crate::random::Random;
use crate::{Fault, Played, Strategy, Streams};

/// How much of a match a strategy needs at a decision.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Needs {
    /// Only the legal actions, of which it takes any.
    Actions,
    /// A view, which it never samples.
    View,
    /// A match that has stopped, and can be sampled.
    Game,
}

struct Inline<'p, S> {
    players: [&'p mut dyn Strategy; 2],
    is_random: [bool; 2],
    streams: Streams,
    sink: S,
    decisions: u32,
    last_choice: Action,
}

/// Plays the match that [`play_match`](crate::play_match) would, more quickly, from `position` or
/// else from the deal. Neither player may need [`Needs::Game`].
///
/// # Errors
/// If a strategy chooses an action that is not legal.
///
/// # Panics
/// If the position does not pass [`Position::check`] for this matchup.
#[inline]
pub fn play_inline<'m, S: Sink>(
    matchup: &'m Matchup,
    position: Option<&Position>,
    [a, b]: [&mut dyn Strategy; 2],
    streams: Streams,
    sink: S,
) -> Result<(Played<'m>, S), Fault> {
    let mut players: [&mut dyn Strategy; 2] = [a, b];
    players.iter_mut().for_each(|player| player.begin(streams.number()));
    let is_random = players.each_ref().map(|player| player.needs() == Needs::Actions);
    let world =
        Inline { players, is_random, streams, sink, decisions: 0, last_choice: Action::NONE };
    let (game, mut world) =
        Game::play_through(matchup, position, world).expect("the position has been checked");
    if let Some(view) = game.view() {
        return Err(Fault::new(world.players[view.seat()], &view, world.last_choice));
    }
    if let Some(outcome) = game.outcome() {
        world.players.iter_mut().for_each(|player| player.finish(outcome));
    }
    Ok((Played { game, decisions: world.decisions }, world.sink))
}

impl<S: Sink> World for Inline<'_, S> {
    type Hold<'g, 'm: 'g> = Game<'m>;

    #[inline(always)]
    fn choose_blindly(&mut self, seat: Seat, prompt: Prompt, legal: Actions) -> Option<Action> {
        if !self.is_random[seat] {
            return None;
        }
        self.decisions += 1;
        let stream = &mut self.streams.strategy[seat];
        // The prompt is mostly a constant, and so picks its way as the rules are compiled.
        let has_faces = matches!(prompt, Prompt::CombatCard | Prompt::AddMove | Prompt::HitBack);
        let quickly = legal.select_plain(
            has_faces,
            #[inline(always)]
            |count| stream.below(count),
        );
        Some(quickly.unwrap_or_else(|| Random::among(legal, stream)))
    }

    #[inline(always)]
    fn choose(&mut self, view: &View) -> Action {
        let seat = view.seat();
        self.decisions += 1;
        self.last_choice = self.players[seat].choose(view, &mut self.streams.strategy[seat]);
        self.last_choice
    }
}

impl<S> Chance for Inline<'_, S> {
    #[inline(always)]
    fn pick(&mut self, seat: Seat, cards: CardSet) -> Card {
        self.streams.luck.pick(seat, cards)
    }

    #[inline(always)]
    fn coin(&mut self) -> Seat {
        self.streams.luck.coin()
    }
}

impl<S: Sink> Sink for Inline<'_, S> {
    const ORDERED: bool = S::ORDERED;
    const TIMED: bool = S::TIMED;

    #[inline(always)]
    fn record(&mut self, event: Event) {
        self.sink.record(event);
    }

    #[inline(always)]
    fn position(&mut self, position: impl FnOnce() -> Position) {
        self.sink.position(position);
    }
}
