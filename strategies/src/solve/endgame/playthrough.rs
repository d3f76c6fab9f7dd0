//! A match that can be kept, copied and searched by a program in another language.

use std::sync::Arc;

use yomi_engine::internal::Snapshot;
use yomi_engine::{Action, CardSet, Game, Matchup, Position, Seat, Zone};
use yomi_trials::Stream;

use super::history::{History, Memory, remember};
use super::script::{self, Draw, Fortune, Impulse, Tidings};
use crate::agent::Luck;

const NONE: CardSet = CardSet::EMPTY;

/// A match with all that each player has seen of it. Unlike an [`Endgame`](super::Endgame) it borrows
/// nothing, so each method is given the matchup that it was dealt on. A copy is cheap.
#[derive(Clone)]
pub struct Playthrough {
    halt: Halt,
    /// `None` if chance takes turns, as a player does.
    luck: Option<Luck>,
    /// These two are indexed by seat.
    histories: [History; 2],
    last_decisions: [Option<Arc<Snapshot>>; 2],
    /// That of the round in play. A sample has none, since it would show the true cards.
    position: Option<Arc<Position>>,
}

#[derive(Clone)]
enum Halt {
    /// At a decision, or over.
    Stopped(Arc<Snapshot>),
    /// Within a step, which has had these outcomes of chance and needs another.
    Drawing { onset: Onset, outcomes: Vec<u8>, draw: Draw },
}

#[derive(Clone)]
enum Onset {
    Deal(Arc<Position>),
    Play(Arc<Snapshot>, Action),
}

impl Playthrough {
    /// Starts from a `position` that has been checked, or else from the deal.
    pub fn new(matchup: &Matchup, position: Option<&Position>, luck: Option<Luck>) -> Playthrough {
        let onset = Onset::Deal(Arc::new(position.cloned().unwrap_or_default()));
        // The first step replaces this.
        let halt = Halt::Drawing { onset: onset.clone(), outcomes: Vec::new(), draw: Draw::COIN };
        let (histories, last_decisions, position) = Default::default();
        let mut dealt = Playthrough { halt, luck, histories, last_decisions, position };
        dealt.take(matchup, onset, Vec::new());
        dealt
    }

    /// The match, hidden cards included, unless it is the turn of chance.
    pub fn game<'m>(&self, matchup: &'m Matchup) -> Option<Game<'m>> {
        if let Halt::Stopped(snapshot) = &self.halt { Some(snapshot.resume(matchup)) } else { None }
    }

    /// The probability of each outcome, if it is the turn of chance.
    pub fn chances(&self) -> Option<Vec<f64>> {
        if let Halt::Drawing { draw, .. } = self.halt { Some(draw.probabilities()) } else { None }
    }

    /// The indices of the legal actions or of the outcomes of chance, in order.
    pub fn branches(&self, matchup: &Matchup) -> Vec<usize> {
        match self.game(matchup) {
            Some(game) => {
                game.view().iter().flat_map(|it| it.legal().iter()).map(Action::index).collect()
            }
            None => (0..self.chances().map_or(0, |it| it.len())).collect(),
        }
    }

    /// Takes one of its [branches](Playthrough::branches). For any other it gives `None`, and stays
    /// as it is.
    pub fn play(&mut self, matchup: &Matchup, branch: usize) -> Option<()> {
        match self.halt.clone() {
            Halt::Drawing { onset, mut outcomes, draw } => {
                outcomes.push((branch < draw.outcomes()).then_some(branch as u8)?);
                self.take(matchup, onset, outcomes);
            }
            Halt::Stopped(snapshot) => {
                let (game, action) = (snapshot.resume(matchup), Action::from_index(branch)?);
                let view = game.view().filter(|view| view.legal().contains(action))?;
                self.histories[view.seat()].push(Memory::Chose(action));
                self.take(matchup, Onset::Play(snapshot, action), Vec::new());
            }
        }
        Some(())
    }

    /// A match that the deciding player cannot tell from this one, with its unseen cards and all its
    /// luck from `stream`. The opponent knows their new cards, and what both players have seen.
    pub fn sample(&self, matchup: &Matchup, stream: &mut Stream) -> Option<Playthrough> {
        let (game, mut luck) = (self.game(matchup)?, Luck::from_stream(stream));
        let view = game.view()?;
        let (world, seat) = (view.sample(&mut luck), view.seat());
        let mut histories = self.histories.clone();
        histories[!seat] = histories[seat].shared_with(!seat);
        histories[!seat].push(held(&world, !seat));
        let snapshot = Arc::new(Snapshot::of(&world));
        let last_decisions = Seat::BOTH.map(|it| (it == seat).then(|| snapshot.clone()));
        let (halt, luck) = (Halt::Stopped(snapshot), self.luck.is_some().then_some(luck));
        Some(Playthrough { halt, luck, histories, last_decisions, position: None })
    }

    /// All that `seat` has seen and done, as lines of JSON.
    pub fn information(&self, seat: Seat) -> String {
        self.histories[seat].to_text(seat)
    }

    /// The match at the latest decision of `seat`, which may be the open one.
    pub fn last_decision<'m>(&self, matchup: &'m Matchup, seat: Seat) -> Option<Game<'m>> {
        self.last_decisions[seat].as_ref().map(|snapshot| snapshot.resume(matchup))
    }

    /// The position at which the latest round began.
    pub fn position(&self) -> Option<&Position> {
        self.position.as_deref()
    }

    fn take(&mut self, matchup: &Matchup, onset: Onset, outcomes: Vec<u8>) {
        let fortune = self.luck.as_mut().map_or(Fortune::Scripted(&outcomes), Fortune::Seeded);
        let tidings = Tidings { wants_position: true, ..Tidings::default() };
        let stepped = match &onset {
            Onset::Deal(position) => {
                script::step(Impulse::Deal(matchup, position), fortune, tidings)
            }
            Onset::Play(snapshot, action) => {
                script::step(Impulse::Play(&snapshot.resume(matchup), *action), fortune, tidings)
            }
        };
        let (game, tidings) = match stepped {
            Ok(stopped) => stopped,
            Err(draw) => return self.halt = Halt::Drawing { onset, outcomes, draw },
        };
        if let Onset::Deal(position) = &onset {
            for seat in Seat::BOTH {
                let cards = position.sides[seat].hand;
                self.histories[seat].push(Memory::Held([cards, NONE, NONE, NONE, NONE].into()));
            }
        }
        remember(&mut self.histories, &tidings.happenings, &game);
        let snapshot = Arc::new(Snapshot::of(&game));
        if let Some(view) = game.view() {
            self.last_decisions[view.seat()] = Some(snapshot.clone());
        }
        self.position = tidings.position.map(Arc::new).or(self.position.take());
        self.halt = Halt::Stopped(snapshot);
    }
}

fn held(game: &Game, seat: Seat) -> Memory {
    let player = game.player(seat);
    let [top, bottom] = [player.top_of_deck(), player.bottom_of_deck()].map(CardSet::from);
    Memory::Held(
        [player.hand(), player.cards(Zone::FaceDown), player.stacked(), top, bottom].into(),
    )
}
