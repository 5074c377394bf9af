//! `cover encode`.

use super::problem::FileArgs;
use crate::cli::common::{Console, Exit, OutputArgs};

/// Write a problem for Knuth's programs, a SAT solver or a MIP solver
///
/// Their solutions match the exact covers one to one.
#[derive(clap::Args, Debug)]
#[command(after_help = "\
Examples:
  dlxs cover encode --to cnf examples/queens-8.dlx | cadical
  dlxs cover encode --to lp -o queens.lp examples/queens-8.dlx")]
pub(crate) struct Args {
    /// The form to write
    #[arg(long, value_name = "FORM")]
    to: Form,

    #[command(flatten)]
    file: FileArgs,

    #[command(flatten)]
    output: OutputArgs,
}

#[derive(clap::ValueEnum, Clone, Copy, Debug)]
enum Form {
    /// The format of Knuth's DLX programs, within their limits on names
    Dlx,
    /// DIMACS CNF, without costs; variable N is option N
    Cnf,
    /// CPLEX LP, to minimise the cost; variable xN is option N
    Lp,
}

impl Args {
    pub(super) fn run(&self, console: &Console) -> anyhow::Result<Exit> {
        let source = self.file.source(console)?;
        let mut output = self.output.open_for_solver(console)?;
        let Some(problem) = self.file.read(&source, console)? else { return Ok(Exit::Incomplete) };
        match self.to {
            Form::Dlx => problem.write(&mut output)?,
            Form::Cnf => problem.write_cnf(&mut output)?,
            Form::Lp => problem.write_lp(&mut output)?,
        }
        output.finish(Exit::Success)
    }
}
