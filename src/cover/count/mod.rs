//! A walk that counts, and searches no subproblem twice.
//!
//! It remembers subproblems in two ways. The [`cache`] knows one that comes again with the very
//! same options, as in Knuth's DLX6, and is quick enough to ask at most branches. The table of
//! [`isomorphs`] knows one in any guise, and is asked near the root.

mod cache;
mod form;
mod isomorphs;
mod ledger;

use std::sync::Arc;

use super::board::{Board, Move};
use super::branching::Rule;
use super::tuning;
use super::turn::{Resumable, Turn};
use super::walk::{Cube, Event, Walk};
use crate::search::Work;
use cache::{Cache, Known};
use form::Form;
use isomorphs::{Allowance, Isomorphs};
use ledger::Ledger;

/// What the counters of one matrix have learnt, whatever their rules and threads.
#[derive(Debug)]
pub(super) struct Memory {
    cache: Cache,
    isomorphs: Isomorphs,
}

impl Memory {
    pub(super) fn new() -> Arc<Self> {
        Self::of_at_most(tuning::MOST_CACHE_BYTES)
    }

    fn of_at_most(bytes: usize) -> Arc<Self> {
        Arc::new(Self { cache: Cache::new(bytes), isomorphs: Isomorphs::default() })
    }
}

/// A branch that the walk is in.
#[derive(Debug, Default)]
struct Subtree {
    /// What its finished alternatives came to. Its steps are only those that were saved.
    so_far: Known,
    steps_before: u64,
    /// Where its key starts among the waiting ones. It has none if the next starts there too.
    key_start: usize,
}

pub(super) struct Counter {
    walk: Walk,
    memory: Arc<Memory>,
    ledger: Ledger,
    allowance: Allowance,
    subtrees: Vec<Subtree>,
    /// The keys that the cache did not know, end to end, and the forms with their depths.
    keys: Vec<u64>,
    forms: Vec<(usize, Form)>,
    /// Branches above this depth have had their forms looked up.
    formed: usize,
    /// Branches above this depth have lost alternatives to other threads: their counts are partial.
    whole_from: usize,
    solution: Option<Vec<u32>>,
    /// Since the last turn.
    found: Known,
    hits: u64,
    /// The steps before the last start, and the ticks that the board has not counted.
    past_steps: u64,
    own_ticks: u64,
}

impl Counter {
    pub(super) fn new(board: Box<dyn Board>, rule: Rule, memory: &Arc<Memory>) -> Self {
        Self {
            allowance: Allowance::new(board.matrix()),
            walk: Walk::new(board, rule),
            memory: memory.clone(),
            ledger: Ledger::default(),
            subtrees: Vec::new(),
            keys: Vec::new(),
            forms: Vec::new(),
            formed: 0,
            whole_from: 0,
            solution: None,
            found: Known::default(),
            hits: 0,
            past_steps: 0,
            own_ticks: 0,
        }
    }

    fn ticks(&self) -> u64 {
        self.walk.board.ticks() + self.own_ticks
    }

    #[inline]
    fn steps(&self) -> u64 {
        self.past_steps + self.walk.work().nodes
    }

    /// Takes a few events, and says whether the walk is finished.
    fn advance(&mut self, enough: u64) -> bool {
        for _ in 0..tuning::EVENTS_PER_CHECK {
            match self.walk.advance() {
                Event::Solution => {
                    self.solution.get_or_insert_with(|| self.walk.taken().collect());
                    self.add(&Known { count: 1.into(), steps: 0.0 });
                    if self.found.count.saturated() >= enough {
                        break;
                    }
                }
                Event::DeadEnd => {}
                Event::Entered => self.enter(),
                Event::Left => self.leave(),
                Event::Finished => return true,
            }
        }
        false
    }

    #[inline]
    fn add(&mut self, known: &Known) {
        self.found += known;
        if let Some(subtree) = self.subtrees.last_mut() {
            subtree.so_far += known;
        }
    }

