//! What the lines above and below a puzzle say about its rules.

use crate::formats::read::classify::line::{closes_quote, lacks_cells};
use crate::formats::read::notation::look::regions;
use crate::formats::read::notation::said::{self, Said};
use crate::formats::read::notation::{Name, trim, words};
use crate::formats::read::source::{Cursor, Step, to_ascii};
use crate::sudoku::notation::{has_cells, is_known, is_rule, split_rules};

/// What the titles so far say. One holds until the next. But one that has another right below it is
/// a heading, and holds until a later title names a kind of puzzle.
#[derive(Default)]
pub(crate) struct Titles {
    heading: Vec<Said>,
    title: Vec<Said>,
    /// The line of a title that names rules and has no record yet.
    pub(crate) unused: Option<u64>,
    has_record: bool,
}

impl Titles {
    pub(crate) fn add(&mut self, line: u64, said: Vec<Said>) {
        let earlier = std::mem::take(&mut self.title);
        let names_rules = said.iter().any(|it| !matches!(it, Said::Doubt(_)));
        if !self.has_record {
            earlier.into_iter().for_each(|said| self.add_lasting(said));
        } else if names_rules {
            self.heading.clear();
        }
        let is_news = |it: &Said| !matches!(it, Said::Kind(term) if term.rule == "classic");
        self.unused = self.unused.or((names_rules && said.iter().any(is_news)).then_some(line));
        (self.title, self.has_record) = (said, false);
    }

    /// Adds what holds from here on, and replaces no title.
    pub(crate) fn add_lasting(&mut self, said: Said) {
        if !self.heading.contains(&said) && self.heading.len() < 64 {
            self.heading.push(said);
        }
    }

    /// What they say of the record that comes next.
    pub(crate) fn said(&self) -> Vec<Said> {
        [&self.heading[..], &self.title].concat()
    }

    pub(crate) fn note_record(&mut self) {
        (self.has_record, self.unused) = (true, None);
    }
}

/// What stands below a puzzle and belongs to it.
#[derive(Default)]
pub(crate) struct Below {
    pub(crate) said: Vec<Said>,
    /// The rows of a jigsaw's layout.
    pub(crate) layout: Option<String>,
}

/// Moves past the written rules or the layout right below a puzzle. Rules that may as well be the
/// next puzzle's are not passed, so that both are refused.
pub(crate) fn below(cursor: &mut Cursor, puzzle: &[u8], is_grid: bool) -> Step<Below> {
    let (mut ahead, mut gap) = (*cursor, 0);
    while let Some(line) = ahead.line()?.filter(|_| gap < 3) {
        let text = line.text.trim();
        let before = split_rules(&format!("\n{text}")).map(|[before, ..]| before.trim().len());
        // Where rules share their puzzle's line, these have lost their own.
        let has_puzzle = before.is_some_and(|length| length > 0)
            || !is_grid && lacks_cells(text) && split_rules(&to_ascii(puzzle)).is_some()
            || closes_quote(text) && puzzle.trim_ascii_end().ends_with(b"\"")
            || words(text).any(|word| word.len() >= 16)
                && !(text.contains("regions") || is_known(text) && has_cells(text, 25))
            || words(text).filter(|word| word.len() == 1).count() >= 16 && !has_cells(text, 25);
        if text.is_empty() || text.starts_with("# ") || text.starts_with("//") {
            gap += 1;
        } else if has_puzzle || text.starts_with(['#', '/', '{', '[']) {
            break;
        } else if gap == 0 && before.is_some() && (text.contains(';') || has_cells(text, 25)) {
            *cursor = ahead;
        } else if let Some((layout, end)) =
            layout(line.start).transpose().filter(|_| is_grid).transpose()?
        {
            *cursor = end;
            return Ok(Below { said: Vec::new(), layout: Some(layout) });
        } else {
            let (said, first) = (said::by_title(text), said::first_word(text));
            let is_list = Name::of(&first).is_rule() && first.ends_with(['s', 'S']);
            let is_last = |ahead: Cursor| -> Step<bool> {
                Ok(ahead.byte(0)?.is_none() || gap == 0 && ahead.peek(1)?.is_empty())
            };
            let is_ours = !said.is_empty()
                && (is_list
                    || has_cells(text, 25)
                    || gap == 0
                        && is_rule(text, 25)
                        && !text.contains(char::is_numeric)
                        && !text.to_lowercase().contains("sudoku")
                    || is_last(ahead)?);
            return Ok(Below { said: if is_ours { said } else { Vec::new() }, layout: None });
        }
    }
    Ok(Below::default())
}

/// The layout whose first row is at the cursor, and its end.
fn layout(start: Cursor) -> Step<Option<(String, Cursor)>> {
    let (mut end, top) = (start, to_ascii(start.peek(100)?));
    let labels = Vec::from_iter(words(trim(&top)).flat_map(str::chars));
    let is_row = (4..=25).contains(&labels.len())
        && labels.iter().all(char::is_ascii_alphanumeric)
        && labels.windows(2).any(|pair| pair[0] == pair[1]);
    for _ in labels.iter().filter(|_| is_row) {
        end.line()?;
    }
    let text = to_ascii(end.since(start));
    // A puzzle with zeros for blanks has too many of one label.
    Ok(regions(&text).map(|_| (text.into_owned(), end)))
}
