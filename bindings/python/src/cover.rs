//! General exact cover. Python numbers its items and colours, and keeps the labels.

use std::io;
use std::sync::Arc;

use dlxs::cover::{self, ProblemError};
use dlxs::formats::Symbols;
use dlxs::jobs::Sink;
use dlxs::jobs::cover::Question;
use numpy::PyReadonlyArray1 as Input;
use pyo3::prelude::*;

use crate::effort::Effort;
use crate::invalid;
use crate::stream::Stream;
use crate::table::{Object, Table};

#[pyclass(frozen, module = "dlxs._native")]
pub(crate) struct Problem(Arc<Labelled>);

enum Labelled {
    ByNumber(cover::Problem<u32, u32>),
    ByName(cover::Problem<String, String>),
}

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
        costs: Option<Vec<i128>>,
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
        let format = format.parse().map_err(invalid)?;
        let mut warnings = Vec::new();
        let warn = |it: cover::Warning| warnings.push(format!("line {}: {it}", it.line()));
        let problem = py.detach(|| cover::Problem::read_as(text, format, warn)).map_err(invalid)?;
        Ok((Self(Arc::new(Labelled::ByName(problem))), warnings))
    }

    /// The `wanted` columns of the rows that answer the question of this name.
    fn ask(
        &self,
        py: Python,
        name: &str,
        options: &str,
        wanted: &str,
        effort: Effort,
    ) -> PyResult<Table> {
        let question = Question::named(name, options).map_err(invalid)?;
        Table::of_answer(py, wanted, question.columns(), &effort, |solver, sink| {
            with_problem!(self.0, |problem| question.run(&solver, problem, sink));
        })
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
        let list = move |monitor, sink: Sink| {
            let (solver, all) = (solver.monitor(monitor), Question::List { limit: None });
            with_problem!(labelled, |problem| all.run(&solver, problem, sink));
        };
        Stream::start(list, |options| Object::of(options, &Symbols::USUAL))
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
