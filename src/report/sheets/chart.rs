//! The tables that follow from a chart: tiers, picks, sets and counterpicks.

use yomi_engine::Seat;

use crate::analysis::{ChartKey, Matrix, SetOdds, Tier, best_picks};
use crate::base::{Cell, Column, Error, Table};

/// The table of `tiers.csv`.
pub(super) fn tiers(matrix: &Matrix) -> Table {
    let columns: &[Column<Tier>] = &[
        ("character", |it| it.entry.label.clone().into()),
        ("win_rate", |it| it.win_rate.rate().into()),
        ("ci_low", |it| it.win_rate.low().into()),
        ("ci_high", |it| it.win_rate.high().into()),
        ("best_matchup", |it| it.best.0.label.clone().into()),
        ("best_win_rate", |it| it.best.1.into()),
        ("worst_matchup", |it| it.worst.0.label.clone().into()),
        ("worst_win_rate", |it| it.worst.1.into()),
        ("name", |it| it.entry.name.clone().into()),
    ];
    Table::of(columns, matrix.tiers())
}

/// The table of `picks.csv`.
pub(super) fn picks(matrix: &Matrix) -> Result<Table, Error> {
    let rows = best_picks(matrix)?.into_iter().map(|pick| {
        let label = matrix.entries[pick.place].label.clone();
        vec![label.into(), pick.rate.into(), Cell::rounded(pick.win_rate_against_mix, 6)]
    });
    Ok(Table::new(["character", "pick_rate", "win_rate_vs_picks"], rows))
}

impl ChartKey {
    /// `table`, with the columns that say so.
    pub(crate) fn tag(&self, table: Table) -> Table {
        let row = self.0.clone().map(Into::into).into();
        table.tagged(&Table::new(["strategy", "rules", "timeout_rule"], [row]))
    }
}

impl SetOdds {
    /// The table of `sets.csv`: a row for each pair of first picks.
    pub fn table(&self) -> Table {
        let pairs =
            (0..self.games.len()).flat_map(|a| (0..self.games[a].len()).map(move |b| [a, b]));
        let rows = pairs.map(|[a, b]| {
            vec![
                self.choices[0][a].clone().into(),
                self.choices[1][b].clone().into(),
                self.games[a][b].win_rate().rate().into(),
                self.chance([0, 0], [a, b]).into(),
                self.first_picks[0][a].into(),
                self.first_picks[1][b].into(),
                self.format.best_of.into(),
            ]
        });
        let header = "character_a character_b game_win_rate_a set_win_rate_a pick_rate_a pick_rate_b best_of";
        self.chart.tag(Table::new(header.split(' '), rows))
    }

    /// The table of `counterpicks.csv`: the loser's best answer, at each score, to each character.
    pub fn counterpicks(&self) -> Table {
        let scores = (0..self.chances.len()).map(|it| [it / self.goal(), it % self.goal()]);
        let cases = scores.flat_map(|score| Seat::BOTH.map(|winner| (score, winner)));
        let rows =
            cases.filter(|&(score, winner)| score[winner] > 0).flat_map(|(score, winner)| {
                (0..self.choices[winner].len()).map(move |kept| {
                    let (picks, [game, set]) = self.answer(score, winner, kept);
                    vec![
                        (score[0] as u64).into(),
                        (score[1] as u64).into(),
                        (!winner).id().into(),
                        self.choices[winner][kept].clone().into(),
                        self.choices[!winner][picks[!winner]].clone().into(),
                        game.into(),
                        set.into(),
                    ]
                })
            });
        let header = "wins_a wins_b loser against counterpick game_win_rate set_win_rate";
        self.chart.tag(Table::new(header.split(' '), rows))
    }
}
