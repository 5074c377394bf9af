//! Algorithm X as a depth-first walk that its caller drives, one event at a time.
//!
//! The walk keeps its own stack, so it can pause anywhere and go as deep as memory allows.

use super::board::{Board, Choice, Step};
use crate::search::{Budget, Stop};

/// Steps between two looks at the clock.
const STEPS_PER_CHECK: u64 = 512;

/// Where a walk has got to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Event {
    /// The options taken are a solution.
    Solution,
    DeadEnd,
    /// It has come to a branch, and tried none of the alternatives yet.
    Entered,
    /// It has tried all the alternatives of the innermost branch.
    Left,
    Finished,
}

/// A search's effort, measured without a clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Work {
    /// Options decided, forced or not: the nodes of the search tree.
    pub(crate) steps: u64,
    /// Steps that left an alternative untried.
    pub(crate) guesses: u64,
}

/// A branch on the way from the root. Its alternatives are `first..end` of the walk's.
#[derive(Debug)]
struct Frame<M> {
    mark: M,
    path_len: usize,
    first: usize,
    next: usize,
    end: usize,
    ways: u32,
}

/// The state of a walk over a board whose marks are `M`. It keeps its memory from walk to walk.
#[derive(Debug)]
pub(crate) struct Walk<M> {
    frames: Vec<Frame<M>>,
    alternatives: Vec<Step>,
    /// Every step from the whole problem to the present state.
    path: Vec<Step>,
    /// Whether the root has yet to be looked at.
    fresh: bool,
    work: Work,
    next_check: u64,
}

impl<M> Default for Walk<M> {
    fn default() -> Self {
        Self {
            frames: Vec::new(),
            alternatives: Vec::new(),
            path: Vec::new(),
            fresh: false,
            work: Work::default(),
            next_check: 0,
        }
    }
}

impl<M: Copy> Walk<M> {
    /// Begins a walk over the solutions that agree with `premises`, each of which decides an option
    /// that those before it leave live.
    pub(crate) fn start(&mut self, board: &mut impl Board<Mark = M>, premises: &[Step]) {
        self.frames.clear();
        self.alternatives.clear();
        self.path.clear();
        self.path.extend_from_slice(premises);
        (self.work, self.next_check) = (Work::default(), 0);
        self.fresh = board.reset().is_ok() && premises.iter().all(|&s| board.apply(s).is_ok());
    }

    /// Goes back to the outermost branch, to choose afresh. The work done stays on the counters.
    pub(crate) fn restart(&mut self, board: &mut impl Board<Mark = M>) {
        if let Some(root) = self.frames.first() {
            board.undo(root.mark);
            self.path.truncate(root.path_len);
            self.frames.clear();
            self.alternatives.clear();
            self.fresh = true;
        }
    }

    /// Walks on to the next event.
    #[inline(always)]
    pub(crate) fn advance(&mut self, board: &mut impl Board<Mark = M>) -> Event {
        let mut step = None;
        if let Some(frame) = self.frames.last_mut() {
            if frame.next == frame.end {
                self.prune();
                return Event::Left;
            }
            board.undo(frame.mark);
            self.path.truncate(frame.path_len);
            step = Some(self.alternatives[frame.next]);
            frame.next += 1;
            self.work.guesses += u64::from(frame.next < frame.end);
        } else if !std::mem::take(&mut self.fresh) {
            return Event::Finished;
        }
        let first = self.alternatives.len();
        loop {
            if let Some(step) = step {
                self.work.steps += 1;
                if board.apply(step).is_err() {
                    return Event::DeadEnd;
                }
                self.path.push(step);
            }
            match board.choose(&mut self.alternatives) {
                Choice::Solved => return Event::Solution,
                Choice::Forced(option) => step = Some(Step::Take(option)),
                Choice::Branch { ways } => {
                    let (mark, path_len) = (board.mark(), self.path.len());
                    let end = self.alternatives.len();
                    self.frames.push(Frame { mark, path_len, first, next: first, end, ways });
                    return Event::Entered;
                }
            }
        }
    }

    /// Abandons the innermost branch, with no [`Event::Left`].
    #[inline]
    pub(crate) fn prune(&mut self) {
        if let Some(frame) = self.frames.pop() {
            self.alternatives.truncate(frame.first);
        }
    }

    /// Walks on to the next solution, and says whether there was one.
    pub(crate) fn next_solution(
        &mut self,
        board: &mut impl Board<Mark = M>,
        budget: &Budget,
    ) -> Result<bool, Stop> {
        loop {
            if self.check_is_due() {
                budget.check()?;
            }
            match self.advance(board) {
                Event::Solution => return Ok(true),
                Event::Finished => return Ok(false),
                Event::DeadEnd | Event::Entered | Event::Left => {}
            }
        }
    }

    /// True at the start of a walk and then once in many steps: time to look at the budget.
    #[inline]
    pub(crate) fn check_is_due(&mut self) -> bool {
        let due = self.work.steps >= self.next_check;
        if due {
            self.next_check = self.work.steps + STEPS_PER_CHECK;
        }
        due
    }

    /// The options taken, premises included.
    pub(crate) fn taken(&self) -> impl Iterator<Item = u32> {
        self.path.iter().filter_map(|step| match *step {
            Step::Take(option) => Some(option),
            Step::Skip(_) => None,
        })
    }

    #[inline]
    pub(crate) fn work(&self) -> Work {
        self.work
    }
}
