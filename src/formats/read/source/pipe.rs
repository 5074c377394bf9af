//! Reading a stream without waiting for it.
//!
//! `Read` can't say whether it would block, so a thread of its own does the blocking.

use std::io::{self, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, SyncSender, TryRecvError};
use std::thread;

/// The usual capacity of a pipe.
const BLOCK: usize = 1 << 16;
const BLOCKS_AHEAD: usize = 32;

/// Whether a [`Pipe`] may wait for data. It is shared because decoders hide the pipe they wrap.
#[derive(Clone, Default)]
pub(super) struct Patience(Arc<AtomicBool>);

impl Patience {
    pub(super) fn set(&self, wait: bool) {
        self.0.store(wait, Ordering::Relaxed);
    }
}

/// A stream that fails with `WouldBlock` when it has nothing ready and may not wait.
pub(super) struct Pipe {
    blocks: Receiver<io::Result<Vec<u8>>>,
    block: io::Cursor<Vec<u8>>,
    patience: Patience,
}

impl Pipe {
    pub(super) fn new(input: impl Read + Send + 'static, patience: Patience) -> Self {
        let (sender, blocks) = mpsc::sync_channel(BLOCKS_AHEAD);
        let report = sender.clone();
        if let Err(error) = thread::Builder::new().spawn(move || forward(input, &sender)) {
            let _ = report.send(Err(error));
        }
        Self { blocks, block: io::Cursor::default(), patience }
    }
}

impl Read for Pipe {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.block.position() == self.block.get_ref().len() as u64 {
            let next = match self.blocks.try_recv() {
                Err(TryRecvError::Empty) if !self.patience.0.load(Ordering::Relaxed) => {
                    return Err(io::ErrorKind::WouldBlock.into());
                }
                Err(_) => self.blocks.recv().unwrap_or(Ok(Vec::new())),
                Ok(block) => block,
            };
            self.block = io::Cursor::new(next?);
        }
        self.block.read(buffer)
    }
}

/// Sends blocks until the input ends or fails, or nobody listens.
fn forward(mut input: impl Read, blocks: &SyncSender<io::Result<Vec<u8>>>) {
    let mut buffer = vec![0; BLOCK];
    loop {
        let block = match input.read(&mut buffer) {
            Ok(0) => return,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            result => result.map(|length| buffer[..length].to_vec()),
        };
        let failed = block.is_err();
        if blocks.send(block).is_err() || failed {
            return;
        }
    }
}
