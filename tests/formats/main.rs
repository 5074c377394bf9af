//! Reading puzzle files, through the public interface.

mod collections;
mod examples;
mod faults;
mod fields;
mod layouts;
mod limits;
mod properties;
mod rules;
mod sizes;
mod spellings;
mod support;
mod tables;
