//! `generate`.

use std::hash::{BuildHasher, RandomState};
use std::io::Write;

use dlxs::Variant;
use dlxs::craft::{Difficulty, Generated, Generator};
use dlxs::formats::write::{Value, Writer};

use super::{SymmetryArgs, report_unproven};
use crate::common::{Console, Exit, FormatArgs, OutputArgs, SearchArgs, ShapeArgs, one_of};

/// The columns of `csv` and `jsonl`. Only a jigsaw has the last.
const COLUMNS: [&str; 6] =
    ["puzzle", "solution", "clues", "difficulty", "proven_minimal", "regions"];

/// Make puzzles that have one solution and no needless clue
///
/// A seed gives the same puzzles on any number of threads, and a larger N extends a smaller one.
#[derive(clap::Args, Debug)]
#[command(after_help = "\
Examples:
  dlxs generate 1000 --seed 7
  dlxs generate 4 --difficulty expert --symmetry rotate180 --format grid
  dlxs generate 100000 --format csv -o train.csv
  dlxs generate 10 --box 2x3")]
pub(crate) struct Args {
    /// How many puzzles to make
    #[arg(value_name = "N", default_value_t = 1)]
    count: u64,

    /// Picks the puzzles [default: a random seed, which is reported]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Make only classic 9x9 puzzles of this grade
    #[arg(long, value_name = "GRADE", value_parser = one_of(Difficulty::ALL, Difficulty::name))]
    difficulty: Option<Difficulty>,

    #[command(flatten)]
    pattern: SymmetryArgs,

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
        let columns = &COLUMNS[..COLUMNS.len() - usize::from(shape.variant() != Variant::Jigsaw)];
        let mut output = self.output.open(console)?;
        let generator = Generator::new(self.seed.unwrap_or_else(|| draw_seed(console)))
            .shape(shape)
            .symmetry(self.pattern.symmetry)
            .difficulty(self.difficulty)
            .graded(format.has_fields());
        console.show_progress("puzzles", Some(self.count));

        let (mut text, mut unproven) = (Vec::new(), 0);
        Writer::new(format, &symbols, &mut text).header(columns.iter().copied());
        let mut puzzles = generator.puzzles(&self.search.solver(console), self.count);
        while let Some(made) = puzzles.next().transpose()? {
            let fields = columns.iter().copied().zip(values(&made));
            Writer::new(format, &symbols, &mut text).record(Value::Grid(made.puzzle()), fields);
            unproven += u64::from(!made.is_proven_minimal());
            console.advance(1);
            let is_end_of_batch = puzzles.size_hint().0 == 0;
            output.write_all(&text)?;
            text.clear();
            if is_end_of_batch {
                output.flush()?;
            }
        }
        output.write_all(&text)?;
        report_unproven(unproven, console);
        output.finish(Exit::Success)
    }
}

/// The value for each of [`COLUMNS`].
fn values(made: &Generated) -> [Value<'_>; 6] {
    [
        Value::Grid(made.puzzle()),
        Value::Grid(made.solution()),
        Value::Number(made.puzzle().clues() as u64),
        made.difficulty().map_or(Value::Absent, |difficulty| Value::Text(difficulty.name())),
        Value::Bool(made.is_proven_minimal()),
        Value::Regions(made.puzzle().shape()),
    ]
}

fn draw_seed(console: &Console) -> u64 {
    // The standard library keys its hashers with the system's randomness.
    let seed = RandomState::new().hash_one(());
    console.say(format_args!("--seed {seed} makes these puzzles again"));
    seed
}
