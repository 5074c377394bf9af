//! How a run ends.

/// The exit codes. A later one outranks an earlier one, so `max` combines them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Exit {
    /// Done, and every answer is the hoped-for one.
    #[default]
    Success = 0,
    /// Done, but some answer is not the hoped-for one.
    Negative = 1,
    /// Not wholly done: usage, unreadable input, a failed read or write, a timeout.
    Incomplete = 2,
    /// Ended by SIGHUP.
    #[cfg(unix)]
    HungUp = 129,
    /// Ended by Ctrl-C.
    Interrupted = 130,
    /// Ended by SIGTERM.
    #[cfg(unix)]
    Terminated = 143,
}
