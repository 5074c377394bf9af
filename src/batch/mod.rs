//! Streaming: work is taken in chunks, done on all threads, and handed over in its first order.

mod pace;
mod pipeline;
mod window;

pub(crate) use pipeline::FULL_CHUNK;
pub use pipeline::Pipeline;
