//! From an input's bytes to a window of text that later stages can look ahead in.

mod cursor;
mod typography;
mod window;

pub(super) use crate::text::{BYTE_ORDER_MARK, decode};
pub(super) use cursor::{Cursor, Halt, Line, MAX_RECORD, Step};
pub(super) use typography::{plain, to_ascii};
pub(super) use window::{Window, read_at};
