//! Judging other solvers, and the classic methods.

#[cfg(feature = "cli")]
mod bench;
mod common;
mod methods;
#[cfg(feature = "crosscheck")]
mod planted;
#[cfg(all(unix, feature = "cli"))]
mod programs;
mod responses;
mod rules;
#[cfg(feature = "cli")]
mod verify;
