//! Which nested values are records, and which only hold some.

use std::borrow::Cow;
use std::iter;

use super::line::is_mostly_cells;
use crate::formats::read::fault::Cause;
use crate::formats::read::notation::look::{could_be_puzzle, is_damaged_puzzle};
use crate::formats::read::notation::marks::{self, Mark};
use crate::formats::read::notation::value::{Flaw, Node, Sort};
use crate::formats::read::notation::{Look, Name, Spelling, is_separator, stem, words};
use crate::formats::read::source::plain;
use crate::formats::setters;
use crate::sudoku::{Grid, Shape};

/// The most items in a list that can be a row: the widest, and a few too many.
pub(crate) const WIDEST_ROW: usize = 30;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Meaning {
    Record,
    /// A list or object whose items are meant as records.
    Collection,
    /// One that has records somewhere among other things.
    Wrapper,
    Other,
}

impl Meaning {
    pub(crate) fn is_holder(self) -> bool {
        matches!(self, Self::Collection | Self::Wrapper)
    }
}

/// What a value is, in a parent of the given sort, where it may follow a record like itself.
pub(crate) fn meaning(
    value: &Node,
    parent: Option<Sort>,
    follows_record: bool,
    spelling: &Spelling,
) -> Meaning {
    let is_clipped = value.flaw == Some(Flaw::Clipped);
    if !is_clipped && is_grid(value, spelling) || is_f_puzzle(value) {
        return Meaning::Record;
    }
    // A sample will do, and in an object, short members are only details.
    let is_telling = |item: &&Node| value.sort != Sort::Object || item.raw.len() > 8;
    let items = Vec::from_iter(value.items.iter().filter(is_telling).take(WIDEST_ROW));
    let texts = Vec::from_iter(items.iter().map(|item| cells(item, spelling)));
    let mut looks = Look::of_all(&Vec::from_iter(texts.iter().map(|text| &**text)), spelling);
    let holds_grid = |value| grids(value, spelling).next().is_some();
    let is_holder = |item| is_apart(item) && !is_grid(item, spelling) && holds_grid(item);
    let has_holder = || value.items.iter().any(|item| !item.is_scalar() && is_holder(item));
    if value.sort != Sort::Object {
        // A row of a table, such as [id, puzzle, solution].
        let unsolved = looks.iter().filter(|look| look.is_unsolved()).count();
        let has_id = items.first().is_some_and(|id| id.sort == Sort::Atom && id.raw != b"null");
        let has_rows = items.first().is_some_and(|row| !row.is_scalar() && is_row(row, spelling));
        let is_pair = matches!(&looks[..], [own, other] if !are_unrelated(own, other))
            && parent.is_some()
            && !is_named(value, spelling);
        let is_row = unsolved == 1 && (parent == Some(Sort::List) || is_pair)
            || unsolved <= 1 && parent != Some(Sort::Object) && (has_id || follows_record);
        return match holds_grid(value) {
            false if is_clipped => Meaning::Wrapper,
            false => Meaning::Other,
            true if value.is_scalar()
                || is_row && items.len() < 9 && !has_rows && !has_holder() =>
            {
                Meaning::Record
            }
            // Its rows have run together.
            true if has_rows && matches!(value.flaw, Some(Flaw::Syntax(_))) => Meaning::Record,
            true => Meaning::Collection,
        };
    }
    for (item, look) in iter::zip(&items, &mut looks) {
        let is_square = item.items.iter().all(|row| row.items.len() == item.items.len());
        if !is_apart(item) {
            *look = Look::Other;
        } else if !look.is_grid() && is_square && is_grid(item, spelling) {
            *look = Look::Broken(Cause::Missing);
        }
    }
    let is_damaged = |text: &str| is_damaged_puzzle(text, spelling);
    let damaged =
        iter::zip(&items, &texts).filter(|(item, text)| is_apart(item) && is_damaged(text));
    let damaged = damaged.count();
    let members =
        Vec::from_iter(iter::zip(items.iter().copied(), &looks).filter(|(_, look)| look.is_grid()));
    let named = members.iter().position(|(item, _)| is_named(item, spelling));
    if named.is_some() && follows_record && parent.is_none() {
        return Meaning::Record;
    }
    // A grid beside a list such as "puzzles" must not hide it, unless that holds its later states.
    let is_other = |grid| {
        let look = Look::of(&cells(grid, spelling), spelling);
        named.is_none_or(|named| are_unrelated(members[named].1, &look))
    };
    let is_list = |item: &&Node| item.sort == Sort::List && item.key.ends_with(['s', 'S']);
    let mut lists =
        value.items.iter().filter(is_list).filter(|_| spelling.options.column.is_none());
    if lists.any(|it| is_named(it, spelling) && is_holder(it) && grids(it, spelling).any(is_other))
    {
        return Meaning::Wrapper;
    }
    let has_puzzle = |item: &Node| {
        let is_due = follows_record && parent != Some(Sort::Object) && item.is_scalar();
        is_named(item, spelling) && (is_due || is_remnant(item, spelling))
    };
    let is_caged = |item: &Node| item.sort == Sort::List && item.key.eq_ignore_ascii_case("cages");
    let is_record = named.is_some()
        || value.items.iter().any(has_puzzle)
        || members.is_empty() && value.items.iter().any(is_caged) && !has_holder();
    let readable = members.iter().filter(|(_, look)| matches!(look, Look::Open(_))).count();
    let is_line = parent == Some(Sort::List) || parent.is_none() && !value.raw.contains(&b'\n');
    let is_chosen = named.is_some() && spelling.options.column.is_some();
    // Among answers, two grids on a line are a prediction and its label.
    let has_answers = follows_record || spelling.options.verdicts.is_some() && members.len() == 2;
    if !is_chosen && are_numbered(&members, named, parent)
        || items.iter().any(|item| could_be_puzzle(&item.key))
        || !is_record && !follows_record && damaged > 0 && damaged + readable > 1
        || !is_record && are_several(&members, is_line, has_answers)
    {
        Meaning::Collection
    } else if is_record || buried_puzzle(value, spelling).is_some() {
        Meaning::Record
    } else if is_clipped || has_holder() {
        let records = items.iter().filter(|item| item.sort == Sort::Object && is_holder(item));
        if records.count() > 1 { Meaning::Collection } else { Meaning::Wrapper }
    } else if value.items.iter().any(|item| {
        let is_due = parent != Some(Sort::Object) || item.key == "puzzle";
        is_named(item, spelling) && is_due || holds_grid(item)
    }) {
        Meaning::Record
    } else {
        Meaning::Other
    }
}

