//! `shuffle`.

use std::convert::Infallible;

use crate::collection::shuffles;
use crate::formats::write::Value;

use crate::cli::common::{BatchArgs, Console, Exit, Reply, SeedArgs, ThreadArgs, parse_limit};

/// Disguise puzzles by random symmetries
///
/// Prints equivalent puzzles, drawn uniformly: rows and columns are reordered and digits are
/// relabelled. In csv and jsonl, a record's solution goes through the same symmetry.
#[derive(clap::Args, Debug)]
#[command(after_help = "\
Examples:
  dlxs shuffle --seed 7 puzzles.txt
  dlxs shuffle --copies 10 --format csv -o augmented.csv train.csv")]
pub(crate) struct Args {
    /// How many to make of each puzzle
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = parse_limit)]
    copies: u64,

    #[command(flatten)]
    seed: SeedArgs,

    #[command(flatten)]
    batch: BatchArgs<ThreadArgs>,
}

impl Args {
    pub(super) fn run(&self, console: &Console) -> anyhow::Result<Exit> {
        let task = self.batch.task(console)?.columns(&["puzzle", "solution"]).quick(true);
        let seed = self.seed.or_draw("these shuffles", console);
        // The copies are made as they are written, so that any number fits in memory.
        task.run(
            |_, puzzles| puzzles.map(|_| Ok::<_, Infallible>(())).collect(),
            |(), reply| self.write_copies(seed, reply).unwrap_or_else(|cause| reply.refuse(&cause)),
        )
    }

    fn write_copies(&self, seed: u64, reply: &mut Reply<'_>) -> Result<(), String> {
        let puzzle = reply.puzzle();
        let claimed = reply.format().has_fields().then(|| reply.record().claimed_solution());
        let solution = claimed.flatten().transpose();
        let solution = solution.map_err(|fault| format!("its solution can't be read: {fault}"))?;
        if solution.as_ref().is_some_and(|solution| solution.shape() != puzzle.shape()) {
            return Err("its solution is of another shape".to_owned());
        }
        let transforms = shuffles(puzzle.shape(), seed, reply.index());
        for (_, transform) in (0..self.copies).zip(transforms.map_err(|it| it.to_string())?) {
            let copy = transform.apply(puzzle);
            let solution = solution.as_ref().map(|solution| transform.apply(solution));
            let solution = solution.as_ref().map_or(Value::Absent, Value::Grid);
            reply.row(
                Value::Grid(&copy).with_rules(reply.record().has_own_rules()),
                &[Value::Grid(&copy), solution],
            );
            if reply.flush().is_break() {
                break;
            }
        }
        Ok(())
    }
}
