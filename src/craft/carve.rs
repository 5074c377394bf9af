//! Taking clues out of many unique puzzles in lockstep.
//!
//! Each puzzle tries its clues in turn, and each try waits on the one before. But different
//! puzzles are independent, so every round puts one question from each of them to the solver.
//! One pass is enough: a clue that is needed stays needed when others go.

use super::glance::Glance;
use super::oracle::{Answer, Effort, Oracle, Question};
use super::{Error, Random, Symmetry};
use crate::engines::Solver;
use crate::sudoku::Grid;

/// A unique puzzle that is losing clues, an orbit of its symmetry at a time.
pub(super) struct Carving {
    original: Grid,
    digits: Vec<u8>,
    glance: Option<Glance>,
    symmetry: Symmetry,
    /// The first cell of each orbit that is still undecided. The last one is on trial.
    orbits: Vec<u16>,
    /// The cell on trial. Those before it in its orbit are out already.
    cell: usize,
    stop_at_first_drop: bool,
    /// Whether every clue that was kept is known to be needed.
    proven: bool,
    failure: Option<Error>,
}

/// What is left of a puzzle.
pub(super) struct Carved {
    pub(super) original: Grid,
    pub(super) puzzle: Grid,
    pub(super) minimal: bool,
}

impl Carving {
    /// Sets out to drop all the clues that can go, in a random order.
    pub(super) fn shuffled(puzzle: Grid, symmetry: Symmetry, random: &mut Random) -> Self {
        let (symmetry, size) = (symmetry.draw(random), puzzle.shape().size());
        let leads = |&cell: &usize| symmetry.orbit(cell, size).all(|other| other >= cell);
        let mut orbits = Vec::with_capacity(size * size);
        orbits.extend((0..size * size).filter(leads).map(|cell| cell as u16));
        random.shuffle(&mut orbits);
        Self::new(puzzle, symmetry, orbits)
    }

    /// Sets out to drop only the first clue, in reading order, that can go.
    pub(super) fn first_only(puzzle: Grid) -> Self {
        let cells = (0..puzzle.shape().cells() as u16).rev().collect();
        Self { stop_at_first_drop: true, ..Self::new(puzzle, Symmetry::None, cells) }
    }

    fn new(original: Grid, symmetry: Symmetry, orbits: Vec<u16>) -> Self {
        Self {
            digits: original.digits().to_vec(),
            glance: original.as_classic().map(Glance::new),
            original,
            symmetry,
            cell: orbits.last().map_or(0, |&first| first.into()),
            orbits,
            stop_at_first_drop: false,
            proven: true,
            failure: None,
        }
    }

    /// Goes on to the next clue that takes a search to decide, and takes it out on trial.
    fn next_question(&mut self) -> Option<Question> {
        while !self.orbits.is_empty() {
            let (cell, digit) = (self.cell, self.digits[self.cell]);
            if digit == 0 {
                self.next_cell();
                continue;
            }
            self.toggle(cell);
            if !self.glance.as_ref().is_some_and(|glance| glance.forces(cell, digit)) {
                return Some((self.puzzle(), cell as u16, digit));
            }
            self.drop_clue();
        }
        None
    }

    fn hear(&mut self, answer: Result<Answer, Error>) {
        match answer {
            Ok(Answer::Redundant) => self.drop_clue(),
            Ok(Answer::Needed) => self.keep_orbit(),
            Ok(Answer::Unknown) => {
                self.proven = false;
                self.keep_orbit();
            }
            Err(error) => {
                self.failure = Some(error);
                self.orbits.clear();
            }
        }
    }

    fn drop_clue(&mut self) {
        if self.stop_at_first_drop { self.orbits.clear() } else { self.next_cell() }
    }

    fn keep_orbit(&mut self) {
        for cell in self.symmetry.orbit(self.cell, self.original.shape().size()) {
            if self.digits[cell] != self.original.digits()[cell] {
                self.toggle(cell);
            }
        }
        self.next_orbit();
    }

    fn next_cell(&mut self) {
        self.cell = self.symmetry.image(self.cell, self.original.shape().size());
        if self.orbits.last() == Some(&(self.cell as u16)) {
            self.next_orbit();
        }
    }

    fn next_orbit(&mut self) {
        self.orbits.pop();
        self.cell = self.orbits.last().map_or(0, |&first| first.into());
    }

    /// Takes one of the original's clues out, or puts it back.
    fn toggle(&mut self, cell: usize) {
        let digit = self.original.digits()[cell];
        self.digits[cell] ^= digit;
        if let Some(glance) = &mut self.glance {
            glance.toggle(cell, digit);
        }
    }

    fn puzzle(&self) -> Grid {
        let shape = self.original.shape();
        let Some(marks) = self.original.pencilmarks() else {
            return Grid::from_valid(shape, &self.digits);
        };
        let dropped = |cell: usize| self.digits[cell] != self.original.digits()[cell];
        let mask = |cell| if dropped(cell) { (1 << shape.size()) - 1 } else { marks[cell] };
        let masks: Vec<u32> = (0..shape.cells()).map(mask).collect();
        Grid::with_candidates(shape, &masks).expect("the masks come from a grid of this shape")
    }

    fn finish(self) -> Result<Carved, Error> {
        match self.failure {
            Some(error) => Err(error),
            None => {
                Ok(Carved { puzzle: self.puzzle(), original: self.original, minimal: self.proven })
            }
        }
    }
}

/// Carries every carving through. An error among them keeps its place in the results.
pub(super) fn carve(
    solver: &mut Solver,
    mut carvings: Vec<Result<Carving, Error>>,
    effort: Effort,
) -> impl Iterator<Item = Result<Carved, Error>> + use<> {
    let mut active: Vec<&mut Carving> = carvings.iter_mut().flatten().collect();
    let mut questions = Vec::with_capacity(active.len());
    let mut oracle = Oracle::new(solver, effort);
    loop {
        questions.clear();
        active.retain_mut(|carving| {
            carving.next_question().map(|question| questions.push(question)).is_some()
        });
        if active.is_empty() {
            return carvings.into_iter().map(|carving| carving?.finish());
        }
        for (carving, answer) in active.iter_mut().zip(oracle.ask(&questions)) {
            carving.hear(answer);
        }
    }
}
