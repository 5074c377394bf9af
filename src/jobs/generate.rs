//! Making puzzles.

use std::ops::ControlFlow;

use super::row::{NoFinding, Put, each};
use super::{Case, Operation, Row, Sink};
use crate::craft::se::Rating;
use crate::craft::{Difficulty, Error, Generated, Generator, Symmetry};
use crate::engines::{Solver, Status};
use crate::formats::write::Value;
use crate::search::Stop;

options! {
    /// Makes puzzles of each case's shape.
    pub(crate) struct Generate {
        pub(crate) count: u64,
        pub(crate) seed: u64,
        pub(crate) difficulty: Option<Difficulty>,
        pub(crate) symmetry: Symmetry,
        /// The least and the most.
        pub(crate) rating: Option<(Rating, Rating)>,
        pub(crate) clues: Option<(usize, usize)>,
        /// The cells that are to hold clues: any but `.`, `0`, `-` and `_`.
        pub(crate) pattern: Option<String>,
        /// Whether to grade the puzzles, which takes time.
        pub(crate) graded: bool,
        /// Whether each puzzle has random cages in place of givens.
        pub(crate) killer: bool,
        /// Whether each has random regions in place of boxes.
        pub(crate) jigsaw: bool,
    }
}

impl Generate {
    /// Whether it asks for puzzles that must be searched for. They need not be minimal, and the
    /// timeout is for them all.
    pub(crate) fn is_search(&self) -> bool {
        self.rating.is_some() || self.clues.is_some() || self.pattern.is_some()
    }

    fn generator(&self, case: &Case) -> Generator {
        let mut generator = Generator::new(self.seed).shape(case.puzzle.shape().clone());
        generator = generator.killer(self.killer).jigsaw(self.jigsaw);
        generator =
            generator.symmetry(self.symmetry).difficulty(self.difficulty).graded(self.graded);
        generator = self.clues.into_iter().fold(generator, |it, (a, z)| it.clues(a..=z));
        generator = self.rating.into_iter().fold(generator, |it, (a, z)| it.rating(a..=z));
        self.pattern.iter().fold(generator, |it, pattern| it.pattern(&filled_cells(pattern)))
    }

    fn put_all(&self, solver: &Solver, case: &Case, put: Put) -> ControlFlow<()> {
        if self.pattern.as_ref().is_some_and(|pattern| !filled_cells(pattern).contains(&false)) {
            return put(&Row::invalid("the pattern has no blank: write a dot or 0 for one"));
        }
        for (found, made) in self.generator(case).puzzles(solver, self.count).enumerate() {
            let (word, reason) = match made {
                Ok(made) => {
                    put_generated(&made, put)?;
                    continue;
                }
                Err(Error::Stopped(Stop::Timeout)) if self.is_search() => {
                    ("timeout", format!("found {found} of {} before the timeout", self.count))
                }
                Err(error @ Error::Exhausted { .. }) => ("exhausted", error.to_string()),
                Err(error) => return error.put(put),
            };
            return put(&Row { word, ..Row::invalid(&reason) });
        }
        ControlFlow::Continue(())
    }
}

fn put_generated(made: &Generated, put: Put) -> ControlFlow<()> {
    let (puzzle, rating) = (made.puzzle(), made.rating().map(|rating| rating.to_string()));
    let values = [
        Value::Grid(puzzle),
        Value::Grid(made.solution()),
        Value::Number(puzzle.clues() as u64),
        made.difficulty().map_or(Value::Absent, |difficulty| Value::Text(difficulty.name())),
        rating.as_deref().map_or(Value::Absent, Value::Json),
        Value::Bool(made.is_proven_minimal()),
        Value::Regions(puzzle.shape()),
        Value::Rules(puzzle.shape()),
    ];
    put(&Row::new(Value::Puzzle(puzzle), &values).proved(Status::Unique))
}

impl Operation for Generate {
    fn columns(&self) -> &'static [&'static str] {
        &[
            "puzzle",
            "solution",
            "clues",
            "difficulty",
            "rating",
            "proven_minimal",
            "regions",
            "rules",
        ]
    }

    fn is_unbounded(&self) -> bool {
        true
    }

    fn run(&self, solver: &mut Solver, cases: &[Case], sink: Sink) {
        each(cases.iter().map(Ok::<_, Error>), sink, |_, case, put| {
            self.put_all(solver, case, put)
        });
    }
}

/// The cells of a pattern that get a clue. A `*`, `x` or `?` is a blank beside digits, as in a
/// puzzle, unless there are plainer blanks.
fn filled_cells(pattern: &str) -> Vec<bool> {
    let is_puzzle = pattern.contains(|it: char| it.is_ascii_digit());
    let has_plain_blank = pattern.contains(['.', '0', '-', '_']);
    let blanks = if is_puzzle && !has_plain_blank { "*xX?" } else { ".0-_" };
    pattern.split_whitespace().flat_map(str::chars).map(|cell| !blanks.contains(cell)).collect()
}
