//! The lane engine: the exact-cover matrix of a classic Sudoku, bit-sliced.
//!
//! Each of the 729 options is a *plane*: a vector with one bit for each of 128 to 512 *lanes*,
//! and each lane runs a search of its own. Deductions, guesses and backtracking are all plain
//! logic on planes, so one instruction serves every lane and no search costs a branch.
//!
//! ```text
//!  puzzles ─▶ transpose ─▶ planes ─▶ sweep ─┬─ changed ─────────────────────────┐
//!                            ▲              ├─ stalled ─▶ choose ─▶ fork ─▶ trail ┤
//!                            │              ├─ dead ──────────────────────▶ trail ┤
//!                            │              └─ solved ─▶ transpose out ───▶ trail ┤
//!                            └────────────────────────────────────────────────────┘
//! ```
//!
//! `schedule` runs this loop over the steps of `kernel`, which is written once, for any `Vector`.

// Indexed loops over fixed arrays are what unrolls reliably; see `bits`.
#![allow(clippy::needless_range_loop)]

mod bits;
mod choose;
mod kernel;
mod mask;
mod planes;
mod request;
mod runner;
mod schedule;
mod seen;
mod spread;
mod sweep;
#[cfg(test)]
mod tests;
mod trail;
mod transpose;
mod twins;

pub(super) use request::{Finding, Mode};
pub(super) use runner::Lanes;

use super::dlx::ExactCover;
use super::outcome::{Job, Outcome};
use super::searcher::{Cube, Cubes, Searcher};
use super::symmetry::Interchangeable;
use crate::search::{Budget, Stop};
use crate::sudoku::Grid;

/// Enough that the last cubes to be taken are a small share of the work.
const CUBES_PER_THREAD: usize = 128;

impl Searcher for Lanes {
    fn try_run(&mut self, puzzle: &Grid, job: Job, budget: &Budget) -> Option<Outcome> {
        job.wants_few().then(|| self.run(puzzle, job, budget, 1))
    }

    fn run(&mut self, puzzle: &Grid, job: Job, budget: &Budget, threads: usize) -> Outcome {
        if job.wants_few() {
            return self.exhaustive(&[puzzle.into()], job, budget, &mut |_| Ok(())).outcome(0, job);
        }
        match cubes(puzzle, budget, threads) {
            Ok(cubes) => self.count_cubes(&mut cubes.into_iter(), job.limit(), budget, threads),
            Err(stop) => Outcome::stopped(stop),
        }
    }

    fn count_cubes(
        &mut self,
        cubes: Cubes,
        limit: Option<u64>,
        budget: &Budget,
        threads: usize,
    ) -> Outcome {
        Outcome::counted(spread::count(self, cubes, limit, budget, threads))
    }
}

/// Divides out the puzzle's unused digits, and splits what is left for the threads to share.
fn cubes(puzzle: &Grid, budget: &Budget, threads: usize) -> Result<Vec<Cube>, Stop> {
    let (mut puzzles, weight) = match Interchangeable::of(puzzle) {
        Some(digits) => (digits.in_order(puzzle), digits.order().try_into().expect("9! is small")),
        None => (vec![puzzle.clone()], 1),
    };
    if threads > 1 {
        let mut dlx = ExactCover::default();
        let each = (CUBES_PER_THREAD * threads).div_ceil(puzzles.len().max(1)) as u64;
        let split = puzzles
            .iter()
            .map(|puzzle| dlx.split(puzzle, |it, givens| it.cubes(givens, each, budget)));
        puzzles = split.collect::<Result<Vec<_>, _>>()?.concat();
    }
    Ok(puzzles.into_iter().map(|puzzle| Cube { puzzle, weight }).collect())
}
