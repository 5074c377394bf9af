//! A record's puzzle: its cells, under the rules that the record gives.

use super::classify::line::{clashes_as_classic, in_pieces, is_in_doubt};
use super::classify::value::{is_f_puzzle, lists_cells};
use super::fault::Cause;
use super::frame::{Content, Kind, Table};
use super::notation::look::{ends_in_puzzle, regions};
use super::notation::{
    Look, Name, Reading, Spelling, csv, has_blank, has_rules, is_cell, rule_in, trim, words,
};
use super::options::jigsaw;
use super::row::{Field, Roles, Row};
use super::source::{Cursor, Step, decode, to_ascii};
use crate::formats::setters;
use crate::formats::symbols::Symbols;
use crate::sudoku::Shape;

/// The most lines in which to look for the next puzzle.
const LINES_AHEAD: usize = 16;

/// Reads a record's puzzle.
pub(super) fn read(row: Row, content: Content) -> Result<Reading, Cause> {
    let spelling = &row.dialect.spelling;
    let fields = match &content {
        Content::Value(value) if is_f_puzzle(value) => {
            return spelling.adopt(setters::decode_fpuzzles(&decode(value.raw))?);
        }
        Content::Value(value) => row.members(value),
        Content::Text => row.fields(),
        Content::Read(reading) => return with_rules(reading.clone()?, &[], row),
    };
    let roles = || row.roles(&fields).map(|(roles, _)| roles);
    let reading = match row.table() {
        Some((table, roles)) => in_table(row, &fields, *roles, table),
        None if row.kind == Kind::Line => in_line(row, &fields),
        None => roles().and_then(|roles| puzzle(&fields, roles, spelling)),
    };
    match (reading, content) {
        (Err(_), Content::Value(value)) if lists_cells(&value) => Err(Cause::CellByCell),
        // Its key in a collection may name its rules.
        (Ok(own), Content::Value(value)) if !own.has_own_rules && rule_in(&value.key).is_some() => {
            with_rules(Reading { unapplied: Some(value.key.into()), ..own }, &fields, row)
        }
        (reading, _) => with_rules(reading?, &fields, row),
    }
}

/// Reads the field that holds the puzzle. With rules of its own, it may be of any size.
fn puzzle(fields: &[Field], roles: Roles, spelling: &Spelling) -> Result<Reading, Cause> {
    let cells = &fields[roles.puzzle].cells;
    spelling.read(&saved_game(cells).map_or(cells.clone(), Into::into)).or_else(|cause| {
        let rules = own_rules(fields).ok_or(cause.clone())?;
        spelling.read(&format!("{cells}; {rules}")).map_err(|_| cause)
    })
}

/// The givens of a game that OpenSudoku saved. Each cell is its digit, its notes, and 0 if given.
fn saved_game(data: &str) -> Option<String> {
    let (_, cells) = data.strip_prefix("version: ")?.split_once(char::is_whitespace)?;
    let fields = Vec::from_iter(cells.trim().split_terminator('|'));
    let cells = fields.chunks((fields.len() / 81).max(3));
    Some(cells.map(|cell| if cell[cell.len() - 1] == "0" { cell[0] } else { "." }).collect())
}

fn in_line(row: Row, fields: &[Field]) -> Result<Reading, Cause> {
    let (spelling, text) = (&row.dialect.spelling, to_ascii(row.line()));
    let (puzzle, mut looks) = match row.roles(fields) {
        Ok((roles, looks)) => (roles.puzzle, looks),
        Err(Cause::Missing) => (0, Vec::new()),
        Err(cause) => return Err(cause),
    };
    if fields.len() == 1 {
        looks.push(Look::of(&fields[0].cells, spelling));
    }
    let own = looks.get(puzzle).unwrap_or(&Look::Other);
    let grids = looks.iter().filter(|look| look.is_grid()).count();
    // Another puzzle may follow: stuck to the end of a field, or as one of two pairs of grids.
    let is_joined = |(field, look): (&Field, &Look)| {
        let is_suspect = look.grid().is_none() || grids >= 4 && own.is_rivalled_by(look);
        is_suspect && own.grid().is_some_and(|own| ends_in_puzzle(&field.cells, own, spelling))
    };
    let is_remnant =
        |cells: &&str| cells.len() > 3 && cells.contains("..") && cells.bytes().all(is_cell);
    match own {
        Look::Open(_) if fields.iter().zip(&looks).skip(puzzle + 1).any(is_joined) => {
            return Err(Cause::Joined);
        }
        Look::Open(_) => {}
        // A solution must not stand in for its puzzle.
        Look::Full(_) => match fields.iter().map(|field| &*field.cells).find(is_remnant) {
            Some(remnant) => return spelling.read(remnant),
            None if row.dialect.is_paired && grids == 1 && text.trim() != fields[puzzle].cells => {
                return Err(Cause::Missing);
            }
            None => {}
        },
        Look::Broken(_) | Look::Other => match (in_pieces(&text, spelling).into_reading(), own) {
            (Some(Ok(reading)), _) => return Ok(reading),
            (_, Look::Broken(cause)) => return Err(cause.clone()),
            _ => return Err(spelling.read(&text).err().unwrap_or_else(|| Cause::text(&text))),
        },
    }
    looks.swap_remove(puzzle).into_reading().unwrap_or(Err(Cause::Missing))
}

