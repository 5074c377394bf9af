//! Putting puzzles to the subject, and finding which one a failed run is due to.
//!
//! A run that hangs, crashes or loses count of its answers says little about any one puzzle: its
//! output may have died in a buffer. So it is split, down to single puzzles if need be. If all the
//! parts pass, the fault lies in the sequence itself.

use std::rc::Rc;
use std::time::Duration;

use super::question::Question;
use super::report::Speed;
use super::{Error, Subject};
use crate::audit::{Claims, Fault, Verifier};
use crate::engines::{Job, Solver};
use crate::search::{Monitor, Stop, Stopwatch};
use crate::sudoku::Grid;

/// The most parts into which a failed run is split.
const PARTS: usize = 32;
/// Added to every estimate of a run's time, for the whims of the scheduler.
const SLACK: Duration = Duration::from_millis(100);
/// The bounds of the timeout, where it is left to follow the subject's speed.
const LEAST_TIMEOUT: Duration = Duration::from_secs(1);
const MOST_TIMEOUT: Duration = Duration::from_secs(5);
/// A subject that has yet to get anything right is given up on after this many hangs, or this many
/// breakdowns of any kind.
const HOPELESS_HANGS: usize = 2;
const HOPELESS_BREAKDOWNS: usize = 64;

/// What became of one puzzle.
#[derive(Clone)]
pub(super) enum Mark {
    Passed,
    Skipped,
    /// With all the puzzles of the run in which it failed.
    Failed(Fault, Rc<[Grid]>),
}

/// One run, judged.
pub(super) struct Attempt {
    /// Each with the index of its puzzle. A breakdown comes alone, and its index is a guess.
    pub(super) faults: Vec<(usize, Fault)>,
    /// Whether the run ended badly, or with too few or too many answers.
    broke_down: bool,
    elapsed: Duration,
    time_to_judge: Duration,
}

pub(super) struct Examiner<'a> {
    pub(super) solver: &'a mut Solver,
    pub(super) question: Question,
    pub(super) monitor: Monitor,
    /// After this many more hangs, puzzles are skipped.
    pub(super) hangs_left: usize,
    pub(super) speed: Speed,
    subject: Subject<'a>,
    timeout: Option<Duration>,
    /// The shortest and the longest run that did not break down.
    run_times: Option<(Duration, Duration)>,
    /// The size and time of the latest such run.
    latest: Option<(usize, Duration)>,
    has_passed: bool,
    hangs: usize,
    breakdowns: usize,
}

impl<'a> Examiner<'a> {
    pub(super) fn new(
        solver: &'a mut Solver,
        subject: Subject<'a>,
        question: Question,
        timeout: Option<Duration>,
    ) -> Self {
        Self {
            monitor: solver.budget().monitor().clone(),
            solver,
            question,
            hangs_left: usize::MAX,
            speed: Speed::default(),
            subject,
            timeout,
            run_times: None,
            latest: None,
            has_passed: false,
            hangs: 0,
            breakdowns: 0,
        }
    }

    pub(super) fn takes_batches(&self) -> bool {
        self.subject.takes_batches()
    }

    /// The time that one puzzle may take.
    pub(super) fn timeout(&self) -> Duration {
        let fitted = |(_, longest): (_, Duration)| match self.hangs {
            0 => longest.saturating_mul(100).max(LEAST_TIMEOUT),
            // The subject has failed already, so further hangs are not worth as long a wait.
            _ => longest.saturating_mul(10).max(LEAST_TIMEOUT / 4),
        };
        self.timeout.unwrap_or(self.run_times.map_or(MOST_TIMEOUT, fitted).min(MOST_TIMEOUT))
    }

    /// A time after which a run on an easy puzzle has probably hung, if any run has ever ended.
    pub(super) fn quick_timeout(&self) -> Option<Duration> {
        self.run_times.map(|(shortest, _)| (shortest * 4 + SLACK).min(self.timeout()))
    }

    /// Gives each puzzle its mark. Those that are left when the monitor is cancelled are skipped.
    pub(super) fn examine(&mut self, puzzles: &[Grid]) -> Result<Vec<Mark>, Error> {
        match self.examine_run(puzzles) {
            Err(Error::Stopped(Stop::Cancelled)) => Ok(vec![Mark::Skipped; puzzles.len()]),
            marks => marks,
        }
    }

