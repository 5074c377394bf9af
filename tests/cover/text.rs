//! Reading and writing Knuth's format.

use std::io::{self, BufReader, Read};

use dlxs::cover::{Problem, ReadErrorKind, Solver};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::problems::{Text, cycle_colourings, parse};

fn written<I: std::fmt::Display, C: std::fmt::Display>(
    problem: &Problem<I, C>,
) -> io::Result<String> {
    let mut bytes = Vec::new();
    problem.write(&mut bytes).map(|()| String::from_utf8(bytes).unwrap())
}

#[test]
fn layout_does_not_matter() {
    let texts: [&[u8]; 4] = [
        b"a 2|b 0:3|c | x\na x:1\nb c x\n",
        b"| comment\n\n \ta  2:2|b\t0:3|c |x\n  | comment\na x:1\n\nb c x",
        b"\xef\xbb\xbf1|a 2|b 0:3|c | x\r\na x:1\r\nb c x\r\n",
        b"| caf\xe9\na 2|b 0:3|c | x\na x:1\nb c x\n",
    ];
    for text in texts {
        let problem = Problem::read(text, |warning| panic!("{warning}")).unwrap();
        assert_eq!(written(&problem).unwrap().as_bytes(), texts[0]);
    }
}

#[test]
fn errors_name_the_line_and_the_cause() {
    let long_word = "a".repeat(2000);
    let cases = [
        ("| nothing", 1, "no line of items"),
        ("", 1, "no line of items"),
        ("/a a", 2, "\"a\" is declared twice"),
        ("a | a", 1, "\"a\" is declared twice"),
        ("a | x | y", 1, "a second |"),
        ("a | 2|x", 1, "can't have bounds"),
        ("0|a", 1, "upper bound"),
        ("3:2|a", 1, "upper bound"),
        ("a:b", 1, "is not an item"),
        ("a|b", 1, "is not an item"),
        ("2|", 1, "is not an item"),
        ("99999999999|a", 1, "is not an item"),
        ("a/a/A", 3, "\"A\" has not been declared"),
        ("a b//b a b", 3, "\"b\" twice"),
        ("a | x/a x:1 x:1", 2, "\"x\" twice"),
        ("a/a:1", 2, "can't have a colour"),
        ("a | x/a x:", 2, "is not an entry"),
        ("a | x y/a x:1y:2", 2, "is not an entry"),
        ("a | x/a x:1|", 2, "is not an entry"),
        ("a/a\0", 2, "not plain text"),
        (&long_word, 1, "1024 bytes"),
    ];
    for (text, line, cause) in cases {
        let error = text.replace('/', "\n").parse::<Text>().unwrap_err();
        assert_eq!(error.line(), line, "{text}");
        assert!(error.to_string().contains(cause), "{text}: {error}");
    }
}

#[test]
fn an_endless_line_is_refused() {
    let error = Problem::read(BufReader::new(b"a\n".chain(io::repeat(b' '))), |_| ()).unwrap_err();
    assert!(matches!((error.line(), error.kind()), (2, ReadErrorKind::TooLong)));
}

#[test]
fn an_option_without_a_primary_item_is_dropped_with_a_warning() {
    let mut warnings = Vec::new();
    Problem::read(&b"a | x\n\nx\na"[..], |w| warnings.push((w.line(), w.to_string()))).unwrap();
    assert_eq!(warnings, [(3, "option 1 has no primary item, so it is dropped".to_owned())]);
}

#[test]
fn unfit_labels_are_renamed_on_writing() {
    let problem = parse("long_name b | x y / long_name x:red y:blue / b x:blue / b x:red");
    let comments = "| i0 is \"long_name\"\n| i1 is \"b\"\n| i2 is \"x\"\n| i3 is \"y\"\n";
    let matrix = "i0 i1 | i2 i3\ni0 i2:0 i3:0\ni1 i2:1\ni1 i2:0\n";
    assert_eq!(written(&problem).unwrap(), [comments, matrix].concat());

    let renamed = parse(&written(&parse(&cycle_colourings(3, 12))).unwrap());
    assert_eq!(Solver::new().count(&renamed, None).to_string(), "1320");
}

#[test]
fn what_the_format_cannot_express_is_an_error() {
    let errors = [written(&Text::default()), written(&parse(&cycle_colourings(2, 93)))];
    assert_eq!(errors.map(|error| error.unwrap_err().kind()), [io::ErrorKind::InvalidInput; 2]);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_text_is_refused_or_survives_writing(
        words in prop::collection::vec(
            prop::sample::select(&["a ", "b ", "x ", "é ", "x:1 ", "x:red ", "| ", "2|", "0:", "\n", "\n"][..]),
            0..14,
        ),
    ) {
        let count = |problem: &Text| Solver::new().threads(1).count(problem, None);
        match words.concat().parse::<Text>() {
            Ok(problem) => prop_assert_eq!(count(&written(&problem).unwrap().parse().unwrap()), count(&problem)),
            Err(error) => prop_assert!((1..=words.len() as u64 + 1).contains(&error.line())),
        }
    }
}
