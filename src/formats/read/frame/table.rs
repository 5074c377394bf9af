//! CSV and its kin: one puzzle a row, under a header.

use super::columns::Table;
use super::part::{Context, Header, Part, RecordKind};
use crate::formats::read::classify::line::{self, Class};
use crate::formats::read::fault::Cause;
use crate::formats::read::notation::csv::{self, SEPARATORS};
use crate::formats::read::notation::look::could_be_puzzle;
use crate::formats::read::notation::{Look, Name, Spelling, is_response, marks, trim};
use crate::formats::read::source::{Cursor, Halt, Line, Step, to_ascii};

/// The most rows between a header and the first that shows which column holds puzzles.
const ROWS_AHEAD: usize = 32;

/// Takes a row. Any that has text in it is a record, but for a comment or the header again.
pub(super) fn next<'a>(table: &Table, cursor: &mut Cursor, context: Context) -> Step<Part<'a>> {
    let (line, spelling) = (cursor.line, context.spelling);
    let row = csv::row(cursor, table.separator, spelling)?.ok_or(Halt::Clipped)?;
    let text = to_ascii(row);
    if let Some(part) = between_rows(table, row, spelling) {
        return Ok(part);
    }
    let header = context.heading.trim_ascii_end();
    if !could_be_puzzle(&text) && (row.len() == header.len() || text.contains(char::is_alphabetic))
    {
        let names = |row| {
            let names = Table::new(table.separator, Vec::new()).texts(row).into_iter();
            Vec::from_iter(names.map(|name| name.to_lowercase()))
        };
        let (mut own, mut other) = (names(header), names(row));
        let is_moved = |(index, name): (usize, &String)| {
            Name::of(name) == Name::Puzzle && own.get(index) != Some(name) && own.contains(name)
        };
        let has_moved = other.iter().enumerate().any(is_moved) && !has_number(&other);
        if own == other {
            return Ok(Part::Filler);
        }
        own.sort_unstable();
        other.sort_unstable();
        if own == other && table.is_spread() || has_moved {
            return Err(Cause::SecondHeader.refusal(line).into());
        }
    }
    Ok(Part::record(RecordKind::Row))
}

/// What a line of a table is, if it is no row.
fn between_rows<'a>(table: &Table, row: &[u8], spelling: &Spelling) -> Option<Part<'a>> {
    let text = &*to_ascii(row);
    if line::is_comment(text) {
        // A first field such as `#12` or `//host/path` is data.
        let texts = table.texts(row);
        let is_grid = |text: &String| Look::of(text, spelling).is_grid();
        let is_remnant = |text: &String| text.len() > 8 && line::is_mostly_cells(text, spelling);
        let is_as_wide = texts.len() == table.names.len() && texts.len() > 1;
        let is_id =
            text.starts_with('#') && !text.starts_with("# ") || texts[1..].iter().any(is_remnant);
        let is_row = !is_grid(&texts[0]) && (texts[1..].iter().any(is_grid) || is_id && is_as_wide);
        return (!is_row).then_some(Part::Aside);
    }
    let is_remark =
        line::is_remark(text) && !row.contains(&table.separator) && text.contains("seconds");
    // This is how a table of one column writes a missing value.
    let is_empty = trim(text).is_empty() && (table.names.len() > 1 || text.trim() != "\"\"");
    (is_empty || line::is_rule(text) || is_remark).then_some(Part::Filler)
}

/// Whether a line may be a header, though it looks like cells or a comment.
pub(super) fn is_odd_header(raw: &[u8]) -> bool {
    unnamed(raw).is_some_and(|table| {
        let table = Table::new(table.separator, table.texts(raw));
        table.names[0] == "#" && table.names.iter().any(|name| Name::of(name) == Name::Puzzle)
            || is_series(&table.names)
            || is_numbering(&table.names) && !table.joined().is_ok_and(|table| !table.is_spread())
    })
}

/// Whether names differ as a header's do, and cells don't.
fn is_numbering(names: &[String]) -> bool {
    names.iter().collect::<std::collections::HashSet<_>>().len() > names.len().max(30) / 2
}

