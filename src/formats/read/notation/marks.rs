//! Splitting a row, or a whole grid, into its cells.

use super::words::{is_blank, is_separator, trim, words};
use crate::formats::read::fault::{Cause, excerpt};

const OPENERS: [char; 3] = ['[', '{', '('];
const CLOSERS: [char; 3] = [']', '}', ')'];

/// What is written in one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    /// One character: a digit, a blank or a stray, as the alphabet decides.
    Symbol(char),
    /// A number of several characters, such as `16`, `06` or `6.0`.
    Number(u8),
    /// A word for a blank, such as `null`, `-1` or `""`.
    Blank,
    /// Nothing but the room for a cell.
    Space,
    /// Several digits, as a mask.
    Candidates(u32),
    /// Anything else.
    Word,
}

/// The cells of one row, if it has exactly `size`.
pub(crate) fn row(text: &str, size: usize) -> Option<Vec<Mark>> {
    if !text.bytes().any(is_separator) {
        return (text.chars().count() == size).then(|| text.chars().map(Mark::Symbol).collect());
    }
    let text = undressed(text);
    split(text, size, size).or_else(|| (size == 9).then(|| framed(text))?).or_else(|| {
        // A rating or a remark, such as `ED=7.1/1.2`, `SE 7.1` or `7.1`, may follow the last row.
        (text.len() < 200).then_some(text)?.match_indices(['\t', ' ']).find_map(|(at, _)| {
            let (cells, note) = (&text[..at], words(&text[at..]).next()?);
            let is_word = mark(note, size) == Mark::Word;
            let is_name =
                note.starts_with(char::is_alphabetic) && (size <= 9 || text.contains('='));
            let is_rating = is_word || matches!(note.as_bytes(), [b'1'..=b'9', b'.', b'0'..=b'9']);
            (is_word && is_name || is_rating && cells.ends_with(' '))
                .then(|| split(cells, size, size))?
        })
    })
}

/// A row without the comment, assignment, `+` or HTML that a program or page puts around it.
fn undressed(mut text: &str) -> &str {
    if !text.bytes().any(|byte| b"#/<=>+".contains(&byte)) {
        return text;
    }
    for start in [" #", "//", "/*", "<br", "</"] {
        text = text.split(start).next().unwrap_or(text);
    }
    let text = text.strip_suffix(" +").unwrap_or(text);
    let is_name = |name: &str| name.trim_start_matches([' ', '<']).starts_with(char::is_alphabetic);
    match text.split_once(['=', '>']) {
        Some((name, rest)) if is_name(name) => rest,
        _ => text,
    }
}

/// The cells of a whole grid: in one run, in a flat list, or in rows.
pub(crate) fn grid(text: &str, size: usize) -> Result<Vec<Mark>, Cause> {
    let expected = size * size;
    if !text.bytes().any(is_separator) {
        // HoDoKu puts a `+` before each digit that was placed and not given.
        let signs = text.split('+').skip(1).filter(|rest| rest.starts_with(char::is_numeric));
        let found = text.chars().count();
        let has_signs = found == expected + signs.count() && found > expected;
        let cells = text.chars().filter(|&symbol| !has_signs || symbol != '+').map(Mark::Symbol);
        let cells = (has_signs || found == expected).then(|| Vec::from_iter(cells));
        return cells
            .filter(|cells| cells.len() == expected)
            .ok_or(Cause::Cells { expected, found });
    }
    let rows = rows_of(text, size);
    if rows.len() == size {
        let row_cells = |(index, text): (usize, &&str)| {
            let text = text.trim_end_matches('\r');
            row(text, size).ok_or_else(|| Cause::Row {
                row: index + 1,
                line: None,
                expected: size,
                text: excerpt(text),
            })
        };
        return Ok(rows.iter().enumerate().map(row_cells).collect::<Result<Vec<_>, _>>()?.concat());
    }
    if rows.len() > 1
        && (text.contains(CLOSERS) || rows.iter().all(|text| row(text, size).is_some()))
    {
        return Err(Cause::Rows { expected: size, found: rows.len() });
    }
    split(text, expected, size).or_else(|| spaced(text, expected)).ok_or_else(|| {
        let is_list = words(text).count() > 2 * size;
        let found = words(text).map(|word| if is_list { 1 } else { word.chars().count() }).sum();
        if found == expected { Cause::Groups } else { Cause::Cells { expected, found } }
    })
}

