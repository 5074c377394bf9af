//! `tile`.

use std::io::{Read, Write};
use std::num::NonZeroU64;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail, ensure};

use super::common::{
    Console, EffortArgs, Exit, FormatArgs, OutputArgs, SeedArgs, Source, Table, parse_limit,
    with_svg,
};
use crate::formats::Symbols;
use crate::formats::write::{Format, Sheet, Value};
use crate::jobs::Row;
use crate::jobs::tile::Question;
use crate::tile::{Board, Error, Pieces, Puzzle, Rules};
use crate::{Status, Stop};

#[derive(clap::Subcommand, Debug)]
pub(crate) enum Command {
    /// Tile a board with polyominoes or polycubes
    ///
    /// A picture has `#` for a cell, `.` for none, and an empty line between layers. In a file of
    /// pieces, each picture follows a line with its name and perhaps how many there are, as `L 4`.
    #[command(subcommand)]
    #[command(after_help = "\
Examples:
  dlxs tile solve 6x10 pentominoes
  dlxs tile count --distinct 3x3x3 soma")]
    Tile(Tile),
}

#[derive(clap::Subcommand, Debug)]
pub(crate) enum Tile {
    Solve(Solve),
    Count(Count),
    Encode(Encode),
}

/// Find tilings
///
/// Prints a picture of the pieces' names, with the layers side by side, or `none`.
#[derive(clap::Args, Debug)]
#[command(mut_arg("seed", |seed| seed.requires("sample").conflicts_with_all(["all", "limit"])))]
#[command(mut_arg("format", |format| with_svg(format).default_value("grid")))]
#[command(after_help = "\
Examples:
  dlxs tile solve --all --distinct 3x20 pentominoes
  dlxs tile solve --sample 1 --seed 7 --reuse --format svg 8x8 dominoes")]
pub(crate) struct Solve {
    /// Print every tiling, in a fixed order; then `more` or `timeout` if cut short
    #[arg(long)]
    all: bool,

    /// Print at most N tilings; implies --all
    #[arg(long, value_name = "N", value_parser = parse_limit)]
    limit: Option<NonZeroU64>,

    /// Print N tilings, drawn uniformly and independently
    #[arg(long, value_name = "N", conflicts_with_all = ["all", "limit"], value_parser = parse_limit)]
    sample: Option<NonZeroU64>,

    #[command(flatten)]
    seed: SeedArgs,

    #[command(flatten)]
    search: SearchArgs,
}

/// Count tilings
///
/// Prints `17` for an exact count, or `17+` for at least that many, when the search was stopped by
/// --limit, --timeout or Ctrl-C.
#[derive(clap::Args, Debug)]
#[command(after_help = "\
Examples:
  dlxs tile count 3x20 pentominoes
  dlxs tile count --reuse --distinct 4x4 dominoes")]
pub(crate) struct Count {
    /// Stop counting at N tilings
    #[arg(long, value_name = "N", value_parser = parse_limit)]
    limit: Option<NonZeroU64>,

    #[command(flatten)]
    search: SearchArgs,
}

/// Write the exact-cover problem, in the format of Knuth's DLX programs
#[derive(clap::Args, Debug)]
#[command(after_help = "\
Examples:
  dlxs tile encode 3x20 pentominoes | dlxs cover count")]
pub(crate) struct Encode {
    #[command(flatten)]
    puzzle: PuzzleArgs,

    #[command(flatten)]
    output: OutputArgs,
}

#[derive(clap::Args, Debug)]
struct PuzzleArgs {
    /// A box, such as 6x10 or 3x4x5, or a file with a picture
    board: PathBuf,

    /// dominoes, trominoes, tetrominoes, pentominoes, hexominoes, soma, or a file of named pictures
    pieces: PathBuf,

    /// Use each piece any number of times, and not just once
    #[arg(long)]
    reuse: bool,

    /// Turn no piece over; a built-in set then has the mirror images too
    #[arg(long)]
    one_sided: bool,
}

#[derive(clap::Args, Debug)]
struct SearchArgs {
    #[command(flatten)]
    puzzle: PuzzleArgs,

    /// Take tilings that are turns or reflections of each other as one
    #[arg(long)]
    distinct: bool,

    #[command(flatten)]
    effort: EffortArgs,

    #[command(flatten)]
    format: FormatArgs,

    #[command(flatten)]
    output: OutputArgs,
}

impl Command {
    pub(crate) fn run(self, console: &Console) -> anyhow::Result<Exit> {
        match self {
            Self::Tile(Tile::Solve(Solve { all, limit, sample, seed, search })) => {
                let distinct = search.distinct;
                let question = match sample {
                    Some(size) => Question::Sample {
                        size,
                        seed: seed.or_draw("these samples", console),
                        distinct,
                    },
                    None if all || limit.is_some() => Question::List { limit, distinct },
                    None => Question::Solve {},
                };
                search.ask(question, console)
            }
            Self::Tile(Tile::Count(Count { limit, search })) => {
                search.ask(Question::Count { limit, distinct: search.distinct }, console)
            }
            Self::Tile(Tile::Encode(Encode { puzzle, output })) => {
                let puzzle = puzzle.read(console)?;
                let mut output = output.open_for_solver(console)?;
                puzzle
                    .obstacle()
                    .into_iter()
                    .for_each(|it| console.say(format_args!("warning: {it}")));
                puzzle.problem().write(&mut output)?;
                output.finish(Exit::Success)
            }
        }
    }
}

