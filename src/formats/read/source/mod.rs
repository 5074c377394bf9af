//! From an input's bytes to a window of text that later stages can look ahead in.

mod cursor;
mod decode;
mod window;

pub(super) use cursor::{Cursor, Halt, Line, MAX_RECORD, Step};
pub(super) use decode::{BYTE_ORDER_MARK, decode, plain, to_ascii};
pub(super) use window::Window;
