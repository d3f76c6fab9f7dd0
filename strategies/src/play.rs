//! Two strategies play a match.

use yomi_engine::{Action, Game, IllegalAction, Matchup, Sink, View};

use crate::{Strategy, Streams};

/// A match that has been played to its end.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Played<'m> {
    /// The final state.
    pub game: Game<'m>,
    /// How many decisions the two strategies made.
    pub decisions: u32,
}

/// Deals and plays one match.
///
/// # Errors
/// If a strategy chooses an action that is not legal.
#[inline]
pub fn play_match<'m>(
    matchup: &'m Matchup,
    players: [&mut dyn Strategy; 2],
    mut streams: Streams,
    sink: &mut impl Sink,
) -> Result<Played<'m>, IllegalAction> {
    let mut game = Game::new(matchup, &mut streams.luck, sink);
    let decisions = play_out(&mut game, players, &mut streams, sink, |_, _, _| {})?;
    Ok(Played { game, decisions })
}

/// Plays `game` to its end, and returns how many decisions that took. `watch` sees each decision
/// before it is played, and has the sink to write to.
///
/// # Errors
/// If a strategy chooses an action that is not legal.
#[inline]
pub fn play_out<S: Sink>(
    game: &mut Game,
    players: [&mut dyn Strategy; 2],
    streams: &mut Streams,
    sink: &mut S,
    mut watch: impl FnMut(&mut S, &View, Action),
) -> Result<u32, IllegalAction> {
    let mut running = game.running(&mut streams.luck, sink);
    let mut decisions = 0;
    loop {
        let (now, sink) = running.game_and_sink();
        let Some(view) = now.view() else { break };
        let seat = view.seat() as usize;
        let action = players[seat].choose(&view, &mut streams.strategy[seat]);
        watch(sink, &view, action);
        running.play(action)?;
        decisions += 1;
    }
    *game = *running.game();
    Ok(decisions)
}
