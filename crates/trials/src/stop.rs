//! Asking work to end early.

use std::cell::RefCell;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;

thread_local!(static OBEYED: RefCell<Option<Stop>> = const { RefCell::new(None) });

/// A request to stop early. Its clones share one flag.
#[derive(Clone, Debug, Default)]
pub struct Stop(Arc<AtomicBool>);

impl Stop {
    /// Asks for a stop, from any thread.
    pub fn request(&self) {
        self.0.store(true, SeqCst);
    }

    /// The flag itself, for a signal handler to set.
    pub fn flag(&self) -> Arc<AtomicBool> {
        self.0.clone()
    }

    /// Whether a stop has been asked for.
    #[inline]
    pub fn is_requested(&self) -> bool {
        self.0.load(SeqCst)
    }
}

/// Makes `stop` that of the calling thread, as a [`Pool`](crate::Pool)'s stop is of its threads.
pub fn obey(stop: &Stop) {
    OBEYED.set(Some(stop.clone()));
}

/// Whether the calling thread's stop has been asked for. Work that is deep in a long wait may then
/// give up, since its result will not be used.
pub fn is_stop_requested() -> bool {
    OBEYED.with_borrow(|stop| stop.as_ref().is_some_and(Stop::is_requested))
}
