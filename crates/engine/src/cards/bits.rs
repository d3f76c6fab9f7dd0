//! The two bit operations behind every random card: counting, and finding the nth set bit.
//!
//! A default x86-64 build may use neither `popcnt` nor `pdep`, so they are chosen at run time: at
//! each use by [`AnyProcessor`], or once for a whole match by [`tuned_processor`]. Setting the
//! environment variable `YOMI_PORTABLE` forces the portable twins.

use std::hint::select_unpredictable;

/// The instructions that a match is compiled for.
pub trait Processor: Copy {
    /// The number of set bits.
    fn count(self, word: u64) -> u32;

    /// The position of the set bit that has `n` below it, of which there is one.
    fn nth(self, word: u64, n: u32) -> u32;

    /// Calls `body` as a function of its own, in which these instructions can be inlined.
    fn apart<A, B, R>(self, first: A, second: B, body: impl FnOnce(A, B) -> R) -> R;

    /// Finds the position of one of the set bits of `words`. `place` is told how many there are,
    /// and picks one, which must not be past the last.
    #[inline(always)]
    fn select<const N: usize>(self, words: [u64; N], place: impl FnOnce(u32) -> u32) -> u32 {
        let (mut before, mut all) = ([0; N], 0);
        for index in 0..N {
            before[index] = all;
            all += self.count(words[index]);
        }
        let n = place(all);
        let (mut word, mut passed, mut start) = (words[0], 0, 0);
        for index in 1..N {
            // An `if` would be mispredicted half the time.
            let is_reached = n >= before[index];
            word = select_unpredictable(is_reached, words[index], word);
            passed = select_unpredictable(is_reached, before[index], passed);
            start += 64 * u32::from(is_reached);
        }
        start + self.nth(word, n - passed)
    }
}

/// Any processor at all. It tests for each quick instruction as it comes to it.
#[derive(Clone, Copy, Debug)]
pub struct AnyProcessor;

impl Processor for AnyProcessor {
    #[inline(always)]
    fn count(self, word: u64) -> u32 {
        #[cfg(target_arch = "x86_64")]
        if let Some(count) = tuned::count(word) {
            return count;
        }
        word.count_ones()
    }

    #[inline(always)]
    fn nth(self, word: u64, n: u32) -> u32 {
        #[cfg(target_arch = "x86_64")]
        if let Some(position) = tuned::nth(word, n) {
            return position;
        }
        portable_nth(word, n)
    }

    #[inline(never)]
    fn apart<A, B, R>(self, first: A, second: B, body: impl FnOnce(A, B) -> R) -> R {
        body(first, second)
    }
}

/// Switches the quick instructions on, if the processor has them.
pub(crate) fn detect() {
    #[cfg(target_arch = "x86_64")]
    tuned::detect();
}

/// The processor, if a [`Matchup`](crate::Matchup) has found it to have all the quick instructions.
#[inline]
pub fn tuned_processor() -> Option<impl Processor> {
    #[cfg(target_arch = "x86_64")]
    return tuned::Tuned::get();
    #[cfg(not(target_arch = "x86_64"))]
    None::<AnyProcessor>
}

/// [`Processor::select`] for a place that may be past the last.
#[inline(always)]
pub(crate) fn try_select<const N: usize>(
    words: [u64; N],
    place: impl FnOnce(u32) -> u32,
) -> Option<u32> {
    let all: u32 = words.iter().map(|&word| AnyProcessor.count(word)).sum();
    let n = place(all);
    (n < all).then(|| AnyProcessor.select(words, |_| n))
}

/// Indexed by a byte, it holds the positions of its set bits.
static POSITIONS: [[u8; 8]; 256] = {
    let (mut positions, mut index) = ([[0; 8]; 256], 0);
    while index < 256 * 8 {
        let (byte, bit) = (index / 8, index % 8);
        if byte >> bit & 1 == 1 {
            positions[byte][(byte & ((1 << bit) - 1)).count_ones() as usize] = bit as u8;
        }
        index += 1;
    }
    positions
};

