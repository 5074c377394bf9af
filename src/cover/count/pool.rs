//! The pieces that wait for a thread, and what the threads have found so far.

use std::sync::{Condvar, Mutex};

use crate::cover::walk::Piece;
use crate::search::{Budget, Stop, unpoisoned};

#[derive(Debug)]
pub(super) struct Pool<'a> {
    state: Mutex<State>,
    changed: Condvar,
    limit: Option<u64>,
    budget: &'a Budget,
}

#[derive(Debug, Default)]
struct State {
    pieces: Vec<Piece>,
    /// Threads that hold a piece.
    busy: usize,
    /// Threads that wait for one.
    idle: usize,
    /// It lags, and it saturates.
    found: u64,
    share_done: f64,
    stop: Option<Stop>,
}

/// What a thread has done since its last report.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct News {
    pub(super) found: u64,
    pub(super) share_done: f64,
}

impl<'a> Pool<'a> {
    pub(super) fn new(mut pieces: Vec<Piece>, limit: Option<u64>, budget: &'a Budget) -> Self {
        pieces.reverse();
        let state = Mutex::new(State { pieces, ..State::default() });
        Self { state, changed: Condvar::new(), limit, budget }
    }

    /// Waits for a piece, or for the end of the count.
    pub(super) fn take(&self) -> Option<Piece> {
        let mut state = unpoisoned(self.state.lock());
        while state.stop.is_none() {
            if let Some(piece) = state.pieces.pop() {
                state.busy += 1;
                return Some(piece);
            } else if state.busy == 0 {
                break;
            }
            state.idle += 1;
            state = unpoisoned(self.changed.wait(state));
            state.idle -= 1;
        }
        None
    }

    /// Ends the work on a piece, whether it was finished or cut short.
    pub(super) fn put_down(&self, news: News, stop: Option<Stop>) {
        let mut state = unpoisoned(self.state.lock());
        state.add(news);
        state.busy -= 1;
        state.stop = state.stop.or(stop);
        if state.busy == 0 || stop.is_some() {
            self.changed.notify_all();
        }
    }

    /// Takes a busy thread's news, and says whether another thread is short of work.
    pub(super) fn report(&self, news: News) -> Result<bool, Stop> {
        let in_budget = self.budget.check();
        let mut state = unpoisoned(self.state.lock());
        state.add(news);
        state.stop.map_or(in_budget, Err)?;
        if self.is_enough(state.found) {
            return Err(Stop::Limit);
        }
        self.budget.monitor().report(state.found, Some(state.share_done.min(1.0)));
        Ok(state.idle > state.pieces.len())
    }

    pub(super) fn give(&self, pieces: Vec<Piece>) {
        unpoisoned(self.state.lock()).pieces.extend(pieces);
        self.changed.notify_all();
    }

    /// Whether so many solutions reach the limit.
    #[inline]
    pub(super) fn is_enough(&self, found: u64) -> bool {
        self.limit.is_some_and(|limit| found >= limit)
    }

    /// What cut the count short, if anything did.
    pub(super) fn stop(&self) -> Option<Stop> {
        unpoisoned(self.state.lock()).stop
    }
}

impl State {
    fn add(&mut self, news: News) {
        self.found = self.found.saturating_add(news.found);
        self.share_done += news.share_done;
    }
}
