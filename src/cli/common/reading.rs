//! The options that say how puzzles are written: their size, their rules and their format.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use super::one_of;
use crate::formats::{InputFormat, ReadOptions, Symbols};
use crate::jobs::Reading;
use crate::{Shape, Variant};

/// `None` is `killer`, which only `generate` takes: it asks for cages, and is no rule in itself.
type VariantOrKiller = Option<Variant>;

/// `--box`, `--symbols`, `--variant` and `--regions`.
#[derive(clap::Args, Debug)]
pub(crate) struct ShapeArgs {
    /// The height and width of a box, such as 2x3
    #[arg(long = "box", value_name = "RxC", value_parser = parse_boxes)]
    #[arg(conflicts_with = "regions", help_heading = "Size and rules")]
    boxes: Option<(usize, usize)>,

    /// The alphabet: a list or ranges such as 1-9A-G, 0-F or A-P, or `numbers`
    #[arg(long, value_name = "TEXT", help_heading = "Size and rules")]
    pub(crate) symbols: Option<Symbols>,

    /// Other rules, which combine: x adds the diagonals, and jigsaw replaces the boxes
    #[arg(long = "variant", value_name = "NAME,...", help_heading = "Size and rules")]
    #[arg(value_delimiter = ',', value_parser = one_of(Variant::ALL, Variant::name).map(Some))]
    variants: Vec<VariantOrKiller>,

    /// A jigsaw's regions: one label per cell, in reading order
    #[arg(long, value_name = "LAYOUT", help_heading = "Size and rules")]
    regions: Option<String>,
}

impl ShapeArgs {
    pub(crate) fn reading(&self) -> Reading {
        let Self { boxes, symbols, ref variants, ref regions } = *self;
        let (variants, regions) = (variants.iter().flatten().copied().collect(), regions.clone());
        Reading { boxes, symbols, variants, regions, ..Reading::default() }
    }

    /// Lets `--variant` name `killer`.
    pub(crate) fn with_killer(variants: clap::Arg) -> clap::Arg {
        let names = Variant::ALL.iter().map(|variant| variant.name()).chain(["killer"]);
        let parser = PossibleValuesParser::new(names).map(|it| Variant::from_name(&it));
        variants.value_parser(parser).help(
            "Other rules, which combine: killer draws cages, and jigsaw draws regions unless given",
        )
    }

    pub(crate) fn is_killer(&self) -> bool {
        self.variants.contains(&None)
    }

    /// The shape that the options describe, 9x9 if they leave the size open.
    pub(crate) fn shape(&self) -> anyhow::Result<Shape> {
        Ok(self.reading().options()?.shape()?)
    }
}

fn parse_boxes(text: &str) -> Result<(usize, usize), &'static str> {
    let sides = |(height, width): (&str, &str)| height.parse().ok().zip(width.parse().ok());
    text.split_once(['x', 'X']).and_then(sides).ok_or("expected a height and a width, such as 2x3")
}

/// How to read puzzle files, without the files themselves.
#[derive(clap::Args, Debug)]
pub(crate) struct ReadArgs {
    /// The kind of input, where it is not to be worked out
    #[arg(long, value_name = "NAME", default_value = "auto", help_heading = "Input")]
    #[arg(value_parser = input_format_parser())]
    input_format: InputFormat,

    /// The column or JSON key that holds the puzzles: its name, or its position from 1
    #[arg(long, value_name = "NAME", help_heading = "Input")]
    column: Option<String>,

    /// Go on without rules that can't be applied: a rule's name, `drawings`, or `all`
    #[arg(long, value_name = "NAME,...", value_delimiter = ',', help_heading = "Input")]
    ignore: Vec<String>,

    #[command(flatten)]
    pub(crate) shape: ShapeArgs,
}

impl ReadArgs {
    pub(crate) fn options(&self) -> anyhow::Result<ReadOptions> {
        let (format, column, ignore) =
            (self.input_format, self.column.clone(), self.ignore.clone());
        Ok(Reading { format, column, ignore, ..self.shape.reading() }.options()?)
    }
}

fn input_format_parser() -> impl TypedValueParser<Value = InputFormat> {
    let names = InputFormat::ALL.iter().map(|format| PossibleValue::new(format.name()));
    let other_names = ["tsv", "jsonl"].map(|name| PossibleValue::new(name).hide(true));
    PossibleValuesParser::new(names.chain(other_names))
        .try_map(|name| InputFormat::from_name(&name).ok_or("no such format"))
}
