//! Sample puzzles, ways to write them, and a reader's whole result.

use dlxs::Grid;
use dlxs::formats::{Chunk, ReadOptions, Reader};

pub(crate) const A: &str =
    ".6.....5.7.1.89..6...4...71..4.......1.5...3.579.6.............1..3.7.6..98..5...";
pub(crate) const B: &str =
    ".7.83.52..8....7.31.35.......1.72.9.9...8.1..5....1.62.............6.2....2...9..";
pub(crate) const C: &str =
    ".....9.24..12.8...3........7....5.8....9.....14......9..5..2....3.4....129.87....";
pub(crate) const SOLVED_A: &str =
    "462731958751289346983456271234978615816524739579163482647812593125397864398645127";
pub(crate) const SOLVED_B: &str =
    "679834521285916743143527689861372495924685137537491862416259378798163254352748916";

/// Stands for a broken record in a list of expected ones.
pub(crate) const BROKEN: &str = "invalid";

#[derive(Debug, Default)]
pub(crate) struct Contents {
    pub(crate) grids: Vec<Grid>,
    /// Each record in the file's alphabet, or [`BROKEN`].
    pub(crate) records: Vec<String>,
    /// The faults, the warnings and any error, each after its line.
    pub(crate) messages: Vec<String>,
    /// The good records as a file of the same kind.
    pub(crate) kept: Vec<u8>,
}

pub(crate) fn read(input: impl Into<Vec<u8>>) -> Contents {
    read_with(input, &ReadOptions::new())
}

pub(crate) fn read_with(input: impl Into<Vec<u8>>, options: &ReadOptions) -> Contents {
    drain(Reader::from_bytes(input, options))
}

pub(crate) fn drain(mut reader: Reader) -> Contents {
    let (mut contents, mut chunk, mut texts) = (Contents::default(), Chunk::new(), Vec::new());
    while reader
        .fill(&mut chunk, 100)
        .map_err(|error| contents.messages.push(error.to_string()))
        .is_ok_and(|count| count > 0)
    {
        for record in chunk.iter() {
            let mut line = Vec::new();
            match record.grid() {
                Ok(grid) => {
                    record.symbols().append(grid, &mut line);
                    contents.grids.push(grid.clone());
                    texts.push(record.text().to_vec());
                }
                Err(fault) => {
                    line.extend(BROKEN.bytes());
                    contents.messages.push(format!("{}: {fault}", record.line()));
                }
            }
            contents.records.push(String::from_utf8(line).unwrap());
        }
    }
    let warnings = reader.warnings().iter();
    contents
        .messages
        .extend(warnings.map(|warning| format!("{}: {warning}", warning.line().unwrap_or(0))));
    contents.kept = [chunk.header(), &texts.join(chunk.separator()), chunk.footer()].concat();
    contents
}

/// Checks a file's records, that each message holds the given words, and that the good records'
/// texts make a file again.
#[track_caller]
pub(crate) fn check(input: impl Into<Vec<u8>>, records: &[&str], messages: &[&str]) {
    check_with(input, &ReadOptions::new(), records, messages);
}

#[track_caller]
pub(crate) fn check_with(
    input: impl Into<Vec<u8>>,
    options: &ReadOptions,
    records: &[&str],
    messages: &[&str],
) {
    let input = input.into();
    let found = read_with(input.clone(), options);
    let context = format!("{:?} in\n{:.3000}", found.messages, String::from_utf8_lossy(&input));
    assert_eq!(found.records, records, "{context}");
    assert_eq!(found.messages.len(), messages.len(), "{context}");
    for (message, words) in found.messages.iter().zip(messages) {
        assert!(message.contains(words), "no {words:?} in {context}");
    }
    let again = read_with(found.kept.clone(), options);
    assert_eq!(
        again.grids,
        found.grids,
        "{:?} in kept\n{}",
        again.messages,
        String::from_utf8_lossy(&found.kept)
    );
    assert_eq!(again.records.len(), found.grids.len());
}

/// Fills each `@` of a template with the next cell, in which `blank` replaces a dot.
pub(crate) fn fill(template: &str, cells: &str, blank: &str) -> String {
    let mut cells =
        cells.chars().map(|cell| if cell == '.' { blank.to_owned() } else { cell.to_string() });
    template
        .chars()
        .map(|symbol| if symbol == '@' { cells.next().unwrap() } else { symbol.to_string() })
        .collect()
}

/// A grid's rows, each from the template, with its line end.
pub(crate) fn rows(puzzle: &str, template: &str, blank: &str) -> Vec<String> {
    let size = puzzle.len().isqrt();
    (0..size).map(|row| fill(template, &puzzle[row * size..], blank) + "\n").collect()
}

pub(crate) fn bare(puzzle: &str) -> Vec<String> {
    rows(puzzle, &"@".repeat(puzzle.len().isqrt()), ".")
}

pub(crate) fn sheet(puzzle: &str) -> String {
    rows(puzzle, "@,@,@,@,@,@,@,@,@", "").concat()
}

/// Rows in three bands, with `inner` between the bands and `outer` around them.
pub(crate) fn banded(rows: &[String], inner: &str, outer: &str) -> String {
    let bands: Vec<String> = rows.chunks(3).map(<[String]>::concat).collect();
    format!("{outer}{}{outer}", bands.join(inner))
}

pub(crate) fn framed(puzzle: &str) -> String {
    let rule = "+-------+-------+-------+\n";
    banded(&rows(puzzle, "| @ @ @ | @ @ @ | @ @ @ |", "."), rule, rule)
}

/// Nested lists, with `between` after each row but the last.
pub(crate) fn lists(puzzle: &str, row: &str, blank: &str, between: &str) -> String {
    Vec::from_iter(rows(puzzle, row, blank).iter().map(|row| row.trim_end())).join(between)
}

/// The text without its line of that number.
pub(crate) fn without_line(text: &str, number: usize) -> String {
    text.split_inclusive('\n')
        .enumerate()
        .filter(|&(index, _)| index + 1 != number)
        .map(|(_, line)| line)
        .collect()
}
