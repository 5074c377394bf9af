//! The text that has arrived and is not yet used up.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Seek, SeekFrom};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::time::Duration;

use super::cursor::{Cursor, End, MAX_RECORD};
use crate::search::spawn_detached;
use crate::text;

/// Bytes asked for at a time: few enough to stay in the processor's cache.
const READ: usize = 1 << 17;
/// The usual capacity of a pipe.
const BLOCK: usize = 1 << 16;
const BLOCKS_AHEAD: usize = 32;
const STOP_CHECK_EVERY: Duration = Duration::from_millis(50);

enum Input {
    Stored(Box<dyn Read + Send>),
    /// `Read` can't say whether it would block, so a thread does the blocking. An empty block is
    /// the end, so that a thread that has died can't pass for it.
    Stream(Receiver<io::Result<Vec<u8>>>),
}

pub(crate) struct Window {
    input: Input,
    /// The input, if its text can be read at any offset.
    pub(crate) file: Option<Arc<File>>,
    pub(crate) is_stopped: Box<dyn Fn() -> bool + Send>,
    pub(crate) read_length: usize,
    buffer: Vec<u8>,
    /// The unused text is `buffer[start..end]`, and begins on `line`, at `offset` in the input.
    start: usize,
    end: usize,
    line: u64,
    offset: u64,
    /// How the input ended, once it has.
    ending: Option<io::Result<()>>,
}

impl Window {
    /// A window on an input that never keeps its reader waiting.
    pub(crate) fn on_stored(input: impl Read + Send + 'static) -> Self {
        // Through a box, the decoders are compiled once for all kinds of input.
        let input: Box<dyn Read + Send> = Box::new(input);
        Self::new(text::open(input).map(|text| Input::Stored(Box::new(text))))
    }

    /// A window on a regular file, from where that stands.
    pub(crate) fn on_file(file: File) -> Self {
        let (file, mut start) = (Arc::new(file), [0; 2]);
        let offset = (&*file).stream_position().unwrap_or(u64::MAX);
        let is_verbatim = read_at(&file, &mut start, offset) == 2 && text::is_verbatim(start);
        let window = Self::on_stored(file.clone());
        if is_verbatim { Self { file: Some(file), offset, ..window } } else { window }
    }

    /// A window on an input that may keep its reader waiting.
    pub(crate) fn on_stream(mut input: impl Read + Send + 'static) -> Self {
        let (sender, blocks) = mpsc::sync_channel(BLOCKS_AHEAD);
        let thread = spawn_detached(move || {
            forward(&mut input, &sender).unwrap_or_else(|error| _ = sender.send(Err(error)))
        });
        Self::new(thread.map(|()| Input::Stream(blocks)))
    }

    fn new(input: io::Result<Input>) -> Self {
        let (input, ending) = match input {
            Ok(input) => (input, None),
            Err(error) => (Input::Stored(Box::new(io::empty())), Some(Err(error))),
        };
        let (is_stopped, buffer) = (Box::new(|| false), Vec::new());
        let (file, start, end, offset) = Default::default();
        Self {
            input,
            file,
            is_stopped,
            read_length: READ,
            buffer,
            start,
            end,
            line: 1,
            offset,
            ending,
        }
    }

