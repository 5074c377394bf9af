//! A table's columns, of which a grid may have one for each cell.

use std::borrow::Cow;
use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use crate::formats::read::fault::Cause;
use crate::formats::read::notation::{Name, csv, stem};
use crate::formats::read::source::decode;
use crate::search::sort_by_rank;

#[derive(Clone, Debug, Default)]
pub(crate) struct Table {
    pub(crate) separator: u8,
    /// Empty where a column has no name. The columns of a grid's cells count as one.
    pub(crate) names: Vec<String>,
    /// If any grid is spread over columns, the columns of each name, with cells in reading order.
    pub(crate) spread: Vec<Vec<usize>>,
}

impl Table {
    pub(super) fn new(separator: u8, names: Vec<String>) -> Self {
        Self { separator, names, spread: Vec::new() }
    }

    /// Joins the columns that are numbered as a grid's cells. Only the header can say where they
    /// are, since an id looks just like a cell.
    pub(super) fn joined(&self) -> Result<Self, Cause> {
        let names = &self.names;
        let mut grids = numbered_grids(names, false)?;
        if grids.is_empty() {
            grids = numbered_grids(names, true)?;
        }
        if grids.is_empty() || names.iter().any(|name| Name::of(name) == Name::Puzzle) {
            return Ok(self.clone());
        }
        let cells: FxHashSet<usize> = grids.iter().flatten().copied().collect();
        let width = names.iter().rposition(|name| !name.is_empty()).map_or(0, |last| last + 1);
        grids
            .extend((0..width).filter(|column| !cells.contains(column)).map(|column| vec![column]));
        sort_by_rank(&mut grids, |columns| columns.iter().min().map_or(0, |&it| it as i64));
        let name = |columns: &Vec<usize>| match columns[..] {
            [column] => names[column].clone(),
            _ => stem(&names[columns[0]]),
        };
        Ok(Self { names: grids.iter().map(name).collect(), spread: grids, ..*self })
    }

    pub(crate) fn is_spread(&self) -> bool {
        !self.spread.is_empty()
    }

    /// A row's fields, one for each name: the bytes that each lies in, and its text. A grid's cells lie
    /// in all that is between the first of its columns and the last.
    pub(crate) fn fields<'a>(&self, row: &'a [u8]) -> Vec<(&'a [u8], Cow<'a, str>)> {
        let fields = csv::raw_fields(row, self.separator);
        if !self.is_spread() {
            return fields.map(|raw| (raw, csv::unquoted(raw))).collect();
        }
        let fields = Vec::from_iter(fields);
        let field = |column: usize| fields.get(column).copied().unwrap_or(&row[row.len()..]);
        let offset = |column| field(column).as_ptr().addr() - row.as_ptr().addr();
        let join = |columns: &Vec<usize>| {
            let (first, last) =
                columns.iter().fold((usize::MAX, 0), |(a, z), &n| (a.min(n), z.max(n)));
            let is_run = columns.iter().copied().eq(first..=last);
            let raw = &row[offset(first)..offset(last) + field(last).len()];
            if is_run && self.separator == b',' && !raw.contains(&b'"') {
                return (raw, decode(raw));
            }
            let cells = Vec::from_iter(columns.iter().map(|&column| csv::unquoted(field(column))));
            (raw, cells.join(",").into())
        };
        self.spread.iter().map(join).collect()
    }

    /// A row's fields as names or samples.
    pub(super) fn texts(&self, row: &[u8]) -> Vec<String> {
        let trimmed = |text: Cow<str>| text.trim_matches([' ', '\t', '\u{feff}']).to_owned();
        self.fields(row).into_iter().map(|(_, text)| trimmed(text)).collect()
    }

    /// Refuses a row of cells that has lost or gained a field, which may have shifted them.
    pub(crate) fn check_width(&self, row: &[u8]) -> Result<(), Cause> {
        let expected = self.spread.iter().map(Vec::len).sum();
        if !self.is_spread() {
            return Ok(());
        }
        let fields = || csv::raw_fields(row, self.separator);
        let (found, is_spare) = (fields().count(), |field| csv::unquoted(field).is_empty());
        let fits = found == expected || found > expected && fields().skip(expected).all(is_spare);
        if fits { Ok(()) } else { Err(Cause::Fields { expected, found }) }
    }
}

