//! Confidence intervals, against SciPy's values and against simulation.

use yomi_trials::internal::trials_for_precision;
use yomi_trials::{Interval, Stream};

#[track_caller]
fn assert_ends(interval: Interval, low: f64, high: f64) {
    let slack = (high - low) * 1e-5;
    let close = (interval.low() - low).abs() < slack && (interval.high() - high).abs() < slack;
    assert!(close, "{interval:?} is not {low} to {high}");
}

#[test]
fn win_rates_agree_with_scipys_corrected_wilson_interval() {
    assert_ends(Interval::win_rate(81, 0, 182), 0.253508682, 0.368176201);
    assert_ends(Interval::win_rate(0, 0, 20), 0.0, 0.200453345);
    assert_ends(Interval::win_rate(1, 0, 28), 0.001802640, 0.196281751);
    assert_ends(Interval::win_rate(1, 0, 0), 0.054620756, 1.0);
}

#[test]
fn rare_events_agree_with_scipys_beta_quantiles() {
    assert_ends(Interval::exact(81, 263), 0.252736746, 0.367621923);
    assert_ends(Interval::exact(0, 20), 0.0, 0.168433471);
    assert_ends(Interval::exact(1, 1), 0.025, 1.0);
    assert_ends(Interval::exact(2000, 1_000_000), 0.001913380739, 0.002089523763);
    assert_ends(Interval::exact(3, 100_000_000), 6.186721272e-9, 8.767272823e-8);
    assert_ends(Interval::exact(50_000_000, 100_000_000), 0.499901996802, 0.500098003198);
}

#[test]
fn a_draw_counts_half() {
    assert_eq!(Interval::win_rate(5, 2, 3).rate(), 0.6);
    assert_eq!(Interval::win_rate(5, 2, 3), Interval::win_rate(6, 0, 4));
}

#[test]
fn intervals_are_finite_and_not_empty_at_one_match_and_at_0_and_100_percent() {
    for n in [0, 1, 2, 1000, 1_000_000_000_000] {
        let results = [(n, 0, 0), (0, n, 0), (0, 0, n)];
        let wins = results.map(|(wins, draws, losses)| Interval::win_rate(wins, draws, losses));
        for interval in wins.into_iter().chain([Interval::exact(0, n), Interval::exact(n, n)]) {
            let (low, high) = (interval.low(), interval.high());
            assert!(0.0 <= low && low < high && high <= 1.0, "{n}: {interval:?}");
            assert!(interval.contains(interval.rate()), "{n}: {interval:?}");
        }
    }
}

#[test]
fn the_matches_for_a_precision_are_enough_at_any_rate_and_barely_more() {
    for precision in [0.5, 0.1, 0.03, 0.01, 0.005] {
        let widest = |n: u64| {
            let intervals = (0..=n).map(|wins| Interval::win_rate(wins, 0, n - wins));
            intervals.map(|it| (it.high() - it.rate()).max(it.rate() - it.low())).fold(0., f64::max)
        };
        let n = trials_for_precision(precision).unwrap();
        assert!(widest(n) <= precision, "{n} matches are too few for {precision}");
        assert!(widest(n.saturating_sub(n / 50 + 5).max(1)) > precision, "{n} are too many");
    }
    for precision in [0.0, -0.1, 0.51, f64::NAN, f64::INFINITY] {
        assert_eq!(trials_for_precision(precision), None);
    }
}

#[test]
fn intervals_cover_the_truth_over_10000_simulated_runs() {
    // Matches in a run, then wins and draws in a thousand.
    let cases = [(5, 500, 0), (170, 1, 0), (100, 970, 10), (400, 450, 200), (1000, 520, 4)];
    let mut stream = Stream::new(3);
    for (matches, wins, draws) in cases {
        let (mut covered, mut covered_exactly) = (0, 0);
        for _ in 0..10_000 {
            let mut seen = [0; 3];
            for roll in (0..matches).map(|_| stream.below(1000)) {
                seen[usize::from(roll >= wins) + usize::from(roll >= wins + draws)] += 1;
            }
            let score = f64::from(2 * wins + draws) / 2000.0;
            covered += u32::from(Interval::win_rate(seen[0], seen[1], seen[2]).contains(score));
            let exact = Interval::exact(seen[0], matches);
            covered_exactly += u32::from(exact.contains(f64::from(wins) / 1000.0));
        }
        for covered in [covered, covered_exactly] {
            assert!(covered >= 9440, "{covered} of 10,000 runs of {matches} matches");
            assert!(matches < 1000 || covered <= 9620, "needlessly wide: {covered} of 10,000");
        }
    }
}

