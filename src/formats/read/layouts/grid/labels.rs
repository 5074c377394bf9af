//! Grids with their rows and columns numbered or lettered.

use super::block::{Block, Rows};
use crate::formats::read::cells::{is_separator, words};
use crate::formats::read::layouts::prose;
use crate::formats::read::source::{Cursor, Step};

/// The first label of a series: numbers from 0 or from 1, or letters.
const FIRST_LABELS: [u8; 3] = [0, 1, b'A'];

/// The grid at the cursor, whose line is `top`, if it has a ruler above it or labels beside it.
pub(super) fn read<'a>(start: Cursor<'a>, top: &str, rows: Rows) -> Step<Option<Block<'a>>> {
    let is_ruler = |first: u8| {
        words(top).zip(first..=u8::MAX).all(|(word, label)| is_label(word, label))
            && words(top).count() == rows.size
    };
    // A Markdown table must have a header, if only an empty one.
    let is_empty_header = top.starts_with('|') && prose::is_empty(top);
    if !is_empty_header && !FIRST_LABELS.into_iter().any(is_ruler) {
        let is_labelled = FIRST_LABELS.into_iter().any(|first| strip(top, first).is_some());
        return if is_labelled { labelled(start, rows) } else { Ok(None) };
    }
    let mut below = start;
    below.line()?;
    let mut ahead = below;
    if ahead.line()?.is_some_and(|line| prose::is_rule(&line.text)) {
        below = ahead;
    } else if is_empty_header {
        return Ok(None);
    }
    if let Some(block) = labelled(below, rows)? {
        return Ok(Some(block));
    }
    // The same line may be the first row of a solved grid. It is a ruler only if exactly one grid
    // follows, with no gap in it or with bars that the line lacks.
    let Some(block) = Rows { is_set_off: true, ..rows }.gather(below)? else { return Ok(None) };
    let is_apart =
        block.gaps.iter().all(|&gap| gap == block.gaps[0]) || block.has_bars && !top.contains('|');
    let mut after = block.end;
    let is_last = after.line()?.is_none_or(|line| !super::is_row(&line.text, rows.spelling));
    Ok((is_apart && is_last).then_some(block))
}

fn labelled<'a>(start: Cursor<'a>, rows: Rows) -> Step<Option<Block<'a>>> {
    for first in FIRST_LABELS {
        if let Some(block) = (Rows { first_label: Some(first), ..rows }).gather(start)? {
            return Ok(Some(block));
        }
    }
    Ok(None)
}

/// A row without its label, which may stand at both ends.
pub(super) fn strip(text: &str, label: u8) -> Option<&str> {
    let text = text.trim_start();
    let text = text.strip_prefix("Row ").or_else(|| text.strip_prefix("row ")).unwrap_or(text);
    let (word, rest) = match text.strip_prefix('"') {
        Some(quoted) => quoted.split_once('"')?,
        None => text.split_at(text.bytes().position(is_separator)?),
    };
    let rest = rest.strip_prefix([',', ';', '\t', ':']).unwrap_or(rest);
    let repeated = rest
        .rfind('|')
        .filter(|&bar| rest[bar + 1..].trim() == word && rest.trim_start().starts_with('|'));
    is_label(word, label).then(|| repeated.map_or(rest, |bar| &rest[..=bar]))
}

fn is_label(word: &str, label: u8) -> bool {
    match word.as_bytes() {
        [letter] if label >= b'A' => letter.eq_ignore_ascii_case(&label),
        _ => word.len() <= 3 && word.trim_start_matches(['r', 'R']).parse() == Ok(label),
    }
}
