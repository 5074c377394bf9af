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
use super::links::Links;
use super::matrix::Matrix;
use super::standing::{Ln, Standing};
use super::tuning;
use crate::named::named;
use crate::search::thread_count;

named! {
    /// A way to search an exact-cover problem. All give the same counts, and list the same
    /// solutions in the same order.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Engine {
        /// Every search in turns, with most of the time for the one that is forecast to end first.
        #[default]
        Auto = "auto",
        /// Dancing Links, under each of its branching rules in turns.
        Dlx = "dlx",
        /// Clause learning, for one solution, uniqueness and small counts. It leaves listings, and
        /// counts that prove large, to [`Dlx`](Self::Dlx).
        Learning = "learning",
    }
}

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
            Restarts => tuning::RESTARTS_SHARE,
            Walk(_) => 1.0,
            HardestFirst => tuning::HARDEST_FIRST_SHARE,
            Learning => {
                tuning::LEARNING_SHARE
                    * standing
                        .speed(tuning::TICKS_PER_QUICK_CONFLICT)
                        .clamp(tuning::LEAST_PART_FOR_LEARNING, 1.0)
            }
        }
    }

    /// Whether threads can share its work.
    pub(super) fn can_split(self) -> bool {
        matches!(self, Walk(_))
    }

    /// The rule for a problem that this method leads on, where the tree must not change with use.
    pub(super) fn fixed_rule(self) -> Rule {
        if self == Walk(Rule::InOrder) { Rule::InOrder } else { Rule::Fewest }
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
    methods(engine).contains(&Restarts).then(|| tuning::HEAD_START + 4 * set_up_ticks(matrix))
}

pub(super) fn set_up_ticks(matrix: &Matrix) -> u64 {
    matrix.entries().len() as u64 * tuning::SET_UP_TICKS_PER_ENTRY
}

/// A new board for a walk.
pub(super) fn board(engine: Engine, matrix: &Arc<Matrix>) -> Box<dyn Board> {
    let bitsets = match engine {
        Engine::Auto => bitsets::board_if_faster(matrix),
        Engine::Dlx | Engine::Learning => None,
    };
    bitsets.unwrap_or_else(|| Box::new(Links::new(matrix.clone())))
}

/// The threads to search with. 0 `wanted` means one per core.
pub(super) fn threads(wanted: usize, matrix: &Matrix) -> usize {
    let affordable = tuning::MOST_ENTRIES_ON_ALL_THREADS / matrix.entries().len().max(1);
    thread_count(wanted).min(affordable).clamp(1, tuning::MOST_THREADS)
}

/// The shares of all the work so far that the searches should have had.
pub(super) fn shares(engine: Engine, standings: &[(Method, Standing)]) -> Vec<f64> {
    let (leader, _) = leader(standings);
    let ahead = &standings[leader].1;
    let growth = ahead.growth_at_recent_pace();
    let urgency = |Ln(growth)| ((growth - tuning::FAR_OFF.ln()).min(0.0) / 2.0).exp();
    let has_many =
        standings.iter().any(|(_, it)| it.found.saturated() >= tuning::TOO_MANY_TO_LEARN);
    let share = |(index, (method, standing)): (usize, &(Method, Standing))| match method {
        _ if engine == Engine::Learning && !has_many => f64::from(*method == Learning),
        _ if index == leader => 1.0,
        Walk(Rule::InOrder) if ahead.leverage() >= Ln::of(tuning::LEVERAGE_OF_TILING) => 1.0,
        // A walk may speed up as its cache fills, so its pace so far is not held against it.
        Walk(_) => method.full_share(standing) * urgency(growth.at_most),
        Restarts | HardestFirst | Learning => {
            method.full_share(standing) * urgency(growth.likely) * standing.pace_beside(ahead)
        }
    };
    standings.iter().enumerate().map(share).collect()
}

/// The walk with the shortest forecast, and the factor by which its work has yet to grow.
pub(super) fn leader(standings: &[(Method, Standing)]) -> (usize, Ln) {
    let walks = || standings.iter().enumerate().filter(|(_, (method, _))| method.can_split());
    let richest = walks().map(|(_, (_, it))| it).max_by_key(|it| it.found.saturated());
    let solutions =
        richest.filter(|it| it.found.saturated() >= tuning::PLENTY).map(Standing::solutions);
    let forecast = |(index, (method, standing)): (usize, &(Method, Standing))| {
        let handicap = if *method == Walk(Rule::Fewest) { 1.0 } else { tuning::HANDICAP };
        (
            index,
            standing.growth(solutions).at_most.0 + (handicap * (standing.ticks + 1) as f64).ln(),
        )
    };
    let best = walks().map(forecast).min_by(|a, b| a.1.total_cmp(&b.1));
    best.map_or((0, Ln(f64::INFINITY)), |(index, _)| {
        (index, standings[index].1.growth(solutions).likely)
    })
}
