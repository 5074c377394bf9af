//! Reading a stream without waiting for it.
//!
//! `Read` can't say whether it would block, so a thread of its own does the blocking.

use std::io::{self, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender, TryRecvError};
use std::thread;
use std::time::Duration;

/// The usual capacity of a pipe.
const BLOCK: usize = 1 << 16;
const BLOCKS_AHEAD: usize = 32;

/// Whether a [`Pipe`] may wait for data. It is shared because decoders hide the pipe they wrap.
#[derive(Clone, Default)]
pub(super) struct Patience(Arc<AtomicBool>, Arc<std::sync::Mutex<Option<Stop>>>);

pub(crate) type Stop = Box<dyn Fn() -> bool + Send>;

impl Patience {
    pub(super) fn stop_when(&self, test: Stop) {
        *self.1.lock().unwrap() = Some(test);
    }

    pub(super) fn check(&self) -> io::Result<()> {
        let is_stopped = self.1.lock().unwrap().as_ref().is_some_and(|test| test());
        if is_stopped { Err(io::Error::other("the run was cancelled")) } else { Ok(()) }
    }

    pub(super) fn set(&self, wait: bool) {
        self.0.store(wait, Ordering::Relaxed);
    }
}

/// A stream that fails with `WouldBlock` when it has nothing ready and may not wait.
pub(super) struct Pipe {
    /// An empty block is the end, so that a thread that has died can't pass for it.
    blocks: Receiver<io::Result<Vec<u8>>>,
    block: io::Cursor<Vec<u8>>,
    has_ended: bool,
    patience: Patience,
}

impl Pipe {
    pub(super) fn new(input: impl Read + Send + 'static, patience: Patience) -> Self {
        let (sender, blocks) = mpsc::sync_channel(BLOCKS_AHEAD);
        let report = sender.clone();
        if let Err(error) = thread::Builder::new().spawn(move || forward(input, &sender)) {
            let _ = report.send(Err(error));
        }
        Self { blocks, block: io::Cursor::default(), has_ended: false, patience }
    }
}

impl Read for Pipe {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if !self.has_ended && self.block.position() == self.block.get_ref().len() as u64 {
            let next = match self.blocks.try_recv() {
                Err(TryRecvError::Empty) if !self.patience.0.load(Ordering::Relaxed) => {
                    return Err(io::ErrorKind::WouldBlock.into());
                }
                Err(_) => loop {
                    match self.blocks.recv_timeout(Duration::from_millis(50)) {
                        Ok(block) => break block,
                        Err(RecvTimeoutError::Timeout) => self.patience.check()?,
                        Err(_) => return Err(io::Error::other("the input broke off")),
                    }
                },
                Ok(block) => block,
            };
            self.block = io::Cursor::new(next?);
            self.has_ended = self.block.get_ref().is_empty();
        }
        self.block.read(buffer)
    }
}

/// Sends blocks until the input ends or fails, or nobody listens.
fn forward(mut input: impl Read, blocks: &SyncSender<io::Result<Vec<u8>>>) {
    let mut buffer = vec![0; BLOCK];
    loop {
        let block = match input.read(&mut buffer) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            // From a pipe, this kind only ever means that nothing is ready yet.
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => Err(io::Error::other(error)),
            result => result.map(|length| buffer[..length].to_vec()),
        };
        let goes_on = block.as_ref().is_ok_and(|block| !block.is_empty());
        if blocks.send(block).is_err() || !goes_on {
            return;
        }
    }
}
