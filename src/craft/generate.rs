//! Making puzzles: fill a random grid, then take clues out until every one is needed.
//!
//! A seed defines an endless sequence of puzzles, made from numbered random streams and from
//! verdicts on which all engines agree. So neither threads nor batching can change it.

use std::collections::VecDeque;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::{Range, RangeInclusive};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use rustc_hash::FxHashSet;

use super::generated::Generated;
use super::local_search::LocalSearch;
use super::minimize::LOCKSTEP;
use super::oracle::Effort;
use super::reduce::{Reduced, Reduction, reduce};
use super::se::Rating;
use super::target::Target;
use super::{Difficulty, Error, Symmetry, cages, fill, layout, logic};
use crate::collection::{Classes, canonical};
use crate::engines::Solver;
use crate::search::{Budget, Deadline, Random, fork_join};
use crate::sudoku::{Grid, Shape};

/// No more local searches join a batch that has been at work for this long and has a puzzle to show.
const BATCH_TIME: Duration = Duration::from_millis(250);

/// A run gives up after so many repeats in a row. The last of the 4x4 puzzles are so rare that to
/// wait for them all would take minutes.
const MOST_REPEATS: u64 = 2000;

/// Makes puzzles that have one solution and, unless a pattern or a range asks for more, no
/// needless clue. No puzzle comes twice in a run; if there are too few, it ends with
/// [`Error::Exhausted`].
///
/// With [`clues`](Self::clues), a [`rating`](Self::rating) or a [`pattern`](Self::pattern), it
/// searches until it has enough, which may be never. The solver's timeout is then for the whole
/// run, and no two classic puzzles are equivalent.
#[derive(Clone, Debug)]
pub struct Generator {
    seed: u64,
    target: Target,
    graded: bool,
    may_repeat: bool,
}

impl Generator {
    /// A generator of classic 9x9 puzzles, of any difficulty and with no symmetry.
    pub fn new(seed: u64) -> Self {
        Self { seed, target: Target::ANY, graded: false, may_repeat: false }
    }

    /// Sets the size and rules.
    #[must_use]
    pub fn shape(mut self, shape: Shape) -> Self {
        self.target.shape = shape;
        self
    }

    /// Sets whether each puzzle has random cages and no givens. The cages are in the puzzle's
    /// shape. They cover the grid, so some may be needless.
    #[must_use]
    pub fn killer(mut self, killer: bool) -> Self {
        self.target.killer = killer;
        self
    }

    /// Sets whether each puzzle has random regions of its own in place of the shape's boxes.
    #[must_use]
    pub fn jigsaw(mut self, jigsaw: bool) -> Self {
        self.target.jigsaw = jigsaw;
        self
    }

    /// Sets the symmetry of the clues. Puzzles are then minimal among symmetric sets of clues.
    #[must_use]
    pub fn symmetry(mut self, symmetry: Symmetry) -> Self {
        self.target.symmetry = symmetry;
        self
    }

    /// Keeps only the puzzles of one grade. The shape must have no extra rules.
    #[must_use]
    pub fn difficulty(mut self, difficulty: Option<Difficulty>) -> Self {
        self.target.difficulty = difficulty;
        self
    }

    /// Sets how many clues a puzzle may have.
    #[must_use]
    pub fn clues(mut self, clues: RangeInclusive<usize>) -> Self {
        self.target.clues = Some(clues);
        self
    }

    /// Sets the ratings that a puzzle may have. The shape must be the classic one.
    #[must_use]
    pub fn rating(mut self, rating: RangeInclusive<Rating>) -> Self {
        self.target.rating = Some(rating);
        self
    }

    /// Sets, for each cell in reading order, whether it holds a clue.
    #[must_use]
    pub fn pattern(mut self, pattern: &[bool]) -> Self {
        self.target.pattern = Some(pattern.to_vec());
        self
    }

    /// Sets whether to grade every puzzle that has a grade, which takes some time.
    #[must_use]
    pub fn graded(self, graded: bool) -> Self {
        Self { graded, ..self }
    }

    /// Lets puzzles come twice, so that a small grid never runs out of them.
    pub(crate) fn with_repeats(self) -> Self {
        Self { may_repeat: true, ..self }
    }

