//! What a line or a nested value is, whatever comes before or after it.

pub(super) mod line;
pub(super) mod value;
