//! What a line of text is, on its own.

use crate::formats::read::notation::look::{LEAST_CELLS, could_be_puzzle};
use crate::formats::read::notation::{Look, Name, Spelling, is_blank, is_cell, marks, trim, words};
use crate::formats::setters;
use crate::sudoku::notation::{self, split_rules};
use crate::sudoku::{Cell, Grid};

/// The kinds of line. A line is of the first kind that fits it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Class {
    /// Nothing, or a comment.
    Blank,
    /// A whole puzzle, or most of one, among any other fields.
    Puzzle,
    /// What a solver says in place of a grid.
    Verdict,
    /// A line that is drawn across a grid or between two.
    Rule,
    /// Only spaces and separators.
    Spacer,
    /// A title that is spelled in cells alone.
    Label,
    /// A row of a grid, good or broken.
    Row,
    /// What is left of a puzzle, or a word in its place.
    Remnant,
    Prose,
}

impl Class {
    pub(crate) fn of(text: &str, spelling: &Spelling) -> Self {
        if text.is_empty() || is_comment(text) {
            return Self::Blank;
        }
        if let Some([cells, ..]) = split_rules(text) {
            return match Self::of(cells, &spelling.unbound()) {
                _ if grid_in(cells, spelling).is_some() => Self::Puzzle,
                Self::Puzzle | Self::Remnant => Self::Puzzle,
                Self::Row | Self::Rule => Self::Row,
                _ if is_torn(text.trim()) || words(text).any(is_dotted) => Self::Remnant,
                _ => Self::Prose,
            };
        }
        let (is_verdict, is_banner) = (spelling.options.is_verdict(text), is_banner(text));
        let size = spelling.size().unwrap_or(9);
        let is_long = || words(text).nth(LEAST_CELLS - 1).is_some();
        let is_whole = || is_long() || words(text).any(|word| word.len() >= LEAST_CELLS);
        let is_cells = || !is_banner && is_mostly_cells(text, spelling);
        let is_broken = || !is_banner && looks(text, spelling).any(|look| look.is_grid());
        let is_plainly_puzzle = !is_verdict && !is_banner && could_be_puzzle(text)
            || fields(text).into_iter().any(setters::recognises);
        match () {
            () if is_plainly_puzzle || grid_in(text, spelling).is_some() => Self::Puzzle,
            () if is_verdict => Self::Verdict,
            () if is_rule(text) => Self::Rule,
            () if trim(text).is_empty() => Self::Spacer,
            () if text.trim_end().ends_with("\"}") => Self::Remnant,
            () if is_numeric_title(text, size) => Self::Label,
            () if is_tagged_value(text) => Self::Prose,
            () if !is_whole() && is_cells() => Self::Row,
            () if is_stand_in(text) || is_cells() || is_broken() => Self::Remnant,
            () if is_torn(text.trim()) => Self::Remnant,
            () => Self::Prose,
        }
    }
}

/// Whether a line is a link that has lost its middle, or the end of a link, of ISS text or of a line
/// of JSON.
fn is_torn(text: &str) -> bool {
    let is_packed =
        text.len() >= 24 && 4 * rarer_case(text) > text.len() && !setters::is_address(text);
    text.starts_with("http") && text.len() > 200
        || is_packed && !text.contains(' ')
        || setters::iss::has_trace(text) && !text.contains(": http")
        || text.trim_end_matches(',').ends_with('}')
            && (text.contains("\":") || text.ends_with("\"}"))
}

/// The number of capitals or of small letters, whichever is less. Base64 has both alike, as no name
/// or path does.
pub(crate) fn rarer_case(text: &str) -> usize {
    let count = |test: fn(&u8) -> bool| text.bytes().filter(test).count();
    count(u8::is_ascii_uppercase).min(count(u8::is_ascii_lowercase))
}

/// The fields of a line that has no header: its words, unless that would cut up a setter's string.
/// Its written rules are none of them.
pub(crate) fn fields(text: &str) -> Vec<&str> {
    if let Some([before, _, after]) = split_rules(text) {
        return [fields(before), fields(after)].concat();
    }
    let pieces = text.split(['\t', ',', ';', '"', ' ']).filter(|piece| !piece.is_empty());
    if setters::recognises(text.trim()) {
        vec![text.trim()]
    } else if text.len() > 20 && pieces.clone().any(setters::recognises) {
        pieces.collect()
    } else {
        words(text).collect()
    }
}

