//! Reading puzzle files, through the public interface.

mod faults;
mod fields;
mod layouts;
mod limits;
mod properties;
mod sizes;
mod support;
mod tables;

use std::fs;

use dlxs::formats::{ReadOptions, Reader};
use dlxs::{Job, Solver};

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
