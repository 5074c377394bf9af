//! Drawing a grid of candidates, with its rows and columns named as the steps name them.

use crate::Shape;
use crate::formats::Symbols;

/// A drawing's frame and column widths, which suit the candidates that it was made for and any
/// that follow from them.
pub(super) struct Layout {
    /// The height and width of the parts between rules. A jigsaw has just one.
    boxes: (usize, usize),
    digits: Vec<String>,
    /// What goes between the candidates of a cell.
    separator: &'static str,
    widths: Vec<usize>,
}

impl Layout {
    pub(super) fn new(shape: &Shape, symbols: &Symbols, candidates: &[u32]) -> Self {
        let size = shape.size();
        let spell = |digit| {
            let mut bytes = Vec::new();
            symbols.append_digit(digit, &mut bytes);
            String::from_utf8_lossy(&bytes).into_owned()
        };
        let digits: Vec<String> = (1..=size as u8).map(spell).collect();
        let separator = if digits.iter().any(|digit| digit.len() > 1) { "," } else { "" };
        let boxes = shape.boxes().unwrap_or((size, size));
        let mut layout = Self { boxes, digits, separator, widths: Vec::new() };
        let width = |column: usize| {
            let cells = candidates[column..].iter().step_by(size);
            let lengths = cells.map(|&mask| layout.spell(mask, |_, text| text.to_owned()).len());
            lengths.fold((column + 1).to_string().len(), usize::max)
        };
        layout.widths = (0..size).map(width).collect();
        layout
    }

    pub(super) fn draw(&self, candidates: &[u32]) -> String {
        self.draw_styled(candidates, |_, _, text| text.to_owned())
    }

    /// Lets `style` dress each candidate, given its cell, its digit and its text, in codes that
    /// take up no room.
    pub(super) fn draw_styled(
        &self,
        candidates: &[u32],
        style: impl Fn(usize, u8, &str) -> String,
    ) -> String {
        let size = self.widths.len();
        let rule = self.line(' ', '+', '-', |_| (String::new(), 0));
        let mut lines = vec![self.line(' ', ' ', ' ', |column| {
            let number = (column + 1).to_string();
            let width = number.len();
            (number, width)
        })];
        for (row, masks) in candidates.chunks(size).enumerate() {
            if row.is_multiple_of(self.boxes.0) {
                lines.push(rule.clone());
            }
            lines.push(self.line(char::from(b'A' + row as u8), '|', ' ', |column| {
                let styled = |digit, text: &str| style(row * size + column, digit, text);
                let width = self.spell(masks[column], |_, text| text.to_owned()).len();
                (self.spell(masks[column], styled), width)
            }));
        }
        lines.push(rule);
        lines.join("\n")
    }

    /// One line of the drawing. `cell` gives a column's text, and how wide that shows.
    fn line(
        &self,
        label: char,
        wall: char,
        fill: char,
        cell: impl Fn(usize) -> (String, usize),
    ) -> String {
        let mut line = format!("{label} ");
        for (column, &width) in self.widths.iter().enumerate() {
            if column.is_multiple_of(self.boxes.1) {
                line.extend([wall, fill]);
            }
            let (text, shown) = cell(column);
            line += &text;
            line.extend(std::iter::repeat_n(fill, 1 + width.saturating_sub(shown)));
        }
        line.push(wall);
        line.trim_end().to_owned()
    }

    fn spell(&self, mask: u32, style: impl Fn(u8, &str) -> String) -> String {
        let present = (1..).zip(&self.digits).filter(|&(digit, _)| mask >> (digit - 1) & 1 == 1);
        let texts: Vec<String> = present.map(|(digit, text)| style(digit, text)).collect();
        if texts.is_empty() { "!".to_owned() } else { texts.join(self.separator) }
    }
}
