//! Grids drawn on A4 pages, as SVG. A grid is drawn in units of one cell, and a page in millimetres.

mod marks;

use std::fmt::{self, Write};

use quick_xml::escape::escape;

use super::Value;
use crate::formats::Symbols;
use crate::sudoku::{Cell, Grid, Shape, Variant};
use marks::Marks;

const XMLNS: &str = r#"xmlns="http://www.w3.org/2000/svg""#;
const FONT: &str = r#"font-family="Helvetica, Arial, sans-serif""#;
const PAGE: (f64, f64) = (210.0, 297.0);
const MARGIN: f64 = 10.0;
/// The room around each grid, which holds its caption.
const GUTTER: f64 = 12.0;
/// A grid with more rows than this is too fine to go six to a page.
const MOST_SMALL_ROWS: usize = 12;

/// A [`Sheet`] has no room for another grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("an svg sheet holds at most {} grids", Sheet::CAPACITY)]
pub struct SheetFull;

/// Numbered grids to print, up to six on a page. It displays as one SVG image, with each page
/// below the last.
#[derive(Clone, Debug, Default)]
pub struct Sheet(Vec<Figure>);

#[derive(Clone, Debug)]
struct Figure {
    side: usize,
    /// The room for clues on each side of the grid, in cells.
    margin: f64,
    drawing: String,
    caption: String,
}

impl Sheet {
    /// The most grids that it holds. The image's height comes first, so they all wait in memory.
    pub const CAPACITY: usize = 1200;

    /// An empty sheet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Draws a puzzle, with its givens in bold and the digits or candidates of the `answer` in its
    /// other cells. An answer that is no grid goes in the caption.
    pub fn add(
        &mut self,
        puzzle: Option<&Grid>,
        answer: Value<'_>,
        symbols: &Symbols,
    ) -> Result<(), SheetFull> {
        if self.0.len() == Self::CAPACITY {
            return Err(SheetFull);
        }
        let mut notes = Vec::new();
        let (grid, marks_all) = match answer {
            Value::Grid(grid) | Value::Puzzle(grid) => (Some(grid), false),
            Value::Candidates(grid) | Value::RuledCandidates(grid) => (Some(grid), true),
            _ => {
                notes.push(spelled(|text| answer.append(symbols, text)));
                (puzzle, false)
            }
        };
        let (mut drawing, mut margin) = (String::new(), 0.0);
        if let Some(grid) = grid {
            let shape = grid.shape();
            notes.extend(shape.variants().map(|variant| variant.name().to_owned()));
            let marks = Marks::of(shape);
            if !marks.undrawn.is_empty() {
                notes.push(format!("not drawn: {}", marks.undrawn.join(", ")));
            }
            margin = if marks.has_margin { 0.8 } else { 0.0 };
            draw_frame(shape, &marks, &mut drawing).expect("a string takes any text");
            draw_digits(puzzle.unwrap_or(grid), grid, marks_all, symbols, &mut drawing);
        }
        let side = grid.map_or(1, |grid| grid.shape().side());
        self.0.push(Figure { side, margin, drawing, caption: notes.join(", ") });
        Ok(())
    }

    /// Its last grid alone, as an image for a screen, with any caption below. A cell is one unit
    /// wide, and the first has its corner at 0, 0.
    pub fn last_grid(&self) -> Option<String> {
        let Figure { side, margin, drawing, caption } = self.0.last()?;
        let (side, edge) = (*side as f64, margin + 0.1);
        let (width, below) = (side + 2.0 * edge, if caption.is_empty() { 0.0 } else { 0.5 });
        let height = (1.8 * width / caption.len().max(1) as f64).min(0.3);
        let caption = text((side / 2.0, side + edge + 0.2), height, "", caption);
        let tall = width + below;
        Some(format!(
            r#"<svg {XMLNS} viewBox="-{edge:.1} -{edge:.1} {width:.1} {tall:.1}" {FONT} text-anchor="middle">
<rect x="-{edge:.1}" y="-{edge:.1}" width="{width:.1}" height="{tall:.1}" fill="white"/>
{drawing}{caption}</svg>
"#
        ))
    }
}

impl fmt::Display for Sheet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (columns, rows) = match self.0.len() {
            _ if self.0.iter().any(|figure| figure.side > MOST_SMALL_ROWS) => (1, 1),
            0 | 1 => (1, 1),
            2 => (1, 2),
            _ => (2, 3),
        };
        let slot_width = (PAGE.0 - 2.0 * MARGIN) / columns as f64;
        let slot_height = (PAGE.1 - 2.0 * MARGIN) / rows as f64;
        let length = slot_width.min(slot_height) - GUTTER;
        let pages = self.0.len().div_ceil(columns * rows).max(1);
        let (width, height) = (PAGE.0, PAGE.1 * pages as f64);
        writeln!(
            f,
            r#"<svg {XMLNS} width="{width}mm" height="{height}mm" viewBox="0 0 {width} {height}" {FONT}>
<rect width="100%" height="100%" fill="white"/>"#
        )?;
        for (index, Figure { side, margin, drawing, caption }) in self.0.iter().enumerate() {
            let (page, row) = (index / columns / rows, index / columns % rows);
            let x = MARGIN + (index % columns) as f64 * slot_width + (slot_width - length) / 2.0;
            let y = page as f64 * PAGE.1 + MARGIN + row as f64 * slot_height + GUTTER * 0.7;
            let (number, scale) = (index + 1, length / (*side as f64 + 2.0 * margin));
            // A letter is about half as wide as it is high.
            let height = (20.0 * length / (caption.len() + 5) as f64).floor().min(35.0) / 10.0;
            writeln!(
                f,
                r#"<g transform="translate({x:.2} {y:.2})">
<text y="-2" font-size="{height}">{number}. {caption}</text>
<g transform="scale({scale:.4}) translate({margin} {margin})" text-anchor="middle">
{drawing}</g></g>"#
            )?;
        }
        writeln!(f, "</svg>")
    }
}

