//! A record's fields, split from its text only when they are asked for, and what each is for.

mod claims;
mod fields;
mod roles;

pub use claims::Column;
pub(super) use fields::{Dialect, Row};
pub(super) use roles::{Field, Roles};
