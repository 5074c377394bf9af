//! Streaming: work is taken in chunks, done on all threads, and handed over in its first order.

mod pipeline;
mod sizer;
mod window;

pub(crate) use pipeline::FULL_CHUNK;
pub use pipeline::Pipeline;
