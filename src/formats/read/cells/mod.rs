//! From a piece of text to a grid, whatever the layout that it was found in.
//!
//! Text is split into `words`, words become `marks`, one for each cell, and the file's `spelling`
//! turns marks into digits.

pub(super) mod classic;
pub(super) mod marks;
mod spelling;
mod words;

pub(super) use spelling::{Reading, Spelling, exponent};
pub(super) use words::{decode, is_blank, is_cell, is_separator, to_ascii, trim, words};
