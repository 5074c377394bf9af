//! What the subject is asked, and what it hands in.

use std::time::Duration;

use crate::audit::{Answer, Claims, Fault};
use crate::engines::Job;

/// What the subject is asked about each puzzle.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Question {
    pub(super) claims: Claims,
    pub(super) limit: Option<u64>,
}

impl Question {
    /// The job by which an engine answers it.
    pub(super) fn job(self) -> Job {
        match self.claims {
            Claims::Solution => Job::First,
            Claims::Count => self.limit.map_or(Job::Count, Job::CountUpTo),
        }
    }
}

/// What came of one run of the subject.
pub(super) struct Submission {
    pub(super) answers: Vec<Answer>,
    /// A hang, crash or flood.
    pub(super) breakdown: Option<Fault>,
    pub(super) elapsed: Duration,
}
