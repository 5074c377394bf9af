"""Judging answers."""

from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ._jobs import Puzzles, many, one
from ._rows import Batch, Puzzle
from ._rules import Rules

__all__ = ["Score", "Scores", "find_fault", "score", "score_batch", "verify_batch"]


class Score(NamedTuple):
    """How an answer fares. Givens count as cells, and an answer that is no grid has none."""

    verdict: Literal["right", "wrong", "malformed", "undecided"]
    fault: str | None
    """The kind of fault, such as "changed-given", "repeat" or "unfilled"."""
    cells_right: int
    cells_wrong: int
    cells_blank: int


class Scores(NamedTuple):
    """The result of `score_batch`: the fields of `Score`, as columns."""

    verdict: NDArray[np.object_]
    fault: NDArray[np.object_]
    cells_right: NDArray[np.int64]
    cells_wrong: NDArray[np.int64]
    cells_blank: NDArray[np.int64]


def find_fault(puzzle: Puzzle, answer: Puzzle | None, *, rules: Rules | None = None) -> str | None:
    """Say in words what is wrong with an answer, or return None if it is right.

    Any valid completion is right. None, or a blank grid, claims that there is no solution.
    """
    lone = one(puzzle, rules)
    fault: str | None = lone.run("verify", "reason", lone.answers(answer), skip_cells=True)[0][0]
    return fault


def verify_batch(
    puzzles: Batch, answers: Batch, *, rules: Rules | None = None, threads: int | None = None
) -> NDArray[np.bool_]:
    """Return whether each answer is right. `find_fault` says why one is not.

    Any valid completion is right. A missing value, or a blank grid, claims that there is no
    solution. A string may be a model's whole response: its answer is the last whole grid of the
    puzzle's size, as for `dlxs verify`. A string or a row of an array with no such grid is a wrong
    answer, but an answer of another type, such as a number, is an error.
    """
    batch = many(puzzles, rules, threads)
    return batch.run("verify", "hoped:bool", batch.answers(answers), skip_cells=True)[0]


def score(puzzle: Puzzle, answer: Puzzle | None, *, rules: Rules | None = None) -> Score:
    """Judge an answer as `verify_batch` does, and count its cells that are right, wrong and blank.

    In an answer that can be filled in to a solution, no cell is wrong. Any other is compared with
    the solution that `solve` gives.
    """
    return Score._make(column.item() for column in _scores(one(puzzle, rules), answer))


def score_batch(
    puzzles: Batch,
    answers: Batch,
    *,
    rules: Rules | None = None,
    threads: int | None = None,
    timeout: float | None = None,
) -> Scores:
    """Return the `score` of each answer, as columns."""
    return _scores(many(puzzles, rules, threads, timeout), answers)


def _scores(puzzles: Puzzles, answers: Any) -> Scores:
    wanted = "status fault cells_right:int cells_wrong:int cells_blank:int"
    return Scores(*puzzles.run("verify", wanted, puzzles.answers(answers)))
