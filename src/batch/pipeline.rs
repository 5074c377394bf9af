//! The threads that read, work and deliver.

use std::sync::Mutex;
use std::thread::{self, Scope};
use std::time::Instant;
use std::vec;

use super::pace::Pace;
use super::window::Window;
use crate::engines::{Place, Solver};

/// Enough puzzles that the lane engine spends little of its time draining.
const FULL_CHUNK: usize = 4096;

/// One chunk to work on, and one that may wait for a slower thread's.
const CHUNKS_PER_THREAD: usize = 2;

/// Runs a stream of work on a solver's threads, in order and in bounded memory.
///
/// ```
/// use dlxs::batch::Pipeline;
/// use dlxs::{Grid, Job, Solver};
///
/// #[derive(Default)]
/// struct Chunk {
///     puzzles: Vec<Grid>,
///     counts: Vec<String>,
/// }
///
/// let mut lines = ["12343412........", "11..............", "1234341221434321"].into_iter();
/// let mut counts = Vec::new();
/// Pipeline::new(&Solver::new()).run(
///     |chunk: &mut Chunk, wanted| {
///         chunk.puzzles = lines.by_ref().take(wanted).map(str::parse).collect::<Result<_, _>>()?;
///         Ok::<_, dlxs::GridError>(chunk.puzzles.len())
///     },
///     |solver, chunk| {
///         let outcomes = solver.run_batch(&chunk.puzzles, Job::Count).into_iter().flatten();
///         chunk.counts = outcomes.map(|outcome| outcome.count().to_string()).collect();
///     },
///     |chunk| Ok(counts.append(&mut chunk.counts)),
/// )?;
/// assert_eq!(counts, ["4", "0", "1"]);
/// # Ok::<(), dlxs::GridError>(())
/// ```
#[derive(Debug)]
pub struct Pipeline {
    workers: Vec<Solver>,
    pace: Pace,
}

impl Pipeline {
    /// A pipeline with the threads and settings of `solver`.
    pub fn new(solver: &Solver) -> Self {
        Self { workers: solver.workers().collect(), pace: Pace::new(1, FULL_CHUNK) }
    }

    /// Sets the number of items asked for at first (1 by default), and at most (4096). In
    /// between, it follows the time that the work takes.
    #[must_use]
    pub fn chunk_sizes(self, first: usize, most: usize) -> Self {
        Self { pace: Pace::new(first, most), ..self }
    }

    /// Runs until `read` has no more, or `read` or `deliver` fails. Chunks are reused as they
    /// are, so that their buffers need no new allocation.
    ///
    /// - `read` refills a chunk with up to the given number of items, and returns how many it
    ///   put there; 0 is the end. If it fails, the earlier chunks are still delivered.
    /// - `work` runs on many chunks at once, each with a solver of its own.
    /// - `deliver` sees the chunks one at a time, in the order in which they were read.
    ///
    /// The caller's thread is one of the workers. Cancelling the solver's monitor ends the
    /// searches but not the stream: that is for `read` or `deliver` to do.
    pub fn run<C: Default + Send, E: Send>(
        self,
        read: impl FnMut(&mut C, usize) -> Result<usize, E> + Send,
        work: impl Fn(&mut Solver, &mut C) + Sync,
        deliver: impl FnMut(&mut C) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let stages = Stages {
            source: Mutex::new(Source { read, chunks_read: 0, end: None }),
            work,
            window: Window::new(CHUNKS_PER_THREAD * self.workers.len(), deliver),
        };
        thread::scope(|scope| stages.serve(scope, self.workers.into_iter(), self.pace));
        stages.window.into_result()?;
        stages.source.into_inner().ok().and_then(|source| source.end).unwrap_or(Ok(()))
    }
}

/// Reading, working and delivering, which the threads share.
struct Stages<C, R, W, D, E> {
    source: Mutex<Source<R, E>>,
    work: W,
    window: Window<C, D, E>,
}

struct Source<R, E> {
    read: R,
    chunks_read: u64,
    end: Option<Result<(), E>>,
}

/// What goes with a chunk that has been read.
struct Ticket {
    number: u64,
    items: usize,
    place: Place,
}

impl<C, R, W, D, E> Stages<C, R, W, D, E>
where
    C: Default + Send,
    R: FnMut(&mut C, usize) -> Result<usize, E> + Send,
    W: Fn(&mut Solver, &mut C) + Sync,
    D: FnMut(&mut C) -> Result<(), E> + Send,
    E: Send,
{
    /// Works with the first of `solvers` until the stream ends. A thread for the next one is
    /// started once this one has a chunk, so that a short input starts few threads.
    fn serve<'scope>(
        &'scope self,
        scope: &'scope Scope<'scope, '_>,
        mut solvers: vec::IntoIter<Solver>,
        mut pace: Pace,
    ) {
        let _closing = CloseOnDrop(&self.window);
        let Some(mut solver) = solvers.next() else { return };
        while let Some(mut chunk) = self.window.borrow() {
            let Some(Ticket { number, items, place }) =
                self.read(&mut chunk, pace.size(), &mut solver)
            else {
                return;
            };
            if solvers.len() > 0 {
                let others = std::mem::take(&mut solvers);
                // If the system has no thread to give, those that run do all the work.
                let helper = move || self.serve(scope, others, pace);
                thread::Builder::new().spawn_scoped(scope, helper).ok();
            }
            let start = Instant::now();
            (self.work)(&mut solver, &mut chunk);
            pace.record(items, start.elapsed());
            drop(place);
            self.window.finish(number, chunk);
        }
    }

    /// Refills `chunk` for `solver`, unless the stream has ended.
    fn read(&self, chunk: &mut C, wanted: usize, solver: &mut Solver) -> Option<Ticket> {
        let mut source = self.source.lock().ok().filter(|source| source.end.is_none())?;
        match (source.read)(chunk, wanted) {
            Ok(items @ 1..) => {
                let number = source.chunks_read;
                source.chunks_read += 1;
                Some(Ticket { number, items, place: solver.enqueue(number) })
            }
            end => {
                source.end = Some(end.map(drop));
                None
            }
        }
    }
}

/// When one thread leaves, even by a panic, the others must not wait for its chunk.
struct CloseOnDrop<'a, C, D, E>(&'a Window<C, D, E>);

impl<C, D, E> Drop for CloseOnDrop<'_, C, D, E> {
    fn drop(&mut self) {
        self.0.close();
    }
}
