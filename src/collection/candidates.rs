//! True candidates: the digits that each cell takes in some solution.
//!
//! A first search settles most puzzles, by meeting all their solutions that show something new.
//! A puzzle with too many goes on cell by cell, and is asked for a solution with a digit that the
//! cell has not yet taken. Each answer either shows new candidates or finishes the cell, so the
//! searches are never more than the options, however many the solutions.

use super::Error;
use crate::engines::{Job, Outcome, Solver, Status, Unsupported};
use crate::search::{Stop, ones};
use crate::sudoku::{Cell, Grid};

/// The solutions that the lanes may meet in the first search: about what going cell by cell costs.
const MOST_SOLUTIONS: u64 = 1024;

/// The puzzles whose clues are tried in one batch: some thousands of searches, to fill the lanes.
const FIXES_GROUP: usize = 32;

/// The true candidates of a puzzle that has a solution.
#[derive(Clone, Debug)]
pub struct Candidates {
    puzzle: Grid,
    grid: Grid,
    /// For each cell, some digits that it takes in several solutions. It may be empty.
    repeated: Vec<u32>,
}

impl Candidates {
    /// The pencilmark puzzle that allows just these candidates. It has the same solutions.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Each cell's candidates: bit `d - 1` stands for the digit `d`.
    pub fn masks(&self) -> impl Iterator<Item = u32> {
        (0..self.grid.shape().cells()).map(|cell| self.grid.candidates(cell))
    }

    /// Whether the puzzle has just one solution.
    pub fn is_unique(&self) -> bool {
        !self.grid.digits().contains(&0)
    }

    /// The cells and digits that may be in just one solution of several.
    fn rare_clues(&self) -> Vec<(usize, u8)> {
        let mut clues = Vec::new();
        for (cell, mask) in self.masks().enumerate().filter(|(_, mask)| !mask.is_power_of_two()) {
            let mask = mask & !self.repeated.get(cell).unwrap_or(&0);
            clues.extend(ones(mask).map(|bit| (cell, bit as u8 + 1)));
        }
        clues
    }

    fn with_clue(&self, (cell, digit): (usize, u8)) -> Grid {
        // The lanes load plain givens much faster than pencilmarks.
        let Some(&(mut digits)) = self.puzzle.as_classic() else {
            return narrowed(&self.puzzle, self.masks().collect(), cell, 1 << (digit - 1));
        };
        digits[cell] = digit;
        Grid::classic(digits)
    }
}

/// For each puzzle that has several solutions, the single clues that would make it unique, in
/// reading order. The results are in input order.
pub fn fixes<'a>(
    solver: &mut Solver,
    puzzles: impl IntoIterator<Item = &'a Candidates>,
) -> Vec<Result<Vec<(Cell, u8)>, Error>> {
    let puzzles: Vec<&Candidates> = puzzles.into_iter().collect();
    let mut results = Vec::with_capacity(puzzles.len());
    for group in puzzles.chunks(FIXES_GROUP) {
        let classic = group.iter().filter(|found| solver.suits_lanes(&found.puzzle));
        let trials = classic.flat_map(|it| it.rare_clues().into_iter().map(|c| it.with_clue(c)));
        let trials: Vec<Grid> = trials.collect();
        let mut checked = solver.run_batch(&trials, Job::Check).into_iter();
        results.extend(group.iter().map(|found| {
            let (clues, budget) = (found.rare_clues(), solver.budget());
            let in_batch = if solver.suits_lanes(&found.puzzle) { clues.len() } else { 0 };
            let mut checked = checked.by_ref().take(in_batch).collect::<Vec<_>>().into_iter();
            let mut fixes = Vec::new();
            for clue @ (cell, digit) in clues {
                let outcome = match checked.next() {
                    Some(outcome) => outcome,
                    None => {
                        budget.check().map(|()| solver.run(&found.with_clue(clue), Job::Check))?
                    }
                };
                if finished(outcome)?.status() == Status::Unique {
                    fixes.push((found.grid.shape().cell(cell), digit));
                }
            }
            Ok(fixes)
        }));
    }
    results
}

/// Finds the true candidates of many puzzles, of any shape, far faster than one by one. The
/// results are in input order. The solver's timeout is for each puzzle.
pub fn candidates<'a>(
    solver: &mut Solver,
    puzzles: impl IntoIterator<Item = &'a Grid>,
) -> Vec<Result<Candidates, Error>> {
    let puzzles: Vec<&Grid> = puzzles.into_iter().collect();
    let classic: Vec<&Grid> = puzzles.iter().copied().filter(|it| solver.suits_lanes(it)).collect();
    let seen = solver.options_seen(&classic, MOST_SOLUTIONS);
    let start = |(puzzle, (seen, is_all)): (_, ([u32; 81], bool))| match is_all {
        true => Inquiry::settled(puzzle, seen.to_vec()),
        false => Inquiry::new(puzzle, seen.to_vec()),
    };
    let mut classic: Vec<Inquiry> = classic.into_iter().zip(seen).map(start).collect();
    ask(solver, &mut classic);

    let mut classic = classic.into_iter();
    let result = |puzzle| match solver.suits_lanes(puzzle) {
        true => classic.next().expect("each classic puzzle has its inquiry").finish(),
        false => ask_alone(solver, puzzle),
    };
    puzzles.into_iter().map(result).collect()
}

