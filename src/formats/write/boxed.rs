//! A grid drawn with the borders of its boxes or regions.

use std::iter::repeat_n;
use std::sync::LazyLock;

use crate::formats::Symbols;
use crate::sudoku::{Cell, Grid, Shape};

/// Appends the drawing and an empty line.
pub(super) fn append(grid: &Grid, symbols: &Symbols, out: &mut Vec<u8>) {
    static CLASSIC: LazyLock<Frame> = LazyLock::new(|| Frame::new(&Shape::CLASSIC, 1));
    let (shape, start) = (grid.shape(), out.len());
    let (is_numbered, own_frame) = (*symbols == Symbols::NUMBERS, &mut None);
    let frame = match *shape == Shape::CLASSIC {
        true => &*CLASSIC,
        false => {
            own_frame.insert(Frame::new(shape, if is_numbered && shape.size() > 9 { 2 } else { 1 }))
        }
    };
    // The cells are spelled after the frame, moved into it, and cut off.
    out.extend_from_slice(&frame.text);
    symbols.append(grid, out);
    let (text, line) = out[start..].split_at_mut(frame.text.len());
    if is_numbered {
        for (cell, &end) in line.split(|&byte| byte == b' ').zip(&frame.ends) {
            text[end - cell.len()..end].copy_from_slice(cell);
        }
    } else {
        line.iter().zip(&frame.ends).for_each(|(&symbol, &end)| text[end - 1] = symbol);
    }
    out.truncate(start + frame.text.len());
}

/// Appends a drawing with each cell's candidates, and an empty line.
pub(super) fn append_candidates(grid: &Grid, symbols: &Symbols, out: &mut Vec<u8>) {
    let (shape, size) = (grid.shape(), grid.shape().size() as u8);
    let spell = |cell| {
        let mut text = Vec::new();
        for digit in (1..=size).filter(|digit| grid.candidates(cell) >> (digit - 1) & 1 == 1) {
            if *symbols == Symbols::NUMBERS && size > 9 && !text.is_empty() {
                text.push(b',');
            }
            symbols.append_digit(digit, &mut text);
        }
        text
    };
    let cells: Vec<Vec<u8>> = (0..shape.cells()).map(spell).collect();
    let width = cells.iter().map(Vec::len).fold(1, usize::max);
    let Frame { mut text, ends } = Frame::new(shape, width);
    for (cell, end) in cells.iter().zip(ends) {
        text[end - cell.len()..end].copy_from_slice(cell);
    }
    out.append(&mut text);
}

/// The drawing of a shape, with its cells left empty.
#[derive(Default)]
struct Frame {
    text: Vec<u8>,
    /// Where the room for each cell ends.
    ends: Vec<usize>,
}

impl Frame {
    /// Each cell has room for `width` characters.
    fn new(shape: &Shape, width: usize) -> Self {
        let lines = 0..=shape.side();
        // There is none outside the grid, which `before` the first row or column is too.
        let region = |row, column| shape.drawn_region(Cell::new(row, column));
        let before = |line: usize| line.wrapping_sub(1);
        let is_left_of = |row, column| region(row, column) != region(row, before(column));
        let is_above = |row, column| region(row, column) != region(before(row), column);
        // Room is left for a border only where some row has one.
        let has_room = |column| lines.clone().any(|row| is_left_of(row, column));
        let columns: Vec<(usize, bool)> = lines.clone().map(|c| (c, has_room(c))).collect();

        let mut frame = Self::default();
        for row in lines.clone() {
            if lines.clone().any(|column| is_above(row, column)) {
                for &(column, has_room) in &columns {
                    let stroke = if is_above(row, column) { b'-' } else { b' ' };
                    let is_inside =
                        |row| region(row, column).or(region(row, before(column))).is_some();
                    if has_room {
                        let corner =
                            if is_inside(row) || is_inside(before(row)) { b'+' } else { b' ' };
                        frame.text.extend([corner, stroke]);
                    }
                    frame.text.extend(repeat_n(stroke, width + 1));
                }
                frame.end_line();
            }
            // The row below the last has no cell, and becomes the empty line.
            for &(column, has_room) in &columns {
                if has_room {
                    frame.text.extend(if is_left_of(row, column) { b"| " } else { b"  " });
                }
                frame.text.extend(repeat_n(b' ', width + 1));
                frame.ends.extend(region(row, column).map(|_| frame.text.len() - 1));
            }
            frame.end_line();
        }
        frame
    }

    fn end_line(&mut self) {
        while self.text.pop_if(|byte| *byte == b' ').is_some() {}
        self.text.push(b'\n');
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn drawn(shape: &Shape) -> String {
        let grid = Grid::new(shape, &[1, 0, 0, 4, 0, 2, 0, 0, 0, 0, 3, 0, 4, 0, 0, 1]).unwrap();
        let mut out = Vec::new();
        append(&grid, &Symbols::default(), &mut out);
        String::from_utf8(out).unwrap()
    }

    #[test]
    fn boxes_are_framed() {
        let expected = "\
            +-----+-----+\n\
            | 1 . | . 4 |\n\
            | . 2 | . . |\n\
            +-----+-----+\n\
            | . . | 3 . |\n\
            | 4 . | . 1 |\n\
            +-----+-----+\n\n";
        assert_eq!(drawn(&Shape::with_size(4).unwrap()), expected);
    }

    #[test]
    fn a_jigsaw_shows_its_regions() {
        let expected = "\
            +---+---+---+---+\n\
            | 1   .   . | 4 |\n\
            +   +---+---+   +\n\
            | . | 2   .   . |\n\
            +---+---+---+---+\n\
            | .   . | 3   . |\n\
            | 4   . | .   1 |\n\
            +---+---+---+---+\n\n";
        assert_eq!(drawn(&Shape::jigsaw(b"aaababbbccddccdd").unwrap()), expected);
    }
}
