//! Cycles and forcing chains in which each link follows from the one before alone.

use super::deduction::{Chain, Deduction, Findings, Literal, Proof, Rank, Support};
use super::matrix::{self, BOX, CELL, COLUMN, Candidate, Candidates, ITEMS, Item};
use super::position::Position;
use super::reach::{Links, Reach};
use crate::craft::scale::Technique;

/// The links that the scale tells apart, with its names for their cycles and open chains.
const FAMILIES: [(Links, Technique, Option<Technique>); 3] = [
    (Links::Digit, Technique::XCycle, Some(Technique::XChain)),
    (Links::Cells, Technique::YCycle, None),
    (Links::All, Technique::Cycle, Some(Technique::ForcingChain)),
];

/// Cycles, and chains by which a candidate rules itself out.
pub(super) fn simple(position: &Position, _: Technique, found: &mut Findings) {
    FAMILIES.into_iter().for_each(|family| of_family(position, family, found));
}

/// As [`simple`], with no preference among links.
pub(super) fn mixed(position: &Position, _: Technique, found: &mut Findings) {
    of_family(position, FAMILIES[2], found);
}

fn of_family(
    position: &Position,
    (links, closed, open): (Links, Technique, Option<Technique>),
    found: &mut Findings,
) {
    // Whatever a cycle removes also rules itself out, by a chain of two more nodes.
    let cycle_rank = |level: usize| Rank::chain(closed.base(), 2 * level + 2);
    if !found.wants(cycle_rank(1)) {
        return;
    }
    let mut reach = Reach::new(position, links, Candidates::EMPTY);
    let mut is_growing = true;
    while is_growing && found.wants(cycle_rank(reach.depth() + 1)) {
        is_growing = reach.deepen();
        let level = reach.depth();
        for victim in reach.refuted().iter() {
            if found.wants_for(victim, cycle_rank(level))
                && let Some((chain, removed)) = cycle(position, &reach, victim)
            {
                let proof = Proof::Cycle(chain);
                found.push(Deduction::removing(closed, cycle_rank(level), removed, proof));
            }
            let Some(open) = open else { continue };
            let rank = Rank::chain(open.base(), 2 * level + 4);
            if found.wants_for(victim, rank) {
                let proof = Proof::Refutation(chain(&reach, victim, victim, level + 1));
                found.push(Deduction::of(open, rank, Literal::off(victim), proof));
            }
        }
    }
}

fn chain(reach: &Reach, from: Candidate, to: Candidate, length: usize) -> Chain {
    let mut chain = Vec::with_capacity(2 * length + 3);
    chain.push((Literal::on(from), Support::Assumed));
    reach.walk(&mut chain, from, to, length);
    chain
}

/// A cycle of `reach.depth() + 1` strong links through two of the victim's rivals in one unit,
/// and all that it removes.
fn cycle(position: &Position, reach: &Reach, victim: Candidate) -> Option<(Chain, Candidates)> {
    let level = reach.depth() - 1;
    for unit in (BOX..=COLUMN).map(|kind| matrix::item(victim, kind)) {
        let ends = position.candidates(unit).filter(|&end| end != victim);
        for (first, last) in ends.clone().flat_map(|a| ends.clone().map(move |b| (a, b))) {
            for (from, opening) in reach.partners(first).filter(|_| first < last) {
                let ruled_out = reach.ruled_out(from, level);
                for (to, closing) in reach.partners(last).filter(|&(to, _)| ruled_out.contains(to))
                {
                    let mut chain = vec![
                        (Literal::off(first), Support::Assumed),
                        (Literal::on(from), Support::Last(opening)),
                    ];
                    reach.walk(&mut chain, from, to, level);
                    chain.push((Literal::on(last), Support::Last(closing)));
                    let removed = position.live() & seen_by_both_halves(&chain);
                    if removed.contains(victim) {
                        return Some((chain, removed));
                    }
                }
            }
        }
    }
    None
}

/// The scale lets a cycle remove only digits from cells that it does not pass through.
fn seen_by_both_halves(cycle: &Chain) -> Candidates {
    let mut seen = [Candidates::EMPTY; 2];
    for (literal, _) in cycle {
        seen[usize::from(literal.holds)] |= matrix::rivals(literal.candidate);
    }
    let cells = cycle.iter().map(|(literal, _)| matrix::cell_of(literal.candidate));
    (seen[0] & seen[1]) - matrix::union(cells)
}

/// Cell and region forcing chains: a chain from each candidate of an item, all with one end.
pub(super) fn multiple(position: &Position, _: Technique, found: &mut Findings) {
    let mut reach = Reach::new(position, Links::All, position.live());
    while reach.deepen() {}
    for item in (0..ITEMS).filter(|&item| position.size(item) > 2) {
        let sets = position.candidates(item).map(|case| *reach.ruled_out(case, reach.depth()));
        for victim in sets.fold(position.live(), |all, set| all & set).iter() {
            cases(position, &reach, item, Literal::off(victim), found);
            for (partner, _) in reach.partners(victim) {
                cases(position, &reach, item, Literal::on(partner), found);
            }
        }
    }
}

/// Offers the shortest chains from an item's candidates to `end`, if each has one.
fn cases(position: &Position, reach: &Reach, item: Item, end: Literal, found: &mut Findings) {
    // The strong links up to the chain's last false candidate, that one, and the link after it.
    let route = |case: Candidate| {
        let via = |(last, link)| Some((reach.distance(case, last)?, last, link));
        match end.holds {
            true => {
                reach.partners(end.candidate).map(|(c, link)| (c, Some(link))).filter_map(via).min()
            }
            false => via((end.candidate, None)),
        }
    };
    let nodes = |case| route(case).map(|(length, ..)| 2 * length + 2 + usize::from(end.holds));
    let Some(nodes) = position.candidates(item).map(nodes).sum() else { return };
    let technique = match matrix::kind_of(item) {
        CELL => Technique::CellForcingChains,
        _ => Technique::RegionForcingChains,
    };
    let rank = Rank::chain(technique.base(), nodes);
    if found.wants_for(end.candidate, rank) {
        let chains = position.candidates(item).filter_map(|case| {
            let (length, last, link) = route(case)?;
            let mut chain = chain(reach, case, last, length);
            chain.extend(link.map(|link| (end, Support::Last(link))));
            Some(chain)
        });
        let proof = Proof::Cases { item: Some(item), chains: chains.collect() };
        found.push(Deduction::of(technique, rank, end, proof));
    }
}
