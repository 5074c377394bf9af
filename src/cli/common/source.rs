//! Opening an input as bytes, in a way that Ctrl-C can always break off.

use std::fs::{self, File};
use std::io::{self, Cursor, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::Duration;

use anyhow::bail;

use super::Console;

/// What a pipe holds, by default.
const BLOCK_BYTES: usize = 64 << 10;
/// Enough to make a full chunk of puzzles from a pipe that is kept full.
const BLOCKS_AHEAD: usize = 16;
const CANCEL_CHECK_EVERY: Duration = Duration::from_millis(50);
const RETRY_EVERY: Duration = Duration::from_millis(1);

/// The bytes of an input.
pub(crate) enum Bytes {
    /// A regular file, whose reads never wait.
    File(File),
    Stream(Box<dyn Read + Send>),
}

impl Read for Bytes {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self {
            Self::File(file) => file.read(buffer),
            Self::Stream(stream) => stream.read(buffer),
        }
    }
}

/// Somewhere to read from.
#[derive(Clone, Debug)]
pub(crate) enum Source {
    Stdin,
    File(PathBuf),
    /// A puzzle given on the command line.
    Argument(String),
}

impl Source {
    /// The file at `path`, or standard input for `-`.
    pub(crate) fn named(path: &Path) -> Self {
        if path == Path::new("-") { Self::Stdin } else { Self::File(path.to_owned()) }
    }

    /// Standard input, for a command that was given no file. On a terminal, the user has more
    /// likely forgotten the input, and is told `how_to_give_one`.
    pub(crate) fn implied(how_to_give_one: &str) -> anyhow::Result<Self> {
        if io::stdin().is_terminal() {
            bail!("no input: {how_to_give_one}");
        }
        Ok(Self::Stdin)
    }

    /// The name that messages and the `file` column use.
    pub(crate) fn name(&self) -> String {
        match self {
            Self::Stdin => "<stdin>".to_owned(),
            Self::File(path) => path.display().to_string(),
            Self::Argument(_) => "<argument>".to_owned(),
        }
    }

    /// Opens the input. A read that is waiting fails once the console's monitor is cancelled.
    pub(crate) fn open(&self, console: &Console) -> io::Result<Bytes> {
        let stream: Box<dyn Read + Send> = match self {
            Self::Argument(text) => Box::new(Cursor::new(text.clone())),
            Self::Stdin => {
                console.files().inputs.push("/dev/stdin".into());
                match redirected_file() {
                    Some(file) => return Ok(Bytes::File(file)),
                    None => Box::new(ReadAhead::start(console, || Ok(io::stdin()))?),
                }
            }
            Self::File(path) => {
                console.files().inputs.push(path.clone());
                if fs::metadata(path)?.is_file() {
                    return File::open(path).map(Bytes::File);
                }
                // Even opening a named pipe waits for its writer.
                let path = path.clone();
                Box::new(ReadAhead::start(console, || File::open(path))?)
            }
        };
        Ok(Bytes::Stream(stream))
    }
}

/// Standard input, if it is a regular file.
#[cfg(unix)]
fn redirected_file() -> Option<File> {
    use std::os::fd::AsFd;
    let file = File::from(io::stdin().as_fd().try_clone_to_owned().ok()?);
    file.metadata().ok()?.is_file().then_some(file)
}

#[cfg(not(unix))]
fn redirected_file() -> Option<File> {
    None
}

/// Reads a pipe or terminal on a thread of its own, which can be left behind if it is stuck.
struct ReadAhead {
    blocks: Receiver<io::Result<Vec<u8>>>,
    block: Cursor<Vec<u8>>,
    /// An error that came right behind bytes that had yet to be handed over.
    error: Option<io::Error>,
    console: Console,
}

impl ReadAhead {
    fn start<R: Read + IsTerminal>(
        console: &Console,
        open: impl FnOnce() -> io::Result<R> + Send + 'static,
    ) -> io::Result<Self> {
        let (sender, blocks) = mpsc::sync_channel(BLOCKS_AHEAD);
        let progress = console.progress().clone();
        thread::Builder::new().spawn(move || {
            let copied = open().and_then(|input| {
                progress.set_awaiting_input(input.is_terminal());
                send_blocks(input, &sender)
            });
            progress.set_awaiting_input(false);
            copied.map_err(|error| sender.send(Err(error)).ok())
        })?;
        Ok(Self { blocks, block: Cursor::default(), error: None, console: console.clone() })
    }

    /// Waits for the next block; `None` is the end.
    fn wait(&self) -> Option<io::Result<Vec<u8>>> {
        while !self.console.monitor().is_cancelled() {
            match self.blocks.recv_timeout(CANCEL_CHECK_EVERY) {
                Ok(block) => return Some(block),
                Err(RecvTimeoutError::Disconnected) => return None,
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
        Some(Err(io::Error::other("the run was cancelled")))
    }
}

fn send_blocks(mut input: impl Read, blocks: &SyncSender<io::Result<Vec<u8>>>) -> io::Result<()> {
    let mut buffer = vec![0; BLOCK_BYTES];
    loop {
        match input.read(&mut buffer) {
            Ok(0) => return Ok(()),
            Ok(length) if blocks.send(Ok(buffer[..length].to_vec())).is_err() => return Ok(()),
            // The parent process may have left standard input non-blocking.
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => thread::sleep(RETRY_EVERY),
            Err(error) if error.kind() != io::ErrorKind::Interrupted => return Err(error),
            _ => {}
        }
    }
}

impl Read for ReadAhead {
    /// Gives all that has arrived, and waits only if that is nothing.
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut filled = self.block.read(buffer)?;
        while filled < buffer.len() && self.error.is_none() {
            match if filled == 0 { self.wait() } else { self.blocks.try_recv().ok() } {
                Some(Ok(block)) => self.block = Cursor::new(block),
                Some(Err(error)) => self.error = Some(error),
                None => break,
            }
            filled += self.block.read(&mut buffer[filled..])?;
        }
        self.error.take_if(|_| filled == 0).map_or(Ok(filled), Err)
    }
}
