//! Which values are records, and which only hold some.

use std::borrow::Cow;

use super::value::{Flaw, Sort, Value};
use crate::formats::read::cells::marks::{self, Mark};
use crate::formats::read::cells::{Reading, Spelling, is_separator, words};
use crate::formats::read::fault::Cause;
use crate::formats::read::roles::{Look, Roles, names_puzzle, names_solution};

/// The most items in a list that can be a row: the widest, and a few too many.
pub(super) const WIDEST_ROW: usize = 30;

pub(super) enum Meaning {
    Record(Result<Reading, Cause>),
    /// A value with records inside. All its items are meant as such, or only those that have a grid.
    Holder {
        is_all_records: bool,
    },
    Other,
}

/// What a value is, in a parent of the given sort.
pub(super) fn meaning(value: &Value, parent: Option<Sort>, spelling: &Spelling) -> Meaning {
    let is_clipped = value.flaw == Some(Flaw::Clipped);
    if lists_puzzles(value, spelling) && !is_clipped {
        return Meaning::Holder { is_all_records: false };
    }
    if let Some(reading) = usual_object(value, spelling) {
        return Meaning::Record(Ok(reading));
    }
    if value.is_scalar() {
        return match Look::of(&grid_text(value, spelling), spelling) {
            Look::Other => Meaning::Other,
            look => Meaning::Record(look.into_reading()),
        };
    }
    if !is_clipped && is_grid(value, spelling) {
        return Meaning::Record(spelling.read(&rows_text(value)));
    }
    let texts: Vec<Cow<str>> =
        value.items.iter().take(WIDEST_ROW).map(|item| grid_text(item, spelling)).collect();
    let looks = Look::of_all(&Vec::from_iter(texts.iter().map(|text| &**text)), spelling);
    let unsolved = looks.iter().filter(|look| look.is_grid() && !look.is_full()).count();
    let is_named = |item: &Value| {
        names_puzzle(&item.key)
            || spelling
                .options
                .column
                .as_ref()
                .is_some_and(|wanted| item.key.eq_ignore_ascii_case(wanted))
    };
    let has_holder = || {
        let is_holder = |item: &&Value| {
            !item.is_scalar() && !names_solution(&item.key) && !is_grid(item, spelling)
        };
        value.items.iter().filter(is_holder).any(|item| holds_grid(item, spelling))
    };
    let is_record = match value.sort {
        _ if is_clipped => false,
        // A row of a table, such as [id, puzzle, solution].
        Sort::List => {
            parent == Some(Sort::List) && unsolved == 1 && value.items.len() < 9 && !has_holder()
        }
        _ if value
            .items
            .iter()
            .zip(&looks)
            .any(|(item, look)| is_named(item) && look.is_grid()) =>
        {
            true
        }
        _ if is_map(value, parent, unsolved) || has_holder() => false,
        _ => value.items.iter().any(|item| {
            is_named(item)
                && (parent != Some(Sort::Object)
                    || item.key == "puzzle" && item.sort == Sort::String)
                || holds_grid(item, spelling)
        }),
    };
    if is_record {
        let read = |roles: Roles| spelling.read(&grid_text(&value.items[roles.puzzle], spelling));
        Meaning::Record(roles(value, spelling).and_then(read))
    } else if value.sort == Sort::List && holds_grid(value, spelling)
        || is_map(value, parent, unsolved)
    {
        Meaning::Holder { is_all_records: true }
    } else if is_clipped || holds_grid(value, spelling) {
        Meaning::Holder { is_all_records: false }
    } else {
        Meaning::Other
    }
}

/// The roles of a record's items.
pub(crate) fn roles(value: &Value, spelling: &Spelling) -> Result<Roles, Cause> {
    let names: Vec<&str> = value.items.iter().map(|item| &*item.key).collect();
    let texts: Vec<Cow<str>> = value.items.iter().map(|item| grid_text(item, spelling)).collect();
    Roles::assign(&names, &Vec::from_iter(texts.iter().map(|text| &**text)), spelling)
}

/// The puzzle of an object such as `{"id": 1, "puzzle": "..."}`, which needs no weighing up.
fn usual_object(value: &Value, spelling: &Spelling) -> Option<Reading> {
    let item = value.items.iter().find(|item| item.key == "puzzle")?;
    let is_usual =
        spelling.options.column.is_none() && spelling.is_settled() && value.flaw.is_none();
    is_usual.then(|| spelling.read(&grid_text(item, spelling)).ok())?
}

