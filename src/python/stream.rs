//! A Python iterator over a search that reports to a visitor.

use std::ops::ControlFlow;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use super::interrupt::PATIENCE;
use crate::Monitor;

/// How many solutions the search may be ahead of their reader.
const LOOKAHEAD: usize = 256;

#[derive(IntoPyObject)]
pub(super) enum Solution {
    Digits(Vec<u8>),
    Options(Vec<usize>),
}

/// The search has a thread of its own, so Ctrl-C ends only the wait for it, and loses nothing.
#[pyclass(frozen, module = "dlxs._native")]
pub(super) struct Stream {
    inbox: Mutex<Inbox>,
    monitor: Monitor,
}

struct Inbox {
    /// The last message of a finished search is `None`. One that just hangs up did not finish.
    messages: Receiver<Option<Solution>>,
    finished: bool,
}

impl Stream {
    /// Starts `search`, which returns whether it saw every solution.
    pub(super) fn start(
        search: impl FnOnce(Monitor, &dyn Fn(Solution) -> ControlFlow<()>) -> bool + Send + 'static,
    ) -> PyResult<Self> {
        let (sender, messages) = mpsc::sync_channel(LOOKAHEAD);
        let stream = Self {
            inbox: Mutex::new(Inbox { messages, finished: false }),
            monitor: Monitor::new(),
        };
        let monitor = stream.monitor.clone();
        thread::Builder::new().spawn(move || {
            let send = |solution| match sender.send(Some(solution)) {
                Ok(()) => ControlFlow::Continue(()),
                Err(_) => ControlFlow::Break(()),
            };
            if search(monitor, &send) {
                sender.send(None).ok();
            }
        })?;
        Ok(stream)
    }
}

#[pymethods]
impl Stream {
    fn __iter__(this: PyRef<Self>) -> PyRef<Self> {
        this
    }

    fn __next__(&self, py: Python) -> PyResult<Option<Solution>> {
        loop {
            // A consumer written in C, such as `list`, never looks for signals itself.
            py.check_signals()?;
            let at_hand = self.inbox.try_lock().ok().map(|mut it| it.receive(Duration::ZERO));
            let wait =
                || self.inbox.lock().unwrap_or_else(PoisonError::into_inner).receive(PATIENCE);
            match at_hand.filter(Result::is_ok).unwrap_or_else(|| py.detach(wait)) {
                Ok(solution) => return Ok(solution),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(PyRuntimeError::new_err("the search ended before it finished"));
                }
            }
        }
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        self.monitor.cancel();
    }
}

impl Inbox {
    fn receive(&mut self, patience: Duration) -> Result<Option<Solution>, RecvTimeoutError> {
        let solution = if self.finished { None } else { self.messages.recv_timeout(patience)? };
        self.finished = solution.is_none();
        Ok(solution)
    }
}
