//! A record's puzzle: the cells, and what the rest of the record says of them.

use super::cages::Cages;
use super::classify::line::{clashes_as_classic, in_pieces, is_in_doubt};
use super::classify::value::{is_f_puzzle, lists_cells};
use super::fault::Cause;
use super::frame::{Below, Content, RecordKind, Table};
use super::notation::look::ends_in_puzzle;
use super::notation::said::{self, Said};
use super::notation::{Look, Name, Reading, Spelling, csv, has_blank, is_cell, words};
use super::row::{Dialect, Field, Roles, Row};
use super::rules;
use super::source::{Cursor, Step, decode, to_ascii};
use crate::formats::{Symbols, setters};
use crate::search::sort_by_rank;
use crate::sudoku::notation::split_rules;
use crate::sudoku::{Grid, Shape};

/// The most lines in which to look for the next puzzle.
const LINES_AHEAD: usize = 16;

/// Reads a record's puzzle, under its own rules and what is said `around` it.
pub(super) fn read(row: Row, content: Content, around: Below) -> Result<Reading, Cause> {
    let (spelling, mut said) = (&row.dialect.spelling, around.said);
    let mut fields = match &content {
        Content::Value(value) => row.members(value),
        Content::Text => row.fields(),
        Content::Read(_) => Vec::new(),
    };
    let text = to_ascii(row.line());
    let has_lines = matches!(row.kind, RecordKind::Line | RecordKind::Grid { .. });
    let written = split_rules(&text).filter(|_| has_lines);
    said.extend(written.map(|[_, rules, _]| Said::Written(rules.into())));
    let cells = written.map_or(&*text, |[cells, ..]| cells);

    let (reading, puzzle) = match &content {
        Content::Read(reading) => (reading.clone()?, None),
        Content::Value(value) if is_f_puzzle(value) => {
            fields.retain(|it| matches!(Name::of(&it.name), Name::Rules | Name::Type));
            (spelling.adopt(setters::decode_fpuzzles(&decode(value.raw))?)?, None)
        }
        _ => {
            let found: Result<Found, Cause> = find(row, &fields, cells).or_else(|cause| {
                let (found, at) =
                    find_other(row, &fields, cells, written.is_some()).ok_or(cause)?;
                Ok((Reading { has_own_rules: true, ..found }, at))
            });
            match (found, &content) {
                (Err(_), Content::Value(it)) if lists_cells(it) => return Err(Cause::CellByCell),
                (found, _) => found?,
            }
        }
    };
    if row.kind == RecordKind::Line {
        said.extend(beside(&text, written, puzzle.map(|at| &*fields[at].cells)));
    } else if has_lines {
        said.extend(cells.lines().flat_map(said::by_remark));
    }
    // The field that a puzzle is buried in may have its rules too.
    let is_cells = |at: usize, field: &Field| {
        Some(at) == puzzle
            && (!field.raw.is_empty() || has_lines || row.kind == RecordKind::Element)
    };
    fields = fields
        .into_iter()
        .enumerate()
        .filter(|(at, it)| !is_cells(*at, it))
        .map(|it| it.1)
        .collect();
    for field in fields.iter().filter(|_| !has_lines) {
        said.extend(said::by_field(&field.name, &field.text));
    }
    // In a table with semicolons, written rules run on past the last column.
    let spare = row.table().filter(|(table, _)| table.separator == b';').and_then(|(table, _)| {
        let fields = csv::raw_fields(row.line(), b';').skip(table.names.len());
        Some(
            split_rules(&fields.map(|it| format!(";{}", decode(it))).collect::<String>())?[1]
                .into(),
        )
    });
    said.extend(spare.map(Said::Written));
    fields.extend(around.layout.map(|layout| Field::new("regions", &[], layout.into())));
    said.extend(boxes(&fields, reading.grid.shape()));
    let has_rules = said.iter().any(|said| matches!(said, Said::Written(_)));
    // Such an 8x8 grid would have no solution, so nothing is lost by reading it as `candidates` wrote it.
    let may_be_marks =
        reading.grid.digits().len() == 64 && reading.grid.clues() >= 16 && !spelling.is_settled();
    let reading = if has_rules || may_be_marks { spelling.before_rules(reading) } else { reading };
    let (size, found) = (reading.grid.shape().size(), reading.grid.shape().cells());
    // A `size` may count the cells, and a `row` may number the records.
    let stated = stated_size(fields.iter().filter(|field| field.name != "row"));
    if stated == Some(9) && size < 9 {
        return Err(Cause::Cells { expected: 81, found });
    }
    rules::apply(Reading { is_sized: stated == Some(size), ..reading }, &fields, said, row)
}

/// What the rest of a line says, apart from its `written` rules and its `puzzle`.
fn beside(line: &str, written: Option<[&str; 3]>, puzzle: Option<&str>) -> Vec<Said> {
    let [before, rules, after] = written.unwrap_or([line, "", ""]);
    let rest = puzzle.map_or(before.to_owned(), |puzzle| before.replacen(puzzle, ";", 1)) + after;
    let links = rest.split([',', ';', '\t', ' ', '"']).filter(|word| setters::is_link(word));
    let comment = rules.split_once(['#', '/']).map_or("", |(_, comment)| comment);
    links.chain([&*rest]).flat_map(said::by_remark).chain(said::by_comment(comment)).collect()
}

/// A record's cells, and their field if they have one of their own.
type Found = (Reading, Option<usize>);

