//! Bytes in, records out, in one pass. Each stage imports only those above it.
//!
//! ```text
//! source     bytes -> lines            gzip, encodings, line ends, bounded lookahead
//! notation   how things are written    cells, alphabets, CSV fields, nested values
//! classify   what a line or value is   a puzzle, a row, a rule, prose, a list of records
//! frame      lines -> records          lists, grids, tables, nested lists, XML
//! row        a record -> its fields    and which is the puzzle, the solution or the count
//! cells      fields -> a grid
//! rules      all that is said of it    applied, or refused by name
//! chunk      records, handed out       whose `claims` are split from their text on demand
//! ```
//!
//! No record is lost or made up on the way. The framer cuts the input into consecutive parts, and
//! only the `parser` uses them up. A part that is a record gets exactly one entry in the `chunk`,
//! readable or not, and later stages see nothing but its text. Any other part is a header, a
//! comment or the like, or has been searched for anything that could be a puzzle. The `fast` paths
//! take only records that are written just as the last one was.

mod cages;
mod cells;
mod chunk;
mod claims;
mod classify;
mod doubts;
mod fast;
mod fault;
mod frame;
mod lone;
mod notation;
mod options;
mod parser;
mod reader;
mod row;
mod rules;
mod source;
#[cfg(test)]
mod tests;

pub use chunk::{Chunk, Record};
pub use claims::Column;
pub(crate) use fast::{Block, Digits};
pub use fault::{Fault, Warning};
pub use lone::Parsed;
pub(crate) use notation::{RESPONSES, is_response};
pub use options::{InputFormat, ReadOptions};
pub use reader::Reader;
