//! The bitboard engine: one classic puzzle at a time, with its whole matrix in a few registers.
//!
//! A sweep of the lanes costs the same for one puzzle as for hundreds. This engine spends its
//! vectors on the nine digits instead, and takes no lock, clock or allocation on the way.

// Indexed loops over fixed arrays are what unrolls reliably.
#![allow(clippy::needless_range_loop)]

mod kernel;
mod sweep;
#[cfg(test)]
mod tests;

use super::outcome::{Job, Outcome};
use super::searcher::{Searcher, Task};
use super::vector::{self, Backend, ForVector, Vector};
use crate::search::{Budget, Count, Monitor, Stop, Work};
use crate::sudoku::Grid;
use kernel::{Run, Start};
use sweep::{Cells, Options, bit_of};

/// The bitboard engine.
pub(super) struct Bitboard(Runner);

/// The search of any back end, with its stack.
type Runner = Box<dyn FnMut(&mut Run) -> Result<(), Stop> + Send + Sync>;

impl Bitboard {
    fn on(backend: Backend) -> Self {
        struct Build;
        impl ForVector for Build {
            type Output = Runner;
            fn build<V: Vector>(self) -> Runner {
                let mut untried = Box::new([Options([V::NONE; 9]); 81]);
                Box::new(move |run| kernel::search::<V>(run, &mut untried))
            }
        }
        Self(vector::dispatch(backend, Build))
    }

    /// Does a job whose limit is not 0, or gives up after a few hundred guesses.
    #[inline]
    pub(super) fn run_briefly(
        &mut self,
        Task { puzzle, excluded }: Task,
        job: Job,
        monitor: &Monitor,
    ) -> Option<Outcome> {
        let mut start = start(puzzle);
        if let Some((cell, digit)) = excluded {
            start[usize::from(digit) - 1] &= !(1 << bit_of(cell.into()));
        }
        let outcome = self.search(start, job, monitor, &mut || Err(Stop::Timeout));
        (outcome.count.stopped_by() != Some(Stop::Timeout)).then_some(outcome)
    }

    #[inline]
    fn search(
        &mut self,
        start: Start,
        job: Job,
        monitor: &Monitor,
        poll: &mut dyn FnMut() -> Result<(), Stop>,
    ) -> Outcome {
        let limit = job.limit().unwrap_or(u64::MAX);
        let mut run =
            Run { start, limit, poll, found: 0, first_solution: [0; 9], work: Work::default() };
        let stop = (self.0)(&mut run).err();
        monitor.record("bitboard", run.work);
        let solution = (job.wants_solution() && run.found > 0).then(|| grid(&run.first_solution));
        Outcome { count: Count::new(run.found, stop), solution, guesses: Some(run.work.guesses) }
    }
}

impl Searcher for Bitboard {
    fn run(&mut self, puzzle: &Grid, job: Job, budget: &Budget, _: usize) -> Outcome {
        self.search(start(puzzle), job, budget.monitor(), &mut || budget.check())
    }
}

impl Default for Bitboard {
    fn default() -> Self {
        Self::on(Backend::chosen())
    }
}

fn start(puzzle: &Grid) -> Start {
    let Some(digits) = puzzle.as_classic() else {
        let cells = |digit| {
            (0..81)
                .map(move |cell| Cells::from(puzzle.candidates(cell) >> digit & 1) << bit_of(cell))
        };
        return std::array::from_fn(|digit| cells(digit).sum());
    };
    // By digit, with 0 for the blanks. The bands take turns, so that their writes overlap.
    let mut words = [[0u32; 4]; 16];
    for cell in 0..27 {
        for band in 0..3 {
            words[usize::from(digits[27 * band + cell] % 16)][band] |= 1 << bit_of(cell);
        }
    }
    let cells = |digit: usize| {
        (0..3).map(|band| Cells::from(words[digit][band]) << (32 * band)).sum::<Cells>()
    };
    std::array::from_fn(|digit| cells(0) | cells(digit + 1))
}

fn grid(solution: &Start) -> Grid {
    let mut digits = [0; 81];
    for (digit, cells) in (1..).zip(solution) {
        for (row, digits) in digits.as_chunks_mut::<9>().0.iter_mut().enumerate() {
            digits[((cells >> bit_of(9 * row)) as u32).trailing_zeros() as usize] = digit;
        }
    }
    Grid::classic(digits)
}