/// Puts a question from each puzzle to the lanes at once, until none is left.
fn ask(solver: &mut Solver, inquiries: &mut [Inquiry]) {
    let mut open: Vec<&mut Inquiry> = inquiries.iter_mut().collect();
    while !open.is_empty() {
        let mut questions = Vec::new();
        open.retain_mut(|it| it.question().map(|question| questions.push(question)).is_some());
        // Most questions are over before their search would look for a cancellation.
        if solver.budget().monitor().is_cancelled() {
            return open.iter_mut().for_each(|it| it.failure = Some(Stop::Cancelled.into()));
        }
        for (inquiry, outcome) in open.iter_mut().zip(solver.run_batch(&questions, Job::First)) {
            inquiry.failure = finished(outcome).map(|it| inquiry.learn(it.solution())).err();
        }
    }
}

fn ask_alone(solver: &mut Solver, puzzle: &Grid) -> Result<Candidates, Error> {
    let budget = solver.budget();
    let outcome = finished(solver.run(puzzle, Job::Solve))?;
    let solution = outcome.solution().ok_or(Error::NoSolution)?;
    let seen = solution.digits().iter().map(|digit| 1 << (digit - 1)).collect();
    if outcome.status() == Status::Unique {
        return Inquiry::settled(puzzle, seen).finish();
    }
    let mut inquiry = Inquiry::new(puzzle, seen);
    while let Some(question) = inquiry.question() {
        budget.check()?;
        inquiry.learn(finished(solver.run(&question, Job::First))?.solution());
    }
    inquiry.finish()
}

/// What is known so far of one puzzle's candidates. Each list has a mask for each cell.
struct Inquiry<'a> {
    puzzle: &'a Grid,
    /// The digits that are not refuted, those that some solution has, and those that two have.
    allowed: Vec<u32>,
    seen: Vec<u32>,
    repeated: Vec<u32>,
    /// Digits that no clue or rule mentions: a cell that takes one takes them all.
    alike: u32,
    /// The cell in question. Those before it are finished.
    cell: usize,
    failure: Option<Error>,
}

impl<'a> Inquiry<'a> {
    fn new(puzzle: &'a Grid, seen: Vec<u32>) -> Self {
        let open = (1 << puzzle.shape().size()) - 1;
        let allowed: Vec<u32> = (0..seen.len()).map(|cell| puzzle.candidates(cell)).collect();
        let told_apart = allowed.iter().filter(|&&mask| mask != open).fold(0, |all, it| all | it);
        let alike = if puzzle.shape().keeps_digit_symmetry() { open & !told_apart } else { 0 };
        let repeated = vec![0; seen.len()];
        Self { allowed, repeated, alike, cell: 0, ..Self::settled(puzzle, seen) }
    }

    fn settled(puzzle: &'a Grid, seen: Vec<u32>) -> Self {
        let (allowed, repeated, cell) = (Vec::new(), Vec::new(), seen.len());
        Self { puzzle, allowed, seen, repeated, alike: 0, cell, failure: None }
    }

    /// The puzzle whose solutions give the first unfinished cell a new digit.
    fn question(&mut self) -> Option<Grid> {
        while self.cell < self.seen.len() && self.failure.is_none() {
            let seen = &mut self.seen[self.cell];
            if *seen & self.alike != 0 {
                *seen |= self.alike;
            }
            match self.allowed[self.cell] & !*seen {
                0 if *seen == 0 => self.failure = Some(Error::NoSolution),
                0 => self.cell += 1,
                new => return Some(narrowed(self.puzzle, self.allowed.clone(), self.cell, new)),
            }
        }
        None
    }

    /// Takes in the answer to the question. Such a solution differs from all those before it.
    fn learn(&mut self, solution: Option<&Grid>) {
        let Some(solution) = solution else {
            self.allowed[self.cell] = self.seen[self.cell];
            return;
        };
        for (cell, digit) in solution.digits().iter().enumerate() {
            self.repeated[cell] |= self.seen[cell] & 1 << (digit - 1);
            self.seen[cell] |= 1 << (digit - 1);
        }
    }

    fn finish(self) -> Result<Candidates, Error> {
        match self.failure {
            Some(error) => Err(error),
            None if self.seen[0] == 0 => Err(Error::NoSolution),
            None => {
                let grid = with_masks(self.puzzle, &self.seen);
                Ok(Candidates { puzzle: self.puzzle.clone(), grid, repeated: self.repeated })
            }
        }
    }
}

fn narrowed(puzzle: &Grid, mut masks: Vec<u32>, cell: usize, mask: u32) -> Grid {
    masks[cell] = mask;
    with_masks(puzzle, &masks)
}

fn with_masks(puzzle: &Grid, masks: &[u32]) -> Grid {
    Grid::with_candidates(puzzle.shape(), masks).expect("the masks come from such a grid")
}

/// Passes only the outcome of a search that did its job.
fn finished(outcome: Result<Outcome, Unsupported>) -> Result<Outcome, Error> {
    let outcome = outcome?;
    if let Status::Unfinished(stop) = outcome.status() { Err(stop.into()) } else { Ok(outcome) }
}
