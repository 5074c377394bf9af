//! The bounded window in which finished chunks wait for their turn.

use std::collections::VecDeque;
use std::sync::{Condvar, Mutex, MutexGuard};

use crate::search::unpoisoned;

/// Lends out a fixed number of chunks, takes them back in any order, and delivers them in order.
pub(super) struct Window<C, D, E> {
    state: Mutex<State<C, D, E>>,
    chunk_freed: Condvar,
}

struct State<C, D, E> {
    /// A stack, so that the chunk that is still in cache is the next one used.
    free: Vec<C>,
    /// Finished chunks; the front is the one numbered `next`.
    waiting: VecDeque<Option<C>>,
    next: u64,
    /// Taken by the thread that is delivering, which leaves the others free to go on.
    deliver: Option<D>,
    closed: bool,
    error: Option<E>,
}

impl<C: Default, D: FnMut(&mut C) -> Result<(), E>, E> Window<C, D, E> {
    pub(super) fn new(chunks: usize, deliver: D) -> Self {
        let free = std::iter::repeat_with(C::default).take(chunks).collect();
        let (waiting, deliver) = (VecDeque::new(), Some(deliver));
        let state = State { free, waiting, next: 0, deliver, closed: false, error: None };
        Self { state: Mutex::new(state), chunk_freed: Condvar::new() }
    }

    /// Waits for a free chunk, or for the window to close.
    pub(super) fn borrow(&self) -> Option<C> {
        let is_full = |state: &mut State<C, D, E>| state.free.is_empty() && !state.closed;
        let mut state = unpoisoned(self.chunk_freed.wait_while(self.lock(), is_full));
        if state.closed { None } else { state.free.pop() }
    }

    /// Takes back the chunk with this number, and delivers all whose turn has come.
    pub(super) fn finish(&self, number: u64, chunk: C) {
        let mut state = self.lock();
        let place = (number - state.next) as usize;
        if state.waiting.len() <= place {
            state.waiting.resize_with(place + 1, || None);
        }
        state.waiting[place] = Some(chunk);

        let Some(mut deliver) = state.deliver.take() else { return };
        while let Some(mut chunk) = state.waiting.front_mut().and_then(Option::take) {
            state.waiting.pop_front();
            state.next += 1;
            drop(state);
            if let Err(error) = deliver(&mut chunk) {
                // `deliver` is not put back, so nothing follows the failed chunk.
                self.lock().error = Some(error);
                return self.close();
            }
            state = self.lock();
            state.free.push(chunk);
            self.chunk_freed.notify_one();
        }
        state.deliver = Some(deliver);
    }

    /// The error that ended delivery, if one did.
    pub(super) fn into_result(self) -> Result<(), E> {
        self.lock().error.take().map_or(Ok(()), Err)
    }
}

impl<C, D, E> Window<C, D, E> {
    /// Lends no more chunks. Those that are out are still delivered.
    pub(super) fn close(&self) {
        self.lock().closed = true;
        self.chunk_freed.notify_all();
    }

    fn lock(&self) -> MutexGuard<'_, State<C, D, E>> {
        unpoisoned(self.state.lock())
    }
}
