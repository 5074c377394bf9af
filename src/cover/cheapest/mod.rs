//! The cheapest solutions, by branch and bound.
//!
//! The bound comes from prices on the items, like the taxes of Knuth's DLX5, but improved at every
//! node. The same prices rule out most options.

mod prices;
mod search;
mod subproblem;
mod tuning;

use super::{Problem, Solver};
use crate::search::Stop;
use search::Search;

/// A solution and its cost.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PricedSolution {
    /// The sum of its options' costs, which is too wide to overflow.
    pub cost: u128,
    /// The numbers of its options, ascending.
    pub options: Vec<usize>,
}

/// What [`Solver::cheapest`] found, and whether it is proved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cheapest {
    solutions: Vec<PricedSolution>,
    /// With the lower bound.
    stop: Option<(Stop, u128)>,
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
    pub fn lower_bound(&self) -> Option<u128> {
        self.stop.map(|(_, bound)| bound)
    }
}

impl Solver {
    /// Finds the `limit` cheapest solutions by [`Problem::cost`]: without costs, the smallest.
    ///
    /// It runs on one thread. Among solutions of equal cost, it picks the same on every run.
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
        let budget = self.budget();
        // The portfolio is far better at finding any solution at all, or at showing there is none.
        let first = if limit == 0 { Ok(None) } else { self.clone().threads(1).solve(problem) };
        let Ok(Some(first)) = first else {
            return Cheapest { solutions: Vec::new(), stop: first.err().map(|stop| (stop, 0)) };
        };

        // In units of the costs' common factor, a bound rounds up further.
        let costs = (0..problem.option_count()).map(|option| problem.cost(option));
        let unit = costs.clone().fold(0, greatest_common_divisor).max(1);
        let costs: Vec<u64> = costs.map(|cost| cost / unit).collect();
        let first = first.into_iter().map(|option| option as u32).collect();
        let mut search = Search::new(problem.matrix(), &costs, limit, first, &budget);
        let stop = search.run().err().map(|stop| (stop, search.proven * u128::from(unit)));
        budget.monitor().record("cheapest", search.work);
        let solutions = search.best.into_iter().map(|(cost, options)| PricedSolution {
            cost: cost * u128::from(unit),
            options: options.into_iter().map(|option| option as usize).collect(),
        });
        Cheapest { solutions: solutions.collect(), stop }
    }
}

fn greatest_common_divisor(a: u64, b: u64) -> u64 {
    if a == 0 { b } else { greatest_common_divisor(b % a, a) }
}
