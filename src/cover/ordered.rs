//! Enumerating on many threads, in the order of one thread, in bounded memory.
//!
//! Threads take the tree's pieces in order, as they fall idle. Each piece gets a bounded channel
//! for its solutions, and the caller reads these channels in the order of their pieces. A thread
//! that is too far ahead of the caller waits.

use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::thread;

use super::board::Board;
use super::engine::Plan;
use super::solutions::{Cursor, Pause};
use super::split::Splitter;
use super::walk::Piece;
use crate::search::{Budget, Count, Stop, unpoisoned};

const PIECES_PER_THREAD: u64 = 1024;

/// How many pieces, per thread, may be ahead of the caller.
const PIECES_AHEAD: usize = 8;

/// How many batches of a piece may wait for the caller.
const BATCHES_AHEAD: usize = 32;

/// A batch is sent when it has this many options,
const BATCH_OPTIONS: usize = 2048;

/// or after this many looks at the budget, so that rare solutions are not held back.
const CHECKS_PER_BATCH: u32 = 64;

#[derive(Debug, Default)]
struct Batch {
    /// The solutions, end to end.
    options: Vec<usize>,
    lengths: Vec<usize>,
    /// Why the search ended after these solutions, if it was cut short.
    stop: Option<Stop>,
}

/// Hands out the pieces, and tells the caller where their solutions will arrive.
struct Dealer {
    board: Box<dyn Board + Send>,
    splitter: Splitter,
    channels: SyncSender<Receiver<Batch>>,
}

/// Shows `visit` every solution, until it breaks. `None` means that no thread could be started.
pub(super) fn for_each(
    plan: Plan<'_>,
    budget: &Budget,
    visit: &mut dyn FnMut(&[usize]) -> ControlFlow<()>,
) -> Option<Count> {
    let mut board = plan.board();
    let splitter = Splitter::new(&mut *board, &[], PIECES_PER_THREAD * plan.threads() as u64);
    let (channels, in_order) = sync_channel(PIECES_AHEAD * plan.threads());
    let dealer = Mutex::new(Some(Dealer { board, splitter, channels }));
    let (progress, abandoned) = Default::default();
    let team = Team { plan, budget, dealer, progress, abandoned };
    thread::scope(|scope| {
        let work = || team.search_pieces();
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, work).ok();
        // Also if `visit` panics, the threads must end before the scope can.
        let _guard = SetOnDrop(&team.abandoned);
        ((0..plan.threads()).map_while(spawn).count() > 0).then(|| read(in_order, budget, visit))
    })
}

struct SetOnDrop<'a>(&'a AtomicBool);

impl Drop for SetOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

fn read(
    in_order: Receiver<Receiver<Batch>>,
    budget: &Budget,
    visit: &mut dyn FnMut(&[usize]) -> ControlFlow<()>,
) -> Count {
    let mut found = 0;
    for batch in in_order.into_iter().flatten() {
        let mut options = &batch.options[..];
        for &length in &batch.lengths {
            found += 1;
            if visit(&options[..length]).is_break() {
                return Count::new(found, Some(Stop::Limit));
            }
            options = &options[length..];
        }
        if let Some(stop) = batch.stop.or(budget.check().err()) {
            return Count::new(found, Some(stop));
        }
    }
    Count::new(found, None)
}

/// What the threads share.
struct Team<'a> {
    plan: Plan<'a>,
    budget: &'a Budget,
    dealer: Mutex<Option<Dealer>>,
    /// The solutions found, and the share of the tree searched.
    progress: Mutex<(u64, f64)>,
    /// Whether the caller has stopped reading.
    abandoned: AtomicBool,
}

impl Team<'_> {
    fn search_pieces(&self) -> Option<()> {
        let mut cursor = None;
        loop {
            let (piece, batches) = deal(&self.dealer, self.budget)?;
            let cursor = cursor.get_or_insert_with(|| Cursor::new(self.plan.board()));
            cursor.start(&piece.premises);
            let mut reported = 0.0;
            loop {
                let (batch, finished) = self.next_batch(cursor)?;
                let done = if finished { 1.0 } else { cursor.share_done() };
                self.report(batch.lengths.len(), (done - reported) * piece.share);
                reported = done;
                let stopped = batch.stop.is_some();
                if stopped || !batch.lengths.is_empty() {
                    batches.send(batch).ok().filter(|()| !stopped)?;
                }
                if finished {
                    break;
                }
            }
        }
    }

    /// Searches on for a while, and says whether the piece is finished.
    fn next_batch(&self, cursor: &mut Cursor) -> Option<(Batch, bool)> {
        let (mut batch, mut checks) = (Batch::default(), 0);
        while batch.options.len() < BATCH_OPTIONS
            && checks < CHECKS_PER_BATCH
            && batch.stop.is_none()
        {
            match cursor.advance() {
                Pause::Solution => {
                    let before = batch.options.len();
                    cursor.append_solution(&mut batch.options);
                    batch.lengths.push(batch.options.len() - before);
                }
                Pause::Check if self.abandoned.load(Relaxed) => return None,
                Pause::Check => (batch.stop, checks) = (self.budget.check().err(), checks + 1),
                Pause::Finished => return Some((batch, true)),
            }
        }
        Some((batch, false))
    }

    fn report(&self, found: usize, share: f64) {
        let mut progress = unpoisoned(self.progress.lock());
        *progress = (progress.0 + found as u64, progress.1 + share);
        self.budget.monitor().report(progress.0, Some(progress.1.min(1.0)));
    }
}

/// The next piece, and the channel for its solutions. After the last, it drops the dealer, which
/// tells the caller that no more will come.
fn deal(dealer: &Mutex<Option<Dealer>>, budget: &Budget) -> Option<(Piece, SyncSender<Batch>)> {
    let mut slot = unpoisoned(dealer.lock());
    let mut dealer = slot.take()?;
    let next = dealer.splitter.next_piece(&mut *dealer.board, budget).transpose()?;
    let (sender, receiver) = sync_channel(BATCHES_AHEAD);
    dealer.channels.send(receiver).ok()?;
    match next {
        Ok(piece) => {
            *slot = Some(dealer);
            Some((piece, sender))
        }
        Err(stop) => {
            sender.send(Batch { stop: Some(stop), ..Batch::default() }).ok()?;
            None
        }
    }
}
