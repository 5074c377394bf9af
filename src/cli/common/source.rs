//! Opening an input as bytes.

use std::fs::{self, File};
use std::io::{self, Cursor, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use anyhow::bail;
use same_file::Handle;

use super::Console;
use super::progress::Progress;

const RETRY_EVERY: Duration = Duration::from_millis(1);

/// The bytes of an input.
pub(super) enum Bytes {
    /// A regular file, whose reads never wait.
    File(File),
    Stream(Box<dyn Read + Send>),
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

    /// Opens the input, to be read on the caller's thread. Reads fail once the run is cancelled.
    pub(crate) fn open(&self, console: &Console) -> io::Result<impl Read + use<>> {
        console.add_input(self);
        let input: Box<dyn Read> = match self.bytes(console)? {
            Bytes::File(file) => Box::new(file),
            Bytes::Stream(stream) => stream,
        };
        Ok(Cancellable { input, console: console.clone() })
    }

    /// Opens the input without waiting for it.
    pub(super) fn bytes(&self, console: &Console) -> io::Result<Bytes> {
        let pipe = |path: Option<&PathBuf>| {
            let (path, progress) = (path.cloned(), console.progress().clone());
            Bytes::Stream(Box::new(Pipe { path, input: None, progress }))
        };
        Ok(match self {
            Self::Argument(text) => Bytes::Stream(Box::new(Cursor::new(text.clone()))),
            Self::Stdin => redirected_file().map_or_else(|| pipe(None), Bytes::File),
            Self::File(path) if fs::metadata(path)?.is_file() => Bytes::File(File::open(path)?),
            Self::File(path) => pipe(Some(path)),
        })
    }

    /// Whether it is that regular file, under any name.
    pub(super) fn is_file(&self, file: &Handle) -> bool {
        let own = match self {
            Self::Stdin => Handle::stdin(),
            Self::File(path) if path.is_file() => Handle::from_path(path),
            Self::File(_) | Self::Argument(_) => return false,
        };
        own.is_ok_and(|own| own == *file)
    }
}

/// Standard input, if it is a regular file.
fn redirected_file() -> Option<File> {
    let file = Handle::stdin().ok()?.as_file().try_clone().ok()?;
    file.metadata().ok()?.is_file().then_some(file)
}

/// A pipe or terminal. It is opened by the first read, since even that waits for a pipe's writer.
struct Pipe {
    /// `None` for standard input.
    path: Option<PathBuf>,
    input: Option<Box<dyn Read + Send>>,
    progress: Progress,
}

impl Pipe {
    fn start(&self, input: impl Read + IsTerminal + Send + 'static) -> Box<dyn Read + Send> {
        self.progress.set_awaiting_input(input.is_terminal());
        Box::new(input)
    }
}

impl Read for Pipe {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let input = match (self.input.take(), &self.path) {
            (Some(input), _) => input,
            (None, Some(path)) => self.start(File::open(path)?),
            (None, None) => self.start(io::stdin()),
        };
        let input = self.input.insert(input);
        loop {
            match input.read(buffer) {
                // The parent process may have left standard input non-blocking.
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => {
                    thread::sleep(RETRY_EVERY);
                }
                Ok(0) => {
                    self.progress.set_awaiting_input(false);
                    return Ok(0);
                }
                read => return read,
            }
        }
    }
}

struct Cancellable {
    input: Box<dyn Read>,
    console: Console,
}

impl Read for Cancellable {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.console.monitor().is_cancelled() {
            return Err(io::Error::other("the run was cancelled"));
        }
        self.console.blocking(|| self.input.read(buffer))
    }
}