#[test]
fn a_paired_difference_is_covered_even_where_the_two_seldom_differ() {
    for (better, worse, trials) in
        [(0, 0, 1), (20, 0, 50), (5, 1, 200), (300, 200, 100), (950, 0, 40)]
    {
        let truth = f64::from(better - worse) / 1000.0;
        let mut stream = yomi_trials::Stream::new(1);
        let mut trial = || match stream.below(1000) {
            roll if roll < better => (2, 0),
            roll if roll < better + worse => (0, 2),
            _ => (1, 1),
        };
        let covered = (0..10_000).filter(|_| {
            let differences: yomi_trials::internal::Differences =
                (0..trials).map(|_| trial()).collect();
            let interval = differences.interval();
            interval.low() < interval.high() && interval.contains(truth)
        });
        assert!(covered.count() >= 9400, "{better} to {worse} in {trials}");
    }
}

#[test]
fn students_interval_takes_in_luck_that_more_trials_would_not_lessen() {
    // With four degrees of freedom t is 2.776445, and these have a standard error of 0.01 * √0.5.
    let widened =
        Interval::win_rate(5_000_000, 0, 5_000_000).with_spread(&[0.48, 0.49, 0.5, 0.51, 0.52]);
    assert_ends(widened, 0.5 - 0.019_632_43, 0.5 + 0.019_632_43);

    let mut stream = Stream::new(3);
    for (seeds, noise) in [(2, 0.02), (3, 0.0), (5, 0.02), (5, 0.1)] {
        let is_covered = |_: &u32| {
            let wins = |_| {
                let bell: f32 = (0..12).map(|_| stream.fraction()).sum::<f32>() - 6.0;
                (0..400).filter(|_| stream.fraction() < 0.45 + noise * bell).count() as u64
            };
            let wins: Vec<_> = (0..seeds).map(wins).collect();
            let rates: Vec<_> = wins.iter().map(|&wins| wins as f64 / 400.0).collect();
            let total = wins.iter().sum();
            Interval::win_rate(total, 0, 400 * seeds - total).with_spread(&rates).contains(0.45)
        };
        let covered = (0..10_000).filter(is_covered).count();
        assert!(covered >= 9400, "{seeds} seeds with noise {noise}: {covered}");
    }
}

#[test]
fn intervals_for_several_matchups_together_cover_their_mean() {
    let mut stream = Stream::new(4);
    for rates in [[0.3, 0.5, 0.8], [0.5; 3], [0.0, 0.0005, 0.01]] {
        let (truth, mut covered) = (f64::from(rates.iter().sum::<f32>()) / 3.0, [0; 2]);
        for _ in 0..10_000 {
            let count = |rate| (0..300).filter(|_| stream.fraction() < rate).count() as u64;
            let total = rates.map(count).iter().sum();
            covered[0] += u32::from(Interval::win_rate(total, 0, 900 - total).contains(truth));
            covered[1] += u32::from(Interval::exact(total, 900).contains(truth));
        }
        assert!(covered.iter().all(|&count| count >= 9400), "{rates:?}: {covered:?}");
    }
}

#[test]
fn parts_that_share_their_luck_count_as_one() {
    let (mut stream, mut covered) = (Stream::new(5), [0; 2]);
    for _ in 0..10_000 {
        let [shared, own] = [0; 2].map(|_| (0..300).filter(|_| stream.fraction() < 0.4).count());
        let wins = (3 * shared + own) as u64;
        let plain = Interval::win_rate(wins, 0, 1200 - wins);
        covered[0] += u32::from(plain.contains(0.4));
        covered[1] += u32::from(plain.with_shared(["one", "other", "one", "one"]).contains(0.4));
    }
    assert!(covered[0] < 9000 && (9400..9700).contains(&covered[1]), "{covered:?}");
}
