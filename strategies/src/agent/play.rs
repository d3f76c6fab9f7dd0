//! Two strategies play a match.

use yomi_engine::{Action, Event, Game, Matchup, Seat, Sink, View};

use super::{Luck, Strategy, Streams};

/// A match that has been played to its end.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Played<'m> {
    /// The final state.
    pub game: Game<'m>,
    /// How many decisions the two strategies made.
    pub decisions: u32,
}

/// A strategy has broken down, or broken the rules.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("side {seat:?} {cause}")]
pub struct Fault {
    seat: Seat,
    cause: String,
}

impl Fault {
    /// The fault of `player`, who has answered `view` with an action that is not legal.
    #[cold]
    pub fn new(player: &mut dyn Strategy, view: &View, action: Action) -> Fault {
        let (round, asked) = (view.round(), view.prompt().describe());
        let cause =
            player.fault().unwrap_or_else(|| format!("chose {action:?}, which is not legal"));
        Fault { seat: view.seat(), cause: format!("(round {round}, {asked}) {cause}") }
    }

    /// The side that it played.
    pub fn seat(&self) -> Seat {
        self.seat
    }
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
) -> Result<Played<'m>, Fault> {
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
    mut players: [&mut dyn Strategy; 2],
    streams: &mut Streams,
    sink: &mut S,
    mut watch: impl FnMut(&mut S, &View, Action),
) -> Result<u32, Fault> {
    players.iter_mut().for_each(|player| player.begin(streams.number()));
    let (mut decisions, remembers) = (0, players.iter().any(|player| player.remembers()));
    while let Some(view) = game.view() {
        let seat = view.seat() as usize;
        let action = players[seat].choose(&view, &mut streams.strategy[seat]);
        watch(sink, &view, action);
        if remembers {
            let [a, b] = &mut players;
            tell(game, action, &streams.luck, [Some(&mut **a), Some(&mut **b)]);
        }
        if game.play(action, &mut streams.luck, sink).is_err() {
            let view = game.view().expect("the question is still open");
            return Err(Fault::new(players[seat], &view, action));
        }
        decisions += 1;
    }
    if let Some(outcome) = game.outcome() {
        players.iter_mut().for_each(|player| player.finish(outcome));
    }
    Ok(decisions)
}

/// Lets each of the `players` that remembers see what will happen when `action` is played with this
/// `luck`. To play it on a copy spares the rules being compiled again for each kind of sink.
pub fn tell(game: &Game, action: Action, luck: &Luck, players: [Option<&mut dyn Strategy>; 2]) {
    let (mut game, mut events) = (*game, Vec::<Event>::new());
    if game.play(action, &mut luck.clone(), &mut events).is_err() {
        return;
    }
    for (seat, player) in Seat::BOTH.into_iter().zip(players) {
        if let Some(player) = player.filter(|player| player.remembers()) {
            events.iter().filter_map(|event| event.seen_by(seat)).for_each(|it| player.see(it));
        }
    }
}
