//! Each [`Method`] as a search that takes turns.

use std::sync::Arc;

use crate::cover::board::Move;
use crate::cover::count::{Counter, Memory};
use crate::cover::learning::{Learner, Progress};
use crate::cover::matrix::Matrix;
use crate::cover::policy::{self, Engine, Method};
use crate::cover::restarts::Restarts;
use crate::cover::tuning;
use crate::cover::turn::{Resumable, Turn};
use crate::search::Work;

pub(in crate::cover) fn new_search(
    method: Method,
    engine: Engine,
    matrix: &Arc<Matrix>,
    memory: &Arc<Memory>,
) -> Box<dyn Resumable> {
    match method {
        Method::Restarts => Box::new(Restarts::new(matrix)),
        Method::HardestFirst => Box::new(Restarts::hardest_first(matrix)),
        Method::Walk(rule) => Box::new(Counter::new(policy::board(engine, matrix), rule, memory)),
        Method::Learning => {
            Box::new(Learning { matrix: matrix.clone(), learner: None, steps: 0, solution: None })
        }
    }
}

/// A new [`Learner`] for each start, since its clauses rest on its assumptions.
struct Learning {
    matrix: Arc<Matrix>,
    learner: Option<Learner>,
    /// The learner's steps that earlier turns have accounted for.
    steps: u64,
    solution: Option<Vec<u32>>,
}

impl Resumable for Learning {
    fn name(&self) -> &'static str {
        Engine::Learning.name()
    }

    fn start(&mut self, assumptions: &[Move]) {
        self.learner = Some(Learner::new(&self.matrix, assumptions));
        (self.steps, self.solution) = (0, None);
    }

    fn resume(&mut self, ticks: u64, enough: u64) -> Turn {
        let Some(learner) = &mut self.learner else { return Turn::default() };
        let conflicts = learner.work().conflicts;
        let end = learner.steps() + ticks.div_ceil(tuning::TICKS_PER_LEARNER_STEP);
        let (mut found, mut is_finished) = (0, false);
        while found < enough && !is_finished && learner.steps() < end {
            match learner.advance(end - learner.steps()) {
                Progress::Solution => {
                    self.solution.get_or_insert_with(|| learner.solution().collect());
                    found += 1;
                }
                Progress::Finished => is_finished = true,
                Progress::Paused => {}
            }
        }
        let steps = learner.steps() - std::mem::replace(&mut self.steps, learner.steps());
        let (ticks, steps) =
            (steps * tuning::TICKS_PER_LEARNER_STEP, learner.work().conflicts - conflicts);
        Turn { found: found.into(), is_finished, ticks, steps, ..Turn::default() }
    }

    fn solution(&self) -> Option<&[u32]> {
        self.solution.as_deref()
    }

    fn work(&self) -> Work {
        self.learner.as_ref().map(Learner::work).unwrap_or_default()
    }
}
