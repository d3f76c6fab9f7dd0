//! Random streams, and the keys that name them.
//!
//! Only the generator comes from a library. Seeding and the mapping to a range are ours, so that
//! no upgrade can change what a seed deals.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};

/// 2^64 over the golden ratio: SplitMix64's step.
const STEP: u64 = 0x9e37_79b9_7f4a_7c15;

/// SplitMix64's output function, a bijection in which each input bit affects every output bit.
#[inline]
const fn mix(word: u64) -> u64 {
    let word = (word ^ (word >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ (word >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ (word >> 31)
}

/// A stream of random numbers: xoshiro256++, seeded by SplitMix64.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Stream(Xoshiro256PlusPlus);

impl Stream {
    /// The stream of `seed`.
    #[inline]
    pub fn new(seed: u64) -> Stream {
        let mut state = [0; 32];
        for (bytes, steps) in state.chunks_exact_mut(8).zip(1..) {
            bytes.copy_from_slice(&mix(seed.wrapping_add(STEP.wrapping_mul(steps))).to_le_bytes());
        }
        // Otherwise the library's test for a seed of zeros has every word taken apart into bytes.
        Stream(Xoshiro256PlusPlus::from_seed(std::hint::black_box(state)))
    }

    /// The next 64 random bits.
    #[inline(always)]
    pub fn next_u64(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number from 0 to `n - 1`, each exactly as likely as the others. Gives 0 if `n` is 0.
    #[inline(always)]
    pub fn below(&mut self, n: u32) -> u32 {
        let product = (self.next_u64() >> 32) * u64::from(n);
        if (product as u32) >= n {
            return (product >> 32) as u32;
        }
        // A copy, so that the caller need not think that all around this stream may have changed.
        let mut stream = self.clone();
        let number = stream.unless_biased(product, n);
        *self = stream;
        number
    }

    /// A number from 0 to just under 1, in steps of 2^-24.
    #[inline]
    pub fn fraction(&mut self) -> f32 {
        (self.next_u64() >> 40) as f32 / (1 << 24) as f32
    }

    /// Refusing 2^32 mod n of the fractions removes the bias.
    #[cold]
    #[inline(never)]
    fn unless_biased(&mut self, product: u64, n: u32) -> u32 {
        if (product as u32) < n.wrapping_neg() % n { self.below(n) } else { (product >> 32) as u32 }
    }
}

/// The name of a [`Stream`]: a seed, followed by any numbers and words, whose order matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Key(u64);

impl Key {
    /// The root of all the streams of `seed`.
    #[inline]
    pub const fn new(seed: u64) -> Key {
        Key(mix(seed.wrapping_add(STEP)))
    }

    /// This key followed by `number`. Different numbers never give the same key.
    #[inline]
    #[must_use]
    pub const fn with(self, number: u64) -> Key {
        Key(mix(self.0.wrapping_add(STEP.wrapping_mul(number.wrapping_add(1)))))
    }

    /// This key followed by `text`.
    #[must_use]
    pub fn with_text(self, text: &str) -> Key {
        // The length keeps "ab", "c" apart from "a", "bc".
        text.bytes().map(u64::from).fold(self.with(text.len() as u64), Key::with)
    }

    /// The key as 64 well-mixed bits, such as a hash table needs.
    #[inline]
    pub const fn bits(self) -> u64 {
        self.0
    }

    /// The stream that this key names, from its start.
    #[inline]
    pub fn stream(self) -> Stream {
        Stream::new(self.0)
    }
}
