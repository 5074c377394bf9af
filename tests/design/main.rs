//! The design holds: the packages that it is built on, its layers, its clock and its features.

mod card;
mod clock;
mod features;
