//! Conflict-driven clause learning on the matrix.
