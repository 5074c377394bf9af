//! What `explain` tells a page or a screen, on either scale.

use std::io;

use crate::craft::{self, se};
use crate::{Cell, Grid};

/// The grid between two steps.
pub(super) struct Snapshot {
    pub(super) grid: Grid,
    pub(super) candidates: Vec<u32>,
    /// The cells of the guesses on which it rests.
    pub(super) guesses: Vec<Cell>,
}

impl From<&craft::Explanation> for Snapshot {
    fn from(steps: &craft::Explanation) -> Self {
        let guesses = steps.guesses().map(|(cell, _)| cell).collect();
        Self { grid: steps.grid(), candidates: steps.candidates(), guesses }
    }
}

impl From<&se::Explanation> for Snapshot {
    fn from(steps: &se::Explanation) -> Self {
        Self { grid: steps.grid(), candidates: steps.candidates(), guesses: Vec::new() }
    }
}

/// A step, as it is shown.
pub(super) struct ShownStep<'a> {
    /// From 1.
    pub(super) number: u64,
    pub(super) words: String,
    pub(super) placed: Option<(Cell, u8)>,
    pub(super) eliminated: Vec<(Cell, u8)>,
    pub(super) emphasis: Emphasis,
    pub(super) before: &'a Snapshot,
    pub(super) after: &'a Snapshot,
}

/// Why a reader may want to see the candidates before a step.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Emphasis {
    None,
    Guess,
    /// It rests on pencilmarks, and no earlier step was as hard.
    HardestYet,
}

/// Where an explanation is shown.
pub(super) trait View {
    fn step(&mut self, step: &ShownStep<'_>) -> io::Result<()>;

    fn end(&mut self, end: &Snapshot, is_solved: bool, verdict: &str) -> io::Result<()>;
}
