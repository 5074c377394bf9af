//! The cages, lines, dots and outside clues by which setters show constraints.

use crate::sudoku::{Cell, Condition, Constraint, Indexing, Shape};

/// A place in the grid, in cells from its top left corner.
type Point = (f64, f64);

const GREY: &str = "#d0d0d0";
const DARK: &str = "#777";
const GREEN: &str = "#8fdc8f";
const PURPLE: &str = "#e0aef0";
const BLUE: &str = "#9cd0f5";
const PEACH: &str = "#ffcfa8";
const TEAL: &str = "#7fd4cc";
const PINK: &str = "#ffb3c7";
const YELLOW: &str = "#eedc6a";

/// How far a cage's outline lies inside its cells.
const INSET: f64 = 0.09;

/// A shape's constraints, as SVG elements.
#[derive(Default)]
pub(super) struct Marks {
    /// What goes under the grid's lines, and what goes over them.
    pub(super) under: String,
    pub(super) over: String,
    /// Whether some clues stand outside the grid.
    pub(super) has_margin: bool,
    /// The names of the constraints that have no usual mark, or none on such cells.
    pub(super) undrawn: Vec<&'static str>,
    cloned_pairs: usize,
}

impl Marks {
    pub(super) fn of(shape: &Shape) -> Self {
        let mut marks = Self::default();
        for constraint in shape.constraints() {
            let name = constraint.condition().name();
            if !marks.draw(constraint, shape) && !marks.undrawn.contains(&name) {
                marks.undrawn.push(name);
            }
        }
        marks
    }

