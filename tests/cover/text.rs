//! Reading and writing problems.

use std::io::{self, BufReader, Read};

use dlxs::cover::{InputFormat, Problem, Solver};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::cover::problems::{Text, cycle_colourings, parse};

fn written<I: std::fmt::Display, C: std::fmt::Display>(
    problem: &Problem<I, C>,
) -> io::Result<String> {
    let mut bytes = Vec::new();
    problem.write(&mut bytes).map(|()| String::from_utf8(bytes).unwrap())
}

#[test]
fn layout_does_not_matter() {
    let texts: [&[u8]; 8] = [
        b"a 2|b 0:3|c | x\na x:1\nb c x\n",
        b"| comment\n\n \ta  2:2|b\t0:3|c |x\n  | comment\na x:1\n\nb c x",
        b"\xef\xbb\xbf1|a 2|b 0:3|c | x\r\na x:1\r\nb c x\r\n",
        b"| comment\ra 2|b :3|c | x\ra x:1\rb c x\r",
        b"a\xc2\xa02|b 0:3|c | x\na x:1\nb c x\n",
        &"\u{feff}a 2|b 0:3|c | x\na x:1\nb c x"
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<_>>(),
        b"// comment\na b[2:2] c[0:3] | x // items\na x:1\n  //\nb c x //last\n",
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
        ("a/a |-18446744073709551616", 2, "is not a cost"),
        ("a/a |1.5", 2, "is not a cost"),
        ("a/a |18446744073709551615 |1", 2, "is not a cost"),
        ("a\r\ra\r\nb", 4, "has not been declared"),
        ("1,0,1/0,1", 2, "row 2 has 2 entries, not 3"),
        ("1,0,1/0,,1", 2, "\"\" in column 2 is not 0 or 1"),
        ("1,0,1/#N,0,1", 2, "\"#N\" in column 1 is not 0 or 1"),
        ("1,NaN,0/0,1,1", 2, "\"NaN\" in column 2 is not 0 or 1"),
        ("a,b/0,1,1,1", 2, "line 1 is no title, size or header for 4 columns"),
        ("a b | c/1 0 1", 2, "no title, size or header"),
        ("?,?,1/1,0,1", 2, "no title, size or header"),
        ("a,b,c/0,1,2/1,0,1", 3, "no title, size or header"),
        ("1,2,0/1,0,1", 2, "\"2\" in column 2 is not 0 or 1"),
        (",0,1/,1,0", 2, "\"\" in column 1 is not 0 or 1"),
        ("a,b,c/1,0,/0,1,", 3, "column c is empty"),
        ("a,b,c/1,0,0/2,1,0/0,0,1", 4, "nor plainly labels"),
        ("cost,a,b/1,1,0/2,0,1/3,1,1", 4, "nor plainly labels"),
        (",a,b/P,1,0/Q,0,1/Total,1,1", 4, "a row of totals"),
        ("a b # items/a b", 1, "a comment starts with"),
        ("a[2:1]", 1, "upper bound"),
        ("a[1:x]", 1, "is not an item"),
        ("1234341221434321", 1, "leave out `cover`"),
        ("c one/p cnf 2 1/1 -2 0", 1, "this is DIMACS CNF"),
        ("Minimize/obj: x1/Subject To", 1, "this is an LP file"),
        ("{\"items\": [\"a\"]}", 1, "this is a JSON object"),
        ("10000001 1/1 1 1", 1, "may have 10000000 items"),
        ("A,B,C/?,0,1/1,1,0/1,0,0", 4, "nor plainly labels"),
        ("[[1,0],[],[0,1]]", 1, "a list is empty"),
        ("[[1,0],[0,2]]", 1, "\"2\" in column 2 is not 0 or 1"),
        ("[[1,0],/[0,1]", 2, "before its last ]"),
        ("3 2/1 0/0 1", 3, "counts 3 rows, but there are 2"),
        ("2 3/a b/a/b", 4, "counts 2 items and 3 options, but there are 2 and 2"),
        ("3 2/5 1 3/7 2 1", 3, "ends without all of column 2"),
        ("3 2/5 1 3/7 1 4", 3, "has row 4, of 1 to 3"),
        ("5999999 2/5 1 3/7 1 4", 3, "hold only 2 of 5999999 rows"),
        ("3 1/5 1 3/7 1 2", 3, "more after the 1 columns"),
        ("3 2/1 1 1/1 1 1", 1, "as orlib or as matrix: choose with --input-format"),
        (&long_word, 1, "1024 bytes"),
    ];
    for (text, line, cause) in cases {
        let error = text.replace('/', "\n").parse::<Text>().unwrap_err();
        assert_eq!(error.line(), line, "{text}");
        assert!(error.to_string().contains(cause), "{text}: {error}");
    }
}

