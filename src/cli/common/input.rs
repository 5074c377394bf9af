//! The puzzles that a command is given: in files, on standard input, or as arguments.

use std::collections::VecDeque;
use std::ffi::OsStr;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use crate::formats::{Chunk, InputFormat, ReadOptions, Reader, Record, Symbols, Warning};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use super::source::Bytes;
use super::{Console, Source, one_of};
use crate::jobs::Reading;
use crate::{Shape, Variant};

/// `None` is `killer`, which only `generate` takes: it asks for cages, and is no rule in itself.
type VariantOrKiller = Option<Variant>;

/// `--box`, `--symbols`, `--variant` and `--regions`.
#[derive(clap::Args, Debug)]
pub(crate) struct ShapeArgs {
    /// The height and width of a box, such as 2x3
    #[arg(long = "box", value_name = "RxC", value_parser = parse_boxes)]
    #[arg(conflicts_with = "regions", help_heading = "Size and rules")]
    boxes: Option<(usize, usize)>,

    /// The alphabet: a list or ranges such as 1-9A-G, 0-F or A-P, or `numbers`
    #[arg(long, value_name = "TEXT", help_heading = "Size and rules")]
    pub(crate) symbols: Option<Symbols>,

    /// Other rules, which combine: x adds the diagonals, and jigsaw replaces the boxes
    #[arg(long = "variant", value_name = "NAME,...", help_heading = "Size and rules")]
    #[arg(value_delimiter = ',', value_parser = one_of(Variant::ALL, Variant::name).map(Some))]
    variants: Vec<VariantOrKiller>,

    /// A jigsaw's regions: one label per cell, in reading order
    #[arg(long, value_name = "LAYOUT", help_heading = "Size and rules")]
    regions: Option<String>,
}

impl ShapeArgs {
    pub(crate) fn reading(&self) -> Reading {
        let Self { boxes, symbols, ref variants, ref regions } = *self;
        let (variants, regions) = (variants.iter().flatten().copied().collect(), regions.clone());
        Reading { boxes, symbols, variants, regions, ..Reading::default() }
    }

    /// Lets `--variant` name `killer`.
    pub(crate) fn with_killer(variants: clap::Arg) -> clap::Arg {
        let names = Variant::ALL.iter().map(|variant| variant.name()).chain(["killer"]);
        variants.value_parser(PossibleValuesParser::new(names).map(|it| Variant::from_name(&it))).help(
            "Other rules, which combine: killer draws cages, and jigsaw draws regions unless given",
        )
    }

    pub(crate) fn is_killer(&self) -> bool {
        self.variants.contains(&None)
    }

    /// The shape that the options describe, 9x9 if they leave the size open.
    pub(crate) fn shape(&self) -> anyhow::Result<Shape> {
        Ok(self.reading().options()?.shape()?)
    }
}

fn parse_boxes(text: &str) -> Result<(usize, usize), &'static str> {
    let sides = |(height, width): (&str, &str)| height.parse().ok().zip(width.parse().ok());
    text.split_once(['x', 'X']).and_then(sides).ok_or("expected a height and a width, such as 2x3")
}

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

    /// Go on without rules that can't be applied: a rule's name, `drawings`, or `all`
    #[arg(long, value_name = "NAME,...", value_delimiter = ',', help_heading = "Input")]
    ignore: Vec<String>,

    #[command(flatten)]
    pub(crate) shape: ShapeArgs,
}

impl ReadArgs {
    pub(crate) fn options(&self) -> anyhow::Result<ReadOptions> {
        let (format, column, ignore) =
            (self.input_format, self.column.clone(), self.ignore.clone());
        Ok(Reading { format, column, ignore, ..self.shape.reading() }.options()?)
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
    /// As [`Source::named`], but an argument that is no file and is meant as a puzzle, good or
    /// bad, is that puzzle.
    pub(crate) fn of_puzzles(argument: &Path, options: &ReadOptions) -> Self {
        let is_word = |text: &str| text.bytes().all(|byte| byte.is_ascii_alphabetic());
        let has_ending = argument.extension().and_then(OsStr::to_str).is_some_and(|ending| {
            (2..=10).contains(&ending.len()) && is_word(ending) && !ending.contains("xx")
        });
        let is_puzzle = |text: &&str| {
            let has_folder = text
                .split_once('/')
                .is_some_and(|(first, _)| !first.trim_matches('.').contains('.'));
            let is_path = (has_ending || has_folder) && !text.contains([';', ':', '{']);
            // A doubtful puzzle need not be decided to be known for one.
            let options = options.clone().timeout(Some(Duration::ZERO));
            let may_be_broken = text.len() >= 12 && !is_path || text.len() > 255;
            let first = |it: Record| may_be_broken || it.grid().is_ok();
            options.parse(text).is_ok()
                || Reader::from_bytes(*text, &options)
                    .next_record()
                    .is_ok_and(|it| it.is_some_and(first))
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
        let options = &options.clone().monitor(console.monitor().clone());
        let reader = match source.bytes(console)? {
            Bytes::File(file) => Reader::from_file(file, options),
            Bytes::Stream(stream) => Reader::new(stream, options),
        };
        Ok(Self { name: source.name().into(), reader })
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
            is_told_jigsaw: read.shape.reading().is_jigsaw(),
            input: None,
            file: Arc::default(),
            peeked: None,
            found: false,
            console: console.clone(),
        })
    }

    /// Sets the time for puzzles with drawings or prose.
    pub(super) fn timeout(self, timeout: Option<Duration>) -> Self {
        Self { options: self.options.timeout(timeout), ..self }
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

    /// The reader that the next [`fill`](Self::fill) will go on with.
    pub(super) fn reader(&mut self) -> Option<&mut Reader> {
        self.input.as_mut().filter(|_| self.peeked.is_none()).map(|input| &mut input.reader)
    }

    /// The name of the file that the last records came from.
    pub(crate) fn file(&self) -> &Arc<str> {
        &self.file
    }

    /// The record that the next [`fill`](Self::fill) will start with.
    pub(crate) fn peek(&mut self) -> Option<Record<'_>> {
        self.peek_among(1)
    }

    /// The same, with up to so many records in its chunk.
    pub(crate) fn peek_among(&mut self, most: usize) -> Option<Record<'_>> {
        let mut chunk = Chunk::new();
        if self.fill(&mut chunk, most) == 0 { None } else { self.peeked.insert(chunk).get(0) }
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
