"""A model's answers score as they do on the command line."""

import json
import subprocess
import sys

from samples import BLANK, CLASH, ROOT, SOLUTION, UNIQUE

import dlxs

WRONG = SOLUTION.replace("46", "64", 1)


def test_answers_are_found_in_their_text():
    lines = (ROOT / "tests/audit/model-answers.jsonl").read_text().splitlines()
    puzzles, responses = zip(*(json.loads(line).values() for line in lines), strict=True)
    assert dlxs.score_batch(puzzles, responses).verdict.tolist() == ["right"] * 10
    assert dlxs.verify_batch(puzzles, responses).all()
    assert set(map(dlxs.find_fault, puzzles, responses)) == {None}


def test_the_command_gives_the_same_scores():
    cases = [
        (UNIQUE, f"Not {WRONG}, but {SOLUTION}.", "right"),
        (UNIQUE, f"{SOLUTION}\nsolves {UNIQUE}", "right"),
        (UNIQUE, f"{SOLUTION}; no, {WRONG}", "wrong"),
        (UNIQUE, f"{SOLUTION} or {SOLUTION[:-2]}_9", "wrong"),
        (UNIQUE, f"{SOLUTION} or {SOLUTION[:50]}", "malformed"),
        (UNIQUE, UNIQUE, "wrong"),
        (UNIQUE, "unique", "malformed"),
        (UNIQUE, "", "malformed"),
        (UNIQUE, "There is no solution.", "wrong"),
        (CLASH, "There is no solution.", "right"),
        (CLASH, BLANK, "right"),
    ]
    puzzles, responses, verdicts = zip(*cases, strict=True)
    scores = dlxs.score_batch(puzzles, responses)
    assert tuple(scores.verdict) == verdicts
    assert dlxs.verify_batch(puzzles, responses).tolist() == [it == "right" for it in verdicts]

    table = "\n".join(json.dumps({"puzzle": puzzle, "response": text}) for puzzle, text, _ in cases)
    words = [sys.executable, "-m", "dlxs", "verify", "--format", "jsonl"]
    printed = subprocess.run(words, input=table, capture_output=True, text=True).stdout
    rows = [json.loads(line) for line in printed.splitlines()]
    for name, column in scores._asdict().items():
        absent = None if name == "fault" else 0
        assert [row.get(name, absent) for row in rows] == column.tolist()
