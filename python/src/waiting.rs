//! Long work, which lets other Python threads run and heeds Ctrl-C.

use std::num::NonZeroUsize;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use pyo3::prelude::*;
use yomi_sim::Error;
use yomi_sim::trials::internal::{obey, pool_spawned_by};
use yomi_sim::trials::{Pool, Stop};

use crate::errors::raised;
use crate::setup::count_up_to;

/// How often long work lets Python see a Ctrl-C.
pub(crate) const GLANCE: Duration = Duration::from_millis(50);
/// An agent runs on our threads, and may need as much as on the main one.
const STACK: usize = 8 << 20;

/// `None` for one for each processor.
pub(crate) fn thread_count(threads: Option<&str>) -> PyResult<Option<NonZeroUsize>> {
    let threads = threads.map(|it| count_up_to("threads", it, Pool::MAX_THREADS)).transpose();
    Ok(threads.map_err(raised)?.and_then(NonZeroUsize::new))
}

/// Does `work` without the GIL. An exception from a signal handler stops the pool, and is raised
/// once the work has saved what it has.
pub(crate) fn interruptibly<T: Send>(
    py: Python<'_>,
    threads: Option<&str>,
    work: impl FnOnce(&Pool) -> Result<T, Error> + Send,
) -> PyResult<T> {
    for_as_long_as(py, threads, |py| py.check_signals(), work)
}

/// As [`interruptibly`], with any exception from `glance`, which is called now and then.
pub(crate) fn for_as_long_as<T: Send>(
    py: Python<'_>,
    threads: Option<&str>,
    glance: impl Fn(Python<'_>) -> PyResult<()> + Sync,
    work: impl FnOnce(&Pool) -> Result<T, Error> + Send,
) -> PyResult<T> {
    let (threads, stop) = (thread_count(threads)?, &Stop::default());
    py.detach(|| {
        thread::scope(|scope| {
            let builder = || thread::Builder::new().stack_size(STACK);
            // A thread that Python does not know would be introduced to it at every call of an agent,
            // which takes longer than the call.
            let pool = pool_spawned_by(threads, stop.clone(), |life| {
                builder().spawn_scoped(scope, || Python::attach(|py| py.detach(life))).map(drop)
            });
            let (pool, (sender, done)) = (pool.map_err(|it| raised(it.into()))?, mpsc::channel());
            builder().spawn_scoped(scope, move || {
                obey(stop);
                drop(sender.send(work(&pool)));
            })?;
            loop {
                match done.recv_timeout(GLANCE) {
                    Ok(result) => return result.map_err(raised),
                    // The work has panicked, and the scope passes that on.
                    Err(RecvTimeoutError::Disconnected) => return Err(raised(Error::Interrupted)),
                    Err(RecvTimeoutError::Timeout) => {
                        Python::attach(&glance).inspect_err(|_| stop.request())?;
                    }
                }
            }
        })
    })
}
