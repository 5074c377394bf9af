//! Literals, and the stack of those that are true.

use std::ops::Not;

/// A variable or its negation. The first variables are the options, and true means taken.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Literal(pub(super) u32);

impl Literal {
    pub(super) fn new(variable: usize, value: bool) -> Self {
        Self(2 * variable as u32 + u32::from(!value))
    }

    pub(super) fn variable(self) -> usize {
        self.index() / 2
    }

    pub(super) fn is_positive(self) -> bool {
        self.0.is_multiple_of(2)
    }

    /// Its place in a table of all literals.
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

impl Not for Literal {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// Why a literal is true: a constraint whose false literals leave no other way.
#[derive(Clone, Copy, Debug)]
pub(super) enum Reason {
    /// It was decided, or it holds at the root.
    None,
    /// The clause of the literal and this one. Such clauses are not stored.
    Binary(Literal),
    Clause(u32),
    Cardinality(u32),
}

/// A literal that is false, and the reason why it must be true.
#[derive(Clone, Copy, Debug)]
pub(super) struct Conflict(pub(super) Literal, pub(super) Reason);

#[derive(Clone, Copy, Debug)]
struct Origin {
    level: u32,
    reason: Reason,
}

/// The true literals in the order of their assignment. Each decision opens a *level*, and level 0
/// is the *root*.
#[derive(Debug)]
pub(super) struct Trail {
    literals: Vec<Literal>,
    /// Where each level above the root starts.
    starts: Vec<usize>,
    /// Per literal: 1 if true, -1 if false, and otherwise 0.
    values: Vec<i8>,
    /// Per variable, while it has a value.
    origins: Vec<Origin>,
}

impl Trail {
    pub(super) fn new(variables: usize) -> Self {
        Self {
            literals: Vec::with_capacity(variables),
            starts: Vec::new(),
            values: vec![0; 2 * variables],
            origins: vec![Origin { level: 0, reason: Reason::None }; variables],
        }
    }

    pub(super) fn variables(&self) -> usize {
        self.origins.len()
    }

    pub(super) fn literals(&self) -> &[Literal] {
        &self.literals
    }

    pub(super) fn is_true(&self, literal: Literal) -> bool {
        self.values[literal.index()] > 0
    }

    pub(super) fn is_false(&self, literal: Literal) -> bool {
        self.values[literal.index()] < 0
    }

    pub(super) fn is_open(&self, literal: Literal) -> bool {
        self.values[literal.index()] == 0
    }

    pub(super) fn level(&self) -> usize {
        self.starts.len()
    }

    pub(super) fn level_of(&self, literal: Literal) -> usize {
        self.origins[literal.variable()].level as usize
    }

    pub(super) fn reason_of(&self, literal: Literal) -> &Reason {
        &self.origins[literal.variable()].reason
    }

    /// The number of literals up to the end of a level.
    pub(super) fn end_of(&self, level: usize) -> usize {
        self.starts.get(level).copied().unwrap_or(self.literals.len())
    }

    pub(super) fn open_level(&mut self) {
        self.starts.push(self.literals.len());
    }

    /// Makes an open literal true.
    #[inline]
    pub(super) fn assign(&mut self, literal: Literal, reason: Reason) {
        debug_assert!(self.is_open(literal));
        self.values[literal.index()] = 1;
        self.values[(!literal).index()] = -1;
        self.origins[literal.variable()] = Origin { level: self.level() as u32, reason };
        self.literals.push(literal);
    }

    /// Makes any literal true, unless it is false.
    #[inline]
    pub(super) fn imply(&mut self, literal: Literal, reason: Reason) -> Result<(), Conflict> {
        if self.is_open(literal) {
            self.assign(literal, reason);
        } else if self.is_false(literal) {
            return Err(Conflict(literal, reason));
        }
        Ok(())
    }

    /// Undoes the levels above `level`.
    pub(super) fn backtrack(&mut self, level: usize) {
        for literal in self.literals.drain(self.end_of(level)..) {
            self.values[2 * literal.variable()..][..2].fill(0);
        }
        self.starts.truncate(level);
    }
}
