//! `count --estimate`, for puzzles and for exact covers.

use crate::formats::write::Value;
use crate::{Estimate, Stop};
use indicatif::HumanDuration;

use super::{Console, SeedArgs};

/// `--estimate` and its `--seed`.
#[derive(clap::Args, Debug)]
#[command(mut_arg("seed", |seed| seed.requires("estimate").conflicts_with_all(["limit", "part"])))]
pub(crate) struct EstimateArgs {
    /// Unless the count ends by --timeout (default 1), print an estimate and its 95% interval
    #[arg(long, conflicts_with_all = ["limit", "part"])]
    estimate: bool,

    #[command(flatten)]
    seed: SeedArgs,
}

impl EstimateArgs {
    /// The columns in `csv` and `jsonl`. The `count` of an estimate is a lower bound.
    pub(crate) const COLUMNS: &[&str] = &["count", "exact", "estimate", "low", "high"];

    /// The seed of the probes, if an estimate is wanted.
    pub(crate) fn seed(&self, console: &Console) -> Option<u64> {
        self.estimate.then(|| self.seed.or_draw("these probes", console))
    }

    /// Gives `write` the answer and the columns. Of an estimate, it says after `place` how long
    /// the exact count might take.
    pub(crate) fn render<R>(
        estimate: &Estimate,
        place: impl std::fmt::Display,
        console: &Console,
        write: impl FnOnce(Value<'_>, &[Value<'_>]) -> R,
    ) -> R {
        let (count, text) = (estimate.count(), estimate.to_string());
        let mut values = vec![Value::Count(count), Value::Bool(count.is_exact())];
        if count.stopped_by() != Some(Stop::Timeout) {
            values.extend([Value::Absent; 3]);
            return write(values[0], &values);
        }
        let time = match estimate.time_to_count() {
            Some(time) => format!("might take {}", HumanDuration(time)),
            None => "is out of reach, as far as the probes can tell".into(),
        };
        console.say(format_args!("{place}: the exact count {time}"));
        values.extend(text.trim_start_matches('~').split(' ').map(Value::Text));
        write(Value::Text(&text), &values)
    }
}
