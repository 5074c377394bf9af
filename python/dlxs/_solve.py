"""Solving, checking, counting and sampling."""

from collections.abc import Iterator
from typing import Any, Literal, NamedTuple, TypeAlias, cast, overload

import numpy as np
from numpy.typing import NDArray

from . import _native, _options
from ._count import AtLeast, Estimate, unpack, unpack_estimate
from ._jobs import many, one, require_finished
from ._rows import Batch, Digits, Puzzle
from ._rules import Rules
from ._stats import listener

Verdict: TypeAlias = Literal["unique", "multiple", "none", "timeout", "minimal", "redundant"]

_AMPLE = 0.1
"""Seconds of timeout that are well above those for which `_native.search_line` searches."""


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


@overload
def solve(
    puzzle: str,
    *,
    first: bool = False,
    rules: Rules | None = None,
    timeout: float | None = None,
    engine: str | None = None,
) -> str | None: ...
@overload
def solve(
    puzzle: Digits,
    *,
    first: bool = False,
    rules: Rules | None = None,
    timeout: float | None = None,
    engine: str | None = None,
) -> NDArray[np.uint8] | None: ...
def solve(
    puzzle: Puzzle,
    *,
    first: bool = False,
    rules: Rules | None = None,
    timeout: float | None = None,
    engine: str | None = None,
) -> Any:
    """Return a solution, in the form of the puzzle, or None if there is none.

    A puzzle with several solutions always gets the same one. With `first`, it gets whichever is
    found first, which is quicker. Raises TimeoutError if the time runs out.
    """
    first = _options.flag("first", first)
    if line := _search_line(puzzle, "first" if first else "solve", rules, timeout, engine):
        return None if line == "none" else line
    results = one(puzzle, rules, None, timeout, engine).run(_native.solve, first)
    require_finished(results.words[0])
    return None if results.words[0] == "none" else results.grids[0]


def solve_batch(
    puzzles: Batch,
    *,
    first: bool = False,
    rules: Rules | None = None,
    threads: int | None = None,
    timeout: float | None = None,
    engine: str | None = None,
) -> Solved:
    """Solve each puzzle, and find whether its solution is unique. Returns (solutions, status).

    A row whose status is "none" or "timeout" has None or zeros for a solution. `first` stops at
    any one solution.
    """
    first = _options.flag("first", first)
    results = many(puzzles, rules, threads, timeout, engine).run(_native.solve, first)
    return Solved(results.grids, results.words)


def check(
    puzzle: Puzzle,
    *,
    minimal: bool = False,
    rules: Rules | None = None,
    timeout: float | None = None,
    engine: str | None = None,
) -> Verdict:
    """Say how many solutions a puzzle has: "unique", "multiple" or "none"; or else "timeout".

    `minimal` also tests that every clue is needed: "minimal" or "redundant" replaces "unique".
    """
    minimal = _options.flag("minimal", minimal)
    if not minimal and (line := _search_line(puzzle, "check", rules, timeout, engine)):
        return cast(Verdict, line)
    job = _native.check_minimal if minimal else _native.check
    return cast(Verdict, one(puzzle, rules, None, timeout, engine).run(job).words[0])


def check_batch(
    puzzles: Batch,
    *,
    minimal: bool = False,
    rules: Rules | None = None,
    threads: int | None = None,
    timeout: float | None = None,
    engine: str | None = None,
) -> NDArray[np.object_]:
    """Return the word of `check` for each puzzle."""
    job = _native.check_minimal if _options.flag("minimal", minimal) else _native.check
    return many(puzzles, rules, threads, timeout, engine).run(job).words


@overload
def count(
    puzzle: Puzzle,
    *,
    limit: None = None,
    part: tuple[int, int] | None = None,
    rules: Rules | None = None,
    threads: int | None = None,
    timeout: None = None,
    engine: str | None = None,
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
    engine: str | None = None,
) -> int | AtLeast: ...
def count(
    puzzle: Puzzle,
    *,
    limit: int | None = None,
    part: tuple[int, int] | None = None,
    rules: Rules | None = None,
    threads: int | None = None,
    timeout: float | None = None,
    engine: str | None = None,
) -> int | AtLeast:
    """Count a puzzle's solutions: an int, or an `AtLeast` if `limit` or `timeout` cut it short."""
    block = one(puzzle, rules, threads, timeout, engine).whole
    return unpack(_native.count_one(block, _options.limit(limit), _options.part(part)))


def count_batch(
    puzzles: Batch,
    *,
    limit: int | None = None,
    rules: Rules | None = None,
    threads: int | None = None,
    timeout: float | None = None,
    engine: str | None = None,
) -> Counted:
    """Count each puzzle's solutions. Returns (found, exact).

    A count is not exact if it reached `limit`, ran out of time, or outgrew an int64.
    """
    batch = many(puzzles, rules, threads, timeout, engine)
    results = batch.run(_native.count, _options.limit(limit))
    return Counted(results.numbers, results.flags)


def estimate(
    puzzle: Puzzle,
    *,
    seed: int | None = None,
    rules: Rules | None = None,
    threads: int | None = None,
    timeout: float = 1.0,
) -> Estimate:
    """Estimate a puzzle's number of solutions, for `timeout` seconds or until it is known."""
    block = one(puzzle, rules, threads, timeout).whole
    return unpack_estimate(_native.estimate(block, _options.seed(seed)))


@overload
def solutions(puzzle: str, *, rules: Rules | None = None) -> Iterator[str]: ...
@overload
def solutions(puzzle: Digits, *, rules: Rules | None = None) -> Iterator[NDArray[np.uint8]]: ...
def solutions(puzzle: Puzzle, *, rules: Rules | None = None) -> Iterator[Any]:
    """Iterate over a puzzle's solutions, in a fixed order and in the form of the puzzle.

    The search runs a few hundred solutions ahead, and ends when the iterator is dropped.
    """
    lone = one(puzzle, rules)
    found = _native.solutions(lone.whole)
    # Not a generator, which would seem exhausted after a KeyboardInterrupt.
    return found if lone.is_text else map(lambda digits: digits.reshape(lone.form), found)


def sample(
    puzzle: Puzzle,
    n: int,
    *,
    seed: int | None = None,
    rules: Rules | None = None,
    timeout: float | None = None,
) -> NDArray[Any]:
    """Draw n solutions uniformly and independently, as a batch in the form of the puzzle.

    It is empty if there is no solution. A seed gives the same ones as on the command line.
    """
    lone = one(puzzle, rules, None, timeout)
    return lone.shaped(
        _native.sample(lone.whole, _options.whole("n", n, 1), _options.seed(seed))[0]
    )


def _search_line(
    puzzle: Puzzle, job: str, rules: Rules | None, timeout: float | None, engine: str | None
) -> str | None:
    """The command's answer for a plain 9x9 line, by a shorter road; None for any other call."""
    if rules is None and engine is None and isinstance(puzzle, str) and not listener.get():
        is_ample = timeout is None or _options.real("timeout", timeout) >= _AMPLE
        return _native.search_line(puzzle, job) if is_ample else None
    return None