/// The table that begins with this row of data, for a column chosen by its position.
pub(super) fn without_header(raw: &[u8]) -> Header {
    let present = SEPARATORS.into_iter().chain([b':']).find(|separator| raw.contains(separator));
    let table = Table::new(present.unwrap_or(b' '), Vec::new());
    let sample = table.texts(raw);
    Header::Table(Table::new(table.separator, vec![String::new(); sample.len()]), sample)
}

/// Moves past the header that begins with this line, if it is one.
pub(super) fn header<'a>(
    cursor: &mut Cursor<'a>,
    Line { start, raw, text }: &Line<'a>,
    spelling: &Spelling,
) -> Step<Option<Header>> {
    let (mut ahead, line) = (*start, start.line);
    if let Some(table) = unnamed(raw)
        && let Some(row) = csv::row(&mut ahead, table.separator, spelling)?
    {
        let table = Table::new(table.separator, table.texts(row));
        let mut table = match table.joined() {
            // So many numbered columns may be a data set's features, beside a puzzle.
            Err(_) if could_be_puzzle(&to_ascii(ahead.peek(usize::MAX)?)) => table,
            joined => joined.map_err(|cause| cause.refusal(line))?,
        };
        let sample = sample(&table, ahead, spelling)?.or(table.is_spread().then(Vec::new));
        if let Some(mut sample) = sample {
            // A first row with a stray field looks the same, but the second then fits the header.
            let fits = |row: &[u8]| table.texts(row).len() == table.names.len();
            if has_row_names(&table.names, &sample, spelling)
                && !csv::row(&mut ahead.below()?, table.separator, spelling)?.is_some_and(fits)
            {
                table.names.insert(0, String::new());
            }
            // The header knows better than a row that does not fit it.
            let named = table.names.iter().position(|name| Name::of(name) == Name::Puzzle);
            if let Some(at) = named.or(table.spread.iter().position(|columns| columns.len() > 1))
                && sample.len() != table.names.len()
                && !sample
                    .iter()
                    .zip(&table.names)
                    .any(|field| is_in_place(field, Name::Puzzle, spelling))
            {
                sample.resize(table.names.len(), String::new());
                sample[at] = ".".repeat(81);
            }
            *cursor = ahead;
            return Ok(Some(Header::Table(table, sample)));
        }
    }
    let (name, wanted) = (trim(text), spelling.options.column.as_ref());
    // `Output` is a title in what solvers print.
    let is_column = holds_responses(name, spelling) && !line::announces_solution(name);
    if wanted.is_some_and(|wanted| name.eq_ignore_ascii_case(wanted))
        || is_column && !text.contains([':', ' '])
    {
        return Ok(Some(Header::Table(Table::new(b',', vec![name.to_owned()]), Vec::new())));
    }
    let is_title = text.contains(':') || name.eq_ignore_ascii_case("sudoku");
    Ok((Name::of(name) == Name::Puzzle && !is_title).then_some(Header::Name))
}

/// A table with the separator that cuts a line into the most fields.
fn unnamed(raw: &[u8]) -> Option<Table> {
    let present = SEPARATORS.into_iter().filter(|separator| raw.contains(separator));
    let separator = present.rev().max_by_key(|&separator| csv::raw_fields(raw, separator).count());
    Some(Table::new(separator?, Vec::new()))
}

