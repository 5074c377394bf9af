//! The fast paths: runs of classic puzzles that are written just as the last one was.
//!
//! They take only records that the general path would read the same way, and leave any other to it.

mod blocks;
mod lines;
mod stencil;

pub(crate) use blocks::{Block, Digits};
pub(super) use blocks::{Progress, Stretch};
pub(super) use lines::Pattern;
pub(super) use stencil::Stencil;