/// Appends a sheet with just this answer.
#[cold]
pub(super) fn append(answer: Value<'_>, symbols: &Symbols, out: &mut Vec<u8>) {
    let mut sheet = Sheet::new();
    sheet.add(None, answer, symbols).expect("a new sheet has room");
    out.extend(sheet.to_string().bytes());
}

/// Draws the windows, the diagonals, the cells, the borders of the regions and the marks.
fn draw_frame(shape: &Shape, marks: &Marks, out: &mut String) -> fmt::Result {
    let [mut shaded, mut diagonals, mut thin, mut thick] = [const { String::new() }; 4];
    let [has_diagonals, has_windows] =
        [Variant::Diagonal, Variant::Windoku].map(|it| shape.has(it));
    for unit in shape.units() {
        let cells: Vec<Cell> = unit.iter().map(|&cell| shape.cell(cell)).collect();
        let (first, last) = (cells[0], cells[cells.len() - 1]);
        let (x, y) = (first.column(), first.row());
        let (width, height) = (last.column().abs_diff(x) + 1, last.row() - y + 1);
        let spans_regions = shape.region_of(unit[0]) != shape.region_of(unit[unit.len() - 1]);
        match shape.size() {
            size if [width, height] == [size; 2] && has_diagonals && last.column() > x => {
                write!(diagonals, "M{x} {y}l{size} {size}")?;
            }
            size if [width, height] == [size; 2] && has_diagonals => {
                write!(diagonals, "M{} {y}l-{size} {size}", x + 1)?;
            }
            size if [width * width, height * height] == [size; 2]
                && spans_regions
                && has_windows =>
            {
                write!(shaded, "M{x} {y}h{width}v{height}h-{width}z")?;
            }
            _ => {}
        }
    }
    // There is no region outside the grid, which is where a row or column before the first wraps to.
    let region = |row, column| shape.drawn_region(Cell::new(row, column));
    for y in 0..=shape.side() {
        for x in 0..=shape.side() {
            let neighbours =
                [('h', region(y.wrapping_sub(1), x)), ('v', region(y, x.wrapping_sub(1)))];
            for (direction, neighbour) in neighbours {
                match region(y, x) {
                    own if own != neighbour => write!(thick, "M{x} {y}{direction}1")?,
                    Some(_) => write!(thin, "M{x} {y}{direction}1")?,
                    None => {}
                }
            }
        }
    }
    let stroke = |colour, width| {
        format!(r#"fill="none" stroke="{colour}" stroke-width="{width}" stroke-linecap="square""#)
    };
    let path = |path: String, style: &str| {
        if path.is_empty() { path } else { format!("<path {style} d=\"{path}\"/>\n") }
    };
    out.extend([
        &*path(shaded, r##"fill="#e4e4e4""##),
        &marks.under,
        &path(diagonals, &stroke("#aaa", 0.03)),
        &path(thin, &stroke("#666", 0.018)),
        &path(thick, &stroke("black", 0.07)),
        &marks.over,
    ]);
    Ok(())
}

/// Draws each cell's digit or else its candidates, which a wholly open cell shows if `marks_all`.
fn draw_digits(puzzle: &Grid, grid: &Grid, marks_all: bool, symbols: &Symbols, out: &mut String) {
    let (shape, size) = (grid.shape(), grid.shape().size());
    let across = (size - 1).isqrt() + 1;
    // Candidates keep clear of any sums and dots.
    let inset = if shape.constraints().is_empty() { 0.08 } else { 0.22 };
    let mut draw = |digit: u8, centre, height, style: &str| {
        *out += &text(centre, height, style, &spelled(|it| symbols.append_digit(digit, it)));
    };
    for (index, &digit) in grid.digits().iter().enumerate() {
        let (cell, mask) = (shape.cell(index), grid.candidates(index));
        let (x, y) = (cell.column() as f64, cell.row() as f64);
        if digit != 0 {
            let is_given = puzzle.digits().get(index) == Some(&digit);
            let style = if is_given { r#"font-weight="bold""# } else { r##"fill="#1c4fa1""## };
            draw(digit, (x + 0.5, y + 0.5), 0.62, style);
        } else if marks_all || mask.count_ones() as usize != size {
            let step = (1.0 - 2.0 * inset) / across as f64;
            let offset = |place: usize| inset + step * (place as f64 + 0.5);
            for bit in (0..size).filter(|bit| mask >> bit & 1 == 1) {
                let centre = (x + offset(bit % across), y + offset(bit / across));
                draw(bit as u8 + 1, centre, 0.9 * step, r##"fill="#444""##);
            }
        }
    }
}

/// Words that are safe for XML, centred on a point.
fn text((x, y): (f64, f64), height: f64, style: &str, words: &str) -> String {
    // Renderers differ on centring a line upright, so its baseline is set by hand.
    let y = y + 0.36 * height;
    format!("<text x=\"{x:.2}\" y=\"{y:.2}\" font-size=\"{height:.2}\" {style}>{words}</text>\n")
}

/// Some written text, made safe for XML.
fn spelled(write: impl FnOnce(&mut Vec<u8>)) -> String {
    let mut text = Vec::new();
    write(&mut text);
    escape(String::from_utf8_lossy(&text).replace(char::is_control, " ")).into_owned()
}