/// Whether an object's grids have keys such as `0` and `1`, or `board`, `board2` and `hard_board`.
fn are_numbered(members: &[(&Node, &Look)], named: Option<usize>, parent: Option<Sort>) -> bool {
    let Some(&(first, own)) = members.get(named.unwrap_or(0)) else { return false };
    let has_number = first.key.contains(|symbol: char| symbol.is_ascii_digit());
    let mut others = members.iter().filter(|&&(item, _)| !std::ptr::eq(item, first));
    members.iter().all(|(item, _)| item.key.parse::<u64>().is_ok())
        || others.any(|(item, look)| {
            let is_like = has_number && own.is_full() == look.is_full() || are_unrelated(own, look);
            let is_kin = named.is_some() && parent.is_none() && look.is_unsolved();
            is_like && stem(&item.key) == stem(&first.key)
                || is_like && is_kin && item.key.to_lowercase().contains(&*first.key)
        })
}

/// Whether an object's grids are too many, or too unlike, to be one puzzle and answers to it. On a
/// line, two may be columns to choose between, and among other such lines, answers may be wrong.
fn are_several(members: &[(&Node, &Look)], is_line: bool, has_answers: bool) -> bool {
    let looks = || members.iter().map(|&(_, look)| look);
    let puzzles = looks().filter(|look| look.is_unsolved()).count();
    let Some(own) = looks().find(|look| look.is_unsolved()).or(looks().next()) else {
        return false;
    };
    let unrelated = looks().filter(|look| look.is_full() && are_unrelated(own, look)).count();
    let are_unlike =
        if puzzles == 0 { unrelated > 0 || members.len() > 2 } else { puzzles + unrelated > 2 };
    puzzles > 2 || puzzles > 1 && !is_line || are_unlike && !(has_answers && is_line)
}

/// Whether another grid is not this one, played on, whatever slips were made in it.
fn are_unrelated(own: &Look, other: &Look) -> bool {
    let (Some(own), Some(other)) = (own.grid(), other.grid()) else { return true };
    let kept = iter::zip(own.digits(), other.digits()).filter(|&(a, b)| *a != 0 && a == b);
    2 * kept.count() < own.clues()
}

