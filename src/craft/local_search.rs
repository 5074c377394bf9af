//! Finding the puzzles that are too rare to wait for, by best-first local search.
//!
//! An attempt begins with a batch of random puzzles. If none meets the target, it takes the one
//! that is closest, tests a batch of its neighbours, and queues those that are solvable or unique.
//! Only counts and ratings steer it, so it goes the same way on every engine and processor.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::error::finished;
use super::generated::Generated;
use super::neighbours::Neighbours;
use super::oracle::Effort;
use super::reduce::{Reduced, Reduction, reduce};
use super::se::{Rating, rate_unique};
use super::target::Target;
use super::{Error, Symmetry, fill, logic};
use crate::engines::{Job, Solver};
use crate::search::{Budget, Random, Stop, sort_by_rank};
use crate::sudoku::{Grid, Shape};

/// The classic puzzles that an attempt begins with: enough to make good use of the lanes.
const STARTS: usize = 256;
/// The neighbours that one step tests: two for each of the widest lanes.
const NEIGHBOURS: usize = 1024;
/// The most of them that are queued. Each must then be minimized and perhaps rated.
const MOST_QUEUED: usize = 32;
/// The steps from one puzzle, which between them try most of its neighbours.
const MOST_VISITS: u8 = 8;
/// The steps after which an attempt gives way to a fresh one. This also bounds its memory.
const MOST_STEPS: usize = 2048;
/// The solutions that a step may count in all. Far from unique, a few neighbours include a
/// better one, so a step tests no more than it can afford, down to the fewest.
const SOLUTIONS_PER_STEP: u64 = 1 << 15;
const FEWEST_NEIGHBOURS: usize = 8;

/// How far a puzzle is from the target. A field counts only once those before it are 0.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Distance {
    extra_solutions: u64,
    clues: usize,
    /// In tenths of the rating, and 1 for the wrong grade.
    hardness: u8,
}

/// A solvable puzzle that the search has come to.
struct Node {
    puzzle: Grid,
    solutions: u64,
    symmetry: Symmetry,
    minimal: bool,
}

/// One attempt at a target.
pub(super) struct LocalSearch<'a> {
    target: &'a Target,
    solver: &'a mut Solver,
    budget: &'a Budget,
    random: Random,
    neighbours: Neighbours<'a>,
    /// By distance, then by the steps already taken from the node, then by the order of arrival.
    queue: BTreeMap<(Distance, u8, usize), Node>,
    seen: FxHashSet<Grid>,
}

impl<'a> LocalSearch<'a> {
    pub(super) fn new(
        target: &'a Target,
        solver: &'a mut Solver,
        budget: &'a Budget,
        random: Random,
    ) -> Self {
        let (neighbours, queue, seen) =
            (Neighbours::of(&target.shape), BTreeMap::new(), <_>::default());
        Self { target, solver, budget, random, neighbours, queue, seen }
    }

    /// All the starting puzzles that meet the target, ungraded. Failing those, it gives one from
    /// the search at most, since the next would be much like it.
    pub(super) fn run(mut self) -> Result<Vec<Generated>, Error> {
        self.budget.check()?;
        let mut found = Vec::new();
        for node in self.starts()? {
            found.extend(self.meet(node)?);
        }
        for _ in 0..MOST_STEPS {
            let Some(((distance, visits, order), node)) =
                self.queue.pop_first().filter(|_| found.is_empty())
            else {
                break;
            };
            for neighbour in self.step(&node)? {
                if found.is_empty() {
                    found.extend(self.meet(neighbour)?);
                }
            }
            if visits + 1 < MOST_VISITS {
                self.queue.insert((distance, visits + 1, order), node);
            }
        }
        let outcomes =
            self.solver.run_batch(found.iter().map(|(node, _)| &node.puzzle), Job::First);
        let mut made = Vec::new();
        for ((Node { puzzle, minimal, .. }, rating), outcome) in found.into_iter().zip(outcomes) {
            let solution = finished(outcome)?.solution().ok_or(Error::NoSolution)?.clone();
            made.push(Generated { puzzle, solution, difficulty: None, rating, minimal });
        }
        Ok(made)
    }

