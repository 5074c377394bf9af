//! Searching without the GIL, and still hearing Ctrl-C.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{panic, thread};

use pyo3::prelude::*;

use crate::Monitor;

/// How long a signal may wait to be handled.
pub(super) const PATIENCE: Duration = Duration::from_millis(50);

/// Runs `work` until it ends, or until a signal handler raises, which cancels its monitor.
///
/// Python runs its handlers only on its main thread, and only when asked. So the work moves to
/// another thread, and the caller's does the asking.
pub(super) fn interruptible<R: Send>(
    py: Python,
    work: impl FnOnce(Monitor) -> R + Send,
) -> PyResult<R> {
    let monitor = Monitor::new();
    py.detach(|| {
        thread::scope(|scope| {
            let (working, ended) = mpsc::channel::<()>();
            let worker = thread::Builder::new().spawn_scoped(scope, || {
                let _until_the_end = working;
                work(monitor.clone())
            })?;
            while ended.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout) {
                // There is no attaching once the interpreter is shutting down.
                if let Some(Err(raised)) = Python::try_attach(|py| py.check_signals()) {
                    monitor.cancel();
                    return Err(raised);
                }
            }
            Ok(worker.join().unwrap_or_else(|cause| panic::resume_unwind(cause)))
        })
    })
}
