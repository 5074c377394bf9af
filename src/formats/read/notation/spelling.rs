//! A file's grid size and alphabet: how they are worked out, and what they make of marks.

use super::marks::{self, Mark};
use super::said::Said;
use super::words::{classic_digits, classic_fields, is_blank, is_cell, trim, words};
use crate::formats::read::fault::{Cause, excerpt};
use crate::formats::read::options::ReadOptions;
use crate::formats::setters::{self, Doubt};
use crate::formats::symbols::Symbols;
use crate::sudoku::notation::split_rules;
use crate::sudoku::{Cell, Grid, Shape, Variant};

/// The sizes to try, the likeliest first, and then none before a larger that it may be part of.
const SIZES: [usize; 22] =
    [9, 25, 24, 23, 22, 21, 20, 19, 18, 17, 16, 15, 14, 13, 12, 11, 10, 8, 7, 6, 5, 4];

/// A grid, and the alphabet that it was read in.
#[derive(Clone, Debug)]
pub(crate) struct Reading {
    pub(crate) grid: Grid,
    pub(crate) symbols: Symbols,
    /// Whether it brought its own rules, which say nothing about the file's other grids.
    pub(crate) has_own_rules: bool,
    /// Whether its format gives its regions too.
    pub(crate) is_complete: bool,
    /// Whether its record states that it is of this size.
    pub(crate) is_sized: bool,
    /// What its own text says of rules that are not yet in the grid.
    pub(crate) said: Vec<Said>,
    /// The rules that were left out, as the options allow.
    pub(crate) ignored: Vec<String>,
    pub(crate) doubt: Option<Doubt>,
}

impl Reading {
    pub(crate) fn new(grid: Grid, symbols: Symbols) -> Self {
        let (has_own_rules, is_complete, is_sized, said, ignored, doubt) = Default::default();
        Self { grid, symbols, has_own_rules, is_complete, is_sized, said, ignored, doubt }
    }

    /// The same cells under other rules, if they fit those.
    pub(crate) fn reshaped(self, shape: &Shape) -> Self {
        Self { grid: self.grid.reshaped(shape).unwrap_or(self.grid), ..self }
    }
}

/// What is known so far of how a file writes its grids. The first good record settles it all.
#[derive(Clone, Debug, Default)]
pub(crate) struct Spelling {
    pub(crate) options: ReadOptions,
    settled: Option<(Shape, Symbols)>,
    is_classic: bool,
}

impl Spelling {
    pub(crate) fn new(options: &ReadOptions) -> Self {
        Self { options: options.clone(), settled: None, is_classic: false }
    }

    pub(crate) fn settle(&mut self, shape: Shape, symbols: Symbols) {
        self.is_classic = shape == Shape::CLASSIC && symbols.begins_with_decimals();
        self.settled = Some((shape, symbols));
    }

    /// The spelling for a record that states its own rules or size, and so may differ from its file.
    pub(crate) fn unbound(&self) -> Self {
        let options = self.options.clone();
        Self::new(&ReadOptions { layout: None, symbols: None, takes_any_size: true, ..options })
    }

    pub(crate) fn is_settled(&self) -> bool {
        self.settled.is_some()
    }

    /// Whether the file is known to hold classic 9x9 grids in the digits 1 to 9.
    pub(crate) fn is_classic(&self) -> bool {
        self.is_classic
    }

    pub(crate) fn size(&self) -> Option<usize> {
        self.settled.as_ref().map(|(shape, _)| shape.size()).or_else(|| self.options.size())
    }

    pub(crate) fn symbols(&self) -> Option<Symbols> {
        self.settled.as_ref().map(|&(_, symbols)| symbols).or(self.options.symbols)
    }

    /// The sizes that the next grid may have.
    pub(crate) fn sizes(&self) -> impl Iterator<Item = usize> {
        let (known, any) = (
            self.size(),
            self.options.variants.iter().any(|it| matches!(it, Variant::Jigsaw | Variant::Latin)),
        );
        let any = any || self.options.takes_any_size;
        let is_open = move |size| any || Shape::with_size(size).is_ok();
        SIZES
            .into_iter()
            .filter(move |&size| known.map_or_else(|| is_open(size), |known| known == size))
    }

    /// Whether a character can be a cell of this file.
    pub(crate) fn is_cell(&self, byte: u8) -> bool {
        let digit = |symbols: Symbols| symbols.digit(char::from(byte));
        let fits = |digit| self.size().is_some_and(|size| usize::from(digit) <= size);
        is_cell(byte) || self.symbols().and_then(digit).is_some_and(fits)
    }

