//! Where results go: standard output, or a file that appears whole or not at all.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use tempfile::TempPath;

use super::{Console, Exit};

/// Writes of this size are not worth copying into the buffer.
const BUFFER_BYTES: usize = 32 << 10;

/// The most symbolic links followed, as in the kernel.
const MOST_LINKS: usize = 40;

/// The `--output` option.
#[derive(clap::Args, Debug)]
pub(crate) struct OutputArgs {
    /// Write to FILE, which appears only once the whole input is done; it may be the input
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    output: Option<PathBuf>,
}

impl OutputArgs {
    pub(crate) fn open(&self, console: &Console) -> anyhow::Result<Output> {
        Output::create(self.output.as_deref(), console)
    }
}

/// Buffered results. Call `flush` where they should show at once, and [`Output::finish`] at the
/// end. A failed write cancels the console's monitor; pass the error up, and a closed pipe ends
/// the run quietly.
pub(crate) struct Output {
    name: String,
    sink: Box<dyn Write + Send>,
    is_terminal: bool,
    buffer: Vec<u8>,
    draft: Option<Draft>,
    console: Console,
}

/// A temporary file beside the one that it will become. Dropping it deletes it.
struct Draft {
    file: File,
    path: TempPath,
    target: PathBuf,
}

impl Output {
    /// Output to the file at `path`, or to standard output if that is `None` or `-`.
    pub(crate) fn create(path: Option<&Path>, console: &Console) -> anyhow::Result<Self> {
        let mut output = Self {
            name: "standard output".to_owned(),
            sink: Box::new(io::stdout()),
            is_terminal: io::stdout().is_terminal(),
            buffer: Vec::new(),
            draft: None,
            console: console.clone(),
        };
        if let Some(path) = path.filter(|&path| path != Path::new("-")) {
            output.name = path.display().to_string();
            output.redirect(path).with_context(|| format!("can't write to {}", output.name))?;
        }
        Ok(output)
    }

    fn redirect(&mut self, path: &Path) -> io::Result<()> {
        let target = follow_links(path);
        if ["/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"].map(Path::new).contains(&&*target) {
            return Ok(());
        }
        // A device, a pipe or a file that the shell has opened can't be replaced, only written.
        let is_special = fs::metadata(&target).is_ok_and(|metadata| !metadata.is_file());
        let file = if is_special || is_descriptor(&target) {
            File::options().append(true).open(&target)?
        } else {
            let draft = self.draft.insert(Draft::beside(target)?);
            self.console.files().drafts.push(draft.path.to_path_buf());
            draft.file.try_clone()?
        };
        self.is_terminal = file.is_terminal();
        self.sink = Box::new(file);
        Ok(())
    }

    /// Ends the output of a run that came to `exit`, and returns that. The file is put in place
    /// unless the input was cut short, or it is itself an input and the job was not wholly done.
    pub(crate) fn finish(mut self, exit: Exit) -> anyhow::Result<Exit> {
        self.flush()?;
        let Some(draft) = self.draft.take() else { return Ok(exit) };
        let (console, name) = (&self.console, &self.name);
        let is_input = console.is_input(&draft.target);
        if console.monitor().is_cancelled() || console.is_output_withheld() {
            console.say(format_args!(
                "{name} is not written, as the run did not get through its input"
            ));
        } else if is_input && console.settle(exit) >= Exit::Incomplete {
            console.say(format_args!("{name} is left as it was, as not all of it was answered"));
        } else {
            draft.publish(is_input).with_context(|| format!("can't write to {name}"))?;
        }
        Ok(exit)
    }

    fn send(&mut self, bytes: &[u8]) -> io::Result<()> {
        let mut send = || self.sink.write_all(bytes).and_then(|()| self.sink.flush());
        let sent = if self.is_terminal { self.console.progress().suspend(send) } else { send() };
        sent.map_err(|error| {
            self.console.fail_output(&error);
            io::Error::new(error.kind(), format!("can't write to {}: {error}", self.name))
        })
    }

    /// Sends the first `length` bytes of the buffer.
    fn drain(&mut self, length: usize) -> io::Result<()> {
        let mut buffer = std::mem::take(&mut self.buffer);
        self.send(&buffer[..length])?;
        buffer.drain(..length);
        self.buffer = buffer;
        Ok(())
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.buffer.is_empty() && bytes.len() >= BUFFER_BYTES {
            self.send(bytes)?;
        } else {
            self.buffer.extend_from_slice(bytes);
            if self.buffer.len() >= BUFFER_BYTES {
                // Whole lines go out, so that a run that is killed leaves no half of one.
                let last_line_end = memchr::memrchr(b'\n', &self.buffer);
                self.drain(last_line_end.map_or(self.buffer.len(), |end| end + 1))?;
            }
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        if self.buffer.is_empty() { Ok(()) } else { self.drain(self.buffer.len()) }
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        // The run is already ending with an error, and what it did finish is still of use.
        self.flush().ok();
    }
}

impl Draft {
    fn beside(target: PathBuf) -> io::Result<Self> {
        // A rename would ignore that the old file is write-protected.
        let old_permissions = match File::options().write(true).open(&target) {
            Ok(old) => Some(old.metadata()?.permissions()),
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };
        let folder = target.parent().unwrap_or(Path::new(""));
        // Opened here, it gets the usual permissions and not those of a private temporary file.
        let draft = tempfile::Builder::new()
            .prefix(".dlxs-")
            .make_in(folder, |path| File::create_new(path));
        let (file, path) = draft?.into_parts();
        if let Some(permissions) = old_permissions {
            file.set_permissions(permissions)?;
        }
        Ok(Self { file, path, target })
    }

    fn publish(self, replaces_input: bool) -> io::Result<()> {
        // Results can be made again after a power cut, but not without their input.
        if replaces_input {
            self.file.sync_all()?;
        }
        Ok(self.path.persist(self.target)?)
    }
}

/// The path that a write to `path` would reach, whether or not a file is there.
fn follow_links(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        match fs::read_link(&path) {
            Ok(link) if !is_descriptor(&path) => path = path.parent().unwrap_or(&path).join(link),
            _ => break,
        }
    }
    path
}

fn is_descriptor(path: &Path) -> bool {
    ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"].iter().any(|start| path.starts_with(start))
}