/// The columns of each grid whose cells have names such as `0`, `V1` or `r1c1`, or, if `is_lettered`,
/// such as `A1`.
fn numbered_grids(names: &[String], is_lettered: bool) -> Result<Vec<Vec<usize>>, Cause> {
    let mut families: BTreeMap<String, Vec<([u32; 2], usize)>> = BTreeMap::new();
    for (column, name) in names.iter().enumerate() {
        if let Some((family, place)) = place(name, is_lettered) {
            families.entry(family).or_default().push((place, column));
        }
    }
    let (mut grids, filled) = (Vec::new(), names.iter().filter(|name| !name.is_empty()).count());
    for (family, mut cells) in families {
        let (count, was_sorted) = (cells.len(), cells.is_sorted());
        cells.sort_unstable();
        let distinct = |part: &dyn Fn([u32; 2]) -> u32| {
            FxHashSet::from_iter(cells.iter().map(|&(place, _)| part(place))).len()
        };
        // One number counts the cells, or is a row's digit and a column's.
        let is_counted = cells.windows(2).all(|pair| pair[1].0[0] - pair[0].0[0] == 1);
        let is_square =
            |sides: [usize; 2]| sides == [count.isqrt(); 2] && sides[0] * sides[1] == count;
        let is_whole = cells.windows(2).all(|pair| pair[0].0 != pair[1].0)
            && (is_square([distinct(&|[row, _]| row), distinct(&|[_, column]| column)])
                || is_square([distinct(&|[n, _]| n / 10), distinct(&|[n, _]| n % 10)]));
        let is_grid = |cells: usize| cells >= 16 && cells.isqrt().pow(2) == cells;
        let columns = Vec::from_iter(cells.iter().map(|&(_, column)| column));
        match count {
            // A few columns in order read rightly as a list, or are those of a grid's rows.
            ..81 if is_counted && was_sorted && is_grid(count) => {}
            _ if is_grid(count) && (is_counted || is_whole) => grids.push(columns),
            // A puzzle and its solution.
            162.. if is_counted && count.is_multiple_of(2) && is_grid(count / 2) => {
                grids.extend(columns.chunks(count / 2).map(<[usize]>::to_vec))
            }
            4..=25 if is_counted && !was_sorted && stem(&family).eq_ignore_ascii_case("row") => {
                grids.push(columns)
            }
            // With an id in a cell's place, a row would still read as a list.
            _ if count >= 64 || count + 1 == filled && is_grid(filled) => {
                return Err(Cause::Numbering(count));
            }
            _ => {}
        }
    }
    Ok(grids)
}

/// What a numbered name has in common with its like, and its numbers, the row's first.
fn place(name: &str, is_lettered: bool) -> Option<(String, [u32; 2])> {
    let is_digit = |symbol: char| symbol.is_ascii_digit();
    let numbers = name.split(|symbol| !is_digit(symbol)).filter(|digits| !digits.is_empty());
    let numbers: Vec<u32> = numbers.map(|digits| digits.parse().ok()).collect::<Option<_>>()?;
    let mut family = name.replace(is_digit, "");
    let second_word = stem(name.trim_start_matches(|symbol| !is_digit(symbol))).to_lowercase();
    let place = match numbers[..] {
        [column] if is_lettered => [u32::from(family.pop()?), column],
        [number] => [number, 0],
        [x, y] if ["r", "row", "y"].contains(&&*second_word) => [y, x],
        [row, column] | [_, row, column] => [row, column],
        _ => return None,
    };
    Some((family, place))
}
