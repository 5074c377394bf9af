//! The scheduler: it keeps the lanes on searches, and runs each step when it is worth its cost.
//!
//! A step costs the same however few lanes need it. So lanes that need a guess or a new puzzle
//! wait, swept in vain, until the sweeps that they have wasted would have paid for the step.

use super::bits::union;
use super::kernel::Kernel;
use super::mask::{Mask, Rotation};
use super::request::{Finding, Mode, Report, Request, Tasks};
use super::seen::Seen;
use crate::engines::vector::{Vector, step};
use crate::search::Work;

/// The lanes of the widest back end.
const MAX_LANES: usize = 512;

/// The waste that pays for each step, in eighths of a sweep of the lanes at work.
const BRANCH_COST: usize = 6;
const REFILL_COST: usize = 8;

/// Verifying grids that have just filled spares each a sweep. It pays if they are one of this many
/// busy lanes.
const BUSY_PER_VERIFY: usize = 4;

/// Forking pays if it adds one lane for this many that are busy.
const BUSY_PER_FORK: usize = 32;

/// Guessing before a lane stalls pays where solutions outnumber dead ends by this much. The cap on
/// their surplus is how many solutions it takes to forget the past.
const SOLUTIONS_PER_DEAD_END: i32 = 2;
const MAX_SOLUTION_SURPLUS: i32 = 128;

/// A fraction of a millisecond, so that timeouts are prompt and reading the clock is free.
const SWEEPS_PER_POLL: u64 = 128;

/// The sweeps that may pass in [`Mode::Batch`] without any task ending: what the hardest proper
/// puzzles need, plus a share for each running task, since each that is set aside starts anew.
const STUCK_SWEEPS: u64 = 1024;
const STUCK_SWEEPS_PER_TASK: u64 = 32;

/// The sweeps that a task may take in [`Mode::Repeatable`].
const REPEATABLE_SWEEPS: u64 = 1024;

/// Searches all the tasks of a request.
pub(super) fn run<V: Vector>(kernel: &mut Kernel<V>, request: Request, report: &mut Report) {
    report.findings.clear();
    report.findings.resize(request.tasks.len(), Finding::default());
    if request.wants_solutions && report.solutions.len() < request.tasks.len() {
        report.solutions.resize(request.tasks.len(), [0; 81]);
    }
    report.unions.clear();
    report.unions.resize(if request.wants_union { request.tasks.len() } else { 0 }, [0; 81]);
    (report.stop, report.sweeps) = (None, 0);
    report.work = Work { nodes: request.tasks.len() as u64, ..Work::default() };
    kernel.planes.allowed = None;
    let mut scheduler = Scheduler {
        kernel,
        seen: request.wants_union.then(|| Box::new(Seen::new())),
        request,
        report,
        next_task: 0,
        ended_tasks: 0,
        last_ending: 0,
        branchings: 0,
        solution_surplus: 0,
        has_forked: false,
        busy: V::NONE,
        dead: V::NONE,
        doubled: V::NONE,
        held: V::NONE,
        task_of: [0; MAX_LANES],
        doublings: [0; MAX_LANES],
        held_task: [0; MAX_LANES],
    };
    step!(scheduler.run());
}

struct Scheduler<'a, 'b, V> {
    kernel: &'a mut Kernel<V>,
    seen: Option<Box<Seen<V>>>,
    request: Request<'b>,
    report: &'a mut Report,
    next_task: usize,
    /// How many tasks had ended at the last poll, and the sweep at which that last changed.
    ended_tasks: usize,
    last_ending: u64,
    branchings: u64,
    /// Rises with each solution that leaves a guess to try, and falls with each dead end.
    solution_surplus: i32,
    /// Whether a task may be on several lanes.
    has_forked: bool,
    /// The lanes that have a task. The others hold leftovers, and an empty trail.
    busy: V,
    /// The busy lanes that have met a contradiction and not yet gone back.
    dead: V,
    /// The lanes whose `doublings` are not 0.
    doubled: V,
    /// The lanes that have a solution waiting in the kernel's `output`, for their `held_task`.
    held: V,
    task_of: [usize; MAX_LANES],
    /// How many twins each lane has left out on the way to its next solution. Once a lane has
    /// twins, all its later guesses do, so it goes back past all of them at once.
    doublings: [u8; MAX_LANES],
    held_task: [usize; MAX_LANES],
}

