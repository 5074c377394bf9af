//! Tilings. A tiling crosses as the numbers of its placements.

use std::str::FromStr;
use std::sync::Arc;

use dlxs::formats::Symbols;
use dlxs::jobs::Sink;
use dlxs::jobs::tile::Question;
use dlxs::tile::{self, Board, Cell, Error, Pieces, Rules};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::effort::Effort;
use crate::invalid;
use crate::stream::Stream;
use crate::table::{Object, Table};

#[pyclass(frozen, module = "dlxs._native")]
pub(crate) struct Puzzle(Arc<tile::Puzzle>);

#[derive(FromPyObject)]
enum Source {
    Text(String),
    /// A file's name and bytes.
    File((String, PyBackedBytes)),
}

impl Source {
    fn parse<T: FromStr<Err = Error>>(&self, read: fn(&[u8]) -> Result<T, Error>) -> PyResult<T> {
        match self {
            Self::Text(text) => text.parse().map_err(invalid),
            Self::File((name, bytes)) => read(bytes).map_err(|it| invalid(format!("{name}: {it}"))),
        }
    }
}

#[pymethods]
impl Puzzle {
    #[new]
    fn new(
        py: Python,
        board: Source,
        pieces: Source,
        reuse: bool,
        one_sided: bool,
    ) -> PyResult<Self> {
        py.detach(|| {
            let (board, pieces) =
                (board.parse(|it| Board::read(it))?, pieces.parse(|it| Pieces::read(it))?);
            let puzzle = tile::Puzzle::new(board, &pieces, Rules { reuse, one_sided });
            Ok(Self(Arc::new(puzzle.map_err(invalid)?)))
        })
    }

    /// The warnings, and any obstacle.
    fn remarks(&self) -> Vec<&str> {
        self.0.warnings().iter().map(String::as_str).chain(self.0.obstacle()).collect()
    }

    /// The answer and the status of each row that answers the question of this name.
    fn ask(&self, py: Python, name: &str, options: &str, effort: Effort) -> PyResult<Table> {
        let question = Question::named(name, options).map_err(invalid)?;
        Table::of_answer(py, "answer status", question.columns(), &effort, |solver, sink| {
            question.run(&solver, &self.0, sink);
        })
    }

    fn solutions(&self, distinct: bool, effort: Effort) -> PyResult<Stream> {
        let (puzzle, solver) = (Arc::clone(&self.0), effort.cover_solver()?);
        let all = Question::List { limit: None, distinct };
        let list = move |monitor, sink: Sink| all.run(&solver.monitor(monitor), &puzzle, sink);
        Stream::start(list, |placements| Object::of(placements, &Symbols::USUAL))
    }

    fn encode(&self, py: Python) -> PyResult<Vec<u8>> {
        let mut text = Vec::new();
        py.detach(|| self.0.problem().write(&mut text))?;
        Ok(text)
    }

    fn pieces(&self, placements: Vec<usize>) -> Vec<(String, Vec<Cell>)> {
        let tiling = self.0.tiling(&placements);
        tiling.pieces().map(|(name, cells)| (name.to_owned(), cells.to_vec())).collect()
    }

    fn picture(&self, placements: Vec<usize>) -> String {
        self.0.tiling(&placements).to_string()
    }

    fn svg(&self, placements: Vec<usize>) -> String {
        self.0.svg(&[placements])
    }
}