    /// Reads a text that is meant to be one whole grid.
    pub(crate) fn read(&self, text: &str) -> Result<Reading, Cause> {
        let bare = trim(text);
        let run = || classic_digits(bare.as_bytes(), b'.').filter(|_| bare.len() == 81);
        if let (true, Some((_, symbols))) = (self.is_classic, &self.settled)
            && let Some(digits) = run().or_else(|| classic_fields(text.as_bytes()))
        {
            return Ok(Reading::new(Grid::classic(digits), *symbols));
        }
        if bare.is_empty() {
            return Err(Cause::Missing);
        }
        if setters::recognises(text.trim()) {
            return self.adopt(setters::decode(text.trim())?);
        }
        if let Some([cells, rules, _]) = split_rules(text) {
            let mut reading = self.read(cells).or_else(|cause| self.read_unbound(cells, cause))?;
            reading.said.push(Said::Written(rules.into()));
            return Ok(self.before_rules(reading));
        }
        if let Some((size, rows)) = marks::size_line(bare) {
            return match self.size() {
                Some(own) if own != size && self.options.size().is_none() => {
                    let reading = self.unbound().read_as(rows, size)?;
                    Ok(Reading { has_own_rules: true, ..reading })
                }
                own => self.read_as(rows, own.unwrap_or(size)),
            };
        }
        if exponent(bare).is_some() {
            return Err(Cause::Number(excerpt(bare)));
        }
        let mut fault = None;
        let has_room =
            |&size: &usize| text.len() + 1 >= size * size || size == self.size().unwrap_or(9);
        for size in self.sizes().filter(has_room) {
            match self.read_as(text, size) {
                Ok(reading) => return Ok(reading),
                // Only a text of just the right length is taken for a broken grid of another size.
                Err(cause) if cause.is_of_grid() => return Err(cause),
                Err(cause @ (Cause::Stray { .. } | Cause::Value { .. })) if size > 9 => {
                    return Err(cause);
                }
                Err(cause) => fault = fault.or(Some(cause)),
            }
        }
        let has_cells = 2 * bare.bytes().filter(|&byte| self.is_cell(byte)).count() >= bare.len();
        Err(fault.filter(|_| has_cells || bare.len() >= 81).unwrap_or_else(|| Cause::text(text)))
    }

    fn read_unbound(&self, cells: &str, cause: Cause) -> Result<Reading, Cause> {
        if self.options.takes_any_size {
            Err(cause)
        } else {
            self.unbound().read(cells).or(Err(cause))
        }
    }

    /// Cells that have rules after them read as `dlxs` writes them, if they can: letters go on from
    /// 9, and what is as long as an 8x8 grid is a 4x4's candidates.
    pub(crate) fn before_rules(&self, reading: Reading) -> Reading {
        let (digits, shape) = (reading.grid.digits(), reading.grid.shape());
        if self.symbols().is_none() && reading.symbols.digit('A') == Some(1) {
            let usual = Vec::from_iter(digits.iter().map(|&it| if it == 0 { 0 } else { it + 9 }));
            let grid = Grid::new(shape, &usual).ok().filter(|_| shape.size() > 9);
            let usual = |grid| Reading { grid, symbols: Symbols::default(), ..reading.clone() };
            return grid.map(usual).unwrap_or(reading);
        }
        let is_in_place =
            |(at, &digit): (usize, &u8)| digit == 0 || usize::from(digit) == at % 4 + 1;
        let mask = |marks: &[u8]| marks.iter().map(|&digit| (1 << digit) >> 1).sum();
        let are_marks = digits.len() == 64
            && self.options.size() != Some(8)
            && reading.grid.clues() > 0
            && digits.iter().enumerate().all(is_in_place);
        match are_marks.then(|| self.unbound().shape(4)) {
            Some(Ok(shape)) => {
                let grid = with_candidates(&shape, &Vec::from_iter(digits.chunks(4).map(mask)));
                Reading { grid, ..reading }
            }
            _ => reading,
        }
    }

    /// Takes a puzzle that has its own rules, and adds those of the options.
    pub(crate) fn adopt(&self, decoded: setters::Decoded) -> Result<Reading, Cause> {
        let shape = self.options.applied_to(decoded.grid.shape().clone())?;
        let grid = decoded.grid.reshaped(&shape).map_err(setters::Error::from)?;
        let said = decoded.unknown.into_iter().map(Said::Unknown);
        let said = said.chain(decoded.doubt.map(Said::Doubt));
        let said = said.chain(decoded.says_all.then_some(Said::All)).collect();
        let reading = Reading::new(grid, Symbols::default());
        Ok(Reading { has_own_rules: true, is_complete: true, said, ..reading })
    }

