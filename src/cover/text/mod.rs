//! Problems as text: Knuth's format and other tools' on the way in, and those of SAT and MIP
//! solvers on the way out.

mod cells;
mod error;
mod export;
mod foreign;
mod knuth;
mod lines;
mod matrix;
mod orlib;
mod read;
mod write;

pub use error::{ReadError, ReadErrorKind, Warning};
pub(crate) use export::write_cnf;
pub use read::InputFormat;
pub(crate) use write::write_matrix;
