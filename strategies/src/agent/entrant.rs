//! A strategy that has taken its seat.

use std::sync::Arc;

use super::Strategy;

/// A strategy that is ready for one seat of one matchup. Each thread takes a player from it.
#[doc(alias("PlayerFactory"))]
#[derive(Clone)]
pub struct Entrant(Arc<dyn Fn() -> Box<dyn Strategy> + Send + Sync>);

impl Entrant {
    /// An entrant whose players are clones of `player`.
    pub fn new(player: impl Strategy + Clone + Sync + 'static) -> Entrant {
        Entrant::from_fn(move || player.clone())
    }

    /// An entrant whose players `make` gives.
    pub fn from_fn<S: Strategy + 'static>(make: impl Fn() -> S + Send + Sync + 'static) -> Entrant {
        Entrant(Arc::new(move || Box::new(make())))
    }

    /// A fresh player.
    pub fn player(&self) -> Box<dyn Strategy> {
        self.0()
    }
}
