//! `tile`, on the real binary.

use assert_cmd::Command;

#[test]
fn answers_messages_and_exit_codes_are_as_documented() {
    let cases = [
        ("solve 1x3 -", "I\n###", 0, "III\n", ""),
        ("solve --all --reuse 2x2 dominoes", "", 0, "D1 D1\nD2 D2\n\nD1 D2\nD1 D2\n", ""),
        ("solve --limit 1 --format line --reuse 2x2 dominoes", "", 0, "D1 D1/D2 D2\nmore\n", ""),
        (
            "solve --format jsonl - dominoes",
            "##",
            0,
            "{\"status\":\"solved\",\"solution\":\"DD\"}\n",
            "",
        ),
        ("solve --sample 2 --seed 1 1x2 dominoes", "", 0, "DD\n\nDD\n", ""),
        ("solve 8x8 pentominoes", "", 1, "none\n", "64 cells, but the pieces have 60"),
        ("count 8x8 pentominoes", "", 0, "0\n", "64 cells, but the pieces have 60"),
        ("solve 4x5 tetrominoes", "", 1, "none\n", ""),
        ("solve --all --reuse --format svg 6x6 dominoes", "", 2, "", "at most 1200 tilings"),
        ("count --limit 5 --distinct --reuse 4x4 dominoes", "", 0, "5+\n", ""),
        ("count - dominoes", "##\n#?", 2, "", "<stdin>:2: found '?'"),
        ("count 6x10 pentominos", "", 2, "", "pentominos is not one of dominoes"),
        ("encode --reuse 1x3 dominoes", "", 0, "1,1 1,2 1,3\n1,1 1,2\n1,2 1,3\n", "can't add up"),
    ];
    for (arguments, input, code, out, said) in cases {
        let mut command = Command::new(env!("CARGO_BIN_EXE_dlxs"));
        let run =
            command.arg("tile").args(arguments.split(' ')).write_stdin(input).output().unwrap();
        let [stdout, stderr] = [run.stdout, run.stderr].map(|it| String::from_utf8(it).unwrap());
        assert_eq!((run.status.code(), &*stdout), (Some(code), out), "{arguments}: {stderr}");
        assert!(
            stderr.contains(said) && stderr.is_empty() == said.is_empty(),
            "{arguments}: {stderr}"
        );
    }
}
