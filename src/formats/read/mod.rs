//! Bytes in, records out.
//!
//! ```text
//! source    bytes -> a window of text      gzip, UTF-16, line ends, bounded lookahead
//! layouts   text -> a record's text        lists, grids, tables, nested lists, XML
//! roles     its fields -> the puzzle's     by their names and their looks
//! cells     that text -> a grid            blanks, alphabets, sizes, pencilmarks
//! ```
//!
//! The `parser` runs the layout in force and learns the file's dialect from its first good record.
//! The `reader` feeds it, and hands the records out in a `chunk`.

mod cells;
mod chunk;
mod columns;
mod fault;
mod layouts;
mod options;
mod parser;
mod reader;
mod roles;
mod small;
mod source;
#[cfg(test)]
mod tests;

pub use chunk::{Chunk, Record};
pub use columns::Column;
pub use fault::{Fault, Warning};
pub use options::{InputFormat, ReadOptions};
pub use reader::Reader;
