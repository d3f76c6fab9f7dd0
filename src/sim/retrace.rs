//! A match that is played again from its actions, with all that happens at each step.

use yomi_engine::{Action, Event, Game, Matchup, Position};
use yomi_strategies::Luck;

pub(crate) struct Retrace<'m> {
    pub(crate) game: Game<'m>,
    /// What has happened since the last action, or else since the start.
    pub(crate) events: Vec<Event>,
    luck: Luck,
}

impl<'m> Retrace<'m> {
    pub(crate) fn new(matchup: &'m Matchup, position: Option<&Position>, mut luck: Luck) -> Self {
        let mut events = Vec::new();
        Retrace { game: luck.deal(matchup, position, &mut events), events, luck }
    }

    /// # Panics
    /// If `action` is not legal.
    pub(crate) fn play(&mut self, action: Action) {
        self.events.clear();
        self.game.play(action, &mut self.luck, &mut self.events).expect("the action is legal");
    }
}
