//! Steps on the Sudoku Explainer scale as the fields of `csv` and `jsonl`.

use crate::Cell;
use crate::craft::se::Step;
use crate::formats::write::Value;
use serde_json::json;

use crate::cli::common::Reply;

/// The columns that follow a command's own first one.
pub(super) const fn columns(first: &'static str) -> [&'static str; 6] {
    [first, "technique", "rating", "placed", "eliminated", "cells"]
}

/// Writes a step's row, with `first` in the command's own column.
pub(super) fn row(step: &Step, first: Value<'_>, reply: &mut Reply<'_>) {
    let symbols = reply.record().symbols();
    let candidate = |(cell, digit): (Cell, u8)| json!({"cell": cell.to_string(), "digit": digit});
    let placed = step.placed().map(|placed| candidate(placed).to_string());
    let eliminated = json!(step.eliminated().map(candidate).collect::<Vec<_>>());
    let cells = json!(step.cells().map(|cell| cell.to_string()).collect::<Vec<_>>());
    let values = [
        first,
        Value::Text(step.technique().name()),
        Value::Json(&step.rating().to_string()),
        placed.as_deref().map_or(Value::Null, Value::Json),
        Value::Json(&eliminated.to_string()),
        Value::Json(&cells.to_string()),
    ];
    reply.row_with_reason(Value::Absent, &values, Some(&step.reason_in(symbols)));
}
