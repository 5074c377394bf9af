//! A matrix over 0/1 variables, for clause learning and for other solvers.
//!
//! The first variables are the options. A colour that several options give to an item is one more,
//! true just if one of them is taken. It holds the item in their place, so that each item's bounds
//! are on a plain sum.

use super::lists::Lists;
use super::matrix::{Matrix, NO_COLOUR};

/// Variables are numbered from 1, so that a minus sign can negate one.
pub(super) struct BooleanModel {
    pub(super) variables: i32,
    /// Per item, the variables that hold it.
    pub(super) holders: Lists<i32>,
    /// Each colour's variable and options, in the order of their items.
    pub(super) colours: Vec<(i32, Vec<i32>)>,
    /// The options that no solution has.
    pub(super) dropped: Vec<i32>,
}

impl BooleanModel {
    pub(super) fn of(matrix: &Matrix) -> Self {
        let (mut variables, mut colours) = (matrix.option_count() as i32, Vec::new());
        let entries = |option: i32| matrix.option(option as u32 - 1);
        let dropped = (1..variables + 1).filter(|&option| entries(option).is_empty()).collect();
        let uses = (1..variables + 1).flat_map(|option| {
            entries(option).iter().map(move |entry| (entry.item as usize, (entry.colour, option)))
        });
        let (mut holders, mut sorted) = (Lists::default(), Vec::new());
        for uses in Lists::gather(matrix.items().len(), uses).iter() {
            uses.clone_into(&mut sorted);
            sorted.sort_unstable();
            holders.push(sorted.chunk_by(|a, b| a.0 == b.0 && a.0 != NO_COLOUR).map(|alike| {
                if let [(_, option)] = *alike {
                    return option;
                }
                variables += 1;
                colours.push((variables, alike.iter().map(|&(_, option)| option).collect()));
                variables
            }));
        }
        Self { variables, holders, colours, dropped }
    }
}
