//! The matrix as constraints on literals, and their propagation.
//!
//! - "At least once" is a clause.
//! - "At most once" is an *exclusion*: an option that is taken hides the others of its items. The
//!   pairs are never written out, which keeps memory linear.
//! - Any other bound is a *cardinality constraint*, with a counter.
//! - A colour of the [`BooleanModel`] is a variable, so one clause can speak of all its options.

use super::clauses::Clauses;
use super::trail::{Conflict, Literal, Reason, Trail};
use crate::cover::lists::Lists;
use crate::cover::matrix::{Item, Matrix};
use crate::cover::model::BooleanModel;

/// Lists of literals, each of which is visited when one of its *triggers* becomes true.
#[derive(Debug)]
struct Triggered {
    lists: Lists<Literal>,
    /// Per literal, the lists that it triggers.
    by_trigger: Lists<u32>,
}

/// A [`Triggered`] in the making.
#[derive(Debug, Default)]
struct Draft {
    lists: Lists<Literal>,
    triggers: Vec<(Literal, u32)>,
}

impl Draft {
    fn add(&mut self, triggers: &[Literal], list: impl IntoIterator<Item = Literal>) {
        let list = self.lists.push(list);
        self.triggers.extend(triggers.iter().map(|&trigger| (trigger, list)));
    }

    fn finish(self, variables: usize) -> Triggered {
        let pairs = self.triggers.iter().map(|&(trigger, list)| (trigger.index(), list));
        Triggered { lists: self.lists, by_trigger: Lists::gather(2 * variables, pairs) }
    }
}

/// The constraints of a matrix, as they are collected.
#[derive(Debug, Default)]
struct Translation {
    variables: usize,
    exclusions: Draft,
    cardinalities: Draft,
    slacks: Vec<i32>,
    clauses: Vec<Vec<Literal>>,
}

impl Translation {
    fn of(matrix: &Matrix) -> Self {
        let BooleanModel { variables, holders, colours, dropped } = BooleanModel::of(matrix);
        let literal = |&variable: &i32| Literal::new(variable as usize - 1, true);
        let mut translation = Self { variables: variables as usize, ..Self::default() };
        let (mut colours, mut literals) = (colours.iter(), Vec::new());
        for (&item, holders) in matrix.items().iter().zip(holders.iter()) {
            let own = holders.iter().filter(|&&it| it as usize > matrix.option_count()).count();
            for (colour, options) in colours.by_ref().take(own) {
                translation.add_colour(literal(colour), options.iter().map(literal).collect());
            }
            literals.clear();
            literals.extend(holders.iter().map(literal));
            translation.add_bounds(item, &literals);
        }
        translation.clauses.extend(dropped.iter().map(|option| vec![!literal(option)]));
        translation
    }

    /// Makes a colour true just if one of its options is taken.
    fn add_colour(&mut self, colour: Literal, mut options: Vec<Literal>) {
        self.exclusions.add(&options, [!colour]);
        self.exclusions.add(&[!colour], options.iter().copied());
        options.push(!colour);
        self.clauses.push(options);
    }

    fn add_bounds(&mut self, item: Item, holders: &[Literal]) {
        match item.upper as usize {
            upper if upper >= holders.len() => {}
            1 => self.exclusions.add(holders, holders.iter().copied()),
            upper => self.add_at_most(upper, holders),
        }
        match item.lower as usize {
            0 => {}
            lower if lower > holders.len() => self.clauses.push(Vec::new()),
            lower if lower == holders.len() => {
                self.clauses.extend(holders.iter().map(|&h| vec![h]))
            }
            1 => self.clauses.push(holders.to_vec()),
            lower => {
                let skips: Vec<Literal> = holders.iter().map(|&holder| !holder).collect();
                self.add_at_most(holders.len() - lower, &skips);
            }
        }
    }

    fn add_at_most(&mut self, most: usize, literals: &[Literal]) {
        self.cardinalities.add(literals, literals.iter().map(|&literal| !literal));
        self.slacks.push(most as i32);
    }
}

/// All that a solution must obey, and the trail that is held to it.
#[derive(Debug)]
pub(super) struct Constraints {
    pub(super) trail: Trail,
    pub(super) clauses: Clauses,
    /// The work done so far.
    pub(super) steps: u64,
    /// How many literals of the trail have had their consequences drawn.
    propagated: usize,
    /// A trigger makes all other literals of its lists false.
    exclusions: Triggered,
    /// A trigger is the negation of a literal in the list.
    cardinalities: Triggered,
    /// Per cardinality constraint, how many more of its literals may be false.
    slacks: Vec<i32>,
}

