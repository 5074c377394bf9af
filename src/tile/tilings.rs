//! Finding, counting and drawing at random the tilings of a puzzle, or one of each class.

use std::collections::hash_map::Entry;
use std::ops::ControlFlow;

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::encoding::Item;
use super::symmetry::Symmetry;
use super::{Error, Puzzle};
use crate::cover::{Problem, Solver};
use crate::search::{Count, Stop, sort_by_rank};

/// The tilings of a puzzle: all of them, or one of each class.
#[derive(Clone, Debug)]
pub struct Tilings<'a> {
    puzzle: &'a Puzzle,
    /// Two tilings are in one class if one of these maps the first to the second.
    symmetries: Vec<Symmetry>,
    /// A piece that is used once can be moved by a symmetry to the first of its equivalent
    /// placements, so the search needs no other. This *pivot* is the kind for which that leaves
    /// the fewest.
    pivot: Option<usize>,
    /// Per placement, how many it stands for: 1, but for those of the pivot.
    weights: Vec<u8>,
}

impl Puzzle {
    /// All the tilings.
    pub fn tilings(&self) -> Tilings<'_> {
        let (symmetries, weights) =
            (vec![Symmetry::identity(self)], vec![1; self.placements.len()]);
        Tilings { puzzle: self, symmetries, pivot: None, weights }
    }

    /// One tiling of each class, under those turns and reflections of the board that map the set
    /// of pieces to itself.
    pub fn distinct_tilings(&self) -> Tilings<'_> {
        let symmetries = Symmetry::all(self);
        let kind = |placement: usize| self.placements[placement].kind;
        let (mut weights, mut firsts) = (vec![0; self.placements.len()], vec![0; self.kinds.len()]);
        let mut is_seen = vec![false; self.placements.len()];
        for first in (0..self.placements.len()).filter(|&it| self.copies(kind(it)) == Some(1)) {
            if !is_seen[first] {
                firsts[kind(first)] += 1;
                let images = symmetries.iter().map(|it| it.image(self, first));
                for image in images.filter(|&it| kind(it) == kind(first)) {
                    weights[first] += u8::from(!std::mem::replace(&mut is_seen[image], true));
                }
            }
        }
        let pivot = (0..firsts.len()).filter(|&it| firsts[it] > 0).min_by_key(|&it| firsts[it]);
        for placement in (0..self.placements.len()).filter(|&it| Some(kind(it)) != pivot) {
            weights[placement] = 1;
        }
        Tilings { puzzle: self, symmetries, pivot, weights }
    }
}