fn find(row: Row, fields: &[Field], line: &str) -> Result<Found, Cause> {
    let (reading, roles) = match row.table() {
        Some((table, roles)) => (in_table(row, fields, *roles, table)?, *roles),
        None if row.kind == RecordKind::Line => return in_line(row, fields, line),
        None => {
            let (roles, _) = row.roles(fields)?;
            (puzzle(fields, roles, &row.dialect.spelling)?, roles)
        }
    };
    // A killer that has no givens may have no field for them.
    let is_solution = Name::of(&fields[roles.puzzle].name) == Name::Solution;
    if is_solution && cages(fields).is_some() && !has_blank(reading.grid.digits()) {
        return Ok((Reading { grid: Grid::empty(reading.grid.shape()), ..reading }, None));
    }
    Ok((reading, Some(roles.puzzle)))
}

/// The cells of a record that does not fit its file, but has rules or states its size.
fn find_other(row: Row, fields: &[Field], line: &str, is_written: bool) -> Option<Found> {
    let stated = stated_size(fields.iter());
    let has_rules = |field: &Field| {
        let said = said::by_field(&field.name, &field.text);
        said.iter().any(|said| matches!(said, Said::Written(_) | Said::Cages(_)))
    };
    let has_rules = is_written || row.kind != RecordKind::Line && fields.iter().any(has_rules);
    let own = &row.dialect.spelling;
    if !has_rules && (stated.is_none() || own.options.size().is_some()) {
        return None;
    }
    let mut spelling = own.unbound();
    spelling.options.takes_any_size = has_rules;
    let dialect = Dialect { spelling, ..row.dialect.clone() };
    match find(Row { dialect: &dialect, ..row }, fields, line) {
        Err(Cause::Missing) if fields.iter().all(|it| Name::of(&it.name) != Name::Puzzle) => {
            let shape = dialect.spelling.options.shape_of(cages(fields)?.size()?).ok()?;
            Some((Reading::new(Grid::empty(&shape), Symbols::default()), None))
        }
        found => found.ok().filter(|(it, _)| has_rules || stated == Some(it.grid.shape().size())),
    }
}

fn stated_size<'f>(fields: impl Iterator<Item = &'f Field<'f>>) -> Option<usize> {
    let mut sizes = fields.filter(|field| Name::of(&field.name) == Name::Size);
    sizes.find_map(|field| numbers(&field.text).next())
}

/// The boxes that a record's fields give, unless its shape has them.
fn boxes(fields: &[Field], shape: &Shape) -> Option<Said> {
    let mut sides = Vec::from_iter(fields.iter().filter(|it| Name::of(&it.name) == Name::Boxes));
    let is_width = |name: String| name.contains(['w', 'c']) && !name.contains("row");
    sort_by_rank(&mut sides, |field| is_width(field.name.to_lowercase()).into());
    let [height, width] = Vec::from_iter(sides.iter().flat_map(|it| numbers(&it.text)))[..] else {
        return None;
    };
    let differs =
        height * width == shape.size() && shape.boxes().is_some_and(|it| it != (height, width));
    differs.then(|| Said::Written(format!("box {height} {width}")))
}

fn numbers(text: &str) -> impl Iterator<Item = usize> {
    text.split(|symbol: char| !symbol.is_ascii_digit())
        .filter_map(|it| it.parse::<u16>().ok())
        .map(usize::from)
}

fn cages(fields: &[Field]) -> Option<Cages> {
    let field = fields.iter().find(|field| field.name.eq_ignore_ascii_case("cages"))?;
    Cages::parse(&field.text).ok().filter(|cages| cages.size().is_some_and(|size| size > 0))
}

/// Reads the field that holds the puzzle.
fn puzzle(fields: &[Field], roles: Roles, spelling: &Spelling) -> Result<Reading, Cause> {
    let cells = &fields[roles.puzzle].cells;
    spelling.read(&saved_game(cells).map_or(cells.clone(), Into::into))
}

/// The givens of a game that OpenSudoku saved. Each cell is its digit, its notes, and 0 if given.
fn saved_game(data: &str) -> Option<String> {
    let (_, cells) = data.strip_prefix("version: ")?.split_once(char::is_whitespace)?;
    let fields = Vec::from_iter(cells.trim().split_terminator('|'));
    // With a bar lost or gained, all later cells would be misread.
    let cells =
        fields.len().is_multiple_of(81).then(|| fields.chunks((fields.len() / 81).max(3)))?;
    Some(cells.map(|cell| if cell[cell.len() - 1] == "0" { cell[0] } else { "." }).collect())
}

fn in_line(row: Row, fields: &[Field], text: &str) -> Result<Found, Cause> {
    let spelling = &row.dialect.spelling;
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
            Some(remnant) => return Ok((spelling.read(remnant)?, None)),
            None if row.dialect.is_paired && grids == 1 && text.trim() != fields[puzzle].cells => {
                return Err(Cause::Missing);
            }
            None => {}
        },
        Look::Broken(_) | Look::Other => match (in_pieces(text, spelling).into_reading(), own) {
            (Some(Ok(reading)), _) => return Ok((reading, None)),
            _ if setters::is_address(text.trim()) && !own.is_grid() => {
                return Ok((spelling.adopt(setters::decode(text.trim())?)?, None));
            }
            (_, Look::Broken(cause)) => return Err(cause.clone()),
            _ => return Err(spelling.read(text).err().unwrap_or_else(|| Cause::text(text))),
        },
    }
    Ok((looks.swap_remove(puzzle).into_reading().unwrap_or(Err(Cause::Missing))?, Some(puzzle)))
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

/// Whether a first puzzle that may be of its size by accident stands: if the next is of that size.
/// With none to go by, it stands unless it makes more sense as the start of a 9x9.
pub(super) fn stands(reading: &Reading, mut ahead: Cursor, spelling: &Spelling) -> Step<bool> {
    let grid = &reading.grid;
    if reading.has_own_rules
        || reading.is_sized
        || spelling.options.is_lone
        || !is_in_doubt(grid, spelling)
    {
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
