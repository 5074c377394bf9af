//! What the caller knows about a file that the file may leave open.

use std::time::Duration;

use crate::formats::setters;
use crate::formats::symbols::Symbols;
use crate::named::named;
use crate::search::Monitor;
use crate::sudoku::vocabulary::plain;
use crate::sudoku::{Shape, ShapeError, Variant};

named! {
    /// The kind of a puzzle file.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum InputFormat {
        /// Whatever the file's first lines show.
        #[default]
        Auto = "auto",
        /// One puzzle a line, with or without other fields.
        Line = "line",
        /// One row of a grid a line.
        Grid = "grid",
        /// A table with one puzzle a row, whatever its separator.
        Csv = "csv",
        /// JSON or JSON Lines.
        Json = "json",
        /// OpenSudoku's XML.
        Xml = "xml",
    }
}

impl InputFormat {
    /// The format of that [`name`](Self::name), or of the other names `tsv` and `jsonl`.
    pub fn from_name(name: &str) -> Option<Self> {
        match name {
            "tsv" => Some(Self::Csv),
            "jsonl" => Some(Self::Json),
            _ => name.parse().ok(),
        }
    }
}

/// Settings for a [`Reader`](super::Reader). Whatever is not set is worked out from the input.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    pub(super) format: InputFormat,
    pub(super) column: Option<String>,
    pub(super) symbols: Option<Symbols>,
    pub(super) variants: Vec<Variant>,
    /// The boxes or the regions, and with them the size.
    pub(super) layout: Option<Shape>,
    /// Written rules that every puzzle has.
    pub(super) rules: String,
    pub(super) timeout: Option<Duration>,
    pub(super) monitor: Monitor,
    pub(super) ignored: Vec<String>,
    /// Whether the input is said to be one puzzle, so that it is not part of a larger one.
    pub(super) is_lone: bool,
    /// Whether a grid may be of a size that has no boxes, since its own rules follow.
    pub(super) takes_any_size: bool,
    pub(super) verdicts: Option<fn(&str) -> bool>,
}

impl ReadOptions {
    /// Options that leave everything to the input.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the kind of file.
    #[must_use]
    pub fn format(self, format: InputFormat) -> Self {
        Self { format, ..self }
    }

    /// Sets the column or JSON key that holds the puzzles: its name, or its position from 1.
    #[must_use]
    pub fn column(self, column: &str) -> Self {
        Self { column: Some(column.to_owned()), ..self }
    }

    /// Sets the alphabet. One that lists its digits also sets the size.
    #[must_use]
    pub fn symbols(self, symbols: Symbols) -> Self {
        Self { symbols: Some(symbols), ..self }
    }

    /// Sets the rules. A jigsaw takes its regions from [`regions`](Self::regions), or else from a
    /// field of each record.
    #[must_use]
    pub fn variant(self, variant: Variant) -> Self {
        self.variants(&[variant])
    }

    /// Sets several rules that all hold. They add to any that a record brings.
    #[must_use]
    pub fn variants(self, variants: &[Variant]) -> Self {
        Self { variants: variants.to_vec(), ..self }
    }

    /// Sets the height and width of a box, and so the size.
    pub fn boxes(self, height: usize, width: usize) -> Result<Self, ShapeError> {
        Ok(Self { layout: Some(Shape::with_boxes(height, width)?), ..self })
    }

    /// Makes every puzzle a jigsaw with this layout: a label for each cell in reading order, as
    /// single characters or as words with spaces or commas between them.
    pub fn regions(self, layout: &str) -> Result<Self, ShapeError> {
        Ok(Self { layout: Some(jigsaw(layout)?), ..self })
    }

    /// Adds [written rules](Shape::with_rules) to every puzzle.
    #[must_use]
    pub fn rules(self, rules: &str) -> Self {
        Self { rules: rules.to_owned(), ..self }
    }

    /// Sets the time for a puzzle that comes with drawings or prose. It is checked as it is read,
    /// since only `unique` and `none` are sure to stand without those.
    #[must_use]
    pub fn timeout(self, timeout: Option<Duration>) -> Self {
        Self { timeout, ..self }
    }

    /// Sets the handle that ends the input with an error, even while a stream is silent.
    #[must_use]
    pub fn monitor(self, monitor: Monitor) -> Self {
        Self { monitor, ..self }
    }

    /// Goes on without these rules, where they can't be applied: a rule's name, `drawings`, or `all`.
    #[must_use]
    pub fn ignore(self, names: &[impl AsRef<str>]) -> Self {
        Self { ignored: names.iter().map(|name| plain(name.as_ref())).collect(), ..self }
    }

    pub(super) fn ignores(&self, name: &str) -> bool {
        self.ignored.iter().any(|own| own == "all" || *own == plain(name))
    }

    /// The shape that these options describe, 9x9 if they leave the size open.
    pub fn shape(&self) -> Result<Shape, ShapeError> {
        self.shape_of(self.size().unwrap_or(9))
    }

    /// The same, but like another shape if they leave the size open.
    pub(crate) fn shape_like(&self, other: Shape) -> Result<Shape, ShapeError> {
        if self.size().is_some() { self.shape() } else { self.applied_to(other) }
    }

    /// Sets the test for lines that stand in place of a grid, such as `none` or `17`. It sees each
    /// line that is no grid and no row of one, trimmed; see [`Record::verdict`](super::Record).
    #[must_use]
    pub(crate) fn verdicts(self, test: fn(&str) -> bool) -> Self {
        Self { verdicts: Some(test), ..self }
    }

    /// Fixes the size and rules, as for the answers to puzzles that have been read already.
    #[must_use]
    pub(crate) fn with_shape(self, shape: &Shape) -> Self {
        Self { layout: Some(shape.clone()), variants: vec![shape.variant()], ..self }
    }

    pub(super) fn is_verdict(&self, line: &str) -> bool {
        self.verdicts.is_some_and(|test| test(line.trim()))
    }

    pub(super) fn size(&self) -> Option<usize> {
        self.layout.as_ref().map(Shape::size).or(self.symbols.and_then(|symbols| symbols.size()))
    }

    pub(super) fn shape_of(&self, size: usize) -> Result<Shape, ShapeError> {
        match &self.layout {
            Some(shape) => self.applied_to(shape.clone()),
            None if self.needs_regions() => Err(ShapeError::MissingRegions),
            None if self.variants.contains(&Variant::Latin) => self.applied_to(Shape::latin(size)?),
            None if self.takes_any_size => self.applied_to(setters::shape_of_size(size)?),
            None => self.applied_to(Shape::with_size(size)?),
        }
    }

    /// A shape with these options' variants and rules too.
    pub(super) fn applied_to(&self, shape: Shape) -> Result<Shape, ShapeError> {
        self.variants.iter().copied().try_fold(shape, Shape::and_variant)?.with_rules(&self.rules)
    }

    /// Whether each record must bring its own jigsaw layout.
    pub(super) fn needs_regions(&self) -> bool {
        self.variants.contains(&Variant::Jigsaw) && self.layout.is_none()
    }
}

/// The jigsaw that a layout describes.
pub(super) fn jigsaw(layout: &str) -> Result<Shape, ShapeError> {
    let words = || layout.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    Shape::jigsaw(&words().flat_map(str::chars).collect::<Vec<_>>()).or_else(|error| {
        // A few long words are rows of labels, and not labels themselves.
        let labels: Vec<&str> = words().collect();
        let are_rows = labels.iter().all(|label| label.len() >= labels.len());
        if are_rows { Err(error) } else { Shape::jigsaw(&labels) }
    })
}
