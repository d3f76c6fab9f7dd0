//! The order in which every chart lists its characters.

/// Sorts `items` by their win rates. Equal ones keep their order.
pub(crate) fn strongest_first<T>(
    items: impl IntoIterator<Item = T>,
    win_rate: impl Fn(&T) -> f64,
) -> Vec<T> {
    let mut items = Vec::from_iter(items);
    items.sort_by(|one, other| win_rate(other).total_cmp(&win_rate(one)));
    items
}

/// The rows of a chart, strongest first, each with the mean of its cells. A cell that is `None`
/// does not count, and a row with no other gets the rate of an `even` matchup.
pub(crate) fn ranked_rows<T: Copy>(
    [rows, columns]: [&[T]; 2],
    even: f64,
    cell: impl Fn(T, T) -> Option<f64>,
) -> Vec<(T, f64)> {
    let with_mean = |&row: &T| {
        let known = Vec::from_iter(columns.iter().filter_map(|&column| cell(row, column)));
        let mean = known.iter().sum::<f64>() / known.len() as f64;
        (row, if known.is_empty() { even } else { mean })
    };
    strongest_first(rows.iter().map(with_mean), |it| it.1)
}
