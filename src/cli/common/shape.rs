//! The options for other sizes and rules.

use crate::formats::{ReadOptions, Symbols};
use crate::{Shape, Variant};
use anyhow::{Context, bail};

use super::one_of;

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
    #[arg(value_delimiter = ',', value_parser = one_of(Variant::ALL, Variant::name))]
    variants: Vec<Variant>,

    /// A jigsaw's regions: one label per cell, in reading order
    #[arg(long, value_name = "LAYOUT", help_heading = "Size and rules")]
    regions: Option<String>,
}

impl ShapeArgs {
    /// These options for a reader, checked against each other.
    pub(crate) fn read_options(&self) -> anyhow::Result<ReadOptions> {
        let mut options = ReadOptions::new();
        if let Some((height, width)) = self.boxes {
            options = options.boxes(height, width).context("--box")?;
        }
        if let Some(layout) = &self.regions {
            options = options.regions(layout).context("--regions")?;
        }
        match self.variants[..] {
            _ if self.is_jigsaw() && self.boxes.is_some() => bail!("a jigsaw has no --box"),
            // On its own, each of these stands for a grid with boxes.
            [boxed @ (Variant::Classic | Variant::Diagonal | Variant::Windoku)]
                if self.is_jigsaw() =>
            {
                let hint = if boxed == Variant::Diagonal { "; for both, say jigsaw,x" } else { "" };
                bail!("--regions makes a jigsaw, which can't be --variant {}{hint}", boxed.name())
            }
            [] => {}
            _ => options = options.variants(&self.variants),
        }
        if self.boxes.is_some() || self.regions.is_some() {
            let shape = options.shape().context("--variant")?;
            let digits = self.symbols.and_then(|symbols| symbols.size());
            if let Some(digits) = digits.filter(|&digits| digits != shape.size()) {
                bail!("--symbols has {digits} digits, but the grid is {shape}");
            }
        }
        Ok(self.symbols.into_iter().fold(options, ReadOptions::symbols))
    }

    /// The shape that the options describe, 9x9 if they leave the size open.
    pub(crate) fn shape(&self) -> anyhow::Result<Shape> {
        Ok(self.read_options()?.shape()?)
    }

    pub(crate) fn is_jigsaw(&self) -> bool {
        self.regions.is_some() || self.variants.contains(&Variant::Jigsaw)
    }
}

fn parse_boxes(text: &str) -> Result<(usize, usize), &'static str> {
    let sides = |(height, width): (&str, &str)| height.parse().ok().zip(width.parse().ok());
    text.split_once(['x', 'X']).and_then(sides).ok_or("expected a height and a width, such as 2x3")
}
