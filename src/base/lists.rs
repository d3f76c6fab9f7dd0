//! Repeats and pairs in short lists.

/// Each different item, in the order in which they first come.
pub(crate) fn distinct<T: PartialEq>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut seen = Vec::new();
    for item in items {
        if !seen.contains(&item) {
            seen.push(item);
        }
    }
    seen
}

/// The first item that equals an earlier one.
pub(crate) fn first_repeat<T: PartialEq>(items: &[T]) -> Option<&T> {
    items.iter().enumerate().find(|&(index, it)| items[..index].contains(it)).map(|(_, it)| it)
}

/// Each two places in a list of this `length`, the earlier one first.
pub(crate) fn pairs_of(length: usize) -> impl Iterator<Item = [usize; 2]> + Clone {
    (0..length).flat_map(move |one| (one + 1..length).map(move |other| [one, other]))
}
