"""Equivalent puzzles, and true candidates."""

from functools import partial
from typing import Any, NamedTuple, overload

import numpy as np
from numpy.typing import NDArray

from . import _native, _options
from ._jobs import Puzzles, columns, many, one, require_finished
from ._rows import Batch, Digits, Puzzle
from ._rules import Rules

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
def canonical(puzzle: str) -> str: ...
@overload
def canonical(puzzle: Digits) -> NDArray[np.uint8]: ...
def canonical(puzzle: Puzzle) -> Any:
    """Return a classic 9x9 grid's minlex form, which only its equivalents share."""
    return one(puzzle).run(_native.canonical).grids[0]


def automorphisms(puzzle: Puzzle) -> int:
    """Return how many rearrangements give a classic 9x9 grid back, up to relabelling."""
    return int(one(puzzle).run(_native.canonical).numbers[0])


def canonical_batch(puzzles: Batch, *, threads: int | None = None) -> Canonical:
    """Return (forms, automorphisms), with the `canonical` form of each grid."""
    results = many(puzzles, threads=threads).run(_native.canonical)
    return Canonical(results.grids, results.numbers)


def dedupe(
    puzzles: Batch, *, against: Batch | None = None, threads: int | None = None
) -> NDArray[np.bool_]:
    """Return which rows to keep: the first of each class of equivalent classic 9x9 puzzles.

    None is kept that is equivalent to a puzzle in `against`.
    """
    seen = _native.Classes()
    if against is not None:
        try:
            many(against, threads=threads).run(seen.insert)
        except ValueError as error:
            raise ValueError(f"against: {error}") from None
    return many(puzzles, threads=threads).run(seen.insert).flags


@overload
def shuffle(puzzle: str, *, seed: int | None = None, rules: Rules | None = None) -> str: ...
@overload
def shuffle(
    puzzle: Digits, *, seed: int | None = None, rules: Rules | None = None
) -> NDArray[np.uint8]: ...
def shuffle(puzzle: Puzzle, *, seed: int | None = None, rules: Rules | None = None) -> Any:
    """Return an equivalent puzzle, drawn uniformly."""
    return one(puzzle, rules).run(_shuffling(seed, 1)).grids[0]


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
    batch, job = many(puzzles, rules, threads), _shuffling(seed, copies)
    if solutions is None:
        return Shuffled(batch.run(job).grids, None)
    return Shuffled(*columns(batch.run(job, beside=[batch.answers(solutions)]).grids, 2))


def candidates(
    puzzle: Puzzle, *, rules: Rules | None = None, timeout: float | None = None
) -> NDArray[np.bool_]:
    """Return which digits each cell takes in some solution, as pencilmarks such as (81, 9)."""
    return _lone_marks(one(puzzle, rules, None, timeout), only_fixes=False)


def candidates_batch(
    puzzles: Batch,
    *,
    rules: Rules | None = None,
    threads: int | None = None,
    timeout: float | None = None,
) -> Marked:
    """Return (marks, status), with the `candidates` of each puzzle."""
    return _marks(many(puzzles, rules, threads, timeout), only_fixes=False)


def fixes(
    puzzle: Puzzle, *, rules: Rules | None = None, timeout: float | None = None
) -> list[tuple[int, int, int]]:
    """Return each (row, column, digit) that would leave one of a puzzle's several solutions."""
    lone = one(puzzle, rules, None, timeout)
    places = np.flatnonzero(_lone_marks(lone, only_fixes=True)).tolist()
    size = lone.shape.size
    return [(*lone.shape.cell(place // size), place % size + 1) for place in places]


def fixes_batch(
    puzzles: Batch,
    *,
    rules: Rules | None = None,
    threads: int | None = None,
    timeout: float | None = None,
) -> Marked:
    """Return (marks, status), with the `fixes` of each puzzle as pencilmarks."""
    return _marks(many(puzzles, rules, threads, timeout), only_fixes=True)


def _shuffling(seed: int | None, copies: int) -> partial[Any]:
    copies = _options.whole("copies", copies, 1, _MOST_COPIES)
    return partial(_native.shuffle, seed=_options.seed(seed), copies=copies)


def _marks(puzzles: Puzzles, only_fixes: bool) -> Marked:
    results = puzzles.run(_native.candidates, only_fixes)
    return Marked(results.flags.reshape(-1, *puzzles.form, puzzles.shape.size), results.words)


def _lone_marks(puzzle: Puzzles, only_fixes: bool) -> NDArray[np.bool_]:
    marks, status = _marks(puzzle, only_fixes)
    require_finished(status[0])
    return marks.reshape(marks.shape[1:])
