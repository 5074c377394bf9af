//! Cutting free text into runs of cells, which may be the rows of a grid or all of one.

use std::mem::take;

use crate::formats::Symbols;

/// HTML that may stand between the cells of a row.
const TAGS: &[&str] = &["td", "th", "tr", "br", "b", "strong"];
/// Digits listed under these words are no row: nine columns in turn would read as another grid.
const OTHER_UNITS: &[&str] = &["col", "column", "box", "block", "subgrid", "square"];

/// Cells on one line, with nothing but punctuation between them.
pub(super) struct Run {
    /// 0 is a blank. A digit may be too large for the grid.
    pub(super) cells: Vec<u8>,
    /// How many words lead up to it on its line. The rows of one grid agree in this.
    pub(super) words: usize,
    pub(super) gap: Gap,
}

/// What lies between a run and the one before.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gap {
    #[default]
    None,
    /// An empty line or a ruled one, as between two bands.
    Space,
    /// A line of prose, or a fence.
    Prose,
}

/// The cell that each character stands for, in a grid of one size.
pub(super) struct Alphabet {
    cells: [Option<u8>; 128],
    size: usize,
}

impl Alphabet {
    pub(super) fn new(symbols: &Symbols, size: usize) -> Self {
        let (mut cells, mut symbol) = ([None; 128], Vec::new());
        b"0._?*-xX".iter().for_each(|&blank| cells[usize::from(blank)] = Some(0));
        if symbols.size().is_none() {
            (1..=9).for_each(|digit| cells[usize::from(b'0' + digit)] = Some(digit));
        }
        for digit in 1..=size as u8 {
            symbol.clear();
            symbols.append_digit(digit, &mut symbol);
            if let [own] = symbol[..] {
                cells[usize::from(own.to_ascii_lowercase())] = Some(digit);
                cells[usize::from(own.to_ascii_uppercase())] = Some(digit);
            }
        }
        Self { cells, size }
    }

    /// A cell for each character, if all are cells.
    pub(super) fn spell(&self, text: &str) -> Option<Vec<u8>> {
        text.bytes().map(|byte| *self.cells.get(usize::from(byte))?).collect()
    }

    /// The cells of a word, unless it is prose.
    fn read(&self, word: &str) -> Option<Vec<u8>> {
        match word.parse::<u8>() {
            Ok(number) if word.len() == 2 && (10..=self.size).contains(&number.into()) => {
                Some(vec![number])
            }
            // As in `9x9`.
            _ if word.contains(['x', 'X']) && (2..self.size).contains(&word.len()) => None,
            _ => self.spell(word),
        }
    }

    /// The runs of a text, in order.
    pub(super) fn runs(&self, text: &str) -> Vec<Run> {
        let (mut runs, mut gap) = (Vec::new(), Gap::None);
        for text in text.lines().flat_map(|line| line.split('\r')) {
            let (mut own, otherwise) = Line::cut(text, self);
            gap = match own.first_mut() {
                Some(first) => {
                    first.gap = gap;
                    Gap::None
                }
                None => gap.max(otherwise),
            };
            runs.append(&mut own);
        }
        runs
    }
}

/// A line that is being cut into runs.
#[derive(Default)]
struct Line<'a> {
    size: usize,
    runs: Vec<Run>,
    /// Runs too short to be taken for rows, unless they are all that the line holds.
    scraps: Vec<u8>,
    cells: Vec<u8>,
    /// The prose since the last run, without any numbers at the ends of its words.
    words: Vec<&'a str>,
    /// Whether the last word was `row`, so that a number or a letter now is a label.
    follows_row: bool,
}

