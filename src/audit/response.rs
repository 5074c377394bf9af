//! Finding the answer in free text, such as a model's response.

use super::Answer;
use super::phrase;
use super::runs::{Alphabet, Gap, Run};
use crate::formats::Symbols;
use crate::sudoku::{Grid, Shape};

impl Answer {
    /// The answer in a text, such as a model's response: its last whole grid of the puzzle's size,
    /// among any prose, tags, fences, tables, lists and labels of rows.
    ///
    /// A copy of the puzzle counts only if there is nothing else. A draft never stands in for a
    /// later grid that has blanks, or too few or too many cells. A text with no grid may end by
    /// saying that there is no solution, which a blank grid says too.
    ///
    /// ```
    /// use dlxs::audit::Answer;
    /// use dlxs::formats::Symbols;
    ///
    /// let text = "Not 1234341221434312, but:\nRow 1: 1 2 3 4\nRow 2: 3 4 1 2\n\
    ///     Row 3: 2 1 4 3\nRow 4: 4 3 2 1\nAll 4 rows fit.";
    /// let answer = Answer::of_text(text, &"1..4.41.2..3.3..".parse()?, &Symbols::default());
    /// assert_eq!(answer, Answer::solution("1234341221434321".parse()?));
    /// # Ok::<(), dlxs::GridError>(())
    /// ```
    pub fn of_text(text: &str, puzzle: &Grid, symbols: &Symbols) -> Self {
        let (shape, text) = (puzzle.shape(), text.trim());
        let alphabet = Alphabet::new(symbols, shape.size());
        if text.len() == shape.cells()
            && let Some(cells) = alphabet.spell(text)
        {
            return Self::of_cells(&cells, shape);
        }
        if (text.contains(['e', 'E']) || text.ends_with(".0")) && text.parse::<f64>().is_ok() {
            return Self::malformed("a spreadsheet made a number of it; import it as text".into());
        }
        let (runs, mut echo) = (alphabet.runs(text), None);
        let is_copy = |cells: &[u8]| filled(cells).eq(filled(puzzle.digits()));
        for attempt in attempts(&runs, shape) {
            // Grids may follow each other with nothing between them.
            let is_whole = attempt.len().is_multiple_of(shape.cells());
            for cells in attempt.rchunks(if is_whole { shape.cells() } else { attempt.len() }) {
                if !is_copy(cells) {
                    return Self::of_cells(cells, shape);
                }
                echo = Some(Self::of_cells(puzzle.digits(), shape));
            }
        }
        if denies_solution(text) {
            return Self::count(0);
        }
        echo.unwrap_or_else(|| Self::malformed("the grid is missing".into()))
    }

    /// The answer that these cells give, which may not fit the shape.
    #[inline]
    pub fn of_cells(cells: &[u8], shape: &Shape) -> Self {
        match Grid::new(shape, cells) {
            Ok(grid) => Self::solution(grid).with_blank_grid_as_none(),
            Err(error) => Self::malformed(error.to_string()),
        }
    }
}

fn filled(cells: &[u8]) -> impl Iterator<Item = &u8> {
    cells.iter().filter(|&&cell| cell != 0)
}

/// The cells of each attempt at a grid, whole or not, from the last to the first. Prose may quote
/// up to two rows or a third of a grid, or show one of another size, and that is no attempt.
fn attempts(mut runs: &[Run], shape: &Shape) -> impl Iterator<Item = Vec<u8>> {
    let blocks = std::iter::from_fn(move || {
        let block;
        (runs, block) = runs.split_at(start_of_last_block(runs, shape)?);
        Some(block)
    });
    let is_square = |rows: &[Run]| rows.iter().all(|row| row.cells.len() == rows.len());
    blocks.filter_map(move |block| {
        let cells = cells_of(block, shape.size());
        let is_other_size = is_square(block) && cells.len() != shape.cells();
        (cells.len() > (shape.cells() / 3).max(2 * shape.size()) && !is_other_size).then_some(cells)
    })
}

/// Where the last runs that belong together begin. A block takes in the paragraphs above it until
/// it is a whole grid, or meets prose or another grid.
fn start_of_last_block(runs: &[Run], shape: &Shape) -> Option<usize> {
    let is_whole = |rows: &[Run]| cells_of(rows, shape.size()).len() == shape.cells();
    let are_alike = |above: &Run, below: &Run| {
        below.gap == Gap::None
            && above.words == below.words
            && above.cells.len().max(below.cells.len()) < shape.cells()
    };
    let mut paragraphs = runs.chunk_by(are_alike).rev();
    let mut start = runs.len() - paragraphs.next()?.len();
    for above in paragraphs {
        let (block, wider) = (&runs[start..], &runs[start - above.len()..]);
        // The first row may share its line with the words that introduce the grid.
        let is_first_row = above.len() == 1 && block[0].gap == Gap::None && block[0].words == 0;
        let belongs = above[0].words == block[0].words
            || above[0].words > block[0].words && (is_first_row || is_whole(wider));
        let is_done = block.len() > shape.cells() || is_whole(block);
        if is_done || block[0].gap == Gap::Prose || is_whole(above) || !belongs {
            break;
        }
        start -= above.len();
    }
    Some(start)
}

/// The cells of some rows, without any numbers above the columns or labels before the rows.
fn cells_of(mut rows: &[Run], size: usize) -> Vec<u8> {
    let is_heading = |row: &Run| row.cells.windows(2).all(|pair| pair[0] + 1 == pair[1]);
    if rows.len() == size + 1 && is_heading(&rows[0]) {
        rows = &rows[1..];
    }
    let is_labelled = |(row, number): (&Run, usize)| {
        row.cells.len() == size + 1 && usize::from(row.cells[0]) == number
    };
    let labels = usize::from(rows.iter().zip(1..).take(size).all(is_labelled));
    rows.iter().flat_map(|row| &row.cells[labels..]).copied().collect()
}

/// Whether the last sentence says that there is no solution. No other count is taken from a text,
/// or the word "unique" would score as a right answer.
pub(super) fn denies_solution(text: &str) -> bool {
    let is_said = |part: &&str| !part.starts_with('/') && part.contains(char::is_alphanumeric);
    let last = text.rsplit(['\n', '.', '<', '>', '{', '}', '*', '`']).find(is_said);
    let claim = last.filter(|words| phrase::number(words.trim()).is_none()).and_then(phrase::parse);
    claim.is_some_and(|claim| Answer::of_phrase(claim).says_none())
}