/// The size that a text announces on a first line such as `9 9`, and the rows below that.
pub(crate) fn size_line(text: &str) -> Option<(usize, &str)> {
    let (first, rows) = text.split_once('\n').filter(|(first, _)| first.len() < 8)?;
    let size = words(first).next()?.parse().ok().filter(|size| (4..=25).contains(size))?;
    let is_size = words(first).count() <= 2 && words(first).all(|word| word.parse() == Ok(size));
    (is_size && rows.lines().next()?.len() >= size).then_some((size, rows))
}

/// Whether a line is one row of a grid of candidates. With nine characters to each cell, it would
/// otherwise pass for a whole puzzle with spaces between its rows.
pub(crate) fn is_candidate_row(text: &str, size: usize) -> bool {
    let mask = |word| if let Mark::Candidates(mask) = mark(word, size) { Some(mask) } else { None };
    let ascends = |word: &str| word.bytes().filter(u8::is_ascii_digit).is_sorted();
    let candidates =
        words(text).map(|word| mask(word).filter(|_| ascends(word)).map(u32::count_ones));
    words(text).count() == size
        && candidates.sum::<Option<u32>>().is_some_and(|sum| sum > size as u32)
}

/// The innermost lists or the lines of a text, or its pieces if a separator cuts it into `size`.
fn rows_of(text: &str, size: usize) -> Vec<&str> {
    let has_cells = |piece: &&str| {
        piece.contains(|symbol: char| symbol.is_alphanumeric() || ".,".contains(symbol))
    };
    let lists =
        text.split_inclusive(CLOSERS).filter_map(|piece| Some(&piece[piece.rfind(OPENERS)?..]));
    let lists: Vec<&str> = lists.collect();
    if lists.len() > 1 {
        return lists;
    }
    // With dashes for blanks, an empty row looks like a rule.
    if lists.is_empty() && text.lines().count() == size {
        return text.lines().collect();
    }
    let cut_by = |separator| text.split(separator).filter(has_cells).collect::<Vec<_>>();
    let even = [';', '/', '|'].into_iter().map(cut_by).find(|pieces| pieces.len() == size);
    even.unwrap_or_else(|| if lists.is_empty() { cut_by('\n') } else { lists })
}

/// Exactly `count` cells: as fields, as words, or as characters in groups of one length.
fn split(text: &str, count: usize, size: usize) -> Option<Vec<Mark>> {
    let delimits = |separator: &char| text.matches(*separator).count() + 1 >= count;
    if let Some(separator) = [',', ';'].into_iter().find(delimits) {
        return fields(text, separator, count, size);
    }
    if words(text).count() == count {
        return Some(words(text).map(|word| mark(word, size)).collect());
    }
    let length = |word: &str| word.chars().count();
    let group = words(text).next().map_or(0, length);
    // Pairs of digits in a large grid are numbers.
    let is_grouped = words(text).all(|word| length(word) == group) && (size <= 9 || group != 2);
    if is_grouped && group * words(text).count() == count {
        return Some(words(text).flat_map(str::chars).map(Mark::Symbol).collect());
    }
    ['\t', '|']
        .into_iter()
        .filter(delimits)
        .find_map(|separator| fields(text, separator, count, size))
}

/// Cells between separators, where an empty field is a blank.
fn fields(text: &str, separator: char, count: usize, size: usize) -> Option<Vec<Mark>> {
    let list = text.rsplit_once(OPENERS).and_then(|(_, rest)| Some(rest.split_once(CLOSERS)?.0));
    let list = list.filter(|list| list.contains(separator));
    let text = match list {
        // Cells outside the list would be lost.
        Some(list) if text.matches(separator).count() > list.matches(separator).count() + 1 => {
            return None;
        }
        Some(list) => list.trim_end().trim_end_matches(separator),
        None if separator == '|' => match text.matches('|').count() {
            bars if bars == count + 1 => {
                text.split_once('|').filter(|(outside, _)| trim(outside).is_empty())?.1
            }
            bars if bars + 1 == count => text,
            _ => return None,
        },
        None => text,
    };
    let cell = |field: &str| match trim(field) {
        "" if list.is_some() => Mark::Blank,
        "" => Mark::Space,
        word => mark(word, size),
    };
    let mut cells: Vec<Mark> = text.split(separator).map(cell).collect();
    // A sheet is as wide as its widest row, which may be a title.
    let fits = cells.get(count..)?.iter().all(|&surplus| surplus == Mark::Space);
    cells.truncate(count);
    let share = |mark| cells.iter().filter(|&&cell| cell == mark).count();
    let is_prose = 2 * share(Mark::Word) > count - share(Mark::Space);
    (fits && !is_prose).then_some(cells)
}

