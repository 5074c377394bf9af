//! Running another solver, and finding its faults.

mod category;
mod error;
mod examiner;
mod process;
mod program;
mod question;
mod report;
mod session;
mod shrink;
mod subject;
mod suite;

use std::time::Duration;

pub use category::Category;
pub use error::Error;
use examiner::Examiner;
pub use program::Program;
use question::Question;
pub use report::{Failure, Report, Score};
use session::Session;
pub use subject::Subject;
use suite::Suite;

use super::Claims;
use crate::engines::Solver;
use crate::search::{Random, Stop};
use crate::sudoku::{Grid, Shape};

/// The caller's puzzles go to the subject in runs that grow from the first size to the second.
const RUN_SIZES: (usize, usize) = (512, 4096);

/// Runs a [`Subject`] on a built-in suite or on the caller's puzzles, judges its answers with a
/// solver of ours, and shrinks its failures.
///
/// ```
/// use dlxs::audit::{Answer, Crosscheck, Category, Subject};
/// use dlxs::{Grid, Job, Shape, Solver};
///
/// // It takes any solution for the only one.
/// let hasty = Subject::function(|puzzles: &[Grid]| {
///     let outcomes = Solver::new().run_batch(puzzles, Job::First).into_iter().flatten();
///     outcomes.map(|outcome| Answer::count(outcome.solution().is_some().into())).collect()
/// });
/// let crosscheck = Crosscheck::new().claims(dlxs::audit::Claims::Count);
/// let report = crosscheck.suite(&mut Solver::new(), hasty, &Shape::CLASSIC, &[Category::Two], 1)?;
///
/// let (input, fault) = report.failures()[0].shrunk().unwrap();
/// assert_eq!(fault.to_string(), "claims 1 solution, but the puzzle has at least 2 solutions");
/// assert!(input[0].clues() > 60);
/// # Ok::<(), dlxs::audit::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Crosscheck {
    question: Question,
    timeout: Option<Duration>,
    shrink: bool,
    report_if_cancelled: bool,
}

impl Default for Crosscheck {
    fn default() -> Self {
        Self::new()
    }
}

impl Crosscheck {
    /// A crosscheck that asks for solutions, fits its timeout to the subject, and shrinks.
    pub fn new() -> Self {
        Self {
            question: Question::default(),
            timeout: None,
            shrink: true,
            report_if_cancelled: false,
        }
    }

    /// Sets what the subject answers with. One that prints either a grid or `multiple` suits both:
    /// as a count, a grid alone claims that it is the only solution.
    #[must_use]
    pub fn claims(self, claims: Claims) -> Self {
        Self { question: Question { claims, ..self.question }, ..self }
    }

    /// Sets the number at which the subject stops counting: a count that reaches it means "at
    /// least so many". A subject that counts without one never finishes [`Category::Empty`].
    #[must_use]
    pub fn limit(self, limit: Option<u64>) -> Self {
        Self { question: Question { limit, ..self.question }, ..self }
    }

    /// Sets the time that the subject may take on one puzzle, with its start. `None` gives it a
    /// hundred times its longest run so far, but at least 1 second and at most 5; less, once it
    /// has hung.
    #[must_use]
    pub fn timeout(self, timeout: Option<Duration>) -> Self {
        Self { timeout, ..self }
    }

    /// Sets whether to shrink failures.
    #[must_use]
    pub fn shrink(self, shrink: bool) -> Self {
        Self { shrink, ..self }
    }

    /// Sets whether cancelling the solver's monitor gives the report so far, and not an error.
    #[must_use]
    pub fn report_if_cancelled(self, report_if_cancelled: bool) -> Self {
        Self { report_if_cancelled, ..self }
    }

    /// Tests the subject on the seed's puzzles of these kinds, one run a kind, and then on
    /// [`Category::Mixed`]. After two hangs in a kind, the rest of that kind is skipped.
    pub fn suite<'a>(
        &self,
        solver: &'a mut Solver,
        subject: impl Into<Subject<'a>>,
        shape: &Shape,
        kinds: &[Category],
        seed: u64,
    ) -> Result<Report, Error> {
        if shape.has_extra_rules() {
            return Err(Error::NoSuite);
        }
        let mut suite = Suite::new(solver, shape, seed)?;
        let chosen = Category::SUITE.iter().filter(|kind| kinds.contains(kind));
        let groups = chosen.map(|&kind| Ok((kind, suite.puzzles(kind)?)));
        let groups = groups.collect::<Result<Vec<_>, Error>>()?;

        let mut session = self.session(solver, subject.into());
        let mut passed = Vec::new();
        for (kind, puzzles) in &groups {
            passed.extend(session.test_kind(*kind, puzzles)?);
        }
        if groups.len() > 1 && session.takes_batches() {
            Random::new(seed, u64::MAX).shuffle(&mut passed);
            session.test_kind(Category::Mixed, &passed)?;
        }
        self.close(session)
    }

    /// Tests the subject on the caller's puzzles, a few thousand to a run, in bounded memory.
    pub fn puzzles<'a>(
        &self,
        solver: &'a mut Solver,
        subject: impl Into<Subject<'a>>,
        puzzles: impl IntoIterator<Item = Grid>,
    ) -> Result<Report, Error> {
        let mut session = self.session(solver, subject.into());
        let (mut puzzles, mut done) = (puzzles.into_iter().peekable(), 0);
        while !session.is_cancelled()
            && let Some(size) = puzzles.peek().map(|puzzle| puzzle.shape().cells())
        {
            let same_size = || puzzles.next_if(|puzzle| puzzle.shape().cells() == size);
            let most = usize::try_from(done).unwrap_or(usize::MAX).clamp(RUN_SIZES.0, RUN_SIZES.1);
            let run: Vec<Grid> = std::iter::from_fn(same_size).take(most).collect();
            session.test_given(&run, done)?;
            done += run.len() as u64;
        }
        self.close(session)
    }

    fn close(&self, session: Session<'_>) -> Result<Report, Error> {
        let report = session.into_report();
        let is_unwanted = report.is_interrupted() && !self.report_if_cancelled;
        if is_unwanted { Err(Stop::Cancelled.into()) } else { Ok(report) }
    }

    fn session<'a>(&self, solver: &'a mut Solver, subject: Subject<'a>) -> Session<'a> {
        Session::new(Examiner::new(solver, subject, self.question, self.timeout), self.shrink)
    }
}
