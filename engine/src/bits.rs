//! The two bit operations behind every random card: counting, and finding the nth set bit.
//!
//! A default x86-64 build may use neither `popcnt` nor `pdep`, so they are chosen at run time.
//! Inline assembly, unlike a `#[target_feature]` function, can be inlined into any caller.
//! Setting the environment variable `YOMI_PORTABLE` forces the portable twins.

use std::hint::select_unpredictable;

/// Switches the tuned path on, if the processor has it.
pub(crate) fn detect() {
    #[cfg(target_arch = "x86_64")]
    tuned::detect();
}

/// The number of set bits.
#[inline(always)]
pub(crate) fn count(word: u64) -> u32 {
    #[cfg(target_arch = "x86_64")]
    if let Some(count) = tuned::count(word) {
        return count;
    }
    word.count_ones()
}

/// Of the set bits of `words`, the position of the one at the place that `place` picks, given
/// how many there are. `None` if that is past the last.
#[inline(always)]
pub(crate) fn select<const N: usize>(
    words: &[u64; N],
    place: impl FnOnce(u32) -> u32,
) -> Option<u32> {
    let (mut before, mut all) = ([0; N], 0);
    for index in 0..N {
        before[index] = all;
        all += count(words[index]);
    }
    let n = place(all);
    // Counting the words passed, where an `if` would be mispredicted half the time.
    let word: usize = before[1..].iter().map(|&bits| usize::from(n >= bits)).sum();
    (n < all).then(|| 64 * word as u32 + nth(words[word], n - before[word]))
}

/// The same for two words, where the place is not past the last.
#[inline(always)]
pub(crate) fn select_in_two([low, high]: [u64; 2], place: impl FnOnce(u32) -> u32) -> u32 {
    let below = count(low);
    let n = place(below + count(high));
    let is_high = n >= below;
    let (word, n) = (
        select_unpredictable(is_high, high, low),
        select_unpredictable(is_high, n.wrapping_sub(below), n),
    );
    64 * u32::from(is_high) + nth(word, n)
}

/// The position of the set bit that has `n` below it.
#[inline(always)]
pub(crate) fn nth(word: u64, n: u32) -> u32 {
    #[cfg(target_arch = "x86_64")]
    if let Some(position) = tuned::nth(word, n) {
        return position;
    }
    portable_nth(word, n)
}

/// By a byte: the positions of its set bits.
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
    use std::arch::{asm, x86_64::__cpuid};
    use std::sync::Once;
    use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

    static HAS_POPCNT: AtomicBool = AtomicBool::new(false);
    static HAS_QUICK_PDEP: AtomicBool = AtomicBool::new(false);

    pub(super) fn detect() {
        static DETECTION: Once = Once::new();
        DETECTION.call_once(|| {
            if std::env::var_os("YOMI_PORTABLE").is_none() {
                HAS_POPCNT.store(is_x86_feature_detected!("popcnt"), Relaxed);
                let has_pdep = is_x86_feature_detected!("bmi2");
                HAS_QUICK_PDEP.store(has_pdep && !pdep_is_microcoded(), Relaxed);
            }
        });
    }

    /// AMD and Hygon processors before Zen 3 take hundreds of cycles over `pdep`.
    fn pdep_is_microcoded() -> bool {
        let vendor = __cpuid(0).ebx.to_le_bytes();
        let signature = __cpuid(1).eax;
        let family = ((signature >> 8) & 0xf) + ((signature >> 20) & 0xff);
        matches!(&vendor, b"Auth" | b"Hygo") && family < 0x19
    }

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
        if !HAS_QUICK_PDEP.load(Relaxed) {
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
            assert_eq!(count(word) as usize, positions.len());
            for (n, &position) in (0..).zip(&positions) {
                assert_eq!(select(&[word], |_| n), Some(position));
                assert_eq!(portable_nth(word, n), position);
                assert_eq!(select(&[3, word, 1], |_| n + 2), Some(64 + position));
            }
        }
    }
}