/// Whether an object has a list such as `"puzzles": [...]`, which a grid beside it must not hide.
fn lists_puzzles(value: &Value, spelling: &Spelling) -> bool {
    let is_list = |item: &&Value| {
        item.sort == Sort::List && item.key.ends_with(['s', 'S']) && names_puzzle(&item.key)
    };
    let mut lists = value.items.iter().filter(is_list);
    spelling.options.column.is_none()
        && lists.any(|list| !is_grid(list, spelling) && holds_grid(list, spelling))
}

/// Whether an object maps ids to puzzles.
fn is_map(value: &Value, parent: Option<Sort>, unsolved: usize) -> bool {
    let is_numbered = value.items.iter().all(|item| item.key.parse::<u64>().is_ok());
    value.sort == Sort::Object
        && (unsolved > 2
            || unsolved > 0 && is_numbered
            || unsolved > 1 && parent == Some(Sort::Object))
}

fn holds_grid(value: &Value, spelling: &Spelling) -> bool {
    if value.is_scalar() {
        return Look::of(&grid_text(value, spelling), spelling).is_grid();
    }
    is_grid(value, spelling) || value.items.iter().any(|item| holds_grid(item, spelling))
}

/// The text in which to look for a grid: none if the value holds other things.
pub(crate) fn grid_text<'a>(value: &Value<'a>, spelling: &Spelling) -> Cow<'a, str> {
    match value.sort {
        Sort::Atom | Sort::String => value.plain_text(),
        _ if is_grid(value, spelling) => rows_text(value).into(),
        _ => "".into(),
    }
}

/// A list of cells or rows in a plain form, without its comments and calls.
fn rows_text(value: &Value) -> String {
    let rows =
        if value.items.iter().all(is_cell) { std::slice::from_ref(value) } else { &value.items };
    // Nearly always each cell is one character, and the cells need nothing between them.
    let symbol = |cell: &Value| match *cell.raw {
        [symbol] | [b'"' | b'\'', symbol, _] if cell.is_scalar() && !is_separator(symbol) => {
            Some(char::from(symbol))
        }
        _ => None,
    };
    let row = |row: &Value| {
        let cells = if row.is_scalar() {
            Some(row.plain_text().into())
        } else {
            row.items.iter().map(symbol).collect()
        };
        cells.unwrap_or_else(|| {
            Vec::from_iter(row.items.iter().map(|cell| format!("'{}'", cell.plain_text())))
                .join(",")
        })
    };
    let rows: Vec<String> = rows.iter().map(row).collect();
    let is_square =
        rows.iter().all(|row| row.len() == rows.len() && !row.bytes().any(is_separator));
    if is_square { rows.concat() } else { format!("[{}]", rows.join("][")) }
}

fn is_cell(value: &Value) -> bool {
    value.is_scalar() && value.raw.len() <= 8
}

/// Whether a list is meant as one grid: of cells, or of rows as lists or strings.
pub(crate) fn is_grid(value: &Value, spelling: &Spelling) -> bool {
    let is_number = |item: &&Value| {
        item.raw.len() == 1
            || words(&item.plain_text()).all(|word| marks::mark(word, 25) != Mark::Word)
    };
    let are_cells = |items: &[Value]| {
        items.len() >= 4
            && items.iter().all(|item| item.is_scalar() && item.raw.len() < 12)
            && 2 * items.iter().filter(is_number).count() > items.len()
    };
    let is_row = |row: &&Value| match row.sort {
        Sort::Atom | Sort::String => {
            let (text, is_cell) = (row.plain_text(), |byte: &u8| {
                spelling.is_cell(*byte) || byte.is_ascii_uppercase()
            });
            let cells = text.bytes().filter(is_cell).count();
            (4..=WIDEST_ROW).contains(&cells)
                && 5 * cells >= 4 * words(&text).map(str::len).sum::<usize>()
        }
        _ => row.sort == Sort::List && row.items.len() <= WIDEST_ROW && are_cells(&row.items),
    };
    let items = &value.items[..];
    if value.sort != Sort::List || items.len() < 2 || items.len() > 25 * 25 + 25 {
        return false;
    }
    if items.iter().all(is_cell) && items.len() >= 12 {
        return are_cells(items);
    }
    if 2 * items.iter().filter(is_row).count() <= items.len() {
        return false;
    }
    // Sixteen cells are a row of a 16x16, or a whole 4x4.
    let first = &items[0];
    let is_whole = spelling.size().is_none_or(|size| size <= 5)
        && spelling
            .read(&if first.is_scalar() { first.plain_text() } else { rows_text(first).into() })
            .is_ok();
    let is_large = |whole: Reading| whole.grid.digits().iter().any(|&digit| digit > 4);
    !is_whole || spelling.read(&rows_text(value)).is_ok_and(is_large)
}