#[test]
fn every_byte_is_a_colour_of_its_own_and_names_are_bytes() {
    let colours = (1..=255_u8).filter(|byte| !matches!(byte, b' ' | b'\t'..=b'\r'));
    let mut text = b"\xc3\xa0 \xe0 | x\n".to_vec();
    for colour in colours.clone() {
        text.extend([&b"\xc3\xa0 x:"[..], &[colour], b"\n\xe0 x:", &[colour], b"\n"].concat());
    }
    let problem = Problem::read(&text[..], |warning| panic!("{warning}")).unwrap();
    assert_eq!(Solver::new().count(&problem, None).to_string(), colours.count().to_string());
}

#[test]
fn other_formats_give_the_same_problem() {
    let texts = [
        "1,1,0/0,0,1",
        "1;1;0/;;/0;0;1/",
        "sep=;/Week 1, March;;/;;/1;2;3/1;1;0/0;0;1",
        "My matrix/1,1,0/0,0,1",
        "id,1,2,3/0,1,1,0/1,0,0,1",
        "id,1,2,3/17,1,1,0/4,0,0,1",
        "n,1,2,3/1,1,1,0/2,0,0,1",
        "\"1\" \"2\" \"3\"/\"p q\" 1 1 0/\"r \"\"s\"\"\" 0 0 1",
        "[[1, 1, 0,], [0, 0, 1,],]",
        "# saved by NumPy/1.0e+00 1.0e+00 0.0e+00/0.0e+00 0.0e+00 1.0e+00",
        "110/001",
        "3/1 1 0/0 0 1",
        "2 3/1\t1\t0/0\t0\t1",
        "3 2/110/001",
        "1,2,3/1,1,0/0,0,1",
        "\"\",\"1\",\"2\",\"3\"/0,True,True,False/1,False,False,True",
        "piece 1 2 3/A 1 1 0/B 0 0 1",
        "[[1,1,0],[0,0,1]]",
        "[/\t[/true,/true, false],/ [0, 0, 1]/]",
        "[[1 1 0]/ [0 0 1]]",
        "[1, 1, 0]/[0, 0, 1]",
        "3 2/1 2 3/1 2/3",
    ];
    for text in texts {
        let problem = Problem::read(text.replace('/', "\n").as_bytes(), |w| panic!("{text}: {w}"));
        let problem = problem.unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!(written(&problem).unwrap(), "1 2 3\n1 2\n3\n", "{text}");
    }
    assert_eq!(written(&parse(" 3 2/10 2/1 2 5/1 3")).unwrap(), "1 2 3\n1 2 |10\n3 |5\n");
}

#[test]
fn a_text_that_is_valid_in_two_formats_needs_one_named() {
    let read = |format| Problem::read_as(&b"1 0\n0 1\n"[..], format, |w| panic!("{w}"));
    assert!(read(InputFormat::Auto).unwrap_err().to_string().contains("as dlx or as matrix"));
    assert_eq!(written(&read(InputFormat::Dlx).unwrap()).unwrap(), "1 0\n0 1\n");
    assert_eq!(written(&read(InputFormat::Matrix).unwrap()).unwrap(), "1 2\n1\n2\n");
    assert_eq!(parse("[0,0] [0,2]/[0,2]").item_count(), 2);
    assert_eq!(parse("1,1/1,1/1,1").option_count(), 3);
}

#[test]
fn names_keep_their_separators_and_quotes() {
    let texts: [&[u8]; 3] = [
        b"\"a,\"\"b\"\"\",\"caf\xc3\xa9\nnoir\"\n1,1\n",
        b"a,\"b\";caf\xe9 noir\n1;1\n",
        b"a,\"b\"\tcaf\xe9 noir\n1\t1\n",
    ];
    for text in texts {
        let problem = Problem::read(text, |warning| panic!("{warning}")).unwrap();
        assert!(problem.option(0).map(|(item, _)| item).eq(["a,\"b\"", "café noir"]));
    }
}