/// The look of a whole line as one grid, with separators between its cells or rows.
pub(crate) fn in_pieces(text: &str, spelling: &Spelling) -> Look {
    let is_row = marks::is_candidate_row(text, spelling.size().unwrap_or(9));
    if is_row { Look::Other } else { Look::of(text, spelling) }
}

fn looks(text: &str, spelling: &Spelling) -> impl Iterator<Item = Look> {
    let whole = std::iter::once_with(|| in_pieces(text, spelling));
    words(text).map(|word| Look::of(word, spelling)).chain(whole)
}

/// The largest readable grid on a line.
pub(crate) fn grid_in(text: &str, spelling: &Spelling) -> Option<Grid> {
    let mut grids = looks(text, spelling).filter_map(|look| look.grid().cloned());
    match spelling.size() {
        Some(_) => grids.next(),
        None => grids.max_by_key(|grid| grid.shape().size()),
    }
}

/// Whether a file's first puzzle may be of its size by accident: as a 9x9 cut short, or as the row
/// of a larger grid. A proper puzzle leaves no doubt. It has no clash, lacks one digit at most, has
/// some digit twice, and has clues enough for one solution, unless they would clash in a 9x9.
pub(crate) fn is_in_doubt(grid: &Grid, spelling: &Spelling) -> bool {
    let size = grid.shape().size();
    if size == 9 || spelling.size().is_some() || grid.digits().iter().any(|&digit| digit > 9) {
        return false;
    }
    let distinct = (1..=size as u8).filter(|digit| grid.digits().contains(digit)).count();
    let has_clues = 4 * grid.clues() >= size * size || clashes_as_classic(grid);
    let is_proper = distinct + 1 >= size && grid.clues() > distinct && has_clues;
    !spelling.options.needs_regions() && grid.clash().is_some() || size < 9 && !is_proper
}

/// Whether a grid's cells can't be the first of a 9x9.
pub(crate) fn clashes_as_classic(grid: &Grid) -> bool {
    let digits = std::array::from_fn(|cell| grid.digits().get(cell).copied().unwrap_or(0));
    Grid::classic(digits).clash().is_some()
}

/// What solvers print, and spreadsheets leave, where a grid should be.
const STAND_INS: &[&str] = &[
    "none", "invalid", "timeout", "multiple", "null", "nan", "#n/a", "#num!", "#ref!", "#value!",
    "#name?", "#div/0!",
];

/// Whether a line takes a record's place, and must not be skipped lest later ones move up.
pub(crate) fn is_stand_in(text: &str) -> bool {
    STAND_INS.iter().any(|word| text.trim().eq_ignore_ascii_case(word))
}

pub(crate) fn is_comment(text: &str) -> bool {
    let text = text.trim();
    let is_puzzle_with_hashes = (text.len() == 81
        || text.len() == 9 && text.matches('#').count() > 1)
        && text.contains(|symbol: char| symbol.is_ascii_digit())
        && text.bytes().all(|byte| byte == b'#' || is_cell(byte));
    let has_marker = ["#", "//", "% ", "```"].iter().any(|marker| text.starts_with(marker));
    has_marker
        && !is_puzzle_with_hashes
        && !is_cut_link(text)
        && !text.split([',', ';', '\t', '|']).take(1).any(is_stand_in)
}

/// Whether a line begins with a puzzle's link that has lost its `https:`.
pub(crate) fn is_cut_link(text: &str) -> bool {
    let Some(rest) = text.strip_prefix("//") else { return false };
    let link = rest.split([' ', '\t', ',', ';', '"']).next().unwrap_or_default();
    let is_host = |host: &str| host.starts_with(char::is_alphabetic) && host.contains('.');
    link.split_once('/').is_some_and(|(host, _)| is_host(host))
        && (setters::is_link(&format!("https://{link}")) || could_be_puzzle(link))
}

/// Whether a line is written rules, with nothing before their first `;`.
pub(crate) fn lacks_cells(text: &str) -> bool {
    text.trim_start().starts_with(';')
        && split_rules(text).is_some()
        && notation::each_rule(text).all(|rule| notation::is_rule(rule, 25))
}

/// Whether a line closes a quote that it does not open.
pub(crate) fn closes_quote(text: &str) -> bool {
    text.trim_end().strip_suffix('"').is_some_and(|rest| !rest.contains('"'))
}

