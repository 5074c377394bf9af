//! `cover solve`.

use std::fmt::Write;
use std::io;
use std::ops::ControlFlow;
use std::time::Instant;

use crate::Stop;
use crate::cover::{PricedSolution, Solver};
use crate::formats::write::Value;

use super::problem::{Named, ProblemArgs, Rows, explain_none};
use crate::cli::common::{Console, Exit, SeedArgs, parse_limit};

/// Solutions show at once, unless they come faster than one a millisecond after this many.
const FREE_FLUSHES: u128 = 100;

const NOT_RANDOM: [&str; 3] = ["all", "limit", "cheapest"];

/// Find a problem's exact covers
///
/// Prints a solution as the numbers of its options, from 1 in input order, or `none`.
#[derive(clap::Args, Debug)]
#[command(mut_arg("seed", |seed| seed.requires("sample").conflicts_with_all(NOT_RANDOM)))]
#[command(after_help = "\
Examples:
  dlxs cover solve examples/queens-8.dlx
  dlxs cover solve --all --limit 10 --names examples/queens-8.dlx
  dlxs cover solve --cheapest --limit 3 examples/queens-8.dlx
  dlxs cover solve --sample 5 --seed 7 examples/queens-8.dlx")]
pub(crate) struct Args {
    /// Print every solution, in a fixed order; then `more` or `timeout` if cut short
    #[arg(long)]
    all: bool,

    /// Print at most N solutions; implies --all
    #[arg(long, value_name = "N", value_parser = parse_limit)]
    limit: Option<u64>,

    /// Print the cheapest solution as `COST: OPTIONS`, or with --limit the N cheapest in order.
    /// Without costs in the file, each option costs 1
    #[arg(long)]
    cheapest: bool,

    /// Print N solutions, drawn uniformly and independently
    #[arg(long, value_name = "N", conflicts_with_all = NOT_RANDOM)]
    #[arg(value_parser = parse_limit)]
    sample: Option<u64>,

    #[command(flatten)]
    seed: SeedArgs,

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
        let columns = ["solution", "cost", "bound"];
        let columns = &columns[..if self.cheapest { 3 } else { 1 }];
        self.problem.run(console, columns, |solver, problem, rows| {
            let (names, line, start) = (self.names, String::new(), Instant::now());
            let mut listing = Listing { problem, names, rows, line, start, flushes: 0 };
            let mut bound = None;
            let end = if self.cheapest {
                let limit = self.limit.unwrap_or(if self.all { u64::MAX } else { 1 });
                let end = listing.cheapest(solver, limit.try_into().unwrap_or(usize::MAX))?;
                bound = end.err().map(|(_, bound)| bound.to_string());
                end.map_err(|(stop, _)| stop)
            } else if let Some(size) = self.sample {
                listing.samples(solver, size, self.seed.or_draw("these samples", console))?
            } else if self.all || self.limit.is_some() {
                listing.all(solver, self.limit)?
            } else {
                listing.one(solver)?
            };
            if let Some(bound) = &bound {
                console.say(format_args!(
                    "the search was cut short: a solution that is not listed could cost as little \
                     as {bound}"
                ));
            } else if end == Ok(false) {
                explain_none(problem, console);
            }
            let (word, status, exit) = match end {
                Ok(true) => return Ok(Exit::Success),
                Ok(false) => ("none", "none", Exit::Negative),
                Err(Stop::Limit) => ("more", "multiple", Exit::Success),
                Err(Stop::Timeout) => ("timeout", "timeout", Exit::Incomplete),
                Err(_) => return Ok(Exit::Incomplete),
            };
            let bound = bound.as_deref().map_or(Value::Absent, Value::Json);
            rows.write(Value::Text(word), status, &[Value::Absent, Value::Absent, bound])?;
            Ok(exit)
        })
    }
}

struct Listing<'a> {
    problem: &'a Named,
    names: bool,
    rows: &'a mut Rows,
    line: String,
    start: Instant,
    flushes: u128,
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
        let (mut shown, mut result) = (0, Ok(()));
        // The search goes one solution past the limit, so that `more` is never a guess.
        let count = solver.for_each_solution(self.problem, |solution| {
            if Some(shown) == limit {
                return ControlFlow::Break(());
            }
            shown += 1;
            result = self.write(solution);
            if result.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        result.map(|()| count.stopped_by().map_or(Ok(shown > 0), Err))
    }

    fn samples(&mut self, solver: &Solver, size: u64, seed: u64) -> io::Result<End> {
        let mut end = Ok(false);
        for (_, sample) in (0..size).zip(solver.samples(self.problem, seed)) {
            if let Ok(solution) = &sample {
                self.write(solution)?;
            }
            end = sample.map(|_| true);
        }
        Ok(end)
    }

    /// Like the others, but what cut the search short comes with the lower bound.
    fn cheapest(
        &mut self,
        solver: &Solver,
        limit: usize,
    ) -> io::Result<Result<bool, (Stop, u128)>> {
        let mut result = Ok(false);
        let end = solver.for_each_cheapest(self.problem, limit, |solution, is_proved| {
            result = self.write_priced(&solution, is_proved).map(|()| true);
            if result.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        result.map(|found| end.map(|()| found))
    }

    fn write_priced(&mut self, solution: &PricedSolution, is_proved: bool) -> io::Result<()> {
        self.spell(&solution.options)?;
        let (cost, options) = (solution.cost.to_string(), Value::Text(self.line.trim_start()));
        let answer = format!("{cost}:{}", self.line);
        let values = [options, Value::Json(&cost), Value::Absent];
        self.rows.write(
            Value::Text(&answer),
            if is_proved { "optimal" } else { "solved" },
            &values,
        )?;
        self.flush_if_due()
    }

    fn write(&mut self, solution: &[usize]) -> io::Result<()> {
        self.spell(solution)?;
        let solution = Value::Text(self.line.trim_start());
        self.rows.write(solution, "solved", &[solution])?;
        self.flush_if_due()
    }

    fn flush_if_due(&mut self) -> io::Result<()> {
        if self.flushes < FREE_FLUSHES + self.start.elapsed().as_millis() {
            self.flushes += 1;
            self.rows.flush()?;
        }
        Ok(())
    }

    /// Puts a solution in `line`, with a space before each word.
    fn spell(&mut self, solution: &[usize]) -> io::Result<()> {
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
        Ok(())
    }
}
