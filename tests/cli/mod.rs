//! The real binary end to end, and the pipeline under it.

#![cfg(feature = "cli")]

mod answers;
mod blocks;
mod estimate;
mod faults;
mod formats;
#[cfg(unix)]
mod manual;
mod output_file;
mod pipeline;
#[cfg(target_os = "linux")]
mod pipes;
mod records;
#[cfg(unix)]
mod signals;
mod support;
#[cfg(target_os = "linux")]
mod terminal;
mod usage;