    /// A cursor at the first unused byte. It never sees more than [`MAX_RECORD`] bytes, so that
    /// what is read does not depend on how much has arrived.
    pub(crate) fn cursor(&self) -> Cursor<'_> {
        let text = &self.buffer[self.start..self.end];
        let end = match self.ending {
            _ if text.len() > MAX_RECORD => End::Clipped,
            Some(Ok(())) => End::Final,
            Some(Err(_)) => End::Clipped,
            None => End::Open,
        };
        Cursor::new(&text[..text.len().min(MAX_RECORD)], self.line, end)
    }

    /// Uses up the text before a cursor's [`position`](Cursor::position).
    pub(crate) fn consume(&mut self, (length, line): (usize, u64)) {
        self.start += length;
        (self.line, self.offset) = (line, self.offset + length as u64);
    }

    pub(crate) fn offset(&self) -> u64 {
        self.offset
    }

    /// As much of the next `length` bytes as has arrived.
    pub(crate) fn ready(&mut self, length: usize) -> &[u8] {
        while self.end - self.start < length && self.ending.is_none() && self.extend(false) {}
        &self.buffer[self.start..self.end.min(self.start + length)]
    }

    /// Moves to a place in the file or, in any other input, puts back the text from that place on.
    pub(crate) fn go_to(&mut self, offset: u64, line: u64, used: &[u8]) {
        if let Some(mut file) = self.file.clone() {
            self.ending = file.seek(SeekFrom::Start(offset)).err().map(Err);
            (self.input, self.end) = (Input::Stored(Box::new(file)), 0);
        } else {
            self.buffer.splice(..self.start, used.iter().copied());
            self.end = self.end - self.start + used.len();
        }
        (self.start, self.offset, self.line) = (0, offset, line);
    }

    /// The error that cut the text short, if that is why a cursor is clipped.
    pub(crate) fn take_error(&mut self) -> Option<io::Error> {
        self.ending.take_if(|end| end.is_err() && self.end - self.start <= MAX_RECORD)?.err()
    }

    /// Reads on. Returns false if nothing is ready and `wait` is not set.
    pub(crate) fn extend(&mut self, wait: bool) -> bool {
        self.buffer.copy_within(self.start..self.end, 0);
        (self.start, self.end) = (0, self.end - self.start);
        let (held, goal) = (self.end, self.end + self.read_length);
        // Taking all that is ready saves parsing a long record anew for each of its pieces.
        while self.end < goal && self.ending.is_none() {
            let wait = wait && self.end == held;
            match self.read(goal, if wait { STOP_CHECK_EVERY } else { Duration::ZERO }) {
                None if wait => {}
                None => break,
                Some(Ok(0)) => self.ending = Some(Ok(())),
                Some(Ok(length)) => self.end += length,
                Some(Err(error)) if error.kind() == ErrorKind::Interrupted => {}
                Some(Err(error)) => self.ending = Some(Err(error)),
            }
        }
        self.end > held || self.ending.is_some()
    }

    /// Adds to the buffer, unless nothing comes in time.
    fn read(&mut self, goal: usize, timeout: Duration) -> Option<io::Result<usize>> {
        Some(match &mut self.input {
            _ if (self.is_stopped)() => Err(io::Error::other("the run was cancelled")),
            Input::Stored(input) => {
                self.buffer.resize(goal.max(self.buffer.len()), 0);
                input.read(&mut self.buffer[self.end..goal])
            }
            Input::Stream(blocks) => match blocks.recv_timeout(timeout) {
                Ok(block) => block.map(|block| {
                    self.buffer.truncate(self.end);
                    self.buffer.extend_from_slice(&block);
                    block.len()
                }),
                Err(RecvTimeoutError::Timeout) => return None,
                Err(RecvTimeoutError::Disconnected) => Err(io::Error::other("the input broke off")),
            },
        })
    }
}

/// Sends an input's text in blocks, until it ends or nobody listens.
fn forward(input: &mut dyn Read, blocks: &SyncSender<io::Result<Vec<u8>>>) -> io::Result<()> {
    let (mut text, mut buffer) = (text::open(input)?, vec![0; BLOCK]);
    loop {
        let length = match text.read(&mut buffer) {
            Err(error) if error.kind() == ErrorKind::Interrupted => continue,
            result => result?,
        };
        if blocks.send(Ok(buffer[..length].to_vec())).is_err() || length == 0 {
            return Ok(());
        }
    }
}

/// Reads at an offset, and leaves the file's position alone. It reads nothing where it can't.
#[cfg_attr(not(unix), allow(unused_variables))]
pub(crate) fn read_at(file: &File, buffer: &mut [u8], offset: u64) -> usize {
    #[cfg(not(unix))]
    return 0;
    #[cfg(unix)]
    std::os::unix::fs::FileExt::read_at(file, buffer, offset).unwrap_or(0)
}
