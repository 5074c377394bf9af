//! Sudoku on Dancing Links: encode, search, decode.

mod encoding;

use std::ops::ControlFlow;

use super::{Job, Outcome};
use crate::cover::{Hunt, Links, Mark, Quota, Step, Walk};
use crate::search::{Budget, Count, Stop};
use crate::sudoku::Grid;
use encoding::Encoding;

/// The engine for every size and variant. It keeps the links of the last shape that it met.
#[derive(Debug, Default)]
pub(crate) struct Dlx {
    loaded: Option<Loaded>,
    hunt: Hunt,
}

/// A shape's matrix, and a puzzle on it.
#[derive(Debug)]
struct Loaded {
    encoding: Encoding,
    links: Links,
    premises: Vec<Step>,
}

impl Dlx {
    /// Does a job. Of [`Job::CountPart`] it heeds only the limit.
    pub(crate) fn run(
        &mut self,
        puzzle: &Grid,
        job: Job,
        budget: &Budget,
        _threads: usize,
    ) -> Outcome {
        self.run_within(puzzle, job, u64::MAX, budget).expect("no search takes 2^64 steps")
    }

    /// Does a job on one thread, or gives up after about `max_nodes` placements of a digit. Whether
    /// it does depends on its arguments alone.
    pub(crate) fn run_within(
        &mut self,
        puzzle: &Grid,
        job: Job,
        max_nodes: u64,
        budget: &Budget,
    ) -> Option<Outcome> {
        let Loaded { encoding, links, premises } = load(&mut self.loaded, puzzle);
        let quota = Quota { solutions: job.limit(), steps: max_nodes };
        let count = self.hunt.run(links, premises, quota, budget)?;
        let solution = (job.wants_solution() && count.at_least_u64() != Some(0))
            .then(|| encoding.decode(self.hunt.solution().iter().copied()));
        Some(Outcome { count, solution, guesses: self.hunt.work().guesses })
    }

    /// Shows `visit` the solutions in a fixed order, until it breaks, which counts as
    /// [`Stop::Limit`].
    pub(crate) fn for_each_solution(
        &mut self,
        puzzle: &Grid,
        budget: &Budget,
        visit: &mut dyn FnMut(Grid) -> ControlFlow<()>,
    ) -> Count {
        let Loaded { encoding, links, premises } = load(&mut self.loaded, puzzle);
        let (mut walk, mut found) = (Walk::<Mark>::default(), 0);
        walk.start(links, premises);
        loop {
            match walk.next_solution(links, budget) {
                Ok(true) => found += 1,
                end => return Count::new(found, end.err()),
            }
            if visit(encoding.decode(walk.taken())).is_break() {
                return Count::new(found, Some(Stop::Limit));
            }
        }
    }
}

fn load<'a>(slot: &'a mut Option<Loaded>, puzzle: &Grid) -> &'a mut Loaded {
    slot.take_if(|loaded| loaded.encoding.shape() != puzzle.shape());
    let loaded = slot.get_or_insert_with(|| {
        let encoding = Encoding::new(puzzle.shape());
        Loaded { links: Links::new(encoding.matrix().clone()), encoding, premises: Vec::new() }
    });
    loaded.encoding.premises(puzzle, &mut loaded.premises);
    loaded
}
