//! A match that calls its two strategies from inside the rules, and so never stops.

use yomi_engine::internal::{AnyProcessor, Processor, World, play_through, tuned_processor};
use yomi_engine::{Action, Card, CardSet, Chance, Event, Game, Matchup, Position, Seat, Sink};

use super::{Fault, Needs, Strategy, Streams};

struct Inline<'p, P, S> {
    processor: P,
    players: [&'p mut dyn Strategy; 2],
    is_random: [bool; 2],
    streams: Streams,
    sink: S,
    decisions: u32,
    last_choice: Action,
}

/// Plays the match that [`play_match`](crate::play_match) would, more quickly, from `position` or
/// else from the deal. Neither player may need [`Needs::Game`]. At the end, `finish` is shown the
/// match, its number of decisions and the sink.
///
/// # Errors
/// If a strategy chooses an action that is not legal.
///
/// # Panics
/// If the position does not pass [`Position::check`] for this matchup.
#[inline(always)]
pub fn play_inline<'m, S: Sink, R>(
    matchup: &'m Matchup,
    position: Option<&Position>,
    players: [&mut dyn Strategy; 2],
    streams: Streams,
    sink: S,
    finish: impl FnOnce(&Game<'m>, u32, &mut S) -> R,
) -> Result<R, Fault> {
    let [a, b] = players;
    match tuned_processor() {
        Some(tuned) => Inline::new(tuned, [a, b], streams, sink).play(matchup, position, finish),
        None => Inline::new(AnyProcessor, [a, b], streams, sink).play(matchup, position, finish),
    }
}

impl<'p, P: Processor, S: Sink> Inline<'p, P, S> {
    #[inline(always)]
    fn new(
        processor: P,
        mut players: [&'p mut dyn Strategy; 2],
        streams: Streams,
        sink: S,
    ) -> Self {
        players.iter_mut().for_each(|player| player.begin(streams.number()));
        let is_random = players.each_ref().map(|player| player.needs() == Needs::Actions);
        let last_choice = Action::NONE;
        Inline { processor, players, is_random, streams, sink, decisions: 0, last_choice }
    }

    #[inline(always)]
    fn play<'m, R>(
        self,
        matchup: &'m Matchup,
        position: Option<&Position>,
        finish: impl FnOnce(&Game<'m>, u32, &mut S) -> R,
    ) -> Result<R, Fault> {
        let finish = |game: &Game<'m>, world: &mut Self| {
            if let Some(view) = game.view() {
                return Err(Fault::new(world.players[view.seat()], &view, world.last_choice));
            }
            if let Some(outcome) = game.outcome() {
                world.players.iter_mut().for_each(|player| player.finish(outcome));
            }
            Ok(finish(game, world.decisions, &mut world.sink))
        };
        play_through(matchup, position, self, finish).expect("the position has been checked")
    }
}

impl<P: Processor, S: Sink> World for Inline<'_, P, S> {
    type Hold<'g, 'm: 'g> = Game<'m>;
    type Processor = P;

    #[inline(always)]
    fn processor(&self) -> P {
        self.processor
    }

    #[inline(always)]
    fn is_random(&self, seat: Seat) -> bool {
        self.is_random[seat]
    }

    #[inline(always)]
    fn choose_place(&mut self, seat: Seat, count: u32) -> u32 {
        self.decisions += 1;
        self.streams.strategy[seat].below(count)
    }

    #[inline(always)]
    fn choose(&mut self, game: &Game) -> Action {
        let Some(view) = &game.view() else { return Action::NONE };
        let seat = view.seat();
        self.decisions += 1;
        self.last_choice = self.players[seat].choose(view, &mut self.streams.strategy[seat]);
        self.last_choice
    }
}

impl<P: Processor, S> Chance for Inline<'_, P, S> {
    #[inline(always)]
    fn pick(&mut self, seat: Seat, cards: CardSet) -> Card {
        self.streams.luck.pick_on(self.processor, seat, cards)
    }

    #[inline(always)]
    fn coin(&mut self) -> Seat {
        self.streams.luck.coin()
    }
}

impl<P, S: Sink> Sink for Inline<'_, P, S> {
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