    /// The seed's first `count` puzzles, made batch by batch on the solver's threads. An error
    /// ends them. The lower bound of `size_hint` is how many can be had without waiting.
    pub fn puzzles(
        &self,
        solver: &Solver,
        count: u64,
    ) -> impl Iterator<Item = Result<Generated, Error>> + Send + use<> {
        // A worker takes longer to set up than a puzzle to make, so there are no idle ones.
        let tries =
            if self.target.needs_search() { u64::MAX } else { count.saturating_mul(self.rarity()) };
        Puzzles {
            generator: self.clone(),
            workers: solver.workers().take(tries.try_into().unwrap_or(usize::MAX)).collect(),
            budget: solver.budget(),
            wanted: count,
            next_stream: 0,
            classes: self.target.needs_search().then(Classes::new),
            seen: FxHashSet::default(),
            repeats: 0,
            misgraded: 0,
            ready: VecDeque::new(),
        }
    }

    /// The most puzzles that a thread makes in one batch.
    fn largest_share(&self) -> u64 {
        match &self.target.shape {
            _ if self.target.is_classic() => LOCKSTEP as u64,
            _ if self.target.killer => 1,
            // These gain nothing from lockstep, and should appear as they are made.
            shape if shape.size() <= 9 && !shape.has_extra_rules() => 16,
            _ => 1,
        }
    }

    /// About how many puzzles must be made to find one of the right grade.
    fn rarity(&self) -> u64 {
        match self.target.difficulty {
            None => 1,
            Some(Difficulty::Simple) => 64,
            Some(_) => 4,
        }
    }

    /// A random full grid, in regions of its own if those are wanted.
    fn solution(&self, random: &mut Random, solver: &mut Solver) -> Result<Grid, Error> {
        let shape = &self.target.shape;
        let mut grid = fill::random_grid(shape, random, solver)?;
        // One grid allows few trades, so the regions are filled anew where that is quick.
        let refills = if self.target.jigsaw && shape.size() <= 9 { 8 } else { 0 };
        for _ in 0..refills {
            grid = fill::random_grid(layout::scrambled(&grid, random)?.shape(), random, solver)?;
        }
        if self.target.jigsaw { layout::scrambled(&grid, random) } else { Ok(grid) }
    }

    fn make_killer(&self, solver: &mut Solver, stream: u64) -> Result<Generated, Error> {
        let mut random = Random::new(self.seed, stream);
        let solution = self.solution(&mut random, solver)?;
        let puzzle = cages::killer(&solution, &mut random, solver)?;
        let solution = Grid::from_valid(puzzle.shape(), solution.digits());
        Ok(Generated { puzzle, solution, difficulty: None, rating: None, minimal: true })
    }

    /// Makes a puzzle from each of these random streams.
    fn make(&self, solver: &mut Solver, streams: Range<u64>) -> Vec<Result<Generated, Error>> {
        if self.target.killer {
            return streams.map(|stream| self.make_killer(solver, stream)).collect();
        }
        let symmetry = &self.target.symmetry;
        let mut reductions = Vec::new();
        for stream in streams {
            let mut random = Random::new(self.seed, stream);
            let solution = self.solution(&mut random, solver);
            reductions.push(solution.map(|grid| Reduction::shuffled(grid, *symmetry, &mut random)));
            if let Some(Err(_)) = reductions.last() {
                break;
            }
        }
        let finish = |Reduced { original, puzzle, minimal }| {
            let difficulty = self.grade(&puzzle);
            Generated { puzzle, solution: original, difficulty, rating: None, minimal }
        };
        reduce(solver, reductions, Effort::Bounded).map(|reduced| reduced.map(finish)).collect()
    }

    /// The puzzles that a local search on one random stream finds, and any error that ends it.
    fn search(
        &self,
        solver: &mut Solver,
        stream: u64,
        budget: &Budget,
    ) -> Vec<Result<Generated, Error>> {
        let (mut random, mut target) = (Random::new(self.seed, stream), self.target.clone());
        if target.jigsaw {
            match self.solution(&mut random, solver) {
                Ok(grid) => target.shape = grid.shape().clone(),
                Err(error) => return vec![Err(error)],
            }
        }
        let graded = |made: Generated| Generated { difficulty: self.grade(&made.puzzle), ..made };
        match LocalSearch::new(&target, solver, budget, random).run() {
            Ok(found) => found.into_iter().map(graded).map(Ok).collect(),
            Err(error) => vec![Err(error)],
        }
    }

    fn grade(&self, puzzle: &Grid) -> Option<Difficulty> {
        let is_wanted = self.graded || self.target.difficulty.is_some();
        (is_wanted && !puzzle.shape().has_extra_rules()).then(|| logic::grade(puzzle))
    }
}

