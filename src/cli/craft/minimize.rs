//! `minimize`.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use dlxs::craft::{Error, Minimized, Minimizer};
use dlxs::formats::write::Value;
use dlxs::{Grid, Solver, Status};

use super::{Finding, SymmetryArgs, findings, report_unproven, status_of};
use crate::common::{BatchArgs, Console, Exit, Task};

/// Drop clues from puzzles or full grids while the solution stays unique
///
/// Prints a line for each puzzle: the smaller puzzle; else `multiple` or `none`.
#[derive(clap::Args, Debug)]
#[command(after_help = "\
Examples:
  dlxs minimize puzzles.txt
  dlxs solve puzzles.txt | dlxs minimize --seed 2 --symmetry rotate180")]
pub(crate) struct Args {
    /// Picks the order in which clues are tried
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    #[command(flatten)]
    pattern: SymmetryArgs,

    #[command(flatten)]
    batch: BatchArgs,
}

impl Args {
    pub(super) fn run(&self, console: &Console) -> anyhow::Result<Exit> {
        let minimizer = Minimizer::new(self.seed).symmetry(self.pattern.symmetry);
        let task = Minimize { minimizer, unproven: AtomicU64::new(0) };
        let exit = self.batch.run(&task, console);
        report_unproven(task.unproven.into_inner(), console);
        exit
    }
}

struct Minimize {
    minimizer: Minimizer,
    unproven: AtomicU64,
}

impl Task for Minimize {
    type Finding = Finding<Minimized>;
    type Error = Error;

    fn run<'a>(
        &self,
        solver: &mut Solver,
        puzzles: impl Iterator<Item = &'a Grid>,
    ) -> Vec<Result<Self::Finding, Error>> {
        let results = self.minimizer.run(solver, puzzles);
        let unproven = results.iter().flatten().filter(|smaller| !smaller.is_proven_minimal());
        self.unproven.fetch_add(unproven.count() as u64, Relaxed);
        findings(results)
    }

    fn status(&self, finding: &Self::Finding) -> Status {
        status_of(finding)
    }

    fn answer<'a>(&self, finding: &'a Self::Finding) -> Option<Value<'a>> {
        finding.as_ref().ok().map(|smaller| Value::Grid(smaller.puzzle()))
    }

    fn columns(&self) -> &[&'static str] {
        &["minimized", "clues", "proven_minimal"]
    }

    fn field<'a>(&self, finding: &'a Self::Finding, column: &str) -> Value<'a> {
        match (finding, column) {
            (Ok(smaller), "minimized") => Value::Grid(smaller.puzzle()),
            (Ok(smaller), "clues") => Value::Number(smaller.puzzle().clues() as u64),
            (Ok(smaller), _) => Value::Bool(smaller.is_proven_minimal()),
            (Err(_), _) => Value::Absent,
        }
    }

    fn is_quick(&self) -> bool {
        true
    }
}
