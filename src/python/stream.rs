//! A Python iterator over a search that reports to a visitor.

use std::ops::ControlFlow;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;
use std::{mem, process, thread};

use numpy::IntoPyArray;
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use super::effort::SIGNAL_POLL;
use crate::Monitor;

/// How many solutions the search may be ahead of their reader.
const LOOKAHEAD: usize = 256;

pub(super) enum Solution {
    Text(String),
    Digits(Vec<u8>),
    Options(Vec<usize>),
}

/// The search has a thread of its own, so Ctrl-C ends only the wait for it, and loses nothing.
#[pyclass(frozen, module = "dlxs._native")]
pub(super) struct Stream {
    inbox: Mutex<Inbox>,
    monitor: Monitor,
    /// The process that has the search's thread. A fork does not copy it.
    owner: u32,
}

/// The search's messages, until the `None` that ends a finished search. One that just hangs up did
/// not finish.
struct Inbox(Option<Receiver<Option<Solution>>>);

impl Stream {
    /// Starts `search`, which returns whether it saw every solution.
    pub(super) fn start(
        search: impl FnOnce(Monitor, &dyn Fn(Solution) -> ControlFlow<()>) -> bool + Send + 'static,
    ) -> PyResult<Self> {
        let (sender, messages) = mpsc::sync_channel(LOOKAHEAD);
        let inbox = Mutex::new(Inbox(Some(messages)));
        let stream = Self { inbox, monitor: Monitor::new(), owner: process::id() };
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

    fn __next__(&self, py: Python) -> PyResult<Option<Py<PyAny>>> {
        if process::id() != self.owner {
            let cause = "this iterator was made before a fork: make it in the process that uses it";
            return Err(PyRuntimeError::new_err(cause));
        }
        loop {
            // A consumer written in C, such as `list`, never looks for signals itself.
            py.check_signals()?;
            let at_hand = self.inbox.try_lock().ok().map(|mut it| it.receive(Duration::ZERO));
            let wait =
                || self.inbox.lock().unwrap_or_else(PoisonError::into_inner).receive(SIGNAL_POLL);
            match at_hand.filter(Result::is_ok).unwrap_or_else(|| py.detach(wait)) {
                Ok(None) => return Ok(None),
                Ok(Some(Solution::Text(text))) => return text.into_py_any(py).map(Some),
                Ok(Some(Solution::Digits(all))) => {
                    return all.into_pyarray(py).into_py_any(py).map(Some);
                }
                Ok(Some(Solution::Options(all))) => return all.into_py_any(py).map(Some),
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
        if process::id() != self.owner {
            // Closing the channel takes a lock, which the lost thread may hold.
            mem::forget(self.inbox.get_mut().map(|inbox| inbox.0.take()));
        }
    }
}

impl Inbox {
    fn receive(&mut self, patience: Duration) -> Result<Option<Solution>, RecvTimeoutError> {
        let Some(messages) = &self.0 else { return Ok(None) };
        let solution = messages.recv_timeout(patience)?;
        self.0.take_if(|_| solution.is_none());
        Ok(solution)
    }
}
