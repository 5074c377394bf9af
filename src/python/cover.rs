//! General exact cover. Python numbers its items and colours, and keeps the labels.

use std::io;
use std::sync::Arc;

use numpy::PyReadonlyArray1 as Input;
use pyo3::prelude::*;

use super::effort::Effort;
use super::stream::{Solution, Stream};
use super::values::{self, PackedCount, PackedEstimate, invalid, one_of, timed_out};
use crate::cover::{self, InputFormat, ProblemError};

#[pyclass(frozen, module = "dlxs._native")]
pub(super) struct Problem(Arc<Labelled>);

enum Labelled {
    ByNumber(cover::Problem<u32, u32>),
    ByName(cover::Problem<String, String>),
}

/// A cost, and the options that add up to it.
type Priced = (u128, Vec<usize>);

/// Evaluates an expression on a problem, whatever the type of its labels.
macro_rules! with_problem {
    ($labelled:expr, |$problem:ident| $body:expr) => {
        match &*$labelled {
            Labelled::ByNumber($problem) => $body,
            Labelled::ByName($problem) => $body,
        }
    };
}

#[pymethods]
impl Problem {
    /// Each item has bounds, or is secondary. Each option has a length, and that many entries in
    /// `items` and `colours`, where 0 is no colour. `labels` name the items in errors.
    #[new]
    fn new(
        labels: Bound<PyAny>,
        bounds: Vec<Option<(u32, u32)>>,
        lengths: Input<u32>,
        items: Input<u32>,
        colours: Input<u32>,
        costs: Option<Vec<u64>>,
    ) -> PyResult<Self> {
        let (lengths, items, colours) =
            (lengths.as_slice()?, items.as_slice()?, colours.as_slice()?);
        let mut problem = cover::Problem::default();
        let mut entries = (items.iter().zip(colours))
            .map(|(&item, &colour)| (item, Some(colour).filter(|&colour| colour != 0)));
        let built = labels.py().detach(|| {
            for (item, bounds) in (0..).zip(bounds) {
                let added = match bounds {
                    Some((least, most)) => problem.add_primary_times(item, least..=most),
                    None => problem.add_secondary(item),
                };
                added.map_err(|error| (String::new(), error))?;
            }
            for (option, &length) in lengths.iter().enumerate() {
                let added = problem.add_coloured_option(entries.by_ref().take(length as usize));
                added.map_err(|error| (format!("option {option}: "), error))?;
            }
            for (option, cost) in (0..lengths.len()).zip(costs.into_iter().flatten()) {
                problem.set_cost(option, cost);
            }
            Ok(())
        });
        match built {
            Ok(()) => Ok(Self(Arc::new(Labelled::ByNumber(problem)))),
            Err((place, error)) => Err(invalid(place + &describe(&error, &labels)?)),
        }
    }

    /// The problem of a file, and the warnings about it.
    #[staticmethod]
    fn parse(py: Python, text: &[u8], format: &str) -> PyResult<(Self, Vec<String>)> {
        let format = one_of(format, InputFormat::ALL, InputFormat::name)?;
        let mut warnings = Vec::new();
        let warn = |it: cover::Warning| warnings.push(format!("line {}: {it}", it.line()));
        let problem = py.detach(|| cover::Problem::read_as(text, format, warn)).map_err(invalid)?;
        Ok((Self(Arc::new(Labelled::ByName(problem))), warnings))
    }

    fn solve(&self, py: Python, effort: Effort) -> PyResult<Option<Vec<usize>>> {
        let solver = effort.cover_solver()?;
        let solve = |monitor| with_problem!(self.0, |it| solver.monitor(monitor).solve(it));
        effort.interruptible(py, solve)?.map_err(timed_out)
    }

    fn count(
        &self,
        py: Python,
        limit: Option<u64>,
        part: Option<(u32, u32)>,
        effort: Effort,
    ) -> PyResult<PackedCount> {
        let part = part.map(values::part).transpose()?;
        let solver = effort.cover_solver()?;
        let count = effort.interruptible(py, |monitor| {
            with_problem!(self.0, |problem| match part {
                Some(part) => solver.monitor(monitor).count_part(problem, part, limit),
                None => solver.monitor(monitor).count(problem, limit),
            })
        })?;
        Ok(values::pack(&count))
    }

    fn estimate(&self, py: Python, seed: u64, effort: Effort) -> PyResult<PackedEstimate> {
        let solver = effort.cover_solver()?;
        let estimate =
            |monitor| with_problem!(self.0, |it| solver.monitor(monitor).estimate(it, seed));
        Ok(values::pack_estimate(&effort.interruptible(py, estimate)?))
    }

    fn sample(
        &self,
        py: Python,
        wanted: usize,
        seed: u64,
        effort: Effort,
    ) -> PyResult<Vec<Vec<usize>>> {
        let solver = effort.cover_solver()?;
        let samples =
            |monitor| with_problem!(self.0, |it| solver.monitor(monitor).samples(it, seed));
        let draw = |monitor| samples(monitor).take(wanted).collect::<Result<_, _>>();
        effort.interruptible(py, draw)?.map_err(timed_out)
    }

    /// The cheapest solutions found, and a lower bound if the search was cut short.
    fn cheapest(
        &self,
        py: Python,
        limit: usize,
        effort: Effort,
    ) -> PyResult<(Vec<Priced>, Option<u128>)> {
        let solver = effort.cover_solver()?;
        let search =
            |monitor| with_problem!(self.0, |it| solver.monitor(monitor).cheapest(it, limit));
        let cheapest = effort.interruptible(py, search)?;
        let found = cheapest.found().iter().map(|it| (it.cost, it.options.clone()));
        Ok((found.collect(), cheapest.lower_bound()))
    }

    fn encode(&self, py: Python, form: &str) -> PyResult<Vec<u8>> {
        let mut text = Vec::new();
        let written = py.detach(|| {
            with_problem!(self.0, |problem| match form {
                "dlx" => problem.write(&mut text),
                "cnf" => problem.write_cnf(&mut text),
                "lp" => problem.write_lp(&mut text),
                _ => Err(io::Error::other(format!("expected dlx, cnf or lp, found {form:?}"))),
            })
        });
        written.map(|()| text).map_err(invalid)
    }

    fn solutions(&self, effort: Effort) -> PyResult<Stream> {
        let (labelled, solver) = (Arc::clone(&self.0), effort.cover_solver()?);
        Stream::start(move |monitor, send| {
            let solver = solver.monitor(monitor);
            let visit = |options: &[usize]| send(Solution::Options(options.to_vec()));
            with_problem!(labelled, |it| solver.for_each_solution(it, visit)).is_exact()
        })
    }
}

/// The error's message, with the item's label in place of its number.
fn describe(error: &ProblemError<u32>, labels: &Bound<PyAny>) -> PyResult<String> {
    use ProblemError::{Bounds, ColouredPrimary, RepeatedItem};
    let (Bounds(item) | ColouredPrimary(item) | RepeatedItem(item)) = error else {
        return Ok(error.to_string());
    };
    let label = labels.get_item(item)?.repr()?;
    Ok(error.to_string().replacen(&item.to_string(), label.to_str()?, 1))
}
