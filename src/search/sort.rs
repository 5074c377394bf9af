//! Sorts that share their machine code. The standard library compiles a whole sort for each
//! closure, which would be a tenth of the build. Cached keys of one type need only one.

/// A stable sort, from the least rank to the greatest.
pub(crate) fn sort_by_rank<T>(items: &mut [T], rank: impl FnMut(&T) -> i64) {
    items.sort_by_cached_key(rank);
}

/// A rank in the order of [`f64::total_cmp`].
pub(crate) fn rank_of(number: f64) -> i64 {
    let bits = number.to_bits() as i64;
    if bits < 0 { bits ^ i64::MAX } else { bits }
}

#[test]
fn ranks_are_in_the_order_of_their_numbers() {
    let numbers = [f64::NEG_INFINITY, -2.5, -1e-300, -0.0, 0.0, 1e-300, 1.0, f64::INFINITY];
    assert!(numbers.map(rank_of).is_sorted_by(|a, b| a < b));
}
