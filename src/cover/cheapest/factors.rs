//! The inverse of a basis, as a product of elementary matrices: an LU factorisation with the pivots
//! of Markowitz (1957), and then one more factor for each column that is exchanged.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// A number nearer to 0 is taken for a rounding error.
pub(super) const TINY: f64 = 1e-11;
/// No pivot is nearer to 0.
pub(super) const LEAST_PIVOT: f64 = 1e-7;
/// Nor is it a smaller fraction of the largest entry in its column.
const LEAST_PIVOT_SHARE: f64 = 0.1;

type Sparse = Vec<(u32, f64)>;

/// The inverse of an identity matrix in which one column is replaced.
#[derive(Clone, Copy, Debug)]
struct Eta {
    row: usize,
    reciprocal: f64,
    /// Where the column's other entries lie.
    start: usize,
    end: usize,
}

#[derive(Debug, Default)]
pub(super) struct Factors {
    etas: Vec<Eta>,
    entries: Sparse,
    /// Scratch space: per column its entries in the rows with a pivot, and in those without.
    upper: Vec<Sparse>,
    active: Vec<Sparse>,
    /// Scratch space: per row, the columns that have held it.
    holders: Vec<Vec<u32>>,
}

impl Factors {
    /// Factorises as many of some 0/1 columns as are independent. Returns for each row the number
    /// of the column that has its pivot there. A row with none gets its unit column.
    pub(super) fn factorise<'a>(
        &mut self,
        rows: usize,
        columns: impl ExactSizeIterator<Item = &'a [u32]>,
    ) -> Vec<Option<u32>> {
        self.truncate(0);
        empty(&mut self.upper, columns.len());
        empty(&mut self.active, columns.len());
        empty(&mut self.holders, rows);
        let (mut active, mut upper) =
            (std::mem::take(&mut self.active), std::mem::take(&mut self.upper));
        let mut shortest = BinaryHeap::new();
        for (column, held) in (0..).zip(columns) {
            active[column as usize].extend(held.iter().map(|&row| (row, 1.0)));
            held.iter().for_each(|&row| self.holders[row as usize].push(column));
            shortest.push(Reverse((held.len() as u32, column)));
        }
        let mut counts: Vec<usize> = self.holders[..rows].iter().map(Vec::len).collect();
        let mut singles: Vec<usize> = (0..rows).filter(|&row| counts[row] == 1).collect();
        let (mut owners, mut pivots, mut multiples) =
            (vec![None; rows], Vec::new(), vec![0.0; rows]);
        loop {
            // A row that only one column holds causes no fill.
            let column = if let Some(row) = singles.pop() {
                let holds = |&&it: &&u32| active[it as usize].iter().any(|e| e.0 as usize == row);
                let Some(&column) = self.holders[row].iter().find(holds) else { continue };
                column as usize
            } else if let Some(Reverse((length, column))) = shortest.pop() {
                let now = active[column as usize].len() as u32;
                if now > length {
                    shortest.push(Reverse((now, column)));
                    continue;
                }
                column as usize
            } else {
                break;
            };
            let mut lower = std::mem::take(&mut active[column]);
            lower.iter().for_each(|&(row, _)| counts[row as usize] -= 1);
            let largest = lower.iter().fold(0.0, |most, entry| entry.1.abs().max(most));
            let least = LEAST_PIVOT.max(LEAST_PIVOT_SHARE * largest);
            let stable = (0..lower.len()).filter(|&place| lower[place].1.abs() >= least);
            if let Some(place) = stable.min_by_key(|&place| counts[lower[place].0 as usize]) {
                let (row, pivot) = lower.swap_remove(place);
                owners[row as usize] = Some(column as u32);
                pivots.push((row, pivot, column));
                lower.iter_mut().for_each(|entry| entry.1 /= pivot);
                self.push(row as usize, 1.0, lower.iter().copied());
                for place in 0..self.holders[row as usize].len() {
                    let other = self.holders[row as usize][place];
                    let entries = &mut active[other as usize];
                    let length = entries.len();
                    let Some(at) = entries.iter().position(|it| it.0 == row) else { continue };
                    let (_, value) = entries.swap_remove(at);
                    upper[other as usize].push((row, value));
                    lower.iter().for_each(|&(row, it)| multiples[row as usize] = it * value);
                    entries.retain_mut(|(row, entry)| {
                        *entry -= std::mem::take(&mut multiples[*row as usize]);
                        counts[*row as usize] -= usize::from(entry.abs() <= TINY);
                        entry.abs() > TINY
                    });
                    for &(row, _) in &lower {
                        let fill = -std::mem::take(&mut multiples[row as usize]);
                        if fill.abs() > TINY {
                            entries.push((row, fill));
                            self.holders[row as usize].push(other);
                            counts[row as usize] += 1;
                        }
                    }
                    if entries.len() < length {
                        shortest.push(Reverse((entries.len() as u32, other)));
                    }
                }
            }
            singles.extend(lower.drain(..).map(|it| it.0 as usize).filter(|&row| counts[row] == 1));
            active[column] = lower;
        }
        for &(row, pivot, column) in pivots.iter().rev() {
            self.push(row as usize, pivot, upper[column].iter().copied());
        }
        (self.active, self.upper) = (active, upper);
        owners
    }

    /// Replaces the column of a row by one for which [`solve`](Self::solve) gave `solved`.
    pub(super) fn exchange(&mut self, row: usize, solved: &[f64]) {
        let entries = (0..).zip(solved.iter().copied());
        self.push(row, solved[row], entries.filter(|it| it.1.abs() > TINY && it.0 as usize != row));
    }

    fn push(&mut self, row: usize, pivot: f64, others: impl Iterator<Item = (u32, f64)>) {
        let start = self.entries.len();
        self.entries.extend(others);
        if self.entries.len() > start || pivot != 1.0 {
            self.etas.push(Eta { row, reciprocal: pivot.recip(), start, end: self.entries.len() });
        }
    }

    /// The number of factors.
    pub(super) fn len(&self) -> usize {
        self.etas.len()
    }

    /// The numbers that a solve may read.
    pub(super) fn size(&self) -> usize {
        self.etas.len() + self.entries.len()
    }

    /// Undoes the exchanges since there were so many factors.
    pub(super) fn truncate(&mut self, len: usize) {
        self.etas.truncate(len);
        self.entries.truncate(self.etas.last().map_or(0, |eta| eta.end));
    }

    /// Multiplies a column by the inverse.
    pub(super) fn solve(&self, column: &mut [f64]) {
        for eta in &self.etas {
            if column[eta.row].abs() > TINY {
                let value = column[eta.row] * eta.reciprocal;
                column[eta.row] = value;
                for &(row, entry) in &self.entries[eta.start..eta.end] {
                    column[row as usize] -= entry * value;
                }
            }
        }
    }

    /// Multiplies a row by the inverse.
    pub(super) fn solve_transposed(&self, row: &mut [f64]) {
        for eta in self.etas.iter().rev() {
            let term = |&(at, entry): &(u32, f64)| entry * row[at as usize];
            // Four terms at a time, since each addition to one sum waits for the last.
            let (fours, rest) = self.entries[eta.start..eta.end].as_chunks::<4>();
            let sums = fours.iter().map(|[a, b, c, d]| (term(a) + term(b)) + (term(c) + term(d)));
            let sum = sums.sum::<f64>() + rest.iter().map(term).sum::<f64>();
            row[eta.row] = (row[eta.row] - sum) * eta.reciprocal;
        }
    }
}

/// Makes sure of so many empty lists, and keeps their memory.
fn empty<T>(lists: &mut Vec<Vec<T>>, count: usize) {
    lists.resize_with(count.max(lists.len()), Vec::new);
    lists[..count].iter_mut().for_each(Vec::clear);
}
