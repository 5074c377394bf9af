//! Where results go: standard output, or a file that appears whole or not at all.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use flate2::Compression;
use flate2::write::GzEncoder;
use same_file::Handle;

use super::draft::{Draft, follow_links, is_descriptor};
use super::signals::pipe;
use super::{Console, Exit};

/// Writes of this size are not worth copying into the buffer.
const BUFFER_BYTES: usize = 32 << 10;

/// The endings of names that promise a format, with the formats that keep the promise.
const ENDINGS: &[(&str, &[&str])] = &[
    ("csv", &["csv"]),
    ("json", &["json", "jsonl"]),
    ("jsonl", &["json", "jsonl"]),
    ("ndjson", &["json", "jsonl"]),
    ("svg", &["svg"]),
];
/// The endings of formats that no command writes.
const FOREIGN_ENDINGS: &[&str] =
    &["parquet", "feather", "arrow", "npy", "npz", "xlsx", "pdf", "png", "zip", "bz2", "xz", "zst"];

/// The `--output` option.
#[derive(clap::Args, Debug)]
pub(crate) struct OutputArgs {
    /// Write to FILE, which appears only once the whole input is done; it may be the input. A
    /// name in .gz is compressed
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    pub(crate) output: Option<PathBuf>,
}

impl OutputArgs {
    /// Opens the output, for results that may be in any format.
    pub(crate) fn open(&self, console: &Console) -> anyhow::Result<Output> {
        self.warn_of_name(|ending| FOREIGN_ENDINGS.contains(&ending).then(String::new), console);
        Output::create(self.output.as_deref(), console)
    }

    /// Opens the output for the format of this name, and warns if the file's name says another.
    pub(crate) fn open_as(&self, format: &str, console: &Console) -> anyhow::Result<Output> {
        let mismatch = |ending: &str| {
            let is_kept = formats_for(ending)?.contains(&format);
            (!is_kept).then(|| format!(", but {format}; see --format"))
        };
        self.warn_of_name(mismatch, console);
        self.open(console)
    }

    /// Opens the output for another solver's format, which keeps no name's promise.
    pub(crate) fn open_for_solver(&self, console: &Console) -> anyhow::Result<Output> {
        self.warn_of_name(|ending| formats_for(ending).map(|_| String::new()), console);
        self.open(console)
    }

    /// Warns if `mismatch` finds fault with the ending of the file's name, and adds what it says.
    fn warn_of_name(&self, mismatch: impl FnOnce(&str) -> Option<String>, console: &Console) {
        let Some(path) = &self.output else { return };
        let ending = format_ending(path);
        if let Some(remark) = mismatch(&ending) {
            let name = path.display();
            console.say(format_args!("warning: the format of {name} will not be {ending}{remark}"));
        }
    }
}

/// The format that a file's name promises, if it is one that we know.
pub(super) fn promised_format(path: &Path) -> Option<&'static str> {
    formats_for(&format_ending(path))?.last().copied()
}

fn formats_for(ending: &str) -> Option<&'static [&'static str]> {
    ENDINGS.iter().find(|&&(known, _)| known == ending).map(|&(_, formats)| formats)
}

/// The ending of a file's name in lower case, apart from any `.gz`.
fn format_ending(path: &Path) -> String {
    let path = if is_gzip(path) { &path.with_extension("") } else { path };
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn is_gzip(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("gz"))
}

/// Buffered results. Call `flush` where they should show at once, and [`Output::finish`] at the
/// end. A failed write cancels the console's monitor; pass the error up, and a closed pipe ends
/// the run quietly.
pub(crate) struct Output {
    name: String,
    target: Target,
    is_terminal: bool,
    /// The most bytes in one write, unless a line is longer.
    write_size: usize,
    buffer: Vec<u8>,
    draft: Option<Draft>,
    console: Console,
}

enum Target {
    Stdout,
    File(File),
    Gzip(Box<GzEncoder<File>>),
}

