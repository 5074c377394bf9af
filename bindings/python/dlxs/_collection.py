"""Equivalent puzzles, and true candidates."""

from functools import partial
from typing import Any, NamedTuple, overload

import numpy as np
from numpy.typing import NDArray

from . import _native, _options
from ._jobs import Puzzles, many, one, require_finished
from ._rows import Batch, Digits, Puzzle
from ._rules import Rules

__all__ = [
    "Canonical",
    "Marked",
    "Shuffled",
    "automorphisms",
    "candidates",
    "candidates_batch",
    "canonical",
    "canonical_batch",
    "dedupe",
    "fixes",
    "fixes_batch",
    "shuffle",
    "shuffle_batch",
]

_MOST_COPIES = 1_000_000
"""The copies of one puzzle are made in one piece of memory."""


class Canonical(NamedTuple):
    """The result of `canonical_batch`."""

    forms: NDArray[Any]
    automorphisms: NDArray[np.int64]


class Shuffled(NamedTuple):
    """The result of `shuffle_batch`. The copies of each puzzle stand together."""

    puzzles: NDArray[Any]
    solutions: NDArray[Any] | None
    """In the form of the puzzles, if solutions were given."""


class Marked(NamedTuple):
    """The result of `candidates_batch` and `fixes_batch`."""

    marks: NDArray[np.bool_]
    """Of a shape such as (n, 81, 9). All false where the status is "none" or "timeout"."""
    status: NDArray[np.object_]
    """As from `check_batch`."""


@overload
def canonical(puzzle: str, *, rules: Rules | None = None) -> str: ...
@overload
def canonical(puzzle: Digits, *, rules: Rules | None = None) -> NDArray[np.uint8]: ...
def canonical(puzzle: Puzzle, *, rules: Rules | None = None) -> Any:
    """Return a classic 4x4, 6x6 or 9x9 grid's minlex form, which only its equivalents share."""
    return one(puzzle, rules).run("canonical", "canonical:grid")[0][0]


def automorphisms(puzzle: Puzzle, *, rules: Rules | None = None) -> int:
    """Return how many rearrangements give a grid back, up to relabelling."""
    return int(one(puzzle, rules).run("canonical", "automorphisms:int")[0][0])


def canonical_batch(
    puzzles: Batch, *, rules: Rules | None = None, threads: int | None = None
) -> Canonical:
    """Return (forms, automorphisms), with the `canonical` form of each grid."""
    batch = many(puzzles, rules, threads)
    return Canonical(*batch.run("canonical", "canonical:grid automorphisms:int"))


def dedupe(
    puzzles: Batch,
    *,
    against: Batch | None = None,
    rules: Rules | None = None,
    threads: int | None = None,
) -> NDArray[np.bool_]:
    """Return which rows to keep: the first of each class of equivalent 4x4, 6x6 or 9x9 puzzles.

    None is kept that is equivalent to a puzzle in `against`.
    """
    job = _native.Job("dedupe", "{}")
    if against is not None:
        try:
            many(against, rules, threads).run(job, "hoped:bool")
        except ValueError as error:
            raise ValueError(f"against: {error}") from None
    return many(puzzles, rules, threads).run(job, "hoped:bool")[0]


@overload
def shuffle(puzzle: str, *, seed: int | None = None, rules: Rules | None = None) -> str: ...
@overload
def shuffle(
    puzzle: Digits, *, seed: int | None = None, rules: Rules | None = None
) -> NDArray[np.uint8]: ...
def shuffle(puzzle: Puzzle, *, seed: int | None = None, rules: Rules | None = None) -> Any:
    """Return an equivalent puzzle, drawn uniformly."""
    return one(puzzle, rules).run("shuffle", "answer:grid", seed=_options.seed(seed))[0][0]


def shuffle_batch(
    puzzles: Batch,
    solutions: Batch | None = None,
    *,
    copies: int = 1,
    seed: int | None = None,
    rules: Rules | None = None,
    threads: int | None = None,
) -> Shuffled:
    """Make equivalents of each puzzle, and take its solution through the same symmetries.

    Returns (puzzles, solutions). A seed gives the same copies as on the command line.
    """
    batch, copies = many(puzzles, rules, threads), _options.whole("copies", copies, 1, _MOST_COPIES)
    run = partial(batch.run, "shuffle", seed=_options.seed(seed), copies=copies)
    if solutions is None:
        return Shuffled(run("answer:grid")[0], None)
    return Shuffled(*run("answer:grid solution:grid", batch.answers(solutions)))


def candidates(
    puzzle: Puzzle, *, rules: Rules | None = None, timeout: float | None = None
) -> NDArray[np.bool_]:
    """Return which digits each cell takes in some solution, as pencilmarks such as (81, 9)."""
    marks, (status,) = _marks(one(puzzle, rules, None, timeout), "candidates")
    require_finished(status)
    return marks.reshape(marks.shape[1:])


def candidates_batch(
    puzzles: Batch,
    *,
    rules: Rules | None = None,
    threads: int | None = None,
    timeout: float | None = None,
) -> Marked:
    """Return (marks, status), with the `candidates` of each puzzle."""
    return _marks(many(puzzles, rules, threads, timeout), "candidates")


def fixes(
    puzzle: Puzzle, *, rules: Rules | None = None, timeout: float | None = None
) -> list[tuple[int, int, int]]:
    """Return each (row, column, digit) that would leave one of a puzzle's several solutions."""
    lone = one(puzzle, rules, None, timeout)
    (clues,), (status,) = lone.run("candidates", "fixes status", fixes=True)
    require_finished(status)
    return list(clues or [])


def fixes_batch(
    puzzles: Batch,
    *,
    rules: Rules | None = None,
    threads: int | None = None,
    timeout: float | None = None,
) -> Marked:
    """Return (marks, status), with the `fixes` of each puzzle as pencilmarks."""
    return _marks(many(puzzles, rules, threads, timeout), "fixes")


def _marks(puzzles: Puzzles, column: str) -> Marked:
    marks, status = puzzles.run("candidates", f"{column}:marks status", fixes=column == "fixes")
    return Marked(marks.reshape(-1, *puzzles.form, puzzles.shape.size), status)
