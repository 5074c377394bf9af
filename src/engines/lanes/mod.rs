//! The lane engine: the exact-cover matrix of a classic Sudoku, bit-sliced.
//!
//! Each of the 729 options is a *plane*: a vector with one bit for each of 128 to 512 *lanes*,
//! and each lane runs a search of its own. Deductions, guesses and backtracking are all plain
//! logic on planes, so one instruction serves every lane and no search costs a branch.
//!
//! ```text
//!  puzzles ─▶ dock ─▶ board ─▶ sweep ─┬─ changed ──────────────────────────────┐
//!                       ▲             ├─ stalled ─▶ choose ─▶ fork ─▶ trail ───┤
//!                       │             ├─ dead ──────────────────────▶ trail ───┤
//!                       │             └─ solved ─▶ dock ─▶ solutions ▶ trail ──┤
//!                       └──────────────────────────────────────────────────────┘
//! ```
//!
//! `schedule` runs this loop over the steps of `machine`. The kernel is written once, for any
//! `vector`.

// Indexed loops over fixed arrays are what unrolls reliably; see `bits`.
#![allow(clippy::needless_range_loop)]

mod bits;
mod board;
mod choose;
mod dock;
mod machine;
mod mask;
mod order;
mod schedule;
pub(super) mod spread;
mod sweep;
#[cfg(test)]
mod tests;
mod trail;
mod twins;
mod vector;

use std::fmt;

use machine::Machine;
pub(super) use order::{Finding, Mode, Order, Report, Task};
use vector::{Backend, ForVector, Vector};

/// So few tasks leave most lanes idle, and then AVX2 is quicker than AVX-512, whose planes
/// overflow the first-level cache.
const SMALL_BATCH: usize = 32;

/// The name of the vector instructions that the lane engine uses: `avx512`, `avx2` or `portable`.
///
/// It is the fastest that the processor has, unless the environment variable `DLXS_BACKEND` names
/// another that it has.
pub fn backend() -> &'static str {
    Backend::chosen().name()
}

/// The lane engine. It takes its memory when it first runs.
pub(super) struct Lanes {
    backend: Backend,
    /// The machine of `backend`, and a narrower one for small batches.
    runners: [Option<Runner>; 2],
    report: Report,
}

/// A machine of any back end, ready to run.
type Runner = Box<dyn FnMut(Order, &mut Report) + Send + Sync>;

impl Lanes {
    fn on(backend: Backend) -> Self {
        Self { backend, runners: [None, None], report: Report::default() }
    }

    pub(super) fn run(&mut self, order: Order) -> &Report {
        let is_small = order.tasks.len() <= SMALL_BATCH && order.mode != Mode::Thorough;
        let (runner, backend) = match self.backend {
            Backend::Avx512 if is_small => (&mut self.runners[1], Backend::Avx2),
            backend => (&mut self.runners[0], backend),
        };
        let runner = runner.get_or_insert_with(|| vector::dispatch(backend, NewRunner));
        runner(order, &mut self.report);
        &self.report
    }
}

impl Default for Lanes {
    fn default() -> Self {
        Self::on(Backend::chosen())
    }
}

impl fmt::Debug for Lanes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Lanes").field("backend", &self.backend).finish_non_exhaustive()
    }
}

struct NewRunner;

impl ForVector for NewRunner {
    type Output = Runner;

    fn build<V: Vector>(self) -> Runner {
        let mut machine = Machine::<V>::new();
        Box::new(move |order, report| schedule::run(&mut machine, order, report))
    }
}
