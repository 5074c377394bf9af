//! The exact-cover matrix of the classic grid, as tables. Everything counts from 0, digits too.
//!
//! A *candidate* is an option: a digit in a cell. An *item* is a cell, or a digit in a unit, and
//! has a *slot* for each of its nine candidates. Two candidates that share an item are *rivals*.

use std::ops::Range;

use super::bits::Bits;

/// `9 * cell + digit`.
pub(super) type Candidate = usize;
/// The 81 cells, and then `81 + 9 * unit + digit`.
pub(super) type Item = usize;
/// The nine boxes, then the rows, then the columns.
pub(super) type Unit = usize;

pub(super) type Candidates = Bits<12>;
pub(super) type Cells = Bits<2>;

pub(super) const CANDIDATES: usize = 729;
pub(super) const ITEMS: usize = 324;
pub(super) const UNITS: usize = 27;

/// The kinds of item, in the order of their numbers and of a candidate's [`items`].
pub(super) const CELL: usize = 0;
pub(super) const BOX: usize = 1;
pub(super) const ROW: usize = 2;
pub(super) const COLUMN: usize = 3;

#[inline]
pub(super) const fn candidate(cell: usize, digit: usize) -> Candidate {
    9 * cell + digit
}

#[inline]
pub(super) const fn cell_of(candidate: Candidate) -> usize {
    candidate / 9
}

#[inline]
pub(super) const fn digit_of(candidate: Candidate) -> usize {
    candidate % 9
}

#[inline]
pub(super) const fn unit_item(unit: Unit, digit: usize) -> Item {
    81 + 9 * unit + digit
}

/// The unit and digit of an item that is not a cell.
#[inline]
pub(super) fn unit_and_digit(item: Item) -> (Unit, usize) {
    ((item - 81) / 9, item % 9)
}

#[inline]
pub(super) fn kind_of(item: Item) -> usize {
    item / 81
}

#[inline]
pub(super) fn items_of_kinds(kinds: Range<usize>) -> Range<Item> {
    81 * kinds.start..81 * kinds.end
}

/// A cell's box, row and column.
#[inline]
pub(super) const fn units_of(cell: usize) -> [Unit; 3] {
    [cell / 27 * 3 + cell % 9 / 3, 9 + cell / 9, 18 + cell % 9]
}

/// A candidate's four items, each with the bit of its slot there.
#[inline]
pub(super) fn items(candidate: Candidate) -> [(Item, u16); 4] {
    TABLES.items[candidate].map(|(item, bit)| (item.into(), bit))
}

#[inline]
pub(super) fn item(candidate: Candidate, kind: usize) -> Item {
    TABLES.items[candidate][kind].0.into()
}

#[inline]
pub(super) fn in_slot(item: Item, slot: usize) -> Candidate {
    TABLES.slots[item][slot].into()
}

#[inline]
pub(super) fn members(item: Item) -> Candidates {
    TABLES.members[item]
}

/// The candidates of all of these items.
pub(super) fn union(items: impl IntoIterator<Item = Item>) -> Candidates {
    items.into_iter().fold(Candidates::EMPTY, |all, item| all | members(item))
}

#[inline]
pub(super) fn rivals(candidate: Candidate) -> Candidates {
    TABLES.rivals[candidate]
}

/// The rivals that have the same digit.
#[inline]
pub(super) fn digit_rivals(candidate: Candidate) -> Candidates {
    rivals(candidate) - members(cell_of(candidate))
}

/// A unit's cells, in the order of its items' slots.
#[inline]
pub(super) fn cells_of(unit: Unit) -> [usize; 9] {
    TABLES.cells[unit].map(usize::from)
}

#[inline]
pub(super) fn unit_cells(unit: Unit) -> Cells {
    TABLES.unit_cells[unit]
}

/// The other cells of a cell's units.
#[inline]
pub(super) fn peers(cell: usize) -> Cells {
    TABLES.peers[cell]
}

struct Tables {
    items: [[(u16, u16); 4]; CANDIDATES],
    slots: [[u16; 9]; ITEMS],
    members: [Candidates; ITEMS],
    rivals: [Candidates; CANDIDATES],
    cells: [[u8; 9]; UNITS],
    unit_cells: [Cells; UNITS],
    peers: [Cells; 81],
}

static TABLES: Tables = {
    let mut tables = Tables {
        items: [[(0, 0); 4]; CANDIDATES],
        slots: [[0; 9]; ITEMS],
        members: [Candidates::EMPTY; ITEMS],
        rivals: [Candidates::EMPTY; CANDIDATES],
        cells: [[0; 9]; UNITS],
        unit_cells: [Cells::EMPTY; UNITS],
        peers: [Cells::EMPTY; 81],
    };
    let mut filled = [0; ITEMS];
    let mut entry = 0;
    while entry < 4 * CANDIDATES {
        let (new, kind) = (entry / 4, entry % 4);
        let (cell, digit) = (cell_of(new), digit_of(new));
        let item = if kind == CELL { cell } else { unit_item(units_of(cell)[kind - 1], digit) };
        let mut slot = 0;
        while slot < filled[item] {
            let old = tables.slots[item][slot] as usize;
            tables.rivals[old].insert(new);
            tables.rivals[new].insert(old);
            if kind != CELL {
                tables.peers[cell_of(old)].insert(cell);
                tables.peers[cell].insert(cell_of(old));
            }
            slot += 1;
        }
        if kind != CELL {
            tables.cells[units_of(cell)[kind - 1]][slot] = cell as u8;
            tables.unit_cells[units_of(cell)[kind - 1]].insert(cell);
        }
        tables.items[new][kind] = (item as u16, 1 << slot);
        tables.slots[item][slot] = new as u16;
        tables.members[item].insert(new);
        filled[item] += 1;
        entry += 1;
    }
    tables
};
