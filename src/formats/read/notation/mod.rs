//! How things are written, whatever the layout that they are found in.
//!
//! Text is split into `words`, words become `marks`, one for each cell, and the file's `spelling`
//! turns marks into digits. A text's `look` says whether it is a grid at all, and a field's `name`
//! what it is for. `said` is what the text around a puzzle says of its rules. `csv` and `value` split tables' rows and nested lists.

pub(super) mod csv;
pub(super) mod look;
pub(super) mod marks;
mod name;
pub(super) mod said;
mod spelling;
pub(super) mod value;
mod words;

pub(super) use look::Look;
pub(super) use name::{Name, stem};
pub(crate) use name::{RESPONSES, is_response};
pub(super) use spelling::{Reading, Spelling};
pub(super) use words::{
    classic_digits, classic_fields, has_blank, is_blank, is_cell, is_separator, trim, words,
};
