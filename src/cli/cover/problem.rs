//! What the `cover` commands share: the problem, the solver and the results.

use std::io::BufReader;
use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::{Context, ensure};

use crate::cli::common::{
    Console, EffortArgs, Exit, FormatArgs, OutputArgs, Source, Table, one_of, time_to_count,
};
use crate::cover::{Engine, InputFormat, Problem, ReadErrorKind};
use crate::formats::Symbols;
use crate::formats::write::{Format, Value};
use crate::jobs::Row;
use crate::jobs::cover::Question;
use crate::{Status, Stop};

/// A problem under the names in its file.
pub(super) type NamedProblem = Problem<String, String>;

/// The problem's file.
#[derive(clap::Args, Debug)]
pub(super) struct FileArgs {
    /// The problem [default: standard input]
    file: Option<PathBuf>,

    /// The format of the file, where it is not to be worked out
    #[arg(long, value_name = "NAME", default_value = "auto", help_heading = "Input")]
    #[arg(value_parser = one_of(InputFormat::ALL, InputFormat::name))]
    input_format: InputFormat,
}

impl FileArgs {
    /// Call this before opening the output, which must know the inputs.
    pub(super) fn source(&self, console: &Console) -> anyhow::Result<Source> {
        let source = match &self.file {
            Some(path) => Source::named(path),
            None => Source::implied("name a problem's file, or pipe one in")?,
        };
        console.add_input(&source);
        Ok(source)
    }

    /// Reads the problem, or says why there is none.
    pub(super) fn read(
        &self,
        source: &Source,
        console: &Console,
    ) -> anyhow::Result<Option<NamedProblem>> {
        let file = source.name();
        let input = BufReader::new(source.open(console).with_context(|| file.clone())?);
        let warn = |warning: crate::cover::Warning| {
            console.complain(&file, warning.line(), format_args!("warning: {warning}"));
        };
        let problem = Problem::read_as(input, self.input_format, warn);
        match problem.as_ref().map_err(|error| (error.line(), error.kind())) {
            Ok(problem) if problem.option_count() == 0 => console.say(format_args!(
                "{file}: warning: there are items but no options (for a Sudoku, leave out `cover`)"
            )),
            Ok(_) => {}
            Err((_, ReadErrorKind::Io(cause))) => console.fail_input(&file, cause),
            // Not a complaint, which warnings could crowd out.
            Err((line, cause)) => console.print(format_args!("{file}:{line}: {cause}")),
        }
        Ok(problem.ok())
    }
}

/// The options of a command that searches a problem.
#[derive(clap::Args, Debug)]
pub(super) struct ProblemArgs {
    #[command(flatten)]
    file: FileArgs,

    /// The way to search
    #[arg(long, value_name = "NAME", default_value = "auto", help_heading = "Search")]
    #[arg(value_parser = one_of(Engine::ALL, Engine::name))]
    engine: Engine,

    #[command(flatten)]
    effort: EffortArgs,

    #[command(flatten)]
    format: FormatArgs,

    #[command(flatten)]
    output: OutputArgs,
}

impl ProblemArgs {
    /// Reads the problem and answers a question, with each option as its number or by its `names`.
    pub(super) fn ask(
        &self,
        question: Question,
        names: bool,
        console: &Console,
    ) -> anyhow::Result<Exit> {
        let format = self.format.format;
        ensure!(
            format != Format::Grid,
            "an exact cover is not a grid: use --format line, csv or jsonl"
        );
        let source = self.file.source(console)?;
        let (file, output) = (source.name(), self.output.open_as(format.name(), console)?);
        let Some(problem) = self.file.read(&source, console)? else { return Ok(Exit::Incomplete) };

        let solver = self.effort.cover_solver(console).engine(self.engine);
        let columns = ["file", "status"].iter().chain(question.columns()).copied().enumerate();
        let mut table = Table::new(output, format, Symbols::default(), columns.collect());
        let mut exit = Exit::Success;
        console.show_progress("problems", None);
        question.run(&solver, &problem, &mut |_, row| {
            exit = exit.max(remark(row, &file, &problem, console));
            let mut values = [&[Value::Text(&file), Value::Text(row.word)], row.values].concat();
            let (named, priced);
            if let (Value::Options(options), true) = (row.answer, names) {
                named = spell(&problem, options);
                values[2] = Value::Text(&named);
            }
            let answer = match (row.answer, row.values) {
                (Value::Absent, _) if row.word == "interrupted" => return ControlFlow::Break(()),
                (Value::Absent, _) => Value::Text(row.word),
                (Value::Options(_), [_, Value::Json(cost)]) => {
                    priced = format!("{cost}: {}", values[2]);
                    Value::Text(priced.trim_end())
                }
                (Value::Options(_), _) => values[2],
                (answer, _) => answer,
            };
            table.write(answer, &values)
        });
        table.finish(exit)
    }
}

/// Says what a row leaves unsaid, and gives the exit code that it earns.
fn remark(row: &Row, file: &str, problem: &NamedProblem, console: &Console) -> Exit {
    match (row.status, row.answer) {
        (None, Value::Estimate(it)) => console.say(format_args!("{file}: {}", time_to_count(it))),
        (Some(Status::Unfinished(stop)), answer) => {
            let is_bound = stop == Stop::Timeout && matches!(answer, Value::Count(_));
            let bound =
                is_bound.then_some("the count ran out of time, so it is only a lower bound");
            row.reason.or(bound).into_iter().for_each(|remark| console.say(remark));
            return Exit::Incomplete;
        }
        // Without options there has been a warning already.
        (Some(Status::None), _) if problem.option_count() > 0 => {
            if let Some(item) = problem.uncoverable_item() {
                console.say(format_args!(
                    "there is no solution, as too few options hold the item {item:?}"
                ));
            }
        }
        _ => {}
    }
    if row.is_hoped_for { Exit::Success } else { Exit::Negative }
}

/// Each option as its items, with a bar between options.
fn spell(problem: &NamedProblem, options: &[usize]) -> String {
    let entry = |(item, colour): (&String, Option<&String>)| match colour {
        Some(colour) => format!("{item}:{colour}"),
        None => item.clone(),
    };
    let option = |&option: &usize| Vec::from_iter(problem.option(option).map(entry)).join(" ");
    Vec::from_iter(options.iter().map(option)).join(" | ")
}