#[test]
fn an_empty_last_column_gets_a_warning() {
    let mut warnings = Vec::new();
    let problem = Problem::read(&b"1;0;\n0;1;\n"[..], |w| warnings.push(w.to_string())).unwrap();
    assert_eq!(problem.item_count(), 2);
    assert_eq!(warnings, ["the last column is empty and has no name, so it is not an item"]);
}

#[test]
fn too_many_items_are_refused_before_any_is_made() {
    for word in ["a ", "1,", "1"] {
        let text = word.repeat(10_000_001);
        let heap = allocation_counter::measure(|| {
            let error = text.parse::<Text>().unwrap_err();
            assert!(error.to_string().contains("may have 10000000 items"), "{error}");
        });
        assert!(heap.bytes_max < 8 * text.len() as u64, "{} bytes", heap.bytes_max);
    }
}

#[test]
fn the_models_of_the_cnf_are_the_solutions() {
    let many = format!("a{}", "/a".repeat(17));
    let texts =
        ["2:3|a :2|b | x/a x:1/a b x:1/a b x:2/b x/a b/x", "2|a 1:9|b/a/a b/a/b", "2|a/a", &many];
    for text in texts {
        let (problem, mut cnf) = (parse(text), Vec::new());
        problem.write_cnf(&mut cnf).unwrap();
        let numbers = |line: &str| line.split(' ').filter_map(|word| word.parse().ok()).collect();
        let lines: Vec<Vec<i32>> = str::from_utf8(&cnf).unwrap().lines().map(numbers).collect();
        assert_eq!(lines[0][1] as usize, lines.len() - 1);

        // Assignments grow by a variable at a time, and go as soon as they break a clause.
        let mut models = vec![vec![0]];
        for variable in 1..=lines[0][0] {
            let extend =
                |model: &Vec<i32>| [variable, -variable].map(|l| [model, &[l][..]].concat());
            models = models.iter().flat_map(extend).collect();
            let may_hold =
                |model: &[i32], l: i32| l != 0 && (l.abs() > variable || model.contains(&l));
            models
                .retain(|m| lines[1..].iter().all(|clause| clause.iter().any(|&l| may_hold(m, l))));
        }
        let taken =
            |model: &Vec<i32>| (0..problem.option_count()).filter(|o| model[o + 1] > 0).collect();
        let mut found: Vec<Vec<usize>> = models.iter().map(taken).collect();
        let mut expected: Vec<_> = Solver::new().solutions(&problem).map(Result::unwrap).collect();
        found.sort();
        expected.sort();
        assert_eq!(found, expected, "{text}");
    }
}

#[test]
fn an_endless_line_is_refused() {
    let error = Problem::read(BufReader::new(b"a\n".chain(io::repeat(b' '))), |_| ()).unwrap_err();
    assert!(error.to_string().starts_with("line 2: a line may have 128 MiB"));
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
            prop::sample::select(&["a ", "b ", "x ", "é ", "x:1 ", "x:red ", "| ", "2|", "0:", "|7 ", "1 ", "0 ", "[", "]", ",", "\n", "\n"][..]),
            0..14,
        ),
    ) {
        let count = |problem: &Text| Solver::new().threads(1).count(problem, None);
        match words.concat().parse::<Text>() {
            Ok(problem) => {
                let again = Problem::read_as(written(&problem).unwrap().as_bytes(), InputFormat::Dlx, |_| ());
                prop_assert_eq!(count(&again.unwrap()), count(&problem));
            }
            Err(error) => prop_assert!((1..=words.len() as u64 + 1).contains(&error.line())),
        }
    }
}

#[test]
fn broken_rows_and_options_are_no_titles() {
    for text in ["11u0\n0011\n1001\n", "A B | X\nA X:0\nB X: 1\n", "A B\nA C\nB\n1\n"] {
        assert!(text.parse::<Problem<String, String>>().is_err(), "{text}");
    }
}

#[test]
fn a_first_line_with_no_cell_is_no_row() {
    let read = |text: &str| text.parse::<Problem<String, String>>().map(|it| it.option_count());
    let error = read("\x0c,,\n0,1,0\n1,0,1\n").unwrap_err().to_string();
    assert!(error.contains("line 1 is no title"), "{error}");
    assert!(read("\x0c,\n\n172,1,1\n0,\n\n172,1,1\n").is_err());
}
