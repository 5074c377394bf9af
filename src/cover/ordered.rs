//! Enumerating on many threads, in the order of one thread, in bounded memory.
//!
//! Threads take the tree's cubes in order, as they fall idle. Each cube gets a bounded channel
//! for its solutions, and the caller reads these channels in the order of their cubes. A thread
//! that is too far ahead of the caller waits.

use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};

use super::board::Board;
use super::branching::Rule;
use super::solutions::{Pause, advance};
use super::split::Splitter;
use super::tuning;
use super::walk::{Cube, Walk};
use crate::search::{Budget, Count, Stop, unpoisoned, with_team};

#[derive(Debug, Default)]
struct Batch {
    /// The solutions, end to end.
    options: Vec<usize>,
    lengths: Vec<usize>,
    /// Why the search ended after these solutions, if it was cut short.
    stop: Option<Stop>,
}

/// Makes a board for one thread.
type NewBoard<'a> = &'a (dyn Fn() -> Box<dyn Board> + Sync);

/// Hands out the cubes, and tells the caller where their solutions will arrive.
struct Source {
    splitter: Splitter,
    channels: SyncSender<Receiver<Batch>>,
}

/// Shows `visit` every solution, until it breaks. `None` means that no thread could be started.
pub(super) fn for_each(
    board: NewBoard<'_>,
    threads: usize,
    budget: &Budget,
    visit: &mut dyn FnMut(&[usize]) -> ControlFlow<()>,
) -> Option<Count> {
    let splitter = Splitter::whole(board(), &[], tuning::CUBES_PER_THREAD * threads as u64);
    let (channels, in_order) = sync_channel(tuning::CUBES_AHEAD * threads);
    let source = Mutex::new(Some(Source { splitter, channels }));
    let (progress, abandoned) = Default::default();
    let shared = Shared { board, budget, source, progress, abandoned };
    with_team(|team| {
        let spawn = |_: &usize| team.spawn(|| _ = shared.search_cubes());
        // The threads are waited for even if `visit` panics, so they must be told to end.
        let _guard = SetOnDrop(&shared.abandoned);
        ((0..threads).take_while(spawn).count() > 0).then(|| read(in_order, budget, visit))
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
struct Shared<'a> {
    board: NewBoard<'a>,
    budget: &'a Budget,
    source: Mutex<Option<Source>>,
    /// The solutions found, and the share of the tree searched.
    progress: Mutex<(u64, f64)>,
    /// Whether the caller has stopped reading.
    abandoned: AtomicBool,
}

impl Shared<'_> {
    fn search_cubes(&self) -> Option<()> {
        let mut walk = None;
        loop {
            let (cube, batches) = next_cube(&self.source, self.budget)?;
            let walk = walk.get_or_insert_with(|| Walk::new((self.board)(), Rule::Fewest));
            walk.start(&cube.assumptions);
            let outcome = self.search_cube(walk, cube.share, &batches);
            self.budget.monitor().record(walk.board.name(), walk.work());
            outcome?;
        }
    }

    /// Sends the solutions of one cube. `None` means that the listing is over.
    fn search_cube(&self, walk: &mut Walk, share: f64, batches: &SyncSender<Batch>) -> Option<()> {
        let mut reported = 0.0;
        loop {
            let (batch, finished) = self.next_batch(walk)?;
            let done = if finished { 1.0 } else { walk.share_done() };
            self.report(batch.lengths.len(), (done - reported) * share);
            reported = done;
            let stopped = batch.stop.is_some();
            if stopped || !batch.lengths.is_empty() {
                batches.send(batch).ok().filter(|()| !stopped)?;
            }
            if finished {
                return Some(());
            }
        }
    }

    /// Searches on for a while, and says whether the cube is finished.
    fn next_batch(&self, walk: &mut Walk) -> Option<(Batch, bool)> {
        let (mut batch, mut checks) = (Batch::default(), 0);
        while batch.options.len() < tuning::BATCH_OPTIONS
            && checks < tuning::CHECKS_PER_BATCH
            && batch.stop.is_none()
        {
            match advance(walk) {
                Pause::Solution => {
                    let before = batch.options.len();
                    batch.options.extend(walk.taken().map(|option| option as usize));
                    batch.options[before..].sort_unstable();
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

/// The next cube, and the channel for its solutions. After the last, it drops the source, which
/// tells the caller that no more will come.
fn next_cube(source: &Mutex<Option<Source>>, budget: &Budget) -> Option<(Cube, SyncSender<Batch>)> {
    let mut slot = unpoisoned(source.lock());
    let mut source = slot.take()?;
    let next = source.splitter.next_cube(budget).transpose()?;
    let (sender, receiver) = sync_channel(tuning::BATCHES_AHEAD);
    source.channels.send(receiver).ok()?;
    match next {
        Ok(cube) => {
            *slot = Some(source);
            Some((cube, sender))
        }
        Err(stop) => {
            sender.send(Batch { stop: Some(stop), ..Batch::default() }).ok()?;
            None
        }
    }
}