impl<'a> Line<'a> {
    /// The line's runs, and the gap that it makes if it has none.
    fn cut(text: &'a str, alphabet: &Alphabet) -> (Vec<Run>, Gap) {
        let is_in_word = |symbol: char| symbol.is_alphanumeric() || "._?".contains(symbol);
        let (mut line, mut rest) = (Self { size: alphabet.size, ..Self::default() }, text);
        while let Some(start) = rest.find(is_in_word) {
            let (marks, tail) = rest.split_at(start);
            let mut length = tail.find(|symbol| !is_in_word(symbol)).unwrap_or(tail.len());
            if marks.contains([':', '=', '(', ')']) {
                line.end_run();
            }
            if marks.ends_with('\\') && tail.starts_with(|it: char| it.is_ascii_alphabetic()) {
                // A command of LaTeX, or an escaped line end.
                length = tail.find(|it: char| !it.is_ascii_alphabetic()).unwrap_or(length);
            } else {
                line.add(marks, &tail[..length], alphabet);
            }
            rest = &tail[length..];
        }
        line.end_run();
        let Self { mut runs, scraps, words, .. } = line;
        if runs.is_empty() && words.is_empty() && !scraps.is_empty() {
            runs.push(Run { cells: scraps, words: 0, gap: Gap::None });
        }
        let is_prose = !words.iter().all(|word| is_row(word)) || text.contains("```");
        (runs, if is_prose { Gap::Prose } else { Gap::Space })
    }

    /// Adds a word, which follows these marks.
    fn add(&mut self, marks: &str, word: &'a str, alphabet: &Alphabet) {
        let body = word.trim_end_matches(['.', '?']);
        let is_name = body.len() == 1 || body.len() == 2 && body.parse::<u8>().is_ok();
        let is_label = take(&mut self.follows_row) && marks == " " && is_name;
        if is_label || marks.ends_with(['<', '/']) && TAGS.contains(&word) {
            return;
        } else if word == "1" && marks.ends_with('-') && marks.contains([',', '[']) {
            return self.cells.push(0);
        }
        let Some(cells) = alphabet.read(body) else {
            self.end_run();
            self.follows_row = is_row(word);
            let stem = body.trim_end_matches(|it: char| !it.is_alphabetic());
            return self.words.push(if stem == "C" && stem != body { "column" } else { stem });
        };
        // A full stop may follow a bracket or other markup.
        let is_apart = marks.is_empty() || marks.contains([' ', '\t', ',', '|', '&', '[']);
        if body.is_empty()
            && !is_apart
            && self.cells.len() >= self.size
            && self.cells.len().is_multiple_of(self.size)
        {
            return self.end_run();
        }
        let is_long = word.len() >= self.size;
        if is_long {
            self.end_run();
        }
        self.cells.extend(&cells);
        // Dots are blanks, unless they follow a row's last cell or the number of a list's item.
        let dots = word.len() - body.len();
        let is_stop = !body.is_empty()
            && (1..=3).contains(&dots)
            && (self.cells.len().is_multiple_of(self.size) || dots == 1 && cells.len() == 1);
        if !is_stop {
            self.cells.resize(self.cells.len() + dots, 0);
        }
        if is_stop || is_long {
            self.end_run();
        }
    }

    fn end_run(&mut self) {
        let (mut cells, size) = (take(&mut self.cells), self.size);
        let is_among = |word: &str, names: &[&str]| names.contains(&&*word.to_ascii_lowercase());
        // Dots alone are an ellipsis or a frame, unless they make whole rows.
        if cells.iter().all(|&cell| cell == 0) && cells.len() > 1 && cells.len() % size != 0 {
            return;
        } else if 2 * cells.len() <= size {
            return self.scraps.append(&mut cells);
        }
        let is_no_row = self.words.last() == Some(&"regions")
            || cells.len() <= size + 1 && self.words.iter().any(|it| is_among(it, OTHER_UNITS));
        let words = take(&mut self.words).len();
        self.runs.extend((!is_no_row).then_some(Run { cells, words, gap: Gap::None }));
    }
}

fn is_row(word: &str) -> bool {
    word.eq_ignore_ascii_case("row")
}
