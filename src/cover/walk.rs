//! Algorithm X (Knuth, "Dancing Links", 2000) as a depth-first walk that its caller drives.
//!
//! Choose an item; try each option that holds it; drop the options that clash with that one; go on
//! with what is left. The walk keeps its own stack, so it can pause after any event, and go as deep
//! as memory allows.

use super::board::{Board, Choice, Move, Starved};
use super::branching::{Branching, Rule};
use super::tuning;
use crate::search::Work;

/// Where a walk has got to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Event {
    /// The options taken are a solution.
    Solution,
    DeadEnd,
    /// It has come to a branch, and tried none of the alternatives yet.
    Entered,
    /// It has tried all the alternatives of the innermost branch.
    Left,
    Finished,
}

/// A subtree to be searched on its own, as in cube-and-conquer.
#[derive(Clone, Debug)]
pub(crate) struct Cube {
    /// The steps from the whole problem to its root. Each decides an option that those before it
    /// leave live.
    pub(crate) assumptions: Vec<Move>,
    /// An estimate of its share of the tree that it was cut from.
    pub(super) share: f64,
}

/// A branch on the way from the root.
#[derive(Debug)]
struct Frame {
    path_len: usize,
    /// How many of the steps that lead here are `Take`s.
    level: usize,
    /// Its alternatives are `first..end` of the walk's. Those from `kept` on were given away.
    first: usize,
    next: usize,
    kept: usize,
    end: usize,
    ways: u32,
}

impl Frame {
    /// An estimate of the share of this branch's subtree that lies under one alternative.
    fn share_of(&self, step: Move) -> f64 {
        match step {
            Move::Take(_) => 1.0 / f64::from(self.ways),
            Move::Skip(_) => 1.0 - 1.0 / f64::from(self.ways),
        }
    }
}

/// A board, and the state of a walk over it. It keeps its memory from walk to walk.
#[derive(Debug)]
pub(super) struct Walk<B: ?Sized = dyn Board> {
    pub(super) board: Box<B>,
    pub(super) branching: Branching,
    frames: Vec<Frame>,
    alternatives: Vec<Move>,
    /// Every step from the whole problem to the present state.
    path: Vec<Move>,
    /// How many of those are `Take`s.
    level: usize,
    /// Whether the root has yet to be looked at.
    fresh: bool,
    /// Since the start. Its nodes are the steps, forced or not.
    work: Work,
    next_check: u64,
}

impl<B: Board + ?Sized> Walk<B> {
    pub(super) fn new(board: Box<B>, rule: Rule) -> Self {
        let branching = Branching::new(rule, board.matrix().items().len());
        let (frames, alternatives, path, work) = Default::default();
        let (level, fresh, next_check) = (0, false, 0);
        Self { board, branching, frames, alternatives, path, level, fresh, work, next_check }
    }

    /// Begins a walk over the solutions that agree with a [`Cube`]'s assumptions.
    pub(super) fn start(&mut self, assumptions: &[Move]) {
        self.frames.clear();
        self.alternatives.clear();
        self.path.clear();
        self.path.extend_from_slice(assumptions);
        self.level = self.taken().count();
        (self.work, self.next_check) = (Work::default(), 0);
        self.fresh = self.board.assume(assumptions).is_ok();
    }

    /// Goes back to the outermost branch, to choose afresh. The caller must take the board there.
    pub(super) fn restart(&mut self) {
        if let Some(root) = self.frames.first() {
            self.path.truncate(root.path_len);
            (self.level, self.fresh) = (root.level, true);
            self.abandon(0);
        }
    }

    /// Walks on to the next event.
    #[inline(always)]
    pub(super) fn advance(&mut self) -> Event {
        let depth = self.frames.len();
        let descent = if let Some(frame) = self.frames.last_mut() {
            self.path.truncate(frame.path_len);
            self.level = frame.level;
            if frame.next == frame.kept {
                self.abandon(depth - 1);
                return Event::Left;
            }
            let step = self.alternatives[frame.next];
            frame.next += 1;
            self.work.guesses += u64::from(frame.next < frame.end);
            let result = self.board.try_alternative(depth - 1, step);
            self.record(step, result)
        } else if std::mem::take(&mut self.fresh) {
            Ok(())
        } else {
            return Event::Finished;
        };
        descent.and_then(|()| self.follow_forced_moves()).unwrap_or_else(|Starved(item)| {
            self.work.conflicts += 1;
            self.branching.add_weight(item);
            Event::DeadEnd
        })
    }

    #[inline(always)]
    fn follow_forced_moves(&mut self) -> Result<Event, Starved> {
        let first = self.alternatives.len();
        loop {
            match self.branching.choose(&mut *self.board, &mut self.alternatives) {
                Choice::Solved => return Ok(Event::Solution),
                Choice::Starved(item) => return Err(Starved(item)),
                Choice::Forced(option) => {
                    let result = self.board.apply(Move::Take(option));
                    self.record(Move::Take(option), result)?;
                }
                Choice::Branch { ways, .. } => {
                    self.board.save(self.frames.len());
                    let (path_len, level) = (self.path.len(), self.level);
                    let (next, end) = (first, self.alternatives.len());
                    self.frames.push(Frame { path_len, level, first, next, kept: end, end, ways });
                    return Ok(Event::Entered);
                }
            }
        }
    }

