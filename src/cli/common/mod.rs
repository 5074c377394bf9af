//! What the commands share: options, input, output, messages, and the per-record driver.

mod args;
mod batch;
mod console;
mod document;
mod draft;
mod estimate;
mod exit;
mod input;
mod output;
mod progress;
mod reply;
mod schema;
mod shape;
mod signals;
mod source;
mod stats;
mod tally;
mod task;

pub(crate) use args::{
    BatchArgs, EffortArgs, FormatArgs, ResultArgs, SearchArgs, SeedArgs, SolverArgs, ThreadArgs,
    one_of, parse_limit, parse_part, parse_seconds, with_svg,
};
pub(crate) use batch::{Grids, NoFinding};
pub(crate) use console::Console;
pub(crate) use estimate::EstimateArgs;
pub(crate) use exit::Exit;
pub(crate) use input::{Input, InputArgs, Puzzles, ReadArgs};
pub(crate) use output::{Output, OutputArgs};
pub(crate) use reply::{Reply, status_word};
pub(crate) use shape::ShapeArgs;
pub(crate) use source::Source;
pub(crate) use stats::{stats_flag, wants_stats};
pub(crate) use task::{Ending, Task};
