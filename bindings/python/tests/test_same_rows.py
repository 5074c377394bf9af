"""The command line and the package give the same rows for each job."""

import json
import subprocess
import sys

import numpy as np
import pytest
from samples import ROOT, SIX, SOLUTION, UNIQUE

import dlxs

HARD = (ROOT / "puzzles/hard.txt").read_text().split()[0]
PUZZLES = [UNIQUE, SIX, "11" + "." * 79, HARD, SOLUTION]
TEXTS = [*PUZZLES, f"k1 {SIX};cage 8 A3 A4 # note"]
QUEENS = ROOT / "examples/queens-8.dlx"


def rows(command, *names, given=PUZZLES):
    words = [sys.executable, "-m", "dlxs", *command.split(), "--format", "jsonl"]
    run = subprocess.run(words, input="\n".join(given), capture_output=True, text=True)
    found = [json.loads(line) for line in run.stdout.splitlines()]
    assert found, run.stderr
    return [tuple(row.get(name) for name in names) for row in found]


def zipped(*columns):
    return list(zip(*(np.asarray(column, object).tolist() for column in columns), strict=True))


def test_solve_check_and_count():
    assert rows("solve", "solution", "status", given=TEXTS) == zipped(*dlxs.solve_batch(TEXTS))
    assert rows("check", "status", given=TEXTS) == zipped(dlxs.check_batch(TEXTS))
    found, exact = dlxs.count_batch(TEXTS, limit=4)
    assert rows("count --limit 4", "count", "exact", given=TEXTS) == zipped(
        found.astype(str), exact
    )
    words = {True: "minimal", False: "redundant"}
    verdicts = [words.get(*row) for row in rows("check --minimal", "minimal", "status")]
    assert verdicts == dlxs.check_batch(PUZZLES, minimal=True).tolist()
    assert rows("count --part 2/3", "count", given=[SIX]) == [(str(dlxs.count(SIX, part=(2, 3))),)]
    assert rows("count --estimate", "count", given=[SIX]) == [(str(dlxs.estimate(SIX).count),)]


def test_listings():
    assert rows("solve --all", "solution", given=[SIX]) == zipped(list(dlxs.solutions(SIX)))
    samples = dlxs.sample(SIX, 9, seed=4)
    assert rows("solve --sample 9 --seed 4", "solution", given=[SIX]) == zipped(samples)


def test_collections():
    assert rows("canonical", "canonical", "automorphisms") == zipped(*dlxs.canonical_batch(PUZZLES))
    copies = dlxs.shuffle_batch(PUZZLES, copies=2, seed=5).puzzles
    assert rows("shuffle --copies 2 --seed 5", "puzzle") == zipped(copies)
    assert rows("dedupe", "puzzle", given=copies) == zipped(copies[dlxs.dedupe(copies)])
    marks, status = dlxs.candidates_batch(PUZZLES)
    lines = [
        "".join(np.where(it, list("123456789"), ".").flat) if it.any() else None for it in marks
    ]
    assert rows("candidates", "candidates", "status") == zipped(lines, status)


def test_making_and_rating():
    made = map(dlxs.to_strings, dlxs.generate(5, seed=6, symmetry="mirror"))
    assert rows("generate 5 --seed 6 --symmetry mirror", "puzzle", "solution") == zipped(*made)
    smaller = dlxs.minimize_batch(PUZZLES, seed=7)
    assert rows("minimize --seed 7", "minimized", "status") == zipped(*smaller[:2])
    grades = [grade or status for grade, status in rows("rate", "difficulty", "status")]
    assert grades == dlxs.rate_batch(PUZZLES).tolist()
    rating, technique, status, _ = dlxs.rate_batch(PUZZLES, scale="se")
    rating = [None if np.isnan(it) else it for it in rating]
    assert rows("rate --scale se", "rating", "technique", "status") == zipped(
        rating, technique, status
    )


@pytest.mark.parametrize("scale", ["grades", "se"])
def test_steps(scale):
    steps, status = dlxs.explain_batch(PUZZLES, scale=scale)
    expected = [
        (line, word, step and step.technique, step and step.rating)
        for line, (own, word) in enumerate(zip(steps, status, strict=True), 1)
        for step in own or [None]
    ]
    assert rows(f"explain --scale {scale}", "line", "status", "technique", "rating") == expected


def test_hints_and_scores():
    steps, status = dlxs.hint_batch(PUZZLES)
    assert rows("hint", "technique", "status") == zipped(
        [it and it.technique for it in steps], status
    )
    answers = [f"So: {SOLUTION}.", SOLUTION, "no solution", HARD, "I give up"]
    records = [
        json.dumps({"puzzle": a, "response": b}) for a, b in zip(PUZZLES, answers, strict=True)
    ]
    scores = dlxs.score_batch(PUZZLES, answers)
    assert rows("verify", "verdict", "fault", given=records) == zipped(*scores[:2])


def test_exact_cover():
    problem = dlxs.cover.Problem.read(QUEENS)

    def written(solutions):
        return [(" ".join(str(option + 1) for option in it),) for it in solutions]

    assert rows(f"cover count {QUEENS}", "count") == [(str(problem.count()),)]
    assert rows(f"cover solve --all {QUEENS}", "solution") == written(problem.solutions())
    samples = written(problem.sample(3, seed=8))
    assert rows(f"cover solve --sample 3 --seed 8 {QUEENS}", "solution") == samples
    cheapest = written(it.options for it in problem.cheapest(3))
    assert rows(f"cover solve --cheapest --limit 3 {QUEENS}", "solution") == cheapest
