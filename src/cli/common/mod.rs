//! What the commands share: options, input, output, messages, and the per-record driver.

mod args;
mod batch;
mod console;
mod exit;
mod input;
mod layout;
mod output;
mod progress;
mod shape;
mod signals;
mod source;
mod tally;
mod task;

pub(crate) use args::{
    EffortArgs, FormatArgs, SearchArgs, one_of, parse_limit, parse_part, parse_seconds,
};
pub(crate) use batch::{Batch, BatchArgs, Parcel};
pub(crate) use console::Console;
pub(crate) use exit::Exit;
pub(crate) use input::{Input, InputArgs, Puzzles, ReadArgs};
pub(crate) use layout::{Layout, Reply, status_word};
pub(crate) use output::{Output, OutputArgs};
pub(crate) use shape::ShapeArgs;
pub(crate) use source::Source;
pub(crate) use tally::Notes;
pub(crate) use task::Task;