/// Whether a member may be a puzzle of its own, and not another's solution or rules.
fn is_apart(item: &Node) -> bool {
    match Name::of(&stem(&item.key)) {
        // A kind of puzzle may label one, as well as hold its rules.
        Name::Constraint(term) => term.is_vague || term.word != "cage" && !item.key.ends_with('s'),
        name => !matches!(name, Name::Solution | Name::Regions),
    }
}

/// Whether a member's key says that it is the puzzle.
pub(crate) fn is_named(item: &Node, spelling: &Spelling) -> bool {
    let wanted = spelling.options.column.as_ref();
    Name::of(&item.key) == Name::Puzzle
        || wanted.is_some_and(|key| item.key.eq_ignore_ascii_case(key))
}

/// Whether a string is what is left of a puzzle. A number or a date is not.
pub(crate) fn is_remnant(value: &Node, spelling: &Spelling) -> bool {
    let text = value.text();
    value.sort == Sort::String
        && text.len() >= 9
        && !text.contains([':', '-'])
        && is_mostly_cells(&text, spelling)
}

/// Whether a value is an object whose `grid` is rows of objects.
pub(crate) fn is_f_puzzle(value: &Node) -> bool {
    let has_objects = |row: &Node| row.items.first().is_some_and(|cell| cell.raw.starts_with(b"{"));
    let is_grid = |item: &&Node| item.key.eq_ignore_ascii_case("grid");
    value.items.iter().filter(is_grid).any(|item| item.items.first().is_some_and(has_objects))
}

/// Whether a value is or has a long list of cells, each with its row and column.
pub(crate) fn lists_cells(value: &Node) -> bool {
    let is_entry =
        |entry: &Node| (2..=6).contains(&entry.items.len()) && entry.items.iter().all(is_cell);
    value.items.len() >= 12 && value.items.iter().all(is_entry)
        || value.items.iter().any(lists_cells)
}

/// The member of a record in which its puzzle lies, and that puzzle's cells, if it is no member
/// itself: the last in a conversation, or the only one in a record that has a solution.
pub(crate) fn buried_puzzle<'a>(
    value: &Node<'a>,
    spelling: &Spelling,
) -> Option<(usize, Cow<'a, str>)> {
    let look = |item: &Node| Look::of(&cells(item, spelling), spelling);
    let puzzles = |item| {
        let unsolved = grids(item, spelling).filter(|grid| look(grid).is_unsolved());
        unsolved.map(|grid| cells(grid, spelling))
    };
    let is_turn = |turn: &Node| turn.items.iter().any(|item| matches!(&*item.key, "role" | "from"));
    let is_talk = |item: &Node| item.sort == Sort::List && item.items.first().is_some_and(is_turn);
    let members = || value.items.iter().enumerate();
    if members()
        .any(|(_, item)| look(item).is_unsolved() || item.is_scalar() && item.key == "puzzle")
    {
        return None;
    } else if let Some((index, talk)) = members().find(|(_, item)| is_talk(item)) {
        return puzzles(talk).last().map(|puzzle| (index, puzzle));
    }
    let mut all = members().flat_map(|(index, item)| puzzles(item).map(move |text| (index, text)));
    let has_solution = value.items.iter().any(|item| look(item).is_full());
    all.next().filter(|_| has_solution && all.next().is_none())
}

/// The grids in a value, at any depth.
pub(crate) fn grids<'v, 'a>(
    value: &'v Node<'a>,
    spelling: &'v Spelling,
) -> Box<dyn Iterator<Item = &'v Node<'a>> + 'v> {
    let is_text = value.is_scalar() && Look::of(&cells(value, spelling), spelling).is_grid();
    if is_text || is_grid(value, spelling) || is_f_puzzle(value) {
        return Box::new(iter::once(value));
    }
    Box::new(value.items.iter().flat_map(|item| grids(item, spelling)))
}

/// The text in which to look for a grid: none if the value holds other things.
pub(crate) fn cells<'a>(value: &Node<'a>, spelling: &Spelling) -> Cow<'a, str> {
    match value.sort {
        Sort::Atom | Sort::String => plain(value.text()),
        _ => match samurai(value, spelling) {
            Some(samurai) => samurai.to_string().into(),
            None if is_grid(value, spelling) => rows_text(value).into(),
            None => "".into(),
        },
    }
}

