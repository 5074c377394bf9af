"""One puzzle at a time."""

from collections.abc import Iterator
from typing import Literal, overload

import numpy as np
from numpy.typing import NDArray

from . import _native, _options
from ._count import AtLeast, unpack
from ._rows import Digits, One, Puzzle
from ._rules import Rules, shape_of


@overload
def solve(
    puzzle: str, *, first: bool = False, rules: Rules | None = None, timeout: float | None = None
) -> str | None: ...
@overload
def solve(
    puzzle: Digits, *, first: bool = False, rules: Rules | None = None, timeout: float | None = None
) -> NDArray[np.uint8] | None: ...
def solve(
    puzzle: Puzzle, *, first: bool = False, rules: Rules | None = None, timeout: float | None = None
) -> str | NDArray[np.uint8] | None:
    """Return a solution, in the form of the puzzle, or None if there is none.

    A puzzle with several solutions always gets the same one. With `first`, it gets whichever is
    found first, which is quicker. Raises TimeoutError if the time runs out.
    """
    one = One(puzzle)
    effort = _options.effort(None, timeout)
    digits = _native.solve(one.source, shape_of(rules, one.cells), first, effort)
    return None if digits is None else one.like(digits)


def check(
    puzzle: Puzzle, *, rules: Rules | None = None, timeout: float | None = None
) -> Literal["unique", "multiple", "none", "timeout"]:
    """Say how many solutions a puzzle has: "unique", "multiple" or "none"; or else "timeout"."""
    one = One(puzzle)
    return _native.check(one.source, shape_of(rules, one.cells), _options.effort(None, timeout))


@overload
def count(
    puzzle: Puzzle,
    *,
    limit: None = None,
    part: tuple[int, int] | None = None,
    rules: Rules | None = None,
    threads: int | None = None,
    timeout: None = None,
) -> int: ...
@overload
def count(
    puzzle: Puzzle,
    *,
    limit: int | None = None,
    part: tuple[int, int] | None = None,
    rules: Rules | None = None,
    threads: int | None = None,
    timeout: float | None = None,
) -> int | AtLeast: ...
def count(
    puzzle: Puzzle,
    *,
    limit: int | None = None,
    part: tuple[int, int] | None = None,
    rules: Rules | None = None,
    threads: int | None = None,
    timeout: float | None = None,
) -> int | AtLeast:
    """Count a puzzle's solutions: an int, or an `AtLeast` if `limit` or `timeout` cut it short."""
    one = One(puzzle)
    options = _options.limit(limit), _options.part(part), _options.effort(threads, timeout)
    return unpack(_native.count(one.source, shape_of(rules, one.cells), *options))


@overload
def solutions(puzzle: str, *, rules: Rules | None = None) -> Iterator[str]: ...
@overload
def solutions(puzzle: Digits, *, rules: Rules | None = None) -> Iterator[NDArray[np.uint8]]: ...
def solutions(puzzle: Puzzle, *, rules: Rules | None = None) -> Iterator[str | NDArray[np.uint8]]:
    """Iterate over a puzzle's solutions, in a fixed order and in the form of the puzzle.

    The search runs a few hundred solutions ahead, and ends when the iterator is dropped.
    """
    one = One(puzzle)
    # Not a generator, which would seem exhausted after a KeyboardInterrupt.
    return map(one.like, _native.solutions(one.source, shape_of(rules, one.cells)))


def find_fault(puzzle: Puzzle, answer: Puzzle | None, *, rules: Rules | None = None) -> str | None:
    """Say in words what is wrong with an answer, or return None if it is right.

    Any valid completion is right. None, or a blank grid, claims that there is no solution.
    """
    one = One(puzzle)
    return _native.find_fault(one.source, shape_of(rules, one.cells), One(answer).source)
