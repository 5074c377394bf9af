//! General exact cover.

use dlxs::cover::{self, ProblemError};
use dlxs::formats::Symbols;
use dlxs::jobs::cover::Question;
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::table::Table;
use crate::{Request, Result, located};

type Problem = cover::Problem<String, String>;

/// A problem as JavaScript describes it.
#[derive(serde::Deserialize)]
struct Description {
    /// Each item with its bounds. If there is no list, any item that is not secondary is primary.
    primary: Option<Vec<(String, u32, u32)>>,
    secondary: Vec<String>,
    /// Each option's items, with their colours.
    options: Vec<Vec<(String, Option<String>)>>,
    costs: Vec<String>,
}

impl Description {
    fn build(self) -> Result<Problem> {
        let mut problem = Problem::default();
        for (item, least, most) in self.primary.iter().flatten() {
            problem.add_primary_times(item.clone(), *least..=*most)?;
        }
        self.secondary.into_iter().try_for_each(|item| problem.add_secondary(item))?;
        for (at, option) in self.options.into_iter().enumerate() {
            for (item, _) in option.iter().filter(|_| self.primary.is_none()) {
                match problem.add_primary(item.clone()) {
                    Err(ProblemError::DuplicateItem(_)) => {}
                    added => added?,
                }
            }
            problem
                .add_coloured_option(option)
                .map_err(|it| located(format!("option {at}"), it))?;
        }
        for (option, cost) in (0..problem.option_count()).zip(self.costs) {
            problem.set_cost(option, cost.parse::<i128>()?);
        }
        Ok(problem)
    }
}

/// The problem in a file of some `format`, or else in the JSON of a [`Description`].
fn build(source: &[u8], format: Option<String>, warnings: &mut Vec<String>) -> Result<Problem> {
    let Some(format) = format else {
        return serde_json::from_slice::<Description>(source)?.build();
    };
    let warn = |it: cover::Warning| warnings.push(format!("line {}: {it}", it.line()));
    Ok(Problem::read_as(source, format.parse()?, warn)?)
}

/// The items of each option, and the warnings, as JSON.
#[wasm_bindgen(js_name = coverOptions)]
pub fn options(source: &[u8], format: Option<String>) -> Result<String> {
    let mut warnings = Vec::new();
    let problem = build(source, format, &mut warnings)?;
    let items = |option| Vec::from_iter(problem.option(option).map(|(item, _)| item));
    let options = serde_json::to_string(&Vec::from_iter((0..problem.option_count()).map(items)))?;
    Ok(format!(r#"{{"options":{options},"warnings":{}}}"#, json!(warnings)))
}

/// The rows that answer a question about a problem.
#[wasm_bindgen(js_name = askCover)]
pub fn ask(request: &str, source: &[u8], format: Option<String>) -> Result<String> {
    let request = Request::parse(request)?;
    let question = Question::named(&request.job, &request.options)?;
    let problem = build(source, format, &mut Vec::new())?;
    let mut table = Table::new(&request.wanted, question.columns(), &[]);
    let solver = request.cover_solver()?;
    question.run(&solver, &problem, &mut |at, row| table.add_valid(at, row, &Symbols::USUAL));
    table.into_json()
}
