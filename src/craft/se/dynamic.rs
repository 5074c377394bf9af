//! Nishio, and dynamic and nested chains: assumptions that fail, and cases that agree.

use std::sync::Arc;

use super::deduction::{Deduction, Finder, Findings, Literal, Proof, Rank};
use super::matrix::{self, CANDIDATES, ITEMS, Item};
use super::position::Position;
use super::reach::Links;
use super::trace::{Nodes, Trace};
use super::{chains, subsets};
use crate::craft::scale::{Rating, Technique};
use crate::search::{Budget, Stop};

/// What each level of dynamic chains adds to the rating, in tenths.
const PER_LEVEL: usize = 5;

/// How much a dynamic chain may use: at 0 singles, at 1 simple patterns too, at 2 simple chains,
/// at 3 cell and region forcing chains, at 4 dynamic chains, and from 5 those of three levels down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Level(pub(super) usize);

impl Level {
    pub(super) fn technique(self) -> Technique {
        match self.0 {
            0 => Technique::DynamicChains,
            1 => Technique::DynamicChainsPlus,
            _ => Technique::NestedChains,
        }
    }

    pub(super) fn base(self) -> Rating {
        self.technique().base().plus(PER_LEVEL * self.0.saturating_sub(2))
    }

    /// All deductions of the first kind that has any.
    fn lemmas(self, position: &Position, budget: &Budget) -> Result<Vec<Deduction>, Stop> {
        let Self(level) = self;
        let mut found = Findings::new(Some(Rating::MAX));
        if level >= 1 {
            subsets::pointing(position, Technique::Pointing, &mut found);
            subsets::claiming(position, Technique::Claiming, &mut found);
        }
        let searches: [(_, _, Finder); 5] = [
            (level >= 1, Technique::HiddenPair, subsets::hidden::<2>),
            (level >= 1, Technique::NakedPair, subsets::naked::<2>),
            (level >= 1, Technique::XWing, subsets::fish::<2>),
            (level == 2 || level == 3, Technique::ForcingChain, chains::mixed),
            (level == 3, Technique::CellForcingChains, chains::multiple),
        ];
        for (is_allowed, technique, search) in searches {
            if is_allowed && found.is_empty() {
                search(position, technique, &mut found);
            }
        }
        if level >= 4 && found.is_empty() {
            Self(0).search(position, budget, &mut found)?;
        }
        if level >= 5 && found.is_empty() {
            Self(level - 3).search(position, budget, &mut found)?;
        }
        Ok(found.finish())
    }

    pub(super) fn search(
        self,
        position: &Position,
        budget: &Budget,
        found: &mut Findings,
    ) -> Result<(), Stop> {
        let mut judge = Judge { technique: self.technique(), base: self.base(), found };
        let lemmas = |position: &Position| self.lemmas(position, budget);
        let mut if_true: Vec<Option<Trace>> = (0..CANDIDATES).map(|_| None).collect();
        for candidate in position.live().iter() {
            budget.check()?;
            let mut follow = |assumption| {
                let trace = Trace::new(position, assumption, Links::All, &lemmas)?;
                judge.refutation(assumption, &trace);
                Ok(trace)
            };
            let (on, off) = (follow(Literal::on(candidate))?, follow(Literal::off(candidate))?);
            // With two candidates, the cell's own cases say the same.
            if position.size(matrix::cell_of(candidate)) > 2 {
                judge.cases(None, &[&on, &off]);
            }
            if_true[candidate] = Some(on);
        }
        for item in (0..ITEMS).filter(|&item| position.size(item) > 1) {
            let traces: Vec<&Trace> = position.candidates(item).flat_map(|c| &if_true[c]).collect();
            judge.cases(Some(item), &traces);
        }
        Ok(())
    }
}

pub(super) fn nishio(position: &Position, technique: Technique, found: &mut Findings) {
    let mut judge = Judge { technique, base: technique.base(), found };
    for assumption in position.live().iter().flat_map(|c| [Literal::on(c), Literal::off(c)]) {
        if let Ok(trace) = Trace::new(position, assumption, Links::Digit, &|_| Ok(Vec::new())) {
            judge.refutation(assumption, &trace);
        }
    }
}

/// Draws conclusions from traces, and rates them.
struct Judge<'a> {
    technique: Technique,
    base: Rating,
    found: &'a mut Findings,
}

impl Judge<'_> {
    fn refutation(&mut self, assumption: Literal, trace: &Trace) {
        let Some(conflict) = trace.conflict() else { return };
        self.offer(assumption.negated(), &conflict.map(|node| (trace, node)), |proofs| {
            Proof::Refutation(trace.chain(proofs[0].1 | proofs[1].1))
        });
    }

    /// Concludes whatever all of the traces show.
    fn cases(&mut self, item: Option<Item>, traces: &[&Trace]) {
        let mut ends = Vec::new();
        for holds in [true, false] {
            let known = traces.iter().map(|trace| trace.known(holds));
            for candidate in known.fold(traces[0].known(holds), |all, known| all & known).iter() {
                let end = Literal { candidate, holds };
                ends.clear();
                ends.extend(traces.iter().map(|&trace| (trace, trace.node(end))));
                self.offer(end, &ends, |proofs| {
                    let chains = proofs.iter().map(|&(trace, nodes)| trace.chain(nodes)).collect();
                    Proof::Cases { item, chains }
                });
            }
        }
    }

    /// The scale counts the ancestors of each end separately, but a nested chain only once.
    fn offer(
        &mut self,
        conclusion: Literal,
        ends: &[(&Trace, usize)],
        proof: impl FnOnce(&[(&Trace, Nodes)]) -> Proof,
    ) {
        let wants =
            |nodes| self.found.wants_for(conclusion.candidate, Rank::chain(self.base, nodes));
        if !wants(ends.iter().map(|&(trace, end)| trace.depth(end)).sum()) {
            return;
        }
        let proofs: Vec<_> =
            ends.iter().map(|&(trace, end)| (trace, trace.ancestors(end))).collect();
        let mut nodes = proofs.iter().map(|(_, nodes)| nodes.len()).sum();
        if !wants(nodes) {
            return;
        }
        let mut nested: Vec<&Arc<Deduction>> = Vec::new();
        for lemma in proofs.iter().flat_map(|&(trace, nodes)| trace.lemmas(nodes)) {
            if lemma.rank.nodes > 0 && !nested.contains(&lemma) {
                nodes += lemma.rank.nodes as usize;
                nested.push(lemma);
            }
        }
        if wants(nodes) {
            let rank = Rank::chain(self.base, nodes);
            self.found.push(Deduction::of(self.technique, rank, conclusion, proof(&proofs)));
        }
    }
}