    fn starts(&mut self) -> Result<Vec<Node>, Error> {
        let Target { shape, symmetry, pattern, .. } = self.target;
        let count = if *shape == Shape::CLASSIC { STARTS } else { 1 };
        let grids = (0..count).map(|_| fill::random_grid(shape, &mut self.random, self.solver));
        let grids: Vec<Grid> = grids.collect::<Result<_, _>>()?;
        if let Some(pattern) = pattern {
            return self.masked(&grids, pattern);
        }
        let symmetry = symmetry.draw(&mut self.random);
        let reduced = self.reduce(grids, symmetry)?;
        Ok(reduced.into_iter().map(|reduced| self.with_enough_clues(reduced, symmetry)).collect())
    }

    /// Those of the grids that have the fewest solutions when cut down to the pattern.
    fn masked(&mut self, grids: &[Grid], pattern: &[bool]) -> Result<Vec<Node>, Error> {
        let mask = |grid: &Grid| {
            let digits = grid.digits().iter().zip(pattern).map(|(d, &kept)| d * u8::from(kept));
            Grid::from_valid(grid.shape(), &digits.collect::<Vec<_>>())
        };
        let (mut puzzles, mut most): (Vec<Grid>, u64) = (grids.iter().map(mask).collect(), 1);
        loop {
            let nodes = self.solvable(&puzzles, most, Symmetry::None)?;
            if !nodes.is_empty() {
                return Ok(nodes);
            }
            most = most.saturating_mul(8);
            puzzles.truncate(puzzles.len().div_ceil(2));
        }
    }

    /// Gives a puzzle that has too few clues some back, up to a number drawn from the range.
    fn with_enough_clues(&mut self, reduced: Reduced, symmetry: Symmetry) -> Node {
        let Reduced { original, puzzle, minimal } = reduced;
        let ((fewest, most), mut clues) = (self.target.clues().into_inner(), puzzle.clues());
        if clues >= fewest {
            return Node { puzzle, solutions: 1, symmetry, minimal };
        }
        let (shape, mut digits) = (puzzle.shape(), puzzle.digits().to_vec());
        let goal = fewest + self.random.below(most - fewest + 1);
        let mut blanks: Vec<usize> =
            symmetry.first_cells(shape).filter(|&it| digits[it] == 0).collect();
        self.random.shuffle(&mut blanks);
        for first in blanks {
            let count = symmetry.orbit(first, shape).count();
            if clues < goal && clues + count <= most {
                symmetry.orbit(first, shape).for_each(|it| digits[it] = original.digits()[it]);
                clues += count;
            }
        }
        Node { puzzle: Grid::from_valid(shape, &digits), solutions: 1, symmetry, minimal: false }
    }

    /// Some neighbours of a node that are worth queueing.
    fn step(&mut self, node: &Node) -> Result<Vec<Node>, Error> {
        let Node { puzzle, solutions, symmetry, .. } = node;
        if self.target.pattern.is_some() {
            let tries =
                ((SOLUTIONS_PER_STEP / solutions) as usize).clamp(FEWEST_NEIGHBOURS, NEIGHBOURS);
            let puzzles = self.neighbours.with_new_digits(puzzle, tries, &mut self.random);
            // Somewhat worse neighbours are the way out of a local minimum.
            let mut nodes = self.solvable(&puzzles, solutions.saturating_mul(2) + 1, *symmetry)?;
            sort_by_rank(&mut nodes, |node| node.solutions as i64);
            nodes.truncate(MOST_QUEUED);
            return Ok(nodes);
        }
        let puzzles =
            self.neighbours.with_moved_clue(puzzle, *symmetry, NEIGHBOURS, &mut self.random);
        let unique = self.solvable(&puzzles, 1, *symmetry)?.into_iter().take(MOST_QUEUED);
        let reduced = self.reduce(unique.map(|node| node.puzzle).collect(), *symmetry)?;
        let node = |Reduced { original, puzzle, minimal }| {
            let has_enough = puzzle.clues() >= *self.target.clues().start();
            let (puzzle, minimal) = if has_enough { (puzzle, minimal) } else { (original, false) };
            Node { puzzle, solutions: 1, symmetry: *symmetry, minimal }
        };
        Ok(reduced.into_iter().map(node).collect())
    }