impl Output {
    /// Output to the file at `path`, or to standard output if that is `None` or `-`. It refuses
    /// to append to one of the run's inputs, which would then never end.
    pub(crate) fn create(path: Option<&Path>, console: &Console) -> anyhow::Result<Self> {
        let mut output = Self {
            name: "standard output".to_owned(),
            target: Target::Stdout,
            is_terminal: io::stdout().is_terminal(),
            write_size: usize::MAX,
            buffer: Vec::new(),
            draft: None,
            console: console.clone(),
        };
        if let Some(path) = path.filter(|&path| path != Path::new("-")) {
            output.name = path.display().to_string();
            output.redirect(path).with_context(|| format!("can't write to {}", output.name))?;
        }
        let file = match &output.target {
            Target::Stdout => Handle::stdout().and_then(|stdout| stdout.as_file().try_clone()).ok(),
            Target::File(file) => file.try_clone().ok(),
            Target::Gzip(_) => None,
        };
        if let Some(file) = file {
            let is_pipe;
            (output.write_size, is_pipe) = pipe::write_size(&file);
            console.files().pipes.extend(is_pipe.then_some(file));
        }
        let written = match (&output.target, path) {
            (Target::Stdout, _) => Handle::stdout().ok(),
            (_, path) => path.filter(|_| output.draft.is_none()).and_then(regular_file),
        };
        let is_regular = |file: &Handle| file.as_file().metadata().is_ok_and(|it| it.is_file());
        ensure!(
            !written.is_some_and(|file| is_regular(&file) && console.is_input(&file)),
            "{} is also an input; to replace a file with its results, use -o FILE",
            output.name
        );
        Ok(output)
    }

    /// Whether finishing would replace one of the run's inputs.
    pub(crate) fn replaces_input(&self) -> bool {
        let old = self.draft.as_ref().and_then(|draft| regular_file(&draft.target));
        old.is_some_and(|file| self.console.is_input(&file))
    }

    /// Whether the results are kept only if the run gets through its input.
    pub(crate) fn is_draft(&self) -> bool {
        self.draft.is_some()
    }

    fn redirect(&mut self, path: &Path) -> io::Result<()> {
        let target = follow_links(path);
        if ["/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"].map(Path::new).contains(&&*target) {
            return Ok(());
        }
        // A device, a pipe or a file that the shell has opened can't be replaced, only written.
        let is_special = fs::metadata(&target).is_ok_and(|metadata| !metadata.is_file());
        let file = if is_special || is_descriptor(&target) {
            self.console.blocking(|| File::options().append(true).open(&target))?
        } else {
            // The list stays locked, so that a forced exit can't come before the draft is on it.
            let mut files = self.console.files();
            let draft = self.draft.insert(Draft::beside(target)?);
            files.drafts.push(draft.path.to_path_buf());
            draft.file.try_clone()?
        };
        self.is_terminal = file.is_terminal();
        self.target = match is_gzip(path) {
            // Higher levels would take many times as long as the solving.
            true => Target::Gzip(Box::new(GzEncoder::new(file, Compression::fast()))),
            false => Target::File(file),
        };
        Ok(())
    }

    /// Ends the output of a run that came to `exit`, and returns that. The file is put in place
    /// unless the input was cut short, or it is itself an input and the job was not wholly done.
    pub(crate) fn finish(mut self, exit: Exit) -> anyhow::Result<Exit> {
        self.flush()?;
        let is_input = self.replaces_input();
        let (console, name) = (&self.console, &self.name);
        if let Target::Gzip(encoder) = &mut self.target {
            encoder.try_finish().with_context(|| format!("can't write to {name}"))?;
        }
        let Some(draft) = self.draft.take() else { return Ok(exit) };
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

    /// Sends bytes in pieces that end with a line, since the run may be ended between any two.
    fn send(&mut self, mut bytes: &[u8]) -> io::Result<()> {
        while bytes.len() > self.write_size {
            let end = memchr::memrchr(b'\n', &bytes[..self.write_size]);
            let Some(end) = end.or_else(|| memchr::memchr(b'\n', bytes)) else { break };
            self.send_piece(&bytes[..=end])?;
            bytes = &bytes[end + 1..];
        }
        self.send_piece(bytes)
    }

    fn send_piece(&mut self, bytes: &[u8]) -> io::Result<()> {
        let write = || match &mut self.target {
            Target::Stdout => io::stdout().write_all(bytes).and_then(|()| io::stdout().flush()),
            Target::File(file) => file.write_all(bytes),
            Target::Gzip(encoder) => encoder.write_all(bytes),
        };
        let send = || self.console.blocking(write);
        let sent = self.console.writing(|| match self.is_terminal {
            true => self.console.progress().suspend(send),
            false => send(),
        });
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
        if self.buffer.is_empty() && bytes.len() >= BUFFER_BYTES && bytes.ends_with(b"\n") {
            self.send(bytes)?;
        } else {
            self.buffer.extend_from_slice(bytes);
            if self.buffer.len() >= BUFFER_BYTES {
                // Whole lines go out, so that a run that is killed leaves no half of one.
                let start = self.buffer.len() - bytes.len();
                if let Some(end) = memchr::memrchr(b'\n', bytes) {
                    self.drain(start + end + 1)?;
                }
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

/// The file at `path`, unless it is one that opening could wait for.
fn regular_file(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}
