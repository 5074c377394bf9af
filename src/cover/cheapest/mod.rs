//! The cheapest solutions, by branch and bound.
//!
//! The bound comes from prices on the items, like the taxes of Knuth's DLX5, but improved at every
//! node. The same prices rule out most options. Floats choose them, and integers do the proving.
//!
//! An option goes when its reduced cost passes the gap between the bound and the ceiling, and the
//! nodes below never read it. A branch is on whether one option holds a pair of items, chosen by
//! probes, or else on an option. Once a search proves hard, `cliques` adds cuts.

mod cliques;
mod factors;
mod prices;
mod relaxation;
mod search;
mod simplex;
mod subproblem;

use std::ops::ControlFlow;

use super::problem::Problem;
use super::solutions::ascending;
use super::solver::Solver;
use super::tuning;
use crate::search::Stop;
use search::{BranchAndBound, SOLUTION_OVERHEAD};

/// The bytes of solutions that are returned in one list.
const MOST_RETURNED_BYTES: usize = 256 << 20;

/// A solution and its cost.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PricedSolution {
    /// The sum of its options' costs, which is too wide to overflow.
    pub cost: i128,
    /// The numbers of its options, ascending.
    pub options: Vec<usize>,
}

/// What [`Solver::cheapest`] found, and whether it is proved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cheapest {
    solutions: Vec<PricedSolution>,
    /// With the lower bound.
    stop: Option<(Stop, i128)>,
}

impl Cheapest {
    /// The cheapest solutions in order of cost, or what cut the search short. There are fewer than
    /// were asked for only if the problem has no more.
    pub fn proved(&self) -> Result<&[PricedSolution], Stop> {
        self.stop.map_or(Ok(&self.solutions), |(stop, _)| Err(stop))
    }

    /// The cheapest solutions found, in order of cost, whether or not the search finished.
    pub fn found(&self) -> &[PricedSolution] {
        &self.solutions
    }

    /// If the search was cut short: the least that a solution which it did not list could cost.
    pub fn lower_bound(&self) -> Option<i128> {
        self.stop.map(|(_, bound)| bound)
    }
}

impl Solver {
    /// Finds the `limit` cheapest solutions by [`Problem::cost`]: without costs, the smallest.
    ///
    /// It runs on one thread. Among solutions of equal cost, it picks the same on every run. Once
    /// the solutions pass 256 MiB it stops with [`Stop::Limit`]; for more, use
    /// [`for_each_cheapest`](Self::for_each_cheapest).
    ///
    /// ```
    /// use dlxs::cover::{Problem, Solver};
    ///
    /// let problem: Problem<String, String> = "a b\na |3\nb |4\na b |5".parse()?;
    /// let cheapest = Solver::new().cheapest(&problem, 1);
    /// let best = &cheapest.proved()?[0];
    /// assert_eq!((best.cost, &best.options[..]), (5, &[2][..]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn cheapest<I, C>(&self, problem: &Problem<I, C>, limit: usize) -> Cheapest {
        let (mut solutions, mut bytes) = (Vec::new(), 0);
        let end = self.for_each_cheapest(problem, limit, |solution, _| {
            bytes += size_of_val(&solution.options[..]) + SOLUTION_OVERHEAD;
            solutions.push(solution);
            let is_full = bytes > MOST_RETURNED_BYTES && solutions.len() < limit;
            if is_full { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        Cheapest { solutions, stop: end.err() }
    }

    /// Shows `visit` the `limit` cheapest solutions in order of cost, in bounded memory.
    ///
    /// With each comes whether it is proved that no solution left to show costs less: a search that
    /// is cut short ends with the best that it has. It then returns what stopped it, and the least
    /// that a solution not shown could cost. If `visit` breaks, that counts as [`Stop::Limit`].
    pub fn for_each_cheapest<I, C>(
        &self,
        problem: &Problem<I, C>,
        limit: usize,
        mut visit: impl FnMut(PricedSolution, bool) -> ControlFlow<()>,
    ) -> Result<(), (Stop, i128)> {
        let budget = self.budget();
        if limit == 0 {
            return Ok(());
        }
        // In units of the costs' common factor, a bound rounds up further.
        let costs = (0..problem.option_count()).map(|option| problem.cost(option));
        let unit = costs.clone().fold(0, greatest_common_divisor).max(1);
        let costs: Vec<i128> = costs.map(|cost| cost / unit).collect();
        let mut show = |cost: i128, options: Vec<u32>, is_proved| {
            let options = ascending(options);
            visit(PricedSolution { cost: cost * unit, options }, is_proved)
        };
        let mut search = BranchAndBound::new(problem.matrix(), &costs, limit, &budget, &mut show);
        let end = search.run(self.portfolio(problem), tuning::BATCH_BYTES);
        budget.monitor().record("cheapest", search.work);
        end.map_err(|stop| (stop, search.proven * unit))
    }
}

fn greatest_common_divisor(a: i128, b: i128) -> i128 {
    if a == 0 { b.abs() } else { greatest_common_divisor(b % a, a) }
}