/// The row that shows what the columns hold, if their names are a header. Of the lines above the
/// first puzzle, that is the last to name a puzzle column, or else the last as wide.
fn sample(table: &Table, mut ahead: Cursor, spelling: &Spelling) -> Step<Option<Vec<String>>> {
    let names = &table.names[..];
    let wanted = spelling.options.column.as_deref().filter(|name| name.parse::<usize>().is_err());
    let is_wanted = |name: &String| wanted.is_some_and(|wanted| name.eq_ignore_ascii_case(wanted));
    let names_puzzle = |name: &String| Name::of(name) == Name::Puzzle || is_wanted(name);
    let is_known = |name: &String| {
        names_puzzle(name) || Name::of(name) == Name::Solution || holds_responses(name, spelling)
    };
    let is_named = names.iter().any(is_known);
    if !is_named && has_number(names) && !is_series(names) {
        return Ok(None);
    }
    // If no row is readable, the names alone have to do. A row whose puzzle is lost would make the
    // solutions' column pass for the puzzles'.
    let (mut unreadable, mut solved) = (None, None);
    for index in 0..ROWS_AHEAD {
        let Some(row) = csv::row(&mut ahead, table.separator, spelling)? else { break };
        let (text, texts) = (to_ascii(row), table.texts(row));
        let slack = if is_named { names.len() / 2 } else { 0 };
        let is_as_wide = texts.len() > 1 && texts.len().abs_diff(names.len()) <= slack;
        let looks = Vec::from_iter(texts.iter().map(|text| Look::of(text, spelling)));
        let has_grid = looks.iter().any(Look::is_grid);
        let may_be_remains = |(text, look): (&String, &Look)| {
            !look.is_grid() && (line::number(text).is_none() || text.len() >= 5)
        };
        let may_lack_puzzle =
            looks.iter().filter(|look| look.is_grid()).map(Look::is_full).eq([true])
                && texts.iter().zip(&looks).any(may_be_remains);
        let may_lack_separator = index == 0 && is_named && has_grid && texts.len() == 1;
        if between_rows(table, row, spelling).is_some()
            || may_lack_separator && !names.iter().any(is_wanted) && !table.is_spread()
        {
            continue;
        } else if table.check_width(row).is_err() {
            unreadable = unreadable.or(Some(texts));
        } else if is_as_wide && may_lack_puzzle && !names.iter().any(names_puzzle) {
            solved = solved.or(Some(texts));
        } else if has_grid {
            let fits = is_as_wide || table.is_spread() || names.iter().any(is_wanted);
            return Ok(fits.then_some(texts).or(solved));
        } else {
            let is_header = texts.iter().any(is_known) && filled(&texts) > 1;
            let is_fuller = !is_named || filled(&texts) > filled(names);
            let is_sheet =
                marks::row(&text, 9).is_some() && Class::of(&text, spelling) == Class::Row;
            if is_header || is_sheet || is_as_wide && is_fuller && !has_number(&texts) {
                return Ok(solved);
            }
            unreadable =
                unreadable.or(Some(texts).filter(|_| is_as_wide && is_named && filled(names) > 1));
        }
    }
    Ok(solved.or(unreadable))
}

/// Whether a column is known by its name alone, since a response need not look like a grid.
fn holds_responses(name: &str, spelling: &Spelling) -> bool {
    spelling.options.verdicts.is_some() && is_response(name)
}

/// Whether names are the numbers that pandas gives to a few columns, after any index.
fn is_series(names: &[String]) -> bool {
    let numbers = names.strip_prefix(&[String::new()]).unwrap_or(names);
    (1..=3).contains(&numbers.len())
        && numbers.iter().zip(0..).all(|(name, index)| name.parse() == Ok(index))
}

/// Whether rows begin with a number that the header has no field for, as R writes them.
fn has_row_names(names: &[String], sample: &[String], spelling: &Spelling) -> bool {
    let in_place = |texts: &[String]| {
        let count =
            |role| texts.iter().zip(names).filter(|&it| is_in_place(it, role, spelling)).count();
        count(Name::Puzzle) + count(Name::Solution)
    };
    sample.len() == names.len() + 1
        && line::number(&sample[0]).is_some()
        && in_place(&sample[1..]) > in_place(sample)
}

fn is_in_place((text, name): (&String, &String), role: Name, spelling: &Spelling) -> bool {
    Name::of(name) == role && Look::of(text, spelling).is_grid()
}

fn filled(texts: &[String]) -> usize {
    texts.iter().filter(|text| !text.is_empty()).count()
}

fn has_number(texts: &[String]) -> bool {
    texts.iter().any(|text| text.starts_with(|symbol: char| symbol.is_ascii_digit()))
}