    fn examine_run(&mut self, puzzles: &[Grid]) -> Result<Vec<Mark>, Error> {
        if self.monitor.is_cancelled() {
            return Err(Stop::Cancelled.into());
        }
        let is_hopeless = self.hangs >= HOPELESS_HANGS || self.breakdowns >= HOPELESS_BREAKDOWNS;
        if puzzles.is_empty() || self.hangs_left == 0 || is_hopeless && !self.has_passed {
            return Ok(vec![Mark::Skipped; puzzles.len()]);
        }
        if puzzles.len() > 1 && !self.takes_batches() {
            return self.examine_parts(puzzles, 1);
        }
        let mut attempt = self.attempt(puzzles, self.patience(puzzles.len()))?;
        if !attempt.broke_down || puzzles.len() == 1 {
            return Ok(self.mark(puzzles, attempt));
        }
        let (breakdowns, time_before) = (self.breakdowns, self.speed.subject);
        let mut marks = self.examine_parts(puzzles, puzzles.len().div_ceil(PARTS))?;
        if self.breakdowns == breakdowns && !marks.iter().any(|m| matches!(m, Mark::Skipped)) {
            if let [(_, Fault::Hang(_))] = attempt.faults[..] {
                // It may only have needed longer than we guessed.
                let ample = self.timeout().saturating_add((self.speed.subject - time_before) * 2);
                attempt = self.attempt(puzzles, ample)?;
            }
            self.note(puzzles, attempt, &mut marks);
        }
        Ok(marks)
    }

    /// Runs the subject once, and judges what it says.
    pub(super) fn attempt(&mut self, puzzles: &[Grid], limit: Duration) -> Result<Attempt, Error> {
        let run = self.subject.run(puzzles, self.question, limit, &self.monitor)?;
        let verifier = Verifier::new().claims(Some(self.question.claims)).allow_grid_or_multiple();
        let rows = puzzles.iter().zip(&run.answers);
        let start = Stopwatch::start();
        let mut faults = verifier.limit(self.question.limit).judge(self.solver, rows)?.faults;
        let time_to_judge = start.elapsed();
        if self.monitor.is_cancelled() {
            return Err(Stop::Cancelled.into());
        }
        let breakdown = run.breakdown.or(match run.answers.len() {
            answers if answers < puzzles.len() => Some(Fault::Missing),
            answers if answers > puzzles.len() => Some(Fault::Extra),
            _ => None,
        });
        let broke_down = breakdown.is_some();
        if let Some(fault) = breakdown {
            let first_amiss = faults.first().map_or(run.answers.len(), |&(index, _)| index);
            faults = vec![(first_amiss.min(puzzles.len() - 1), fault)];
        } else {
            let (shortest, longest) = self.run_times.unwrap_or((run.elapsed, run.elapsed));
            self.run_times = Some((shortest.min(run.elapsed), longest.max(run.elapsed)));
            self.latest = Some((puzzles.len(), run.elapsed));
        }
        Ok(Attempt { faults, broke_down, elapsed: run.elapsed, time_to_judge })
    }

    /// How long to wait for a run. Giving up on several puzzles is no verdict, so it can be early.
    fn patience(&self, puzzles: usize) -> Duration {
        match self.latest {
            _ if puzzles == 1 => self.timeout(),
            None => self.timeout().min(LEAST_TIMEOUT),
            Some((size, time)) => {
                // A short run's time is mostly start-up, which does not grow with its puzzles.
                let growth = if puzzles <= PARTS { 1.0 } else { puzzles as f64 / size as f64 };
                let likely = time.mul_f64(growth.max(1.0));
                (likely * 10 + SLACK * 2).min(self.timeout().saturating_add(likely * 2))
            }
        }
    }

    fn examine_parts(&mut self, puzzles: &[Grid], size: usize) -> Result<Vec<Mark>, Error> {
        let mut marks = Vec::with_capacity(puzzles.len());
        for part in puzzles.chunks(size) {
            marks.extend(self.examine(part)?);
        }
        Ok(marks)
    }

    fn mark(&mut self, puzzles: &[Grid], attempt: Attempt) -> Vec<Mark> {
        if !attempt.broke_down {
            self.speed.puzzles += puzzles.len() as u64;
            let our_time = self.our_time(puzzles, &attempt);
            self.speed.ours += our_time;
            self.speed.subject += attempt.elapsed;
        }
        self.has_passed |= attempt.faults.len() < puzzles.len();
        let mut marks = vec![Mark::Passed; puzzles.len()];
        self.note(puzzles, attempt, &mut marks);
        marks
    }

    fn our_time(&mut self, puzzles: &[Grid], attempt: &Attempt) -> Duration {
        if self.question.claims == Claims::Count {
            // To judge the counts, we have counted about as far as the subject did.
            return attempt.time_to_judge;
        }
        let start = Stopwatch::start();
        self.solver.run_batch(puzzles, Job::First);
        start.elapsed()
    }

    /// Marks the attempt's faults, and counts its breakdown.
    fn note(&mut self, puzzles: &[Grid], attempt: Attempt, marks: &mut [Mark]) {
        self.breakdowns += usize::from(attempt.broke_down);
        let mut run = None;
        for (index, fault) in attempt.faults {
            if let Fault::Hang(_) = fault {
                self.hangs += 1;
                self.hangs_left = self.hangs_left.saturating_sub(1);
            }
            marks[index] =
                Mark::Failed(fault, Rc::clone(run.get_or_insert_with(|| puzzles.into())));
        }
    }
}
