//! Writing Knuth's format, within his limits on names and colours.

use std::collections::{HashMap, HashSet};
use std::fmt::Display;
use std::io::{self, BufWriter, Write};

use crate::cover::matrix::{Entry, Item, Matrix, NO_COLOUR};
use crate::cover::problem::Problem;

const MOST_NAME_BYTES: usize = 8;

impl<I: Display, C: Display> Problem<I, C> {
    /// Writes the problem so that [`read`](Problem::read) and Knuth's own programs can read it.
    ///
    /// His programs take names of at most eight bytes and colours of one. If any label is unfit,
    /// all items are renamed, or all colours, and comments give the items' labels. Dropped options
    /// are left out, so the options after them get lower numbers. Costs are written for DLX5.
    ///
    /// A problem with no primary item, or more than 92 colours on one item, can't be written: that
    /// is an error of the kind [`InvalidInput`](io::ErrorKind::InvalidInput), before any output.
    pub fn write(&self, output: impl Write) -> io::Result<()> {
        let matrix = self.matrix();
        if !matrix.items().iter().any(|item| item.primary) {
            return Err(unwritable("a problem with no primary item"));
        }
        let colours = colour_symbols(matrix, self.colour_labels())?;
        let mut output = BufWriter::new(output);
        let mut names: Vec<String> = self.item_labels().iter().map(I::to_string).collect();
        if !are_fit(&names, MOST_NAME_BYTES) {
            for (number, name) in names.iter_mut().enumerate() {
                writeln!(output, "| i{number} is {name:?}")?;
                *name = format!("i{number}");
            }
        }
        let symbol = |entry: Entry| colours[&(entry.item, entry.colour)];
        write_matrix(matrix, &names, symbol, self.costs(), &mut output)?;
        output.flush()
    }
}

/// Writes a matrix, given fit names for its items, a symbol for each entry with a colour, and costs
/// if it has any. Those left off are 0.
pub(crate) fn write_matrix(
    matrix: &Matrix,
    names: &[String],
    symbol: impl Fn(Entry) -> char,
    costs: &[i128],
    output: &mut impl Write,
) -> io::Result<()> {
    let declaration = |number: u32| {
        let name = &names[number as usize];
        match matrix.items()[number as usize] {
            Item::PRIMARY | Item::SECONDARY => name.clone(),
            Item { lower, upper, .. } if lower == upper => format!("{upper}|{name}"),
            Item { lower, upper, .. } => format!("{lower}:{upper}|{name}"),
        }
    };
    let declare = |primary: bool| {
        let items = matrix.items_where(|item| item.primary == primary);
        items.into_iter().map(declaration).collect::<Vec<_>>().join(" ")
    };
    match (declare(true), declare(false)) {
        (primary, secondary) if secondary.is_empty() => writeln!(output, "{primary}")?,
        (primary, secondary) => writeln!(output, "{primary} | {secondary}")?,
    }
    for (number, option) in matrix.options().enumerate().filter(|(_, option)| !option.is_empty()) {
        for (place, &entry) in option.iter().enumerate() {
            write!(output, "{}{}", if place == 0 { "" } else { " " }, names[entry.item as usize])?;
            if entry.colour != NO_COLOUR {
                write!(output, ":{}", symbol(entry))?;
            }
        }
        if !costs.is_empty() {
            write!(output, " |{}", costs.get(number).unwrap_or(&0))?;
        }
        writeln!(output)?;
    }
    Ok(())
}

/// A symbol for each pair of an item and a colour. Different items may use the same ones.
fn colour_symbols(
    matrix: &Matrix,
    labels: &[impl Display],
) -> io::Result<HashMap<(u32, u32), char>> {
    let labels: Vec<String> = labels.iter().map(ToString::to_string).collect();
    let keep_labels = are_fit(&labels, 1);
    let alphabet: Vec<char> = ('0'..='~').chain('!'..'0').filter(|&c| is_fit(c)).collect();
    let (mut symbols, mut used) = (HashMap::new(), vec![0; matrix.items().len()]);
    for &Entry { item, colour } in matrix.entries() {
        if colour == NO_COLOUR || symbols.contains_key(&(item, colour)) {
            continue;
        }
        let label = labels[colour as usize - 1].chars().next().filter(|_| keep_labels);
        let symbol = label.or(alphabet.get(used[item as usize]).copied());
        let symbol = symbol.ok_or_else(|| unwritable("more than 92 colours on one item"))?;
        symbols.insert((item, colour), symbol);
        used[item as usize] += 1;
    }
    Ok(symbols)
}

fn are_fit(labels: &[String], most_bytes: usize) -> bool {
    let mut seen = HashSet::new();
    labels.iter().all(|label| {
        (1..=most_bytes).contains(&label.len())
            && label.chars().all(is_fit)
            && !label.starts_with("//")
            && seen.insert(label)
    })
}

fn is_fit(symbol: char) -> bool {
    symbol.is_ascii_graphic() && !matches!(symbol, ':' | '|')
}

fn unwritable(what: &str) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidInput, format!("Knuth's format can't express {what}"))
}