/// Whether prose ends as written rules do.
pub(crate) fn is_end_of_rules(text: &str) -> bool {
    let last = text.trim_end_matches([' ', '"', '\'']).rsplit(' ').take(2);
    last.filter_map(Cell::from_name).count() == 2 || split_rules(text).is_some()
}

pub(crate) fn is_rule(text: &str) -> bool {
    let count = |symbols: &str| text.chars().filter(|&symbol| symbols.contains(symbol)).count();
    !text.contains(char::is_alphanumeric) && count("-=+_*~") > count(".")
}

/// Whether a line is markup around a number or two, such as `<id>7</id>`.
pub(crate) fn is_tagged_value(text: &str) -> bool {
    let digits = text.bytes().filter(u8::is_ascii_digit).count();
    text.trim().starts_with('<') && text.trim().ends_with('>') && (1..=3).contains(&digits)
}

/// Whether a line has the bars, separators or spacing of a sparse row, however few its digits.
fn has_room_for_cells(text: &str) -> bool {
    text.contains('|') || text.matches([',', ';', '\t']).count() >= 3 || text.trim().contains("  ")
}

/// The number of a line that holds nothing else: a count, a size or a puzzle's number.
pub(crate) fn number(text: &str) -> Option<u64> {
    let digits = trim(text);
    let is_plain = digits.len() <= 8 && digits.bytes().all(|byte| byte.is_ascii_digit());
    let is_row = digits.len() > 3 && digits.starts_with('0') || has_room_for_cells(text);
    digits.parse().ok().filter(|_| is_plain && !is_row)
}

/// Whether a title is spelled in cells alone, as `12`, `3.`, `9x9` and `2024-12-25` are.
fn is_numeric_title(text: &str, size: usize) -> bool {
    const DATES: [&str; 4] = ["9999-99-99", "99.99.9999", "99/99/9999", "9999/99/99"];
    let bare = trim(text);
    let is_short =
        words(bare).count() <= 2 && words(bare).map(str::len).sum::<usize>() < size.min(6);
    let is_label = bare.starts_with(|symbol: char| symbol.is_ascii_digit())
        && !bare.contains("..")
        && !bare.contains(" .");
    let blur = |symbol: char| if symbol.is_ascii_digit() { '9' } else { symbol };
    let pattern: String = bare.chars().take(11).map(blur).collect();
    // pandas numbers columns that have no names.
    let is_series = words(bare).zip(0..).all(|(word, index)| word.parse() == Ok(index))
        && matches!(words(bare).count(), 3 | 81..);
    is_short && is_label && !has_room_for_cells(text)
        || is_series
        || DATES.contains(&pattern.trim_end_matches([' ', 'T']))
}

/// Whether a line is a title set between two rules, as `=== Easy ===` is.
fn is_banner(text: &str) -> bool {
    let is_bar = |piece: &str| piece.len() >= 3 && is_rule(piece);
    let Some((first, rest)) = text.trim().split_once(' ') else { return false };
    let Some((title, last)) = rest.rsplit_once(' ') else { return false };
    let is_title =
        title.contains(char::is_alphabetic) || first.len() > 3 && number(title).is_some();
    is_bar(first) && is_bar(last) && is_title
}

/// Whether a line is meant as cells, however wrongly. In doubt it is, as a title taken for a broken
/// record is reported, and a broken record taken for a title is lost.
pub(crate) fn is_mostly_cells(text: &str, spelling: &Spelling) -> bool {
    let (size, length) = (spelling.size(), words(text).map(str::len).sum::<usize>());
    let may_be_lettered = spelling.symbols().is_none()
        && size.is_none_or(|size| size > 9)
        && length >= 12
        && text.matches('.').count() > usize::from(!text.contains(' '));
    let is_cell =
        |byte: u8| spelling.is_cell(byte) || may_be_lettered && matches!(byte, b'A'..=b'P');
    let is_cells =
        |word: &&str| 10 * word.bytes().filter(|&byte| is_cell(byte)).count() >= 7 * word.len();
    let cells: usize = words(text).filter(is_cells).map(str::len).sum();
    let begins_with_word = trim(text).len() > 1
        && trim(text).bytes().take(2).all(|byte| byte.is_ascii_alphabetic() && !is_cell(byte));
    let size = size.unwrap_or(9);
    // One character that is no cell may be the author's own blank.
    let singles = || words(text).filter(|word| word.chars().nth(1).is_none());
    let blank = singles().find(|word| !is_cells(word));
    let has_spaced_row = singles().filter(|word| is_cells(word)).count() >= size
        || singles().count() == words(text).count()
            && singles().filter(|&word| is_cells(&word) || Some(word) == blank).count() >= size;
    let is_mostly = !begins_with_word && cells > 0 && 5 * cells >= 3 * length;
    let is_word = |word: &str| {
        word.len() > 2 && word.bytes().all(|byte| byte.is_ascii_alphabetic()) && !is_cells(&word)
    };
    let is_caption = words(text).any(is_word) && !text.contains("..");
    is_mostly && !is_caption || has_spaced_row || words(text).any(|word| is_remnant(word, size))
}

