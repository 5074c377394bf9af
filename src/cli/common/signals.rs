//! Ctrl-C, SIGTERM and SIGHUP. Each stops the searches, so that a run keeps its finished lines,
//! reports its bounds, and leaves no file or process behind.

#[cfg(unix)]
pub(super) use unix::listen;

/// Passes Ctrl-C on to the console. If it can't be caught it still ends the run, less tidily.
#[cfg(not(unix))]
pub(super) fn listen(console: &super::Console) {
    let console = console.clone();
    let on_ctrl_c = move || {
        if !console.interrupt(super::Exit::Interrupted) {
            console.abort(super::Exit::Interrupted);
        }
    };
    ctrlc::set_handler(on_ctrl_c).ok();
}

/// What keeps a full pipe from ending in half a line.
pub(super) mod pipe {
    use std::fs::File;

    /// The most bytes to write at a time to a file, or to a pipe that can be enlarged.
    const LONG_WRITE: usize = 128 << 10;
    /// The most that any other pipe or a socket takes whole or not at all: POSIX's least `PIPE_BUF`.
    const ATOMIC_WRITE: usize = if cfg!(target_os = "linux") { 4096 } else { 512 };

    /// The most bytes to write to this output at a time, and whether [`enlarge`] is for it.
    pub(crate) fn write_size(file: &File) -> (usize, bool) {
        #[cfg(unix)]
        let (is_pipe, is_socket) = {
            use std::os::unix::fs::FileTypeExt;
            let kind = file.metadata().map(|metadata| metadata.file_type());
            kind.map_or((false, false), |kind| (kind.is_fifo(), kind.is_socket()))
        };
        #[cfg(not(unix))]
        let (is_pipe, is_socket) = (!file.metadata().is_ok_and(|it| it.is_file()), false);
        let is_atomic = is_socket || is_pipe && !cfg!(target_os = "linux");
        (if is_atomic { ATOMIC_WRITE } else { LONG_WRITE }, is_pipe)
    }

    /// Makes room for the rest of a write that is stuck, up to the most that Linux allows a user.
    /// Atomic writes would need no room, but they are slower, and a line may be longer than one.
    #[allow(unsafe_code, unused_variables)]
    pub(crate) fn enlarge(pipe: &File) {
        #[cfg(target_os = "linux")]
        // SAFETY: the descriptor is open, and the call takes no pointer.
        unsafe {
            libc::fcntl(std::os::fd::AsRawFd::as_raw_fd(pipe), libc::F_SETPIPE_SZ, 1 << 20);
        }
    }
}

#[cfg(unix)]
mod unix {
    use std::ffi::c_int;
    use std::sync::{Arc, Barrier};
    use std::time::Duration;
    use std::{mem, ptr, thread};

    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ};
    use signal_hook::iterator::Signals;

    use crate::cli::common::{Console, Exit};
    use crate::search::spawn_detached;

    /// How often a run that has been told to end is looked at.
    const TICK: Duration = Duration::from_millis(100);
    /// The ticks that it gets to wind up: in all, and in a row while it waits on a pipe.
    const MOST_TICKS: u32 = 17;
    const MOST_BLOCKED_TICKS: u32 = 4;

    /// Passes the signals on to the console. If they can't be caught they still end the run, less
    /// tidily.
    pub(crate) fn listen(console: &Console) {
        // Once this is caught, a write past the file-size limit fails like any other.
        signal_hook::flag::register(SIGXFSZ, Arc::default()).ok();
        let (console, ready) = (console.clone(), Arc::new(Barrier::new(2)));
        let is_listening = ready.clone();
        // Caught from within the thread: if there is none to be had, a signal must keep its force.
        let listener = move || {
            let signals = Signals::new([SIGINT, SIGTERM, SIGHUP].into_iter().filter(is_heeded));
            is_listening.wait();
            signals.map(|signals| end_on_signal(signals, &console)).ok();
        };
        if spawn_detached(listener).is_ok() {
            ready.wait();
        }
    }

    /// False for a signal that the parent has us ignore: SIGHUP under `nohup`, or Ctrl-C in a
    /// script's background job.
    #[allow(unsafe_code)]
    fn is_heeded(&signal: &c_int) -> bool {
        // SAFETY: the structure is plain data, and with no new action the call only fills it in.
        unsafe {
            let mut current: libc::sigaction = mem::zeroed();
            libc::sigaction(signal, ptr::null(), &mut current);
            current.sa_sigaction != libc::SIG_IGN
        }
    }

    fn end_on_signal(mut signals: Signals, console: &Console) {
        let exit = match signals.forever().next() {
            Some(SIGINT) => Exit::Interrupted,
            Some(SIGHUP) => Exit::HungUp,
            _ => Exit::Terminated,
        };
        console.interrupt(exit);
        let mut blocked_ticks = 0;
        for tick in 0..MOST_TICKS {
            thread::sleep(TICK);
            // `timeout` sends its signal twice in a row, which is no second Ctrl-C.
            if signals.pending().any(|signal| signal == SIGINT) && tick > 0 {
                console.abort(exit);
            }
            blocked_ticks = if console.is_blocked() { blocked_ticks + 1 } else { 0 };
            if blocked_ticks == MOST_BLOCKED_TICKS {
                break;
            }
        }
        console.seal_output();
        // Standard error may be the very pipe that is full.
        let speaker = console.clone();
        spawn_detached(move || speaker.close_interrupted()).ok();
        thread::sleep(TICK);
        console.abort(exit);
    }
}
