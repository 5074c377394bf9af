//! The ways to deal the nine digits out to the three lines of a box.

use std::array;
use std::sync::LazyLock;

/// For each of a box's three columns, or its three rows, the set of digits in it.
pub(super) type Split = [u16; 3];

/// A rearrangement of three lines.
pub(super) type Order = [usize; 3];

pub(super) const ORDERS: [Order; 6] =
    [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

pub(super) const ALL_DIGITS: u16 = 0x1ff;

/// A *partition* is a split whose lines have no order. Each makes six of the 1,680 splits.
pub(super) const PARTITIONS: usize = 280;

pub(super) static TABLES: LazyLock<Tables> = LazyLock::new(Tables::new);

pub(super) struct Tables {
    /// Each partition, as its split with ascending sets.
    pub(super) partitions: Vec<Split>,
    /// By partition: the 56 pairs of splits that give each line its other six digits. With each
    /// split stands the number of its own partition.
    pub(super) completions: Vec<Vec<[(Split, u16); 2]>>,
    /// By partition: the 36 that share one digit with it in every pair of lines. As rows and
    /// columns, two such partitions fill a box.
    pub(super) crossings: Vec<Vec<u16>>,
}

impl Tables {
    fn new() -> Self {
        let threes: Vec<u16> = (0..=ALL_DIGITS).filter(|set| set.count_ones() == 3).collect();
        let pairs =
            threes.iter().flat_map(|&a| threes.iter().map(move |&b| [a, b, ALL_DIGITS ^ a ^ b]));
        let partitions: Vec<Split> =
            pairs.filter(|it| it[0] & it[1] == 0 && it.is_sorted()).collect();

        let numbered = |split: Split| {
            let mut sorted = split;
            sorted.sort_unstable();
            (split, partitions.partition_point(|&other| other < sorted) as u16)
        };
        let splits: Vec<Split> =
            partitions.iter().flat_map(|&it| ORDERS.map(|order| reorder(it, order))).collect();
        let complete = |first: &Split| {
            let third =
                |second: &Split| array::from_fn(|line| ALL_DIGITS ^ first[line] ^ second[line]);
            let seconds = splits
                .iter()
                .filter(|it| first[0] & it[0] | first[1] & it[1] | first[2] & it[2] == 0);
            seconds.map(|second| [*second, third(second)].map(numbered)).collect()
        };
        let cross = |rows: &Split| {
            let fills =
                |columns: &Split| rows.iter().all(|row| columns.iter().all(|it| row & it != 0));
            (0..).zip(&partitions).filter(|(_, it)| fills(it)).map(|(number, _)| number).collect()
        };
        let completions = partitions.iter().map(complete).collect();
        let crossings = partitions.iter().map(cross).collect();
        Self { partitions, completions, crossings }
    }
}

pub(super) fn reorder(split: Split, order: Order) -> Split {
    order.map(|line| split[line])
}
