//! Whole files, with their right results.

use std::fs;

use dlxs::formats::{ReadOptions, Reader};
use dlxs::{Job, Solver, Status};

use crate::formats::support::{BROKEN, read};

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures");

#[test]
fn every_example_has_its_expected_solutions() {
    let table = fs::read_to_string(format!("{FIXTURES}/formats.tsv")).unwrap();
    assert_eq!(table.lines().count(), fs::read_dir(format!("{FIXTURES}/formats")).unwrap().count());
    let mut solver = Solver::new();
    for (name, expected) in table.lines().map(|row| row.split_once('\t').unwrap()) {
        let mut reader =
            Reader::open(format!("{FIXTURES}/formats/{name}"), &ReadOptions::new()).unwrap();
        let mut answers = Vec::new();
        while let Some(record) = reader.next_record().unwrap() {
            answers.push(match record.grid() {
                Ok(puzzle) => {
                    solver.run(puzzle, Job::Solve).unwrap().solution().unwrap().to_string()
                }
                Err(_) => "invalid".to_owned(),
            });
        }
        assert_eq!(answers.join(" "), expected, "{name}");
        assert_eq!(reader.warnings(), [], "{name}");
    }
}

/// Files that invite a reader to lose, invent or misread a record.
#[test]
fn every_awkward_file_has_its_expected_verdicts() {
    let table = fs::read_to_string(format!("{FIXTURES}/faults.tsv")).unwrap();
    assert_eq!(table.lines().count(), fs::read_dir(format!("{FIXTURES}/faults")).unwrap().count());
    for row in table.lines() {
        let [name, expected, message] = Vec::from_iter(row.split('\t'))[..] else {
            panic!("{row}")
        };
        let found = read(fs::read(format!("{FIXTURES}/faults/{name}")).unwrap());
        let mut grids = found.grids.iter();
        let verdict = |record: &String| match (record != BROKEN).then(|| grids.next().unwrap()) {
            None => BROKEN,
            Some(grid) => match Solver::new().run(grid, Job::Check).unwrap().status() {
                Status::Unique => "unique",
                Status::Multiple => "multiple",
                Status::None => "none",
                status => panic!("{status:?}"),
            },
        };
        assert_eq!(Vec::from_iter(found.records.iter().map(verdict)).join(" "), expected, "{name}");
        assert!(
            found.messages.first().map_or("-", String::as_str).contains(message),
            "{name}: {:?}",
            found.messages
        );
        assert_eq!(found.messages.is_empty(), message == "-", "{name}: {:?}", found.messages);
    }
}
