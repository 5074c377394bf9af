//! Lines that hold no puzzle, and how to tell them from broken ones.

use crate::formats::read::cells::{Spelling, is_blank, is_cell, trim, words};
use crate::formats::read::roles::names_puzzle;

/// What solvers print, and spreadsheets leave, where a grid should be.
const STAND_INS: &[&str] = &[
    "none", "invalid", "timeout", "multiple", "null", "nan", "#n/a", "#num!", "#ref!", "#value!",
    "#name?", "#div/0!",
];

/// Whether a line takes a record's place, and must not be skipped lest later ones move up.
pub(super) fn is_stand_in(text: &str) -> bool {
    STAND_INS.iter().any(|word| text.trim().eq_ignore_ascii_case(word))
}

pub(super) fn is_comment(text: &str) -> bool {
    let text = text.trim();
    let is_puzzle_with_hashes = (text.len() == 81
        || text.len() == 9 && text.matches('#').count() > 1)
        && text.contains(|symbol: char| symbol.is_ascii_digit())
        && text.bytes().all(|byte| byte == b'#' || is_cell(byte));
    let has_marker = ["#", "//", "% ", "```"].iter().any(|marker| text.starts_with(marker));
    has_marker && !is_puzzle_with_hashes && !is_stand_in(text)
}

/// Whether a line has nothing but spaces and separators.
pub(super) fn is_empty(text: &str) -> bool {
    trim(text).is_empty()
}

/// Whether a line is drawn across a grid or between two.
pub(super) fn is_rule(text: &str) -> bool {
    let count = |symbols: &str| text.chars().filter(|&symbol| symbols.contains(symbol)).count();
    let has_symbols = text.contains(|symbol: char| symbol.is_alphanumeric());
    !has_symbols && count("-=+_*~") > count(".")
}

/// Whether a line has the bars, separators or spacing of a sparse row, however few its digits.
fn has_room_for_cells(text: &str) -> bool {
    text.contains('|') || text.matches([',', ';', '\t']).count() >= 3 || text.trim().contains("  ")
}

/// The number of a line that holds nothing else: a count, a size or a puzzle's number.
pub(super) fn number(text: &str) -> Option<u64> {
    let digits = trim(text);
    let is_plain = digits.len() <= 8 && digits.bytes().all(|byte| byte.is_ascii_digit());
    let is_row = digits.len() > 3 && digits.starts_with('0') || has_room_for_cells(text);
    digits.parse().ok().filter(|_| is_plain && !is_row)
}

/// Whether a title is spelled in cells alone, as `12`, `3.`, `9x9` and `2024-12-25` are.
pub(super) fn is_numeric_title(text: &str, size: usize) -> bool {
    const DATES: [&str; 4] = ["9999-99-99", "99.99.9999", "99/99/9999", "9999/99/99"];
    let bare = trim(text);
    let is_short =
        words(bare).count() <= 2 && words(bare).map(str::len).sum::<usize>() < size.min(6);
    let is_label = bare.starts_with(|symbol: char| symbol.is_ascii_digit()) && !bare.contains("..");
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
pub(super) fn is_banner(text: &str) -> bool {
    let is_bar = |piece: &str| piece.len() >= 3 && is_rule(piece);
    let Some((first, rest)) = text.trim().split_once(' ') else { return false };
    let Some((title, last)) = rest.rsplit_once(' ') else { return false };
    let is_title =
        title.contains(char::is_alphabetic) || first.len() > 3 && number(title).is_some();
    is_bar(first) && is_bar(last) && is_title
}

/// Whether a line is meant as cells, however wrongly. In doubt it is, as a title taken for a broken
/// record is reported, and a broken record taken for a title is lost.
pub(super) fn is_mostly_cells(text: &str, spelling: &Spelling) -> bool {
    let (size, length) = (spelling.size(), words(text).map(str::len).sum::<usize>());
    let may_be_lettered = spelling.symbols().is_none()
        && size.is_none_or(|size| size > 9)
        && length >= 12
        && text.contains('.');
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
    (is_mostly || has_spaced_row || words(text).any(|word| is_remnant(word, size)))
        && !is_banner(text)
}

/// Whether a word is what is left of a puzzle or a row, whatever else is on its line.
fn is_remnant(word: &str, size: usize) -> bool {
    let has_digit = word.contains(|symbol| matches!(symbol, '1'..='9'));
    let blanks = word.bytes().filter(|&byte| is_blank(byte)).count();
    let mut strays = word.bytes().filter(|&byte| !is_cell(byte));
    let first_stray = strays.next();
    let is_run = blanks >= 4
        && strays.clone().count() < 2
        && (word.len() >= 24 || word.len() >= 9 && word.contains(".."));
    let has_other_blank = word.len() == size
        && blanks == 0
        && first_stray.is_some()
        && strays.all(|byte| Some(byte) == first_stray);
    has_digit && (is_run || has_other_blank) || word.len().abs_diff(size * size) <= 1 && size >= 9
}

/// Whether prose is of a kind that programs and authors put among puzzles: a heading, a label,
/// markup, or one of qqwing's remarks.
pub(super) fn is_annotation(text: &str) -> bool {
    let text = text.trim();
    let is_heading = words(text).next().is_some_and(names_puzzle)
        && words(text).nth(1).is_some_and(|word| number(word).is_some());
    let is_remark = text.ends_with('.')
        && ["solution", "not possible", "seconds"].iter().any(|word| text.contains(word));
    is_heading
        || is_remark
        || is_banner(text)
        || text.ends_with(':')
        || text.contains(": ")
        || text.starts_with('<')
        || section(text).is_some()
}

/// The name in a line such as `[Puzzle]`.
pub(super) fn section(text: &str) -> Option<&str> {
    let name = text.trim().strip_prefix('[')?.strip_suffix(']')?;
    (name.len() > 1 && name.bytes().all(|byte| byte.is_ascii_alphabetic())).then_some(name)
}
