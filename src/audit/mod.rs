//! Judging other solvers.
