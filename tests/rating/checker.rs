//! A judge of steps that shares nothing with the techniques. It finds the solution by
//! backtracking, keeps its own pencilmarks, and follows each chain from its words.

use std::collections::HashSet;

use dlxs::craft::Step;
use dlxs::{Cell, Grid};

/// A cell in reading order, and a digit.
type Candidate = (usize, u8);
/// A candidate, and whether it is true.
type Fact = (Candidate, bool);

pub(crate) struct Checker {
    /// Bit `d - 1` allows the digit `d`. A filled cell keeps its own.
    pub(crate) marks: Vec<u32>,
    is_filled: Vec<bool>,
    pub(crate) solution: Vec<u8>,
}

impl Checker {
    pub(crate) fn new(puzzle: &Grid) -> Self {
        let marks = puzzle.pencilmarks().map_or(vec![0o777; 81], <[u32]>::to_vec);
        let mut checker = Self { marks, is_filled: vec![false; 81], solution: Vec::new() };
        let givens = puzzle.digits().iter().copied().enumerate().filter(|&(_, digit)| digit != 0);
        givens.for_each(|given| checker.fill(given));
        checker.solution = solve(checker.marks.clone(), &checker.is_filled).unwrap();
        checker
    }

    pub(crate) fn is_solved(&self) -> bool {
        !self.is_filled.contains(&false)
    }

    /// Takes a step, unless it is wrong or idle.
    pub(crate) fn take(&mut self, step: &Step) -> Result<(), String> {
        let index = |(cell, digit): (Cell, u8)| (9 * cell.row() + cell.column(), digit);
        let placed = step.placed().map(|placed| (index(placed), true));
        let facts: Vec<Fact> =
            step.eliminated().iter().map(|&it| (index(it), false)).chain(placed).collect();
        self.take_facts(&step.reason_in(&Default::default()), &facts)
    }

    pub(crate) fn take_facts(&mut self, reason: &str, facts: &[Fact]) -> Result<(), String> {
        ensure(!facts.is_empty(), "it concludes nothing")?;
        for &(candidate @ (cell, digit), holds) in facts {
            ensure(self.allows(candidate) && !self.is_filled[cell], "it is known already")?;
            ensure((self.solution[cell] == digit) == holds, "it goes against the solution")?;
        }
        if let Some((proof, _)) = reason.rsplit_once(", so ").filter(|_| reason.starts_with("if "))
        {
            self.follow(proof, &HashSet::new(), facts)?;
        }
        for &(candidate @ (cell, digit), holds) in facts {
            if holds { self.fill(candidate) } else { self.marks[cell] &= !bit(digit) }
        }
        Ok(())
    }

    fn allows(&self, (cell, digit): Candidate) -> bool {
        self.marks[cell] & bit(digit) != 0
    }

    fn fill(&mut self, candidate: Candidate) {
        write(&mut self.marks, candidate);
        self.is_filled[candidate.0] = true;
    }

    /// Confirms that chains prove the conclusions, from the pencilmarks and the facts known.
    fn follow(
        &self,
        proof: &str,
        known: &HashSet<Fact>,
        conclusions: &[Fact],
    ) -> Result<(), String> {
        let mut cases = Vec::new();
        for chain in split(proof, "; ").into_iter().filter_map(|part| part.strip_prefix("if ")) {
            let (assumption, links) = chain.split_once(", then ").unwrap();
            let mut facts = known.clone();
            facts.insert(fact(assumption));
            for link in split(links, ", ").into_iter().filter(|&link| link != "a contradiction") {
                self.link(link, &mut facts).map_err(|fault| format!("{link}: {fault}"))?;
            }
            cases.push((fact(assumption), facts));
        }
        let ((first, holds), facts) = &cases[0];
        if proof.ends_with("a contradiction") {
            ensure(facts.iter().any(|&(it, holds)| facts.contains(&(it, !holds))), "no clash")?;
            cases = vec![((*first, !holds), HashSet::from([(*first, !holds)]))];
        } else if proof.ends_with("the reverse of each holds") {
            ensure(facts.iter().any(|&(it, holds)| holds && are_rivals(it, *first)), "no cycle")?;
            let reverse = facts.iter().map(|&(it, holds)| (it, !holds)).collect();
            cases.push(((*first, true), reverse));
        } else {
            let is_case = |it| cases.iter().any(|case| case.0 == (it, true));
            let is_covered = |it| !self.allows(it) || is_case(it) || known.contains(&(it, false));
            let are_opposite = cases.iter().any(|case| case.0 == (*first, !holds));
            let is_whole = (0..4).any(|kind| item(*first, kind).into_iter().all(is_covered));
            ensure(are_opposite || is_whole, "a case is missing")?;
        }
        let shows = |facts: &HashSet<Fact>, &(candidate, holds): &Fact| {
            facts.contains(&(candidate, holds)) || !holds && has_true_rival(facts, candidate)
        };
        let agree = cases.iter().all(|(_, facts)| conclusions.iter().all(|it| shows(facts, it)));
        ensure(agree, "a case does not reach the conclusion")
    }