    /// Draws a constraint, if its usual mark says just what it asks.
    fn draw(&mut self, constraint: &Constraint, shape: &Shape) -> bool {
        use Condition::*;
        let cells = constraint.cells();
        let points: Vec<Point> = cells.iter().copied().map(centre).collect();
        let (first, last) = (points[0], points[points.len() - 1]);
        let is_line = is_line(&points);
        let is_chain = points.windows(2).all(|pair| distance(pair[0], pair[1]) == 1.0);
        let is_ray = is_ray(cells, shape);
        let outside = || towards(first, points[1], -1.0);
        let is_slanted = first.0 != last.0 && first.1 != last.1;
        let unless = |number: u32, usual: u32| (number != usual).then_some(number);
        match *constraint.condition() {
            Distinct if is_ray && is_slanted && cells.len() == shape.side() => {
                let beyond = |end, next| towards(end, next, -0.5);
                let ends = [beyond(first, points[1]), beyond(last, points[points.len() - 2])];
                self.under += &line(&ends, "#aaa", 0.03);
            }
            Distinct if is_connected(cells) => self.cage(cells, None),
            Cage(sum) if is_connected(cells) => self.cage(cells, Some(sum)),
            Sum(sum @ (5 | 10)) if is_chain && cells.len() == 2 => {
                let middle = towards(first, last, 0.5);
                self.over += &circle(middle, 0.15, "white", "none");
                self.over += &text(middle, 0.3, "black", if sum == 5 { "V" } else { "X" });
            }
            Sum(sum) if is_ray && is_slanted => {
                let along = |share| towards(outside(), first, share);
                self.over += &arrow(&[along(0.3), along(0.46)], "black", 0.025);
                self.outside(along(0.1), sum);
            }
            Sum(sum) if cells.len() == 1 => self.cage(cells, Some(sum)),
            Sandwich(sum) if is_ray && !is_slanted => self.outside(outside(), sum),
            Arrow(length) => return self.arrow(points.split_at(length as usize)),
            Thermometer if is_line => {
                self.under += &(line(&points, GREY, 0.28) + &circle(first, 0.38, GREY, "none"));
            }
            Palindrome if is_line => self.under += &line(&points, GREY, 0.16),
            Renban if is_line => self.under += &line(&points, PURPLE, 0.22),
            Whispers(gap) if is_line && cells.len() > 1 => {
                self.under += &line(&points, GREEN, 0.22);
                if let Some(gap) = unless(gap, shape.size().div_ceil(2) as u32) {
                    self.dots(&points[..2], GREEN, Some(gap));
                }
            }
            ref own @ (Between | DoubleArrow) if is_line => {
                let colour = if *own == Between { DARK } else { "#c0392b" };
                self.under += &line(&points, colour, 0.05);
                self.under.extend([first, last].map(|end| circle(end, 0.4, "white", colour)));
            }
            RegionSum if is_line => self.under += &line(&points, BLUE, 0.22),
            Entropic if is_line => self.under += &line(&points, PEACH, 0.22),
            Nabner if is_line => self.under += &line(&points, YELLOW, 0.22),
            Zipper if is_line => self.under += &line(&points, PINK, 0.22),
            Modular(by) if is_line && cells.len() > 1 => {
                self.under += &line(&points, TEAL, 0.22);
                if by != 3 {
                    self.dots(&points[..2], TEAL, Some(by));
                }
            }
            SlowThermometer if is_line => {
                self.under += &(line(&points, GREY, 0.28) + &circle(first, 0.38, GREY, "none"));
                self.under +=
                    &(line(&points, "white", 0.12) + &circle(first, 0.3, "white", "none"));
            }
            Lockout(gap) if is_line => {
                self.under += &line(&points, BLUE, 0.1);
                self.under.extend([first, last].map(diamond));
                if gap != 4 {
                    self.dots(&points[..2], BLUE, Some(gap));
                }
            }
            XSum(sum) if is_ray && !is_slanted => {
                self.over += &circle(towards(outside(), first, 0.1), 0.34, "none", DARK);
                self.outside(towards(outside(), first, 0.1), sum);
            }
            Skyscraper(seen) if is_ray && !is_slanted => {
                self.over += &square(outside(), 0.56, GREY);
                self.outside(outside(), seen);
            }
            Indexer(_) => {
                let kinds =
                    [(Indexing::Row, BLUE), (Indexing::Column, PINK), (Indexing::Box, GREEN)];
                let is_own = |kind: Indexing| kind.at(cells[0], shape).as_ref() == Ok(constraint);
                let Some(at) = kinds.iter().position(|kind| is_own(kind.0)) else { return false };
                // Each kind has a frame of its own size, since a cell may be several.
                let ((x, y), half) = (first, 0.44 - 0.07 * at as f64);
                let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0)];
                let corners = corners.map(|(right, down)| (x + half * right, y + half * down));
                self.under += &line(&corners, kinds[at].1, 0.07);
            }
            Difference(by) if is_chain => self.dots(&points, "white", unless(by, 1)),
            Ratio(ratio) if is_chain => self.dots(&points, "black", unless(ratio, 2)),
            Odd => self.under.extend(points.iter().map(|&at| circle(at, 0.38, GREY, "none"))),
            Even => self.under.extend(points.iter().map(|&at| square(at, 0.72, GREY))),
            ref extreme @ (Minimum | Maximum)
                if points[1..].iter().all(|&other| distance(first, other) == 1.0) =>
            {
                for &other in &points[1..] {
                    let (high, low) =
                        if *extreme == Maximum { (first, other) } else { (other, first) };
                    self.over += &head(high, towards(high, low, 0.56), "black", 0.035);
                }
            }
            Clone => {
                // Cells with the same number in their corner hold the same digit.
                let (before, pairs) = (self.cloned_pairs, points.len() / 2);
                self.cloned_pairs += pairs;
                for (place, &(x, y)) in points.iter().enumerate() {
                    let number = before + place % pairs + 1;
                    self.under.insert_str(0, &square((x, y), 1.0, "#eee"));
                    self.over += &text((x + 0.3, y + 0.36), 0.18, DARK, &format!("={number}"));
                }
            }
            Quadruple(ref digits) if is_square(&points) => {
                let corner = points.iter().fold((0.0, 0.0), |(x, y), at| (x + at.0, y + at.1));
                let (x, y) = (corner.0 / 4.0, corner.1 / 4.0);
                self.over += &circle((x, y), 0.27, "white", "black");
                for (row, pair) in digits.chunks(2).enumerate() {
                    let down = if digits.len() > 2 { 0.2 * row as f64 - 0.1 } else { 0.0 };
                    let words = Vec::from_iter(pair.iter().map(u32::to_string)).join(" ");
                    self.over += &text((x, y + down), 0.2, "black", &words);
                }
            }
            _ => return false,
        }
        true
    }

    /// A dashed outline, with any sum in its first corner.
    fn cage(&mut self, cells: &[Cell], sum: Option<u32>) {
        let mut path = String::new();
        for &cell in cells {
            let has = |by| cell.moved(by).is_some_and(|other| cells.contains(&other));
            let (x, y) = centre(cell);
            for (down, right) in SIDES.into_iter().filter(|&side| !has(side)) {
                for (command, way) in [('M', -1), ('L', 1)] {
                    // A side stops short at an outer corner, and runs on into an inner one.
                    let along = (way * right, way * down);
                    let length = match (has(along), has((along.0 + down, along.1 + right))) {
                        (false, _) => 0.5 - INSET,
                        (true, false) => 0.5,
                        (true, true) => 0.5 + INSET,
                    };
                    let by =
                        |out, along| f64::from(out) * (0.5 - INSET) + f64::from(along) * length;
                    path += &format!(
                        "{command}{:.2} {:.2}",
                        x + by(right, along.1),
                        y + by(down, along.0)
                    );
                }
            }
        }
        let style = r#"fill="none" stroke="black" stroke-width="0.02" stroke-dasharray="0.07""#;
        self.over += &format!("<path {style} d=\"{path}\"/>\n");
        if let (Some(sum), Some((x, y))) = (sum, cells.iter().copied().min().map(centre)) {
            let corner = (x - 0.32, y - 0.33);
            self.over += &square(corner, 0.26, "white");
            self.over += &text(corner, 0.22, "black", &sum.to_string());
        }
    }

    fn arrow(&mut self, (bulb, shaft): (&[Point], &[Point])) -> bool {
        let by_distance =
            |&a: &Point, &b: &Point| distance(a, shaft[0]).total_cmp(&distance(b, shaft[0]));
        let root = bulb.iter().copied().min_by(by_distance).unwrap_or(shaft[0]);
        let points = [&[root], shaft].concat();
        let is_drawn = is_line(bulb) && is_line(&points);
        if is_drawn {
            let start = towards(root, shaft[0], 0.4 / distance(root, shaft[0]));
            self.under += &(line(bulb, DARK, 0.84) + &line(bulb, "white", 0.76));
            self.under += &arrow(&[&[start], shaft].concat(), DARK, 0.04);
        }
        is_drawn
    }

    /// A dot between each point and the next.
    fn dots(&mut self, points: &[Point], fill: &str, number: Option<u32>) {
        for middle in points.windows(2).map(|pair| towards(pair[0], pair[1], 0.5)) {
            let ink = if fill == "black" { "white" } else { "black" };
            self.over += &circle(middle, 0.13, fill, "black");
            self.over.extend(number.map(|number| text(middle, 0.2, ink, &number.to_string())));
        }
    }

    fn outside(&mut self, at: Point, sum: u32) {
        self.has_margin = true;
        self.over += &text(at, 0.4, "black", &sum.to_string());
    }
}