/// A 9x9's row with bars between its boxes and spaces for blanks, where a digit's place says which
/// cell it is. Other sizes are not read so, as a spaced row would pass for one of twice the size.
fn framed(text: &str) -> Option<Vec<Mark>> {
    let pieces: Vec<&str> = text.split('|').collect();
    let width =
        pieces.get(1).map(|piece| piece.len()).filter(|&width| width >= 3 && text.is_ascii())?;
    // Without an outer frame, the boxes at the ends may have lost or gained spaces.
    let first = format!("{:>width$}", pieces[0].trim_start());
    let boxes = match pieces[..] {
        [_, middle, last] => [&*first, middle, last.trim_end()],
        [left, a, b, c, right]
            if trim(left).is_empty()
                && trim(right).is_empty()
                && b.len() == width
                && c.len() == width =>
        {
            [a, b, c]
        }
        _ => return None,
    };
    let pitch = (width + 1) / 3;
    let margin = width - (2 * pitch + 1);
    let mut cells = vec![Mark::Space; 9];
    for (index, piece) in boxes.into_iter().enumerate() {
        for (at, symbol) in piece.char_indices().filter(|&(_, symbol)| symbol != ' ') {
            let is_at = |place: &usize| {
                [margin / 2, margin.div_ceil(2)].contains(&at.wrapping_sub(place * pitch))
            };
            let cell = &mut cells[3 * index + (0..3).find(is_at)?];
            if *cell != Mark::Space || is_blank(symbol as u8) || pitch == 1 && margin > 0 {
                return None;
            }
            *cell = Mark::Symbol(symbol);
        }
    }
    Some(cells)
}

/// One character to a cell, with spaces for blanks.
fn spaced(text: &str, count: usize) -> Option<Vec<Mark>> {
    let cell = |byte| match byte {
        b' ' => Some(Mark::Space),
        b'1'..=b'9' => Some(Mark::Symbol(char::from(byte))),
        _ => None,
    };
    let is_puzzle = count == 81 && text.len() == count && text.trim().contains("  ");
    if is_puzzle && words(text).count() != 9 { text.bytes().map(cell).collect() } else { None }
}

/// What a word means as one cell.
pub(crate) fn mark(word: &str, size: usize) -> Mark {
    let mut symbols = word.chars();
    // SudoCue puts a `u` before a digit that the user placed.
    if let (Some(symbol), None, _) | (Some('u'), Some(symbol @ '1'..='9'), None) =
        (symbols.next(), symbols.next(), symbols.next())
    {
        return Mark::Symbol(symbol);
    }
    if let Some(mask) = candidates(word, size) {
        return Mark::Candidates(mask);
    }
    let names_blank =
        ["null", "none", "nil", "nan", "na"].iter().any(|name| word.eq_ignore_ascii_case(name));
    match word.parse::<f64>() {
        _ if names_blank || word.len() == 2 && word.bytes().all(is_blank) && word != "0." => {
            Mark::Blank
        }
        Ok(0.0 | -1.0) => Mark::Blank,
        Ok(number @ 1.0..=99.0) if number.fract() == 0.0 => Mark::Number(number as u8),
        _ => Mark::Word,
    }
}

/// Different digits in a run, or each digit in its own place among dots.
fn candidates(word: &str, size: usize) -> Option<u32> {
    let has_places = word.len() == size && word.contains('.');
    word.bytes().enumerate().try_fold(0, |mask: u32, (place, byte)| {
        let digit = usize::from(byte.wrapping_sub(b'1'));
        match byte {
            _ if size > 9 => None,
            b'.' if has_places => Some(mask),
            _ if digit >= size || mask >> digit & 1 == 1 || has_places && digit != place => None,
            _ => Some(mask | 1 << digit),
        }
    })
}
