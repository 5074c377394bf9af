//! The tunables of the search for cheapest solutions, chosen on crews, packings and set covers.

/// How long subgradient steps go on at a node.
#[derive(Clone, Copy, Debug)]
pub(super) struct Schedule {
    pub(super) steps: u32,
    /// The length of the first step, where 1 would just reach the target if the bound were linear.
    pub(super) length: f64,
    /// The share of its length that a step keeps after one that did not raise the bound.
    pub(super) decay: f64,
}

/// At the root, prices start far from their best. This brings them close to the linear program's.
pub(super) const AT_ROOT: Schedule = Schedule { steps: 800, length: 1.0, decay: 0.98 };

/// Fewer steps would make a node cheaper, but the tree larger by more.
pub(super) const BELOW_ROOT: Schedule = Schedule { steps: 20, length: 1.6, decay: 0.9 };

/// The share of the last step's direction in the next, which damps zigzags.
pub(super) const MOMENTUM: f64 = 0.6;

/// Bits by which a price may outgrow the dearest option.
pub(super) const HEADROOM_BITS: i32 = 6;

/// In branching, what an option that only just fits under the ceiling weighs. One of no reduced
/// cost weighs 1 more.
pub(super) const LEAST_WEIGHT: f64 = 0.2;

/// Options priced in the first pass, past its root. It is there to have a fair solution early.
pub(super) const DIVE_PATIENCE: u64 = 1_000_000;

/// Options priced in a pass under a guessed ceiling, before guessing is given up: about 0.2 s.
pub(super) const GUESS_PATIENCE: u64 = 20_000_000;

/// The first guess lies this many halvings of the gap above the bound.
pub(super) const FIRST_GUESS_HALVINGS: u32 = 6;

/// The most prices kept for backtracking, at 16 bytes each. Deeper nodes do without.
pub(super) const MOST_SAVED_PRICES: usize = 4 << 20;

/// The bytes of solutions in a batch. Each batch meets the solutions of those before it again.
pub(super) const BATCH_BYTES: usize = 64 << 20;

/// The bytes of solutions that are returned in one list.
pub(super) const MOST_RETURNED_BYTES: usize = 256 << 20;

/// About the bytes that a solution takes besides its options.
pub(super) const SOLUTION_OVERHEAD: usize = 80;