    /// Those of the puzzles that are new, and have from 1 to `most` solutions.
    fn solvable(
        &mut self,
        puzzles: &[Grid],
        most: u64,
        symmetry: Symmetry,
    ) -> Result<Vec<Node>, Error> {
        let mut nodes = Vec::new();
        // Off the lanes, a batch gains nothing, and would keep the search from the clock.
        let is_batch = puzzles.first().is_some_and(|puzzle| self.solver.suits_lanes(puzzle));
        for puzzles in puzzles.chunks(if is_batch { puzzles.len() } else { 1 }) {
            let outcomes = self.solver.run_batch(puzzles, Job::CountUpTo(most.saturating_add(1)));
            for (puzzle, outcome) in puzzles.iter().zip(outcomes) {
                let solutions = finished(outcome)?.count().at_least_u64().unwrap_or(u64::MAX);
                if (1..=most).contains(&solutions) && !self.seen.contains(puzzle) {
                    nodes.push(Node {
                        puzzle: puzzle.clone(),
                        solutions,
                        symmetry,
                        minimal: false,
                    });
                }
            }
            self.budget.check()?;
        }
        Ok(nodes)
    }

    fn reduce(&mut self, puzzles: Vec<Grid>, symmetry: Symmetry) -> Result<Vec<Reduced>, Error> {
        let start = |puzzle| Ok(Reduction::shuffled(puzzle, symmetry, &mut self.random));
        reduce(self.solver, puzzles.into_iter().map(start).collect(), Effort::Bounded).collect()
    }

    /// Returns a new node, with any rating, if it meets the target, and else queues it.
    fn meet(&mut self, node: Node) -> Result<Option<(Node, Option<Rating>)>, Error> {
        if !self.seen.insert(node.puzzle.clone()) {
            return Ok(None);
        }
        let (distance, rating) = self.measure(&node)?;
        if distance != Distance::default() {
            self.queue.insert((distance, 0, self.seen.len()), node);
            return Ok(None);
        }
        Ok(Some((node, rating)))
    }

    /// A node's distance, and its rating if that had to be found.
    fn measure(&self, node: &Node) -> Result<(Distance, Option<Rating>), Stop> {
        let (clues, (fewest, most)) = (node.puzzle.clues(), self.target.clues().into_inner());
        let clues = clues.abs_diff(clues.clamp(fewest, most));
        let mut distance = Distance { extra_solutions: node.solutions - 1, clues, hardness: 0 };
        if distance != Distance::default() {
            return Ok((distance, None));
        }
        let is_wrong = |wanted| logic::grade(&node.puzzle) != wanted;
        distance.hardness = self.target.difficulty.is_some_and(is_wrong).into();
        let Some(wanted) = &self.target.rating else { return Ok((distance, None)) };
        let rated = rate_unique(&node.puzzle, *wanted.end(), self.budget);
        if let Some(stop @ (Stop::Timeout | Stop::Cancelled)) = rated.stop() {
            return Err(stop);
        }
        let nearest = rated.rating().clamp(*wanted.start(), *wanted.end());
        distance.hardness += rated.rating().tenths().abs_diff(nearest.tenths());
        Ok((distance, Some(rated.rating())))
    }
}
