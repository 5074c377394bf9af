//! Tilings as text and as SVG.

use std::fmt::{self, Write};

use super::Puzzle;
use super::geometry::{self, Cell};

/// Pixels to a cell.
const SCALE: usize = 32;
const COLOURS: [&str; 12] = [
    "f4a6a0", "a3cef1", "b7e4a7", "f9dc8c", "cdb4f0", "9fe3d6", "f7bd8f", "f3b5dc", "d8e58e",
    "b3bcf5", "d9c3a9", "d0d6db",
];

/// Pieces on a board. It displays as a picture of their names, with the layers side by side.
///
/// The copies of a piece are numbered, and then spaces part the cells.
#[derive(Clone, Debug)]
pub struct Tiling<'a> {
    puzzle: &'a Puzzle,
    pieces: Vec<Laid<'a>>,
    /// The piece at each place of the board's box.
    owners: Vec<Option<usize>>,
}

#[derive(Clone, Debug)]
struct Laid<'a> {
    name: &'a str,
    /// Its name, and its number if there may be several.
    label: String,
    kind: usize,
    cells: Vec<Cell>,
}

impl Puzzle {
    /// The tiling that has these placements.
    ///
    /// # Panics
    ///
    /// If a number is no placement's.
    pub fn tiling(&self, placements: &[usize]) -> Tiling<'_> {
        let laid = placements.iter().map(|&at| {
            let placement = &self.placements[at];
            let cells = placement.cells.iter().map(|&cell| self.board.cells[cell as usize]);
            let mut cells = Vec::from_iter(cells);
            cells.sort_unstable();
            (cells, placement.kind)
        });
        let mut laid = Vec::from_iter(laid);
        laid.sort_unstable();
        let mut names = self.kinds.iter().flat_map(|kind| &kind.names);
        let dot = if names.any(|(name, _)| name.ends_with(char::is_numeric)) { "." } else { "" };

        let mut owners = vec![None; self.board.size.iter().product()];
        // Per kind, the name in use and the copies that it has had.
        let mut used = vec![(0, 0); self.kinds.len()];
        let pieces = laid.into_iter().enumerate().map(|(number, (cells, kind))| {
            cells
                .iter()
                .for_each(|&it| owners[geometry::place(it, self.board.size)] = Some(number));
            let (names, (at, copy)) = (&self.kinds[kind].names, &mut used[kind]);
            if !self.rules.reuse && *copy == names[*at].1 && *at + 1 < names.len() {
                (*at, *copy) = (*at + 1, 0);
            }
            *copy += 1;
            let (name, copies) = &names[*at];
            let is_alone = *copies == 1 && !self.rules.reuse;
            let label = if is_alone { name.clone() } else { format!("{name}{dot}{copy}") };
            Laid { name, label, kind, cells }
        });
        Tiling { puzzle: self, pieces: pieces.collect(), owners }
    }

    /// An SVG image of some tilings, each below the last.
    pub fn svg(&self, tilings: &[Vec<usize>]) -> String {
        let [layers, rows, columns] = self.board.size;
        let (width, height) = (layers * (columns + 1), tilings.len().max(1) * (rows + 1));
        let mut svg = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="{}" viewBox="-0.5 -0.5 {width} {height}" font-family="Helvetica, Arial, sans-serif" text-anchor="middle" stroke-width="0.06" stroke-linecap="square">"#,
            width * SCALE,
            height * SCALE,
        );
        for (number, placements) in tilings.iter().enumerate() {
            self.tiling(placements)
                .draw(number * (rows + 1), &mut svg)
                .expect("a string takes any text");
        }
        svg + "\n</svg>\n"
    }
}

impl Tiling<'_> {
    /// Each piece's name and cells, in reading order.
    pub fn pieces(&self) -> impl Iterator<Item = (&str, &[Cell])> {
        self.pieces.iter().map(|piece| (piece.name, &piece.cells[..]))
    }

    /// The picture on one line, with `/` between rows and `|` between layers.
    pub fn line(&self) -> String {
        let [layers, rows, _] = self.puzzle.board.size;
        let gap = if self.width() > 1 { " " } else { "" };
        let layer =
            |layer| Vec::from_iter((0..rows).map(|row| self.row(layer, row, 0, gap))).join("/");
        Vec::from_iter((0..layers).map(layer)).join("|")
    }

    fn owner(&self, cell: Cell) -> Option<usize> {
        let size = self.puzzle.board.size;
        (cell[1] < size[1] && cell[2] < size[2])
            .then(|| self.owners[geometry::place(cell, size)])?
    }

    fn width(&self) -> usize {
        self.pieces.iter().map(|piece| piece.label.chars().count()).max().unwrap_or(1)
    }

    fn row(&self, layer: usize, row: usize, width: usize, gap: &str) -> String {
        let label =
            |column| self.owner([layer, row, column]).map_or(".", |it| &self.pieces[it].label);
        let columns = 0..self.puzzle.board.size[2];
        Vec::from_iter(columns.map(|column| format!("{:width$}", label(column)))).join(gap)
    }

    /// Fills each piece, then outlines it, and labels it once in each layer.
    fn draw(&self, top: usize, svg: &mut String) -> fmt::Result {
        let (mut edges, mut labels) = (String::new(), String::new());
        for (number, Laid { label, kind, cells, .. }) in self.pieces.iter().enumerate() {
            write!(svg, "\n<path fill=\"#{}\" d=\"", COLOURS[kind % COLOURS.len()])?;
            for (at, &[layer, row, column]) in cells.iter().enumerate() {
                let (x, y) = (layer * (self.puzzle.board.size[2] + 1) + column, top + row);
                write!(svg, "M{x} {y}h1v1h-1z")?;
                let sides = [
                    ([layer, row.wrapping_sub(1), column], x, y, 'h'),
                    ([layer, row + 1, column], x, y + 1, 'h'),
                    ([layer, row, column.wrapping_sub(1)], x, y, 'v'),
                    ([layer, row, column + 1], x + 1, y, 'v'),
                ];
                for (_, x, y, way) in sides.iter().filter(|it| self.owner(it.0) != Some(number)) {
                    write!(edges, "M{x} {y}{way}1")?;
                }
                if at == 0 || cells[at - 1][0] != layer {
                    let size = (1.3 / label.chars().count() as f64).min(0.5);
                    write!(
                        labels,
                        "\n<text x=\"{x}.5\" y=\"{y}.65\" font-size=\"{size:.2}\">{label}</text>"
                    )?;
                }
            }
            svg.push_str("\"/>");
        }
        write!(svg, "\n<path stroke=\"black\" d=\"{edges}\"/>{labels}")
    }
}

impl fmt::Display for Tiling<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ([layers, rows, _], width) = (self.puzzle.board.size, self.width());
        let gap = if width > 1 { " " } else { "" };
        for row in 0..rows {
            let line =
                Vec::from_iter((0..layers).map(|it| self.row(it, row, width, gap))).join(" | ");
            write!(f, "{}{}", if row == 0 { "" } else { "\n" }, line.trim_end())?;
        }
        Ok(())
    }
}
