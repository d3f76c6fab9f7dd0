//! Parallel blocks.

use std::num::{NonZeroU64, NonZeroUsize};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::SeqCst;

use yomi_trials::internal::blocks;
use yomi_trials::{Pool, Stop};

fn pool(threads: usize) -> Pool {
    Pool::new(NonZeroUsize::new(threads), Stop::default()).unwrap()
}

/// The blocks of `0..count` that are handed back, in the order that they come.
fn taken(pool: &Pool, count: u64, work: impl Fn(u64) + Sync) -> Vec<u64> {
    let mut taken = Vec::new();
    let work = |(): &mut (), block| {
        work(block);
        block
    };
    let take = |block| {
        taken.push(block);
        Ok::<(), ()>(())
    };
    pool.run(0..count, || (), work, take).unwrap();
    taken
}

fn wait_until(condition: impl Fn() -> bool) {
    while !condition() {
        std::thread::yield_now();
    }
}

#[test]
fn only_the_last_block_is_short() {
    let cut = |trials| blocks(trials, NonZeroU64::new(4).unwrap()).collect::<Vec<_>>();
    assert_eq!(cut(10), [0..4, 4..8, 8..10]);
    assert_eq!(cut(8), [0..4, 4..8]);
    assert_eq!(cut(0), []);
}

#[test]
fn results_come_in_order_though_the_first_block_ends_late() {
    for threads in [2, 7] {
        let ended = AtomicU64::new(0);
        let taken = taken(&pool(threads), 200, |block| {
            wait_until(|| block != 0 || ended.load(SeqCst) >= 5);
            ended.fetch_add(1, SeqCst);
        });
        assert_eq!(taken, Vec::from_iter(0..200));
    }
}

#[test]
fn a_stop_drops_quick_blocks_that_overtook_a_slow_one() {
    let (pool, ended) = (pool(2), AtomicU64::new(0));
    let taken = taken(&pool, u64::MAX, |block| {
        if block == 3 {
            wait_until(|| ended.load(SeqCst) >= 7);
            pool.stop().request();
        }
        ended.fetch_add(1, SeqCst);
    });
    assert_eq!(taken, [0, 1, 2]);
}

#[test]
fn each_thread_keeps_one_state_and_work_stays_close_to_what_is_taken() {
    let (states, started) = (AtomicU64::new(0), AtomicU64::new(0));
    let work = |_: &mut u64, block| {
        started.fetch_add(1, SeqCst);
        block
    };
    let take = |block| {
        assert!(started.load(SeqCst) <= block + 12);
        if block < 500 { Ok(()) } else { Err("disk full") }
    };
    let result = pool(3).run(0u64.., || states.fetch_add(1, SeqCst), work, take);
    assert_eq!(result, Err("disk full"));
    assert!((1..=3).contains(&states.into_inner()));
}

#[test]
#[should_panic = "block 5"]
fn a_panic_in_a_block_reaches_the_caller() {
    taken(&pool(2), u64::MAX, |block| assert!(block != 5, "block 5"));
}
