//! Counting by several searches in turns (Gomes and Selman, "Algorithm portfolios", 2001).
//!
//! Every question here is a count up to a limit: one solution, uniqueness, or all. Each search works
//! on the whole question, and the first to answer it ends the others. The [`policy`] says which
//! searches run and how they share the time. It does not know the limit, so a smaller one is never
//! slower. Time is counted in ticks, so on one thread the result is the same on any machine.

mod race;
mod searches;

use std::sync::Arc;

use super::board::Move;
use super::matrix::Matrix;
use super::policy::{self, Engine, Method};
use super::restarts::Restarts;
use super::split::Splitter;
use super::standing::Standing;
use super::sweep;
use super::tuning;
use super::turn::Resumable;
use super::walk::Cube;
use crate::search::{Budget, Count, Part, Stop};
use race::Race;
pub(crate) use race::RaceResult;
pub(super) use searches::new_search;

/// The searches of one engine for one matrix.
#[derive(Debug)]
pub(crate) struct Portfolio {
    matrix: Arc<Matrix>,
    engine: Engine,
    /// Whether its items have yet to be put in order, which waits for a count that is not easy.
    wants_order: bool,
    /// The ticks per thread after which a count gives up, as if its time had run out.
    pub(super) patience: u64,
    /// Kept from count to count, so that an easy one allocates nothing.
    restarts: Option<Restarts>,
    /// What the last count found, unless `restarts` has it.
    solution: Option<Vec<u32>>,
}

impl Portfolio {
    pub(crate) fn new(matrix: &Arc<Matrix>, engine: Engine) -> Self {
        Self {
            matrix: matrix.clone(),
            engine,
            wants_order: false,
            patience: u64::MAX,
            restarts: None,
            solution: None,
        }
    }

    /// For a matrix whose items may be in any order.
    pub(super) fn unordered(matrix: &Arc<Matrix>, engine: Engine) -> Self {
        Self { wants_order: true, ..Self::new(matrix, engine) }
    }

    /// The matrix as the last count had it. Its options have the numbers that they were given.
    pub(super) fn matrix(&self) -> &Arc<Matrix> {
        &self.matrix
    }

    /// Puts the items in order, if that is still to do.
    fn order(&mut self, budget: &Budget) -> Result<(), Stop> {
        if self.wants_order {
            self.matrix = sweep::in_order(&self.matrix, budget)?;
            self.wants_order = false;
        }
        Ok(())
    }

    /// The walk with restarts, to run on its own.
    pub(crate) fn restarts(&mut self) -> &mut Restarts {
        self.restarts.get_or_insert_with(|| Restarts::new(&self.matrix))
    }

    /// Counts the solutions that agree with a [`Cube`]'s assumptions, and stops on reaching the
    /// limit. 0 `threads` means one per core.
    pub(crate) fn count(
        &mut self,
        assumptions: &[Move],
        limit: Option<u64>,
        threads: usize,
        budget: &Budget,
    ) -> RaceResult {
        self.solution = None;
        let mut head_start = None;
        if let Some(ticks) = policy::head_start(self.engine, &self.matrix) {
            let restarts = self.restarts();
            match restarts.count_for(assumptions, limit, ticks, budget) {
                Ok(count) => {
                    budget.monitor().record(restarts.name(), restarts.work());
                    let ticks = restarts.work().nodes * tuning::TICKS_PER_TAKE;
                    let (leader, standing) = (Method::Restarts, Standing::default());
                    return RaceResult {
                        count,
                        guesses: restarts.guesses(),
                        ticks,
                        leader,
                        standing,
                    };
                }
                Err(turn) => head_start = Some(turn),
            }
        }
        // If the budget runs out here, the race ends at once, with what restarts have found.
        _ = self.order(budget);
        let whole = Cube { assumptions: assumptions.to_vec(), share: 1.0 };
        let mut race = Race::new(&self.matrix, self.engine, &[whole], limit, budget);
        if let (Some(restarts), Some(turn)) = (self.restarts.take(), head_start) {
            race.join(Method::Restarts, Box::new(restarts), turn);
        }
        let result;
        (result, self.solution) = race.run(policy::threads(threads, &self.matrix), self.patience);
        result
    }

    /// The options of a solution, if the last [`count`](Self::count) found any.
    pub(crate) fn solution(&self) -> Option<&[u32]> {
        self.solution.as_deref().or_else(|| self.restarts.as_ref()?.first_solution())
    }

    /// [`count`](Self::count) for one part of the whole problem.
    pub(super) fn count_part(
        &mut self,
        part: Part,
        limit: Option<u64>,
        threads: usize,
        budget: &Budget,
    ) -> Count {
        match self.order(budget).and_then(|()| self.part(&[], part, budget)) {
            Ok(cubes) => {
                let race = Race::new(&self.matrix, self.engine, &cubes, limit, budget);
                race.run(policy::threads(threads, &self.matrix), self.patience).0.count
            }
            Err(stop) => Count::new(0, Some(stop)),
        }
    }

    /// The cubes of one part of the tree under some assumptions. The options that they take and
    /// skip are the same on every engine.
    pub(crate) fn part(
        &self,
        assumptions: &[Move],
        part: Part,
        budget: &Budget,
    ) -> Result<Vec<Cube>, Stop> {
        Splitter::part(policy::board(self.engine, &self.matrix), assumptions, part).cubes(budget)
    }

    /// About so many cubes or more, which make up the tree under some assumptions.
    pub(crate) fn cubes(
        &self,
        assumptions: &[Move],
        cubes: u64,
        budget: &Budget,
    ) -> Result<Vec<Cube>, Stop> {
        Splitter::whole(policy::board(self.engine, &self.matrix), assumptions, cubes).cubes(budget)
    }
}
