//! Reading puzzle files, through the public interface.

// Many of the files need a feature. tests/design has what is read without any.
#![cfg(all(feature = "encodings", feature = "gzip", feature = "json", feature = "xml"))]

mod collections;
mod damage;
mod examples;
mod faults;
mod fields;
mod layouts;
mod limits;
mod properties;
mod rules;
mod sizes;
mod spellings;
#[cfg(feature = "jobs")]
mod strings;
mod support;
mod tables;
