//! Work cut into blocks, done in parallel and handed back in order.

use std::collections::VecDeque;
use std::num::{NonZeroU64, NonZeroUsize};
use std::ops::Range;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, mpsc};

use rayon::prelude::*;

use crate::stop::{Stop, obey};

/// Blocks in hand for each thread: enough that one slow block leaves no thread idle.
const BLOCKS_AHEAD: usize = 4;

/// Cuts trials `0..trials` into blocks of `size`, of which only the last may be shorter.
pub fn blocks(trials: u64, size: NonZeroU64) -> impl Iterator<Item = Range<u64>> + Clone {
    (0..trials.div_ceil(size.get())).map(move |block| {
        let start = block * size.get();
        start..start + size.get().min(trials - start)
    })
}

/// The system would not start the threads.
#[derive(Debug, thiserror::Error)]
#[error("cannot start {threads} threads: {cause}")]
pub struct PoolError {
    threads: NonZeroUsize,
    cause: rayon::ThreadPoolBuildError,
}

/// Threads that work through blocks.
#[derive(Debug)]
pub struct Pool {
    threads: rayon::ThreadPool,
    stop: Stop,
}

/// As [`Pool::new`], with threads that `spawn` starts. It is given all that each will ever do.
///
/// # Errors
/// If `spawn` fails.
pub fn pool_spawned_by(
    threads: Option<NonZeroUsize>,
    stop: Stop,
    mut spawn: impl FnMut(Box<dyn FnOnce() + Send>) -> std::io::Result<()>,
) -> Result<Pool, PoolError> {
    let processors = || std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
    let (threads, own) = (threads.unwrap_or_else(processors), stop.clone());
    let builder = rayon::ThreadPoolBuilder::new()
        .num_threads(threads.get())
        .start_handler(move |_| obey(&own))
        .spawn_handler(|thread| spawn(Box::new(|| thread.run())));
    match builder.build() {
        Ok(threads) => Ok(Pool { threads, stop }),
        Err(cause) => Err(PoolError { threads, cause }),
    }
}

impl Pool {
    /// The most threads that a user should be allowed to ask for.
    pub const MAX_THREADS: usize = 1024;

    /// Starts `threads` threads, or one for each processor, which work until `stop` is requested.
    ///
    /// # Errors
    /// If the system refuses the threads.
    pub fn new(threads: Option<NonZeroUsize>, stop: Stop) -> Result<Pool, PoolError> {
        pool_spawned_by(threads, stop, |life| std::thread::Builder::new().spawn(life).map(drop))
    }

    /// How many threads there are.
    pub fn threads(&self) -> usize {
        self.threads.current_num_threads()
    }

    /// The flag that stops this pool.
    pub fn stop(&self) -> &Stop {
        &self.stop
    }

    /// Does `work` on each of `items`, and returns the results in their order. It is for short
    /// work, and does not stop early.
    pub fn map<T: Sync, R: Send>(&self, items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
        self.threads.install(|| items.par_iter().map(&work).collect())
    }

    /// Does `work` on the pool's threads. It changes each item in place, and is told its index.
    pub fn each<T: Send>(&self, items: &mut [T], work: impl Fn(usize, &mut T) + Sync) {
        let items = items.par_iter_mut().enumerate();
        self.threads.install(|| items.for_each(|(index, item)| work(index, item)));
    }

    /// Runs `work` on one of the threads, where a [`Pool::map`] starts without waking anyone.
    pub fn enter<R: Send>(&self, work: impl FnOnce() -> R + Send) -> R {
        self.threads.install(work)
    }

    /// Does `work` on each block, and gives the results to `take` in block order, on this thread,
    /// which makes `take` the place to merge, write and show progress.
    ///
    /// Each thread has its own state from `new_worker`; a result must not depend on which blocks
    /// that state has seen. Only a few blocks a thread are in memory at once.
    ///
    /// After a stop, `take` has had the first so many blocks, with no gap: never just those that
    /// happened to be quick. A block that ends after the request is dropped, so `work` may look at
    /// [`Pool::stop`] and give up half way.
    ///
    /// # Errors
    /// The first error of `take`, which ends the run.
    pub fn run<B: Send, W: Send, R: Send, E>(
        &self,
        blocks: impl IntoIterator<Item = B>,
        new_worker: impl Fn() -> W + Sync,
        work: impl Fn(&mut W, B) -> R + Sync,
        mut take: impl FnMut(R) -> Result<(), E>,
    ) -> Result<(), E> {
        let workers: Vec<_> = (0..self.threads()).map(|_| Mutex::new(None)).collect();
        let has_failed = AtomicBool::new(false);
        let attempt = |block| {
            let slot = &workers[self.threads.current_thread_index()?];
            let mut worker = slot.lock().ok()?.take().unwrap_or_else(&new_worker);
            let is_wanted = !self.stop.is_requested() && !has_failed.load(Relaxed);
            let result = is_wanted.then(|| work(&mut worker, block));
            *slot.lock().ok()? = Some(worker);
            result.filter(|_| !self.stop.is_requested())
        };
        let mut blocks = blocks.into_iter().fuse();
        self.threads.in_place_scope_fifo(|scope| {
            let mut waiting = VecDeque::new();
            loop {
                for block in blocks.by_ref().take(self.threads() * BLOCKS_AHEAD - waiting.len()) {
                    let (sender, receiver) = mpsc::sync_channel(1);
                    let attempt = &attempt;
                    // Sending fails only when the run is over and nobody wants the result.
                    scope.spawn_fifo(move |_| drop(sender.send(attempt(block))));
                    waiting.push_back(receiver);
                }
                match waiting.pop_front().and_then(|next| next.recv().ok().flatten()) {
                    Some(result) => {
                        take(result).inspect_err(|_| has_failed.store(true, Relaxed))?
                    }
                    None => return Ok(()),
                }
            }
        })
    }
}
