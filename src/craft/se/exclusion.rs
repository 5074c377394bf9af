//! Wings and aligned exclusion: however a few cells are filled, no cell that sees them may be left
//! without a candidate.

use super::bits::count;
use super::deduction::{Deduction, Findings, Proof, Rank};
use super::matrix::{self, Candidates, Cells, peers};
use super::position::Position;
use crate::craft::scale::Technique;
use crate::search::ones;

/// A pivot of `N` candidates sees two pincers, which have one digit in common and hold the pivot's
/// others between them.
pub(super) fn wing<const N: usize>(
    position: &Position,
    technique: Technique,
    found: &mut Findings,
) {
    let bivalue = position.cells_where(|digits| count(digits) == 2);
    for pivot in position.cells_where(|digits| count(digits) == N).iter() {
        let digits = position.slots(pivot);
        let mut pincers = (bivalue & peers(pivot)).iter();
        while let Some(one) = pincers.next() {
            if count(digits & position.slots(one)) != N - 1 {
                continue;
            }
            for other in pincers.clone() {
                let (first, second) = (position.slots(one), position.slots(other));
                let shared = first & second;
                if count(shared) != 1 || first ^ second != digits & !shared {
                    continue;
                }
                let digit = shared.trailing_zeros() as usize;
                let holders = [one, other, pivot].into_iter().take(N);
                let rivals = holders.map(|cell| matrix::rivals(matrix::candidate(cell, digit)));
                let removed = rivals.fold(position.live(), |all, rivals| all & rivals);
                if !removed.is_empty() {
                    let rank = Rank::pattern(technique.base());
                    let proof = Proof::Wing { pivot, pincers: [one, other], digit };
                    return found.push(Deduction::removing(technique, rank, removed, proof));
                }
            }
        }
    }
}

/// Aligned exclusion on `N` cells, 2 or 3. Its *excluders* are the cells of at most `N` candidates
/// that see them all, and the scale asks for two or more.
pub(super) fn aligned<const N: usize>(
    position: &Position,
    technique: Technique,
    found: &mut Findings,
) {
    let small = position.cells_where(|digits| count(digits) <= N);
    let open = position.cells_where(|_| true);
    // Of three cells, the scale also asks that one is small and sees another.
    let is_tied =
        |cell, one, other| small.contains(cell) && (peers(one) | peers(other)).contains(cell);
    for a in open.iter() {
        for b in (seen_twice(small & peers(a)) & open.above(a)).iter() {
            let excluders = small & peers(a) & peers(b);
            let first = if N == 2 {
                exclude(position, technique, [a, b], excluders)
            } else {
                let thirds = (seen_twice(excluders) & open.above(b)).iter();
                thirds
                    .filter(|&c| is_tied(a, b, c) || is_tied(b, a, c) || is_tied(c, a, b))
                    .find_map(|c| exclude(position, technique, [a, b, c], excluders & peers(c)))
            };
            if let Some(first) = first {
                return found.push(first);
            }
        }
    }
}

/// The cells that see at least two of these.
fn seen_twice(cells: Cells) -> Cells {
    let see = |(once, twice), cell| (once | peers(cell), twice | once & peers(cell));
    cells.iter().fold((Cells::EMPTY, Cells::EMPTY), see).1
}

/// Removes the candidates of `cells` that are in no way to fill them all.
fn exclude<const N: usize>(
    position: &Position,
    technique: Technique,
    cells: [usize; N],
    excluders: Cells,
) -> Option<Deduction> {
    let digits = cells.map(|cell| position.slots(cell));
    let all = digits.iter().fold(0, |all, digits| all | digits);
    // An excluder with a digit that none of the cells has is safe.
    let (mut masks, mut used) = ([0; 20], 0);
    for cell in excluders.iter() {
        masks[used] = position.slots(cell);
        used += usize::from(masks[used] & !all == 0);
    }
    if used < 2 {
        return None;
    }
    let mut filling = Filling { cells, digits, excluders: &masks[..used], unused: digits };
    filling.extend(0, [0; N]);
    let lost = |at: usize| ones(filling.unused[at]).map(move |d| matrix::candidate(cells[at], d));
    (filling.unused != [0; N]).then(|| {
        let removed: Candidates = (0..N).flat_map(lost).collect();
        let excluders = excluders & position.cells_where(|digits| digits & !all == 0);
        let proof = Proof::Aligned { cells: cells.into_iter().collect(), excluders };
        Deduction::removing(technique, Rank::pattern(technique.base()), removed, proof)
    })
}

/// A search through the ways to fill some cells.
struct Filling<'a, const N: usize> {
    cells: [usize; N],
    digits: [u16; N],
    /// The digits of cells that see them all.
    excluders: &'a [u16],
    /// Each cell's digits that are in no way found so far.
    unused: [u16; N],
}

impl<const N: usize> Filling<'_, N> {
    /// Goes on from a digit `chosen` for each cell before `next`.
    fn extend(&mut self, next: usize, mut chosen: [u16; N]) {
        let taken = chosen.iter().fold(0, |taken, digit| taken | digit);
        let mut allowed = self.digits[next];
        if (0..N).all(|at| self.unused[at] & if at < next { chosen[at] } else { !0 } == 0) {
            return;
        }
        for left in self.excluders.iter().map(|digits| digits & !taken) {
            allowed &= !(left * u16::from(count(left) == 1));
        }
        for (&cell, digit) in self.cells.iter().zip(chosen) {
            allowed &= !(digit * u16::from(peers(self.cells[next]).contains(cell)));
        }
        if next + 1 < N {
            for digit in ones(allowed) {
                chosen[next] = 1 << digit;
                self.extend(next + 1, chosen);
            }
        } else if allowed != 0 {
            chosen[next] = allowed;
            self.unused = std::array::from_fn(|at| self.unused[at] & !chosen[at]);
        }
    }
}