fn in_table(row: Row, fields: &[Field], roles: Roles, table: &Table) -> Result<Reading, Cause> {
    let (spelling, expected) = (&row.dialect.spelling, table.names.len());
    table.check_width(row.line())?;
    let reading = puzzle(fields, roles, spelling)?;
    // A row that has lost a field may have its solution in the puzzle's place.
    let is_short = || csv::raw_fields(row.line(), table.separator).count() < expected;
    if !has_blank(reading.grid.digits()) && roles.solution.is_some() && is_short() {
        return Err(Cause::Missing);
    }
    let mut rest = fields.iter().skip((expected - 1).max(roles.puzzle + 1));
    let is_joined = fields.len() > expected
        && rest.any(|field| ends_in_puzzle(&field.cells, &reading.grid, spelling));
    if is_joined { Err(Cause::Joined) } else { Ok(reading) }
}

/// The record's field of rules as `dlxs` writes them.
fn own_rules<'f>(fields: &'f [Field]) -> Option<&'f str> {
    let field = fields.iter().find(|field| field.name.eq_ignore_ascii_case("rules"))?;
    Some(field.text.trim()).filter(|rules| !rules.is_empty() && setters::are_rules(rules))
}

/// Gives a puzzle the regions and rules in its record, and notes any that can't be applied. A
/// jigsaw would have wrong answers without its regions, so it is not read as classic by default.
fn with_rules(mut reading: Reading, fields: &[Field], row: Row) -> Result<Reading, Cause> {
    let (spelling, options, rules) =
        (&row.dialect.spelling, &row.dialect.spelling.options, own_rules(fields));
    let may_be_unnamed = options.needs_regions()
        || !spelling.is_settled()
        || row.kind == Kind::Line && !row.dialect.is_paired;
    let mut layouts = fields.iter().filter_map(|field| match Name::of(&field.name) {
        Name::Regions => jigsaw(&field.text).ok(),
        Name::Puzzle | Name::Solution => None,
        _ => (may_be_unnamed && fields.len() > 1 && field.text.len() >= 16)
            .then(|| regions(&field.text))?,
    });
    let layout = layouts.find(|shape| shape.size() == reading.grid.shape().size());
    let has_regions = reading.has_own_rules || rules.is_some_and(|rules| rules.contains("regions"));
    match layout {
        _ if has_regions => {}
        Some(shape) if options.needs_regions() => {
            reading = reading.reshaped(&options.applied_to(shape)?)
        }
        None if options.needs_regions() => return Err(Cause::NoRegions),
        Some(_) if options.variants.is_empty() && reading.grid.shape().boxes().is_some() => {
            return Err(Cause::UnaskedRegions);
        }
        _ => {}
    }
    if let Some(rules) = rules {
        reading.grid = setters::with_rules(&reading.grid, rules)?;
        reading.has_own_rules = reading.symbols == Symbols::default();
    }
    let is_applied = |Field { name, text, .. }: &Field| {
        Some(text.trim()) == rules || is_in_force(reading.grid.shape(), name, text)
    };
    let unapplied = fields.iter().find(|own| has_rules(&own.name, &own.text) && !is_applied(own));
    let unapplied = unapplied.map(|field| field.name.to_string());
    reading.unapplied = reading.unapplied.or(unapplied);
    Ok(reading)
}

/// Whether a shape has the rule that a field's name or value gives.
fn is_in_force(shape: &Shape, name: &str, value: &str) -> bool {
    let is_named =
        |own: &str| name.eq_ignore_ascii_case(own) || trim(value).eq_ignore_ascii_case(own);
    shape.variants().any(|variant| is_named(variant.name()))
        || Name::of(name) == Name::Regions && shape.boxes().is_none()
}

/// Whether a first puzzle that may be of its size by accident stands: if the next is of that size.
/// With none to go by, it stands unless it makes more sense as the start of a 9x9.
pub(super) fn stands(reading: &Reading, mut ahead: Cursor, spelling: &Spelling) -> Step<bool> {
    let grid = &reading.grid;
    if reading.has_own_rules || !is_in_doubt(grid, spelling) {
        return Ok(true);
    }
    let (size, cells) = (grid.shape().size(), grid.shape().cells());
    let mut stands = grid.clash().is_none() || clashes_as_classic(grid);
    for _ in 0..LINES_AHEAD {
        let Some(line) = ahead.line()? else { break };
        let is_grid = |word: &&str| {
            word.len() >= 16 && 2 * word.bytes().filter(|&byte| is_cell(byte)).count() > word.len()
        };
        if let Some(next) = words(&line.text).filter(is_grid).max_by_key(|word| word.len()) {
            let is_alike = spelling.read(next).is_ok_and(|next| next.grid.shape().size() == size);
            stands = is_alike || next.len().abs_diff(cells) < 3 && next.len() != cells;
            break;
        }
    }
    Ok(stands)
}
