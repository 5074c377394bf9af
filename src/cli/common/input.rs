//! The puzzles that a command is given: in files, on standard input, or as arguments.

use std::collections::VecDeque;
use std::ffi::OsStr;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::source::Bytes;
use super::{Console, ReadArgs, Source};
use crate::formats::setters::iss;
use crate::formats::{Chunk, ReadOptions, Reader, Record, Warning};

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
            // Whether a drawing matters takes a search to tell, but it is a puzzle either way.
            let options = options.clone().timeout(Some(Duration::ZERO));
            let is_iss = text.contains('~') && iss::is_text(text);
            let may_be_broken = text.len() >= 12 && !is_path || text.len() > 255 || is_iss;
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
