//! The puzzles that a command is given: in files, on standard input, or as arguments.

use std::collections::VecDeque;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use dlxs::formats::{Chunk, InputFormat, ReadOptions, Reader, Record, Warning};

use super::source::Bytes;
use super::{Console, ShapeArgs, Source};

/// So many digits and dots are a mistyped puzzle rather than the name of a file.
const PUZZLE_LIKE_LENGTH: usize = 40;

/// How to read puzzle files, without the files themselves.
#[derive(clap::Args, Debug)]
pub(crate) struct ReadArgs {
    /// The kind of input, where it is not to be worked out
    #[arg(long, value_name = "NAME", default_value = "auto", help_heading = "Input")]
    #[arg(value_parser = input_format_parser())]
    input_format: InputFormat,

    /// The column or JSON key that holds the puzzles: its name, or its position from 1
    #[arg(long, value_name = "NAME", help_heading = "Input")]
    column: Option<String>,

    #[command(flatten)]
    pub(crate) shape: ShapeArgs,
}

impl ReadArgs {
    pub(crate) fn options(&self) -> anyhow::Result<ReadOptions> {
        let options = self.shape.read_options()?.format(self.input_format);
        Ok(self.column.as_deref().into_iter().fold(options, ReadOptions::column))
    }
}

fn input_format_parser() -> impl TypedValueParser<Value = InputFormat> {
    let names = InputFormat::ALL.iter().map(|format| PossibleValue::new(format.name()));
    let other_names = ["tsv", "jsonl"].map(|name| PossibleValue::new(name).hide(true));
    PossibleValuesParser::new(names.chain(other_names))
        .try_map(|name| InputFormat::from_name(&name).ok_or("no such format"))
}

/// Puzzle files, and how to read them.
#[derive(clap::Args, Debug)]
pub(crate) struct InputArgs {
    /// Files of puzzles, or puzzles themselves; `-` or none reads standard input
    #[arg(value_name = "FILE")]
    pub(crate) files: Vec<PathBuf>,

    #[command(flatten)]
    pub(crate) read: ReadArgs,
}

impl InputArgs {
    pub(crate) fn open(&self, console: &Console) -> anyhow::Result<Puzzles> {
        let options = self.read.options()?;
        let mut sources: VecDeque<_> =
            self.files.iter().map(|file| Source::of_puzzles(file, &options)).collect();
        if sources.is_empty() {
            sources.push_back(Source::implied(
                "name a file of puzzles, give a puzzle as an argument, or pipe some in \
                 (`-` lets you type them)",
            )?);
        }
        Puzzles::new(sources, &self.read, console)
    }
}

impl Source {
    /// As [`Source::named`], but an argument that is no file and reads as a puzzle is that puzzle.
    pub(crate) fn of_puzzles(argument: &Path, options: &ReadOptions) -> Self {
        let is_puzzle = |text: &&str| {
            let is_cell = |byte: u8| byte.is_ascii_digit() || byte == b'.';
            let mut reader = Reader::from_bytes(*text, options);
            text.len() >= PUZZLE_LIKE_LENGTH && text.bytes().all(is_cell)
                || matches!(reader.next_record(), Ok(Some(record)) if record.grid().is_ok())
        };
        let text = argument.to_str().filter(|&text| text != "-" && !argument.exists());
        text.filter(is_puzzle).map_or(Self::named(argument), |text| Self::Argument(text.to_owned()))
    }
}

/// One open input.
pub(crate) struct Input {
    name: Arc<str>,
    pub(crate) reader: Reader,
}

impl Input {
    pub(crate) fn open(
        source: &Source,
        options: &ReadOptions,
        console: &Console,
    ) -> io::Result<Self> {
        let reader = match source.bytes(console)? {
            Bytes::File(file) => Reader::from_file(file, options),
            Bytes::Stream(stream) => Reader::new(stream, options),
        };
        let monitor = console.monitor().clone();
        Ok(Self {
            name: source.name().into(),
            reader: reader.stop_when(move || monitor.is_cancelled()),
        })
    }

    /// Says what the reader doubted, once the input has ended. No puzzle at all makes for exit 2.
    fn report_warnings(&self, console: &Console) {
        for warning in self.reader.warnings() {
            match warning.line() {
                Some(line) => console.print(format_args!("{}:{line}: {warning}", self.name)),
                None => console.say(format_args!("{}: {warning}", self.name)),
            }
            if *warning == Warning::NoPuzzle {
                console.fall_short();
            }
        }
    }
}

/// The records of all the inputs in turn. An input that fails is reported, and the next is read.
pub(crate) struct Puzzles {
    sources: VecDeque<Source>,
    options: ReadOptions,
    is_told_jigsaw: bool,
    input: Option<Input>,
    file: Arc<str>,
    peeked: Option<Chunk>,
    found: bool,
    console: Console,
}

impl Puzzles {
    pub(crate) fn new(
        sources: VecDeque<Source>,
        read: &ReadArgs,
        console: &Console,
    ) -> anyhow::Result<Self> {
        sources.iter().for_each(|source| console.add_input(source));
        Ok(Self {
            sources,
            options: read.options()?,
            is_told_jigsaw: read.shape.is_jigsaw(),
            input: None,
            file: Arc::default(),
            peeked: None,
            found: false,
            console: console.clone(),
        })
    }

    /// The path of the file that is to be opened next.
    pub(super) fn next_path(&self) -> Option<&Path> {
        if let Source::File(path) = self.sources.front()? { Some(path) } else { None }
    }

    /// Whether the options say that the puzzles are jigsaws.
    pub(super) fn is_told_jigsaw(&self) -> bool {
        self.is_told_jigsaw
    }

    /// Replaces the chunk's records with up to `most` from one file, and returns how many: 0 at
    /// the end of the last file, or once the run is cancelled.
    pub(crate) fn fill(&mut self, chunk: &mut Chunk, most: usize) -> usize {
        if let Some(peeked) = self.peeked.take() {
            *chunk = peeked;
            return chunk.len();
        }
        while let Some(mut input) = self.input.take().or_else(|| self.open_next()) {
            if self.console.monitor().is_cancelled() {
                break;
            }
            match input.reader.fill(chunk, most) {
                Ok(0) => input.report_warnings(&self.console),
                Ok(records) => {
                    (self.file, self.found) = (Arc::clone(&input.name), true);
                    self.input = Some(input);
                    return records;
                }
                Err(error) => self.console.fail_input(&input.name, error),
            }
        }
        if !self.found {
            self.console.withhold_output();
        }
        0
    }

    /// The name of the file that the last records came from.
    pub(crate) fn file(&self) -> &Arc<str> {
        &self.file
    }

    /// The record that the next [`fill`](Self::fill) will start with.
    pub(crate) fn peek(&mut self) -> Option<Record<'_>> {
        let mut chunk = Chunk::new();
        if self.fill(&mut chunk, 1) == 0 { None } else { self.peeked.insert(chunk).get(0) }
    }

    fn open_next(&mut self) -> Option<Input> {
        loop {
            let source = self.sources.pop_front()?;
            match Input::open(&source, &self.options, &self.console) {
                Ok(input) => return Some(input),
                Err(error) => self.console.fail_input(&source.name(), error),
            }
        }
    }
}
