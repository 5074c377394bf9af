//! Which engine runs when.
//!
//! | work, under `auto` | engine |
//! |---|---|
//! | one classic 9x9 puzzle, or a few | bitboard, unless they need much guessing |
//! | a batch of them | lanes |
//! | a `solve` or `check` that outlasts its batch | lanes and Dancing Links in turns |
//! | a count that outlasts its batch or finds many; a part; samples | bands |
//! | such a count, with a few pencilmarks | lanes for a while, then bands |
//! | such a count, with many pencilmarks | lanes |
//! | a 9x9 with many cells in cages, arrows or other sums | domains |
//! | a 9x9 with other rules from setters | domains and the portfolio in turns; a count gives domains only the first |
//! | other sizes and rules | the portfolio of exact-cover searches |
//! | listing every solution | Dancing Links |
//!
//! A named engine does all the work that it can, and the exact-cover searches do the rest.

use std::ops::{ControlFlow, Range};
use std::time::Duration;

use super::bands::Bands;
use super::dlx::ExactCover;
use super::domains;
use super::lanes::{Finding, Mode};
use super::outcome::{Job, Outcome, Status};
use super::registry::{Engine, Engines, Unsupported};
use super::searcher::{Cube, Cubes, Searcher, Task, Visitor};
use super::settings::Settings;
use crate::search::{Budget, Count, Estimate, Part, Stop, ln_big};
use crate::sudoku::{Grid, Shape};

/// Solutions. The lanes count this many in the millisecond that bands take on a dense grid.
const SOLUTIONS_BEFORE_BANDS: u64 = 30_000;

/// The bitboard starts on a batch of at most this many puzzles. It hands the rest to the lanes
/// when, going by the last puzzle, they need more than this many guesses.
const BITBOARD_PUZZLES: usize = 64;
const BITBOARD_GUESSES: u64 = 600;

/// Steps of Dancing Links in its first turn against the lanes, and the steps that it gains with
/// each of their polls: a small share of the time between two.
const FIRST_TURN_STEPS: u64 = 20_000;
const STEPS_PER_POLL: u64 = 256;

/// Polls of the lanes that take about as long as one sum of bands on a dense grid.
const POLLS_PER_TERM: u64 = 8;

/// Steps of Dancing Links that show a puzzle with pencilmarks to be quicker sampled by search.
const STEPS_BEFORE_REJECTION: u64 = 200_000;

/// Steps of domains on a count with rules from setters, before the portfolio takes over.
const DOMAINS_STEPS: u64 = 1024;

/// The time that an estimate takes, unless a timeout is set.
const ESTIMATE_TIME: Duration = Duration::from_secs(1);

/// One thread's engines, under a solver's settings.
pub(super) struct Policy<'a> {
    pub(super) engines: &'a mut Engines,
    pub(super) settings: &'a Settings,
}

/// Whether the puzzle starts out in a batch on the lanes.
#[inline]
pub(super) fn is_for_lanes(engine: Engine, puzzle: &Grid) -> bool {
    matches!(engine, Engine::Auto | Engine::Lanes)
        && (puzzle.as_classic().is_some() || *puzzle.shape() == Shape::CLASSIC)
}

#[inline]
fn is_batched(engine: Engine, puzzle: &Grid, job: Job) -> bool {
    !matches!(job, Job::CountPart { .. } | Job::CountUpTo(0)) && is_for_lanes(engine, puzzle)
}

/// Whether the job asks for a solution, and there are several to choose from.
#[inline]
fn is_ambiguous(job: Job, outcome: &Outcome) -> bool {
    job == Job::Solve && outcome.status() == Status::Multiple
}

