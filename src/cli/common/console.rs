//! The user's side of a run: messages, Ctrl-C, and what has gone wrong so far.

use std::ffi::OsString;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::SeqCst};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock};
use std::thread;
use std::time::Duration;

use crate::Monitor;
use crate::search::unpoisoned;
use same_file::Handle;

use super::progress::Progress;
use super::signals::{self, pipe};
use super::{Exit, Source, stats};

/// How many messages about single records are shown, of each kind.
pub(crate) const MESSAGE_CAP: u64 = 20;

/// How many milliseconds a forced exit waits for the end of the lines that are being written.
const LAST_WRITE_MILLIS: u32 = 100;

/// Standard error and Ctrl-C. Clones share their state.
#[derive(Clone)]
pub(crate) struct Console(Arc<State>);

#[derive(Default)]
struct State {
    command_line: Vec<OsString>,
    monitor: Monitor,
    shows_stats: bool,
    progress: Progress,
    complaints: AtomicU64,
    /// The exit code for the first signal that came.
    interrupted: OnceLock<Exit>,
    /// How many threads are in a read or write that a pipe could keep waiting for ever.
    blocked: AtomicU64,
    /// How many threads are writing lines, and whether no more may start.
    writing: AtomicU64,
    is_sealed: AtomicBool,
    output_closed: AtomicBool,
    output_withheld: AtomicBool,
    fell_short: AtomicBool,
    files: Mutex<Files>,
}

/// The files that the run has in hand.
#[derive(Default)]
pub(super) struct Files {
    /// What is read, which a failed run must not replace.
    inputs: Vec<Source>,
    /// Unfinished output, which a forced exit must not leave behind.
    pub(super) drafts: Vec<PathBuf>,
    /// Output that may be full when the run must end.
    pub(super) pipes: Vec<File>,
}

impl Console {
    /// A console that listens for signals, and may close with the engines' work.
    pub(crate) fn start(command_line: Vec<OsString>, shows_stats: bool) -> Self {
        let monitor = if shows_stats { Monitor::with_stats() } else { Monitor::new() };
        let console =
            Self(Arc::new(State { command_line, monitor, shows_stats, ..State::default() }));
        signals::listen(&console);
        console
    }

    /// Has the run wind up and end with `exit`. Returns false if it has been told so already.
    pub(super) fn interrupt(&self, exit: Exit) -> bool {
        let is_first = self.0.interrupted.set(exit).is_ok();
        self.0.monitor.cancel();
        is_first
    }

    /// Ends the run at once.
    pub(super) fn abort(&self, exit: Exit) -> ! {
        self.seal_output();
        for draft in &self.files().drafts {
            std::fs::remove_file(draft).ok();
        }
        std::process::exit(exit as i32)
    }

    /// Lets the lines that are being written end, and no others begin.
    pub(super) fn seal_output(&self) {
        if self.0.is_sealed.swap(true, SeqCst) || self.0.writing.load(SeqCst) == 0 {
            return;
        }
        self.files().pipes.iter().for_each(pipe::enlarge);
        for _ in (0..LAST_WRITE_MILLIS).take_while(|_| self.0.writing.load(SeqCst) > 0) {
            thread::sleep(Duration::from_millis(1));
        }
    }

    /// Runs a write of whole lines, which a forced exit must not cut. Once that exit is under way,
    /// this waits for it.
    pub(super) fn writing<T>(&self, write: impl FnOnce() -> T) -> T {
        self.0.writing.fetch_add(1, SeqCst);
        let result = (!self.0.is_sealed.load(SeqCst)).then(write);
        self.0.writing.fetch_sub(1, SeqCst);
        result.unwrap_or_else(|| {
            loop {
                thread::park();
            }
        })
    }

    /// Runs a read or write that no signal can break off. A run that is stuck in one is ended.
    pub(super) fn blocking<T>(&self, transfer: impl FnOnce() -> T) -> T {
        self.0.blocked.fetch_add(1, SeqCst);
        let result = transfer();
        self.0.blocked.fetch_sub(1, SeqCst);
        result
    }

    #[cfg(unix)]
    pub(super) fn is_blocked(&self) -> bool {
        self.0.blocked.load(SeqCst) > 0
    }

    /// The words of the command line, from the program's name on.
    pub(crate) fn command_line(&self) -> &[OsString] {
        &self.0.command_line
    }

    /// The monitor for every search. A signal and a failed write cancel it.
    pub(crate) fn monitor(&self) -> &Monitor {
        &self.0.monitor
    }

