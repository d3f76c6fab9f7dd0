//! `random`: uniform over the legal actions.

use yomi_engine::{Action, View};
use yomi_trials::Stream;

use crate::agent::{Needs, Strategy};

#[derive(Clone, Default)]
pub(crate) struct Random;

impl Strategy for Random {
    fn choose(&mut self, view: &View, stream: &mut Stream) -> Action {
        view.legal().select(|count| stream.below(count)).unwrap_or(Action::PASS)
    }

    fn needs(&self) -> Needs {
        Needs::Actions
    }
}
