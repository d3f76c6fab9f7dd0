//! Measures how `solver` does against `cfr`, with most of the luck taken off. `docs/search.md` has
//! the figure.
//!
//! `cargo bench --bench solver -- 10` plays so many matches on each side of 20 pairings.

use yomi_sim::engine::{Rules, Seat};
use yomi_sim::strategies::internal::Hunt;
use yomi_sim::strategies::{Policy, Spec};
use yomi_sim::trials::{Pool, Stop};
use yomi_sim::{Lineup, find_characters};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let count = std::env::args().skip(1).find(|word| !word.starts_with('-'));
    let Some(count) = count.map(|it| it.parse::<u64>()).transpose()?.filter(|&it| it > 1) else {
        println!("Say how many matches to play on each side of a pairing: at least 2.");
        return Ok(());
    };
    let (policy, effort) = (Policy::embedded(), "solver".parse::<Spec>()?.effort());
    let matchups = Lineup::ring(&find_characters(&["all"])?, &[])?.matchups(Rules::STANDARD);
    let sides = Vec::from_iter(matchups.iter().flat_map(|it| Seat::BOTH.map(|seat| (it, seat))));
    let results = Pool::new(None, Stop::default())?.map(&sides, |&(matchup, seat)| {
        let efforts = Seat::BOTH.map(|it| effort.filter(|_| it == seat));
        let hunt = Hunt::new(matchup, None, [&policy; 2], efforts, 1).expect("both are networks");
        let of_a = (0..count).filter_map(|number| hunt.play(None, count * seat as u64 + number));
        let results = Vec::from_iter(of_a.map(|it| [it, 1.0 - it][seat]));
        let mean = results.iter().sum::<f64>() / count as f64;
        let squares: f64 = results.iter().map(|it| (it - mean).powi(2)).sum();
        (mean, squares / (count * (count - 1)) as f64)
    });
    let sides = results.len() as f64;
    let mean = results.iter().map(|it| it.0).sum::<f64>() / sides;
    let margin = 1.96 * results.iter().map(|it| it.1).sum::<f64>().sqrt() / sides;
    println!("solver wins {:.1}% (±{:.1}) against cfr", 100.0 * mean, 100.0 * margin);
    Ok(())
}
