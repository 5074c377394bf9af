//! What the `cover` commands share: the problem, the solver and the results.

use std::io::{self, BufReader, Write};
use std::path::PathBuf;

use crate::cover::{Engine, InputFormat, Problem, ReadErrorKind, Solver};
use crate::formats::Symbols;
use crate::formats::write::{Format, Value, Writer};
use anyhow::{Context, bail};

use crate::cli::common::{
    Console, EffortArgs, Exit, FormatArgs, Output, OutputArgs, Source, one_of,
};

/// A problem under the names in its file.
pub(super) type Named = Problem<String, String>;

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
    pub(super) fn read(&self, source: &Source, console: &Console) -> anyhow::Result<Option<Named>> {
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
    /// Reads the problem and has `search` answer it, in rows with `file`, `status` and `columns`.
    pub(super) fn run(
        &self,
        console: &Console,
        columns: &[&'static str],
        search: impl FnOnce(&Solver, &Named, &mut Rows) -> io::Result<Exit>,
    ) -> anyhow::Result<Exit> {
        let format = self.format.format;
        if format == Format::Grid {
            bail!("an exact cover is not a grid: use --format line, csv or jsonl");
        }
        let source = self.file.source(console)?;
        let (file, output) = (source.name(), self.output.open_as(format.name(), console)?);
        let Some(problem) = self.file.read(&source, console)? else { return Ok(Exit::Incomplete) };

        let solver = Solver::new()
            .engine(self.engine)
            .threads(self.effort.threads())
            .timeout(self.effort.timeout)
            .monitor(console.monitor().clone());
        let columns = [&["file", "status"], columns].concat();
        let mut rows = Rows { file, format, columns, text: Vec::new(), output };
        Writer::new(format, &Symbols::default(), &mut rows.text).header(rows.columns.clone());
        console.show_progress("problems", None);
        let exit = search(&solver, &problem, &mut rows)?;
        rows.output.finish(exit)
    }
}

/// Says why a problem has no solution, if one item is to blame.
pub(super) fn explain_none(problem: &Named, console: &Console) {
    // Without options there has been a warning already.
    if let Some(item) = problem.uncoverable_item().filter(|_| problem.option_count() > 0) {
        console
            .say(format_args!("there is no solution, as too few options hold the item {item:?}"));
    }
}

/// The results, in the chosen format.
pub(super) struct Rows {
    pub(super) file: String,
    format: Format,
    columns: Vec<&'static str>,
    text: Vec<u8>,
    output: Output,
}

impl Rows {
    /// Writes a row: its answer, or its status and the values of the command's own columns.
    pub(super) fn write(
        &mut self,
        answer: Value<'_>,
        status: &str,
        values: &[Value<'_>],
    ) -> io::Result<()> {
        let shared = [Value::Text(&self.file), Value::Text(status)];
        let fields = self.columns.iter().copied().zip(shared.iter().chain(values).copied());
        Writer::new(self.format, &Symbols::default(), &mut self.text).record(answer, fields);
        self.output.write_all(&self.text)?;
        self.text.clear();
        Ok(())
    }

    pub(super) fn flush(&mut self) -> io::Result<()> {
        self.output.flush()
    }
}
