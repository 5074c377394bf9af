//! Where a puzzle ends that is written as ISS text, with an item on each line.

use crate::formats::read::fault::Cause;
use crate::formats::read::source::{Cursor, Step, decode};
use crate::formats::setters::iss;

/// So many lines show whether they are one puzzle or a list.
const SAMPLE: usize = 32;

/// Passes over the lines that go on from the `first`, if they are one puzzle with it.
pub(super) fn pass_puzzle(cursor: &mut Cursor, first: &str, is_lone: bool) -> Step<bool> {
    let (mut lines, mut ahead, mut end) = (vec![first.trim().to_owned()], *cursor, *cursor);
    while let Some(line) = ahead.line()? {
        let text = line.text.trim();
        if iss::is_text(text) {
            lines.push(text.to_owned());
            end = ahead;
        } else if !(text.starts_with('#') || text.is_empty() && is_lone) {
            break;
        }
        if lines.len() == SAMPLE && !is_lone && !iss::is_one_puzzle(&lines) {
            return Ok(false);
        }
    }
    let is_one = is_lone || lines.len() >= SAMPLE || iss::is_one_puzzle(&lines);
    *cursor = if is_one { end } else { *cursor };
    Ok(is_one)
}

/// Passes over the rest of a puzzle, if the line above the cursor is a damaged item of it.
pub(super) fn pass_below_damage(cursor: &mut Cursor, item: &str, is_lone: bool) -> Step<bool> {
    let (mut ahead, flag) = (*cursor, iss::broken_flag(item));
    let like = if flag.is_some() { ".Flag" } else { ".Item~R1C1" };
    if flag.is_none() && !iss::is_broken_item(item)
        || cursor.peek(1)? != b"."
        || !pass_puzzle(&mut ahead, like, is_lone)?
    {
        return Ok(false);
    }
    // A name that the text goes on to use is only its title.
    let rest = decode(ahead.since(*cursor)).to_ascii_lowercase();
    let is_damaged = !rest.is_empty() && flag.is_none_or(|name| !rest.contains(&name));
    *cursor = if is_damaged { ahead } else { *cursor };
    Ok(is_damaged)
}

/// Passes over the damaged items at the cursor and those below them, and returns the first fault.
/// Without them, the lines above would be solved as another puzzle.
pub(super) fn pass_damage(cursor: &mut Cursor, is_lone: bool) -> Step<Option<Cause>> {
    let (mut ahead, mut fault) = (*cursor, None);
    while let Some(line) = ahead.line()? {
        let item = line.text.trim();
        let is_plainly_damaged =
            iss::is_broken_item(item) || item.starts_with('.') && iss::broken_flag(item).is_some();
        if !pass_below_damage(&mut ahead, item, is_lone)? && !is_plainly_damaged {
            break;
        }
        (*cursor, fault) = (ahead, fault.or_else(|| Some(Cause::text(item))));
    }
    Ok(fault)
}
