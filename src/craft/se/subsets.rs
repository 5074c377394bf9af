//! Singles, pointing, claiming, subsets and fish. They are one rule: if the candidates of some
//! *base* items all lie in as many *cover* items, the cover's other candidates are false.

use super::bits::{Bits, count, mask_where};
use super::deduction::{Deduction, Findings, Literal, Proof, Rank};
use super::matrix::{self, BOX, CELL, COLUMN, Item, ROW, UNITS};
use super::position::Position;
use crate::craft::scale::Technique;
use crate::search::ones;

/// What a hidden single costs in a line, over one in a box, in tenths.
const IN_A_LINE: usize = 3;

/// The slots of a box's rows, or of a line's boxes; and of a box's columns.
const THIRDS: [u16; 3] = [0o007, 0o070, 0o700];
const BOX_COLUMNS: [u16; 3] = [0o111, 0o222, 0o444];

pub(super) fn last_cell(position: &Position, technique: Technique, found: &mut Findings) {
    let digits = |unit| (0..9).map(move |digit| matrix::unit_item(unit, digit));
    let places = |unit| digits(unit).fold(0, |places, item| places | position.slots(item));
    if let Some(unit) = (0..UNITS).find(|&unit| count(places(unit)) == 1) {
        single(position, technique, digits(unit), found);
    }
}

pub(super) fn hidden_single(position: &Position, technique: Technique, found: &mut Findings) {
    single(position, technique, matrix::items_of_kinds(BOX..COLUMN + 1), found);
}

pub(super) fn naked_single(position: &Position, technique: Technique, found: &mut Findings) {
    single(position, technique, matrix::items_of_kinds(CELL..BOX), found);
}

fn single(
    position: &Position,
    technique: Technique,
    mut items: impl Iterator<Item = Item>,
    found: &mut Findings,
) {
    let Some(item) = items.find(|&item| position.size(item) == 1) else { return };
    let is_in_line = technique == Technique::HiddenSingle && matrix::kind_of(item) != BOX;
    let rank = Rank::pattern(technique.base().plus(if is_in_line { IN_A_LINE } else { 0 }));
    for candidate in position.candidates(item) {
        found.push(Deduction::of(technique, rank, Literal::on(candidate), Proof::Single(item)));
    }
}

pub(super) fn pointing(position: &Position, technique: Technique, found: &mut Findings) {
    locked(position, technique, [BOX, COLUMN], BOX_COLUMNS, found);
    locked(position, technique, [BOX, ROW], THIRDS, found);
}

pub(super) fn claiming(position: &Position, technique: Technique, found: &mut Findings) {
    locked(position, technique, [COLUMN, BOX], THIRDS, found);
    locked(position, technique, [ROW, BOX], THIRDS, found);
}

/// One base item and one cover item, of these kinds, which share one of the `crossings`.
fn locked(
    position: &Position,
    technique: Technique,
    [base_kind, cover_kind]: [usize; 2],
    crossings: [u16; 3],
    found: &mut Findings,
) {
    let first = matrix::items_of_kinds(base_kind..base_kind + 1).start;
    let is_locked = |slots: u16| {
        let is_within = crossings.iter().fold(false, |is, crossing| is | (slots & !crossing == 0));
        is_within & (slots & slots.wrapping_sub(1) != 0)
    };
    for base in Bits::<2>::from_fn(81, |at| is_locked(position.slots(first + at))).iter() {
        let base = first + base;
        let slot = position.slots(base).trailing_zeros() as usize;
        let cover = matrix::item(matrix::in_slot(base, slot), cover_kind);
        if position.size(cover) > position.size(base) {
            conclude(position, technique, &[base], &[cover], found);
        }
    }
}

pub(super) fn naked<const N: usize>(
    position: &Position,
    technique: Technique,
    found: &mut Findings,
) {
    for unit in 0..UNITS {
        let digits = |digit| matrix::unit_item(unit, digit);
        subsets::<N>(position, technique, matrix::cells_of(unit), digits, 2 * N, found);
    }
}

