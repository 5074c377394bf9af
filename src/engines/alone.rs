//! Searches that are not for a batch of the lanes: each has its own clock, and a long count takes
//! all cores.

use super::lanes::{Finding, Mode, Order, spread};
use super::settings::Settings;
use super::worker::Worker;
use super::{Engine, Job, Outcome, method};
use crate::search::{Count, Stop};
use crate::sudoku::Grid;

/// The steps of Dancing Links after which a count is worth starting threads for.
const STEPS_BEFORE_SPREADING: u64 = 20_000;

/// The steps of Dancing Links that take a small share of the time between two reviews of the lanes.
const STEPS_PER_REVIEW: u64 = 256;

impl Worker {
    /// Does a job on one admitted puzzle that is not for a batch of the lanes.
    pub(super) fn run_alone(&mut self, settings: &Settings, puzzle: &Grid, job: Job) -> Outcome {
        let limit = job.limit();
        if limit == Some(0) {
            return Outcome::counted(Count::new(0, Some(Stop::Limit)));
        }
        if let Job::CountPart { part, .. } = job {
            return match self.dlx.part(puzzle, part, &settings.budget()) {
                Ok(pieces) => self.count_on_all_cores(settings, &pieces, limit),
                Err(stop) => Outcome::counted(Count::new(0, Some(stop))),
            };
        }
        if settings.is_classic_method() {
            return settings
                .cores
                .with_one(|| method::run(settings.engine, puzzle, job, &settings.budget()));
        }
        let wants_few = limit.is_some_and(|limit| limit <= 2);
        if wants_few && settings.suits_lanes(puzzle) {
            return settings.cores.with_one(|| self.race(settings, puzzle, job));
        }
        let steps = if wants_few { u64::MAX } else { STEPS_BEFORE_SPREADING };
        let attempt = || self.dlx.run_within(puzzle, job, steps, &settings.budget());
        let attempt = (settings.engine != Engine::Lanes).then(|| settings.cores.with_one(attempt));
        attempt.flatten().unwrap_or_else(|| {
            self.count_on_all_cores(settings, std::slice::from_ref(puzzle), limit)
        })
    }

    /// Searches on all the lanes for a solution or two. Under `auto`, Dancing Links has turns in
    /// between, each twice as long as the last: it also branches on a digit's places, which settles
    /// at once the sparse grids that the lanes find long, but it is far slower on a wide tree.
    fn race(&mut self, settings: &Settings, puzzle: &Grid, job: Job) -> Outcome {
        let budget = settings.budget();
        let (mut reviews, mut rival) = (0u64, None);
        let review = &mut |_: &[Finding]| {
            reviews += 1;
            if settings.engine == Engine::Auto && reviews.is_power_of_two() {
                let steps = STEPS_BEFORE_SPREADING + reviews * STEPS_PER_REVIEW;
                rival = self.dlx.run_within(puzzle, job, steps, &budget);
            }
            if rival.is_some() { Err(Stop::Limit) } else { budget.check() }
        };
        let report = self.lanes.run(Order::new(&[puzzle.into()], job, Mode::Thorough, review));
        rival.unwrap_or_else(|| report.outcome(0, job))
    }

    /// Counts the solutions of some puzzles of one shape together, on one clock.
    fn count_on_all_cores(
        &mut self,
        settings: &Settings,
        pieces: &[Grid],
        limit: Option<u64>,
    ) -> Outcome {
        settings.cores.with_all(settings.chunk, |threads| {
            let budget = settings.budget();
            if pieces.iter().all(|piece| settings.suits_lanes(piece)) {
                return Outcome::counted(spread::count(
                    &mut self.lanes,
                    pieces,
                    limit,
                    &budget,
                    threads,
                ));
            }
            let mut total =
                Outcome { count: Count::new(0, None), solution: None, guesses: Some(0) };
            for piece in pieces {
                let found = total.count.at_least_u64().unwrap_or(u64::MAX);
                let job = limit.map_or(Job::Count, |limit| Job::CountUpTo(limit - found));
                let outcome = match settings.engine {
                    Engine::Auto | Engine::Dlx => self.dlx.run(piece, job, &budget, threads),
                    engine => method::run(engine, piece, job, &budget),
                };
                let found = total.count.at_least() + outcome.count.at_least();
                total.count = Count::big(found, outcome.count.stopped_by());
                total.guesses = total.guesses.zip(outcome.guesses).map(|(sum, more)| sum + more);
                if !total.count.is_exact() {
                    break;
                }
            }
            total
        })
    }
}
