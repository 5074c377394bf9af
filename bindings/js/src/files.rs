//! A job on every record of a file, a part at a time.

use std::io::{self, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use dlxs::Solver;
use dlxs::formats::write::{Format, Value, Writer};
use dlxs::formats::{Chunk, Reader, Symbols};
use dlxs::jobs::{self, Case, Reading};
use js_sys::{Function, Uint8Array};
use wasm_bindgen::prelude::*;

use crate::Request;
use crate::table::Table;

/// JavaScript's bytes, which are copied only as they are read.
struct Contents {
    bytes: Uint8Array,
    done: Arc<AtomicUsize>,
}

impl Read for Contents {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let start = self.done.load(Relaxed);
        let length = buffer.len().min((self.bytes.length() as usize).saturating_sub(start));
        self.bytes.subarray(start as u32, (start + length) as u32).copy_to(&mut buffer[..length]);
        self.done.store(start + length, Relaxed);
        Ok(length)
    }
}

/// Some records, and their rows as a table and as CSV.
#[derive(Default)]
struct Part<'a> {
    records: Chunk,
    table: Option<Table<'a>>,
    csv: Vec<u8>,
}

/// Calls `listener` with the table and the CSV of each part, and the bytes read so far. It returns
/// the warnings.
#[wasm_bindgen(js_name = runFile)]
pub fn run_file(
    request: &str,
    bytes: Uint8Array,
    listener: &Function,
) -> Result<Vec<String>, JsValue> {
    let request = Request::parse(request)?;
    let job = jobs::named(&request.job, &request.options).map_err(JsError::from)?;
    let options = Reading::from_json(&request.reading).and_then(|it| it.options());
    let (options, done) = (options.map_err(JsError::from)?, Arc::<AtomicUsize>::default());
    let contents = Contents { bytes, done: done.clone() };
    let mut reader = Reader::from_stored(contents, &options.timeout(request.timeout()));
    let names = [&["line", "puzzle", "status"], job.columns(), &["reason"]].concat();
    let mut header = Vec::new();
    Writer::new(Format::Csv, &Symbols::USUAL, &mut header).header(names.iter().copied());

    let read = |part: &mut Part, wanted: usize| -> Result<usize, JsValue> {
        part.csv = std::mem::take(&mut header);
        Ok(reader.fill(&mut part.records, wanted).map_err(JsError::from)?)
    };
    let work = |solver: &mut Solver, Part { records, table, csv }: &mut _| {
        let table = table.insert(Table::new(&request.wanted, job.columns(), &["line"]));
        let records = Vec::from_iter(records.iter());
        let cases = Vec::from_iter(records.iter().map(|it| it.grid().map(|it| Case::new(0, it))));
        jobs::run_records(&*job, solver, &cases, &mut |at, row| {
            let (record, mut values) = (records[at], Vec::with_capacity(names.len()));
            let puzzle = record.grid().map_or(Value::Null, Value::Puzzle);
            values.extend([Value::Number(record.line()), puzzle, Value::Text(row.word)]);
            values.extend(row.values);
            values.resize(names.len() - 1, Value::Absent);
            values.push(row.reason.map_or(Value::Absent, Value::Text));
            let fields = names.iter().copied().zip(values.iter().copied());
            Writer::new(Format::Csv, record.symbols(), csv).record(row.answer, fields);
            table.add(at, row, &Symbols::USUAL, &values[..1])
        });
    };
    let deliver = |part: &mut Part| -> Result<(), JsValue> {
        let table = part.table.take().map(Table::into_json).transpose()?;
        let (csv, done) = (Uint8Array::from(&part.csv[..]), done.load(Relaxed));
        listener.call3(&JsValue::NULL, &table.into(), &csv, &done.into()).map(drop)
    };
    request
        .with_solver(|solver| jobs::pipeline(&*job, solver, None).run(read, work, deliver))??;
    let place = |line: Option<u64>| line.map(|line| format!("line {line}: ")).unwrap_or_default();
    Ok(reader.warnings().iter().map(|it| format!("{}{it}", place(it.line()))).collect())
}