/// Whether a word is what is left of a puzzle or a row, whatever else is on its line.
fn is_remnant(word: &str, size: usize) -> bool {
    let has_digit = word.contains(|symbol| matches!(symbol, '1'..='9'));
    let blanks = word.bytes().filter(|&byte| is_blank(byte)).count();
    // HoDoKu marks the digits that are no givens.
    let mut strays = word.bytes().filter(|&byte| !is_cell(byte) && byte != b'+');
    let first_stray = strays.next();
    let is_run = blanks >= 4
        && strays.clone().count() < (word.len() / 8).max(2)
        && (word.len() >= 24 || word.len() >= 6 && word.contains(".."));
    let has_other_blank = word.len() == size
        && blanks == 0
        && first_stray.is_some()
        && strays.all(|byte| Some(byte) == first_stray);
    has_digit && (is_run || has_other_blank || is_dotted(word))
        || word.len().abs_diff(size * size) <= 1 && size >= 9
}

/// Whether a word has digits among dots as only a puzzle has, whatever else is stuck to it.
fn is_dotted(word: &str) -> bool {
    word.contains("..") && word.split('.').filter(|it| it.parse::<u64>().is_ok()).count() > 2
}

/// Whether prose is of a kind that programs and authors put among puzzles: a heading, a label,
/// markup, or one of qqwing's remarks.
pub(crate) fn is_annotation(text: &str) -> bool {
    let text = text.trim();
    is_heading(text)
        || is_remark(text)
        || announces_solution(text) && text.len() < 16
        || is_banner(text)
        || text.ends_with(':')
        || text.contains(": ")
        || text.starts_with('<')
        || section(text).is_some()
}

/// Whether a line numbers a puzzle, as `Grid 03` does.
pub(crate) fn is_heading(text: &str) -> bool {
    words(text).next().is_some_and(|word| Name::of(word) == Name::Puzzle)
        && words(text).nth(1).is_some_and(|word| number(word).is_some())
}

/// Whether a line is one of qqwing's sentences.
pub(crate) fn is_remark(text: &str) -> bool {
    text.trim().ends_with('.')
        && ["solution", "not possible", "seconds"].iter().any(|word| text.contains(word))
}

/// Whether words announce a solution, as `Solution 2:`, `Solved grid` and `answer =` do.
pub(crate) fn announces_solution(text: &str) -> bool {
    let is_solution = |word: &str| {
        Name::of(word) == Name::Solution
            || ["solved", "output", "result"].iter().any(|own| word.eq_ignore_ascii_case(own))
    };
    let says_more = text.trim().contains(": ") || text.trim().ends_with('.');
    words(text).take(3).any(is_solution) && !says_more
}

/// Whether a record is mostly filled in, and is announced as a solution, above it or by its first word.
pub(crate) fn is_solution(text: &str, is_announced: bool, spelling: &Spelling) -> bool {
    let is_json =
        text.starts_with(['{', '[']) || text.trim_end().ends_with('}') && text.contains('"');
    let has_label = !is_json && words(text).take(1).any(announces_solution);
    let givens = text.bytes().filter(|&byte| spelling.is_cell(byte) && !is_blank(byte));
    let is_alone = || words(text).filter(|word| Look::of(word, spelling).is_grid()).count() < 2;
    let cells = spelling.size().unwrap_or(9).pow(2);
    (is_announced || has_label) && 4 * givens.count() > 3 * cells && is_alone()
}

/// The name in a line such as `[Puzzle]`.
pub(crate) fn section(text: &str) -> Option<&str> {
    let name = text.trim().strip_prefix('[')?.strip_suffix(']')?;
    (name.len() > 1 && name.bytes().all(|byte| byte.is_ascii_alphabetic())).then_some(name)
}