/// Finds the byte from running totals of all eight at once, then the bit within it.
#[inline(always)]
fn portable_nth(word: u64, n: u32) -> u32 {
    const ONES: u64 = 0x0101_0101_0101_0101;
    const HIGHS: u64 = ONES << 7;
    let pairs = word - ((word >> 1) & (ONES * 0x55));
    let nibbles = (pairs & (ONES * 0x33)) + ((pairs >> 2) & (ONES * 0x33));
    let totals = ((nibbles + (nibbles >> 4)) & (ONES * 0x0f)).wrapping_mul(ONES);
    let passed = ((u64::from(n) * ONES) | HIGHS) - totals;
    let shift = ((!passed & HIGHS) | 1 << 63).trailing_zeros() & 56;
    let within = n.wrapping_sub(((totals << 8) >> shift) as u32) % 8;
    shift + u32::from(POSITIONS[usize::from((word >> shift) as u8)][within as usize])
}

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod tuned {
    use std::arch::asm;
    use std::arch::x86_64::{__cpuid, _pdep_u64};
    use std::sync::Once;
    use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

    static HAS_POPCNT: AtomicBool = AtomicBool::new(false);
    /// A quick `pdep`, and all else that [`with_features`] is compiled for.
    static HAS_ALL: AtomicBool = AtomicBool::new(false);

    pub(super) fn detect() {
        static DETECTION: Once = Once::new();
        DETECTION.call_once(|| {
            if std::env::var_os("YOMI_PORTABLE").is_none() {
                let has_popcnt = is_x86_feature_detected!("popcnt");
                let has_bmi = is_x86_feature_detected!("bmi1") && is_x86_feature_detected!("bmi2");
                let has_avx2 = is_x86_feature_detected!("avx2");
                HAS_POPCNT.store(has_popcnt, Relaxed);
                HAS_ALL.store(has_popcnt && has_bmi && has_avx2 && !pdep_is_microcoded(), Relaxed);
            }
        });
    }

    /// It exists only on a processor that has all the instructions.
    #[derive(Clone, Copy)]
    pub(super) struct Tuned(());

    impl Tuned {
        #[inline]
        pub(super) fn get() -> Option<Tuned> {
            HAS_ALL.load(Relaxed).then_some(Tuned(()))
        }
    }

    #[target_feature(enable = "popcnt,bmi1,bmi2,avx2")]
    #[inline(never)]
    fn with_features<A, B, R>(first: A, second: B, body: impl FnOnce(A, B) -> R) -> R {
        body(first, second)
    }

    impl super::Processor for Tuned {
        #[inline(always)]
        fn count(self, word: u64) -> u32 {
            word.count_ones()
        }

        #[inline(always)]
        fn nth(self, word: u64, n: u32) -> u32 {
            // SAFETY: `self` shows that the instruction exists.
            unsafe { _pdep_u64(1 << n, word) }.trailing_zeros() % 64
        }

        #[inline(always)]
        fn apart<A, B, R>(self, first: A, second: B, body: impl FnOnce(A, B) -> R) -> R {
            // SAFETY: `self` shows that the instructions exist.
            unsafe { with_features(first, second, body) }
        }
    }

    /// AMD and Hygon processors before Zen 3 take hundreds of cycles over `pdep`.
    fn pdep_is_microcoded() -> bool {
        let vendor = __cpuid(0).ebx.to_le_bytes();
        let signature = __cpuid(1).eax;
        let family = ((signature >> 8) & 0xf) + ((signature >> 20) & 0xff);
        matches!(&vendor, b"Auth" | b"Hygo") && family < 0x19
    }

    /// Inline assembly, unlike a `#[target_feature]` function, can be inlined into any caller.
    #[inline(always)]
    pub(super) fn count(mut word: u64) -> Option<u32> {
        if !HAS_POPCNT.load(Relaxed) {
            std::hint::cold_path();
            return None;
        }
        // SAFETY: the instruction exists, and it touches no memory. The block is not `pure`, so
        // that it cannot be moved ahead of the check.
        unsafe { asm!("popcnt {0}, {0}", inout(reg) word, options(nomem, nostack)) };
        Some(word as u32)
    }

    #[inline(always)]
    pub(super) fn nth(word: u64, n: u32) -> Option<u32> {
        if !HAS_ALL.load(Relaxed) {
            return None;
        }
        let mut bit = 1u64 << n;
        // SAFETY: as in `count`.
        unsafe {
            asm!("pdep {0}, {0}, {1}", inout(reg) bit, in(reg) word, options(nomem, nostack));
        }
        Some(bit.trailing_zeros())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tuned_and_portable_paths_agree_with_a_plain_scan() {
        detect();
        let mut word = 1u64;
        let mixed = std::iter::repeat_with(|| {
            word = word.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(1);
            word & word.rotate_left(word as u32 % 3 * 17)
        });
        for word in [0, 1, 1 << 63, u64::MAX].into_iter().chain(mixed.take(5000)) {
            let positions: Vec<u32> = (0..64).filter(|bit| word >> bit & 1 == 1).collect();
            let tuned = tuned_processor();
            assert_eq!(AnyProcessor.count(word) as usize, positions.len());
            assert_eq!(try_select([word], |count| count), None);
            for (n, &position) in (0..).zip(&positions) {
                assert_eq!(portable_nth(word, n), position);
                assert_eq!(try_select([word], |_| n), Some(position));
                assert_eq!(try_select([3, word, 1], |_| n + 2), Some(64 + position));
                assert!(tuned.is_none_or(|it| it.select([3, word], |_| n + 2) == 64 + position));
            }
        }
    }
}