impl<V: Vector> Scheduler<'_, '_, V> {
    #[inline(always)]
    fn run(&mut self) {
        let (mut branch_waste, mut refill_waste) = (0, 0);
        self.refill();
        while !self.busy.is_empty() {
            let swept = self.kernel.sweep();
            self.report.sweeps += 1;
            self.dead = self.dead | (self.busy & !swept.alive);
            let full = self.busy & swept.is_full & !self.dead;
            let mut solved = full & swept.was_full;
            if (full & !solved).len() * BUSY_PER_VERIFY > self.busy.len() && !self.is_repeatable() {
                solved = self.kernel.verify(full);
            }
            if let Some(seen) = &mut self.seen {
                let promising = step!(seen.add(&self.kernel.planes, solved));
                self.dead = self.dead | (self.busy & !solved & !promising);
            }
            let ended = self.dead | solved;
            let stalled = self.busy & !ended & !swept.changed;
            let exhausted = ended & !self.kernel.trail.pending();

            let working = (self.busy & !exhausted).len();
            branch_waste += ((stalled | ended) & !exhausted).len();
            refill_waste += V::LANES - working;
            let branch = 8 * branch_waste >= BRANCH_COST * working || self.is_repeatable();
            let refill = 8 * refill_waste >= REFILL_COST * working && self.has_tasks_left();
            if branch {
                self.report.work.conflicts += self.dead.len() as u64;
                let guessing = stalled | self.eager(solved);
                self.record(solved);
                self.release(exhausted);
                self.branch(guessing & self.busy, ended & self.busy);
                branch_waste = 0;
            } else if refill {
                self.report.work.conflicts += (self.dead & exhausted).len() as u64;
                self.record(solved & exhausted);
                self.release(exhausted);
            }
            if self.report.sweeps.is_multiple_of(SWEEPS_PER_POLL) {
                self.poll();
            }
            if refill || self.busy.is_empty() {
                self.refill();
                refill_waste = 0;
            }
        }
        self.export_solutions();
    }

    #[inline(always)]
    fn has_tasks_left(&self) -> bool {
        self.next_task < self.request.tasks.len()
    }

    #[inline(always)]
    fn is_repeatable(&self) -> bool {
        self.request.mode == Mode::Repeatable
    }

    /// Whether nearly any guess leads to a solution, so that care over guesses does not pay.
    #[inline(always)]
    fn is_hasty(&self) -> bool {
        self.solution_surplus >= MAX_SOLUTION_SURPLUS / 2 && !self.is_repeatable()
    }

    /// Gives the next tasks to the idle lanes.
    #[inline(always)]
    fn refill(&mut self) {
        let (first, tasks) = (self.next_task, self.request.tasks);
        if !self.has_tasks_left() {
            return;
        }
        let lanes = (!self.busy).first(tasks.len() - first);
        for lane in lanes.lanes() {
            self.kernel.input.put(lane, tasks.givens(self.next_task));
            self.task_of[lane] = self.next_task;
            self.report.findings[self.next_task].started = self.report.sweeps;
            self.next_task += 1;
        }
        self.kernel.start(lanes);
        self.busy = self.busy | lanes;
        if let Tasks::Grids(tasks) = tasks {
            for (lane, task) in lanes.lanes().zip(&tasks[first..]) {
                for (cell, mask) in task.puzzle.pencilmarks().into_iter().flatten().enumerate() {
                    self.kernel.planes.forbid(lane, cell, !mask);
                }
                if let Some((cell, digit)) = task.excluded {
                    self.kernel.planes.forbid(lane, cell.into(), 1 << (digit - 1));
                }
            }
        }
    }

    /// Counts the solutions on the `solved` lanes, and ends the tasks that reach the limit.
    #[inline(always)]
    fn record(&mut self, mut solved: V) {
        if self.is_repeatable() {
            // A poll would catch a late lane sooner or later, as other tasks have it.
            let late = self.older_than(solved, REPEATABLE_SWEEPS);
            self.abandon(late);
            solved = solved & !late;
        }
        let findings = &mut self.report.findings;
        let first = solved.filter(|lane| {
            let found = &mut findings[self.task_of[lane]].found;
            std::mem::replace(found, *found + (1 << self.doublings[lane])) == 0
        });
        if self.request.wants_solutions && !first.is_empty() {
            self.hold_solutions(first);
        }
        let (findings, task_of, limit) = (&self.report.findings, &self.task_of, self.request.limit);
        let is_satisfied = |lane: usize| findings[task_of[lane]].found >= limit;
        // An exhausted lane is let go anyway, and only forks have other lanes to stop.
        let asked = if self.has_forked { solved } else { solved & self.kernel.trail.pending() };
        let satisfied = asked.filter(is_satisfied);
        if !satisfied.is_empty() {
            self.release(if self.has_forked { self.busy.filter(is_satisfied) } else { satisfied });
        }
    }

    /// The lanes that should guess before they stall. In haste, a needless guess costs less than
    /// the sweep that shows a stall.
    #[inline(always)]
    fn eager(&mut self, solved: V) -> V {
        let pending = self.kernel.trail.pending();
        let gain =
            (solved & pending).len() as i32 - SOLUTIONS_PER_DEAD_END * self.dead.len() as i32;
        self.solution_surplus =
            (self.solution_surplus + gain).clamp(-MAX_SOLUTION_SURPLUS, MAX_SOLUTION_SURPLUS);
        if !self.is_hasty() {
            return V::NONE;
        }
        // Twins are only sure to show again once the lane has stalled.
        pending & union(self.kernel.planes.open) & !self.dead & !self.doubled
    }

