//! Reading and writing puzzle files.
//!
//! A [`Reader`] takes a file as it was downloaded, pasted or saved, and works out its encoding,
//! layout, grid size and alphabet. A record that can't be read becomes a [`Fault`] in its place.
//!
//! ```
//! use dlxs::formats::{ReadOptions, Reader};
//!
//! let file = "id,puzzle\n\
//!     a,53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79\n\
//!     b,5.3E+80\n";
//! let mut reader = Reader::from_bytes(file, &ReadOptions::new());
//! assert_eq!(reader.next_record()?.unwrap().grid().unwrap().clues(), 30);
//!
//! let broken = reader.next_record()?.unwrap();
//! assert_eq!((broken.line(), broken.grid().is_err()), (3, true));
//! assert!(reader.next_record()?.is_none());
//! # Ok::<(), std::io::Error>(())
//! ```

mod read;
pub(crate) mod setters;
mod symbols;
#[cfg(feature = "write")]
pub mod write;

pub(crate) use read::{Block, Digits, RESPONSES, is_response};
pub use read::{Chunk, Column, Fault, InputFormat, Parsed, ReadOptions, Reader, Record, Warning};
pub use symbols::{Symbols, SymbolsError};