impl Constraints {
    /// Also returns whether the root is free of conflict.
    pub(super) fn new(matrix: &Matrix, assumptions: impl Iterator<Item = Literal>) -> (Self, bool) {
        let Translation { variables, exclusions, cardinalities, slacks, clauses } =
            Translation::of(matrix);
        let mut constraints = Self {
            trail: Trail::new(variables),
            clauses: Clauses::new(variables),
            steps: 4 * (matrix.entries().len() + variables) as u64,
            propagated: 0,
            exclusions: exclusions.finish(variables),
            cardinalities: cardinalities.finish(variables),
            slacks,
        };
        let is_consistent = clauses.iter().all(|clause| constraints.require(clause))
            && { assumptions }.all(|literal| constraints.require(&[literal]))
            && constraints.propagate().is_ok();
        (constraints, is_consistent)
    }

    /// Adds a given clause before any propagation, or returns false if it can't hold.
    fn require(&mut self, clause: &[Literal]) -> bool {
        match *clause {
            [] => false,
            [unit] => self.trail.imply(unit, Reason::None).is_ok(),
            _ => {
                self.clauses.add(clause, 0);
                true
            }
        }
    }

    /// Assigns all that the trail implies, as far as the first conflict.
    pub(super) fn propagate(&mut self) -> Result<(), Conflict> {
        while let Some(&literal) = self.trail.literals().get(self.propagated) {
            self.propagated += 1;
            self.steps += 2;
            if !self.slacks.is_empty() {
                self.count(literal)?;
            }
            for &list in &self.exclusions.by_trigger[literal.index()] {
                let rivals = &self.exclusions.lists[list as usize];
                self.steps += 1 + rivals.len() as u64 / 2;
                for &rival in rivals {
                    if !self.trail.is_false(rival) && rival != literal {
                        self.trail.imply(!rival, Reason::Binary(!literal))?;
                    }
                }
            }
            self.clauses.propagate(!literal, &mut self.trail, &mut self.steps)?;
        }
        Ok(())
    }

    /// Propagates a literal through the cardinality constraints.
    fn count(&mut self, literal: Literal) -> Result<(), Conflict> {
        let triggered = &self.cardinalities.by_trigger[literal.index()];
        self.steps += triggered.len() as u64;
        // All counters move before any conflict, since backtracking moves them all back.
        triggered.iter().for_each(|&number| self.slacks[number as usize] -= 1);
        for &number in triggered {
            let (slack, reason) = (self.slacks[number as usize], Reason::Cardinality(number));
            if slack < 0 {
                return Err(Conflict(!literal, reason));
            } else if slack == 0 {
                // If a literal is false but not yet counted, its own turn finds the conflict.
                let literals = &self.cardinalities.lists[number as usize];
                self.steps += literals.len() as u64;
                for &literal in literals {
                    if self.trail.is_open(literal) {
                        self.trail.assign(literal, reason);
                    }
                }
            }
        }
        Ok(())
    }

    /// A reason's literals. The false ones are those that forced the assignment.
    pub(super) fn literals<'a>(&'a self, reason: &'a Reason) -> &'a [Literal] {
        match reason {
            Reason::None => &[],
            Reason::Binary(literal) => std::slice::from_ref(literal),
            Reason::Clause(clause) => self.clauses.literals(*clause),
            Reason::Cardinality(number) => &self.cardinalities.lists[*number as usize],
        }
    }

    /// Undoes the levels above `level`.
    pub(super) fn backtrack(&mut self, level: usize) {
        let end = self.trail.end_of(level).min(self.propagated);
        if !self.slacks.is_empty() {
            for literal in &self.trail.literals()[end..self.propagated] {
                for &number in &self.cardinalities.by_trigger[literal.index()] {
                    self.slacks[number as usize] += 1;
                }
            }
        }
        self.propagated = end;
        self.trail.backtrack(level);
    }

    /// Drops poor clauses, and what the root has settled. The trail must be at the root, and fully
    /// propagated.
    pub(super) fn reduce(&mut self) {
        self.exclusions.lists.retain(|literal| !self.trail.is_false(literal));
        self.steps += self.exclusions.lists.size() as u64 + self.clauses.reduce(&self.trail);
    }
}
