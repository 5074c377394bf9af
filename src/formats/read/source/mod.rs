//! From an input's bytes to a window of text that the layouts can look ahead in.

mod cursor;
mod decode;
mod pipe;
mod window;

pub(super) use cursor::{Cursor, Halt, Line, MAX_RECORD, Step};
pub(super) use window::Window;