    /// Makes a guess on the `stalled` lanes, and takes the `ended` ones back to their latest.
    #[inline(always)]
    fn branch(&mut self, stalled: V, ended: V) {
        if (stalled | ended).is_empty() {
            return;
        }
        self.branchings += 1;
        self.report.work.nodes += (stalled | ended).len() as u64;
        self.report.work.guesses += stalled.len() as u64;
        self.forget_doublings(ended);
        self.dead = V::NONE;

        let twins = self.kernel.choose(stalled, self.seen.is_none(), self.is_hasty());
        debug_assert!((self.doubled & stalled & !twins).is_empty());
        self.doubled = self.doubled | twins;
        for lane in twins.lanes() {
            self.doublings[lane] += 1;
        }
        let takers = self.fork(stalled & !twins);
        self.kernel.advance(stalled | takers, ended);
    }

    /// Once no tasks are left, lets the `guessing` lanes hand a digit each to an idle partner.
    /// This is how the end of a batch, or one large count, fills the lanes. Returns the partners.
    #[inline(always)]
    fn fork(&mut self, guessing: V) -> V {
        let rotation = Rotation::nth(self.branchings);
        let givers = guessing & rotation.back(!self.busy);
        let pays = givers.len() * BUSY_PER_FORK > self.busy.len();
        if !pays || self.has_tasks_left() || self.is_repeatable() {
            return V::NONE;
        }
        self.kernel.fork(rotation, givers);
        for lane in givers.lanes() {
            self.task_of[rotation.partner::<V>(lane)] = self.task_of[lane];
        }
        let takers = rotation.forward(givers);
        (self.busy, self.has_forked) = (self.busy | takers, true);
        takers
    }

    /// Lets the caller end the run, and sets aside the tasks that have taken too long.
    #[inline(always)]
    fn poll(&mut self) {
        let polled = (self.request.poll)(&self.report.findings);
        if let Err(stop) = polled.and_then(|()| self.request.budget.check()) {
            self.report.stop = Some(stop);
            self.abandon(self.busy);
            for finding in &mut self.report.findings[self.next_task..] {
                finding.unfinished = true;
            }
            self.next_task = self.request.tasks.len();
        }
        let mode = self.request.mode;
        match mode {
            Mode::Batch if self.is_stuck() => self.abandon(self.busy),
            Mode::Repeatable => self.abandon(self.older_than(self.busy, REPEATABLE_SWEEPS)),
            Mode::Batch | Mode::Exhaustive => {}
        }
    }

    /// Whether it is too long since a task ended.
    #[inline(always)]
    fn is_stuck(&mut self) -> bool {
        let running = self.running_tasks();
        let ended = self.next_task - running;
        if ended != self.ended_tasks {
            (self.ended_tasks, self.last_ending) = (ended, self.report.sweeps);
        }
        self.report.sweeps - self.last_ending
            > STUCK_SWEEPS + STUCK_SWEEPS_PER_TASK * running as u64
    }

    #[inline(always)]
    fn running_tasks(&self) -> usize {
        if !self.has_forked {
            return self.busy.len();
        }
        let mut tasks: Vec<usize> = self.busy.lanes().map(|lane| self.task_of[lane]).collect();
        tasks.sort_unstable();
        tasks.dedup();
        tasks.len()
    }

    /// Those of the `lanes` whose task has had more than so many sweeps.
    #[inline(always)]
    fn older_than(&self, lanes: V, sweeps: u64) -> V {
        let Report { findings, sweeps: now, .. } = &*self.report;
        lanes.filter(|lane| now - findings[self.task_of[lane]].started > sweeps)
    }

    #[inline(always)]
    fn abandon(&mut self, lanes: V) {
        for lane in lanes.lanes() {
            let finding = &mut self.report.findings[self.task_of[lane]];
            finding.unfinished = finding.found < self.request.limit;
        }
        self.release(lanes);
    }

    #[inline(always)]
    fn release(&mut self, lanes: V) {
        if let Some(seen) = &mut self.seen {
            let unions = &mut self.report.unions;
            step!(seen.take(lanes, |lane, cell, mask| unions[self.task_of[lane]][cell] |= mask));
        }
        self.kernel.trail.clear(lanes);
        self.forget_doublings(lanes);
        (self.busy, self.dead) = (self.busy & !lanes, self.dead & !lanes);
    }

    #[inline(always)]
    fn forget_doublings(&mut self, lanes: V) {
        for lane in (lanes & self.doubled).lanes() {
            self.doublings[lane] = 0;
        }
        self.doubled = self.doubled & !lanes;
    }

    /// Copies solutions to the output, where they stay in planes until a lane needs its place again.
    #[inline(always)]
    fn hold_solutions(&mut self, lanes: V) {
        if !(lanes & self.held).is_empty() {
            self.export_solutions();
        }
        step!(self.kernel.output.load(lanes, &self.kernel.planes));
        self.held = self.held | lanes;
        for lane in lanes.lanes() {
            self.held_task[lane] = self.task_of[lane];
        }
    }

    #[inline(always)]
    fn export_solutions(&mut self) {
        if self.held.is_empty() {
            return;
        }
        step!({
            self.kernel.output.transpose();
            for lane in self.held.lanes() {
                let solution = &mut self.report.solutions[self.held_task[lane]];
                self.kernel.output.take(lane, solution);
            }
        });
        self.held = V::NONE;
    }
}
