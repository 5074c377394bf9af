//! Grids with their rows and columns numbered or lettered.

use super::block::{Block, Rows, is_label, without_label};
use crate::formats::read::classify::line::{Class, is_rule};
use crate::formats::read::notation::{trim, words};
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
    let is_empty_header = top.starts_with('|') && trim(top).is_empty();
    if !is_empty_header && !FIRST_LABELS.into_iter().any(is_ruler) {
        let is_labelled = FIRST_LABELS.into_iter().any(|first| without_label(top, first).is_some());
        return if is_labelled { labelled(start, rows) } else { Ok(None) };
    }
    let mut below = start.below()?;
    let mut ahead = below;
    if ahead.line()?.is_some_and(|line| is_rule(&line.text)) {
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
    let is_last =
        after.line()?.is_none_or(|line| Class::of(&line.text, rows.spelling) != Class::Row);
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