/// The moves to a cell's neighbours, as rows down and columns to the right.
const SIDES: [(i8, i8); 4] = [(-1, 0), (0, 1), (1, 0), (0, -1)];

fn centre(cell: Cell) -> Point {
    (cell.column() as f64 + 0.5, cell.row() as f64 + 0.5)
}

fn distance(from: Point, to: Point) -> f64 {
    (to.0 - from.0).hypot(to.1 - from.1)
}

fn towards(from: Point, to: Point, share: f64) -> Point {
    (from.0 + share * (to.0 - from.0), from.1 + share * (to.1 - from.1))
}

/// Whether each cell touches the next, if only at a corner.
fn is_line(points: &[Point]) -> bool {
    points.windows(2).all(|pair| (1.0..2.0).contains(&distance(pair[0], pair[1])))
}

/// Whether these distinct cells are the four around a corner.
fn is_square(points: &[Point]) -> bool {
    points.len() == 4 && points.iter().all(|&a| points.iter().all(|&b| distance(a, b) < 2.0))
}

/// Whether these distinct cells are one piece.
fn is_connected(cells: &[Cell]) -> bool {
    let (mut reached, mut next) = (vec![cells[0]], 0);
    while let Some(&cell) = reached.get(next) {
        for other in SIDES.into_iter().filter_map(|by| cell.moved(by)) {
            if cells.contains(&other) && !reached.contains(&other) {
                reached.push(other);
            }
        }
        next += 1;
    }
    reached.len() == cells.len()
}

