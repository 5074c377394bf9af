//! Which field of a record is its puzzle, and which its solution or count.

use std::borrow::Cow;

use crate::formats::read::fault::Cause;
use crate::formats::read::notation::look::{LEAST_CELLS, is_damaged_puzzle};
use crate::formats::read::notation::{Look, Name, Spelling, is_response};
use crate::formats::read::source::plain;

#[derive(Clone, Debug, Default)]
pub(crate) struct Field<'a> {
    /// Empty if it has none.
    pub(crate) name: Cow<'a, str>,
    /// The bytes of the record that it lies in, in a table or a nested value.
    pub(crate) raw: &'a [u8],
    /// Without its quotes and escapes.
    pub(crate) text: Cow<'a, str>,
    /// The text in which to look for a grid.
    pub(crate) cells: Cow<'a, str>,
    /// Whether it is a nested value that is no string.
    pub(crate) is_literal: bool,
}

impl<'a> Field<'a> {
    pub(crate) fn new(name: impl Into<Cow<'a, str>>, raw: &'a [u8], text: Cow<'a, str>) -> Self {
        Self { name: name.into(), raw, cells: plain(text.clone()), text, is_literal: false }
    }
}

/// The places of a record's fields.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Roles {
    pub(crate) puzzle: usize,
    pub(crate) solution: Option<usize>,
    pub(crate) count: Option<usize>,
}

impl Roles {
    /// Finds the roles by one record's fields, and returns their looks too. Where lines
    /// `are_paired`, a second puzzle is a flawed solution.
    pub(crate) fn assign(
        fields: &[Field],
        spelling: &Spelling,
        are_paired: bool,
    ) -> Result<(Self, Vec<Look>), Cause> {
        let names = Vec::from_iter(fields.iter().map(|field| &*field.name));
        let texts = Vec::from_iter(fields.iter().map(|field| &*field.cells));
        let sorts = &Vec::from_iter(names.iter().map(|name| Name::of(name)));
        let looks = Look::of_all(&texts, spelling);
        // One that is too long has the next record joined on, which has a message of its own.
        let open = looks.iter().zip(&texts).find(|(look, _)| matches!(look, Look::Open(_)));
        let is_damaged = |at: usize| {
            open.is_some_and(|(_, own)| texts[at].len() <= own.len() + 2)
                && is_damaged_puzzle(texts[at], spelling)
        };
        let puzzle = match &spelling.options.column {
            Some(wanted) => chosen(wanted, &names)?,
            None => likeliest(&names, &looks, are_paired, is_damaged)?,
        };
        let others = || (0..names.len()).filter(|&index| index != puzzle);
        let named = |sort| others().filter(move |&index| sorts[index] == sort);
        // A column called "solutions" holds grids in some sets, and counts in others.
        let holds_count = |&at: &usize| {
            names[at].ends_with(['s', 'S']) && !looks[at].is_grid() && is_count(texts[at].trim())
        };
        let (counts, solutions): (Vec<_>, Vec<_>) = named(Name::Solution).partition(holds_count);
        let is_solved = |&at: &usize| {
            let is_grid = looks[at].is_full() || names[at].is_empty() && looks[at].is_grid();
            is_grid && sorts[at] != Name::Regions
        };
        let solution = solutions.first().copied().or_else(|| others().find(is_solved));
        let count = named(Name::Count).chain(counts).next();
        Ok((Self { puzzle, solution, count }, looks))
    }
}

/// Whether a text is a count of solutions, such as `17` or `2+`.
pub(crate) fn is_count(text: &str) -> bool {
    let digits = text.strip_suffix('+').unwrap_or(text);
    (1..LEAST_CELLS).contains(&digits.len()) && digits.bytes().all(|byte| byte.is_ascii_digit())
}

fn chosen(wanted: &str, names: &[&str]) -> Result<usize, Cause> {
    let by_position =
        wanted.parse::<usize>().ok().filter(|position| (1..=names.len()).contains(position));
    let by_name = names.iter().position(|name| name.eq_ignore_ascii_case(wanted.trim()));
    by_position.map(|position| position - 1).or(by_name).ok_or_else(|| {
        let present = Vec::from_iter((0..names.len().min(20)).map(|index| label(names, index)));
        Cause::NoColumn { wanted: wanted.to_owned(), present: present.join(", ") }
    })
}

/// The puzzle's field: by the best evidence that singles any out.
fn likeliest(
    names: &[&str],
    looks: &[Look],
    are_paired: bool,
    is_damaged: impl Fn(usize) -> bool,
) -> Result<usize, Cause> {
    let is_explicit = |index: usize| names[index].to_lowercase().contains("puzzle");
    let rank = |index: usize| match (Name::of(names[index]), &looks[index]) {
        (Name::Puzzle, look) if look.is_grid() && is_explicit(index) => Some(0),
        (Name::Puzzle, look) if look.is_unsolved() => Some(1),
        (sort, look) if look.is_unsolved() && sort != Name::Solution && !sort.is_rule() => Some(2),
        (Name::Puzzle, look) => Some(if look.is_grid() { 3 } else { 4 }),
        (_, look) if look.is_grid() => Some(5),
        (sort, _) => (sort == Name::Solution || is_response(names[index])).then_some(6),
    };
    let ranked = (0..names.len()).filter_map(|index| Some((rank(index)?, index)));
    let (best, own) = ranked.clone().min().ok_or(Cause::Missing)?;
    let is_rival = |other: usize| looks[own].is_rivalled_by(&looks[other]) || is_damaged(other);
    let mut rivals =
        ranked.filter(|&(rank, other)| rank == best && other != own && is_rival(other));
    match rivals.next().filter(|_| !are_paired) {
        Some((_, rival)) => Err(Cause::Columns(label(names, own), label(names, rival))),
        None => Ok(own),
    }
}

fn label(names: &[&str], at: usize) -> String {
    if names[at].is_empty() { format!("field {}", at + 1) } else { format!("{:?}", names[at]) }
}
