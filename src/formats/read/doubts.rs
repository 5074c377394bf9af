//! Puzzles that come with drawings or prose, either of which may be a rule.
//!
//! A further rule can only take solutions away. So `none` stands whatever was left out, and `unique`
//! gives the only solution that there can be. Any other answer may be wrong.

use super::chunk::Chunk;
use super::fault::{Cause, Warning};
use crate::engines::{Job, Solver, Status};
use crate::formats::setters::Doubt;

/// Checks the chunk's doubtful puzzles, and refuses or warns of each.
pub(super) fn settle(chunk: &mut Chunk, solver: &mut Solver, warnings: &mut Vec<Warning>) {
    for (records, doubt) in chunk.doubts.drain(..) {
        let entries = &mut chunk.entries[records];
        let is_told = warnings.iter().any(|it| matches!(it, Warning::ProseNotRead { .. }));
        if is_told && doubt == Doubt::Prose {
            continue;
        }
        let puzzles = entries.iter().filter_map(|entry| entry.grid.as_ref().ok());
        let outcomes = solver.run_batch(puzzles, Job::Check);
        for (entry, outcome) in entries.iter_mut().filter(|it| it.grid.is_ok()).zip(outcomes) {
            let (line, status) = (entry.line, outcome.map(|outcome| outcome.status()));
            let warning = match (&doubt, status) {
                (Doubt::Prose, Ok(Status::Unique | Status::None)) => continue,
                (Doubt::Prose, _) => Warning::ProseNotRead { line },
                (Doubt::Drawings(names), Ok(Status::Unique | Status::None)) => {
                    Warning::RulesNotApplied { line, name: names.clone() }
                }
                (Doubt::Drawings(names), _) => {
                    entry.grid = Err(Cause::Drawings(names.clone()).into());
                    continue;
                }
            };
            warning.add_once(warnings);
        }
    }
}
