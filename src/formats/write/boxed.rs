//! A grid drawn with the borders of its boxes or regions.

use crate::formats::Symbols;
use crate::sudoku::{Grid, Shape};

/// Appends the drawing and an empty line.
pub(super) fn append(grid: &Grid, symbols: &Symbols, out: &mut Vec<u8>) {
    let (borders, size) = (Borders::of(grid.shape()), grid.shape().size());
    let mut line = Vec::new();
    symbols.append(grid, &mut line);
    let cells: Vec<&[u8]> = if *symbols == Symbols::NUMBERS {
        line.split(|&byte| byte == b' ').collect()
    } else {
        line.chunks(1).collect()
    };
    let width = if *symbols == Symbols::NUMBERS && size > 9 { 2 } else { 1 };
    for (row, cells) in cells.chunks(size).enumerate() {
        borders.append_rule(row, width, out);
        borders.append_row(row, cells, width, out);
    }
    borders.append_rule(size, width, out);
    out.push(b'\n');
}

/// Where a shape's regions meet each other or the edge.
struct Borders<'a> {
    shape: &'a Shape,
    /// Whether any row has a border left of each column. Only then is room left for one.
    has_room: Vec<bool>,
}

impl<'a> Borders<'a> {
    fn of(shape: &'a Shape) -> Self {
        let mut borders = Self { shape, has_room: Vec::new() };
        let rows = 0..shape.size();
        let has_border = |column| rows.clone().any(|row| borders.is_left_of(row, column));
        borders.has_room = (0..shape.size()).map(has_border).collect();
        borders
    }

    fn region(&self, row: usize, column: usize) -> usize {
        self.shape.region_of(row * self.shape.size() + column)
    }

    fn is_left_of(&self, row: usize, column: usize) -> bool {
        column == 0 || self.region(row, column) != self.region(row, column - 1)
    }

    fn is_above(&self, row: usize, column: usize) -> bool {
        let is_edge = row == 0 || row == self.shape.size();
        is_edge || self.region(row, column) != self.region(row - 1, column)
    }

    /// Appends the line above a row, unless no border runs there.
    fn append_rule(&self, row: usize, width: usize, out: &mut Vec<u8>) {
        if !(0..self.shape.size()).any(|column| self.is_above(row, column)) {
            return;
        }
        for (column, &has_room) in self.has_room.iter().enumerate() {
            let stroke = if self.is_above(row, column) { b'-' } else { b' ' };
            if has_room {
                out.extend([b'+', stroke]);
            }
            out.extend(std::iter::repeat_n(stroke, width + 1));
        }
        out.extend(b"+\n");
    }

    fn append_row(&self, row: usize, cells: &[&[u8]], width: usize, out: &mut Vec<u8>) {
        for (column, cell) in cells.iter().enumerate() {
            if self.has_room[column] {
                out.extend(if self.is_left_of(row, column) { b"| " } else { b"  " });
            }
            out.extend(std::iter::repeat_n(b' ', width - cell.len()));
            out.extend(*cell);
            out.push(b' ');
        }
        out.extend(b"|\n");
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
