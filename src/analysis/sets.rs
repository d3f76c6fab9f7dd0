//! The odds of best-of-N sets, in which the loser of a game may change character (R16).

use yomi_engine::Seat;

use super::picks::best_mix;
use super::{ChartKey, Matrix, Record};
use crate::base::Error;
use crate::plan::{DrawRule, SetFormat};

/// The odds of a set when both players pick as well as they can. It displays as a summary.
#[derive(Debug)]
pub struct SetOdds {
    pub(crate) chart: ChartKey,
    pub(crate) format: SetFormat,
    /// The labels of each player's choices.
    pub(crate) choices: [Vec<String>; 2],
    /// Player A's record in one game, by A's choice and B's.
    pub(crate) games: Vec<Vec<Record>>,
    /// Player A's chance of the set as a game begins: by score, then as `games`.
    pub(crate) chances: Vec<Vec<Vec<f64>>>,
    pub(crate) first_picks: [Vec<f64>; 2],
    pub(crate) value: f64,
}

impl SetOdds {
    pub(crate) fn new(
        matrix: &Matrix,
        chart: ChartKey,
        format: &SetFormat,
    ) -> Result<SetOdds, Error> {
        let labels: Vec<_> = matrix.entries.iter().map(|entry| entry.label.as_str()).collect();
        let [a, b] = format.choices(&labels)?;
        let size = [a.len(), b.len()];
        let mut odds = SetOdds {
            chart,
            format: format.clone(),
            choices: [&a, &b].map(|places| places.iter().map(|&it| labels[it].into()).collect()),
            games: a.iter().map(|&a| b.iter().map(|&b| matrix.record(a, b)).collect()).collect(),
            chances: Vec::new(),
            first_picks: Default::default(),
            value: 0.5,
        };
        odds.chances.resize(odds.goal().pow(2), Vec::new());
        for place in (0..odds.chances.len()).rev() {
            let score = [place / odds.goal(), place % odds.goal()];
            let row = |a| (0..size[1]).map(|b| odds.work_out(score, [a, b])).collect();
            odds.chances[place] = (0..size[0]).map(row).collect();
        }
        let (a, value) = best_mix(size, |a, b| odds.chances[0][a][b])?;
        let (b, _) = best_mix([size[1], size[0]], |b, a| 1.0 - odds.chances[0][a][b])?;
        Ok(SetOdds { first_picks: [a, b], value, ..odds })
    }

    /// Player A's chance of winning the set.
    pub fn win_rate(&self) -> f64 {
        self.value
    }

    /// The wins that take the set.
    pub(crate) fn goal(&self) -> usize {
        self.format.best_of.div_ceil(2) as usize
    }

    pub(crate) fn chance(&self, [wins, losses]: [usize; 2], [a, b]: [usize; 2]) -> f64 {
        self.chances[wins * self.goal() + losses][a][b]
    }

    /// Works out player A's chance of the set from the chances at later scores.
    fn work_out(&self, score: [usize; 2], picks: [usize; 2]) -> f64 {
        let after_win_of = |winner: Seat| {
            let mut next = score;
            next[winner] += 1;
            match next[winner] == self.goal() {
                true => f64::from(winner == Seat::A),
                false => self.chance(next, self.counterpick(next, winner, picks[winner])),
            }
        };
        let Record { wins, draws, losses } = self.games[picks[0]][picks[1]];
        let mut ends = vec![(wins, after_win_of(Seat::A)), (losses, after_win_of(Seat::B))];
        let after_draw = score.map(|wins| (wins + 1).min(self.goal() - 1));
        if self.format.draws == DrawRule::BothWin && after_draw != score {
            ends.push((draws, self.chance(after_draw, picks)));
        }
        let games: f64 = ends.iter().map(|&(games, _)| games as f64).sum();
        let total: f64 = ends.iter().map(|&(games, chance)| games as f64 * chance).sum();
        // Where no game has been seen to end, neither player is the likelier to win one.
        if games > 0.0 { total / games } else { (ends[0].1 + ends[1].1) / 2.0 }
    }

