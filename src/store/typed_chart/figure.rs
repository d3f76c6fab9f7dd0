//! The ways in which players write a matchup, and the scale of their plain numbers.

use crate::store::spreadsheet::Number;

/// What the two sides of a matchup may add up to.
pub(super) const SCALES: [f64; 3] = [1.0, 10.0, 100.0];
/// Both sides of a matchup may have been rounded the same way.
pub(super) const TOLERANCE: f64 = 0.0101;

/// What a cell says of its row's win rate.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Figure {
    /// It shows its scale, as `70%` and `7-3` do.
    Rate(f64),
    /// It is out of 1, 10 or 100.
    Plain(f64),
}

impl Figure {
    /// `None` for a cell that is left open. An error goes on from the cell, as in `is not a number`.
    pub(super) fn read(cell: &str) -> Result<Option<Figure>, &'static str> {
        const DATE: &str = "is not a win rate, and may be the date that a spreadsheet makes of \
            `6-4`; write 6 or 60%, or format the cells as text";
        if is_open(cell) {
            return Ok(None);
        }
        if cell.starts_with(['+', '-', '−']) {
            return Err(
                "is an advantage, whose scale is not known; write a win rate such as 6 or 60%",
            );
        }
        let cell = cell.replace(" ½", ".5").replace('½', ".5").replace(" to ", "-");
        let cell = cell.trim_end_matches(['*', '?']).trim_end();
        match Number::small(cell) {
            Some(rate @ 0.0..=1.0) if cell.ends_with('%') => return Ok(Some(Figure::Rate(rate))),
            Some(plain @ 0.0..=100.0) if !cell.ends_with('%') => {
                return Ok(Some(Figure::Plain(plain)));
            }
            Some(10_000.0..) => return Err(DATE),
            Some(_) => return Err("is over 100%; write a win rate such as 6 or 60%"),
            None => {}
        }
        let parts = cell.split(['-', '–', '—', ':', '/']).map(|it| Number::small(it.trim()));
        let is_whole = |own: f64, other: f64| {
            SCALES.iter().any(|scale| ((own + other) / scale - 1.0).abs() <= TOLERANCE)
        };
        match parts.collect::<Option<Vec<_>>>().as_deref() {
            Some(&[own, whole @ (10.0 | 100.0)]) if own <= whole && cell.contains('/') => {
                Ok(Some(Figure::Rate(own / whole)))
            }
            // A spreadsheet takes `6:4` for a time, and adds the seconds.
            Some(&[own, other] | &[own, other, 0.0]) if is_whole(own, other) => {
                Ok(Some(Figure::Rate(own / (own + other))))
            }
            Some([_, _]) => Err("has two sides that do not add up to 10 or 100; correct one"),
            _ if cell.contains(['-', '/', '.']) && cell.contains(char::is_numeric) => Err(DATE),
            _ => Err("is not a win rate; write it like 5.5, 55% or 5.5-4.5"),
        }
    }

    pub(super) fn rate(self, scale: f64) -> f64 {
        match self {
            Figure::Rate(rate) => rate,
            Figure::Plain(number) => number / scale,
        }
    }

    pub(super) fn plain(self) -> Option<f64> {
        if let Figure::Plain(number) = self { Some(number) } else { None }
    }
}

/// Whether a cell is one of the marks for no figure.
pub(super) fn is_open(cell: &str) -> bool {
    cell.chars().all(|it| "-–—−_.?*/\\#·×".contains(it))
        || ["x", "xx", "xxx", "n/a", "na", "tbd", "mirror"]
            .iter()
            .any(|it| it.eq_ignore_ascii_case(cell))
}

/// The scale on which most of the `mirrored` figures add up. With none of those, it is the one on
/// which the middle of the `plain` numbers is a likely matchup.
pub(super) fn scale_of(mirrored: &[[Figure; 2]], mut plain: Vec<f64>) -> Option<f64> {
    let agreeing = |scale: f64| {
        let adds_up =
            |[a, b]: &&[Figure; 2]| (a.rate(scale) + b.rate(scale) - 1.0).abs() <= TOLERANCE;
        mirrored.iter().filter(adds_up).count()
    };
    let most = SCALES.map(agreeing).into_iter().max()?;
    let scales = Vec::from_iter(SCALES.into_iter().filter(|&it| agreeing(it) == most));
    plain.sort_by(f64::total_cmp);
    match (&scales[..], plain.get(plain.len() / 2)) {
        ([only], _) | ([only, ..], None) => Some(*only),
        (_, middle) => {
            let middle = middle?;
            scales.into_iter().find(|scale| (0.15..=0.85).contains(&(middle / scale)))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_way_to_write_a_matchup_gives_its_rate() {
        let cells = [
            "5.5",
            "5,5",
            "5½",
            "55%",
            "55,0 %",
            "5.5-4.5",
            "55:45",
            "5,5 – 4,5",
            "5.5/10",
            "5.5*",
            "55%-45%",
        ];
        for cell in cells {
            let rate = Figure::read(cell).unwrap().unwrap().rate(10.0);
            assert!((rate - 0.55).abs() < 1e-9, "{cell}");
        }
        assert_eq!(Figure::read("1/100"), Ok(Some(Figure::Rate(0.01))));
        assert_eq!(Figure::read("06:04:00"), Ok(Some(Figure::Rate(0.6))));
        assert_eq!(["", "-", "X", "—", "n/a"].map(Figure::read), [Ok(None); 5]);
    }

    #[test]
    fn a_cell_that_is_no_matchup_is_refused_for_its_cause() {
        let cases = [
            ("4-Jun", "date"),
            ("2024-06-04", "date"),
            ("45447", "date"),
            ("6-5", "add up"),
            ("+1", "advantage"),
            ("++", "advantage"),
            ("=", "not a win rate"),
            ("120%", "over 100%"),
            ("good", "not a win rate"),
        ];
        for (cell, cause) in cases {
            assert!(Figure::read(cell).unwrap_err().contains(cause), "{cell}");
        }
    }
}
