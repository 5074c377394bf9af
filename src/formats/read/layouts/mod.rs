//! The kinds of file: how each is known, and where its records are.
//!
//! Each takes a step from a [`Cursor`](super::source::Cursor) and finds a record or passes over
//! something that is none. A step that runs out of text is taken again once there is more, so it
//! looks ahead first and changes its state last.

pub(super) mod csv;
pub(super) mod fast;
mod grid;
mod list;
pub(super) mod nested;
mod numbers;
mod prose;
mod spread;
pub(super) mod table;
pub(super) mod text;
pub(super) mod xml;

use std::borrow::Cow;

use super::cells::Reading;
use super::chunk::Kind;
use super::fault::Cause;

/// A record, as a layout found it.
pub(super) struct Found<'a> {
    pub(super) line: u64,
    pub(super) text: Cow<'a, [u8]>,
    pub(super) kind: Kind,
    pub(super) reading: Result<Reading, Cause>,
}