    fn read_as(&self, text: &str, size: usize) -> Result<Reading, Cause> {
        // The 64 candidates of a 4x4 grid are taken for an 8x8, which is tried first.
        let places = || words(text).flat_map(str::chars);
        let is_spaced = words(text).count() == size.pow(3);
        let is_numbered = is_spaced || self.symbols() == Some(Symbols::NUMBERS);
        if is_spaced {
            let places = Vec::from_iter(words(text).map(|word| marks::mark(word, size)));
            self.read_pencilmarks(&places, size)
        } else if !is_numbered && text.len() >= size.pow(3) && places().count() == size.pow(3) {
            self.read_pencilmarks(&places().map(Mark::Symbol).collect::<Vec<_>>(), size)
        } else {
            self.decode(&marks::grid(text, size)?, size)
        }
    }

    /// Reads a place for each digit of each cell, which holds that digit or a blank.
    fn read_pencilmarks(&self, places: &[Mark], size: usize) -> Result<Reading, Cause> {
        let symbols =
            self.symbols().map_or_else(|| guess_symbols(places, size, size * size), Ok)?;
        let mut masks = vec![0; size * size];
        for (index, &mark) in places.iter().enumerate() {
            let cell = Cell::at(index / size, size);
            match (digit(mark, symbols, cell, size)?, mark) {
                (0, _) => {}
                (digit, _) if usize::from(digit) == index % size + 1 => {
                    masks[index / size] |= 1 << (digit - 1)
                }
                (_, Mark::Symbol(symbol)) => return Err(Cause::Candidate { symbol, cell }),
                _ => return Err(Cause::Value { cell, size }),
            }
        }
        Ok(Reading::new(with_candidates(&self.shape(size)?, &masks), symbols))
    }

    /// Turns a mark for each cell into a grid.
    pub(crate) fn decode(&self, marks: &[Mark], size: usize) -> Result<Reading, Cause> {
        if let Some(samurai) = samurai(marks) {
            return self.adopt(samurai.into());
        } else if let Some(cell) = stray_in_samurai(marks).filter(|_| self.size().is_none()) {
            return Err(Cause::Samurai(cell));
        }
        let symbols = self.symbols().map_or_else(|| guess_symbols(marks, size, size), Ok)?;
        let cell = |index| Cell::at(index, size);
        let read = |(index, &mark)| digit(mark, symbols, cell(index), size);
        let digits = marks.iter().enumerate().map(read).collect::<Result<Vec<u8>, _>>()?;

        let is_set = |mark: &Mark| matches!(mark, Mark::Candidates(_));
        let written_blanks = || {
            let cells = marks.iter().zip(&digits);
            cells.filter(|&(mark, &digit)| digit == 0 && *mark != Mark::Space && !is_set(mark))
        };
        let (blanks, space) =
            (written_blanks().count(), marks.iter().position(|it| *it == Mark::Space));
        if let Some(index) = space.filter(|_| blanks > 0) {
            return Err(Cause::Unfilled(cell(index)));
        }
        // In a large grid, a few zeros among other blanks are the sign of another alphabet.
        let zeros = written_blanks().filter(|&(&mark, _)| mark == Mark::Symbol('0')).count();
        let is_open = size > 9 && self.options.symbols.is_none();
        if is_open && (1..=size).contains(&zeros) && zeros < blanks {
            return Err(Cause::Zero(size));
        }
        let shape = self.shape(size)?;
        let Some(first_set) = marks.iter().position(is_set) else {
            return Ok(Reading::new(Grid::from_valid(&shape, &digits), symbols));
        };
        // A blank among many lists of candidates has none. A list among many blanks is a slip.
        let blanks = blanks + marks.iter().filter(|&&mark| mark == Mark::Space).count();
        if blanks > 0 && (blanks >= size || marks.iter().filter(|mark| is_set(mark)).count() < size)
        {
            return Err(Cause::Crowded(cell(first_set)));
        }
        let mask = |(&mark, &digit): (&Mark, &u8)| match mark {
            Mark::Candidates(mask) => mask,
            _ => (1 << digit) >> 1,
        };
        let masks: Vec<u32> = marks.iter().zip(&digits).map(mask).collect();
        Ok(Reading::new(with_candidates(&shape, &masks), symbols))
    }

    fn shape(&self, size: usize) -> Result<Shape, Cause> {
        let shape = match &self.settled {
            // The rows stand in for the regions until the record's own are found.
            _ if self.options.needs_regions() => setters::latin_square(size)?,
            Some((shape, _)) => shape.clone(),
            None => self.options.shape_of(size)?,
        };
        let (expected, found) = (shape.cells(), size * size);
        if expected == found { Ok(shape) } else { Err(Cause::Cells { expected, found }) }
    }
}

/// The samurai that a 21x21 grid is, if it has no digit above 9 and none between the five grids.
fn samurai(marks: &[Mark]) -> Option<Grid> {
    let symbol = |mark: &Mark| match *mark {
        Mark::Symbol(symbol) => symbol,
        Mark::Blank | Mark::Space => '.',
        Mark::Number(_) | Mark::Candidates(_) | Mark::Word => '!',
    };
    let rows = (marks.len() == 21 * 21).then(|| marks.chunks(21))?;
    let rows: Vec<String> = rows.map(|row| row.iter().map(symbol).collect()).collect();
    setters::samurai_picture(&Vec::from_iter(rows.iter().map(String::as_str)))
}

