//! Asking work to end early.

use std::cell::RefCell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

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
    #[doc(hidden)]
    pub fn flag(&self) -> Arc<AtomicBool> {
        self.0.clone()
    }

    /// Whether a stop has been asked for.
    #[inline]
    pub fn is_requested(&self) -> bool {
        self.0.load(SeqCst)
    }

    /// Makes this the stop of the calling thread, as a [`Pool`](crate::Pool)'s is of its threads.
    #[doc(hidden)]
    pub fn obey(&self) {
        OBEYED.set(Some(self.clone()));
    }

    /// Whether the calling thread's stop has been asked for. Work that is deep in a long wait may
    /// then give up, since its result will not be used.
    #[doc(hidden)]
    pub fn is_requested_here() -> bool {
        OBEYED.with_borrow(|stop| stop.as_ref().is_some_and(Stop::is_requested))
    }
}
