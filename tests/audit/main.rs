//! Judging other solvers, and the classic methods.

mod methods;