struct Puzzles {
    generator: Generator,
    workers: Vec<Solver>,
    /// For all the local searches together.
    budget: Budget,
    /// How many are still to be made.
    wanted: u64,
    next_stream: u64,
    /// Those found so far, if they are searched for. A narrow target has few to find.
    classes: Option<Classes>,
    /// The hashes of those found so far, unless they are classic, which are too many to repeat.
    /// Small grids have few puzzles, and so have large ones under strict rules.
    seen: FxHashSet<u64>,
    /// How many in a row have been among those.
    repeats: u64,
    /// How many in a row have been of another grade than the one wanted.
    misgraded: u64,
    ready: VecDeque<Result<Generated, Error>>,
}

impl Puzzles {
    /// Has each thread make the puzzles of the next few random streams.
    fn make_batch(&mut self) -> Vec<Vec<Result<Generated, Error>>> {
        let Self { generator, workers, next_stream, .. } = self;
        let tries =
            self.wanted.saturating_mul(generator.rarity()).max(self.repeats + self.misgraded);
        let share = tries.div_ceil(workers.len() as u64).min(generator.largest_share());
        let (first, shares) = (*next_stream, tries.div_ceil(share).min(workers.len() as u64));
        *next_stream += shares * share;
        let starts = (0..shares).map(|index| first + index * share);
        fork_join(workers, starts, |solver, start| generator.make(solver, start..start + share))
    }

    /// Has the threads search on the next random streams, until they have something to show.
    fn search_batch(&mut self) -> Vec<Vec<Result<Generated, Error>>> {
        let Self { generator, workers, budget, wanted, next_stream, .. } = self;
        // A lone thread keeps no other waiting, so it shows what it finds at once.
        let deadline = (workers.len() > 1).then(|| Deadline::after(BATCH_TIME));
        let results = AtomicU64::new(0);
        let goes_on = |_: &u64| match results.load(Relaxed) {
            0 => true,
            results => results < *wanted && deadline.is_some_and(|it| !it.has_passed()),
        };
        let batch = fork_join(workers, (*next_stream..).take_while(goes_on), |solver, stream| {
            let found = generator.search(solver, stream, budget);
            results.fetch_add(found.len() as u64, Relaxed);
            found
        });
        *next_stream += batch.len() as u64;
        batch
    }

    /// Passes a puzzle unless the run has had it or wants another grade, and fails once there seem to be no others.
    fn if_new(&mut self, made: Generated) -> Result<Option<Generated>, Error> {
        let target = &self.generator.target;
        if target.difficulty.is_some() && made.difficulty != target.difficulty {
            // A shape may have no puzzle of a grade, and large ones take long to try.
            self.misgraded += 1;
            let (found, repeats) = (self.seen.len() as u64, self.misgraded);
            let most = if target.shape.size() <= 9 { 20_000 } else { 500 };
            let goes_on = repeats < most || target.is_classic();
            return if goes_on { Ok(None) } else { Err(Error::Exhausted { found, repeats }) };
        }
        self.misgraded = 0;
        if target.is_classic() || self.generator.may_repeat {
            let Some(classes) = &mut self.classes else { return Ok(Some(made)) };
            let is_new = canonical(&made.puzzle).map_or(true, |class| classes.insert(&class));
            return Ok(is_new.then_some(made));
        }
        let mut hasher = DefaultHasher::new();
        (made.puzzle.digits(), made.puzzle.shape()).hash(&mut hasher);
        self.repeats = if self.seen.insert(hasher.finish()) { 0 } else { self.repeats + 1 };
        let found = self.seen.len() as u64;
        if self.repeats >= MOST_REPEATS {
            return Err(Error::Exhausted { found, repeats: self.repeats });
        }
        Ok((self.repeats == 0).then_some(made))
    }
}

impl Iterator for Puzzles {
    type Item = Result<Generated, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() && self.wanted > 0 {
            let batch = match self.generator.target.check() {
                Ok(()) if self.generator.target.needs_search() => self.search_batch(),
                Ok(()) => self.make_batch(),
                Err(error) => vec![vec![Err(error)]],
            };
            for made in batch.into_iter().flatten() {
                if self.wanted > 0
                    && let Some(made) = made.and_then(|made| self.if_new(made)).transpose()
                {
                    self.wanted = if made.is_ok() { self.wanted - 1 } else { 0 };
                    self.ready.push_back(made);
                }
            }
        }
        self.ready.pop_front()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let wanted = usize::try_from(self.wanted).ok();
        (self.ready.len(), wanted.and_then(|wanted| wanted.checked_add(self.ready.len())))
    }
}
