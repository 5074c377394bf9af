//! What a caller says about the size, the rules and the format of its puzzles.

use std::fmt::Display;
use std::time::Duration;

use super::BadOptions;
use crate::engines::Solver;
use crate::formats::{InputFormat, Parsed, ReadOptions, Symbols};
use crate::sudoku::{GridError, Shape, Variant};

options! {
    /// The options of the command line that go by the same names.
    pub struct Reading {
        #[serde(rename = "box")]
        pub(crate) boxes: Option<(usize, usize)>,
        pub(crate) regions: Option<String>,
        pub(crate) variants: Vec<Variant>,
        /// Written rules, for every puzzle.
        pub(crate) rules: String,
        pub(crate) symbols: Option<Symbols>,
        pub(crate) format: InputFormat,
        pub(crate) column: Option<String>,
        pub(crate) ignore: Vec<String>,
    }
}

impl Reading {
    /// The options in a JSON object.
    pub fn from_json(options: &str) -> Result<Self, BadOptions> {
        super::parse(options)
    }

    /// The options for a reader, checked against each other.
    pub fn options(&self) -> Result<ReadOptions, BadOptions> {
        let bad = |cause: &dyn Display| BadOptions(cause.to_string());
        let mut options = ReadOptions::new().format(self.format).ignore(&self.ignore);
        options = options.variants(&self.variants).rules(&self.rules);
        options = self.column.as_deref().into_iter().fold(options, ReadOptions::column);
        options = match (self.boxes, &self.regions, &self.variants[..]) {
            (Some(_), ..) if self.is_jigsaw() => return Err(bad(&"a jigsaw has no --box")),
            // On its own, each of these stands for a grid with boxes.
            (_, Some(_), [boxed @ (Variant::Classic | Variant::Diagonal | Variant::Windoku)]) => {
                let hint =
                    if *boxed == Variant::Diagonal { "; for both, say jigsaw,x" } else { "" };
                return Err(bad(&format!(
                    "--regions makes a jigsaw, which can't be --variant {boxed}{hint}"
                )));
            }
            (Some((height, width)), ..) => {
                options.boxes(height, width).map_err(|it| bad(&format!("--box: {it}")))?
            }
            (_, Some(layout), _) => {
                options.regions(layout).map_err(|it| bad(&format!("--regions: {it}")))?
            }
            (None, None, _) => {
                return Ok(self.symbols.into_iter().fold(options, ReadOptions::symbols));
            }
        };
        let shape = options.shape().map_err(|it| bad(&format!("--variant: {it}")))?;
        match self.symbols.and_then(|symbols| symbols.size()).filter(|&it| it != shape.size()) {
            Some(digits) => {
                Err(bad(&format!("--symbols has {digits} digits, but the grid is {shape}")))
            }
            None => Ok(self.symbols.into_iter().fold(options, ReadOptions::symbols)),
        }
    }

    /// The intake for a batch of grids with so many cells, or so many pencilmarks. If no grid has
    /// that many it is for 9x9, and will refuse them.
    pub fn for_cells(&self, cells: usize) -> Result<Intake, BadOptions> {
        let options = self.options()?;
        let of_size =
            if self.variants.contains(&Variant::Latin) { Shape::latin } else { Shape::with_size };
        let sizes = || [9].into_iter().chain(4..=25).flat_map(of_size).chain([Shape::SAMURAI]);
        let fitting = (sizes().find(|shape| shape.cells() == cells))
            .or_else(|| sizes().find(|shape| shape.cells() * shape.size() == cells));
        let shape = options.shape_like(fitting.unwrap_or(Shape::CLASSIC));
        let shape = shape.map_err(|it| BadOptions(it.to_string()))?;
        Ok(Intake { is_plain: shape == Shape::CLASSIC && self.symbols.is_none(), shape, options })
    }

    /// The intake for texts that come block by block, so that the first must fix their size.
    pub fn for_texts(&self, first: &str) -> Result<Intake, BadOptions> {
        let parsed = self.sizing_options()?.parse(first);
        self.for_cells(parsed.map_or(first.trim().len(), |it| it.grid.shape().cells()))
    }

    /// The intake for these texts. As in a file, the first good one with no rules of its own fixes
    /// their size.
    pub fn for_batch(&self, texts: &[&str]) -> Result<Intake, BadOptions> {
        let options = self.sizing_options()?;
        let set_by = |text: &&str| {
            let grid = options.parse(text).ok()?.grid;
            self.for_cells(grid.shape().cells()).ok().filter(|it| it.shape == *grid.shape())
        };
        // The size binds only bare texts, so other batches need not be read twice.
        let set = texts.iter().any(|text| is_bare(text)).then(|| texts.iter().find_map(set_by));
        let (options, shape) = (self.options()?, Shape::CLASSIC);
        Ok(set.flatten().unwrap_or(Intake { options, shape, is_plain: false }))
    }

    /// The options for reading a text just to learn its size. They refuse no rule, and leave no time
    /// for the search that decides whether a drawing matters.
    fn sizing_options(&self) -> Result<ReadOptions, BadOptions> {
        Ok(self.options()?.ignore(&["all"]).timeout(Some(Duration::ZERO)))
    }

    /// Takes out a jigsaw that has no regions, and tells if there was one. New puzzles then get
    /// random regions, and any boxes give only their size.
    #[cfg(feature = "cli")]
    pub(crate) fn take_open_jigsaw(&mut self) -> bool {
        let is_open = self.is_jigsaw() && self.regions.is_none();
        self.variants.retain(|&variant| !is_open || variant != Variant::Jigsaw);
        is_open
    }

    pub(crate) fn is_jigsaw(&self) -> bool {
        self.regions.is_some() || self.variants.contains(&Variant::Jigsaw)
    }
}

/// Reads the puzzles of a batch, which has one size.
#[derive(Clone, Debug)]
pub struct Intake {
    options: ReadOptions,
    shape: Shape,
    /// Whether a line of 81 decimals and dots is a classic puzzle with those digits.
    pub(super) is_plain: bool,
}

impl Intake {
    /// The shape of a puzzle that has no rules of its own.
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// The same, where a search that reading needs, as for a drawing, ends when the solver's would.
    pub fn bounded_as(&self, solver: &Solver) -> Self {
        let options = self.options.clone().timeout(solver.budget().remaining());
        Self { options: options.monitor(solver.own_monitor().clone()), ..self.clone() }
    }

    /// Reads one text. It needs rules of its own to be of another size, or a row that is cut short
    /// could pass for a smaller grid.
    pub fn parse(&self, text: &str) -> Result<Parsed, GridError> {
        let parsed = self.options.parse(text)?;
        let (expected, found) = (self.shape.cells(), parsed.grid.shape().cells());
        if is_bare(text) && found != expected {
            Err(GridError::Length { expected, found })
        } else {
            Ok(parsed)
        }
    }
}

fn is_bare(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit() || b". _".contains(&byte))
}
