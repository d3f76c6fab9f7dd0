//! The parts of a Monte Carlo run that know no game: seeded streams, parallel blocks, confidence
//! intervals and atomic files. Every result is the same on any machine and any number of threads.
//!
//! ```
//! use yomi_trials::{Interval, Key};
//!
//! // A stream for each trial makes the order in which trials run irrelevant.
//! let key = Key::new(1).with_text("die");
//! let sixes = (0..6000).filter(|&trial| key.with(trial).stream().below(6) == 5).count();
//! assert!(Interval::exact(sixes as u64, 6000).contains(1.0 / 6.0));
//! ```

mod stop;
mod stream;
mod count;
mod interval;
mod paired;
mod blocks;
mod atomic_file;
mod checksummed;
#[doc(hidden)]
pub mod internal;

pub use blocks::{Pool, PoolError};
pub use interval::Interval;
pub use stop::Stop;
pub use stream::{Key, Stream};
