//! Cutting a search tree into pieces, and dealing them out into parts.

use rand_core::{Rng, SeedableRng};
use rand_xoshiro::SplitMix64;

use super::board::{Board, Step};
use super::walk::{Event, Piece, Walk};
use crate::search::{Budget, Part, Stop};

/// Pieces differ wildly in size, so a part needs many to be of about the average size.
const PIECES_PER_PART: u64 = 256;

/// Every part walks past all the pieces, so there must not be too many.
const MOST_PIECES: u64 = 1 << 20;

/// Walks the top of a tree, and yields the subtrees below it in order.
#[derive(Debug)]
pub(super) struct Splitter {
    walk: Walk,
    /// The share of the whole tree under each branch that the walk is in.
    shares: Vec<f64>,
    largest_share: f64,
}

impl Splitter {
    /// Aims at `pieces` pieces or more.
    pub(super) fn new(board: &mut dyn Board, premises: &[Step], pieces: u64) -> Self {
        let mut walk = Walk::default();
        walk.start(board, premises);
        Self { walk, shares: Vec::new(), largest_share: 1.0 / pieces as f64 }
    }

    pub(super) fn next_piece(
        &mut self,
        board: &mut dyn Board,
        budget: &Budget,
    ) -> Result<Option<Piece>, Stop> {
        loop {
            if self.walk.check_is_due() {
                budget.check()?;
            }
            let depth = self.walk.depth();
            let event = self.walk.advance(board);
            match event {
                Event::Finished => return Ok(None),
                Event::DeadEnd | Event::Left => continue,
                Event::Entered | Event::Solution => self.shares.truncate(depth),
            }
            let share = self.shares.last().map_or(1.0, |s| s * self.walk.share_at(depth - 1));
            if event == Event::Entered {
                if share > self.largest_share {
                    self.shares.push(share);
                    continue;
                }
                self.walk.prune();
            }
            return Ok(Some(Piece { premises: self.walk.path().to_vec(), share }));
        }
    }
}

/// The pieces that make up one part of the tree under `premises`, with their shares of that part.
///
/// Always give it Dancing Links: the order of a piece's forced steps depends on the board.
pub(crate) fn pieces_of_part(
    board: &mut dyn Board,
    premises: &[Step],
    part: Part,
    budget: &Budget,
) -> Result<Vec<Piece>, Stop> {
    let parts = u64::from(part.total());
    let wanted = if parts == 1 { 1 } else { (parts * PIECES_PER_PART).min(MOST_PIECES) };
    let mut splitter = Splitter::new(board, premises, wanted);
    let (mut ours, mut dealt) = (Vec::new(), 0);
    while let Some(piece) = splitter.next_piece(board, budget)? {
        // Each round of the deal starts at a random part, lest it fall in step with the tree.
        let first = SplitMix64::seed_from_u64(dealt / parts).next_u64() % parts;
        if (first + dealt) % parts + 1 == u64::from(part.index()) {
            ours.push(piece);
        }
        dealt += 1;
    }
    let whole: f64 = ours.iter().map(|piece| piece.share).sum();
    ours.iter_mut().for_each(|piece| piece.share /= whole);
    Ok(ours)
}
