//! `random`: uniform over the legal actions.

use yomi_engine::{Action, Actions, View};

use crate::{Needs, Strategy, Stream};

#[derive(Clone, Default)]
pub(crate) struct Random;

impl Random {
    #[inline(never)]
    pub(crate) fn among(legal: Actions, stream: &mut Stream) -> Action {
        legal.select(|count| stream.below(count)).unwrap_or(Action::PASS)
    }
}

impl Strategy for Random {
    fn choose(&mut self, view: &View, stream: &mut Stream) -> Action {
        Random::among(*view.legal(), stream)
    }

    fn needs(&self) -> Needs {
        Needs::Actions
    }
}
