//! What the commands share: options, input, output, messages, and the per-record driver.

mod args;
mod batch;
mod console;
mod document;
mod draft;
mod exit;
mod input;
mod output;
mod progress;
mod reading;
mod reply;
mod schema;
mod signals;
mod source;
mod stats;
mod table;
mod tally;
mod task;

pub(crate) use args::{
    BatchArgs, CountArgs, EffortArgs, FormatArgs, ResultArgs, SearchArgs, SeedArgs, SolverArgs,
    ThreadArgs, one_of, parse_limit, parse_seconds, with_svg,
};
pub(crate) use console::Console;
pub(crate) use exit::Exit;
pub(crate) use input::{Input, InputArgs, Puzzles};
pub(crate) use output::{Output, OutputArgs};
pub(crate) use reading::{ReadArgs, ShapeArgs};
pub(crate) use schema::Style;
pub(crate) use source::Source;
pub(crate) use stats::{stats_flag, wants_stats};
pub(crate) use table::Table;
pub(crate) use tally::{report_unproven, time_to_count};
pub(crate) use task::{Ending, Task};
