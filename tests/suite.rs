//! The tests of the public API and the command. They are one crate, so that what they share is
//! compiled and linked once. `design` stands apart, since it also runs with no features.

mod audit;
mod cli;
mod collection;
mod cover;
mod craft;
mod engines;
mod formats;
mod rating;
mod tile;
mod variants;