    /// Confirms one link, and adds what it says to the facts. A pattern is taken on trust.
    fn link(&self, link: &str, facts: &mut HashSet<Fact>) -> Result<(), String> {
        let (claims, why) = link.split_once(" (").unwrap_or((link, ")"));
        let claims: Vec<Fact> = claims.split(" and ").map(fact).collect();
        let (why, (candidate, holds)) = (&why[..why.len() - 1], claims[0]);
        let is_last = |kind| {
            let is_out = |other| !self.allows(other) || facts.contains(&(other, false));
            holds && item(candidate, kind).into_iter().all(|it| it == candidate || is_out(it))
        };
        let words: Vec<&str> = why.split(' ').collect();
        let follows = match (words.as_slice(), why.split_once(": ")) {
            (_, Some((_, proof))) if proof.starts_with("if ") => {
                self.follow(proof, facts, &claims)?;
                true
            }
            (_, Some(_)) => !holds,
            (["its", "only", "candidate"], _) => is_last(0),
            ([.., "row", _], _) => is_last(1),
            ([.., "column", _], _) => is_last(2),
            ([.., "box", _], _) => is_last(3),
            _ => facts.contains(&claims[0]) || !holds && has_true_rival(facts, candidate),
        };
        facts.extend(claims);
        ensure(follows, "it does not follow")
    }
}

fn ensure(holds: bool, fault: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(fault.to_owned()) }
}

fn bit(digit: u8) -> u32 {
    1 << (digit - 1)
}

/// A cell's row, column and box.
fn units(cell: usize) -> [usize; 3] {
    [cell / 9, cell % 9, cell / 27 * 3 + cell % 9 / 3]
}

fn sees(one: usize, other: usize) -> bool {
    one != other && (0..3).any(|kind| units(one)[kind] == units(other)[kind])
}

fn are_rivals(one: Candidate, other: Candidate) -> bool {
    if one.1 == other.1 { sees(one.0, other.0) } else { one.0 == other.0 }
}

fn has_true_rival(facts: &HashSet<Fact>, candidate: Candidate) -> bool {
    facts.iter().any(|&(other, holds)| holds && are_rivals(candidate, other))
}

/// The candidates of a candidate's cell (0), or of its digit in its row, column or box (1 to 3).
fn item((cell, digit): Candidate, kind: usize) -> Vec<Candidate> {
    let is_beside = |&other: &usize| units(other)[kind - 1] == units(cell)[kind - 1];
    match kind {
        0 => (1..=9).map(|digit| (cell, digit)).collect(),
        _ => (0..81).filter(is_beside).map(|cell| (cell, digit)).collect(),
    }
}

fn write(marks: &mut [u32], (cell, digit): Candidate) {
    (0..81).filter(|&other| sees(cell, other)).for_each(|other| marks[other] &= !bit(digit));
    marks[cell] = bit(digit);
}

fn solve(marks: Vec<u32>, is_filled: &[bool]) -> Option<Vec<u8>> {
    let open = (0..81).filter(|&cell| !is_filled[cell]);
    let Some(cell) = open.min_by_key(|&cell| marks[cell].count_ones()) else {
        return Some(marks.iter().map(|mask| mask.ilog2() as u8 + 1).collect());
    };
    (1..=9).filter(|&digit| marks[cell] & bit(digit) != 0).find_map(|digit| {
        let (mut marks, mut is_filled) = (marks.clone(), is_filled.to_vec());
        write(&mut marks, (cell, digit));
        is_filled[cell] = true;
        solve(marks, &is_filled)
    })
}

/// Reads "B3 is 7" or "B3 is not 7".
fn fact(words: &str) -> Fact {
    let bytes = words.as_bytes();
    let cell = 9 * usize::from(bytes[0] - b'A') + usize::from(bytes[1] - b'1');
    ((cell, bytes[bytes.len() - 1] - b'0'), !words.contains("not"))
}

/// Splits a text outside its parentheses.
fn split<'a>(text: &'a str, separator: &str) -> Vec<&'a str> {
    let (mut parts, mut start, mut depth) = (Vec::new(), 0, 0);
    for (at, symbol) in text.char_indices() {
        depth += i32::from(symbol == '(') - i32::from(symbol == ')');
        if depth == 0 && text[at..].starts_with(separator) {
            parts.push(&text[start..at]);
            start = at + separator.len();
        }
    }
    parts.push(&text[start..]);
    parts
}
