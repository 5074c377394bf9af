//! `crosscheck`.

use std::io::Write;
use std::num::NonZeroU64;
use std::time::Duration;

use crate::audit::{Category, Claims, Crosscheck, Fault, Program, Report, Subject};
use crate::search::MOST_THREADS;
use crate::{Engine, Solver};
use anyhow::{Context, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::origins::Origins;
use super::report::Findings;
use crate::cli::common::{
    Console, Exit, InputArgs, OutputArgs, one_of, parse_limit, parse_seconds, stats_flag,
};

/// Run another solver, judge its answers, and shrink its failures
///
/// The solver gets one puzzle a line, and prints an answer for each: a solution in any layout, or
/// `none` or `multiple`; with --claims count, a count, where a grid alone counts as 1. Without
/// files it gets a built-in suite of the puzzles that solvers get wrong.
#[derive(clap::Args, Debug)]
#[command(group = clap::ArgGroup::new("subject").required(true).args(["solver", "engine"]))]
#[command(mut_arg("files", |arg| arg.help(
    "Files of puzzles, or puzzles themselves; `-` reads standard input [default: the suite]"
)))]
#[command(arg = stats_flag(), after_help = "\
Examples:
  dlxs crosscheck --solver ./solver
  dlxs crosscheck --solver 'qqwing --solve --count-solutions' --claims count
  dlxs crosscheck --solver 'python3 solve.py {}' --one-per-run --blank 0 --kinds proper
  dlxs crosscheck --engine crosshatch puzzles.txt")]
pub(crate) struct Args {
    /// The command to test, run with no shell. Puzzles come on its standard input, or in the file
    /// that replaces {}, or one at a time in place of {puzzle}
    #[arg(long, value_name = "CMD")]
    solver: Option<Program>,

    /// One of our own engines, to test in place of a command
    #[arg(long, value_name = "NAME", value_parser = one_of(Engine::ALL, Engine::name))]
    #[arg(conflicts_with_all = ["one_per_run", "blank"])]
    engine: Option<Engine>,

    /// What the solver answers with [default: solution]
    #[arg(long, value_name = "WHAT", value_parser = one_of(Claims::ALL, Claims::name))]
    claims: Option<Claims>,

    /// The solver stops counting at N, so a count of N means at least N
    #[arg(long, value_name = "N", value_parser = parse_limit)]
    limit: Option<NonZeroU64>,

    /// Start the solver anew for each puzzle
    #[arg(long)]
    one_per_run: bool,

    /// The character for a blank cell [default: .]
    #[arg(long, value_name = "CHAR")]
    blank: Option<char>,

    /// The solver's time for one puzzle [default: 1 to 5, by its speed]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    timeout: Option<Duration>,

    /// Report failures as they were found
    #[arg(long)]
    no_shrink: bool,

    /// The kinds of puzzle; `proper` is the first five [default: all, but `empty` only for
    /// solutions or with --limit]
    #[arg(long, value_name = "A,B", value_delimiter = ',', value_parser = kinds_parser())]
    #[arg(conflicts_with = "files", help_heading = "The suite")]
    kinds: Vec<&'static [Category]>,

    /// The seed that the puzzles are made from
    #[arg(long, value_name = "N", default_value_t = 0)]
    #[arg(conflicts_with = "files", help_heading = "The suite")]
    seed: u64,

    /// How to write the report
    #[arg(long, value_name = "NAME", default_value = "text", help_heading = "Output")]
    #[arg(value_parser = ["text".into(), "json".into(), clap::builder::PossibleValue::new("jsonl").hide(true)])]
    format: String,

    /// Busy threads of our own; the solver runs one process at a time [default: all cores]
    #[arg(short = 'j', long, value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u16).range(..=MOST_THREADS as i64))]
    threads: Option<u16>,

    #[command(flatten)]
    output: OutputArgs,

    #[command(flatten)]
    input: InputArgs,
}

fn kinds_parser() -> impl TypedValueParser<Value = &'static [Category]> {
    let names = Category::SUITE.iter().map(|kind| kind.name()).chain(["proper"]);
    PossibleValuesParser::new(names).map(|name| {
        Category::SUITE.chunks(1).find(|kind| kind[0].name() == name).unwrap_or(Category::PROPER)
    })
}

