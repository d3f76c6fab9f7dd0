//! A way to play.

use yomi_engine::{Action, Outcome, Sighting, View};
use yomi_trials::Stream;

/// A way to play. One value plays one side of many matches, one after another.
///
/// For a seed to repeat a run at any thread count, a choice may depend only on what it has
/// seen of the current match and on `stream`.
pub trait Strategy: Send {
    /// One of `view.legal()`.
    fn choose(&mut self, view: &View, stream: &mut Stream) -> Action;

    /// How likely [`Strategy::choose`] is to give each action, if the strategy can say.
    /// An action that is left out is never chosen.
    fn probabilities(&mut self, _view: &View) -> Option<Vec<(Action, f64)>> {
        None
    }

    /// Match `number` starts: the moment to forget the last one. A best response that is
    /// learning asks about many lines of play at once, and calls neither this nor `finish`.
    fn begin(&mut self, _number: u64) {}

    /// Something has happened, as this player sees it. Only a strategy that
    /// [remembers](Strategy::remembers) is told, from the first decision of the match on.
    fn see(&mut self, _sighting: Sighting) {}

    /// Whether it wants to [`see`](Strategy::see) what happens. It may be asked to choose without
    /// that all the same, as by a best response that is learning.
    fn remembers(&self) -> bool {
        false
    }

    /// The match is over.
    fn finish(&mut self, _outcome: Outcome) {}

    /// What went wrong, if [`Strategy::choose`] has just given [`Action::NONE`].
    fn fault(&mut self) -> Option<String> {
        None
    }

    /// How much of a match it reads. The less it needs, the quicker a run can serve it.
    fn needs(&self) -> Needs {
        Needs::Game
    }

    /// Its way to answer many decisions at once, if it has one. It must give the same actions.
    #[doc(hidden)]
    fn batch(&mut self) -> Option<&mut dyn Batch> {
        None
    }
}

/// The decisions of many matches, which a strategy answers in one go.
pub trait Batch {
    /// Notes a decision of match `number`, or of a line of play that is only supposed.
    fn add(&mut self, number: Option<u64>, view: &View, stream: &mut Stream);

    /// Appends an action for each decision noted since the last call. Where it fails, it gives
    /// [`Action::NONE`] or no more actions, and [`Strategy::fault`] says why.
    fn answer(&mut self, actions: &mut Vec<Action>);

    /// Takes the place of [`Strategy::finish`], which could not tell which match is over.
    fn finish(&mut self, _number: u64, _outcome: Outcome) {}
}

impl dyn Batch + '_ {
    /// Answers a batch of one, as [`Strategy::choose`] must.
    pub fn choose_one(&mut self, number: Option<u64>, view: &View, stream: &mut Stream) -> Action {
        let mut actions = Vec::new();
        self.add(number, view, stream);
        self.answer(&mut actions);
        actions.pop().unwrap_or(Action::NONE)
    }
}

/// How much of a match a strategy needs at a decision.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Needs {
    /// It takes any legal action, so a run may draw one for it and not call [`Strategy::choose`].
    Actions,
    /// It reads the view, but never calls [`View::sample`].
    View,
    /// It may sample the view, so the match has to stop for it.
    Game,
}
