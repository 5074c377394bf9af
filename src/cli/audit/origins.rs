//! The readable puzzles of some files, and where each came from.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::Grid;
use crate::formats::Chunk;

use crate::cli::common::{Console, Exit, Puzzles};

const CHUNK: usize = 1024;

/// Yields the puzzles, and complains of the records that are none.
pub(super) struct Origins {
    puzzles: Puzzles,
    chunk: Chunk,
    ready: VecDeque<Grid>,
    lines: Vec<u64>,
    /// Each chunk's file, with the index of its first puzzle.
    files: Vec<(usize, Arc<str>)>,
    exit: Exit,
    console: Console,
}

impl Origins {
    pub(super) fn new(puzzles: Puzzles, console: &Console) -> Self {
        let (chunk, ready, lines, files, exit) = Default::default();
        Self { puzzles, chunk, ready, lines, files, exit, console: console.clone() }
    }

    /// `FILE:LINE` of a puzzle that has been yielded.
    pub(super) fn origin(&self, index: usize) -> String {
        let (_, file) = &self.files[self.files.partition_point(|&(first, _)| first <= index) - 1];
        format!("{file}:{}", self.lines[index])
    }

    /// What the unreadable records, if any, make of the run.
    pub(super) fn exit(&self) -> Exit {
        self.exit
    }
}

impl Iterator for Origins {
    type Item = Grid;

    fn next(&mut self) -> Option<Grid> {
        while self.ready.is_empty() && self.puzzles.fill(&mut self.chunk, CHUNK) > 0 {
            let file = self.puzzles.file();
            self.files.push((self.lines.len(), Arc::clone(file)));
            for record in self.chunk.iter() {
                match record.grid() {
                    Ok(puzzle) => {
                        self.ready.push_back(puzzle.clone());
                        self.lines.push(record.line());
                    }
                    Err(cause) => {
                        self.console.complain(file, record.line(), cause);
                        self.exit = Exit::Incomplete;
                    }
                }
            }
        }
        self.ready.pop_front()
    }
}
