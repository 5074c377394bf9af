//! Files so long that the workers parse them, and answer their bare digits.

use dlxs::{Grid, Job, Solver};

use crate::cli::support::{CLASH, Folder, SHORT, SIX, SOLUTION, TWO, UNIQUE, lines};

const RECORDS: usize = 12_000;

/// Streaks of each kind of puzzle, with a damaged one, a comment and a change of layout among them.
fn mixed() -> Vec<String> {
    let record = |at: usize| match at {
        5000 => SHORT.into(),
        7000 => "# no puzzle".into(),
        9000.. => format!("p{at:05} {}", [UNIQUE, TWO][at % 2]),
        _ if at % 1100 == 7 => CLASH.into(),
        _ => [UNIQUE, UNIQUE, TWO, SIX, UNIQUE][at * at / 40_000 % 5].into(),
    };
    (0..RECORDS).map(record).collect()
}

#[test]
fn each_line_gets_what_it_would_alone() {
    let file = mixed();
    let file = Vec::from_iter(file.iter().map(String::as_str));
    let (folder, mut solver) = (Folder::new().with("in", &file), Solver::new());
    for (command, job) in [
        ("check", Job::Check),
        ("solve", Job::Solve),
        ("count", Job::Count),
        ("count --limit 3", Job::CountUpTo(3)),
    ] {
        let answers = [UNIQUE, TWO, SIX, CLASH].map(|puzzle| {
            let outcome = solver.run(&puzzle.parse::<Grid>().unwrap(), job).unwrap();
            match (job, outcome.solution()) {
                (Job::Count | Job::CountUpTo(_), _) => (puzzle, outcome.count().to_string()),
                (_, Some(solution)) => (puzzle, solution.to_string()),
                (_, None) => (puzzle, outcome.status().name().into()),
            }
        });
        let expected = file.iter().filter(|line| !line.starts_with('#')).map(|line| {
            answers.iter().find(|it| line.ends_with(it.0)).map_or("invalid", |it| it.1.as_str())
        });
        let expected = Vec::from_iter(expected);
        for threads in [1, 3] {
            let from_pipe = folder.pipe(&format!("{command} -j{threads}"), &lines(&file));
            let from_file = folder.run(&format!("{command} -j{threads} in"));
            assert_eq!(from_pipe.err.replace("<stdin>", "in"), from_file.err);
            from_pipe.gives(2, &expected);
            from_file.gives(2, &expected).says("in:5001: ").says("in:3308: ").says("in:8808: ");
        }
    }
}

#[test]
fn seeds_and_line_numbers_go_on_through_blocks() {
    let file = mixed();
    let folder = Folder::new().with("in", &Vec::from_iter(file.iter().map(String::as_str)));
    let rows = folder.run("check -j3 in in --format csv").out;
    let numbers = rows.lines().skip(1).map(|row| row.split(',').nth(1).unwrap().parse().unwrap());
    let expected = (1..=RECORDS).filter(|&line| line != 7001);
    assert_eq!(Vec::<usize>::from_iter(numbers), Vec::from_iter(expected.clone().chain(expected)));
    // A table with a column of rules has no fast path.
    let plain = format!("puzzle,note\n{}", format!("{UNIQUE},\n").repeat(6000));
    let shuffled = |text: &str| folder.pipe("shuffle --seed 1 -j2", text).out;
    assert_eq!(shuffled(&plain), shuffled(&plain.replacen("note", "variant", 1)));
    assert_eq!(shuffled(&plain).lines().count(), 6000);
}

#[test]
fn one_wrong_answer_among_thousands_is_found() {
    let (right, wrong) = (format!("{UNIQUE},{SOLUTION}"), format!("{SIX},{SOLUTION}"));
    let mut file = vec![right.as_str(); RECORDS];
    (file[0], file[7776]) = ("puzzle,solution", &wrong);
    let run = Folder::new().with("in.csv", &file).run("verify in.csv -j2");
    assert_eq!((run.code, run.out.lines().count()), (1, 1), "{run:?}");
    assert!(run.out.starts_with("in.csv:7777: "), "{run:?}");
    run.says("11998 of 11999 puzzles right");
}
