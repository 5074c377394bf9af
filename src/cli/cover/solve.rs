//! `cover solve`.

use std::fmt::Write;
use std::io;
use std::ops::ControlFlow;
use std::time::Instant;

use dlxs::Stop;
use dlxs::cover::{Problem, Solver};
use dlxs::formats::write::Value;

use super::problem::{ProblemArgs, Rows};
use crate::common::{Console, Exit, parse_limit};

/// Solutions show at once, unless they come faster than one a millisecond after this many.
const FREE_FLUSHES: u128 = 100;

/// Find a problem's exact covers
///
/// Prints a solution as the numbers of its options, from 1 in input order, or `none`.
#[derive(clap::Args, Debug)]
#[command(after_help = "\
Examples:
  dlxs cover solve examples/queens-8.dlx
  dlxs cover solve --all --limit 10 --names examples/queens-8.dlx")]
pub(crate) struct Args {
    /// Print every solution, in a fixed order; then `more` or `timeout` if cut short
    #[arg(long)]
    all: bool,

    /// Print at most N solutions; implies --all
    #[arg(long, value_name = "N", value_parser = parse_limit)]
    limit: Option<u64>,

    /// Print each option as its items, with ` | ` between options
    #[arg(long)]
    names: bool,

    #[command(flatten)]
    problem: ProblemArgs,
}

/// Whether any solution was written, or what cut the search short.
type End = Result<bool, Stop>;

impl Args {
    pub(super) fn run(&self, console: &Console) -> anyhow::Result<Exit> {
        self.problem.run(console, &["solution"], |solver, problem, rows| {
            let mut listing = Listing { problem, names: self.names, rows, line: String::new() };
            let end = if self.all || self.limit.is_some() {
                listing.all(solver, self.limit)?
            } else {
                listing.one(solver)?
            };
            let (word, status, exit) = match end {
                Ok(true) => return Ok(Exit::Success),
                Ok(false) => ("none", "none", Exit::Negative),
                Err(Stop::Limit) => ("more", "multiple", Exit::Success),
                Err(Stop::Timeout) => ("timeout", "timeout", Exit::Incomplete),
                Err(_) => return Ok(Exit::Incomplete),
            };
            rows.write(Value::Text(word), status, &[Value::Absent])?;
            Ok(exit)
        })
    }
}

struct Listing<'a> {
    problem: &'a Problem<String, String>,
    names: bool,
    rows: &'a mut Rows,
    line: String,
}

impl Listing<'_> {
    fn one(&mut self, solver: &Solver) -> io::Result<End> {
        let found = solver.solve(self.problem);
        if let Ok(Some(solution)) = &found {
            self.write(solution)?;
        }
        Ok(found.map(|solution| solution.is_some()))
    }

    fn all(&mut self, solver: &Solver, limit: Option<u64>) -> io::Result<End> {
        let (start, mut shown, mut flushes, mut result) = (Instant::now(), 0, 0, Ok(()));
        // The search goes one solution past the limit, so that `more` is never a guess.
        let count = solver.for_each_solution(self.problem, |solution| {
            if Some(shown) == limit {
                return ControlFlow::Break(());
            }
            shown += 1;
            result = self.write(solution);
            if result.is_ok() && flushes < FREE_FLUSHES + start.elapsed().as_millis() {
                flushes += 1;
                result = self.rows.flush();
            }
            if result.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        result.map(|()| count.stopped_by().map_or(Ok(shown > 0), Err))
    }

    fn write(&mut self, solution: &[usize]) -> io::Result<()> {
        let line = &mut self.line;
        line.clear();
        for &option in solution {
            if !self.names {
                write!(line, " {}", option + 1).map_err(io::Error::other)?;
                continue;
            }
            line.push_str(if line.is_empty() { "" } else { " |" });
            for (item, colour) in self.problem.option(option) {
                line.extend([" ", item]);
                line.extend(colour.into_iter().flat_map(|colour| [":", colour]));
            }
        }
        let solution = Value::Text(line.trim_start());
        self.rows.write(solution, "solved", &[solution])
    }
}
