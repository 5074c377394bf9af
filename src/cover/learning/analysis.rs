//! From a conflict to the clause that would have prevented it.

use super::constraints::Constraints;
use super::order::Order;
use super::trail::{Conflict, Literal, Reason, Trail};
use crate::cover::tuning;

/// What is known of a variable during one analysis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Mark {
    Unseen,
    /// Its false literal is in the clause, or is false whenever those of the clause are.
    Implied,
    NotImplied,
}

/// A learnt clause, and the scratch space in which it is found.
#[derive(Debug)]
pub(super) struct Analysis {
    pub(super) clause: Vec<Literal>,
    marks: Vec<Mark>,
    marked: Vec<usize>,
    /// Per level, how many literals the clause has there.
    per_level: Vec<u32>,
    /// Per variable, how many literals of the clause it has hidden.
    hidden: Vec<u32>,
    steps: u64,
}

impl Analysis {
    pub(super) fn new(variables: usize) -> Self {
        let (clause, marked, per_level) = Default::default();
        let (marks, hidden) = (vec![Mark::Unseen; variables], vec![0; variables]);
        Self { clause, marks, marked, per_level, hidden, steps: 0 }
    }

    /// Learns from a conflict above the root, and returns the clause and its glue.
    ///
    /// All its literals are false. The first is the only one of the current level, and the second
    /// is of the highest level among the rest.
    pub(super) fn learn(
        &mut self,
        conflict: Conflict,
        constraints: &mut Constraints,
        order: &mut Order,
    ) -> (&[Literal], u32) {
        self.resolve(conflict, constraints, order);
        let trail = &constraints.trail;
        let glue = self.minimise(constraints);
        self.merge_hidden(trail, order);
        if let Some(highest) =
            (1..self.clause.len()).max_by_key(|&i| trail.level_of(self.clause[i]))
        {
            self.clause.swap(1, highest);
        }
        constraints.steps += std::mem::take(&mut self.steps);
        (&self.clause, glue)
    }

    /// Replaces literals by their reasons until one of the current level is left: the first unique
    /// implication point (Zhang et al., 2001).
    fn resolve(&mut self, conflict: Conflict, constraints: &mut Constraints, order: &mut Order) {
        let Conflict(literal, mut reason) = conflict;
        self.clause.clear();
        self.clause.push(literal);
        let mut pending = self.meet(&[literal], &constraints.trail, order);
        let mut place = constraints.trail.literals().len();
        loop {
            if let Reason::Clause(clause) = reason {
                constraints.clauses.mark_used(clause);
            }
            let trail = &constraints.trail;
            pending += self.meet(constraints.literals(&reason), trail, order);
            let is_met = |literal: &Literal| self.marks[literal.variable()] == Mark::Implied;
            place = trail.literals()[..place].iter().rposition(is_met).expect("one is pending");
            let latest = trail.literals()[place];
            pending -= 1;
            if pending == 0 {
                self.clause[0] = !latest;
                return;
            }
            reason = *trail.reason_of(latest);
        }
    }

    /// Adds the new false literals of earlier levels to the clause, and counts those of this level.
    fn meet(&mut self, literals: &[Literal], trail: &Trail, order: &mut Order) -> usize {
        let mut current = 0;
        self.steps += literals.len() as u64;
        for &literal in literals {
            let (variable, level) = (literal.variable(), trail.level_of(literal));
            if self.marks[variable] == Mark::Unseen && level > 0 && trail.is_false(literal) {
                self.mark(variable, Mark::Implied);
                order.bump(variable);
                if level == trail.level() { current += 1 } else { self.clause.push(literal) }
            }
        }
        current
    }

    fn mark(&mut self, variable: usize, mark: Mark) {
        self.steps += 3;
        self.marks[variable] = mark;
        self.marked.push(variable);
    }

    /// Drops the literals that the others make false (Sörensson and Biere, 2009), and returns the
    /// number of levels.
    fn minimise(&mut self, constraints: &Constraints) -> u32 {
        let trail = &constraints.trail;
        self.per_level.resize(self.per_level.len().max(trail.level() + 1), 0);
        self.clause.iter().for_each(|&literal| self.per_level[trail.level_of(literal)] += 1);
        let mut kept = 1;
        for place in 1..self.clause.len() {
            if !self.has_implied_reason(self.clause[place], constraints, 0) {
                self.clause.swap(kept, place);
                kept += 1;
            }
        }
        let mut glue = 0;
        for &literal in &self.clause {
            glue += u32::from(std::mem::take(&mut self.per_level[trail.level_of(literal)]) > 0);
        }
        self.clause.truncate(kept);
        self.marked.drain(..).for_each(|variable| self.marks[variable] = Mark::Unseen);
        glue
    }

    fn has_implied_reason(
        &mut self,
        literal: Literal,
        constraints: &Constraints,
        depth: u32,
    ) -> bool {
        let trail = &constraints.trail;
        let reason = trail.reason_of(literal);
        // It would take another literal of the clause at the same level.
        let is_alone = self.per_level[trail.level_of(literal)] <= u32::from(depth == 0);
        if is_alone || depth == tuning::MOST_MINIMISING_DEPTH || matches!(reason, Reason::None) {
            return false;
        }
        constraints.literals(reason).iter().all(|&cause| {
            self.steps += 1;
            if !trail.is_false(cause) || trail.level_of(cause) == 0 {
                return true;
            }
            if self.marks[cause.variable()] == Mark::Unseen {
                let is_implied = self.has_implied_reason(cause, constraints, depth + 1);
                self.mark(
                    cause.variable(),
                    if is_implied { Mark::Implied } else { Mark::NotImplied },
                );
            }
            self.marks[cause.variable()] == Mark::Implied
        })
    }

    /// Where one option hid several of the literals, names that option once in their place.
    fn merge_hidden(&mut self, trail: &Trail, order: &mut Order) {
        let hider = |literal| match *trail.reason_of(literal) {
            Reason::Binary(hider) => Some(hider),
            Reason::None | Reason::Clause(_) | Reason::Cardinality(_) => None,
        };
        for hider in self.clause[1..].iter().filter_map(|&literal| hider(literal)) {
            self.hidden[hider.variable()] += 1;
            self.marked.push(hider.variable());
        }
        for literal in &mut self.clause[1..] {
            *literal =
                hider(*literal).filter(|h| self.hidden[h.variable()] > 1).unwrap_or(*literal);
        }
        for variable in self.marked.drain(..) {
            if std::mem::take(&mut self.hidden[variable]) > 1 {
                order.bump(variable);
            }
        }
        self.clause[1..].sort_unstable();
        self.clause.dedup();
    }
}