impl Tilings<'_> {
    /// Finds any one, or proves that there is none.
    pub fn solve(&self, solver: &Solver) -> Result<Option<Vec<usize>>, Stop> {
        let Some((problem, placements)) = self.search() else { return Ok(None) };
        Ok(solver.solve(&problem)?.map(|options| pick(&placements, &options)))
    }

    /// Shows them to `visit`, in a fixed order. If it breaks, that counts as [`Stop::Limit`].
    ///
    /// A class is remembered until the search has met all its members.
    pub fn for_each(
        &self,
        solver: &Solver,
        mut visit: impl FnMut(&[usize]) -> ControlFlow<()>,
    ) -> Result<(), Stop> {
        let Some((problem, placements)) = self.search() else { return Ok(()) };
        let mut awaited = FxHashMap::default();
        let count = solver.for_each_solution(&problem, |options| {
            let tiling = pick(&placements, options);
            let mut class = self.class(&tiling);
            let others = class.len() - 1;
            match awaited.entry(class.swap_remove(0)) {
                Entry::Occupied(left) if *left.get() == 1 => _ = left.remove(),
                Entry::Occupied(mut left) => *left.get_mut() -= 1,
                Entry::Vacant(_) if others == 0 => return visit(&tiling),
                Entry::Vacant(new) => {
                    new.insert(others);
                    return visit(&tiling);
                }
            }
            ControlFlow::Continue(())
        });
        count.stopped_by().map_or(Ok(()), Err)
    }

    /// Draws them uniformly and independently, as [`Solver::samples`] does.
    pub fn samples(
        &self,
        solver: &Solver,
        seed: u64,
    ) -> impl Iterator<Item = Result<Vec<usize>, Stop>> {
        let samples = self.search().map(|(problem, placements)| {
            solver.samples(&problem, seed).map(move |options| Ok(pick(&placements, &options?)))
        });
        // Keeping only the first of each class makes large and small classes equally likely.
        let is_kept = |tiling: &Vec<usize>| self.class(tiling)[0] == *tiling;
        samples.into_iter().flatten().filter(move |sample| sample.as_ref().map_or(true, is_kept))
    }

    /// Counts them, and stops on reaching the limit, if any. It fails only if the problem of the
    /// symmetric tilings is too large, which takes hundreds of copies of a piece.
    ///
    /// By Burnside's lemma, the classes are as many as the tilings that a symmetry leaves unchanged,
    /// on average. Each term is an exact-cover count, so no tiling need be visited.
    pub fn count(&self, solver: &Solver, limit: Option<u64>) -> Result<Count, Error> {
        if self.puzzle.obstacle().is_some() {
            return Ok(Count::new(0, None));
        }
        // The identity leaves every tiling unchanged. Those are counted by the pivot's weight.
        let weighed =
            (0..self.weights.len()).filter(|&it| self.pivot.is_none() || self.is_pivot(it));
        let mut weights = Vec::from_iter(weighed.map(|it| self.weights[it]).filter(|&it| it > 0));
        sort_by_rank(&mut weights, |&weight| -i64::from(weight));
        weights.dedup();
        let all = weights.into_iter().map(|weight| {
            let (problem, _) = self.problem(|it| !self.is_pivot(it) || self.weights[it] == weight);
            Ok((problem, u64::from(weight)))
        });
        let symmetric =
            self.symmetries[1..].iter().map(|it| Ok((self.puzzle.symmetric_problem(it)?, 1)));

        let (budget, order) = (solver.budget(), self.symmetries.len() as u64);
        let (mut sum, mut stop) = (BigUint::ZERO, None);
        for term in all.chain(symmetric) {
            let (problem, weight) = term.map_err(|_: crate::cover::ProblemError<Item>| {
                Error::new("the pieces have too many copies to count the symmetric tilings")
            })?;
            let enough = limit.and_then(|limit| limit.checked_mul(order / weight));
            let count = solver.clone().timeout(budget.remaining()).count(&problem, enough);
            sum += count.at_least() * weight;
            stop = count.stopped_by();
            if stop.is_some() {
                break;
            }
        }
        // A whole sum divides exactly, and part of one still gives a lower bound.
        Ok(Count::up_to((sum + order - 1_u8) / order, limit, stop))
    }

    fn is_pivot(&self, placement: usize) -> bool {
        Some(self.puzzle.placements[placement].kind) == self.pivot
    }

    /// A problem with a solution in every class, unless there is plainly none.
    fn search(&self) -> Option<(Problem<Item, String>, Vec<usize>)> {
        self.puzzle.obstacle().is_none().then(|| self.problem(|it| self.weights[it] > 0))
    }

    /// The problem of some placements, and the placement of each option.
    fn problem(&self, keep: impl Fn(usize) -> bool) -> (Problem<Item, String>, Vec<usize>) {
        let placements = Vec::from_iter((0..self.weights.len()).filter(|&it| keep(it)));
        (self.puzzle.problem_of(&placements, |item| item), placements)
    }

    /// The members of a tiling's class that the [`search`](Self::search) meets, sorted.
    fn class(&self, tiling: &[usize]) -> Vec<Vec<usize>> {
        let image = |symmetry: &Symmetry| {
            let image = tiling.iter().map(|&it| symmetry.image(self.puzzle, it));
            image.map(|it| (self.weights[it] > 0).then_some(it)).collect::<Option<Vec<_>>>()
        };
        let mut class = Vec::from_iter(self.symmetries[1..].iter().filter_map(image));
        class.push(tiling.to_vec());
        class.iter_mut().for_each(|member| member.sort_unstable());
        class.sort_unstable();
        class.dedup();
        class
    }
}

fn pick(placements: &[usize], options: &[usize]) -> Vec<usize> {
    options.iter().map(|&option| placements[option]).collect()
}
