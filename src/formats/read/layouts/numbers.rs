//! Numbers that stand alone on a line: a count at the top, or the puzzles' own numbers.

/// The last such number.
#[derive(Clone, Copy, Default)]
pub(crate) enum Numbers {
    #[default]
    None,
    /// The only one, before any record.
    First { number: u64, line: u64 },
    /// One of several, after so many records.
    Later { number: u64, records: u64 },
}

impl Numbers {
    pub(super) fn note(&mut self, number: u64, line: u64, records: u64) {
        *self = match self {
            Self::None if records == 0 => Self::First { number, line },
            _ => Self::Later { number, records },
        };
    }

    /// Whether a number after so many records continues a numbering, or follows a batch of the
    /// announced length. Any other among a list's puzzles is what is left of one.
    pub(super) fn expect(self, next: u64, records: u64) -> bool {
        let (number, since) = match self {
            Self::None => return false,
            Self::First { number, .. } => (number, records),
            Self::Later { number, records: before } => (number, records - before),
        };
        since == number || since == 1 && next == number + 1
    }

    /// The count that the file may announce, and its line.
    pub(crate) fn announced(self) -> Option<(u64, u64)> {
        if let Self::First { number, line } = self { Some((number, line)) } else { None }
    }
}
