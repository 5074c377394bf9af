//! Which bit stands for which item, and whether a matrix suits bitsets at all.

use std::ops::Range;

use crate::cover::matrix::{Entry, Matrix, NO_COLOUR};
use crate::cover::tuning;

/// The widest set that a board is compiled for.
const MOST_BITS: usize = 512;

/// Each level keeps its own list of live options. With multiplicities there can be a level per
/// option, so the memory is quadratic.
pub(super) const MOST_OPTIONS_WITH_MULTIPLICITIES: usize = 4096;

/// The primary items take the first bits, in order. Each secondary item then takes one bit for
/// each of its colours. A use without a colour holds all the item's bits, so with one colour or
/// none there is an extra bit, by which such a use is known.
#[derive(Debug)]
pub(super) struct Numbering {
    /// Per item, its bits.
    bits: Vec<Range<usize>>,
    /// Per item, its colours in the order of their bits.
    colours: Vec<Vec<u32>>,
    width: usize,
}

impl Numbering {
    /// The numbering of a matrix, if it is small enough to have one.
    pub(super) fn new(matrix: &Matrix) -> Option<Self> {
        let items = matrix.items();
        let has_multiplicities = items.iter().any(|item| item.has_multiplicity());
        if items.len() > MOST_BITS
            || has_multiplicities && matrix.option_count() > MOST_OPTIONS_WITH_MULTIPLICITIES
        {
            return None;
        }
        let mut colours = vec![Vec::new(); items.len()];
        for entry in matrix.entries().iter().filter(|entry| entry.colour != NO_COLOUR) {
            let seen = &mut colours[entry.item as usize];
            if seen.len() > MOST_BITS {
                return None;
            } else if !seen.contains(&entry.colour) {
                seen.push(entry.colour);
            }
        }
        let (mut bits, mut width) = (vec![0..0; items.len()], 0);
        for primary in [true, false] {
            for item in matrix.items_where(|item| item.primary == primary) {
                let start = width;
                width += match colours[item as usize].len() {
                    few @ (0 | 1) => few + 1,
                    many => many,
                };
                bits[item as usize] = start..width;
            }
        }
        (width <= MOST_BITS).then_some(Self { bits, colours, width })
    }

    pub(super) fn words(&self) -> usize {
        self.width.div_ceil(64)
    }

    /// Whether a step is likely to be quicker here, where it looks at every live option, than on
    /// links, where it looks only at those that it hides.
    pub(super) fn beats_links(&self, matrix: &Matrix) -> bool {
        let options = matrix.option_count() as f64;
        let pairs: f64 = matrix.lengths().iter().map(|&length| f64::from(length).powi(2)).sum();
        let links_per_step = pairs / options * (matrix.entries().len() as f64 / options);
        options * self.words() as f64 <= tuning::WORDS_PER_LINK * links_per_step
    }

    /// The bit of a primary item.
    pub(super) fn bit(&self, item: u32) -> usize {
        self.bits[item as usize].start
    }

    /// The bits that an entry holds: its colour's, or else all of its item's.
    pub(super) fn held(&self, entry: Entry) -> Range<usize> {
        let all = self.bits[entry.item as usize].clone();
        match self.colours[entry.item as usize].iter().position(|&other| other == entry.colour) {
            Some(offset) => all.start + offset..all.start + offset + 1,
            None => all,
        }
    }

    /// The bits of the entries that can't share its item with this one, unless the item has a
    /// multiplicity.
    pub(super) fn clashing(&self, entry: Entry) -> impl Iterator<Item = usize> {
        let shared = if entry.colour == NO_COLOUR { 0..0 } else { self.held(entry) };
        self.bits[entry.item as usize].clone().filter(move |bit| !shared.contains(bit))
    }
}
