//! A record's fields, split from its text only when they are asked for, and what each is for.

mod fields;
mod roles;

pub(super) use fields::{Dialect, Row};
pub(super) use roles::{Field, Roles, is_count};
