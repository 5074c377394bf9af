//! Rows as one JSON object with a list for each column, which JavaScript parses in one call.

use std::ops::ControlFlow;

use dlxs::formats::Symbols;
use dlxs::formats::write::Value;
use dlxs::jobs::Row;
use wasm_bindgen::JsError;

use crate::Result;

/// A JavaScript string may have 512 MiB, and the module 4 GiB in all.
const MOST_BYTES: usize = 256 << 20;

#[derive(Clone, Copy)]
enum Origin {
    Status,
    Answer,
    Reason,
    HopedFor,
    /// The value at this place among the job's own, and then the caller's.
    Value(usize),
}

pub(crate) struct Table<'a> {
    columns: Vec<(&'a str, Origin, Vec<u8>)>,
    own_values: usize,
    pub(crate) warnings: Vec<String>,
    /// The first row that was refused, and why.
    pub(crate) refusal: Option<(usize, String)>,
}

impl<'a> Table<'a> {
    /// `own` names the values of each row, and `more` those that come with it to [`add`](Self::add).
    /// A column that is neither is all `null`.
    pub(crate) fn new(wanted: &'a [String], own: &[&str], more: &[&str]) -> Self {
        let origin = |name: &str| match name {
            "status" => Origin::Status,
            "answer" => Origin::Answer,
            "reason" => Origin::Reason,
            "isHopedFor" => Origin::HopedFor,
            _ => Origin::Value(own.iter().chain(more).take_while(|&&it| it != name).count()),
        };
        let columns = wanted.iter().map(|name| (&**name, origin(name), Vec::new())).collect();
        Self { columns, own_values: own.len(), warnings: Vec::new(), refusal: None }
    }

    /// Adds the row for the puzzle `at` some place, unless it is invalid.
    pub(crate) fn add_valid(&mut self, at: usize, row: &Row, symbols: &Symbols) -> ControlFlow<()> {
        if row.is_invalid() {
            self.refusal = Some((at, row.reason.unwrap_or_default().into()));
            return ControlFlow::Break(());
        }
        self.add(at, row, symbols, &[])
    }

    pub(crate) fn add(
        &mut self,
        at: usize,
        row: &Row,
        symbols: &Symbols,
        more: &[Value],
    ) -> ControlFlow<()> {
        let mut bytes = 0;
        for (_, origin, json) in &mut self.columns {
            let value = match *origin {
                Origin::Status => Value::Text(row.word),
                Origin::Answer => row.answer,
                Origin::Reason => row.reason.map_or(Value::Null, Value::Text),
                Origin::HopedFor => Value::Bool(row.is_hoped_for),
                Origin::Value(at) => *(at.checked_sub(self.own_values))
                    .map_or(row.values.get(at), |at| more.get(at))
                    .unwrap_or(&Value::Null),
            };
            json.extend((!json.is_empty()).then_some(b','));
            append(value, symbols, json);
            bytes += json.len();
        }
        if bytes > MOST_BYTES {
            self.refusal = Some((at, "the results pass 256 MiB: ask for fewer at a time".into()));
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    }

    pub(crate) fn into_json(self) -> Result<String> {
        if let Some((_, cause)) = self.refusal {
            return Err(JsError::new(&cause));
        }
        let mut json = format!(r#"{{"warnings":{}"#, serde_json::to_string(&self.warnings)?);
        for (name, _, values) in self.columns {
            json.extend([",\"", name, "\":[", str::from_utf8(&values)?, "]"]);
        }
        Ok(json + "}")
    }
}

fn append(value: Value, symbols: &Symbols, json: &mut Vec<u8>) {
    let lists = match value {
        // A cost may outgrow a double.
        Value::Json(number) => return Value::Text(number).append_json(symbols, json),
        Value::Clues(clues) => return Value::Placements(clues).append_json(symbols, json),
        Value::Options(options) => serde_json::to_writer(json, options),
        Value::Candidates(grid) => {
            let digits = |cell: usize| {
                Vec::from_iter(
                    (1..=25).filter(|digit| grid.candidates(cell) >> (digit - 1) & 1 == 1),
                )
            };
            serde_json::to_writer(json, &Vec::from_iter((0..grid.shape().cells()).map(digits)))
        }
        _ => return value.append_json(symbols, json),
    };
    lists.expect("numbers can always be written to memory");
}
