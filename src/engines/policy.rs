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

use std::time::Duration;

use super::bands::Bands;
use super::dlx::ExactCover;
use super::domains;
use super::outcome::{Job, Outcome};
use super::registry::{Engine, Engines, Unsupported};
use super::searcher::{Cube, Cubes, Searcher, Visitor};
use super::settings::Settings;
use crate::search::{Budget, Count, Estimate, Part, Stop, ln_big};
use crate::sudoku::{Grid, Shape};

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

impl Policy<'_> {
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

    /// Does a job on one puzzle, on its own clock, and on all cores if it proves long.
    pub(super) fn run_alone(&mut self, puzzle: &Grid, job: Job) -> Outcome {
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