/// The first given that keeps a 21x21 grid from being a samurai, if hardly any do. In a real one,
/// two in three are above 9 or lie between the five grids.
fn stray_in_samurai(marks: &[Mark]) -> Option<Cell> {
    let fits = |(index, mark): (usize, &Mark)| {
        let cell = Cell::at(index, 21);
        match *mark {
            Mark::Symbol('1'..='9') => Some((cell, Shape::SAMURAI.index(cell).is_some())),
            Mark::Symbol(symbol) if symbol.is_ascii() && is_cell(symbol as u8) => None,
            Mark::Blank | Mark::Space => None,
            _ => Some((cell, false)),
        }
    };
    let givens = (marks.len() == 21 * 21).then(|| marks.iter().enumerate().filter_map(fits))?;
    let (good, strays): (Vec<_>, Vec<_>) = givens.partition(|&(_, fits)| fits);
    strays.first().filter(|_| 8 * strays.len() <= good.len()).map(|&(cell, _)| cell)
}

/// The exponent of a number such as `4.3E+80`, which is what a spreadsheet makes of a puzzle.
pub(crate) fn exponent(text: &str) -> Option<usize> {
    let (mantissa, exponent) = text.split_once('+')?;
    let mantissa = mantissa.strip_suffix(['e', 'E'])?;
    let is_number = mantissa.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'.' | b','));
    exponent.parse::<u16>().ok().filter(|_| is_number).map(usize::from)
}

fn with_candidates(shape: &Shape, masks: &[u32]) -> Grid {
    Grid::with_candidates(shape, masks).expect("the masks were read for this size")
}

/// A mark's digit, or 0 if it has no single one.
#[inline]
fn digit(mark: Mark, symbols: Symbols, cell: Cell, size: usize) -> Result<u8, Cause> {
    let fits = |digit: &u8| usize::from(*digit) <= size;
    match mark {
        Mark::Symbol(symbol) => {
            let blank = (symbol.is_ascii() && is_blank(symbol as u8)).then_some(0);
            let stray = || Cause::Stray { symbol, cell, size };
            symbols.digit(symbol).filter(fits).or(blank).ok_or_else(stray)
        }
        Mark::Blank | Mark::Space => Ok(0),
        Mark::Number(number) if fits(&number) && symbols.digit('1') == Some(1) => Ok(number),
        Mark::Candidates(_) if symbols.digit('1') == Some(1) => Ok(0),
        Mark::Number(_) | Mark::Candidates(_) | Mark::Word => Err(Cause::Value { cell, size }),
    }
}

/// The alphabet of a file's first grid, in which a digit can stand at most `most` times.
fn guess_symbols(marks: &[Mark], size: usize, most: usize) -> Result<Symbols, Cause> {
    let count = |test: &dyn Fn(char) -> bool| {
        marks.iter().filter(|mark| matches!(mark, Mark::Symbol(symbol) if test(*symbol))).count()
    };
    let is_letter = |symbol: char| symbol.is_ascii_alphabetic() && !is_blank(symbol as u8);
    let (letters, decimals) = (count(&is_letter), count(&|symbol| matches!(symbol, '1'..='9')));
    let is_lower = letters > 0 && count(&|symbol| is_letter(symbol) && symbol.is_uppercase()) == 0;
    let numbers = marks.iter().filter(|mark| matches!(mark, Mark::Number(10..))).count();
    if size > 9 && numbers > letters {
        return Ok(Symbols::NUMBERS);
    }
    if letters > decimals * size {
        return Ok(Symbols::counting_from(b'A', size, is_lower));
    }
    let lower = (size > 9 && is_lower).then(|| Symbols::counting_from(b'1', size, true));
    let from_one = lower.unwrap_or_default();
    let zeros = count(&|symbol| symbol == '0');
    let other_blanks =
        count(&|symbol| symbol != '0' && symbol.is_ascii() && is_blank(symbol as u8))
            + marks.iter().filter(|mark| matches!(mark, Mark::Blank | Mark::Space)).count();
    let has_highest = count(&|symbol| from_one.digit(symbol) == Some(size as u8)) > 0;
    match (size > 9, other_blanks > 0) {
        _ if zeros == 0 || zeros > most || has_highest => Ok(from_one),
        (false, false) => Ok(from_one),
        (true, has_blanks) if has_blanks || zeros == most => {
            Ok(Symbols::counting_from(b'0', size, is_lower))
        }
        // Too few digits to say that the highest is absent by design.
        (false, true) if decimals < size => Ok(from_one),
        _ => Err(Cause::Zero(size)),
    }
}
