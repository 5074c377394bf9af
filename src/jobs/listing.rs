//! The rows of a search that shows its solutions.

use std::num::NonZeroU64;
use std::ops::ControlFlow;

use super::row::{Put, Row};
use crate::engines::Status;
use crate::formats::write::Value;
use crate::search::Stop;

/// Gives a row to each solution of a search, and then one that says why there are no more, unless
/// all have been shown.
pub(super) struct Listing<'p> {
    put: Put<'p>,
    /// The most solutions to show.
    limit: Option<u64>,
    /// Whether the search could go on for ever, so that there is no `more` to tell of.
    is_endless: bool,
    shown: u64,
    flow: ControlFlow<()>,
}

impl<'p> Listing<'p> {
    pub(super) fn new(limit: Option<u64>, is_endless: bool, put: Put<'p>) -> Self {
        Self { put, limit, is_endless, shown: 0, flow: ControlFlow::Continue(()) }
    }

    /// The search goes one solution past the limit, so that `more` is never a guess.
    #[inline]
    pub(super) fn show(&mut self, solution: Value) -> ControlFlow<()> {
        if Some(self.shown) == self.limit {
            return ControlFlow::Break(());
        }
        self.shown += 1;
        self.flow = (self.put)(&Row::new(solution, &[solution]).proved(Status::Solved));
        if self.is_endless && Some(self.shown) == self.limit {
            ControlFlow::Break(())
        } else {
            self.flow
        }
    }

    pub(super) fn end(self, stop: Option<Stop>) -> ControlFlow<()> {
        self.flow?;
        match stop {
            None if self.shown == 0 => (self.put)(&Row::only(Status::None)),
            Some(Stop::Limit) if !self.is_endless => {
                let more = Row::new(Value::Text("more"), &[]).proved(Status::Multiple);
                (self.put)(&Row { reason: Some("more solutions than the limit"), ..more })
            }
            None | Some(Stop::Limit) => ControlFlow::Continue(()),
            Some(stop) => (self.put)(&Row::only(Status::Unfinished(stop))),
        }
    }
}

/// The row for a search for any one exact cover.
pub(super) fn put_any(found: Result<Option<Vec<usize>>, Stop>, put: Put) -> ControlFlow<()> {
    let mut listing = Listing::new(None, false, put);
    found.iter().flatten().for_each(|only| _ = listing.show(Value::Options(only)));
    listing.end(found.err())
}

/// The rows for so many samples of an exact cover.
pub(super) fn put_samples(
    mut samples: impl Iterator<Item = Result<Vec<usize>, Stop>>,
    size: NonZeroU64,
    put: Put,
) -> ControlFlow<()> {
    let (mut listing, mut stop) = (Listing::new(Some(size.into()), true, put), None);
    _ = samples.try_for_each(|sample| {
        stop = sample.as_ref().err().copied();
        sample.map_or(ControlFlow::Break(()), |it| listing.show(Value::Options(&it)))
    });
    listing.end(stop)
}