    #[inline]
    fn enter(&mut self) {
        let (level, steps_before, key_start) = (self.walk.level(), self.steps(), self.keys.len());
        if self.ledger.allows(level, steps_before) && key_start < tuning::MOST_WAITING_WORDS {
            self.walk.board.append_key(&mut self.keys);
            let key = &self.keys[key_start..];
            let known = self.memory.cache.get(key);
            self.ledger.book(level, key.len(), known.as_ref().map_or(0.0, |known| known.steps));
            self.own_ticks += tuning::TICKS_PER_KEY + tuning::TICKS_PER_KEY_WORD * key.len() as u64;
            if let Some(known) = known {
                self.keys.truncate(key_start);
                self.walk.abandon(self.subtrees.len());
                self.hits += 1;
                return self.add(&known);
            }
        }
        self.subtrees.push(Subtree { so_far: Known::default(), steps_before, key_start });
    }

    #[inline]
    fn leave(&mut self) {
        let Some(Subtree { mut so_far, steps_before, key_start }) = self.subtrees.pop() else {
            return;
        };
        if let Some(outer) = self.subtrees.last_mut() {
            outer.so_far += &so_far;
        }
        self.ledger.open(self.walk.level());
        let depth = self.subtrees.len();
        let is_whole = depth >= self.whole_from;
        so_far.steps += (self.steps() - steps_before) as f64;
        if depth < self.formed {
            self.formed = depth;
            if let Some((_, form)) = self.forms.pop_if(|(at, _)| *at == depth).filter(|_| is_whole)
            {
                self.memory.isomorphs.insert(form, so_far.clone());
            }
        }
        if key_start < self.keys.len() && is_whole {
            self.memory.cache.insert(&self.keys[key_start..], so_far);
        }
        self.keys.truncate(key_start);
    }

    /// Looks up the form of the outermost branch that has not had that done, if there is time for
    /// it. So the largest subtrees come first, and a hit cuts short one that is under way.
    fn look_for_isomorph(&mut self) {
        let (depth, ticks) = (self.formed.max(self.whole_from), self.ticks());
        if depth >= self.subtrees.len() || !self.allowance.allows(ticks) {
            return;
        }
        let (form, cost) = Form::of(self.walk.board.matrix(), self.walk.path_to(depth));
        self.own_ticks += cost;
        let Some(known) = self.memory.isomorphs.get(&form) else {
            self.allowance.book(ticks, cost, 0.0);
            self.forms.push((depth, form));
            self.formed = depth + 1;
            return;
        };
        let Subtree { steps_before, key_start, .. } = self.subtrees[depth];
        let mut partial = Known::default();
        self.subtrees.drain(depth..).for_each(|subtree| partial += &subtree.so_far);
        self.keys.truncate(key_start);
        self.walk.abandon(depth);
        if let Some(outer) = self.subtrees.last_mut() {
            outer.so_far += &partial;
        }
        let steps = (known.steps - partial.steps - (self.steps() - steps_before) as f64).max(0.0);
        self.add(&Known { count: (known.count.to_big() - partial.count.to_big()).into(), steps });
        self.allowance.book(ticks, cost, steps * ticks as f64 / self.steps().max(1) as f64);
        self.hits += 1;
    }
}

impl Resumable for Counter {
    fn name(&self) -> &'static str {
        self.walk.board.name()
    }

    fn start(&mut self, assumptions: &[Move]) {
        self.past_steps = self.steps();
        self.walk.start(assumptions);
        self.subtrees.clear();
        self.keys.clear();
        self.forms.clear();
        (self.formed, self.whole_from, self.hits, self.solution) = (0, 0, 0, None);
    }

    fn resume(&mut self, ticks: u64, enough: u64) -> Turn {
        let (ticks_before, steps_before) = (self.ticks(), self.steps());
        let mut is_finished = self.advance(enough);
        while !is_finished
            && self.found.count.saturated() < enough
            && self.ticks() - ticks_before < ticks
        {
            self.look_for_isomorph();
            is_finished = self.advance(enough);
        }
        let Known { count: found, steps: steps_saved } = std::mem::take(&mut self.found);
        let (ticks, steps) = (self.ticks() - ticks_before, self.steps() - steps_before);
        Turn { found, is_finished, ticks, steps, steps_saved, share_done: self.walk.share_done() }
    }

    fn solution(&self) -> Option<&[u32]> {
        self.solution.as_deref()
    }

    fn work(&self) -> Work {
        Work { cache_hits: self.hits, ..self.walk.work() }
    }

    fn give_away(&mut self) -> Option<Cube> {
        let (depth, cube) = self.walk.give_away()?;
        self.whole_from = self.whole_from.max(depth + 1);
        Some(cube)
    }
}

#[cfg(test)]
mod tests;
