//! `generate`.

use std::convert::Infallible;
use std::io::Write;
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::craft::se::Rating;
use crate::craft::{Difficulty, Error, Generated, Generator};
use crate::formats::write::{Format, Sheet, SheetFull, Value, Writer};
use crate::{Shape, Stop, Variant};
use anyhow::ensure;

use super::{SymmetryArgs, report_unproven};
use crate::cli::common::{
    Console, Exit, FormatArgs, OutputArgs, SearchArgs, SeedArgs, ShapeArgs, one_of, with_svg,
};

/// The columns that `csv` and `jsonl` may have.
const COLUMNS: [&str; 8] =
    ["puzzle", "solution", "clues", "difficulty", "rating", "proven_minimal", "regions", "rules"];

/// Make puzzles that have one solution and no needless clue
///
/// A seed gives the same puzzles on any number of threads, and a larger N extends a smaller one.
/// With --rating, --clues or --pattern, --timeout is for the whole run.
#[derive(clap::Args, Debug)]
#[command(
    mut_arg("format", with_svg),
    after_help = "\
Examples:
  dlxs generate 1000 --seed 7
  dlxs generate 4 --difficulty expert --symmetry rotate180 --format grid
  dlxs generate 100000 --format csv -o train.csv
  dlxs generate 6 --rating 3.0-3.8 --format svg -o sheet.svg
  dlxs generate 10 --clues 19 --timeout 60
  dlxs generate 10 --box 2x3"
)]
pub(crate) struct Args {
    /// How many puzzles to make
    #[arg(value_name = "N", default_value_t = 1)]
    count: u64,

    #[command(flatten)]
    seed: SeedArgs,

    /// Make only classic 9x9 puzzles of this grade
    #[arg(long, value_name = "GRADE", value_parser = one_of(Difficulty::ALL, Difficulty::name))]
    difficulty: Option<Difficulty>,

    /// Make only classic 9x9 puzzles with a Sudoku Explainer rating in this range, such as 3.0-3.8
    #[arg(long, value_name = "A-B", value_parser = |text: &str| parse_range(text, Rating::MAX))]
    rating: Option<RangeInclusive<Rating>>,

    /// Make only puzzles with this many clues, such as 20 or 30-35
    #[arg(long, value_name = "A-B", value_parser = |text: &str| parse_range(text, usize::MAX))]
    clues: Option<RangeInclusive<usize>>,

    /// Put clues in just the cells that are not blank here; a puzzle serves as its own pattern
    #[arg(long, value_name = "CELLS", value_parser = parse_pattern, allow_hyphen_values = true)]
    pattern: Option<Box<[bool]>>,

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
    pub(super) fn run(&self, console: &Console) -> anyhow::Result<Exit> {
        let (shape, format) = (self.shape.shape()?, self.format.format);
        let symbols = self.shape.symbols.unwrap_or_default();
        let is_shown = |&(_, name): &(usize, &str)| match name {
            "rating" => self.rating.is_some(),
            "regions" => shape.variant() == Variant::Jigsaw,
            "rules" => shape.has_extra_rules(),
            _ => true,
        };
        let columns: Vec<_> = COLUMNS.into_iter().enumerate().filter(is_shown).collect();
        let is_search = self.rating.is_some() || self.clues.is_some() || self.pattern.is_some();
        ensure!(format != Format::Svg || self.count <= Sheet::CAPACITY as u64, SheetFull);
        let mut output = self.output.open_as(format.name(), console)?;
        let generator = self.generator(shape, console).graded(format.has_fields());
        console.show_progress("puzzles", Some(self.count));

        let (mut text, mut sheet) = (Vec::new(), Sheet::new());
        let (mut found, mut unproven) = (0, 0);
        Writer::new(format, &symbols, &mut text).header(columns.iter().map(|&(_, name)| name));
        let mut puzzles = generator.puzzles(&self.search.solver(console), self.count);
        while let Some(made) = puzzles.next() {
            let made = match made {
                Err(Error::Stopped(Stop::Timeout)) if is_search => {
                    console.say(format_args!("found {found} of {} before the timeout", self.count));
                    break;
                }
                Err(error @ Error::Exhausted { .. }) => {
                    console.say(error);
                    break;
                }
                made => made?,
            };
            if format == Format::Svg {
                sheet.add(None, Value::Grid(made.puzzle()), &symbols)?;
            } else {
                let rating = made.rating().map(|rating| rating.to_string()).unwrap_or_default();
                let values = values(&made, &rating);
                let fields = columns.iter().map(|&(index, name)| (name, values[index]));
                Writer::new(format, &symbols, &mut text).record(Value::Grid(made.puzzle()), fields);
            }
            found += 1;
            // A pattern or a range of clues asks for no minimal puzzle.
            unproven += u64::from(!made.is_proven_minimal() && !is_search);
            console.advance(1);
            let is_end_of_batch = puzzles.size_hint().0 == 0;
            output.write_all(&text)?;
            text.clear();
            if is_end_of_batch {
                output.flush()?;
            }
        }
        output.write_all(&text)?;
        if format == Format::Svg {
            write!(output, "{sheet}")?;
        }
        report_unproven(unproven, console);
        output.finish(if found < self.count { Exit::Incomplete } else { Exit::Success })
    }

    fn generator(&self, shape: Shape, console: &Console) -> Generator {
        let generator = Generator::new(self.seed.or_draw("these puzzles", console))
            .shape(shape)
            .symmetry(self.symmetry.symmetry)
            .difficulty(self.difficulty);
        let generator = self.clues.iter().cloned().fold(generator, Generator::clues);
        let generator = self.rating.iter().cloned().fold(generator, Generator::rating);
        self.pattern.as_deref().into_iter().fold(generator, Generator::pattern)
    }
}

/// The value for each of [`COLUMNS`].
fn values<'a>(made: &'a Generated, rating: &'a str) -> [Value<'a>; COLUMNS.len()] {
    [
        Value::Grid(made.puzzle()),
        Value::Grid(made.solution()),
        Value::Number(made.puzzle().clues() as u64),
        made.difficulty().map_or(Value::Absent, |difficulty| Value::Text(difficulty.name())),
        Value::Json(rating),
        Value::Bool(made.is_proven_minimal()),
        Value::Regions(made.puzzle().shape()),
        Value::Rules(made.puzzle().shape()),
    ]
}

/// Parses `A-B`, `A` alone, or `A-` or `A+` for all up to `most`.
fn parse_range<T: FromStr + Ord>(text: &str, most: T) -> Result<RangeInclusive<T>, &'static str> {
    let (start, end) = text.split_once(['-', '+']).unwrap_or((text, text));
    let end = if end.is_empty() { Some(most) } else { end.trim().parse().ok() };
    let range = start.trim().parse().ok().zip(end).map(|(start, end)| start..=end);
    range
        .filter(|range| !range.is_empty())
        .ok_or("expected A, A-B with A at most B, or A- for A and up")
}

/// Parses a mark or a blank for each cell, with any spaces and line ends between them.
fn parse_pattern(text: &str) -> Result<Box<[bool]>, Infallible> {
    Ok(text.split_whitespace().flat_map(str::chars).map(|cell| !".0-_".contains(cell)).collect())
}
