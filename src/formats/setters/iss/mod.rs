//! The text of Interactive Sudoku Solver: a run of items, each `.Name~argument~argument`.

mod keys;
mod rules;

use super::{Decoded, Error, shape_of_size};
use crate::sudoku::vocabulary::Term;
use crate::sudoku::{Grid, Shape};
use rules::Rules;

/// Items that hold others, up to an `.End`.
const GROUPS: [&str; 3] = ["And", "Or", "Replicate"];

/// The fewest givens with which a classic puzzle has one solution.
const LEAST_GIVENS: usize = 17;

/// The words of a text, without its comments.
fn words(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.split('#').next().unwrap_or_default().split_whitespace())
}

/// Whether a text is all items. Dots are also blanks, so it takes an argument or a name to tell.
pub(crate) fn is_text(text: &str) -> bool {
    let start = text.trim_start_matches('.');
    if start.len() == text.len() || !start.starts_with(|it: char| it == '~' || it.is_uppercase()) {
        return false;
    }
    let name = start.split(|it: char| !it.is_ascii_alphabetic()).next().unwrap_or_default();
    let is_word = name.len() > 6 && name.bytes().filter(u8::is_ascii_lowercase).count() > 4;
    let is_item = match start.as_bytes()[name.len()..] {
        [b'~', next, ..] => !name.is_empty() || next.is_ascii_alphabetic(),
        _ => is_word || name == "End" || GROUPS.contains(&name),
    };
    is_item
        && !text.contains(['\t', '"'])
        && words(text).all(|it| it.starts_with('.') && !it.contains([',', ';']))
}

/// Whether a text has a piece of such an item, bare or as in a link.
pub(crate) fn has_trace(text: &str) -> bool {
    let mut marks = ["~R", "%7ER", "Shape~"].into_iter().flat_map(|it| text.split(it).skip(1));
    marks
        .any(|rest| rest.starts_with(|it: char| it.is_ascii_digit()) || rest.get(1..2) == Some("C"))
}

/// Whether a line is a damaged item with arguments, and no link, row or comment.
pub(crate) fn is_broken_item(line: &str) -> bool {
    has_trace(line)
        && line.matches('.').count() <= 2
        && !line.starts_with(['#', '/', '{'])
        && !line.contains("%7E")
        && !is_text(line)
}

/// The name on a line that may be a damaged item with no arguments. Those leave no
/// trace but their dot or their name.
pub(crate) fn broken_flag(line: &str) -> Option<String> {
    if !(4..24).contains(&line.len()) || line.contains(['~', '#']) || line.starts_with("//") {
        return None;
    } else if line.starts_with('.') {
        let is_name = line.bytes().filter(u8::is_ascii_lowercase).count() > 2;
        return (is_name && !line.starts_with("..")).then(|| line.to_owned());
    }
    let is_word = !line.contains(' ') && line.ends_with(char::is_alphabetic);
    let term = is_word.then(|| Term::near(line))??;
    (term.word == "windoku" || term.word.starts_with("anti")).then(|| term.word.clone())
}

/// Whether a run of such lines is one puzzle, and not one a line. ISS itself writes either a whole
/// puzzle or one item on a line, and the only item that is often a whole puzzle is the givens.
pub(crate) fn is_one_puzzle(lines: &[String]) -> bool {
    let count = |test: &dyn Fn(&str) -> bool| lines.iter().filter(|line| test(line)).count();
    let is_single = |line: &str| words(line).map(|it| it.matches('.').count()).sum::<usize>() == 1;
    let is_grid = |line: &str| line.starts_with(".~") && line.matches('~').count() >= LEAST_GIVENS;
    let pieces = count(&|line| is_single(line) && !is_grid(line));
    let grids = count(&|line| is_single(line) && is_grid(line));
    let has_no_clue =
        count(&|line| !line.contains("~R") && !line.contains("~C") && is_single(line));
    has_no_clue > 0 || 2 * pieces > lines.len() - grids.min(1)
}

/// The text in a link's `q=`.
pub(super) fn in_link(link: &str) -> Option<String> {
    let query = link.split(['?', '&', '#']).skip(1).find_map(|field| field.strip_prefix("q="))?;
    Some(keys::unescaped(&query.replace('+', " "))).filter(|text| is_text(text.trim()))
}

pub(super) fn decode(text: &str) -> Result<Decoded, Error> {
    let text: String = words(text).collect();
    let (mut items, mut unknown, mut depth) = (Vec::new(), Vec::new(), 0_usize);
    for item in text.split('.').filter(|item| !item.is_empty()) {
        let mut parts = item.split('~');
        let name = parts.next().filter(|name| !name.is_empty()).unwrap_or("Given");
        if name == "End" {
            depth = depth.checked_sub(1).ok_or_else(|| needs(name, "a group to end"))?;
            continue;
        } else if depth == 0 {
            // What a group holds may be only one of several choices, so it goes with the group.
            items.push((name, Vec::from_iter(parts)));
        }
        depth += usize::from(GROUPS.contains(&name));
    }
    let (mut rules, mut fault) = (Rules::new(layout(&items)?), None);
    for (name, arguments) in &items {
        match rules.add(name, arguments) {
            Ok(true) => {}
            Ok(false) if unknown.iter().any(|known| known == name) => {}
            Ok(false) => unknown.push(format!("{name:.40}")),
            Err(error) => fault = fault.or(Some(error)),
        }
        // It is refused anyway, and a list of all names would be slow to keep.
        if unknown.len() > 100 {
            return Err(Error::IssUnsupported(unknown.swap_remove(0)));
        }
    }
    match (fault, unknown.first()) {
        // Some items add cells or digits, which make others look malformed.
        (Some(_), Some(name)) => Err(Error::IssUnsupported(name.clone())),
        (Some(fault), None) => Err(fault),
        (None, _) => {
            let (shape, masks) = rules.finish()?;
            let grid = Grid::with_candidates(&shape, &masks)?;
            Ok(Decoded { grid, unknown, doubt: None, says_all: true })
        }
    }
}

fn needs(name: &str, what: &'static str) -> Error {
    Error::Iss(format!("{name:.40}"), what)
}

/// The size and the regions. A jigsaw's pieces add to the boxes, unless there are none.
fn layout(items: &[(&str, Vec<&str>)]) -> Result<Shape, Error> {
    let named = |name| items.iter().filter(move |item| item.0 == name).map(|item| &item.1[..]);
    let size_in = |arguments: &[&str]| {
        let part = |place: usize| arguments.get(place).copied().unwrap_or_default();
        let (rows, _) = part(0).split_once('x').filter(|(rows, columns)| rows == columns)?;
        let is_usual = ["", rows].contains(&part(1).trim_start_matches("1-"));
        rows.parse::<usize>().ok().filter(|_| is_usual && ["", "Sudoku"].contains(&part(2)))
    };
    let size = named("Shape").next().map_or(Some(9), size_in);
    let size = size.filter(|_| named("Shape").all(|other| size_in(other) == size));
    let size =
        size.ok_or_else(|| needs("Shape", "one square grid with the digits from 1 to its size"))?;
    let (latin, usual) = (Shape::latin(size)?, shape_of_size(size)?);
    if usual.boxes().is_some() && named("NoBoxes").next().is_none() {
        return Ok(usual);
    }
    let jigsaw = named("Jigsaw").find_map(|it| Shape::jigsaw(it.last()?.as_bytes()).ok());
    Ok(jigsaw.filter(|jigsaw| jigsaw.size() == size).unwrap_or(latin))
}
