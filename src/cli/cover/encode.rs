//! `encode`.

use crate::formats::Chunk;
use anyhow::bail;

use crate::cli::common::{Console, Exit, InputArgs, OutputArgs};

/// Write a puzzle's exact-cover matrix, or its SAT form
///
/// The input must be one puzzle, of any size or variant. Its solutions match the exact covers, or
/// the models, one to one.
#[derive(clap::Args, Debug)]
#[command(after_help = "\
Examples:
  dlxs encode --to dlx puzzle.txt | dlxs cover count
  dlxs encode --to cnf puzzle.txt | cadical")]
pub(crate) struct Args {
    /// The form to write
    #[arg(long, value_name = "FORM")]
    to: Form,

    #[command(flatten)]
    input: InputArgs,

    #[command(flatten)]
    output: OutputArgs,
}

#[derive(clap::ValueEnum, Clone, Copy, Debug)]
enum Form {
    /// The format of Knuth's DLX programs
    Dlx,
    /// DIMACS CNF; with n digits and cells from 0, variable n * cell + digit is a placement
    Cnf,
}

impl Args {
    pub(super) fn run(&self, console: &Console) -> anyhow::Result<Exit> {
        let (mut puzzles, mut chunk) = (self.input.open(console)?, Chunk::new());
        puzzles.fill(&mut chunk, 1);
        // Reading has already said why there is no record.
        let Some(record) = chunk.get(0) else { return Ok(Exit::Incomplete) };
        let puzzle = match record.grid() {
            Ok(puzzle) => puzzle,
            Err(fault) => {
                console.complain(puzzles.file(), record.line(), fault);
                return Ok(Exit::Incomplete);
            }
        };
        if let Some(line) = puzzles.peek().map(|second| second.line()) {
            bail!("encode takes one puzzle, but there is a second at {}:{line}", puzzles.file());
        }
        let mut output = self.output.open_for_solver(console)?;
        match self.to {
            Form::Dlx => puzzle.write_dlx(&mut output)?,
            Form::Cnf => puzzle.write_cnf(&mut output)?,
        }
        output.finish(Exit::Success)
    }
}