    /// Notes a step that the board has just been given.
    #[inline(always)]
    fn record(&mut self, step: Move, result: Result<(), Starved>) -> Result<(), Starved> {
        self.work.nodes += 1;
        result?;
        self.path.push(step);
        if let Move::Take(option) = step {
            self.level += 1;
            if self.branching.saves_phases() {
                self.branching.save_phase(self.board.matrix(), option);
            }
        }
        Ok(())
    }

    /// Leaves the branch at `depth` and those inside it, with no [`Event::Left`].
    #[inline]
    pub(super) fn abandon(&mut self, depth: usize) {
        self.alternatives.truncate(self.frames[depth].first);
        self.frames.truncate(depth);
    }

    /// The alternatives of the branch that has just been entered.
    pub(super) fn alternatives(&self) -> &[Move] {
        &self.alternatives[self.frames.last().map_or(0, |frame| frame.first)..]
    }

    /// Keeps only some alternatives of the branch that has just been entered. `keep` is given
    /// each one's index, and an estimate of its share of the branch.
    pub(super) fn retain(&mut self, mut keep: impl FnMut(usize, f64) -> bool) {
        let Some(frame) = self.frames.last_mut() else { return };
        frame.kept = frame.first;
        for at in frame.first..frame.end {
            let step = self.alternatives[at];
            self.alternatives[frame.kept] = step;
            let is_kept = keep(at - frame.first, frame.share_of(step));
            frame.kept += usize::from(is_kept);
        }
        frame.end = frame.kept;
        self.alternatives.truncate(frame.end);
    }

    /// Gives away half the untried alternatives of the outermost branch that has begun and has any
    /// left, and says at what depth that is.
    pub(super) fn give_away(&mut self) -> Option<(usize, Cube)> {
        let is_under_way = |frame: &Frame| frame.first < frame.next && frame.next < frame.kept;
        let depth = self.frames.iter().position(is_under_way)?;
        let share_at = |frame: &Frame| frame.share_of(self.alternatives[frame.next - 1]);
        let share: f64 = self.frames[..depth].iter().map(share_at).product();
        let frame = &mut self.frames[depth];
        let given = frame.next.midpoint(frame.kept)..frame.kept;
        frame.kept = given.start;

        let mut assumptions = self.path[..frame.path_len].to_vec();
        if given.len() == 1 {
            assumptions.push(self.alternatives[given.start]);
        } else {
            // These are the options of one item, so to take one of them is to skip the others.
            let others = (frame.first..given.start).chain(given.end..frame.end);
            assumptions.extend(others.map(|at| match self.alternatives[at] {
                Move::Take(option) | Move::Skip(option) => Move::Skip(option),
            }));
        }
        let share = share * given.map(|at| frame.share_of(self.alternatives[at])).sum::<f64>();
        Some((depth, Cube { assumptions, share }))
    }

    /// True at the start of a walk and then once in many steps: time to look at the budget.
    #[inline]
    pub(super) fn check_is_due(&mut self) -> bool {
        let due = self.work.nodes >= self.next_check;
        if due {
            self.next_check = self.work.nodes + tuning::STEPS_PER_CHECK;
        }
        due
    }

    /// The options taken, assumptions included.
    pub(super) fn taken(&self) -> impl Iterator<Item = u32> {
        self.path.iter().filter_map(|step| match *step {
            Move::Take(option) => Some(option),
            Move::Skip(_) => None,
        })
    }

    /// The number of options taken.
    #[inline]
    pub(super) fn level(&self) -> usize {
        self.level
    }

    /// Every step from the whole problem to the present state.
    pub(super) fn path(&self) -> &[Move] {
        &self.path
    }

    /// Every step from the whole problem to the branch at `depth`.
    pub(super) fn path_to(&self, depth: usize) -> &[Move] {
        &self.path[..self.frames[depth].path_len]
    }

    /// The number of branches that have been entered and not left.
    #[inline]
    pub(super) fn depth(&self) -> usize {
        self.frames.len()
    }

    /// An estimate of the share of the tree that lies behind the walk, which takes the subtrees
    /// of a branch to be equal.
    pub(super) fn share_done(&self) -> f64 {
        let (mut done, mut share) = (0.0, 1.0);
        for frame in &self.frames {
            let tried = &self.alternatives[frame.first..frame.next];
            let Some((&current, past)) = tried.split_last().filter(|_| share > done * 1e-6) else {
                break;
            };
            done += share * past.len() as f64 / f64::from(frame.ways);
            share *= frame.share_of(current);
        }
        done
    }

    #[inline]
    pub(super) fn work(&self) -> Work {
        self.work
    }
}
