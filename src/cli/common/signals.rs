//! Ctrl-C and SIGTERM. Both stop the searches, so that a run keeps its finished lines, reports its
//! bounds, and leaves no file or process behind.

use super::{Console, Exit};

/// Passes the signals on to the console. One that can't be caught still ends the run, less tidily.
pub(super) fn listen(console: &Console) {
    let handle = console.clone();
    let on_ctrl_c = move || {
        if !handle.interrupt(Exit::Interrupted) {
            handle.abort(Exit::Interrupted);
        }
    };
    ctrlc::set_handler(on_ctrl_c).ok();
    #[cfg(unix)]
    listen_for_termination(console.clone()).ok();
}

#[cfg(unix)]
fn listen_for_termination(console: Console) -> std::io::Result<()> {
    use std::thread;
    use std::time::Duration;

    use signal_hook::consts::SIGTERM;
    use signal_hook::iterator::Signals;

    /// No second signal will come to end a run that is stuck, say on a full pipe.
    const GRACE: Duration = Duration::from_secs(2);

    // Caught from within the thread: if there is none to be had, the signal must keep its force.
    thread::Builder::new().spawn(move || {
        if Signals::new([SIGTERM]).is_ok_and(|mut signals| signals.forever().next().is_some()) {
            console.interrupt(Exit::Terminated);
            thread::sleep(GRACE);
            console.abort(Exit::Terminated);
        }
    })?;
    Ok(())
}
