//! A position of Yomi as a game for the solvers. The engine plays it, so every rule applies.

mod history;
mod playthrough;
mod script;

pub use history::{History, Memory, Question, backwards};
pub use playthrough::Playthrough;

use std::sync::Arc;

use yomi_engine::{Action, Game, Matchup, Position, PositionError, View};

use super::sequences::sign;
use super::{GameState, Turn};
use script::{Draw, Fortune, Impulse, Tidings};

/// A match of Yomi from a [`Position`] on. A win pays 1, a loss -1 and a draw 0.
///
/// Both players know the position, so the only hidden cards are those dealt or drawn at random.
/// A player's actions are those of [`View::legal`], in that order.
#[derive(Clone, Debug)]
pub struct Endgame<'m> {
    stage: EndgameState<'m>,
    /// It is indexed by seat, up to the decision or to the start of the step.
    histories: [History; 2],
}

#[derive(Clone, Debug)]
enum EndgameState<'m> {
    /// At a decision, or over.
    Stopped(Arc<Game<'m>>),
    /// Within a step, which has had these outcomes of chance and needs another.
    Drawing { step: Continuing<'m>, outcomes: Vec<u8>, draw: Draw },
}

/// What runs the engine to its next stop. It cannot stop for chance, so a step is taken again from
/// its start for each outcome that it needs.
#[derive(Clone, Debug)]
enum Continuing<'m> {
    Deal(&'m Matchup, Arc<Position>),
    Play(Arc<Game<'m>>, Action),
}

impl<'m> Endgame<'m> {
    /// The game that starts at `position`, before its open cards are dealt.
    ///
    /// # Errors
    /// If the position cannot arise in this matchup.
    pub fn new(matchup: &'m Matchup, position: &Position) -> Result<Endgame<'m>, PositionError> {
        position.check(matchup)?;
        let deal = Continuing::Deal(matchup, Arc::new(position.clone()));
        Ok(Endgame::take(deal, Vec::new(), Default::default()))
    }

    /// The game that starts at the open question of `game`, before which nothing is remembered.
    pub(crate) fn at(game: Game<'m>) -> Endgame<'m> {
        Endgame { stage: EndgameState::Stopped(Arc::new(game)), histories: Default::default() }
    }

    /// The match, hidden cards included, unless it is the turn of chance.
    pub fn game(&self) -> Option<&Game<'m>> {
        match &self.stage {
            EndgameState::Stopped(game) => Some(game),
            EndgameState::Drawing { .. } => None,
        }
    }

    /// The decision, if it is a player's turn.
    pub fn view(&self) -> Option<View<'_, 'm>> {
        self.game()?.view()
    }

    /// The engine's action for each of the player's, in order. None if it is no player's turn.
    pub fn actions(&self) -> impl Iterator<Item = Action> + use<> {
        self.view().map(|view| view.legal().iter()).into_iter().flatten()
    }

    /// The probability of each of the player's actions, in order, from those of a strategy.
    pub fn in_order(&self, probabilities: &[(Action, f64)]) -> Vec<f64> {
        let of = |action| probabilities.iter().filter(|it| it.0 == action).map(|it| it.1).sum();
        self.actions().map(of).collect()
    }

    fn take(step: Continuing<'m>, outcomes: Vec<u8>, mut histories: [History; 2]) -> Endgame<'m> {
        let impulse = match &step {
            Continuing::Deal(matchup, position) => Impulse::Deal(matchup, position),
            Continuing::Play(game, action) => Impulse::Play(game, *action),
        };
        let (game, tidings) =
            match script::step(impulse, Fortune::Scripted(&outcomes), Tidings::default()) {
                Ok(stopped) => stopped,
                Err(draw) => {
                    let stage = EndgameState::Drawing { step, outcomes, draw };
                    return Endgame { stage, histories };
                }
            };
        // Nothing is decided after the end, so nothing more needs to be remembered.
        if game.view().is_some() {
            history::remember(&mut histories, &tidings.happenings, &game);
        }
        Endgame { stage: EndgameState::Stopped(Arc::new(game)), histories }
    }
}

impl<'m> GameState for Endgame<'m> {
    type Information = History;

    fn turn(&self) -> Turn {
        let game = match &self.stage {
            EndgameState::Drawing { draw, .. } => return Turn::Chance(draw.probabilities()),
            EndgameState::Stopped(game) => game,
        };
        match (game.view(), game.outcome().and_then(|outcome| outcome.winner)) {
            (Some(view), _) => {
                Turn::Player { seat: view.seat(), actions: view.legal().len() as usize }
            }
            (None, winner) => Turn::End(winner.map_or(0.0, sign)),
        }
    }

    fn after(&self, branch: usize) -> Endgame<'m> {
        let mut histories = self.histories.clone();
        match &self.stage {
            EndgameState::Drawing { step, outcomes, .. } => {
                Endgame::take(step.clone(), [outcomes, &[branch as u8][..]].concat(), histories)
            }
            EndgameState::Stopped(game) => {
                let (view, action) = (game.view().zip(self.actions().nth(branch)))
                    .expect("a branch is one of a player's actions");
                histories[view.seat()].push(Memory::Chose(action));
                Endgame::take(Continuing::Play(game.clone(), action), Vec::new(), histories)
            }
        }
    }

    fn information(&self) -> History {
        self.view().map(|view| self.histories[view.seat()].clone()).unwrap_or_default()
    }
}
