//! `generate`.

use std::str::FromStr;

use anyhow::{anyhow, ensure};

use super::SymmetryArgs;
use crate::cli::common::{
    Console, Exit, FormatArgs, OutputArgs, SearchArgs, SeedArgs, ShapeArgs, SolverArgs, Table,
    one_of, report_unproven, with_svg,
};
use crate::craft::Difficulty;
use crate::craft::se::Rating;
use crate::formats::write::{Format, Sheet, SheetFull, Value};
use crate::jobs::generate::Generate;
use crate::jobs::{Case, Operation, Row};
use crate::{Grid, Status, Variant};

/// Make puzzles that have one solution and no needless clue
///
/// A seed gives the same puzzles on any number of threads, and a larger N extends a smaller one.
/// With --rating, --clues or --pattern, --timeout is for the whole run.
#[derive(clap::Args, Debug)]
#[command(
    mut_arg("format", with_svg),
    mut_arg("variants", ShapeArgs::with_killer),
    after_help = "\
Examples:
  dlxs generate 1000 --seed 7
  dlxs generate 4 --difficulty expert --symmetry rotate180 --format grid
  dlxs generate 100000 --format csv -o train.csv
  dlxs generate 6 --rating 3.0-3.8 --format svg -o sheet.svg
  dlxs generate 10 --clues 19 --timeout 60
  dlxs generate 10 --variant killer
  dlxs generate 10 --box 2x3"
)]
pub(crate) struct Args {
    /// How many puzzles to make
    #[arg(value_name = "N", default_value_t = 1)]
    count: u64,

    #[command(flatten)]
    seed: SeedArgs,

    /// Make only puzzles of this grade
    #[arg(long, value_name = "GRADE", value_parser = one_of(Difficulty::ALL, Difficulty::name))]
    difficulty: Option<Difficulty>,

    /// Make only classic 9x9 puzzles with a Sudoku Explainer rating in this range, such as 3.0-3.8
    #[arg(long, value_name = "A-B", value_parser = |text: &str| parse_range(text, Rating::MAX))]
    rating: Option<(Rating, Rating)>,

    /// Make only puzzles with this many clues, such as 20 or 30-35
    #[arg(long, value_name = "A-B", value_parser = |text: &str| parse_range(text, usize::MAX))]
    clues: Option<(usize, usize)>,

    /// Put clues in just the cells that are not blank here; a puzzle serves as its own pattern
    #[arg(long, value_name = "CELLS", allow_hyphen_values = true)]
    pattern: Option<String>,

    #[command(flatten)]
    symmetry: SymmetryArgs,

    #[command(flatten)]
    search: SearchArgs,

    #[command(flatten)]
    format: FormatArgs,

    #[command(flatten)]
    output: OutputArgs,

    #[command(flatten)]
    shape: ShapeArgs,
}

impl Args {
    pub(super) fn run(self, console: &Console) -> anyhow::Result<Exit> {
        let Self { count, difficulty, rating, clues, pattern, .. } = self;
        let mut reading = self.shape.reading();
        let (killer, jigsaw) = (self.shape.is_killer(), reading.take_open_jigsaw());
        let (shape, format) = (reading.options()?.shape()?, self.format.format);
        ensure!(format != Format::Svg || count <= Sheet::CAPACITY as u64, SheetFull);
        let output = self.output.open_as(format.name(), console)?;
        let (seed, symmetry) =
            (self.seed.or_draw("these puzzles", console), self.symmetry.symmetry);
        let graded = format.has_fields();
        let job = Generate {
            count,
            seed,
            difficulty,
            symmetry,
            rating,
            clues,
            pattern,
            graded,
            killer,
            jigsaw,
        };
        let is_shown = |&(_, name): &(usize, &str)| match name {
            "rating" => rating.is_some(),
            "regions" => jigsaw || shape.variant() == Variant::Jigsaw,
            "rules" => killer || jigsaw || shape.has_extra_rules(),
            _ => true,
        };
        let columns = job.columns().iter().copied().enumerate().filter(is_shown).collect();
        let mut table = Table::new(output, format, self.shape.symbols.unwrap_or_default(), columns);
        console.show_progress("puzzles", Some(count));

        let (mut end, mut unproven) = (Ok(Exit::Success), 0);
        let empty = Grid::empty(&shape);
        job.run(&mut self.search.solver(console), &[Case::new(0, &empty)], &mut |_, row| {
            end = match *row {
                Row { answer: Value::Puzzle(puzzle), values, .. } => {
                    unproven +=
                        u64::from(matches!(values[5], Value::Bool(false)) && !job.is_search());
                    console.advance(1);
                    return table.write(row.answer.with_rules(*puzzle.shape() != shape), values);
                }
                Row { status: Some(Status::Unfinished(stop)), .. } => Err(stop.into()),
                Row { reason, .. } if row.is_invalid() => {
                    Err(anyhow!("{}", reason.unwrap_or_default()))
                }
                Row { reason, .. } => {
                    console.say(reason.unwrap_or(row.word));
                    Ok(Exit::Incomplete)
                }
            };
            std::ops::ControlFlow::Break(())
        });
        report_unproven(unproven, console);
        table.finish(end?)
    }
}

/// Parses `A-B`, `A` alone, or `A-` or `A+` for all up to `most`.
fn parse_range<T: FromStr + Ord>(text: &str, most: T) -> Result<(T, T), &'static str> {
    let (start, end) = text.split_once(['-', '+']).unwrap_or((text, text));
    let end = if end.is_empty() { Some(most) } else { end.trim().parse().ok() };
    let range = start.trim().parse().ok().zip(end).filter(|(start, end)| start <= end);
    range.ok_or("expected A, A-B with A at most B, or A- for A and up")
}
