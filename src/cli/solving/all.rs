//! `solve --all`, where one puzzle's output has no bound.
//!
//! Workers list the solutions of a chunk's puzzles into its text, as long as that is quick and
//! fits. What is left of the chunk is listed when its turn comes, straight to the output.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use dlxs::formats::Record;
use dlxs::formats::write::Value;
use dlxs::{Grid, Solver, Status, Stop};

use crate::common::{Batch, BatchArgs, Console, Exit, Layout, Notes, Parcel, Reply, status_word};

const MOST_PUZZLES_PER_CHUNK: usize = 64;
const MOST_BYTES_PER_CHUNK: usize = 4 << 20;
const SEND_BYTES: usize = 64 << 10;

/// How long a solution may be held back, provided that another follows it.
const MOST_DELAY: Duration = Duration::from_millis(100);

pub(super) fn run(args: &BatchArgs, limit: Option<u64>, console: &Console) -> anyhow::Result<Exit> {
    let mut batch = Batch::open(args, &["solution"], console)?;
    let pipeline = batch.pipeline().chunk_sizes(1, MOST_PUZZLES_PER_CHUNK);
    let mut solver = args.search.solver(console);
    let mut is_first = true;
    batch.stream(
        pipeline,
        |solver, parcel, layout| list_ahead(solver, parcel, layout, limit),
        |parcel, layout, output| {
            let Parcel { file, records, text, notes, answered } = parcel;
            // Each puzzle's text starts with the gap that sets it off from the one before.
            let mut send = |text: &mut Vec<u8>| {
                let skip = is_first && !text.is_empty();
                is_first &= !skip;
                output.write_all(&text[if skip { gap(layout).len() } else { 0 }..])?;
                text.clear();
                output.flush()
            };
            send(text)?;
            for record in records.iter().skip(*answered) {
                let listing = Listing { file, record, layout, limit };
                let mut sent: Option<Instant> = None;
                let is_whole = listing.list(&mut solver, text, notes, |text| {
                    if text.len() >= SEND_BYTES || sent.is_none_or(|at| at.elapsed() >= MOST_DELAY)
                    {
                        sent = Some(Instant::now());
                        send(text)?;
                    }
                    io::Result::Ok(())
                })?;
                send(text)?;
                if !is_whole {
                    break;
                }
                *answered += 1;
            }
            Ok(())
        },
    )?;
    batch.finish(false)
}

/// Lists whole puzzles into the parcel's text, up to the first that takes too much room or time.
fn list_ahead(solver: &mut Solver, parcel: &mut Parcel, layout: &Layout, limit: Option<u64>) {
    let Parcel { file, records, text, notes, answered } = parcel;
    // A lone puzzle is most likely the whole input, or one that somebody is waiting for.
    if records.len() == 1 {
        return;
    }
    for record in records.iter() {
        let (length, mut first_found) = (text.len(), None);
        let listed = Listing { file, record, layout, limit }.list(solver, text, notes, |text| {
            let delay = first_found.get_or_insert_with(Instant::now).elapsed();
            let fits = text.len() < MOST_BYTES_PER_CHUNK && delay < MOST_DELAY;
            if fits { Ok(()) } else { Err(()) }
        });
        if listed != Ok(true) {
            return text.truncate(length);
        }
        *answered += 1;
    }
}

fn gap(layout: &Layout) -> &'static [u8] {
    if layout.format().has_fields() { b"" } else { b"\n" }
}

/// The listing of one record's solutions.
struct Listing<'a> {
    file: &'a str,
    record: Record<'a>,
    layout: &'a Layout,
    limit: Option<u64>,
}

impl Listing<'_> {
    /// Appends the listing to `text`, and shows that to `grown` after each solution. Returns
    /// whether it ran its course, as opposed to being cancelled.
    fn list<E>(
        &self,
        solver: &mut Solver,
        text: &mut Vec<u8>,
        notes: &mut Notes,
        mut grown: impl FnMut(&mut Vec<u8>) -> Result<(), E>,
    ) -> Result<bool, E> {
        text.extend_from_slice(gap(self.layout));
        let (mut shown, mut result) = (0, Ok(()));
        // The search goes one solution past the limit, so that `more` is never a guess.
        let visit = |solution: Grid| {
            if Some(shown) == self.limit {
                return ControlFlow::Break(());
            }
            shown += 1;
            let answer = Value::Grid(&solution);
            self.write(text, Reply { answer, status: "solved", field: |_: &str| answer }, None);
            result = grown(text);
            if result.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        let count = self.record.grid().map_err(ToString::to_string).and_then(|puzzle| {
            solver.for_each_solution(puzzle, visit).map_err(|error| error.to_string())
        });
        result?;

        let status = match count.map(|count| count.stopped_by()) {
            Err(cause) => {
                self.write(text, Reply::word("invalid"), Some(&cause));
                notes.invalid(self.record, cause);
                return Ok(true);
            }
            Ok(Some(Stop::Cancelled)) => return Ok(false),
            Ok(Some(Stop::Limit)) => {
                let more = Reply { status: "multiple", ..Reply::word("more") };
                self.write(text, more, Some("more solutions than the limit"));
                Status::Multiple
            }
            Ok(Some(stop)) => Status::Unfinished(stop),
            Ok(None) if shown == 0 => Status::None,
            Ok(None) => Status::Solved,
        };
        if matches!(status, Status::None | Status::Unfinished(_)) {
            let reason = self.layout.reason(self.record, status);
            self.write(text, Reply::word(status_word(status)), reason.as_deref());
        }
        notes.searched(self.record, status, status != Status::None);
        Ok(true)
    }

    fn write<'v>(
        &self,
        text: &mut Vec<u8>,
        reply: Reply<'_, impl Fn(&str) -> Value<'v>>,
        reason: Option<&str>,
    ) {
        self.layout.write(text, self.file, self.record, reply, reason);
    }
}
