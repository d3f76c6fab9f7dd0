//! A round robin of strategies, and their ratings.

use yomi_engine::Rules;

use super::Record;
use crate::base::distinct;
use crate::stats::Results;

/// Elo points to one unit of log-odds.
const ELO: f64 = 400.0 / std::f64::consts::LN_10;
const Z: f64 = 1.959_963_984_540_054;

/// Each strategy against each other, over all pairings and both sides, under one set of rules.
#[derive(Debug)]
pub(crate) struct Tournament {
    pub(crate) rules: Rules,
    pub(crate) names: Vec<String>,
    /// It is indexed by row and column; empty where they are the same.
    pub(crate) records: Vec<Vec<Record>>,
}

/// A strategy's rating and its margin, in Elo points.
pub(crate) struct Rating {
    pub(crate) place: usize,
    pub(crate) value: f64,
    pub(crate) margin: f64,
}

impl Tournament {
    /// One for each set of rules, if the report is of a whole round robin.
    pub(crate) fn all(results: &Results) -> Vec<Tournament> {
        let summary = &results.summary;
        let under = |&rules: &Rules| {
            let names = distinct(summary.strategies.concat());
            let as_side_a = |players: [&String; 2]| {
                let own = (results.standings().iter()).filter(|it| {
                    it.bout().rules() == rules && it.bout().players.each_ref() == players
                });
                own.map(|standing| Record::of(standing.outcomes())).sum::<Record>()
            };
            let record = |a, b| [as_side_a([a, b]), as_side_a([b, a]).reversed()].into_iter().sum();
            let records =
                names.iter().map(|a| names.iter().map(|b| record(a, b)).collect()).collect();
            Tournament { rules, records, names }
        };
        let is_one = results.is_whole() && summary.is_round_robin && summary.sweep.is_none();
        summary.rules.iter().filter(|_| is_one).map(under).collect()
    }

    /// The least-squares fit to the log-odds of each pair, with a mean of 0; the best first.
    ///
    /// The pairs share their deals, so their errors are added as if they all went one way.
    pub(crate) fn ranking(&self) -> Vec<Rating> {
        let rating = |(place, records): (usize, &Vec<Record>)| {
            let (mut value, mut margin) = (0.0, 0.0);
            for record in records.iter().filter(|record| record.matches() > 0) {
                // Half a match on either side keeps a clean sweep finite.
                let [won, lost] = [record.wins, record.losses]
                    .map(|count| count as f64 + (record.draws + 1) as f64 / 2.0);
                value += libm::log(won / lost);
                margin += Z * (1.0 / won + 1.0 / lost).sqrt();
            }
            let scale = ELO / self.names.len() as f64;
            Rating { place, value: scale * value, margin: scale * margin }
        };
        let mut ratings: Vec<_> = self.records.iter().enumerate().map(rating).collect();
        ratings.sort_by(|one, other| other.value.total_cmp(&one.value));
        ratings
    }
}

#[cfg(test)]
mod tests {
    use yomi_trials::Stream;

    use super::*;

    #[test]
    fn ratings_cover_the_elo_points_that_made_the_results_even_on_shared_luck() {
        let truth = [-300.0, 50.0, 250.0];
        let (mut stream, mut covered, mut margins) = (Stream::new(1), 0, 0.0);
        for _ in 0..2000 {
            let luck: Vec<f64> = (0..150).map(|_| stream.fraction().into()).collect();
            let record = |a: usize, b: usize| {
                let chance = 1.0 / (1.0 + 10f64.powf((truth[b] - truth[a]) / 400.0));
                let wins = luck.iter().filter(|&&roll| roll < chance).count() as u64;
                Record { wins, draws: 0, losses: 150 - wins }
            };
            let cell = |a: usize, b: usize| match a.cmp(&b) {
                std::cmp::Ordering::Less => record(a, b),
                std::cmp::Ordering::Equal => Record::default(),
                std::cmp::Ordering::Greater => record(b, a).reversed(),
            };
            let records = (0..3).map(|a| (0..3).map(|b| cell(a, b)).collect()).collect();
            let names = vec![String::new(); 3];
            let ranking = Tournament { rules: Rules::STANDARD, names, records }.ranking();
            margins += ranking.iter().map(|it| it.margin).sum::<f64>();
            covered +=
                ranking.iter().filter(|it| (it.value - truth[it.place]).abs() <= it.margin).count();
        }
        assert!(covered >= 6000 * 94 / 100, "{covered}");
        // At the true rates the margins are 76, 51 and 69.
        assert!(margins / 6000.0 < 75.0, "{margins}");
    }
}
