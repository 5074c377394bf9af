//! Searching without the GIL, within the caller's limits, and still hearing Ctrl-C.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::str::FromStr;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{panic, thread};

use dlxs::{Monitor, Solver, UnknownName, Work, cover};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;

use crate::invalid;

/// How long a signal may wait to be handled.
pub(crate) const SIGNAL_POLL: Duration = Duration::from_millis(50);

/// How long a search may stay on the caller's thread, deaf to Ctrl-C.
pub(crate) const MOMENT: Duration = Duration::from_millis(20);

thread_local! {
    static WARM_SOLVER: Cell<Option<Solver>> = const { Cell::new(None) };
}

/// How a call may search: a number of threads, 0 for all; the seconds for each puzzle; an engine's
/// name; and a function that wants to hear of the engines' work.
#[derive(FromPyObject)]
pub(crate) struct Effort(usize, Option<f64>, Option<PyBackedStr>, Option<Py<PyAny>>);

impl Effort {
    fn timeout(&self) -> Option<Duration> {
        Duration::try_from_secs_f64(self.1?).ok()
    }

    fn engine<E: Default + FromStr<Err = UnknownName>>(&self) -> PyResult<E> {
        self.2.as_deref().map_or(Ok(E::default()), str::parse).map_err(invalid)
    }

    pub(crate) fn solver(&self) -> PyResult<Solver> {
        self.applied_to(Solver::new())
    }

    fn applied_to(&self, solver: Solver) -> PyResult<Solver> {
        Ok(solver.threads(self.0).timeout(self.timeout()).engine(self.engine()?))
    }

    pub(crate) fn cover_solver(&self) -> PyResult<cover::Solver> {
        Ok(cover::Solver::new().threads(self.0).timeout(self.timeout()).engine(self.engine()?))
    }

    /// Runs `work` until it ends, or until a signal handler raises, which cancels its monitor.
    ///
    /// Python runs its handlers only on its main thread, and only when asked. So the work moves to
    /// another thread, and the caller's does the asking.
    pub(crate) fn interruptible<R: Send>(
        &self,
        py: Python,
        work: impl FnOnce(Monitor) -> R + Send,
    ) -> PyResult<R> {
        let monitor = if self.3.is_some() { Monitor::with_stats() } else { Monitor::new() };
        let result = py.detach(|| {
            thread::scope(|scope| {
                let (working, ended) = mpsc::channel::<()>();
                let worker = thread::Builder::new().spawn_scoped(scope, || {
                    let _until_the_end = working;
                    work(monitor.clone())
                })?;
                while ended.recv_timeout(SIGNAL_POLL) == Err(RecvTimeoutError::Timeout) {
                    // There is no attaching once the interpreter is shutting down.
                    if let Some(Err(raised)) = Python::try_attach(|py| py.check_signals()) {
                        monitor.cancel();
                        return Err(raised);
                    }
                }
                Ok(worker.join().unwrap_or_else(|cause| panic::resume_unwind(cause)))
            })
        });
        if let Some(listener) = &self.3 {
            let counters = |it: Work| (it.nodes, it.guesses, it.conflicts, it.cache_hits);
            let stats = monitor.stats().into_iter().map(|(engine, work)| (engine, counters(work)));
            listener.call1(py, (stats.collect::<BTreeMap<_, _>>(),))?;
        }
        result
    }

    /// Runs `work` on one puzzle.
    ///
    /// Most such work takes less time than it takes to start a thread and a solver. So it is first
    /// tried for a moment with those at hand, and starts over only if the moment ran out.
    pub(crate) fn on_one<R: Send>(
        &self,
        py: Python,
        work: impl Fn(&mut Solver) -> R + Sync,
    ) -> PyResult<R> {
        if self.3.is_none() {
            let solver = self.applied_to(WARM_SOLVER.take().unwrap_or_default())?;
            let moment = Monitor::expiring_after(MOMENT);
            let mut solver = solver.monitor(moment.clone());
            let attempt = py.detach(|| work(&mut solver));
            WARM_SOLVER.set(Some(solver));
            if !moment.is_cancelled() {
                return Ok(attempt);
            }
        }
        let solver = self.solver()?;
        self.interruptible(py, |monitor| work(&mut solver.monitor(monitor)))
    }
}
