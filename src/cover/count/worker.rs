//! One thread's share of a count.

use std::sync::OnceLock;

use super::cache::{Cache, Known};
use super::ledger::Ledger;
use super::pool::{News, Pool};
use super::sum::Sum;
use crate::cover::board::Board;
use crate::cover::engine::Plan;
use crate::cover::walk::{Event, Piece, Walk, Work};
use crate::search::Stop;

/// What all the threads of one count share.
pub(super) struct Shared<'a> {
    pub(super) plan: Plan<'a>,
    pub(super) pool: Pool<'a>,
    pub(super) cache: Cache,
    /// The options of some solution.
    pub(super) witness: OnceLock<Vec<u32>>,
}

/// A branch that the cache did not know, and will be told about.
struct Pending {
    depth: usize,
    /// The count so far of the pending branch around this one, or of all the worker's pieces.
    outer: Sum,
    /// The worker's effort when it entered.
    effort: u64,
}

pub(super) struct Worker<'a> {
    shared: &'a Shared<'a>,
    walk: Walk,
    ledger: Ledger,
    key: Vec<u64>,
    pending: Vec<Pending>,
    /// The count so far of the innermost pending branch, or of all the worker's pieces.
    count: Sum,
    /// Branches above this depth have lost alternatives to other threads: their counts are partial.
    whole_from: usize,
    /// The work on the pieces before this one.
    past: Work,
    /// The steps that hits have saved.
    saved_steps: u64,
    /// The solutions found since the last report.
    unreported: u64,
    /// The share of this piece that has been reported as done.
    accounted: f64,
    /// The share of this piece that has been given away.
    given: f64,
}

impl<'a> Worker<'a> {
    /// Counts pieces until there are none. Returns the solutions found and the work done.
    pub(super) fn run(shared: &'a Shared<'a>) -> (Sum, Work) {
        let mut worker = Self {
            shared,
            walk: Walk::default(),
            ledger: Ledger::default(),
            key: Vec::new(),
            pending: Vec::new(),
            count: Sum::default(),
            whole_from: 0,
            past: Work::default(),
            saved_steps: 0,
            unreported: 0,
            accounted: 0.0,
            given: 0.0,
        };
        // A thread that never gets a piece needs no board.
        let mut board = None;
        while let Some(piece) = shared.pool.take() {
            let board = board.get_or_insert_with(|| shared.plan.board());
            let stop = worker.count_piece(&mut **board, &piece).err();
            worker.past += worker.walk.work();
            shared.pool.put_down(worker.news(&piece, 1.0 - worker.given), stop);
        }
        worker.pending.iter().for_each(|pending| worker.count += &pending.outer);
        (worker.count, worker.past)
    }

    fn count_piece(&mut self, board: &mut dyn Board, piece: &Piece) -> Result<(), Stop> {
        (self.whole_from, self.accounted, self.given) = (0, 0.0, 0.0);
        self.walk.start(board, &piece.premises);
        loop {
            if self.walk.check_is_due() {
                self.report(piece)?;
            }
            match self.walk.advance(board) {
                Event::Solution => {
                    self.shared.witness.get_or_init(|| self.walk.taken().collect());
                    self.add(&Sum::ONE)?;
                }
                Event::DeadEnd => {}
                Event::Entered => self.enter(board)?,
                Event::Left => self.leave(board),
                Event::Finished => return Ok(()),
            }
        }
    }

    #[inline]
    fn add(&mut self, count: &Sum) -> Result<(), Stop> {
        self.count += count;
        self.unreported = self.unreported.saturating_add(count.saturated());
        if self.shared.pool.is_enough(self.unreported) { Err(Stop::Limit) } else { Ok(()) }
    }

    #[inline]
    fn enter(&mut self, board: &mut dyn Board) -> Result<(), Stop> {
        let distance = self.walk.path().len();
        if !self.ledger.allows(distance, self.past.steps + self.walk.work().steps) {
            return Ok(());
        }
        board.write_key(&mut self.key);
        let known = self.shared.cache.get(&self.key);
        self.ledger.book(distance, self.key.len(), known.as_ref().map_or(0, |known| known.steps));
        let Some(known) = known else {
            let (depth, outer) = (self.walk.depth() - 1, std::mem::take(&mut self.count));
            self.pending.push(Pending { depth, outer, effort: self.effort() });
            return Ok(());
        };
        self.walk.prune();
        self.saved_steps = self.saved_steps.wrapping_add(known.steps);
        self.add(&known.count)
    }

    #[inline]
    fn leave(&mut self, board: &mut dyn Board) {
        let depth = self.walk.depth();
        let Some(pending) = self.pending.pop_if(|pending| pending.depth == depth) else { return };
        let count = std::mem::replace(&mut self.count, pending.outer);
        self.count += &count;
        if depth >= self.whole_from {
            let steps = self.effort().wrapping_sub(pending.effort).min(u32::MAX.into());
            board.write_key(&mut self.key);
            self.shared.cache.insert(&self.key, Known { count, steps });
        }
    }

    /// A clock that runs in steps, taken or saved. Only differences of it mean anything.
    fn effort(&self) -> u64 {
        self.walk.work().steps.wrapping_add(self.saved_steps)
    }

    fn report(&mut self, piece: &Piece) -> Result<(), Stop> {
        let news = self.news(piece, self.walk.share_done());
        if self.shared.pool.report(news)?
            && let Some((depth, mut pieces)) = self.walk.give_away()
        {
            self.whole_from = self.whole_from.max(depth + 1);
            for given in &mut pieces {
                self.given += given.share;
                given.share *= piece.share;
            }
            self.shared.pool.give(pieces);
        }
        Ok(())
    }

    /// What is new, now that this share of the piece is done.
    fn news(&mut self, piece: &Piece, done: f64) -> News {
        let share_done = (done - std::mem::replace(&mut self.accounted, done)) * piece.share;
        News { found: std::mem::take(&mut self.unreported), share_done }
    }
}
