//! A Python iterator over a search that reports to a visitor.

use std::ops::ControlFlow;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;
use std::{mem, process, thread};

use dlxs::formats::write::Value;
use dlxs::jobs::Sink;
use dlxs::{Monitor, Status};
use numpy::IntoPyArray;
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::effort::SIGNAL_POLL;
use crate::table::Object;

/// How many solutions the search may be ahead of their reader.
const LOOKAHEAD: usize = 256;

/// The search has a thread of its own, so Ctrl-C ends only the wait for it, and loses nothing.
#[pyclass(frozen, module = "dlxs._native")]
pub(crate) struct Stream {
    inbox: Mutex<Inbox>,
    monitor: Monitor,
    /// The process that has the search's thread. A fork does not copy it.
    owner: u32,
}

/// The search's messages, until the `None` that ends a finished search. One that just hangs up did
/// not finish.
struct Inbox(Option<Receiver<Option<Object>>>);

impl Stream {
    /// Starts a `search` that lists solutions, each of which goes through `convert`.
    pub(crate) fn start(
        search: impl FnOnce(Monitor, Sink) + Send + 'static,
        convert: impl Fn(Value) -> Object + Send + 'static,
    ) -> PyResult<Self> {
        let (sender, messages) = mpsc::sync_channel(LOOKAHEAD);
        let inbox = Mutex::new(Inbox(Some(messages)));
        let stream = Self { inbox, monitor: Monitor::new(), owner: process::id() };
        let monitor = stream.monitor.clone();
        thread::Builder::new().spawn(move || {
            let mut is_whole = true;
            search(monitor, &mut |_, row| {
                is_whole = match row.status {
                    Some(Status::Solved) => sender.send(Some(convert(row.answer))).is_ok(),
                    status => status == Some(Status::None),
                };
                if is_whole { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            });
            is_whole.then(|| sender.send(None).ok())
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
                Ok(Some(Object::Digits(all))) => {
                    return all.into_pyarray(py).into_py_any(py).map(Some);
                }
                Ok(Some(solution)) => return solution.into_py_any(py).map(Some),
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
    fn receive(&mut self, patience: Duration) -> Result<Option<Object>, RecvTimeoutError> {
        let Some(messages) = &self.0 else { return Ok(None) };
        let solution = messages.recv_timeout(patience)?;
        self.0.take_if(|_| solution.is_none());
        Ok(solution)
    }
}
