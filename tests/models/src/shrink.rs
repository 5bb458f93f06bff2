//! Steps from which a model builds the smaller versions of an input.

/// The list without its halves, then its quarters, and so on down to single items.
pub fn shorter_lists<T: Clone>(list: &[T]) -> Vec<Vec<T>> {
    let mut lists = Vec::new();
    for size in halvings(list.len()) {
        let starts = (0..=list.len() - size).step_by(size);
        lists.extend(starts.map(|at| [&list[..at], &list[at + size..]].concat()));
    }
    lists
}

pub fn replaced<T: Clone>(list: &[T], at: usize, item: T) -> Vec<T> {
    [&list[..at], &[item], &list[at + 1..]].concat()
}

/// Values from `least` up towards `value`, which is not among them.
pub fn lower_values(value: usize, least: usize) -> impl Iterator<Item = usize> {
    halvings(value.saturating_sub(least)).map(move |step| value - step)
}

fn halvings(from: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(from), |size| Some(size / 2)).take_while(|&size| size > 0)
}