    /// Both picks of the next game, when `winner` has to keep theirs.
    fn counterpick(&self, score: [usize; 2], winner: Seat, kept: usize) -> [usize; 2] {
        let picks = |answer| if winner == Seat::A { [kept, answer] } else { [answer, kept] };
        let harm = |picks: &[usize; 2]| [1.0, -1.0][winner] * self.chance(score, *picks);
        let all = (0..self.choices[!winner].len()).map(picks);
        all.min_by(|one, other| harm(one).total_cmp(&harm(other))).unwrap_or_default()
    }

    /// A counterpick, with the loser's chances of that game and of the set.
    pub(crate) fn answer(
        &self,
        score: [usize; 2],
        winner: Seat,
        kept: usize,
    ) -> ([usize; 2], [f64; 2]) {
        let picks = self.counterpick(score, winner, kept);
        let for_a = [self.games[picks[0]][picks[1]].win_rate().rate(), self.chance(score, picks)];
        (picks, for_a.map(|rate| if winner == Seat::B { rate } else { 1.0 - rate }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::matrix::Contender;

    /// Rock, paper and scissors each win `wins` in ten against their prey, and draw `draws`.
    fn odds(wins: u64, draws: u64, change: impl FnOnce(&mut SetFormat)) -> SetOdds {
        let entry = |it: usize| Contender {
            label: ["rock", "scissors", "paper"][it % 3].into(),
            name: "".into(),
        };
        let results = (0..3).flat_map(|it| {
            let mirror = ([entry(it), entry(it)], Record { wins: 1, draws: 0, losses: 0 });
            [
                mirror,
                ([entry(it), entry(it + 1)], Record { wins, draws, losses: 10 - wins - draws }),
            ]
        });
        let mut format = SetFormat { best_of: 3, ..SetFormat::default() };
        change(&mut format);
        SetOdds::new(
            &Matrix::new(results.collect()).unwrap(),
            ChartKey(Default::default()),
            &format,
        )
        .unwrap()
    }

    fn pools(a: &[&str], b: &[&str]) -> [Vec<String>; 2] {
        [a, b].map(|names| names.iter().map(|&name| name.into()).collect())
    }

    fn assert_near(found: f64, expected: f64) {
        assert!((found - expected).abs() < 1e-8, "{found}, not {expected}");
    }

    #[test]
    fn with_one_character_each_a_set_is_a_negative_binomial() {
        let set = odds(6, 0, |it| (it.pools, it.best_of) = (pools(&["rock"], &["Scissors"]), 7));
        let ways = [1.0, 4.0, 10.0, 20.0].into_iter().zip(0..);
        assert_near(
            set.win_rate(),
            ways.map(|(ways, lost)| ways * 0.1296 * 0.4f64.powi(lost)).sum(),
        );
    }

    #[test]
    fn the_loser_counterpicks_and_the_winner_may_not() {
        let set = odds(6, 0, |_| {});
        // A game ahead, one meets a counter, and after losing to it counters in turn.
        let ahead = 0.4 + 0.6 * 0.6;
        assert_near(set.chance([0, 0], [0, 1]), 0.6 * ahead + 0.4 * (1.0 - ahead));
        assert_eq!(set.counterpick([1, 0], Seat::A, 0), [0, 2]);
        assert_near(set.win_rate(), 0.5);
        set.first_picks.concat().into_iter().for_each(|rate| assert_near(rate, 1.0 / 3.0));
    }

    #[test]
    fn a_ban_takes_a_counter_away() {
        let only_rock = |it: &mut SetFormat| it.pools = pools(&["rock"], &[]);
        assert_near(odds(6, 0, only_rock).win_rate(), 0.4 * 0.4 * (1.0 + 2.0 * 0.6));
        let banned =
            odds(6, 0, |it| (it.pools, it.bans) = (pools(&["rock"], &[]), vec!["paper".into()]));
        assert_near(banned.win_rate(), 0.5);
    }

    #[test]
    fn a_draw_is_replayed_or_counts_for_whoever_is_not_one_win_from_the_set() {
        let with =
            |rule| odds(6, 2, |it| (it.pools, it.draws) = (pools(&["rock"], &["scissors"]), rule));
        assert_near(with(DrawRule::Replay).win_rate(), 0.75 * 0.75 * (1.0 + 2.0 * 0.25));
        let (level, ahead, behind) = (0.75, 0.6 + 0.4 * 0.75, 0.8 * 0.75);
        assert_near(with(DrawRule::BothWin).win_rate(), 0.6 * ahead + 0.2 * level + 0.2 * behind);
    }
}
