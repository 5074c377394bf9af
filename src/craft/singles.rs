//! Naked and hidden singles among a classic puzzle's clues, which need no search.
//!
//! This settles most of the clues that a full grid loses, each in a few instructions.

/// For each row, column and box, its cells as the bits of a word.
const UNIT_CELLS: [u128; 27] = {
    let mut cells = [0; 27];
    let mut index = 0;
    while index < 3 * 81 {
        cells[UNITS[index / 3][index % 3] as usize] |= 1 << (index / 3);
        index += 1;
    }
    cells
};

/// For each cell, the numbers of its row, column and box among the 27 units.
pub(super) const UNITS: [[u8; 3]; 81] = {
    let mut units = [[0; 3]; 81];
    let mut cell = 0;
    while cell < 81 {
        units[cell as usize] = [cell / 9, 9 + cell % 9, 18 + cell / 27 * 3 + cell % 9 / 3];
        cell += 1;
    }
    units
};

/// The mask of all nine digits.
pub(super) const ALL_DIGITS: u16 = 0x1ff;

/// A classic puzzle's clues, indexed for finding singles. They must not clash.
pub(super) struct Singles {
    /// The cells that hold a clue.
    filled: u128,
    /// For each unit, the digits of its clues.
    digits_in: [u16; 27],
    /// For each digit, the units in which it is a clue.
    units_with: [u32; 9],
}

impl Singles {
    pub(super) fn new(digits: &[u8; 81]) -> Self {
        let mut singles = Self { filled: 0, digits_in: [0; 27], units_with: [0; 9] };
        for (cell, &digit) in digits.iter().enumerate().filter(|&(_, &digit)| digit != 0) {
            singles.toggle(cell, digit);
        }
        singles
    }

    /// Takes a clue away, or puts it back.
    #[inline]
    pub(super) fn toggle(&mut self, cell: usize, digit: u8) {
        self.filled ^= 1 << cell;
        for unit in UNITS[cell] {
            self.digits_in[usize::from(unit)] ^= 1 << (digit - 1);
            self.units_with[usize::from(digit - 1)] ^= 1 << unit;
        }
    }

    /// Whether `digit`, which fits the blank `cell`, is a naked or hidden single there.
    #[inline]
    pub(super) fn forces(&self, cell: usize, digit: u8) -> bool {
        let units = UNITS[cell].map(usize::from);
        let seen = units.iter().fold(1 << (digit - 1), |seen, &unit| seen | self.digits_in[unit]);
        if seen == ALL_DIGITS {
            return true;
        }
        let mut closed = self.filled | 1 << cell;
        let mut blocking = self.units_with[usize::from(digit - 1)];
        while blocking != 0 {
            closed |= UNIT_CELLS[blocking.trailing_zeros() as usize];
            blocking &= blocking - 1;
        }
        units.iter().any(|&unit| UNIT_CELLS[unit] & !closed == 0)
    }
}
