//! Streams and keys. The pinned values come from a separate implementation in Python.

use std::collections::HashSet;

use yomi_trials::{Key, Stream};

#[test]
fn the_generator_is_xoshiro256_plus_plus_seeded_by_splitmix64() {
    let mut stream = Stream::new(0);
    let outputs = [(); 3].map(|()| stream.next_u64());
    assert_eq!(outputs, [5987356902031041503, 7051070477665621255, 6633766593972829180]);
}

#[test]
fn no_upgrade_can_change_the_cards_that_a_seed_deals() {
    let mut stream = Stream::new(1);
    let dealt: Vec<_> = (45..=54).rev().map(|left| stream.below(left)).collect();
    assert_eq!(dealt, [43, 39, 5, 38, 9, 28, 47, 24, 4, 6]);

    // A quarter of the outputs are refused in this range.
    let mut stream = Stream::new(1);
    let drawn = [(); 6].map(|()| stream.below(3 << 30));
    assert_eq!(drawn, [2614385759, 2406592741, 322608641, 2403732791, 594891320, 1902065623]);

    assert_eq!(Key::new(1).with_text("grave").with(7).stream().next_u64(), 8559522804147941662);
}

/// Pearson's statistic against equal chances.
fn chi_squared<const N: usize>(samples: impl Iterator<Item = u32>) -> f64 {
    let mut counts = [0.0; N];
    samples.for_each(|sample| counts[sample as usize] += 1.0);
    let expected = counts.iter().sum::<f64>() / N as f64;
    counts.iter().map(|count| (count - expected).powi(2) / expected).sum()
}

#[test]
fn a_range_that_does_not_divide_the_generators_is_still_even() {
    // With no refusals, multiples of three would come up half of the time.
    let mut stream = Stream::new(2);
    let statistic = chi_squared::<3>((0..30_000).map(|_| stream.below(3 << 30) % 3));
    assert!(statistic < 13.8, "{statistic} is past the 99.9th percentile");
}

#[test]
fn neighbouring_keys_give_unrelated_streams() {
    let first = |key: Key| key.stream().below(8);
    let neighbours: [fn(u64) -> [Key; 2]; 3] = [
        |n| [Key::new(2 * n), Key::new(2 * n + 1)],
        |n| [Key::new(0).with(2 * n), Key::new(0).with(2 * n + 1)],
        |n| [Key::new(0).with(n).with(0), Key::new(0).with(n).with(1)],
    ];
    for pair in neighbours {
        let joint = (0..64_000).map(pair).map(|[one, other]| first(one) * 8 + first(other));
        let statistic = chi_squared::<64>(joint);
        assert!(statistic < 103.4, "{statistic} is past the 99.9th percentile");
    }
}

#[test]
fn keys_differ_when_their_parts_are_swapped_or_split_elsewhere() {
    let grid = (0..40 * 40 * 40).map(|n| Key::new(n / 1600).with(n / 40 % 40).with(n % 40));
    assert_eq!(grid.collect::<HashSet<_>>().len(), 40 * 40 * 40);
    let words = [["ab", "c"], ["a", "bc"], ["c", "ab"], ["abc", ""], ["", "abc"]];
    let keys = words.map(|[one, other]| Key::new(0).with_text(one).with_text(other));
    assert_eq!(HashSet::from(keys).len(), words.len());
}