/// Whether two or more cells run straight from one edge of the grid to another.
fn is_ray(cells: &[Cell], shape: &Shape) -> bool {
    let &[first, second, ..] = cells else { return false };
    let step = |from: usize, to: usize| to.cmp(&from) as i8;
    let by = (step(first.row(), second.row()), step(first.column(), second.column()));
    let next = |cell: &Cell, by| cell.moved(by).filter(|&next| shape.index(next).is_some());
    let across = std::iter::successors(Some(first), |cell| next(cell, by));
    next(&first, (-by.0, -by.1)).is_none() && across.eq(cells.iter().copied())
}

fn line(points: &[Point], colour: &str, width: f64) -> String {
    // The last point is repeated, so that a line of one point still has its round ends.
    let points = points.iter().chain(points.last()).map(|(x, y)| format!("{x:.2},{y:.2}"));
    let points = Vec::from_iter(points).join(" ");
    let style = r#"fill="none" stroke-linecap="round" stroke-linejoin="round""#;
    format!(
        "<polyline {style} stroke=\"{colour}\" stroke-width=\"{width}\" points=\"{points}\"/>\n"
    )
}

fn arrow(points: &[Point], colour: &str, width: f64) -> String {
    let (before, tip) = (points[points.len() - 2], points[points.len() - 1]);
    line(points, colour, width) + &head(before, tip, colour, width)
}

/// The head of an arrow that comes from `before`. On its own, it is a greater-than sign.
fn head(before: Point, tip: Point, colour: &str, width: f64) -> String {
    let (x, y) = towards(tip, before, 0.12 / distance(tip, before));
    let (across, down) = (y - tip.1, tip.0 - x);
    line(&[(x + across, y + down), tip, (x - across, y - down)], colour, width)
}

fn circle((x, y): Point, radius: f64, fill: &str, stroke: &str) -> String {
    let style = format!(r#"fill="{fill}" stroke="{stroke}" stroke-width="0.03""#);
    format!("<circle cx=\"{x:.2}\" cy=\"{y:.2}\" r=\"{radius}\" {style}/>\n")
}

fn square((x, y): Point, side: f64, fill: &str) -> String {
    let (x, y) = (x - side / 2.0, y - side / 2.0);
    format!("<path d=\"M{x:.2} {y:.2}h{side}v{side}h-{side}z\" fill=\"{fill}\"/>\n")
}

fn diamond((x, y): Point) -> String {
    let style = format!(r#"fill="white" stroke="{BLUE}" stroke-width="0.05""#);
    format!("<path d=\"M{x:.2} {y:.2}m0 -.45l.45 .45l-.45 .45l-.45 -.45z\" {style}/>\n")
}

fn text(centre: Point, height: f64, colour: &str, words: &str) -> String {
    super::text(centre, height, &format!(r#"fill="{colour}""#), words)
}
