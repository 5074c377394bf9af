//! All that follows from one assumption, with the reasons: unit propagation, breadth first.

use std::ops::Range;
use std::sync::Arc;

use super::bits::{Bits, count};
use super::deduction::{Chain, Deduction, Literal, Support};
use super::matrix::{self, CANDIDATES, Candidate, Candidates};
use super::position::Position;
use super::reach::Links;
use crate::search::Stop;
use crate::search::ones;

/// Finds deductions in a position where propagation has stalled.
pub(super) type Lemmas<'a> = &'a dyn Fn(&Position) -> Result<Vec<Deduction>, Stop>;

/// Nodes of a trace, by their places in it. It has at most one for each candidate, and one more.
pub(super) type Nodes = Bits<12>;

struct Node {
    literal: Literal,
    cause: Support,
    /// In `Trace::parents`: the nodes that it follows from.
    parents: Range<u32>,
    /// The length of the longest path to it, which its proof can't be shorter than.
    depth: u32,
}

/// An implication graph. It ends at the first contradiction.
pub(super) struct Trace {
    nodes: Vec<Node>,
    parents: Vec<u16>,
    /// The candidates shown to be false, and true.
    known: [Candidates; 2],
    /// Two nodes that contradict each other.
    conflict: Option<[usize; 2]>,
}

impl Trace {
    pub(super) fn new(
        start: &Position,
        assumption: Literal,
        links: Links,
        lemmas: Lemmas,
    ) -> Result<Self, Stop> {
        let (nodes, parents) = (Vec::with_capacity(64), Vec::with_capacity(128));
        let trace = Self { nodes, parents, known: [Candidates::EMPTY; 2], conflict: None };
        let (position, node_of) = (start.clone(), [0; CANDIDATES]);
        let mut propagation = Propagation { trace, start, position, links, node_of };
        propagation.derive(assumption, Support::Assumed, []);
        propagation.run(lemmas)?;
        Ok(propagation.trace)
    }

    /// The candidates shown to be true, or else false.
    pub(super) fn known(&self, holds: bool) -> Candidates {
        self.known[usize::from(holds)]
    }

    pub(super) fn conflict(&self) -> Option<[usize; 2]> {
        self.conflict
    }

    /// The node of a literal that is [`known`](Self::known).
    pub(super) fn node(&self, literal: Literal) -> usize {
        self.nodes.iter().position(|node| node.literal == literal).expect("the literal is known")
    }

    /// A lower bound on the number of a node's [`ancestors`](Self::ancestors).
    pub(super) fn depth(&self, node: usize) -> usize {
        self.nodes[node].depth as usize
    }

    /// A node and all that it follows from.
    pub(super) fn ancestors(&self, node: usize) -> Nodes {
        let mut ancestors = Nodes::EMPTY;
        self.mark(node, &mut ancestors);
        ancestors
    }

    fn mark(&self, node: usize, marked: &mut Nodes) {
        marked.insert(node);
        let Range { start, end } = self.nodes[node].parents;
        for &parent in &self.parents[start as usize..end as usize] {
            if !marked.contains(parent.into()) {
                self.mark(parent.into(), marked);
            }
        }
    }

    pub(super) fn lemmas(&self, nodes: Nodes) -> impl Iterator<Item = &Arc<Deduction>> {
        nodes.iter().filter_map(|node| match &self.nodes[node].cause {
            Support::Lemma(lemma) => Some(lemma),
            Support::Assumed | Support::Rival | Support::Last(_) => None,
        })
    }

    pub(super) fn chain(&self, nodes: Nodes) -> Chain {
        nodes.iter().map(|at| (self.nodes[at].literal, self.nodes[at].cause.clone())).collect()
    }
}

struct Propagation<'a> {
    trace: Trace,
    start: &'a Position,
    /// `start`, less the false candidates that have been followed up.
    position: Position,
    links: Links,
    node_of: [u16; CANDIDATES],
}

impl Propagation<'_> {
    /// The order decides which proof a literal gets, and so its length: a true candidate is
    /// followed up at once, false ones in turn, and lemmas only when nothing else is left.
    fn run(&mut self, lemmas: Lemmas) -> Result<(), Stop> {
        let (mut next_true, mut next_false) = (0, 0);
        while self.trace.conflict.is_none() {
            if let Some(&Node { literal, .. }) = self.trace.nodes.get(next_true) {
                next_true += 1;
                if literal.holds {
                    self.exclude_rivals(literal.candidate);
                }
            } else if let Some(&Node { literal, .. }) = self.trace.nodes.get(next_false) {
                next_false += 1;
                if !literal.holds {
                    self.force_partners(literal.candidate);
                }
            } else {
                lemmas(&self.position)?.into_iter().for_each(|lemma| self.apply(lemma));
                if next_false == self.trace.nodes.len() {
                    break;
                }
            }
        }
        Ok(())
    }

    fn exclude_rivals(&mut self, candidate: Candidate) {
        for &(item, bit) in &matrix::items(candidate)[self.links.kinds()] {
            for slot in ones(self.position.slots(item) & !bit) {
                self.derive(Literal::off(matrix::in_slot(item, slot)), Support::Rival, [candidate]);
            }
        }
    }

    fn force_partners(&mut self, candidate: Candidate) {
        self.position.remove(candidate);
        for &(item, _) in &matrix::items(candidate)[self.links.kinds()] {
            if count(self.position.slots(item)) == 1 {
                let [last, _] = self.position.ends(item);
                let others = self.start.candidates(item).filter(|&other| other != last);
                self.derive(Literal::on(last), Support::Last(item), others);
            }
        }
    }

    fn apply(&mut self, lemma: Deduction) {
        let cell = lemma.placed.map(|placed| matrix::rivals(placed) - matrix::digit_rivals(placed));
        let removed = (cell.unwrap_or(lemma.removed) & self.position.live()) - self.trace.known[0];
        if !removed.is_empty() {
            let premises = lemma.premises() & (self.start.live() - self.position.live());
            let cause = Support::Lemma(Arc::new(lemma));
            removed
                .iter()
                .for_each(|c| self.derive(Literal::off(c), cause.clone(), premises.iter()));
        }
    }

    #[inline]
    fn derive(
        &mut self,
        literal: Literal,
        cause: Support,
        from: impl IntoIterator<Item = Candidate>,
    ) {
        let (trace, Literal { candidate, holds }) = (&mut self.trace, literal);
        if trace.known[usize::from(holds)].contains(candidate) || trace.conflict.is_some() {
            return;
        }
        let (start, mut depth) = (trace.parents.len() as u32, 0);
        for parent in from.into_iter().map(|parent| self.node_of[parent]) {
            trace.parents.push(parent);
            depth = depth.max(trace.nodes[usize::from(parent)].depth);
        }
        if trace.known[usize::from(!holds)].contains(candidate) {
            trace.conflict = Some([self.node_of[candidate].into(), trace.nodes.len()]);
        } else {
            trace.known[usize::from(holds)].insert(candidate);
            self.node_of[candidate] = trace.nodes.len() as u16;
        }
        let parents = start..trace.parents.len() as u32;
        trace.nodes.push(Node { literal, cause, parents, depth: depth + 1 });
    }
}
