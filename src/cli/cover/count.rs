//! `cover count`.

use crate::formats::write::Value;
use crate::{Count, Part, Stop};

use super::problem::{ProblemArgs, explain_none};
use crate::cli::common::{Console, EstimateArgs, Exit, parse_limit, parse_part};

/// Count a problem's exact covers
///
/// Prints `17` for an exact count, or `17+` for at least that many, when the search was stopped by
/// --limit, --timeout or Ctrl-C.
#[derive(clap::Args, Debug)]
#[command(after_help = "\
Examples:
  dlxs cover count examples/queens-8.dlx
  dlxs cover count --estimate examples/queens-8.dlx
  dlxs cover count --part 3/8 --timeout 60 examples/queens-8.dlx")]
pub(crate) struct Args {
    /// Stop counting at N solutions
    #[arg(long, value_name = "N", value_parser = parse_limit)]
    limit: Option<u64>,

    /// Count only part I of N of the search; the N counts add up to the whole
    #[arg(long, value_name = "I/N", value_parser = parse_part)]
    part: Option<Part>,

    #[command(flatten)]
    estimate: EstimateArgs,

    #[command(flatten)]
    problem: ProblemArgs,
}

impl Args {
    pub(super) fn run(&self, console: &Console) -> anyhow::Result<Exit> {
        if let Some(seed) = self.estimate.seed(console) {
            return self.estimate(seed, console);
        }
        let columns = ["count", "exact", "part"];
        let columns = &columns[..if self.part.is_some() { 3 } else { 2 }];
        self.problem.run(console, columns, |solver, problem, rows| {
            let count = match self.part {
                Some(part) => solver.count_part(problem, part, self.limit),
                None => solver.count(problem, self.limit),
            };
            let (answer, exact) = (Value::Count(&count), Value::Bool(count.is_exact()));
            let part = self.part.map(|part| part.to_string()).unwrap_or_default();
            rows.write(answer, status(&count), &[answer, exact, Value::Text(&part)])?;
            if status(&count) == "none" {
                explain_none(problem, console);
            }
            if count.stopped_by() != Some(Stop::Timeout) {
                return Ok(Exit::Success);
            }
            console.say("the count ran out of time, so it is only a lower bound");
            Ok(Exit::Incomplete)
        })
    }

    fn estimate(&self, seed: u64, console: &Console) -> anyhow::Result<Exit> {
        self.problem.run(console, EstimateArgs::COLUMNS, |solver, problem, rows| {
            let estimate = solver.estimate(problem, seed);
            let status = match status(estimate.count()) {
                "interrupted" => return Ok(Exit::Incomplete),
                "timeout" => "estimated",
                status => status,
            };
            let file = rows.file.clone();
            EstimateArgs::render(&estimate, file, console, |it, all| rows.write(it, status, all))?;
            if status == "none" {
                explain_none(problem, console);
            }
            Ok(Exit::Success)
        })
    }
}

fn status(count: &Count) -> &'static str {
    match (count.at_least_u64(), count.stopped_by()) {
        (_, Some(Stop::Timeout)) => "timeout",
        (_, Some(Stop::Cancelled)) => "interrupted",
        (Some(0), _) => "none",
        (Some(1), None) => "unique",
        (Some(1), Some(_)) => "solved",
        _ => "multiple",
    }
}