impl Policy<'_> {
    /// [`run`](Self::run) for one puzzle, which as a rule takes no lock, clock or allocation.
    #[inline]
    pub(super) fn run_one(&mut self, puzzle: &Grid, job: Job) -> Result<Outcome, Unsupported> {
        let Settings { engine, monitor, .. } = self.settings;
        if *engine == Engine::Auto
            && is_batched(*engine, puzzle, job)
            && let Some(outcome) = self.engines.bitboard.run_briefly(puzzle.into(), job, monitor)
            && !is_ambiguous(job, &outcome)
        {
            return Ok(outcome);
        }
        self.run(&[puzzle], job).swap_remove(0)
    }

    /// Does a job on each puzzle.
    pub(super) fn run(&mut self, puzzles: &[&Grid], job: Job) -> Vec<Result<Outcome, Unsupported>> {
        let engine = self.settings.engine;
        let is_batched = |puzzle: &&Grid| is_batched(engine, puzzle, job);
        if puzzles.iter().all(is_batched) {
            return self.run_batch(puzzles, job);
        }
        let batch: Vec<&Grid> = puzzles.iter().copied().filter(is_batched).collect();
        let mut batch = self.run_batch(&batch, job).into_iter();
        let outcome = |puzzle: &&Grid| match is_batched(puzzle).then(|| batch.next()).flatten() {
            Some(outcome) => outcome,
            None => self.engines.admit(engine, puzzle).map(|()| self.run_alone(puzzle, job)),
        };
        puzzles.iter().map(outcome).collect()
    }

    /// See [`Solver::run_plain`](super::Solver::run_plain).
    pub(super) fn run_plain(
        &mut self,
        puzzles: &[[u8; 81]],
        job: Job,
        mut take: impl FnMut(Range<usize>, &Outcome, &[[u8; 81]]) -> ControlFlow<()>,
    ) -> bool {
        let Settings { engine, monitor, cores, .. } = self.settings;
        if puzzles.len() <= BITBOARD_PUZZLES
            || !is_batched(*engine, &Grid::classic([0; 81]), job)
            || puzzles.as_flattened().iter().fold(0, |most, &digit| digit.max(most)) > 9
        {
            return false;
        }
        let first_job = self.first_job(job);
        let report = cores.with_one(|| self.engines.lanes.plain(puzzles, first_job, monitor));
        let (findings, limit) = (&report.findings, first_job.limit().unwrap_or(u64::MAX));
        let settled_below = if first_job != job { limit } else { u64::MAX };
        let found = |it: &Finding| {
            (!it.unfinished && it.found < settled_below).then_some(it.found.min(limit))
        };

        let open = (0..puzzles.len()).filter(|&task| found(&findings[task]).is_none());
        let (grids, mut outcomes): (Vec<Grid>, Vec<Outcome>) =
            open.map(|at| (Grid::classic(puzzles[at]), report.outcome(at, first_job))).unzip();
        self.settle(grids.iter().zip(&mut outcomes), job);

        let (mut start, mut outcomes) = (0, outcomes.iter());
        _ = findings.chunk_by(|a, b| found(a).is_some() && found(a) == found(b)).try_for_each(
            |same| {
                let tasks = start..start + same.len();
                start = tasks.end;
                if let Some(outcome) = found(&same[0]).is_none().then(|| outcomes.next()).flatten()
                {
                    return take(tasks, outcome, &[]);
                }
                let outcome = report.outcome(tasks.start, first_job);
                let solutions =
                    outcome.solution().map_or(&[][..], |_| &report.solutions[tasks.clone()]);
                take(tasks, &outcome, solutions)
            },
        );
        self.engines.lanes.reuse(report);
        true
    }

    /// Whether each of some classic puzzles has a solution. All of them share one clock.
    pub(super) fn solvable(&mut self, tasks: &[Task]) -> Result<Vec<bool>, Stop> {
        let (job, mut answers) = (Job::CountUpTo(1), Vec::with_capacity(tasks.len()));
        let rest =
            self.run_few(tasks, job, |outcome| answers.push(outcome.status() != Status::None));
        if !rest.is_empty() {
            self.settings.on_one_core(|budget| {
                let report = self.engines.lanes.exhaustive(rest, job, budget, &mut |_| Ok(()));
                answers.extend(report.findings.iter().map(|finding| finding.found > 0));
                report.stop.map_or(Ok(()), Err)
            })?;
        }
        Ok(answers)
    }

    /// Shows `visit` the solutions of a puzzle in a fixed order.
    pub(super) fn list(&mut self, puzzle: &Grid, visit: Visitor) -> Result<Count, Unsupported> {
        self.visit(puzzle, |_, _| None, |search, budget| search.list(puzzle, budget, visit))
    }

    /// Shows `visit` solutions of a puzzle, drawn uniformly.
    pub(super) fn sample(
        &mut self,
        puzzle: &Grid,
        seed: u64,
        visit: Visitor,
    ) -> Result<Count, Unsupported> {
        // Bands reject the draws that break a pencilmark, and of few solutions that may be all.
        let bands = |engines: &mut Engines, budget: &Budget| {
            let has_few = Bands::terms(puzzle).is_some()
                && engines
                    .dlx
                    .run_within(puzzle, Job::Count, STEPS_BEFORE_REJECTION, budget)
                    .is_some();
            (!has_few).then_some(Engine::Bands)
        };
        self.visit(puzzle, bands, |search, budget| search.sample(puzzle, seed, budget, visit))
    }

    /// Counts for half of the time. If that is not enough, random probes have the other half.
    pub(super) fn estimate(&mut self, puzzle: &Grid, seed: u64) -> Result<Estimate, Unsupported> {
        let (engine, time) =
            (self.choose(puzzle, Job::Count), self.settings.timeout.unwrap_or(ESTIMATE_TIME));
        self.engines.admit(self.settings.engine, puzzle)?;
        // The exact-cover searches count by themselves, and learn from it how to probe.
        let counts_first = !matches!(engine, None | Some(Engine::Dlx | Engine::Learning));
        let timeout = Some(if counts_first { time / 2 } else { time });
        let settings = &Settings { timeout, ..self.settings.clone() };
        let probe = |dlx: &mut ExactCover| {
            settings.on_all_cores(|budget, threads| dlx.estimate(puzzle, seed, budget, threads))
        };
        if !counts_first {
            let Engines { portfolio, dlx, .. } = self.engines;
            return Ok(probe(if engine.is_none() { portfolio } else { dlx }));
        }
        let count = Policy { engines: self.engines, settings }.run_one(puzzle, Job::Count)?.count;
        if count.is_exact() {
            return Ok(Estimate::exact(count));
        }
        // The time to count is that of the engine which would do it, at the pace that it had.
        let estimate = probe(&mut self.engines.portfolio);
        let turns = (estimate.ln_value() - ln_big(&count.at_least())).exp().max(1.0);
        let time_to_count = Duration::try_from_secs_f64(turns * (time / 2).as_secs_f64()).ok();
        Ok(if estimate.count().is_exact() { estimate } else { estimate.taking(time_to_count) })
    }

    /// Asks the named engine, a second choice and the portfolio in turn, until one shows solutions.
    fn visit(
        &mut self,
        puzzle: &Grid,
        second: impl FnOnce(&mut Engines, &Budget) -> Option<Engine>,
        mut ask: impl FnMut(&mut dyn Searcher, &Budget) -> Option<Count>,
    ) -> Result<Count, Unsupported> {
        let (named, budget) = (self.settings.engine, self.settings.budget());
        self.engines.admit(named, puzzle)?;
        let second = second(self.engines, &budget).filter(|&it| it != named);
        let count = ([named].into_iter().chain(second))
            .find_map(|it| {
                ask(self.engines.get(it).filter(|it| it.takes(puzzle.shape()))?, &budget)
            })
            .or_else(|| ask(&mut self.engines.portfolio, &budget));
        Ok(count.expect("the portfolio lists and samples any puzzle"))
    }

    /// Searches classic puzzles together, and then alone those that the lanes set aside.
    fn run_batch(&mut self, puzzles: &[&Grid], job: Job) -> Vec<Result<Outcome, Unsupported>> {
        let (Settings { monitor, cores, .. }, first_job) = (self.settings, self.first_job(job));
        let tasks: Vec<Task> = puzzles.iter().map(|&puzzle| puzzle.into()).collect();
        let mut outcomes = Vec::with_capacity(tasks.len());
        let rest = self.run_few(&tasks, first_job, |outcome| outcomes.push(Ok(outcome)));
        if !rest.is_empty() {
            let lanes = &mut self.engines.lanes;
            let report = cores.with_one(|| lanes.batch(rest, first_job, Mode::Batch, monitor));
            outcomes.extend((0..rest.len()).map(|task| Ok(report.outcome(task, first_job))));
        }
        self.settle(puzzles.iter().copied().zip(outcomes.iter_mut().flatten()), job);
        outcomes
    }

    /// What a batch does of a job: it leaves a long count to bands.
    fn first_job(&self, job: Job) -> Job {
        let is_long = job.limit().is_none_or(|limit| limit > SOLUTIONS_BEFORE_BANDS);
        let is_capped = is_long && self.settings.engine == Engine::Auto;
        if is_capped { Job::CountUpTo(SOLUTIONS_BEFORE_BANDS) } else { job }
    }

    /// Does what a batch has left undone of a job.
    fn settle<'p>(&mut self, batch: impl Iterator<Item = (&'p Grid, &'p mut Outcome)>, job: Job) {
        let (is_capped, mut ambiguous) = (self.first_job(job) != job, Vec::new());
        for (puzzle, outcome) in batch {
            let stop = outcome.count.stopped_by();
            if stop == Some(Stop::Timeout) || is_capped && stop == Some(Stop::Limit) {
                let found = outcome.count.at_least();
                *outcome = self.run_alone(puzzle, job);
                // A search that is cut short again may not have got as far as the first did.
                if outcome.count.at_least() < found {
                    outcome.count = Count::big(found, outcome.count.stopped_by());
                }
            }
            if is_ambiguous(job, outcome) {
                ambiguous.push((puzzle, outcome));
            }
        }
        if !ambiguous.is_empty() {
            self.settle_solutions(ambiguous);
        }
    }

    /// Searches tasks on the bitboard for as long as that beats the lanes, and returns the rest.
    fn run_few<'t>(
        &mut self,
        mut tasks: &'t [Task],
        job: Job,
        mut take: impl FnMut(Outcome),
    ) -> &'t [Task<'t>] {
        let (Settings { engine, monitor, .. }, mut guesses) = (self.settings, 0);
        while let [task, rest @ ..] = tasks
            && *engine == Engine::Auto
            && tasks.len() <= BITBOARD_PUZZLES
            && guesses * tasks.len() as u64 <= BITBOARD_GUESSES
            && let Some(outcome) = self.engines.bitboard.run_briefly(*task, job, monitor)
        {
            (tasks, guesses) = (rest, outcome.guesses.unwrap_or(0));
            take(outcome);
        }
        tasks
    }

    /// Which solution the lanes meet first depends on the other puzzles in the batch, so those
    /// with several are solved once more, in a way that depends on nothing else.
    fn settle_solutions(&mut self, ambiguous: Vec<(&Grid, &mut Outcome)>) {
        let (Engines { lanes, dlx, .. }, settings) = (&mut *self.engines, self.settings);
        let tasks: Vec<Task> = ambiguous.iter().map(|&(puzzle, _)| puzzle.into()).collect();
        let report = settings
            .cores
            .with_one(|| lanes.batch(&tasks, Job::First, Mode::Repeatable, &settings.monitor));
        for (task, (puzzle, outcome)) in ambiguous.into_iter().enumerate() {
            match report.outcome(task, Job::First).solution {
                Some(solution) => outcome.solution = Some(solution),
                None if settings.monitor.is_cancelled() => {
                    *outcome = Outcome::stopped(Stop::Cancelled)
                }
                None => *outcome = settings.on_one_core(|it| dlx.run(puzzle, Job::Solve, it, 1)),
            }
        }
    }

    /// Does a job on one puzzle, on its own clock, and on all cores if it proves long.
    fn run_alone(&mut self, puzzle: &Grid, job: Job) -> Outcome {
        if job.limit() == Some(0) {
            return Outcome::stopped(Stop::Limit);
        }
        let (settings, engine) = (self.settings, self.choose(puzzle, job));
        let is_auto = settings.engine == Engine::Auto;
        let quick = settings.on_one_core(|budget| match (engine, job) {
            // It must not start: setting it up takes milliseconds, and thousands may be waiting.
            _ if budget.monitor().is_cancelled() => Some(Outcome::stopped(Stop::Cancelled)),
            (_, Job::CountPart { .. }) if engine != Some(Engine::Bands) => None,
            (Some(Engine::Lanes), _) if is_auto => self.race(puzzle, job, budget),
            (Some(Engine::Bands), Job::Count | Job::CountUpTo(_)) if is_auto => {
                match Bands::terms(puzzle) {
                    Some(terms) => self.try_lanes(puzzle, job, terms * POLLS_PER_TERM, budget),
                    None => self.engines.or_portfolio(engine).try_run(puzzle, job, budget),
                }
            }
            (None, _) if is_auto && puzzle.shape().has_extra_rules() => self
                .try_domains(puzzle, job, budget)
                .or_else(|| self.engines.portfolio.try_run(puzzle, job, budget)),
            _ => self.engines.or_portfolio(engine).try_run(puzzle, job, budget),
        });
        quick.unwrap_or_else(|| {
            settings.on_all_cores(|budget, threads| match job {
                _ if budget.monitor().is_cancelled() => Outcome::stopped(Stop::Cancelled),
                Job::CountPart { part, limit } if engine != Some(Engine::Bands) => {
                    self.count_part(engine, puzzle, part, limit, budget, threads)
                }
                _ => self.engines.or_portfolio(engine).run(puzzle, job, budget, threads),
            })
        })
    }

    /// Lets domains take turns with the portfolio. A count, which may be worth all threads, gives it
    /// only a few steps: they settle most puzzles sooner than their matrix is built.
    fn try_domains(&mut self, puzzle: &Grid, job: Job, budget: &Budget) -> Option<Outcome> {
        if job.wants_few() && self.engines.able(Engine::Domains, puzzle, job).is_some() {
            let rival = |turn: &Budget| self.engines.portfolio.run(puzzle, job, turn, 1);
            return Some(domains::take_turns(puzzle, job, budget, rival));
        }
        let budget = Budget::of_steps(DOMAINS_STEPS, &self.settings.monitor);
        let outcome = self.engines.able(Engine::Domains, puzzle, job)?.run(puzzle, job, &budget, 1);
        (outcome.count.stopped_by() != Some(Stop::Timeout)).then_some(outcome)
    }

    /// Gives the lanes so many polls, in which they count a puzzle that has few solutions.
    fn try_lanes(
        &mut self,
        puzzle: &Grid,
        job: Job,
        most: u64,
        budget: &Budget,
    ) -> Option<Outcome> {
        let mut polls = 0;
        let report = self.engines.lanes.exhaustive(&[puzzle.into()], job, budget, &mut |_| {
            polls += 1;
            if polls > most { Err(Stop::Limit) } else { Ok(()) }
        });
        (polls <= most).then(|| report.outcome(0, job))
    }

    /// The engine for a search on its own, or `None` to leave it to the portfolio.
    fn choose(&mut self, puzzle: &Grid, job: Job) -> Option<Engine> {
        let choices: &[Engine] = match self.settings.engine {
            Engine::Auto if domains::suits(puzzle.shape()) => &[Engine::Domains],
            Engine::Auto if job.wants_few() && !matches!(job, Job::CountPart { .. }) => {
                &[Engine::Lanes]
            }
            Engine::Auto => &[Engine::Bands, Engine::Lanes],
            named => &[named],
        };
        choices.iter().copied().find(|&engine| self.engines.able(engine, puzzle, job).is_some())
    }

    /// Gives Dancing Links turns against the lanes, each twice as long as the last. It also
    /// branches on a digit's places, which settles at once the sparse grids that the lanes find
    /// long, but it is far slower on a wide tree. A count gives it only the first turn.
    fn race(&mut self, puzzle: &Grid, job: Job, budget: &Budget) -> Option<Outcome> {
        let Engines { lanes, dlx, .. } = self.engines;
        if !job.wants_few() {
            return dlx.run_within(puzzle, job, FIRST_TURN_STEPS, budget);
        }
        let (mut polls, mut rival) = (0u64, None);
        let outcome = lanes.exhaustive(&[puzzle.into()], job, budget, &mut |_| {
            polls += 1;
            if polls.is_power_of_two() {
                rival =
                    dlx.run_within(puzzle, job, FIRST_TURN_STEPS + polls * STEPS_PER_POLL, budget);
            }
            if rival.is_some() { Err(Stop::Limit) } else { Ok(()) }
        });
        rival.or_else(|| Some(outcome.outcome(0, job)))
    }

    /// A part is the same on every engine, because the puzzle alone decides how it is cut: as
    /// bands do where they can count it, and else as Dancing Links does.
    fn count_part(
        &mut self,
        engine: Option<Engine>,
        puzzle: &Grid,
        part: Part,
        limit: Option<u64>,
        budget: &Budget,
        threads: usize,
    ) -> Outcome {
        let count = |engines: &mut Engines, cubes: Cubes| {
            engines.or_portfolio(engine).count_cubes(cubes, limit, budget, threads)
        };
        if self.engines.able(Engine::Bands, puzzle, Job::Count).is_some() {
            return Bands::with_cubes(puzzle, part, |cubes| count(self.engines, cubes));
        }
        match self.engines.dlx.split(puzzle, |it, givens| it.part(givens, part, budget)) {
            Ok(cubes) => {
                count(self.engines, &mut cubes.into_iter().map(|puzzle| Cube { puzzle, weight: 1 }))
            }
            Err(stop) => Outcome::stopped(stop),
        }
    }
}
