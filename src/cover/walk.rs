//! Algorithm X as a depth-first walk that its caller drives, one event at a time.
//!
//! The walk keeps its own stack, so it can pause anywhere and go as deep as memory allows.

use std::ops::AddAssign;

use super::board::{Board, Choice, Step};

/// Steps between two looks at the clock.
const STEPS_PER_CHECK: u64 = 512;

/// The most alternatives that a walk gives away at a time.
const MOST_GIVEN: usize = 256;

/// Where a walk has got to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Event {
    /// The options taken are a solution.
    Solution,
    DeadEnd,
    /// It has come to a branch, and tried none of the alternatives yet.
    Entered,
    /// It has tried all the alternatives of the innermost branch, and is back where it entered.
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

impl AddAssign for Work {
    fn add_assign(&mut self, other: Self) {
        self.steps += other.steps;
        self.guesses += other.guesses;
    }
}

/// A branch on the way from the root. Its alternatives are `first..end` of the walk's.
#[derive(Debug)]
struct Frame {
    path_len: usize,
    first: usize,
    next: usize,
    end: usize,
    ways: u32,
}

impl Frame {
    /// An estimate of the share of this branch's subtree that lies under one alternative.
    fn share_of(&self, step: Step) -> f64 {
        match step {
            Step::Take(_) => 1.0 / f64::from(self.ways),
            Step::Skip(_) => 1.0 - 1.0 / f64::from(self.ways),
        }
    }
}

/// A subtree to be searched on its own.
#[derive(Clone, Debug)]
pub(crate) struct Piece {
    /// The steps from the whole problem to its root.
    pub(crate) premises: Vec<Step>,
    /// An estimate of its share of the tree that it was cut from.
    pub(crate) share: f64,
}

impl Piece {
    /// The whole tree under some premises.
    pub(crate) fn whole(premises: &[Step]) -> Self {
        Self { premises: premises.to_vec(), share: 1.0 }
    }
}

/// The state of a walk over a board. It keeps its memory from walk to walk.
#[derive(Debug, Default)]
pub(crate) struct Walk {
    frames: Vec<Frame>,
    alternatives: Vec<Step>,
    /// Every step from the whole problem to the present state.
    path: Vec<Step>,
    /// Whether the root has yet to be looked at.
    fresh: bool,
    work: Work,
    next_check: u64,
}

impl Walk {
    /// Begins a walk over the solutions that agree with `premises`, each of which decides an option
    /// that those before it leave live.
    pub(crate) fn start(&mut self, board: &mut (impl Board + ?Sized), premises: &[Step]) {
        self.frames.clear();
        self.alternatives.clear();
        self.path.clear();
        self.path.extend_from_slice(premises);
        (self.work, self.next_check) = (Work::default(), 0);
        self.fresh = board.reset().is_ok() && premises.iter().all(|&s| board.apply(s).is_ok());
    }

    /// Goes back to the outermost branch, to choose afresh. The work done stays on the counters.
    pub(crate) fn restart(&mut self, board: &mut (impl Board + ?Sized)) {
        if let Some(root) = self.frames.first() {
            board.restore(0);
            self.path.truncate(root.path_len);
            self.frames.clear();
            self.alternatives.clear();
            self.fresh = true;
        }
    }

    /// Walks on to the next event.
    #[inline(always)]
    pub(crate) fn advance(&mut self, board: &mut (impl Board + ?Sized)) -> Event {
        let mut step = None;
        let depth = self.frames.len();
        if let Some(frame) = self.frames.last_mut() {
            board.restore(depth - 1);
            self.path.truncate(frame.path_len);
            if frame.next == frame.end {
                self.prune();
                return Event::Left;
            }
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
                Choice::DeadEnd => return Event::DeadEnd,
                Choice::Forced(option) => step = Some(Step::Take(option)),
                Choice::Branch { ways } => {
                    board.save(depth);
                    let (path_len, end) = (self.path.len(), self.alternatives.len());
                    self.frames.push(Frame { path_len, first, next: first, end, ways });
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

    /// Every step from the whole problem to the present state.
    #[inline]
    pub(super) fn path(&self) -> &[Step] {
        &self.path
    }

    /// The number of branches that have been entered and not left.
    #[inline]
    pub(super) fn depth(&self) -> usize {
        self.frames.len()
    }

    /// The share of the branch at `depth` that lies under the alternative now being tried.
    pub(super) fn share_at(&self, depth: usize) -> f64 {
        let frame = &self.frames[depth];
        frame.share_of(self.alternatives[frame.next - 1])
    }

    /// An estimate of the share of the tree that lies behind the walk, which takes the subtrees
    /// of a branch to be equal.
    pub(super) fn share_done(&self) -> f64 {
        let (mut done, mut share) = (0.0, 1.0);
        for frame in &self.frames {
            let tried = &self.alternatives[frame.first..frame.next];
            let Some((&current, past)) = tried.split_last().filter(|_| share > 1e-12) else {
                break;
            };
            // Only the last alternative is ever a `Skip`.
            done += share * past.len() as f64 / f64::from(frame.ways);
            share *= frame.share_of(current);
        }
        done
    }

    /// Cuts off the untried alternatives of the outermost branch that has begun and has any left,
    /// and returns that branch's depth with them.
    pub(super) fn give_away(&mut self) -> Option<(usize, Vec<Piece>)> {
        let is_under_way = |frame: &Frame| frame.first < frame.next && frame.next < frame.end;
        let depth = self.frames.iter().position(is_under_way)?;
        let share: f64 = (0..depth).map(|outer| self.share_at(outer)).product();
        let frame = &mut self.frames[depth];
        let piece = |&step: &Step| Piece {
            premises: [&self.path[..frame.path_len], &[step]].concat(),
            share: share * frame.share_of(step),
        };
        let untried = &self.alternatives[frame.next..frame.end];
        // A branch may have millions of alternatives. Those that are kept come first.
        let pieces: Vec<Piece> = untried.iter().rev().take(MOST_GIVEN).map(piece).collect();
        frame.end -= pieces.len();
        Some((depth, pieces))
    }

    #[inline]
    pub(crate) fn work(&self) -> Work {
        self.work
    }
}
