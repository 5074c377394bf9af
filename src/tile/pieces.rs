//! Sets of pieces: the built-in ones, and files of named pictures.

use std::collections::{BTreeSet, HashSet};
use std::io::Read;
use std::str::FromStr;

use super::Error;
use super::geometry::{self, Cell};
use super::picture::{self, LEGEND, Line};

const MOST_NAME_CHARACTERS: usize = 32;

/// Each set as a file, with `/` for the end of a line.
const SETS: [(&str, &str); 5] = [
    ("dominoes", "D/##"),
    ("trominoes", "I/###/L/##/#"),
    ("tetrominoes", "I/####/L/###/#/O/##/##/S/.##/##/T/###/.#"),
    (
        "pentominoes",
        "F/.##/##/.#/I/#####/L/####/#/N/###/..##/P/##/##/#/T/###/.#/.#/U/#.#/###/V/###/#/#/\
         W/##/.##/..#/X/.#/###/.#/Y/####/.#/Z/##/.#/.##",
    ),
    ("soma", "V/##/#/L/###/#/T/###/.#/Z/##/.##/A/##/#//.#/B/##/#//./#/P/##/#//#"),
];

#[derive(Clone, Debug)]
pub(super) struct Piece {
    pub(super) name: String,
    pub(super) copies: u32,
    pub(super) cells: Vec<Cell>,
}

/// A built-in set by its name, or named pictures. Either can be parsed from a string.
///
/// Each picture follows a line with its name, and perhaps how many there are: `L` or `L 4`.
#[derive(Clone, Debug)]
pub struct Pieces {
    pieces: Vec<Piece>,
    /// Whether it stands for all the polyominoes of a size.
    is_family: bool,
}

impl Pieces {
    pub(crate) const NAMES: &str =
        "dominoes, trominoes, tetrominoes, pentominoes, hexominoes, soma";

    /// Reads named pictures.
    pub fn read(mut input: impl Read) -> Result<Self, Error> {
        let text = picture::read_text(&mut input)?;
        let is_drawn =
            |&(_, line): &Line| line.is_empty() || line.trim_start().starts_with(['#', '.']);
        let lines = picture::lines(&text);
        let start = lines.iter().take_while(|(_, line)| line.is_empty()).count();
        let (mut pieces, mut names) = (Vec::new(), HashSet::new());
        for block in lines[start..].chunk_by(|_, next| is_drawn(next)) {
            let (at, heading) = block[0];
            if is_drawn(&block[0]) {
                return Err(Error::at(at, "a piece needs a line with its name above its picture"));
            }
            let (name, copies) = parse_heading(heading).ok_or_else(|| {
                Error::at(
                    at,
                    format!(
                        "expected a name of one word, and perhaps how many, as in `L 4`; {LEGEND}"
                    ),
                )
            })?;
            let (cells, _) = picture::parse(&block[1..])?;
            if cells.is_empty() {
                return Err(Error::at(at, format!("the piece {name} has no cells: {LEGEND}")));
            } else if !names.insert(name) {
                let cause =
                    format!("two pieces are named {name} (a number after a name says how many)");
                return Err(Error::at(at, cause));
            }
            pieces.push(Piece { name: name.to_owned(), copies, cells });
        }
        match pieces.is_empty() {
            true => Err(Error::new("there are no pieces")),
            false => Ok(Self { pieces, is_family: false }),
        }
    }

    /// The built-in set of this name.
    pub(crate) fn named(name: &str) -> Option<Self> {
        let name = name.to_ascii_lowercase();
        if name == "hexominoes" {
            return Some(Self::named("pentominoes")?.grown());
        }
        let (_, file) = SETS.iter().find(|(known, _)| *known == name)?;
        let set = Self::read(file.replace('/', "\n").as_bytes()).expect("the sets are well drawn");
        Some(Self { is_family: name != "soma", ..set })
    }

    /// The polyominoes of one more cell, numbered from 1.
    fn grown(&self) -> Self {
        let mut shapes = BTreeSet::new();
        for piece in &self.pieces {
            let inset = Vec::from_iter(piece.cells.iter().map(|&[_, r, c]| [0, r + 1, c + 1]));
            let beside =
                |&[_, r, c]: &Cell| [[0, r - 1, c], [0, r + 1, c], [0, r, c - 1], [0, r, c + 1]];
            for cell in inset.iter().flat_map(beside).filter(|it| !inset.contains(it)) {
                // Of all orientations, the first in order lies in one layer.
                shapes.insert(geometry::shape(&[&inset[..], &[cell]].concat(), false));
            }
        }
        let piece =
            |(number, cells): (u32, _)| Piece { name: number.to_string(), copies: 1, cells };
        Self { pieces: (1..).zip(shapes).map(piece).collect(), is_family: true }
    }

    /// The pieces. In a `one_sided` family, mirror images are members too: `f` for `F`, `7'` for `7`.
    pub(super) fn list(&self, one_sided: bool) -> Vec<Piece> {
        let mirrored = |piece: &Piece| {
            let cells = geometry::mirrored(&piece.cells);
            let lower = Some(piece.name.to_lowercase()).filter(|name| *name != piece.name);
            let name = lower.unwrap_or_else(|| format!("{}'", piece.name));
            let is_new = geometry::shape(&cells, true) != geometry::shape(&piece.cells, true);
            is_new.then_some(Piece { name, copies: 1, cells })
        };
        let twins = self.pieces.iter().filter(|_| one_sided && self.is_family).filter_map(mirrored);
        self.pieces.iter().cloned().chain(twins).collect()
    }
}

/// The name and the number of copies in `L`, `L:`, `L 4`, `L x4`, `L (4)` or `4 x L`.
fn parse_heading(line: &str) -> Option<(&str, u32)> {
    let words = line.split(|c: char| c.is_whitespace() || ":,*×()".contains(c));
    let number = |word: &str| word.trim_matches(['x', 'X']).parse::<u32>().ok();
    let (name, copies) = match Vec::from_iter(words.filter(|word| !word.is_empty()))[..] {
        [name] => (name, 1),
        [a, b] | [a, "x", b] => number(b).map(|it| (a, it)).or(number(a).map(|it| (b, it)))?,
        _ => return None,
    };
    // Drawings rely on this: no name can pass for a gap, a separator or markup.
    let is_fit = name.chars().all(|c| c.is_alphanumeric() || "_-+'".contains(c));
    (is_fit && name.chars().count() <= MOST_NAME_CHARACTERS && copies > 0).then_some((name, copies))
}

impl FromStr for Pieces {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match Self::named(text) {
            Some(pieces) => Ok(pieces),
            None if text.contains('#') => Self::read(text.as_bytes()),
            None => {
                Err(Error::new(format!("{text:?} is neither pictures nor one of {}", Self::NAMES)))
            }
        }
    }
}
