//! Matches that are played side by side for a strategy that takes batches, and then again one by
//! one from their actions. So whatever watches or counts a match needs to know nothing of batches.

use std::ops::Range;

use yomi_engine::{Action, Matchup, Position, Seat, Silent, View};
use yomi_trials::Stream;

use super::batch::{Breakdown, Respondent, drive, side_by_side};
use super::{Entrant, Fault, Needs, Seeds, Strategy};

/// One side's actions in some matches.
struct Recording {
    first: u64,
    matches: Vec<Vec<Action>>,
    current: std::vec::IntoIter<Action>,
}

impl Strategy for Recording {
    fn begin(&mut self, number: u64) {
        let actions = &mut self.matches[(number - self.first) as usize];
        self.current = std::mem::take(actions).into_iter();
    }

    fn choose(&mut self, _: &View, _: &mut Stream) -> Action {
        self.current.next().unwrap_or(Action::NONE)
    }

    fn needs(&self) -> Needs {
        Needs::View
    }
}

/// Players who can play each of the matches with these `numbers` once, as the `entrants` would.
///
/// # Errors
/// If a strategy takes batches, the matches are played at once, and may meet a fault. It comes with
/// the number of its match.
///
/// # Panics
/// If the position does not pass [`Position::check`] for this matchup.
pub fn players_for(
    (matchup, position): (&Matchup, Option<&Position>),
    entrants: &[Entrant; 2],
    seeds: &Seeds,
    numbers: Range<u64>,
) -> Result<[Box<dyn Strategy>; 2], (u64, Fault)> {
    let mut players = entrants.each_ref().map(Entrant::player);
    let is_batched = players.each_mut().map(|player| player.batch().is_some());
    // The other side needs a player for each match, which a program or a search is too heavy for.
    let is_light = |seat: Seat| players[seat].needs() != Needs::Game && !players[seat].remembers();
    if !is_batched.contains(&true) || !Seat::BOTH.iter().all(|&it| is_batched[it] || is_light(it)) {
        return Ok(players);
    }
    let breakdown = Breakdown::new();
    let [a, b] = players;
    let shared = [(a, Seat::A), (b, Seat::B)].map(|(player, seat)| {
        is_batched[seat].then(|| Respondent::of_player(player, seat, &breakdown))
    });
    let play = async |number| {
        let own = Seat::BOTH.map(|seat| {
            (!is_batched[seat]).then(|| Respondent::new(&entrants[seat], seat, &breakdown))
        });
        let sides = Seat::BOTH.map(|seat| shared[seat].as_ref().or(own[seat].as_ref()));
        let sides = sides.map(|side| side.expect("it is shared or not"));
        let (mut streams, mut actions) = (seeds.for_match(number), [Vec::new(), Vec::new()]);
        let mut game = streams.luck.deal(matchup, position, &mut Silent);
        sides.iter().for_each(|side| side.begin(number));
        while let Some(view) = game.view() {
            let seat = view.seat();
            let action = sides[seat].choose(Some(number), &view, &mut streams.strategy[seat]).await;
            actions[seat].push(action);
            game.play(action, &mut streams.luck, &mut Silent).expect("the action is legal");
        }
        if let Some(outcome) = game.outcome().filter(|_| breakdown.get().is_none()) {
            sides.iter().for_each(|side| side.finish(number, outcome));
        }
        actions
    };
    let mut played = drive(shared.iter().flatten(), side_by_side(numbers.clone().map(play)));
    if let Some((number, fault)) = breakdown.get().cloned() {
        return Err((number.unwrap_or(numbers.start), fault));
    }
    Ok(Seat::BOTH.map(|seat| {
        let matches = played.iter_mut().map(|it| std::mem::take(&mut it[seat])).collect();
        Box::new(Recording { first: numbers.start, matches, current: Default::default() }) as _
    }))
}