pub(super) fn hidden<const N: usize>(
    position: &Position,
    technique: Technique,
    found: &mut Findings,
) {
    let least_open = if technique.is_direct() { N + 1 } else { 2 * N + 1 };
    for unit in 0..UNITS {
        let digits = std::array::from_fn(|digit| matrix::unit_item(unit, digit));
        let cells = |slot| matrix::cells_of(unit)[slot];
        subsets::<N>(position, technique, digits, cells, least_open, found);
    }
}

pub(super) fn fish<const N: usize>(
    position: &Position,
    technique: Technique,
    found: &mut Findings,
) {
    for [base, cover] in [[COLUMN, ROW], [ROW, COLUMN]] {
        for digit in 0..9 {
            let line = |kind: usize, at| matrix::unit_item(9 * (kind - BOX) + at, digit);
            let lines = std::array::from_fn(|at| line(base, at));
            subsets::<N>(position, technique, lines, |slot| line(cover, slot), 2 * N, found);
        }
    }
}

/// Bases of `N` out of nine items, whose slots stand for the same nine cover items.
///
/// The open items outside a base make a subset of their own, with the same conclusion. With fewer
/// than `least_open` open items, that one is easier and has been tried.
fn subsets<const N: usize>(
    position: &Position,
    technique: Technique,
    items: [Item; 9],
    cover: impl Fn(usize) -> Item,
    least_open: usize,
    found: &mut Findings,
) {
    let masks = items.map(|item| position.slots(item));
    if count(masks.iter().fold(0, |all, mask| all | mask)) < least_open {
        return;
    }
    let eligible = mask_where(|at| (2..=N).contains(&count(masks[at])));
    combinations(&masks, eligible, N, (0, 0), &mut |chosen, slots| {
        if ones(!chosen & 0o777).any(|other| masks[other] & slots != 0) {
            let base: Vec<Item> = ones(chosen).map(|at| items[at]).collect();
            let cover: Vec<Item> = ones(slots).map(&cover).collect();
            conclude(position, technique, &base, &cover, found);
        }
    });
}

/// Visits each way to extend `chosen` with `eligible` masks to `size` masks, whose `union` has
/// `size` ones.
pub(super) fn combinations(
    masks: &[u16; 9],
    mut eligible: u16,
    size: usize,
    (chosen, union): (u16, u16),
    visit: &mut impl FnMut(u16, u16),
) {
    let missing = size - count(chosen);
    if missing == 0 && count(union) == size {
        visit(chosen, union);
    }
    while missing > 0 && count(eligible) >= missing {
        let next = eligible.trailing_zeros() as usize;
        eligible &= eligible - 1;
        let (chosen, union) = (chosen | 1 << next, union | masks[next]);
        if count(union) <= size {
            combinations(masks, eligible, size, (chosen, union), visit);
        }
    }
}

/// Removes the cover's other candidates or, in a direct step, writes a single that they hide.
fn conclude(
    position: &Position,
    technique: Technique,
    base: &[Item],
    cover: &[Item],
    found: &mut Findings,
) {
    let rank = Rank::pattern(technique.base());
    if !found.wants(rank) {
        return;
    }
    let outside = matrix::union(cover.iter().copied()) - matrix::union(base.iter().copied());
    let removed = position.live() & outside;
    let proof = |single| Proof::Subset { base: base.to_vec(), cover: cover.to_vec(), single };
    if !technique.is_direct() {
        return found.push(Deduction::removing(technique, rank, removed, proof(None)));
    }
    // The scale sees only a single in an item of the base's own kind.
    for item in removed.iter().map(|lost| matrix::item(lost, matrix::kind_of(base[0]))) {
        let mut left = position.candidates(item).filter(|&other| !removed.contains(other));
        if let (Some(last), None) = (left.next(), left.next()) {
            return found.push(Deduction::of(
                technique,
                rank,
                Literal::on(last),
                proof(Some(item)),
            ));
        }
    }
}