impl PuzzleArgs {
    fn read(&self, console: &Console) -> anyhow::Result<Puzzle> {
        let board = match self.board.to_str().and_then(Board::named) {
            Some(board) => board?,
            None => read_file(&self.board, "a box such as 6x10", |it| Board::read(it), console)?,
        };
        let pieces = match self.pieces.to_str().and_then(Pieces::named) {
            Some(pieces) => pieces,
            None => {
                let sets = format!("one of {}", Pieces::NAMES);
                read_file(&self.pieces, &sets, |it| Pieces::read(it), console)?
            }
        };
        let puzzle =
            Puzzle::new(board, &pieces, Rules { reuse: self.reuse, one_sided: self.one_sided })?;
        puzzle.warnings().iter().for_each(|it| console.say(format_args!("warning: {it}")));
        Ok(puzzle)
    }
}

fn read_file<T>(
    path: &Path,
    or_else: &str,
    read: fn(&mut dyn Read) -> Result<T, Error>,
    console: &Console,
) -> anyhow::Result<T> {
    let source = Source::named(path);
    let file = source.name();
    let mut input = source
        .open(console)
        .with_context(|| format!("{file} is not {or_else}, nor a file to read"))?;
    read(&mut input).map_err(|Error { line, cause }| match line {
        Some(line) => anyhow!("{file}:{line}: {cause}"),
        None => anyhow!("{file}: {cause}"),
    })
}

impl SearchArgs {
    fn ask(&self, question: Question, console: &Console) -> anyhow::Result<Exit> {
        let (puzzle, format) = (self.puzzle.read(console)?, self.format.format);
        let mut output = self.output.open_as(format.name(), console)?;
        let solver = self.effort.cover_solver(console);
        let (mut exit, mut refusal) = (Exit::Success, None);
        let mut run = |show: &mut dyn FnMut(&Row) -> ControlFlow<()>| {
            console.show_progress("problems", None);
            question.run(&solver, &puzzle, &mut |_, row| {
                if row.is_invalid() {
                    refusal = row.reason.map(str::to_owned);
                    return ControlFlow::Break(());
                }
                exit = exit.max(remark(row, console));
                show(row)
            });
            refusal.take().map_or(Ok(exit), |cause| bail!(cause))
        };

        if format == Format::Svg {
            let mut tilings = Vec::new();
            let exit = run(&mut |row| {
                match row.answer {
                    Value::Options(placements) => tilings.push(placements.to_vec()),
                    _ => console.say(row.reason.filter(|_| row.is_hoped_for).unwrap_or(row.word)),
                }
                if tilings.len() > Sheet::CAPACITY {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            })?;
            ensure!(
                tilings.len() <= Sheet::CAPACITY,
                "an image holds at most {} tilings: set --limit",
                Sheet::CAPACITY
            );
            output.write_all(puzzle.svg(&tilings).as_bytes())?;
            return output.finish(exit);
        }
        let columns = ["status"].iter().chain(question.columns()).copied().enumerate();
        let mut table = Table::new(output, format, Symbols::default(), columns.collect());
        let mut gap = "";
        let exit = run(&mut |row| {
            let picture;
            let answer = match row.answer {
                Value::Absent if row.word == "interrupted" => return ControlFlow::Break(()),
                Value::Absent => Value::Text(row.word),
                Value::Options(placements) if format == Format::Grid => {
                    picture = format!(
                        "{}{}",
                        std::mem::replace(&mut gap, "\n"),
                        puzzle.tiling(placements)
                    );
                    Value::Text(&picture)
                }
                Value::Options(_) => row.values[0],
                answer => answer,
            };
            table.write(answer, &[&[Value::Text(row.word)], row.values].concat())
        })?;
        table.finish(exit)
    }
}

/// Says what a row leaves unsaid, and gives the exit code that it earns.
fn remark(row: &Row, console: &Console) -> Exit {
    match (row.status, row.answer, row.reason) {
        (Some(Status::Unfinished(Stop::Timeout)), Value::Count(_), _) => {
            console.say("the count ran out of time, so it is only a lower bound");
        }
        (Some(Status::None), _, Some(obstacle)) => {
            console.say(format_args!("there is no tiling: {obstacle}"));
        }
        _ => {}
    }
    match row.status {
        Some(Status::Unfinished(_)) => Exit::Incomplete,
        _ if row.is_hoped_for => Exit::Success,
        _ => Exit::Negative,
    }
}
