"""Files in and out, and the command."""

import gzip
import io
import signal
import subprocess
import sys
import warnings
from xml.etree import ElementTree

import pytest
from samples import CLASH, ENDLESS, ROOT, SIX, SOLUTION, UNIQUE, lines

import dlxs
from dlxs.cover import Problem

FIXTURES = ROOT / "tests/fixtures"


@pytest.mark.parametrize(
    "row", (FIXTURES / "formats.tsv").read_text().splitlines(), ids=lambda row: row.split()[0]
)
def test_every_layout_gives_its_known_answers(row):
    name, *expected = row.split()
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        puzzles = dlxs.read(FIXTURES / "formats" / name, errors="warn")
    assert ["invalid" if it is None else dlxs.solve(it) for it in puzzles] == expected
    assert len(caught) >= expected.count("invalid")


def test_no_record_is_lost_in_silence(tmp_path):
    file = tmp_path / "puzzles.txt"
    file.write_text(f"{UNIQUE}\n{UNIQUE[1:]}\n{SIX}\n")
    with pytest.raises(ValueError, match=r"puzzles.txt:2: .*expected 81 cells"):
        dlxs.read(file)
    file.write_bytes(gzip.compress("\n".join(lines("hard.txt")).encode())[:-99])
    with pytest.raises(ValueError, match=r"puzzles.txt: "):
        dlxs.read(file, errors="warn")
    with pytest.warns(UserWarning, match="no puzzle"):
        assert dlxs.read(io.BytesIO()) == []
    with pytest.raises(FileNotFoundError):
        dlxs.read(tmp_path / "missing.txt")


def test_a_puzzle_keeps_the_rules_that_it_was_read_with():
    jigsaws = dlxs.read(ROOT / "puzzles/jigsaw.csv", jigsaw=True)
    solutions = [line.split(",")[1] for line in lines("jigsaw.csv")[1:]]
    assert dlxs.solve_batch(jigsaws).solutions.tolist() == solutions
    diagonal = dlxs.read(ROOT / "puzzles/diagonal.txt", rules=dlxs.Rules(variant="x"))
    assert dlxs.solve_batch(diagonal).solutions.tolist() == lines("diagonal.solutions")
    text = io.StringIO("u......." + "u" + "." * 27)
    assert dlxs.check(*dlxs.read(text, symbols="U-Z", rules=dlxs.Rules(box=(3, 2)))) == "multiple"


def test_a_column_can_be_chosen():
    table = f"quiz,answer\n{UNIQUE},{SOLUTION}\n"
    assert dlxs.read(io.StringIO(table), format="csv", column="answer") == [SOLUTION]


def test_a_sheet_shows_the_givens_and_the_answers():
    def digits_in(svg):
        return sum(map(str.isdigit, "".join(ElementTree.fromstring(svg).itertext())))

    bare = digits_in(dlxs.to_svg([UNIQUE, CLASH]))
    assert digits_in(dlxs.to_svg([UNIQUE, CLASH], [SOLUTION, None])) == bare + UNIQUE.count(".")


def test_an_encoded_puzzle_has_the_same_solutions():
    assert Problem.read(io.StringIO(dlxs.encode(SIX, "dlx"))).count() == 6
    assert "p cnf" in dlxs.encode(SIX, "cnf")


def start(*arguments):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    # A shell starts a background job with the signal ignored.
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        return subprocess.Popen([sys.executable, "-m", "dlxs", *arguments], text=True, **pipes)
    finally:
        signal.signal(signal.SIGINT, previous)


@pytest.mark.parametrize(("puzzle", "out", "code"), [(UNIQUE, SOLUTION, 0), (CLASH, "none", 1)])
def test_the_command_prints_and_exits_as_the_binary_does(puzzle, out, code):
    with start("solve") as process:
        assert (process.communicate(puzzle)[0], process.returncode) == (out + "\n", code)


def test_the_command_handles_ctrl_c_itself():
    with start("count", "--box", "4x4") as process:
        print("1" * 256, ENDLESS, sep="\n", file=process.stdin, flush=True)
        assert process.stdout.readline() == "0\n"
        process.send_signal(signal.SIGINT)
        assert process.wait() == 130
        assert "Traceback" not in process.stderr.read()
