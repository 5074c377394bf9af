"""Many puzzles at a time."""

import secrets
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _native, _options
from ._rows import Batch, Rows, Source, spans, spell
from ._rules import Rules, shape_of

_STATUSES = np.array(_native.STATUSES, dtype=object)


class Solved(NamedTuple):
    """The result of `solve_batch`."""

    solutions: NDArray[Any]
    """For strings, strings or None. For digits, uint8 in the same shape; all 0 for no solution."""
    status: NDArray[np.object_]
    """As from `check_batch`, or "solved" where `first` left uniqueness untested."""


class Counted(NamedTuple):
    """The result of `count_batch`."""

    found: NDArray[np.int64]
    """The number of solutions found."""
    exact: NDArray[np.bool_]
    """Whether that is all of them. If not, it is a lower bound."""


class Generated(NamedTuple):
    """The result of `generate`: two arrays with a grid in each row."""

    puzzles: NDArray[np.uint8]
    solutions: NDArray[np.uint8]


class _Puzzles(Rows):
    """A batch whose shape is settled."""

    def __init__(self, batch: Batch, rules: Rules | None) -> None:
        super().__init__(batch)
        self.shape = shape_of(rules, self.cells)

    def blocks(
        self, split: bool = False
    ) -> Iterator[tuple[slice, tuple[Source, _native.Shape, int]]]:
        for span in spans(len(self), whole=not (split or self.needs_converting())):
            yield span, (self[span], self.shape, span.start)

    def new_grids(self, rows: int) -> NDArray[np.uint8]:
        return np.zeros((rows, self.shape.cells), np.uint8)


def solve_batch(
    puzzles: Batch,
    *,
    first: bool = False,
    rules: Rules | None = None,
    threads: int | None = None,
    timeout: float | None = None,
) -> Solved:
    """Solve each puzzle, and find whether its solution is unique. Returns (solutions, status).

    A row whose status is "none" or "timeout" has None or zeros for a solution. `first` stops at
    any one solution.
    """
    rows, effort = _Puzzles(puzzles, rules), _options.effort(threads, timeout)
    codes = np.zeros(len(rows), np.uint8)
    if rows.form is not None:
        grids = rows.new_grids(len(rows))
        for span, block in rows.blocks():
            _native.solve_rows(block, first, effort, codes[span], grids[span].ravel())
        return Solved(grids.reshape(len(rows), *rows.form), _STATUSES[codes])
    strings = np.empty(len(rows), object)
    for span, block in rows.blocks():
        grids = rows.new_grids(span.stop - span.start)
        _native.solve_rows(block, first, effort, codes[span], grids.ravel())
        strings[span] = spell(grids)
        strings[span][grids[:, 0] == 0] = None
    return Solved(strings, _STATUSES[codes])


def check_batch(
    puzzles: Batch,
    *,
    rules: Rules | None = None,
    threads: int | None = None,
    timeout: float | None = None,
) -> NDArray[np.object_]:
    """Return a string for each puzzle: "unique", "multiple" or "none"; or else "timeout"."""
    rows, effort = _Puzzles(puzzles, rules), _options.effort(threads, timeout)
    codes = np.zeros(len(rows), np.uint8)
    for span, block in rows.blocks():
        _native.check_rows(block, effort, codes[span])
    return _STATUSES[codes]


def count_batch(
    puzzles: Batch,
    *,
    limit: int | None = None,
    rules: Rules | None = None,
    threads: int | None = None,
    timeout: float | None = None,
) -> Counted:
    """Count each puzzle's solutions. Returns (found, exact).

    A count is not exact if it reached `limit`, ran out of time, or outgrew an int64.
    """
    rows, effort = _Puzzles(puzzles, rules), _options.effort(threads, timeout)
    limit = _options.limit(limit)
    found, exact = np.zeros(len(rows), np.int64), np.zeros(len(rows), np.uint8)
    for span, block in rows.blocks():
        _native.count_rows(block, limit, effort, exact[span], found[span])
    return Counted(found, exact.view(np.bool_))


def verify_batch(
    puzzles: Batch, answers: Batch, *, rules: Rules | None = None, threads: int | None = None
) -> NDArray[np.bool_]:
    """Return whether each answer is right. `find_fault` says why one is not.

    Any valid completion is right. A missing value, or a blank grid, claims that there is no
    solution. A string or a row of an array that is no grid is a wrong answer, not an error.
    """
    rows, effort = _Puzzles(puzzles, rules), _options.effort(threads)
    claims = Rows(answers, are_answers=True)
    if len(claims) != len(rows):
        raise ValueError(f"there are {len(rows)} puzzles, but {len(claims)} answers")
    right = np.zeros(len(rows), np.uint8)
    for span, block in rows.blocks(split=claims.needs_converting()):
        _native.verify_rows(block, claims[span], effort, right[span])
    return right.view(np.bool_)


def generate(
    n: int,
    *,
    seed: int | None = None,
    difficulty: Literal["simple", "easy", "intermediate", "expert"] | None = None,
    symmetry: Literal["none", "rotate90", "rotate180", "mirror", "flip", "random"] = "none",
    rules: Rules | None = None,
    threads: int | None = None,
) -> Generated:
    """Make n puzzles with one solution and no needless clue. Returns (puzzles, solutions).

    A seed gives the same puzzles as on the command line, and a larger n extends a smaller one.
    On large grids, a clue stays if proving it needless would take too much work.
    """
    shape, effort = shape_of(rules, 81), _options.effort(threads)
    seed = secrets.randbits(64) if seed is None else _options.whole("seed", seed, 0)
    puzzles = np.zeros((_options.whole("n", n, 0), shape.cells), np.uint8)
    solutions = np.zeros_like(puzzles)
    _native.generate(shape, seed, difficulty, symmetry, effort, puzzles.ravel(), solutions.ravel())
    return Generated(puzzles, solutions)


def to_array(grids: Batch, *, rules: Rules | None = None) -> NDArray[np.uint8]:
    """Return a batch as an array with a grid in each row, and 0 for a blank."""
    rows = _Puzzles(grids, rules)
    digits = rows.new_grids(len(rows))
    for span, block in rows.blocks():
        _native.read_rows(block, _options.effort(None), digits[span].ravel())
    return digits


def to_strings(grids: Batch, *, rules: Rules | None = None) -> list[str]:
    """Return a batch as strings, with a dot for a blank."""
    digits = to_array(grids, rules=rules)
    return [text for span in spans(len(digits)) for text in spell(digits[span])]
