//! Cuts from cliques (Padberg, 1973): of some options that all clash, a solution has at most one.
//!
//! That is just what a secondary item says, so a cut is one more item, and gets a price like any
//! other. It changes no solution, but the linear program may no longer take half of each option.

use crate::cover::lists::Lists;
use crate::cover::matrix::{Entry, Item, Matrix, NO_COLOUR};
use crate::cover::tuning;
use crate::search::{rank_of, sort_by_rank};

/// The cliques that a fractional solution breaks most, each filled up from the `others`.
pub(super) fn broken(matrix: &Matrix, solution: &[(u32, f64)], others: &[u32]) -> Vec<Vec<u32>> {
    let mut fractions: Vec<_> = solution.iter().copied().filter(|it| it.1 < 0.999).collect();
    sort_by_rank(&mut fractions, |it| rank_of(-it.1));
    let holders = |options: &[u32]| {
        let places = (0..).zip(options);
        let entries =
            places.flat_map(|(at, &it)| exclusive(matrix, it).map(move |item| (item, at)));
        Lists::<u32>::gather(matrix.items().len(), entries)
    };
    let rivals = |holders: &Lists<u32>, option: u32| {
        let mut places: Vec<u32> =
            exclusive(matrix, option).flat_map(|item| &holders[item]).copied().collect();
        places.sort_unstable();
        places.dedup();
        places
    };
    let support = holders(&fractions.iter().map(|it| it.0).collect::<Vec<_>>());
    let mut clique = Clique { matrix, members: Vec::new(), masks: vec![0; matrix.items().len()] };
    let mut found = Vec::new();
    for &(first, value) in &fractions {
        let rivals = rivals(&support, first);
        for &second in rivals.iter().take(tuning::CLIQUES_PER_OPTION) {
            clique.start(&[first]);
            let joining =
                [second].into_iter().chain(rivals.iter().copied()).map(|at| fractions[at as usize]);
            let total = value + joining.filter(|it| clique.join(it.0)).map(|it| it.1).sum::<f64>();
            if total > tuning::LEAST_CLIQUE_VALUE {
                clique.members.sort_unstable();
                found.push((total, clique.members.clone()));
            }
        }
    }
    found.sort_by(|a, b| a.1.cmp(&b.1));
    found.dedup_by(|a, b| a.1 == b.1);
    sort_by_rank(&mut found, |it| rank_of(-it.0));
    found.truncate(matrix.items().len().div_ceil(tuning::ITEMS_PER_CUT));
    let all = holders(others);
    let fill = |(_, members): (f64, Vec<u32>)| {
        clique.start(&members);
        rivals(&all, members[0]).into_iter().for_each(|at| _ = clique.join(others[at as usize]));
        clique.members.clone()
    };
    found.into_iter().map(fill).collect()
}

/// A matrix with a secondary item for each clique.
pub(super) fn with_cliques(matrix: &Matrix, cliques: &[Vec<u32>]) -> Matrix {
    let items = (matrix.items().len()..).zip(cliques);
    let entries = items.flat_map(|(item, all)| all.iter().map(move |&it| (it as usize, item)));
    let added = Lists::gather(matrix.option_count(), entries);
    let mut cut = Matrix::default();
    matrix.items().iter().for_each(|&item| _ = cut.push_item(item));
    cliques.iter().for_each(|_| _ = cut.push_item(Item::SECONDARY));
    for (own, added) in matrix.options().zip(added.iter()) {
        cut.push_option(own.iter().copied().chain(added.iter().copied().map(Entry::plain)));
    }
    cut
}

/// The items that an option can share with no other.
fn exclusive(matrix: &Matrix, option: u32) -> impl Iterator<Item = usize> + Clone {
    let plain = matrix.option(option).iter().filter(|entry| entry.colour == NO_COLOUR);
    plain.map(|entry| entry.item as usize).filter(|&item| matrix.items()[item].upper == 1)
}

struct Clique<'a> {
    matrix: &'a Matrix,
    members: Vec<u32>,
    /// Per item, a bit for each member that holds it.
    masks: Vec<u128>,
}

impl Clique<'_> {
    fn start(&mut self, members: &[u32]) {
        for option in self.members.drain(..) {
            exclusive(self.matrix, option).for_each(|item| self.masks[item] = 0);
        }
        members.iter().for_each(|&option| _ = self.join(option));
    }

    /// Adds an option, if it clashes with every member and there is room.
    fn join(&mut self, option: u32) -> bool {
        let clashes = exclusive(self.matrix, option).fold(0, |all, item| all | self.masks[item]);
        let size = self.members.len() as u32;
        let joins =
            clashes.count_ones() == size && size < u128::BITS && !self.members.contains(&option);
        if joins {
            exclusive(self.matrix, option).for_each(|item| self.masks[item] |= 1 << size);
            self.members.push(option);
        }
        joins
    }
}
