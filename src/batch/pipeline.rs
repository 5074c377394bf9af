//! The threads that read, work and deliver.

use std::sync::Mutex;

use super::sizer::Sizer;
use super::window::Window;
use crate::engines::Solver;
use crate::search::{Team, with_team};

/// Enough puzzles that the lane engine spends little of its time draining.
pub(crate) const FULL_CHUNK: usize = 4096;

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
    sizer: Sizer,
}

impl Pipeline {
    /// A pipeline with the threads and settings of `solver`.
    pub fn new(solver: &Solver) -> Self {
        let sizer = Sizer { size: 1, most: FULL_CHUNK, is_timed: solver.may_read_clock() };
        Self { workers: solver.workers().collect(), sizer }
    }

    /// Sets the number of items asked for at first (1 by default), and at most (4096). In
    /// between, it follows the time that the work takes. With one thread and no timeout, no clock
    /// is read, and it grows by a quarter with each chunk.
    #[must_use]
    pub fn chunk_sizes(self, first: usize, most: usize) -> Self {
        let most = most.max(1);
        Self { sizer: Sizer { size: first.clamp(1, most), most, ..self.sizer }, ..self }
    }

    /// Sizes chunks by the clock on one thread too, for someone who watches slow results arrive.
    #[must_use]
    pub fn timed(self) -> Self {
        Self { sizer: Sizer { is_timed: true, ..self.sizer }, ..self }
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
        let source = Mutex::new(Source { read, chunks_read: 0, end: None });
        let window = Window::new(CHUNKS_PER_THREAD * self.workers.len(), deliver);
        let serve = |mut solver: Solver, mut sizer: Sizer, recruit: &mut dyn FnMut()| {
            let _closing = CloseOnDrop(&window);
            while let Some(mut chunk) = window.borrow()
                && let Some(mut source) = source.lock().ok().filter(|it| it.end.is_none())
            {
                let items = match (source.read)(&mut chunk, sizer.size) {
                    Ok(items @ 1..) => items,
                    end => return source.end = Some(end.map(drop)),
                };
                let (number, place) = (source.chunks_read, solver.enqueue(source.chunks_read));
                source.chunks_read += 1;
                drop(source);
                recruit();
                sizer.follow(items, || work(&mut solver, &mut chunk));
                drop(place);
                window.finish(number, chunk);
            }
        };
        with_team(|team| staff(team, self.workers, self.sizer, &serve));
        window.into_result()?;
        source.into_inner().ok().and_then(|source| source.end).unwrap_or(Ok(()))
    }
}

struct Source<R, E> {
    read: R,
    chunks_read: u64,
    end: Option<Result<(), E>>,
}

/// Has one of the solvers serve until the stream ends. It recruits a thread for the next one once
/// it has a chunk, so that a short input starts few threads.
fn staff<'scope>(
    team: Team<'scope, '_>,
    mut solvers: Vec<Solver>,
    sizer: Sizer,
    serve: &'scope (impl Fn(Solver, Sizer, &mut dyn FnMut()) + Sync),
) {
    let Some(solver) = solvers.pop() else { return };
    serve(solver, sizer, &mut || {
        let others = std::mem::take(&mut solvers);
        if !others.is_empty() {
            team.spawn(move || staff(team, others, sizer, serve));
        }
    });
}

/// When one thread leaves, even by a panic, the others must not wait for its chunk.
struct CloseOnDrop<'a, C, D, E>(&'a Window<C, D, E>);

impl<C, D, E> Drop for CloseOnDrop<'_, C, D, E> {
    fn drop(&mut self) {
        self.0.close();
    }
}
