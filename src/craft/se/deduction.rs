//! What a search finds: a conclusion, its rating and its proof.

use std::sync::Arc;

use super::matrix::{self, CANDIDATES, Candidate, Candidates, Cells, Item, Unit};
use super::position::Position;
use crate::craft::scale::{Rating, Technique};

/// That a candidate is true, or that it is false.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Literal {
    pub(super) candidate: Candidate,
    pub(super) holds: bool,
}

impl Literal {
    pub(super) fn on(candidate: Candidate) -> Self {
        Self { candidate, holds: true }
    }

    pub(super) fn off(candidate: Candidate) -> Self {
        Self { candidate, holds: false }
    }

    pub(super) fn negated(self) -> Self {
        Self { holds: !self.holds, ..self }
    }
}

/// Why a literal of a chain follows from earlier ones.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Support {
    Assumed,
    /// A rival is true.
    Rival,
    /// The item's other candidates are false.
    Last(Item),
    /// A deduction that the earlier literals allow.
    Lemma(Arc<Deduction>),
}

/// An assumption and what follows from it, in order.
pub(super) type Chain = Vec<(Literal, Support)>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Proof {
    /// The item has one candidate.
    Single(Item),
    /// The candidates of `base` all lie in as many other items. In a direct step, that leaves
    /// `single` with one candidate.
    Subset { base: Vec<Item>, cover: Vec<Item>, single: Option<Item> },
    /// Whatever the pivot holds, it or a pincer has the digit.
    Wing { pivot: usize, pincers: [usize; 2], digit: usize },
    /// The ways to fill `cells` must leave a candidate in each excluder.
    Aligned { cells: Cells, excluders: Cells },
    /// Without a guardian, `cells` could be filled in two ways or none.
    Deadly { cells: Cells, guardians: Candidates, sequel: Sequel },
    /// The chain ends where it began, and holds in reverse too.
    Cycle(Chain),
    /// The chain leads to a contradiction.
    Refutation(Chain),
    /// One of the assumptions is true, and all chains end alike. The assumptions are the
    /// candidates of `item`, or else a literal and its negation.
    Cases { item: Option<Item>, chains: Vec<Chain> },
}

/// How a deadly pattern's guardians, one of which is true, lead to a conclusion.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sequel {
    /// What is removed is a rival of them all.
    Rivals,
    /// With these other cells of a unit, they use up the digits.
    Naked { unit: Unit, cells: Cells, digits: u16 },
    /// They leave the digits only one of their cells, and these others of a unit.
    Hidden { unit: Unit, cells: Cells, digits: u16 },
    /// The unit has no place for the digit but their two cells.
    Locked { unit: Unit, digit: usize },
}

/// How hard a deduction is. Of two with one rating, the shorter is easier.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rank {
    pub(super) rating: Rating,
    /// The literals in its chains, nested ones included.
    pub(super) nodes: u32,
}

impl Rank {
    const MAX: Self = Self { rating: Rating::MAX, nodes: u32::MAX };

    pub(super) fn pattern(rating: Rating) -> Self {
        Self { rating, nodes: 0 }
    }

    pub(super) fn chain(base: Rating, nodes: usize) -> Self {
        Self { rating: base.for_chain(nodes), nodes: nodes as u32 }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Deduction {
    pub(super) technique: Technique,
    pub(super) rank: Rank,
    pub(super) placed: Option<Candidate>,
    /// What it rules out, other than by filling a cell.
    pub(super) removed: Candidates,
    pub(super) proof: Proof,
}

impl Deduction {
    pub(super) fn removing(
        technique: Technique,
        rank: Rank,
        removed: Candidates,
        proof: Proof,
    ) -> Self {
        Self { technique, rank, placed: None, removed, proof }
    }

    pub(super) fn of(technique: Technique, rank: Rank, literal: Literal, proof: Proof) -> Self {
        let placed = literal.holds.then_some(literal.candidate);
        let removed = (!literal.holds).then_some(literal.candidate).into_iter().collect();
        Self { technique, rank, placed, removed, proof }
    }

    pub(super) fn chains(&self) -> &[Chain] {
        match &self.proof {
            Proof::Cycle(chain) | Proof::Refutation(chain) => std::slice::from_ref(chain),
            Proof::Cases { chains, .. } => chains,
            Proof::Single(_)
            | Proof::Subset { .. }
            | Proof::Wing { .. }
            | Proof::Aligned { .. }
            | Proof::Deadly { .. } => &[],
        }
    }

    /// For a subset or a chain: the candidates that would spoil the proof by coming back.
    pub(super) fn premises(&self) -> Candidates {
        let mut premises = match &self.proof {
            Proof::Subset { base, cover, .. } => {
                matrix::union(base.iter().copied()) - matrix::union(cover.iter().copied())
            }
            Proof::Cases { item, .. } => matrix::union(*item),
            _ => Candidates::EMPTY,
        };
        for (_, cause) in self.chains().iter().flatten() {
            match cause {
                Support::Assumed | Support::Rival => {}
                Support::Last(item) => premises |= matrix::members(*item),
                Support::Lemma(lemma) => premises |= lemma.premises(),
            }
        }
        premises
    }
}

/// Looks for one technique, or for it and its harder kin.
pub(super) type Finder = fn(&Position, Technique, &mut Findings);

/// The deductions that a search has found, and which others are worth its while.
#[derive(Debug)]
pub(super) struct Findings {
    list: Vec<Deduction>,
    easiest: Rank,
    /// If set, more than the easiest is kept: whatever is rated no higher than it or than this.
    allowance: Option<Rating>,
    /// The easiest so far that settles each candidate. Empty until one is kept on the allowance.
    by_candidate: Vec<Rank>,
}

impl Findings {
    pub(super) fn new(allowance: Option<Rating>) -> Self {
        Self { list: Vec::new(), easiest: Rank::MAX, allowance, by_candidate: Vec::new() }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    /// Whether a deduction of this rank could be kept.
    pub(super) fn wants(&self, rank: Rank) -> bool {
        match self.allowance {
            Some(allowance) => rank.rating <= allowance.max(self.easiest.rating),
            None => rank < self.easiest,
        }
    }

    /// As [`wants`](Self::wants), for a deduction that settles this candidate.
    pub(super) fn wants_for(&self, candidate: Candidate, rank: Rank) -> bool {
        self.wants(rank) && self.by_candidate.get(candidate).is_none_or(|&known| rank < known)
    }

    pub(super) fn push(&mut self, deduction: Deduction) {
        self.easiest = self.easiest.min(deduction.rank);
        if self.allowance.is_some() && deduction.rank.nodes > 0 {
            self.by_candidate.resize(CANDIDATES, Rank::MAX);
            for candidate in deduction.removed.iter().chain(deduction.placed) {
                self.by_candidate[candidate] = self.by_candidate[candidate].min(deduction.rank);
            }
        }
        self.list.push(deduction);
    }

    /// What is kept, easiest first.
    pub(super) fn finish(self) -> Vec<Deduction> {
        let Self { mut list, easiest, allowance, .. } = self;
        list.retain(|deduction| match allowance {
            Some(allowance) => deduction.rank.rating <= allowance.max(easiest.rating),
            None => deduction.rank == easiest,
        });
        list.sort_by_key(|deduction| deduction.rank);
        list
    }
}
