//! Running a program that can't be trusted to read, to stop writing or to end.

use std::io::{self, Read};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::time::Duration;

use process_wrap::std::{ChildWrapper, CommandWrap};

use crate::search::{Monitor, Stopwatch, spawn_detached};

/// How much of the end of standard error is kept, to say why a program crashed.
const ERROR_TAIL: usize = 4096;
/// The longest wait between two looks at the clock, the monitor and the process.
const POLL: Duration = Duration::from_millis(5);
/// How long to wait for the pipes to close after the process group is gone. Only a process that
/// has left the group can hold them open.
const LINGER: Duration = Duration::from_secs(1);

pub(super) enum Ending {
    Exited(ExitStatus),
    /// By the time limit or the monitor.
    Stopped,
    Flooded,
}

pub(super) struct Finished {
    pub(super) ending: Ending,
    pub(super) output: Vec<u8>,
    pub(super) error_tail: Vec<u8>,
    pub(super) elapsed: Duration,
}

enum Piped {
    Output(Vec<u8>),
    Error(Vec<u8>),
}

/// A process and all that it starts, killed on every way out.
struct Group(Box<dyn ChildWrapper>);

impl Drop for Group {
    fn drop(&mut self) {
        // Either call fails only if there is nothing left to end.
        let _ = self.0.start_kill();
        let _ = self.0.wait();
    }
}

/// Runs a command until it exits, outlasts `time_limit` or prints more than `output_limit` bytes.
pub(super) fn run(
    mut command: Command,
    time_limit: Duration,
    output_limit: usize,
    monitor: &Monitor,
) -> io::Result<Finished> {
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut command = CommandWrap::from(command);
    #[cfg(unix)]
    command.wrap(process_wrap::std::ProcessGroup::leader());
    // If we are killed ourselves, nothing else would end a program that hangs.
    #[cfg(target_os = "linux")]
    command.wrap(process_wrap::std::PropagateThreadDeath::default());
    let start = Stopwatch::start();
    let mut group = Group(command.spawn()?);
    let (sender, chunks) = sync_channel(4);
    forward(group.0.stdout().take(), Piped::Output, sender.clone())?;
    forward(group.0.stderr().take(), Piped::Error, sender)?;

    let mut capture = Capture { chunks, output: Vec::new(), error_tail: Vec::new() };
    let ending = loop {
        if !capture.receive() {
            // The pipes close just before the exit, so look again soon.
            std::thread::sleep(POLL.min(start.elapsed() / 32));
        }
        if capture.output.len() > output_limit {
            break Ending::Flooded;
        } else if let Some(status) = group.0.try_wait()? {
            break Ending::Exited(status);
        } else if start.elapsed() > time_limit || monitor.is_cancelled() {
            break Ending::Stopped;
        }
    };
    let elapsed = start.elapsed();
    drop(group);
    let killed = Stopwatch::start();
    while capture.output.len() <= output_limit && killed.elapsed() < LINGER && capture.receive() {}
    Ok(Finished { ending, output: capture.output, error_tail: capture.error_tail, elapsed })
}

struct Capture {
    chunks: Receiver<Piped>,
    output: Vec<u8>,
    error_tail: Vec<u8>,
}

impl Capture {
    /// Waits briefly for a chunk, and returns whether a pipe is still open.
    fn receive(&mut self) -> bool {
        match self.chunks.recv_timeout(POLL) {
            Ok(Piped::Output(bytes)) => self.output.extend(bytes),
            Ok(Piped::Error(bytes)) => {
                self.error_tail.extend(bytes);
                self.error_tail.drain(..self.error_tail.len().saturating_sub(ERROR_TAIL));
            }
            Err(error) => return error == RecvTimeoutError::Timeout,
        }
        true
    }
}

/// Reads a pipe on a thread of its own, since a read can't be given a time limit.
fn forward(
    pipe: Option<impl Read + Send + 'static>,
    label: fn(Vec<u8>) -> Piped,
    sender: SyncSender<Piped>,
) -> io::Result<()> {
    let Some(mut pipe) = pipe else { return Ok(()) };
    let mut buffer = vec![0; 1 << 16];
    spawn_detached(move || {
        loop {
            match pipe.read(&mut buffer) {
                Ok(read @ 1..) if sender.send(label(buffer[..read].to_vec())).is_ok() => {}
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                _ => break,
            }
        }
    })
}
