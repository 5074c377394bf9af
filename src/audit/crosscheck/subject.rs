//! The solver under test.

use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use super::question::{Question, Submission};
use super::{Error, Program};
use crate::audit::{Answer, Fault};
use crate::engines::{Engine, Solver, Status};
use crate::search::{Monitor, Stopwatch};
use crate::sudoku::Grid;

type Function<'a> = Box<dyn FnMut(&[Grid]) -> Vec<Answer> + 'a>;

/// The solver under test: a [`Program`], one of our engines, or a function.
pub struct Subject<'a>(Inner<'a>);

enum Inner<'a> {
    Program(Program),
    Engine(Box<Solver>),
    Function(Function<'a>),
}

impl<'a> Subject<'a> {
    /// One of our own engines, on one thread.
    pub fn engine(engine: Engine) -> Self {
        Self(Inner::Engine(Box::new(Solver::new().engine(engine).threads(1))))
    }

    /// A function that answers a batch of puzzles in order. Like a run of a program, each call
    /// should start afresh. A panic counts as a crash; a hang can't be stopped.
    pub fn function(solve: impl FnMut(&[Grid]) -> Vec<Answer> + 'a) -> Self {
        Self(Inner::Function(Box::new(solve)))
    }

    pub(super) fn takes_batches(&self) -> bool {
        !matches!(&self.0, Inner::Program(program) if program.is_one_per_run())
    }

    pub(super) fn run(
        &mut self,
        puzzles: &[Grid],
        question: Question,
        time_limit: Duration,
        monitor: &Monitor,
    ) -> Result<Submission, Error> {
        let start = Stopwatch::start();
        let (answers, breakdown) = match &mut self.0 {
            Inner::Program(program) => return program.run(puzzles, question, time_limit, monitor),
            Inner::Engine(solver) => {
                let limited = std::mem::take(&mut **solver).timeout(Some(time_limit));
                **solver = limited.monitor(monitor.clone());
                let answers = ask_engine(solver, puzzles, question)?;
                let hang = (answers.len() < puzzles.len()).then_some(Fault::Hang(time_limit));
                (answers, hang)
            }
            Inner::Function(solve) => match catch_unwind(AssertUnwindSafe(|| solve(puzzles))) {
                Ok(answers) => (answers, None),
                Err(panic) => {
                    let message = panic.downcast_ref::<String>().map(String::as_str);
                    let message = message.or(panic.downcast_ref::<&str>().copied());
                    (Vec::new(), Some(Fault::Crash(message.unwrap_or("a panic").to_owned())))
                }
            },
        };
        Ok(Submission { answers, breakdown, elapsed: start.elapsed() })
    }
}

/// The answers before the first search that was cut short.
fn ask_engine(
    solver: &mut Solver,
    puzzles: &[Grid],
    question: Question,
) -> Result<Vec<Answer>, Error> {
    let mut answers = Vec::new();
    // Only the lanes gain from a batch, and elsewhere each timeout in it would be waited for.
    let together = puzzles.iter().all(|puzzle| solver.suits_lanes(puzzle));
    let batches = puzzles.chunks(if together { puzzles.len().max(1) } else { 1 });
    for outcome in batches.flat_map(|batch| solver.run_batch(batch, question.job())) {
        let outcome = outcome?;
        answers.push(match (outcome.status(), outcome.solution()) {
            (Status::Unfinished(_), _) => break,
            (_, Some(solution)) => Answer::solution(solution.clone()),
            (_, None) => Answer::counted(outcome.count().clone()),
        });
    }
    Ok(answers)
}

impl From<Program> for Subject<'_> {
    fn from(program: Program) -> Self {
        Self(Inner::Program(program))
    }
}

impl fmt::Debug for Subject<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Inner::Program(program) => program.fmt(f),
            Inner::Engine(solver) => solver.fmt(f),
            Inner::Function(_) => f.write_str("Function"),
        }
    }
}
