//! The tunables of clause learning, chosen on colourings, quasigroups, rosters and killers.

/// Conflicts per unit of the Luby sequence of restarts. Rosters want fewer, and quasigroups more.
pub(super) const RESTART_INTERVAL: u64 = 400;

/// Conflicts before the search first drops the values that it aims at. Each wait is twice the last.
pub(super) const FIRST_REPHASING: u64 = 30_000;

/// The share of its activity that a variable keeps at each conflict.
pub(super) const ACTIVITY_DECAY: f64 = 0.93;

/// Conflicts between two reductions, per square root of the conflicts so far. The store of clauses
/// then grows as that root, which keeps propagation quick.
pub(super) const REDUCTION_INTERVAL: u64 = 30;

/// A reduction spares the clauses that span at most this many levels.
pub(super) const CORE_GLUE: u32 = 2;

/// It also spares those that span at most this many, if they were used since the last one.
pub(super) const USEFUL_GLUE: u32 = 6;

/// Words of four bytes for learnt clauses. Past this, a reduction comes at once and spares none.
pub(super) const MOST_LEARNT_WORDS: usize = 16 << 20;

/// Reasons that minimising a clause may follow in a row. It bounds the recursion.
pub(super) const MOST_MINIMISING_DEPTH: u32 = 100;
