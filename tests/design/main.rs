//! The design holds: the packages that it is built on, its layers and its features.

mod card;
mod features;
