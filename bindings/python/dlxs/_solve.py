"""Solving, checking, counting and sampling."""

from collections.abc import Iterator
from typing import Any, Literal, NamedTuple, TypeAlias, cast, overload

import numpy as np
from numpy.typing import NDArray

from . import _native, _options
from ._count import AtLeast, Estimate, unpack, unpack_estimate
from ._jobs import Puzzles, answer_or_status, many, one, require_finished
from ._rows import Batch, Digits, Puzzle
from ._rules import Rules
from ._stats import listener

__all__ = [
    "Counted",
    "Solved",
    "check",
    "check_batch",
    "count",
    "count_batch",
    "estimate",
    "sample",
    "solutions",
    "solve",
    "solve_batch",
]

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
    lone = one(puzzle, rules, None, timeout, engine)
    (solution,), (status,) = lone.run("solve", "solution:grid status", first=first)
    require_finished(status)
    return None if status == "none" else solution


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
    batch = many(puzzles, rules, threads, timeout, engine)
    return Solved(*batch.run("solve", "solution:grid status", first=first))


def check(
    puzzle: Puzzle,
    *,
    minimal: bool = False,
    constraints: bool = False,
    rules: Rules | None = None,
    timeout: float | None = None,
    engine: str | None = None,
) -> Verdict:
    """Say how many solutions a puzzle has: "unique", "multiple" or "none"; or else "timeout".

    `minimal` also tests that every clue is needed: "minimal" or "redundant" replaces "unique".
    `constraints` tests that, and every cage and line too.
    """
    if minimal is False is constraints and (
        line := _search_line(puzzle, "check", rules, timeout, engine)
    ):
        return cast(Verdict, line)
    return cast(Verdict, _check(one(puzzle, rules, None, timeout, engine), minimal, constraints)[0])


def check_batch(
    puzzles: Batch,
    *,
    minimal: bool = False,
    constraints: bool = False,
    rules: Rules | None = None,
    threads: int | None = None,
    timeout: float | None = None,
    engine: str | None = None,
) -> NDArray[np.object_]:
    """Return the word of `check` for each puzzle."""
    return _check(many(puzzles, rules, threads, timeout, engine), minimal, constraints)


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
    lone = one(puzzle, rules, threads, timeout, engine)
    (found,) = lone.run("count", "count", limit=_options.limit(limit), part=_options.part(part))
    return unpack(found[0])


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
    found, exact = batch.run("count", "count:int exact:bool", limit=_options.limit(limit))
    return Counted(found, exact & (found < np.iinfo(np.int64).max))


def estimate(
    puzzle: Puzzle,
    *,
    seed: int | None = None,
    rules: Rules | None = None,
    threads: int | None = None,
    timeout: float = 1.0,
) -> Estimate:
    """Estimate a puzzle's number of solutions, for `timeout` seconds or until it is known."""
    lone = one(puzzle, rules, threads, timeout)
    return unpack_estimate(lone.run("estimate", "answer", seed=_options.seed(seed))[0][0])


@overload
def solutions(puzzle: str, *, rules: Rules | None = None) -> Iterator[str]: ...
@overload
def solutions(puzzle: Digits, *, rules: Rules | None = None) -> Iterator[NDArray[np.uint8]]: ...
def solutions(puzzle: Puzzle, *, rules: Rules | None = None) -> Iterator[Any]:
    """Iterate over a puzzle's solutions, in a fixed order and in the form of the puzzle.

    The search runs a few hundred solutions ahead, and ends when the iterator is dropped.
    """
    lone = one(puzzle, rules)
    found = _native.Job("list", "{}").stream(lone.whole)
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
    lone, n = one(puzzle, rules, None, timeout), _options.whole("n", n, 1)
    samples, status = lone.run("list", "solution:grid status", limit=n, seed=_options.seed(seed))
    require_finished(status[-1])
    return samples[:0] if status[0] == "none" else samples


def _check(puzzles: Puzzles, minimal: bool, constraints: bool) -> NDArray[np.object_]:
    constraints = _options.flag("constraints", constraints)
    if _options.flag("minimal", minimal) or constraints:
        found = puzzles.run("check", "answer status", minimal=True, constraints=constraints)
        return answer_or_status(*found)
    return puzzles.run("check", "status")[0]


def _search_line(
    puzzle: Puzzle, job: str, rules: Rules | None, timeout: float | None, engine: str | None
) -> str | None:
    """The command's answer for a plain 9x9 line, by a shorter road; None for any other call."""
    if rules is None and engine is None and isinstance(puzzle, str) and not listener.get():
        is_ample = timeout is None or _options.real("timeout", timeout) >= _AMPLE
        return _native.search_line(puzzle, job) if is_ample else None
    return None
