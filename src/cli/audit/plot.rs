//! The picture of `bench`: each puzzle's time, on a log scale.

use std::collections::HashSet;
use std::time::Duration;

use crate::Engine;
use crate::audit::Timings;
use plotters::prelude::*;

use super::text::time;

const SIZE: (u32, u32) = (1000, 560);
const LEGEND_WIDTH: u32 = 190;
const FONT: (&str, u32) = ("sans-serif", 16);

/// Okabe and Ito's colours, which stay distinct with colour blindness.
const COLOURS: [RGBColor; 7] = [
    RGBColor(0, 114, 178),
    RGBColor(230, 159, 0),
    RGBColor(0, 158, 115),
    RGBColor(213, 94, 0),
    RGBColor(204, 121, 167),
    RGBColor(86, 180, 233),
    RGBColor(0, 0, 0),
];

/// An SVG with a dot for each puzzle and engine. A batch is a line at its mean.
pub(super) fn plot(results: &[(Engine, Timings)], puzzles: usize) -> anyhow::Result<String> {
    // Heights are powers of ten of nanoseconds, so that the grid falls on whole decades.
    let height = |time: Duration| (time.as_nanos().max(1) as f64).log10();
    let mean = |timings: &Timings| height(timings.total().div_f64(puzzles as f64));
    let heights = results.iter().flat_map(|(_, timings)| {
        timings.times().iter().copied().map(height).chain([mean(timings)])
    });
    let (low, high) = heights.fold((f64::MAX, 0.0_f64), |(low, high), y| (low.min(y), high.max(y)));
    let (low, high, right) = (low.floor(), high.floor() + 1.0, puzzles + 1);

    let mut svg = String::new();
    let root = SVGBackend::with_string(&mut svg, SIZE).into_drawing_area();
    root.fill(&WHITE)?;
    let (area, legend) = root.split_horizontally(SIZE.0 - LEGEND_WIDTH);
    let mut chart = ChartBuilder::on(&area)
        .margin(24)
        .x_label_area_size(50)
        .y_label_area_size(85)
        .build_cartesian_2d(0..right, low..high)?;
    chart
        .configure_mesh()
        .disable_x_mesh()
        .y_max_light_lines(0)
        .y_labels((high - low) as usize + 1)
        .y_label_formatter(&|&y| decade(y))
        .x_desc("puzzle, in input order")
        .y_desc("time (log scale)")
        .label_style(FONT)
        .draw()?;

    let radius = if puzzles > 1000 {
        1
    } else if puzzles > 100 {
        2
    } else {
        3
    };
    for (((engine, timings), colour), row) in results.iter().zip(COLOURS.iter().cycle()).zip(0..) {
        let y = 40 + 26 * row;
        let label = if timings.times().is_empty() {
            let (ends, style) =
                ([(0, mean(timings)), (right, mean(timings))], colour.stroke_width(2));
            chart.draw_series(LineSeries::new(ends, style))?;
            legend.draw(&PathElement::new([(0, y), (16, y)], style))?;
            format!("{engine} (batch mean)")
        } else {
            // Of dots that would overlap, one is enough: the file stays small for any input.
            let mut taken = HashSet::new();
            let mut points: Vec<_> =
                (1..).zip(timings.times().iter().copied().map(height)).collect();
            points.retain(|point| {
                let (x, y) = chart.backend_coord(point);
                taken.insert((x / (radius + 1), y / (radius + 1)))
            });
            let dot = |point| Circle::new(point, radius, colour.mix(0.7).filled());
            chart.draw_series(points.into_iter().map(dot))?;
            legend.draw(&Circle::new((8, y), 4, colour.filled()))?;
            engine.to_string()
        };
        legend.draw(&Text::new(label, (24, y - 6), FONT))?;
    }
    root.present()?;
    drop((chart, area, legend, root));
    Ok(svg)
}

/// `10 µs` for 4.
fn decade(power: f64) -> String {
    time(Duration::from_nanos(10_f64.powf(power).round() as u64))
        .replace(".00 ", " ")
        .replace(".0 ", " ")
}
