//! Where a damaged list or object ends: at the next record, as in a compiler's panic-mode recovery.

use memchr::memchr3;

use crate::formats::read::classify::value::{Meaning, cells, is_named, is_row, meaning};
use crate::formats::read::notation::look::could_be_puzzle;
use crate::formats::read::notation::value::{Node, Sort, opening, parse_key, pass_filler};
use crate::formats::read::notation::{Name, Spelling};
use crate::formats::read::source::{Cursor, Step, decode};

/// Where the next record is, seen from a damaged value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Next {
    /// In it, as one of its items or deeper.
    Inside(Meaning),
    Beside,
    /// Beyond all the lists that the value is in.
    Outside,
}

/// Whether a list that is no readable grid was closed too soon, since more rows follow it.
pub(super) fn is_torn(
    list: &Node,
    mut ahead: Cursor,
    parent: Option<Sort>,
    spelling: &Spelling,
) -> Step<bool> {
    let is_whole = list.sort != Sort::List || spelling.read(&cells(list, spelling)).is_ok();
    let may_be_row = |byte: u8| byte == b'[' || parent.is_some() && byte.is_ascii_digit();
    if is_whole || !pass_filler(&mut ahead, b']')?.is_some_and(may_be_row) {
        return Ok(false);
    }
    let next = Node::parse(&mut ahead, 0, &[])?;
    Ok(next.raw.len() == 1 || is_row(&next, spelling))
}

/// Whether the value at the start of a line is a line of JSON Lines, in which the `last`
/// record began so, if there was one.
pub(super) fn is_line(mut ahead: Cursor, last: &[u8]) -> Step<bool> {
    let own = ahead.pass_line()?.trim_ascii();
    let may_go_on = own.last().is_some_and(|byte| b",[{(".contains(byte));
    if !last.is_empty() {
        return Ok(!may_go_on || ahead.peek(80)?.starts_with(last));
    }
    let (opening, next) = (opening(own), ahead.peek(80)?);
    Ok(opening.len() > 1 && next.starts_with(opening) || !may_go_on && next.starts_with(b"{\""))
}

/// Moves past the damaged `value` at the cursor. The next record is whole, or begins like the `last`.
pub(super) fn pass_damage(
    cursor: &mut Cursor,
    value: &Node,
    parent: Option<Sort>,
    last: &[u8],
    spelling: &Spelling,
) -> Step<Next> {
    let start = *cursor;
    let is_puzzle = |item: &Node| is_named(item, spelling) && !item.key.ends_with(['s', 'S']);
    let like = if last.is_empty() && value.items.iter().any(is_puzzle) {
        opening(value.raw)
    } else {
        last
    };
    loop {
        cursor.advance_or_finish(memchr3(b',', b'\n', b'\r', cursor.rest()))?;
        let mut next = *cursor;
        next.advance_or_finish(next.rest().iter().position(|byte| !b", \t\r\n".contains(byte)))?;
        let before = next.since(start).trim_ascii_end().last().copied().unwrap_or(b',');
        let Some(first) = next.byte(0)? else {
            return Ok(if b"]};".contains(&before) { Next::Outside } else { Next::Beside });
        };
        let mut ahead = next;
        // Each line of a long comment must not look for a colon at its end.
        let key = if b"[{(#/;)".contains(&first) { None } else { parse_key(&mut ahead)? };
        let mut ahead = if key.is_some() { ahead } else { next };
        let is_outermost = key.is_none() && !b",[{(".contains(&before);
        if key.is_none() && (next.starts_line() || is_outermost) {
            let line = decode(next.peek(200)?);
            if first.is_ascii_alphabetic() || could_be_puzzle(&line) && !line.contains(['"', '\''])
            {
                return Ok(Next::Outside);
            }
        }
        let is_beside = parent.map_or(is_outermost, |sort| key.is_some() == (sort == Sort::Object));
        let may_be_next = match like {
            [] => is_beside || !value.is_scalar(),
            [b'[', _, ..] => is_beside && ahead.rest().starts_with(like),
            [own, ..] => is_beside && ahead.rest().starts_with(&[*own]),
        };
        if may_be_next && key.iter().all(|key| Name::of(key) == Name::Other) {
            let is_alike = like.trim_ascii().len() > 1 && ahead.rest().starts_with(like);
            let other = Node::parse(&mut ahead, 0, &[])?;
            if is_alike
                || other.flaw.is_none()
                    && meaning(&other, parent, false, spelling) == Meaning::Record
            {
                let is_item = key.is_some() == (value.sort == Sort::Object);
                let holder = if is_item { Meaning::Collection } else { Meaning::Wrapper };
                return Ok(if is_beside { Next::Beside } else { Next::Inside(holder) });
            }
        }
        *cursor = next;
    }
}