    /// Shows progress from now on, if standard error is a terminal and the run proves long.
    /// `unit` names what [`advance`](Self::advance) counts, in the plural.
    pub(crate) fn show_progress(&self, unit: &'static str, total: Option<u64>) {
        self.0.progress.show(self.monitor(), unit, total);
    }

    /// Counts finished items, for the progress line.
    pub(crate) fn advance(&self, items: u64) {
        self.0.progress.advance(items);
    }

    /// Writes a line to standard error as it is.
    pub(crate) fn print(&self, line: impl Display) {
        let line = format!("{line}\n");
        // There is nowhere to report that standard error has failed.
        self.0.progress.suspend(|| io::stderr().write_all(line.as_bytes())).ok();
    }

    /// Writes `dlxs: MESSAGE` to standard error.
    pub(crate) fn say(&self, message: impl Display) {
        self.print(format_args!("dlxs: {message}"));
    }

    /// Writes `FILE:LINE: CAUSE` to standard error. Past a cap, these are only counted, and the
    /// run ends with their total.
    pub(crate) fn complain(&self, file: &str, line: impl Display, cause: impl Display) {
        if self.0.complaints.fetch_add(1, SeqCst) < MESSAGE_CAP {
            self.print(format_args!("{file}:{line}: {cause}"));
        }
    }

    /// Reports an input that could not be read to its end. The run may go on, but it will exit
    /// with 2 and write no `--output` file.
    pub(crate) fn fail_input(&self, file: &str, cause: impl Display) {
        self.withhold_output();
        // Cancelling breaks off reads, which is no fault of the input.
        if !self.monitor().is_cancelled() {
            self.say(format_args!("{file}: {cause}"));
        }
    }

    /// Closes the run: says what is left to say, and settles the exit code.
    pub(crate) fn finish(&self, result: anyhow::Result<Exit>) -> Exit {
        self.0.progress.end();
        for (engine, work) in self.monitor().stats() {
            self.say(stats::describe(engine, work));
        }
        if let Some(&exit) = self.0.interrupted.get() {
            self.close_interrupted();
            return exit;
        }
        if self.0.output_closed.load(SeqCst) {
            return Exit::Success;
        }
        let complaints = self.0.complaints.load(SeqCst);
        if complaints > MESSAGE_CAP {
            self.say(format_args!("only the first {MESSAGE_CAP} of {complaints} faults are shown"));
        }
        match result {
            Ok(exit) => self.settle(exit),
            Err(error) => {
                self.say(format_args!("{error:#}"));
                Exit::Incomplete
            }
        }
    }

    pub(super) fn close_interrupted(&self) {
        self.0.progress.end();
        self.say("interrupted");
    }

    /// Notes that the job will not be wholly done, whatever the command returns.
    pub(super) fn fall_short(&self) {
        self.0.fell_short.store(true, SeqCst);
    }

    /// Notes that the results are not fit to take the place of an `--output` file.
    pub(super) fn withhold_output(&self) {
        self.0.output_withheld.store(true, SeqCst);
        self.fall_short();
    }

    /// Whether the run is bound to exit with 2, as after an input that was unreadable or empty.
    pub(crate) fn has_fallen_short(&self) -> bool {
        self.0.fell_short.load(SeqCst)
    }

    pub(super) fn settle(&self, exit: Exit) -> Exit {
        if self.has_fallen_short() { exit.max(Exit::Incomplete) } else { exit }
    }

    pub(super) fn shows_stats(&self) -> bool {
        self.0.shows_stats
    }

    pub(super) fn progress(&self) -> &Progress {
        &self.0.progress
    }

    pub(super) fn is_output_withheld(&self) -> bool {
        self.0.output_withheld.load(SeqCst)
    }

    /// Stops all searches, since their results have nowhere to go.
    pub(super) fn fail_output(&self, error: &io::Error) {
        self.0.output_closed.fetch_or(error.kind() == io::ErrorKind::BrokenPipe, SeqCst);
        self.0.monitor.cancel();
    }

    pub(super) fn files(&self) -> MutexGuard<'_, Files> {
        unpoisoned(self.0.files.lock())
    }

    /// Notes an input, before the output is opened, so that the output can do it no harm.
    pub(crate) fn add_input(&self, source: &Source) {
        self.files().inputs.push(source.clone());
    }

    /// Whether the run reads this regular file.
    pub(super) fn is_input(&self, file: &Handle) -> bool {
        self.files().inputs.iter().any(|input| input.is_file(file))
    }
}
