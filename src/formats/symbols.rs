//! The alphabets in which digits are written.

use std::str::FromStr;

use crate::sudoku::Grid;

/// The blank, then the digits 1 to 25.
const USUAL: [u8; 26] = *b".123456789ABCDEFGHIJKLMNOP";

/// Why a text is not an alphabet.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "an alphabet is `numbers`, or 4 to 25 different letters and digits, \
     listed or in ranges such as 1-9A-G, 0-F or A-P"
)]
#[non_exhaustive]
pub struct SymbolsError;

/// How a file spells its digits. The default is `1-9A-P`, as far as the grid needs.
///
/// ```
/// use dlxs::formats::Symbols;
///
/// let mut line = Vec::new();
/// "A-D".parse::<Symbols>()?.append(&"1..4.2....3.4..1".parse()?, &mut line);
/// assert_eq!(line, b"A..D.B....C.D..A");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symbols(Alphabet);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Alphabet {
    Usual,
    /// `table` is laid out as [`USUAL`] is, and holds `size` digits.
    Listed {
        table: [u8; 26],
        size: u8,
    },
    Numbers,
}

impl Default for Symbols {
    fn default() -> Self {
        Self(Alphabet::Usual)
    }
}

impl Symbols {
    /// The default, `1-9A-P`.
    pub const USUAL: Self = Self(Alphabet::Usual);

    /// Decimal numbers from 1, with spaces between the cells.
    pub const NUMBERS: Self = Self(Alphabet::Numbers);

    /// The number of digits, if the alphabet lists them.
    pub fn size(&self) -> Option<usize> {
        match self.0 {
            Alphabet::Listed { size, .. } => Some(size.into()),
            Alphabet::Usual | Alphabet::Numbers => None,
        }
    }

    /// Appends a grid's givens as one line, with `.` for a blank and no line end. A grid that is
    /// too large for the alphabet is written in the default one.
    #[inline]
    pub fn append(&self, grid: &Grid, out: &mut Vec<u8>) {
        if let (Alphabet::Usual, Some(digits)) = (self.0, grid.as_classic()) {
            // On an array of known length, this is a few vector instructions.
            let mut text = [0; 81];
            for (symbol, &digit) in text.iter_mut().zip(digits) {
                *symbol = if digit == 0 { b'.' } else { b'0' + digit };
            }
            out.extend_from_slice(&text);
        } else {
            self.append_each(grid.digits().iter().copied(), grid.shape().size(), out);
        }
    }

    /// Appends a grid's candidates as one line: for each cell every digit in turn, or `.` where it
    /// is ruled out. That makes 729 characters for a 9x9 grid.
    pub(crate) fn append_pencilmarks(&self, grid: &Grid, out: &mut Vec<u8>) {
        let size = grid.shape().size();
        if let Alphabet::Usual = self.0 {
            // This is several times as fast, which shows in `candidates`.
            let start = out.len();
            out.resize(start + size * grid.shape().cells(), 0);
            for (cell, marks) in out[start..].chunks_exact_mut(size).enumerate() {
                let mask = grid.candidates(cell);
                for (bit, (mark, &symbol)) in marks.iter_mut().zip(&USUAL[1..]).enumerate() {
                    *mark = std::hint::select_unpredictable(mask >> bit & 1 == 1, symbol, b'.');
                }
            }
            return;
        }
        let marks = |cell| {
            let mask = grid.candidates(cell);
            (0..size as u8).map(move |bit| if mask >> bit & 1 == 1 { bit + 1 } else { 0 })
        };
        self.append_each((0..grid.shape().cells()).flat_map(marks), size, out);
    }

    /// Appends one digit, or `.` for 0: one character, or up to two in [`NUMBERS`](Self::NUMBERS).
    pub fn append_digit(&self, digit: u8, out: &mut Vec<u8>) {
        match self.0 {
            Alphabet::Numbers if (10..100).contains(&digit) => {
                out.extend([b'0' + digit / 10, b'0' + digit % 10])
            }
            Alphabet::Listed { table, size } if digit <= size => {
                out.push(table[usize::from(digit)])
            }
            _ => out.push(*USUAL.get(usize::from(digit)).unwrap_or(&b'?')),
        }
    }

    /// The `size` symbols from `first` on, in the order `0-9A-Z`.
    pub(super) fn counting_from(first: u8, size: usize, lowercase: bool) -> Self {
        let letters = if lowercase { b'a'..=b'z' } else { b'A'..=b'Z' };
        let symbols = (b'0'..=b'9').chain(letters).skip_while(|s| !s.eq_ignore_ascii_case(&first));
        Self::listing(&symbols.take(size).collect::<Vec<_>>())
    }

    fn listing(symbols: &[u8]) -> Self {
        let mut table = [b'.'; 26];
        table[1..=symbols.len()].copy_from_slice(symbols);
        Self(Alphabet::Listed { table, size: symbols.len() as u8 })
    }

    /// The digit, from 1, that a character stands for in either letter case.
    #[inline]
    pub(super) fn digit(&self, symbol: char) -> Option<u8> {
        let digit = match &self.0 {
            Alphabet::Usual => symbol.to_digit(26)? as usize,
            Alphabet::Numbers => symbol.to_digit(10)? as usize,
            Alphabet::Listed { table, .. } => {
                table.iter().position(|&own| char::from(own).eq_ignore_ascii_case(&symbol))?
            }
        };
        (digit > 0).then_some(digit as u8)
    }

    /// Whether `1` to `9` stand for themselves.
    pub(super) fn begins_with_decimals(&self) -> bool {
        ('1'..='9').zip(1..).all(|(symbol, digit)| self.digit(symbol) == Some(digit))
    }

    fn append_each(&self, digits: impl Iterator<Item = u8>, size: usize, out: &mut Vec<u8>) {
        let symbols =
            if self.size().is_some_and(|own| own < size) { Self::default() } else { *self };
        for (index, digit) in digits.enumerate() {
            if index > 0 && symbols == Self::NUMBERS {
                out.push(b' ');
            }
            symbols.append_digit(digit, out);
        }
    }
}

impl FromStr for Symbols {
    type Err = SymbolsError;

    /// Parses `numbers`, a list such as `WXYZ`, or ranges such as `1-9A-G`, `0-F` and `a-p`.
    fn from_str(text: &str) -> Result<Self, SymbolsError> {
        if text.eq_ignore_ascii_case("numbers") {
            return Ok(Self::NUMBERS);
        }
        let mut listed = Vec::new();
        let mut rest = text.as_bytes();
        while let Some((&first, tail)) = rest.split_first() {
            let (last, tail) = match tail {
                [b'-', last, tail @ ..] => (*last, tail),
                _ => (first, tail),
            };
            if !first.is_ascii_alphanumeric() || !last.is_ascii_alphanumeric() || last < first {
                return Err(SymbolsError);
            }
            // A range from a digit to a letter goes on from 9 to A, in the case of its end.
            let in_range = |symbol: &u8| {
                symbol.is_ascii_digit()
                    || symbol.is_ascii_alphabetic()
                        && symbol.is_ascii_lowercase() == last.is_ascii_lowercase()
            };
            listed.extend((first..=last).filter(in_range));
            rest = tail;
        }
        let repeats = |at: usize| listed[..at].iter().any(|s| s.eq_ignore_ascii_case(&listed[at]));
        if !(4..=25).contains(&listed.len()) || (0..listed.len()).any(repeats) {
            return Err(SymbolsError);
        }
        Ok(Self::listing(&listed))
    }
}