impl Args {
    pub(super) fn run(&self, console: &Console) -> anyhow::Result<Exit> {
        ensure!(
            self.limit.is_none() || self.claims == Some(Claims::Count),
            "--limit needs --claims count"
        );
        let shape_args = &self.input.read.shape;
        let uses_suite = self.input.files.is_empty();
        if uses_suite || shape_args.reading().is_jigsaw() {
            shape_args
                .shape()
                .context("a solver is told only the givens, so give one --regions")?;
        }
        let mut puzzles = (!uses_suite).then(|| self.input.open(console)).transpose()?;
        let first = puzzles.as_mut().and_then(|puzzles| puzzles.peek());
        let symbols = first.map(|record| *record.symbols()).or(shape_args.symbols);
        let symbols = symbols.unwrap_or_default();
        let program = self.solver.clone().map(|program| {
            program.one_per_run(self.one_per_run).blank(self.blank.unwrap_or('.')).symbols(symbols)
        });
        let subject = match &program {
            Some(program) => program.clone().into(),
            None => Subject::engine(self.engine.unwrap_or_default()),
        };
        let mut output = self.output.open_as(&self.format, console)?;
        console.show_progress("puzzles", None);

        let threads = self.threads.map_or(0, usize::from);
        let mut solver = Solver::new().threads(threads).monitor(console.monitor().clone());
        let crosscheck = Crosscheck::new()
            .claims(self.claims.unwrap_or_default())
            .limit(self.limit.map(u64::from));
        let crosscheck =
            crosscheck.timeout(self.timeout).shrink(!self.no_shrink).report_if_cancelled(true);
        let mut origins = puzzles.map(|puzzles| Origins::new(puzzles, console));
        let report = match &mut origins {
            Some(origins) => {
                crosscheck.puzzles(&mut solver, subject, origins.inspect(|_| console.advance(1)))?
            }
            None => {
                let (shape, kinds) = (shape_args.shape()?, self.kinds());
                crosscheck.suite(&mut solver, subject, &shape, &kinds, self.seed)?
            }
        };
        if report.scores().is_empty() {
            return Ok(Exit::Incomplete);
        }

        let (origins, program) = (origins.as_ref(), program.as_ref());
        let findings = Findings {
            report: &report,
            origins,
            program,
            symbols,
            seed: self.seed,
            command_line: console.command_line(),
        };
        let text = if self.format == "text" { findings.text() } else { findings.json() };
        if report.is_interrupted() && output.is_draft() {
            // The file will not be written, but what has been found must not go with it.
            console.print(text.trim_end());
        }
        output.write_all(text.as_bytes())?;
        output.flush()?;
        if let Some(hint) = program.and_then(|program| self.hint(program, &report)) {
            console.say(hint);
        }
        let exit = if report.passed() { Exit::Success } else { Exit::Negative };
        output.finish(exit.max(origins.map_or(exit, Origins::exit)))
    }

    fn kinds(&self) -> Vec<Category> {
        let counts_for_ever = self.claims == Some(Claims::Count) && self.limit.is_none();
        let is_fair = |kind: &Category| !(*kind == Category::Empty && counts_for_ever);
        match self.kinds.is_empty() {
            true => Category::SUITE.iter().copied().filter(is_fair).collect(),
            false => self.kinds.concat(),
        }
    }

    /// Advice for a solver that may have been asked in the wrong way, rather than be wrong.
    fn hint(&self, program: &Program, report: &Report) -> Option<String> {
        let idle = [Category::Full, Category::None, Category::Clash, Category::Mixed];
        let mut to_solve =
            report.scores().iter().filter(|it| !idle.contains(&it.kind())).peekable();
        let is_understood = to_solve.peek().is_none() || to_solve.any(|it| it.passed() > 0);
        let first = report.failures().first()?;
        if let Some(([_, _], Fault::Missing)) = first.shrunk() {
            return Some("if it takes only one puzzle, add --one-per-run".to_owned());
        } else if is_understood || report.failures().len() == 1 {
            return None;
        }
        let command = program.to_string();
        let has_argument = command.contains("{puzzle}");
        let blank = (self.blank.is_none(), "--blank 0");
        // Each remedy, with whether it has yet to be tried.
        let (symptom, remedies) = match first.fault() {
            Fault::Hang(_) => ("nothing in time", &[(true, "a longer --timeout"), blank][..]),
            _ => (
                "nothing",
                &[
                    blank,
                    (!has_argument && !command.contains("{}"), "a file at {} in its command"),
                    (!has_argument && !self.one_per_run, "--one-per-run"),
                    (self.claims.is_none(), "--claims count"),
                    (!command.contains("sh -c"), "`sh -c` for a | or <"),
                ][..],
            ),
        };
        let untried: Vec<&str> = remedies.iter().filter(|it| it.0).map(|it| it.1).collect();
        (!untried.is_empty())
            .then(|| format!("it solved {symptom}: does it want {}?", untried.join(", or ")))
    }
}
