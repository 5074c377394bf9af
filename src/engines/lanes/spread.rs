//! One large count on all cores.

use std::collections::VecDeque;
use std::sync::{Mutex, MutexGuard};
use std::thread;

use super::{Finding, Lanes, Mode, Order, Task};
use crate::search::{Budget, Count, Stop, unpoisoned};
use crate::sudoku::{Grid, Shape};

/// Enough that the last pieces to be taken are a small share of the work.
const PIECES_PER_THREAD: usize = 128;

/// A sub-puzzle, each of whose solutions stands for `weight` of the whole.
struct Piece {
    puzzle: Grid,
    weight: u32,
}

/// Counts the solutions of all the `puzzles` together.
pub(in crate::engines) fn count(
    lanes: &mut Lanes,
    puzzles: &[Grid],
    limit: Option<u64>,
    budget: &Budget,
    threads: usize,
) -> Count {
    let mut pieces: VecDeque<Piece> = puzzles.iter().flat_map(fix_unused_digits).collect();
    if threads > 1 {
        split(&mut pieces, PIECES_PER_THREAD * threads);
    }
    let shared = Shared {
        limit,
        budget,
        threads,
        state: Mutex::new(State { pieces, found: 0, stop: None }),
    };
    thread::scope(|scope| {
        for _ in 1..threads {
            // If the system has no thread to give, those that run do all the work.
            thread::Builder::new().spawn_scoped(scope, || shared.work(&mut Lanes::default())).ok();
        }
        shared.work(lanes);
    });
    budget.monitor().report(0, None);
    let State { found, stop, .. } = unpoisoned(shared.state.into_inner());
    match limit {
        Some(limit) if found >= limit.into() => Count::new(limit, Some(Stop::Limit)),
        _ => Count::big(found.into(), stop),
    }
}

struct Shared<'a> {
    limit: Option<u64>,
    budget: &'a Budget,
    threads: usize,
    state: Mutex<State>,
}

struct State {
    pieces: VecDeque<Piece>,
    /// A Sudoku has fewer than 2^73 solutions.
    found: u128,
    stop: Option<Stop>,
}

impl Shared<'_> {
    fn work(&self, lanes: &mut Lanes) {
        while let Some(pieces) = self.take() {
            let tasks: Vec<Task> = pieces.iter().map(|piece| Task::from(&piece.puzzle)).collect();
            let mut reported = 0;
            let mut review = |findings: &[Finding]| {
                let weighted = |(finding, piece): (&Finding, &Piece)| {
                    u128::from(finding.found) * u128::from(piece.weight)
                };
                let found: u128 = findings.iter().zip(&pieces).map(weighted).sum();
                self.add(found - std::mem::replace(&mut reported, found))?;
                self.budget.check()
            };
            let limit = self.limit.unwrap_or(u64::MAX);
            let report = lanes.run(Order {
                tasks: &tasks,
                limit,
                wants_solutions: false,
                mode: Mode::Thorough,
                review: &mut review,
            });
            // This takes in the last findings. Only a stop that cut work short spoils the count.
            review(&report.findings).ok();
            let mut state = self.state();
            state.stop = state.stop.or(report.stop);
        }
    }

    /// The next pieces: many at first, since each run of the lanes must fill and drain them, and
    /// few at the end, so that the threads finish together.
    fn take(&self) -> Option<Vec<Piece>> {
        let mut state = self.state();
        if state.pieces.is_empty() || state.stop.is_some() {
            return None;
        }
        let share = state.pieces.len().div_ceil(3 * self.threads - 2);
        Some(state.pieces.drain(..share).collect())
    }

    fn add(&self, found: u128) -> Result<(), Stop> {
        let mut state = self.state();
        state.found += found;
        self.budget.monitor().report(state.found.try_into().unwrap_or(u64::MAX), None);
        if self.limit.is_some_and(|limit| state.found >= limit.into()) {
            state.stop = Some(Stop::Limit);
        }
        state.stop.map_or(Ok(()), Err)
    }

    fn state(&self) -> MutexGuard<'_, State> {
        unpoisoned(self.state.lock())
    }
}

/// Digits that no clue uses are interchangeable, so it is enough to count the solutions in which
/// they stand in rising order in one row.
fn fix_unused_digits(puzzle: &Grid) -> Vec<Piece> {
    let Some(digits) = puzzle.as_classic() else {
        return vec![Piece { puzzle: puzzle.clone(), weight: 1 }];
    };
    let unused: Vec<u8> = (1..=9).filter(|digit| !digits.contains(digit)).collect();
    let weight = (1..=unused.len() as u32).product();
    let blanks_of = |row: usize| (9 * row..9 * row + 9).filter(|&cell| digits[cell] == 0).collect();
    let blanks: Vec<usize> = (0..9).map(blanks_of).min_by_key(Vec::len).unwrap_or_default();
    let subsets =
        (0..1u32 << blanks.len()).filter(|subset| subset.count_ones() as usize == unused.len());
    let piece = |subset: u32| {
        let mut digits = *digits;
        let cells = blanks.iter().enumerate().filter(|(index, _)| subset >> index & 1 != 0);
        for ((_, &cell), &digit) in cells.zip(&unused) {
            digits[cell] = digit;
        }
        Piece { puzzle: Grid::classic(digits), weight }
    };
    subsets.map(piece).collect()
}

/// Splits the pieces, breadth first, until there are `wanted` or one is full.
fn split(pieces: &mut VecDeque<Piece>, wanted: usize) {
    let units = Shape::CLASSIC.units();
    // The bound stops a puzzle whose pieces die as fast as they split.
    for _ in 0..8 * wanted {
        let Some(Piece { puzzle, weight }) = pieces.front().filter(|_| pieces.len() < wanted)
        else {
            return;
        };
        let (digits, weight) = (puzzle.digits(), *weight);
        let marks: Vec<u32> = (0..81).map(|cell| puzzle.candidates(cell)).collect();
        let mut free = marks.clone();
        for unit in &units {
            let used = unit.iter().fold(0, |used, &cell| used | (1 << digits[cell]) >> 1);
            unit.iter().for_each(|&cell| free[cell] &= !used);
        }
        let blanks = (0..81).filter(|&cell| digits[cell] == 0);
        let Some(cell) = blanks.min_by_key(|&cell| free[cell].count_ones()) else { return };
        pieces.pop_front();
        for digit in (0..9).filter(|digit| free[cell] >> digit & 1 != 0) {
            let mut marks = marks.clone();
            marks[cell] = 1 << digit;
            let puzzle = Grid::with_candidates(&Shape::CLASSIC, &marks).expect("the marks fit");
            pieces.push_back(Piece { puzzle, weight });
        }
    }
}
