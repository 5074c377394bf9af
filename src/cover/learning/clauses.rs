//! Clauses, given and learnt, each watched by two of its literals (Moskewicz et al., "Chaff", 2001).

use super::trail::{Conflict, Literal, Reason, Trail};
use crate::cover::tuning;
use crate::search::sort_by_rank;

// A clause is a header of these words and then its literals, of which the first two are watched.
const LENGTH: usize = 0;
/// Where the last look for a new watch ended. Going on from there keeps long clauses linear.
const CURSOR: usize = 1;
/// How many levels it spanned when it was learnt (Audemard and Simon, 2009), or 0 if it was given.
const GLUE: usize = 2;
/// Whether it has been part of a conflict since the last reduction.
const USED: usize = 3;
const HEADER: usize = 4;

#[derive(Clone, Copy, Debug)]
struct Watch {
    clause: u32,
    /// One of the clause's literals. While that is true, the clause need not be read.
    blocker: Literal,
}

/// A clause is known by the place of its header.
#[derive(Debug)]
pub(super) struct Clauses {
    words: Vec<Literal>,
    /// Per literal, the clauses to visit when it becomes false.
    watches: Vec<Vec<Watch>>,
    learnt: Vec<u32>,
}

impl Clauses {
    pub(super) fn new(variables: usize) -> Self {
        Self { words: Vec::new(), watches: vec![Vec::new(); 2 * variables], learnt: Vec::new() }
    }

    fn header(&self, clause: u32, word: usize) -> u32 {
        self.words[clause as usize + word].0
    }

    pub(super) fn literals(&self, clause: u32) -> &[Literal] {
        &self.words[clause as usize + HEADER..][..self.header(clause, LENGTH) as usize]
    }

    /// Stores a clause of two literals or more. A given one has no `glue`, and precedes all learnt
    /// ones.
    pub(super) fn add(&mut self, literals: &[Literal], glue: u32) -> u32 {
        let clause = self.words.len() as u32;
        self.words.extend([literals.len() as u32, 2, glue, 1].map(Literal));
        self.words.extend(literals);
        self.watches[literals[0].index()].push(Watch { clause, blocker: literals[1] });
        self.watches[literals[1].index()].push(Watch { clause, blocker: literals[0] });
        if glue > 0 {
            self.learnt.push(clause);
        }
        clause
    }

    pub(super) fn mark_used(&mut self, clause: u32) {
        self.words[clause as usize + USED].0 = 1;
    }

    /// Visits the clauses that watch a literal which has become false.
    #[inline]
    pub(super) fn propagate(
        &mut self,
        falsified: Literal,
        trail: &mut Trail,
        steps: &mut u64,
    ) -> Result<(), Conflict> {
        if self.watches[falsified.index()].is_empty() {
            return Ok(());
        }
        let mut watches = std::mem::take(&mut self.watches[falsified.index()]);
        let (mut next, mut kept, mut result) = (0, 0, Ok(()));
        while let Some(&Watch { clause, blocker }) = watches.get(next) {
            next += 1;
            watches[kept] = Watch { clause, blocker };
            kept += 1;
            if trail.is_true(blocker) {
                continue;
            }
            let (header, rest) = self.words[clause as usize..].split_at_mut(HEADER);
            let literals = &mut rest[..header[LENGTH].0 as usize];
            let other = Literal(literals[0].0 ^ literals[1].0 ^ falsified.0);
            watches[kept - 1].blocker = other;
            *steps += 2;
            if trail.is_true(other) {
                continue;
            }
            let cursor = header[CURSOR].0 as usize;
            let find = |from: usize, to: usize| {
                literals[from..to].iter().position(|&l| !trail.is_false(l)).map(|at| from + at)
            };
            let Some(place) = find(cursor, literals.len()).or_else(|| find(2, cursor)) else {
                *steps += literals.len() as u64 / 4;
                result = trail.imply(other, Reason::Clause(clause));
                if result.is_err() {
                    break;
                }
                continue;
            };
            header[CURSOR].0 = place as u32;
            let found = literals[place];
            if trail.is_true(found) {
                watches[kept - 1].blocker = found;
            } else {
                (literals[0], literals[1], literals[place]) = (other, found, falsified);
                self.watches[found.index()].push(Watch { clause, blocker: other });
                kept -= 1;
            }
        }
        *steps += next as u64;
        watches.drain(kept..next);
        self.watches[falsified.index()] = watches;
        result
    }

    /// Whether the learnt clauses fill the memory that they may have.
    pub(super) fn is_full(&self) -> bool {
        let first = self.learnt.first();
        first.is_some_and(|&first| self.words.len() - first as usize > tuning::MOST_LEARNT_WORDS)
    }

    /// Forgets the worse half of the learnt clauses, and drops from all clauses what the root has
    /// settled. The trail must be at the root, and fully propagated. Returns the steps taken.
    pub(super) fn reduce(&mut self, trail: &Trail) -> u64 {
        let is_full = self.is_full();
        let mut doomed = std::mem::take(&mut self.learnt);
        doomed.retain(|&clause| {
            let spared = if self.header(clause, USED) == 1 {
                tuning::USEFUL_GLUE
            } else {
                tuning::CORE_GLUE
            };
            is_full || self.header(clause, GLUE) > spared
        });
        let field = |clause: u32, name| i64::from(self.header(clause, name));
        sort_by_rank(&mut doomed, |&it| -(field(it, GLUE) << 32 | field(it, LENGTH)));
        doomed.truncate(doomed.len().div_ceil(2));
        doomed.sort_unstable();
        let mut doomed = doomed.into_iter().peekable();

        self.watches.iter_mut().for_each(Vec::clear);
        let (old, mut start, mut open) = (std::mem::take(&mut self.words), 0, Vec::new());
        while let Some((header, rest)) = old[start..].split_at_checked(HEADER) {
            let literals = &rest[..header[LENGTH].0 as usize];
            let is_doomed = doomed.next_if_eq(&(start as u32)).is_some();
            if !is_doomed && !literals.iter().any(|&literal| trail.is_true(literal)) {
                open.clear();
                open.extend(literals.iter().filter(|&&literal| trail.is_open(literal)));
                let clause = self.add(&open, header[GLUE].0);
                self.words[clause as usize + USED].0 = 0;
            }
            start += HEADER + literals.len();
        }
        (old.len() + self.watches.len()) as u64
    }
}
