//! The symmetries of the classic grid.