/// The samurai that a value's five items are, each a 9x9 grid or a record of one.
fn samurai(value: &Node, spelling: &Spelling) -> Option<Grid> {
    let parts = Vec::from_iter(value.items.iter().take(12).filter(|item| item.raw.len() >= 81));
    let digits = |part: &&Node| {
        let read = |grid| {
            Some(
                *spelling
                    .read(&cells(grid, spelling))
                    .ok()?
                    .grid
                    .reshaped(&Shape::CLASSIC)
                    .ok()?
                    .as_classic()?,
            )
        };
        grids(part, spelling).filter_map(read).min_by_key(|digits| !digits.contains(&0))
    };
    let is_five = parts.len() == 5 && (value.sort == Sort::Object || value.items.len() == 5);
    let parts = is_five.then(|| parts.iter().map(digits).collect::<Option<Vec<_>>>())??;
    setters::samurai_of_five(&parts)
}

/// A list of cells or rows in a plain form, without its comments and calls.
fn rows_text(value: &Node) -> String {
    let is_flat = value.items.iter().all(is_cell);
    // Nearly always each cell is one character, and the cells need nothing between them.
    let symbol = |cell: &Node| match *cell.raw {
        [symbol] | [b'"' | b'\'', symbol, _] if cell.is_scalar() && !is_separator(symbol) => {
            Some(char::from(symbol))
        }
        _ => matches!(cell.raw, b"null" | b"None" | b"\"\"" | b"-1").then_some('.'),
    };
    let row = |row: &Node| {
        let quoted = |cell: &Node| format!("'{}'", plain(cell.text()));
        let listed = || Vec::from_iter(row.items.iter().map(quoted)).join(",");
        let symbols = || row.items.iter().map(symbol).collect::<Option<String>>();
        if row.is_scalar() { plain(row.text()).into() } else { symbols().unwrap_or_else(listed) }
    };
    let rows: Vec<String> =
        if is_flat { vec![row(value)] } else { value.items.iter().map(row).collect() };
    let is_run =
        |row: &String| (is_flat || row.len() == rows.len()) && !row.bytes().any(is_separator);
    if rows.iter().all(is_run) { rows.concat() } else { format!("[{}]", rows.join("][")) }
}

fn is_cell(value: &Node) -> bool {
    value.is_scalar() && value.raw.len() <= 8
}

fn are_cells(items: &[Node]) -> bool {
    let is_number = |item: &&Node| {
        item.raw.len() == 1
            || words(&plain(item.text())).all(|word| marks::mark(word, 25) != Mark::Word)
    };
    items.len() >= 4
        && items.iter().all(|item| item.is_scalar() && item.raw.len() < 12)
        && 2 * items.iter().filter(is_number).count() > items.len()
}

/// Whether a list or a string is meant as a row of a grid.
pub(crate) fn is_row(row: &Node, spelling: &Spelling) -> bool {
    if !row.is_scalar() {
        return row.sort == Sort::List && row.items.len() <= WIDEST_ROW && are_cells(&row.items);
    }
    let text = plain(row.text());
    let cells = text.bytes().filter(|&byte| spelling.is_cell(byte) || byte.is_ascii_uppercase());
    let (cells, symbols) = (cells.count(), words(&text).map(str::len).sum::<usize>());
    (4..=WIDEST_ROW).contains(&cells) && 5 * cells >= 4 * symbols
}

/// Whether a list is meant as one grid: of cells, or of rows as lists or strings.
pub(crate) fn is_grid(value: &Node, spelling: &Spelling) -> bool {
    let items = &value.items[..];
    if value.raw.len() > 5 * 81 && samurai(value, spelling).is_some() {
        return true;
    } else if value.sort != Sort::List || !(2..=25 * 25 + 25).contains(&items.len()) {
        return false;
    } else if items.len() >= 12 && items.iter().all(is_cell) {
        return are_cells(items);
    }
    let rows = items.iter().filter(|item| is_row(item, spelling)).count();
    let is_whole = |item: &Node| item.items.len() >= 4 && !item.items[0].is_scalar();
    if 2 * rows <= items.len() || rows < items.len() && items.iter().any(is_whole) {
        return false;
    }
    // Sixteen cells are a row of a 16x16, or a whole 4x4.
    let first =
        || if items[0].is_scalar() { plain(items[0].text()) } else { rows_text(&items[0]).into() };
    let is_large = |whole: &[u8]| whole.iter().any(|&digit| digit > 4);
    spelling.size().is_some_and(|size| size > 5)
        || spelling.read(&first()).is_err()
        || spelling.read(&rows_text(value)).is_ok_and(|whole| is_large(whole.grid.digits()))
}
