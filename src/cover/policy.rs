//! Which search runs when.
//!
//! | search | wins on | under `auto` and `dlx` |
//! |---|---|---|
//! | restarts | easy problems; one solution of a loose one | first, alone; then as a hedge |
//! | walk, fewest ways | dense counts | may lead |
//! | walk, items in order | tilings, and other narrow frontiers | may lead |
//! | walk, weighted degree | problems with a hard core | may lead |
//! | restarts, hardest first | one solution of a packing | as a hedge |
//! | clause learning | few solutions or none under tight rules | as a hedge, under `auto` alone |
//!
//! The walk with the shortest forecast *leads*. The others are hedges against that forecast being
//! wrong: their shares are large while its end is far off, and shrink as that nears. Under
//! `learning`, clause learning runs alone until it has found many solutions.

use std::sync::Arc;

use super::bitsets;
use super::board::Board;
use super::branching::Rule;
use super::engine::Engine;
use super::links::Links;
use super::matrix::Matrix;
use super::standing::Standing;
use crate::search::thread_count;

/// The ticks that restarts have alone, so that an easy problem pays for no other search. They also
/// have the time that it would take to set up the others.
const HEAD_START: u64 = 2_000_000;

/// The ticks to set up a search, for each entry of the matrix. It waits until its share covers that.
const SET_UP_TICKS_PER_ENTRY: u64 = 16;

/// A hedge has its full share while the leader needs so many times its work so far, or more. Nearer
/// the end the share falls with the square root of that factor.
const FAR_OFF: f64 = 4096.0;

/// From so many solutions, the pace at which walks find them is the better guide to their progress.
const PLENTY: u64 = 100;

/// From so many solutions, `learning` lets the walks join in.
const TOO_MANY_TO_LEARN: u64 = 2000;

/// Clause learning has its full share while a conflict takes so many ticks or fewer. Where options
/// are long and clash with many, it learns too slowly to win, and keeps only a part of that share.
const TICKS_PER_QUICK_CONFLICT: u64 = 20_000;
const LEAST_PART_FOR_LEARNING: f64 = 0.125;

/// Where the cache cuts the leader's work by this factor, the walk in order keeps pace with it. That
/// walk tends to win such a problem, but its forecast is the worst until its cache has filled.
const LEVERAGE_OF_TILING: f64 = 500.0;

/// Another walk must promise to be so many times as fast to take the lead from the usual winner.
const HANDICAP: f64 = 1.5;

/// Each thread has boards of its own. One for each thread holds no more entries than this.
const MOST_ENTRIES_ON_ALL_THREADS: usize = 100_000_000;
const MOST_THREADS: usize = 1024;

/// A search in the portfolio.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Method {
    Restarts,
    /// A walk that counts, with the cache.
    Walk(Rule),
    /// Restarts under [`Rule::HardestFirst`].
    HardestFirst,
    Learning,
}

use Method::{HardestFirst, Learning, Restarts, Walk};

impl Method {
    /// Its share as a hedge, at most, where the leader's is 1.
    fn full_share(self, standing: &Standing) -> f64 {
        match self {
            Restarts => 0.75,
            Walk(_) => 1.0,
            HardestFirst => 1.5,
            Learning => {
                12.0 * standing.speed(TICKS_PER_QUICK_CONFLICT).clamp(LEAST_PART_FOR_LEARNING, 1.0)
            }
        }
    }

    /// Whether threads can share its work.
    pub(super) fn can_split(self) -> bool {
        match self {
            Walk(_) => true,
            Restarts | HardestFirst | Learning => false,
        }
    }

    /// The rule for a problem that this method leads on, where the tree must not change with use.
    pub(super) fn fixed_rule(self) -> Rule {
        match self {
            Walk(Rule::InOrder) => Rule::InOrder,
            Walk(_) | Restarts | HardestFirst | Learning => Rule::Fewest,
        }
    }
}

pub(super) fn methods(engine: Engine) -> &'static [Method] {
    const ALL: [Method; 6] = [
        Restarts,
        HardestFirst,
        Walk(Rule::Fewest),
        Walk(Rule::InOrder),
        Walk(Rule::Weighted),
        Learning,
    ];
    match engine {
        Engine::Auto => &ALL,
        Engine::Dlx => &ALL[..5],
        Engine::Learning => &ALL[2..],
    }
}

/// The ticks that [`Restarts`] has alone, if it runs.
pub(super) fn head_start(engine: Engine, matrix: &Matrix) -> Option<u64> {
    methods(engine).contains(&Restarts).then(|| HEAD_START + 4 * set_up_ticks(matrix))
}

pub(super) fn set_up_ticks(matrix: &Matrix) -> u64 {
    matrix.entries().len() as u64 * SET_UP_TICKS_PER_ENTRY
}

/// A new board for a walk.
pub(super) fn board(engine: Engine, matrix: &Arc<Matrix>) -> Box<dyn Board> {
    let bitsets = match engine {
        Engine::Auto => bitsets::board_if_faster(matrix),
        Engine::Dlx | Engine::Learning => None,
    };
    bitsets.unwrap_or_else(|| Box::new(Links::new(matrix.clone())))
}

/// The threads to search with. None `wanted` means one per core.
pub(super) fn threads(wanted: usize, matrix: &Matrix) -> usize {
    let affordable = MOST_ENTRIES_ON_ALL_THREADS / matrix.entries().len().max(1);
    thread_count(wanted).min(affordable).clamp(1, MOST_THREADS)
}

/// The shares of all the work so far that the searches should have had.
pub(super) fn shares(engine: Engine, standings: &[(Method, Standing)]) -> Vec<f64> {
    let (leader, _) = leader(standings);
    let ahead = &standings[leader].1;
    let growth = ahead.growth_at_recent_pace();
    let urgency = |growth: f64| ((growth - FAR_OFF.ln()).min(0.0) / 2.0).exp();
    let has_many = standings.iter().any(|(_, it)| it.found.saturated() >= TOO_MANY_TO_LEARN);
    let share = |(index, (method, standing)): (usize, &(Method, Standing))| match method {
        _ if engine == Engine::Learning && !has_many => f64::from(*method == Learning),
        _ if index == leader => 1.0,
        Walk(Rule::InOrder) if ahead.leverage() >= LEVERAGE_OF_TILING.ln() => 1.0,
        // A walk's pace may yet soar with its cache.
        Walk(_) => method.full_share(standing) * urgency(growth.at_most),
        Restarts | HardestFirst | Learning => {
            method.full_share(standing) * urgency(growth.likely) * standing.pace_beside(ahead)
        }
    };
    standings.iter().enumerate().map(share).collect()
}

/// The walk with the shortest forecast, and the logarithm of the factor by which its work has yet
/// to grow.
pub(super) fn leader(standings: &[(Method, Standing)]) -> (usize, f64) {
    let walks = || standings.iter().enumerate().filter(|(_, (method, _))| method.can_split());
    let richest = walks().map(|(_, (_, it))| it).max_by_key(|it| it.found.saturated());
    let solutions = richest.filter(|it| it.found.saturated() >= PLENTY).map(Standing::solutions);
    let forecast = |(index, (method, standing)): (usize, &(Method, Standing))| {
        let handicap = if *method == Walk(Rule::Fewest) { 1.0 } else { HANDICAP };
        (index, standing.growth(solutions).at_most + (handicap * (standing.ticks + 1) as f64).ln())
    };
    let best = walks().map(forecast).min_by(|a, b| a.1.total_cmp(&b.1));
    best.map_or((0, f64::INFINITY), |(index, _)| {
        (index, standings[index].1.growth(solutions).likely)
    })
}
