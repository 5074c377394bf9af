"""General exact cover, with secondary items, colours, multiplicities and costs.

>>> from dlxs.cover import Problem
>>> problem = Problem([["c", "e"], ["a", "d"], ["b", "c"], ["b"], ["a", "d", "e"]])
>>> sorted(problem.solutions())
[[0, 1, 3], [2, 4]]
"""

from __future__ import annotations

import os
import warnings
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Future
from functools import partial
from threading import Thread
from typing import IO, Any, Literal, NamedTuple, TypeVar, cast, overload

import numpy as np
from numpy.typing import NDArray

from . import _native, _options
from ._count import AtLeast, Estimate, unpack, unpack_estimate
from ._files import contents
from ._jobs import require_finished
from ._numbering import Numbered, number, number_matrix

__all__ = ["Priced", "Problem", "Unproved"]

_Result = TypeVar("_Result")

_QUICK_ENTRIES = 100_000
"""A problem with fewer is built in milliseconds, and a thread would only slow that."""


class Priced(NamedTuple):
    """A solution and its cost."""

    cost: int
    options: list[int]


class Unproved(TimeoutError):
    """The time ran out before `cheapest` had proved its solutions the cheapest."""

    found: list[Priced]
    """The cheapest solutions found until then."""
    lower_bound: int
    """The least that any other solution could cost."""


class Problem:
    """Items, and options that each hold some of them.

    A solution is a set of options that holds each primary item exactly once, and each secondary
    item at most once. It is given as their indices, ascending. An option that holds no primary
    item is in no solution. A problem can't be changed, and can be pickled.

    options
        Each is an iterable of hashable items, or a mapping from items to colours, with None for no
        colour. Options that give a secondary item the same colour may share it.
    primary
        The items to cover. The default is every item of an option that is not secondary. A mapping
        gives each item's multiplicity: a number, or a pair (least, most).
    secondary
        The items that need not be covered.
    costs
        A whole number for each option, for `cheapest`. By default each costs 1. To maximise
        a profit, negate it.
    """

    _format = "auto"

    def __init__(
        self,
        options: Iterable[Iterable[Hashable]],
        *,
        primary: Iterable[Hashable] | Mapping[Any, int | tuple[int, int]] | None = None,
        secondary: Iterable[Hashable] = (),
        costs: Iterable[int] | None = None,
    ) -> None:
        numbered, labels = number(options, primary, secondary)
        self._load(numbered.priced(costs, options), labels)

    @classmethod
    def from_matrix(
        cls, matrix: Any, *, secondary: Iterable[int] = (), costs: Iterable[int] | None = None
    ) -> Problem:
        """Make a problem from a 0/1 matrix, whose rows are options and whose columns are items.

        It may be a SciPy sparse matrix. `secondary` has the indices of the columns that need not
        be covered.
        """
        problem = cls.__new__(cls)
        problem._load(number_matrix(matrix, secondary).priced(costs, matrix))
        return problem

    @classmethod
    def read(
        cls,
        path: str | os.PathLike[str] | IO[Any],
        *,
        format: Literal["auto", "dlx", "matrix", "orlib"] = "auto",
    ) -> Problem:
        """Read any file that `dlxs cover` does. Its options are numbered from 0."""
        problem = cls.__new__(cls)
        problem._format = format
        name, content = contents(path)
        for warning in problem._load(content):
            warnings.warn(f"{name}: {warning}".replace("--input-format ", "format="), stacklevel=2)
        return problem

    def solve(
        self, *, threads: int | None = None, timeout: float | None = None, engine: str | None = None
    ) -> list[int] | None:
        """Return any one solution, or None if there is none.

        Raises TimeoutError if the time runs out.
        """
        effort = _options.effort(threads, timeout, engine)
        (solution,), (status,) = self._ask("solve", "solution status", effort)
        require_finished(status)
        return cast("list[int] | None", solution)

    def solutions(self, *, threads: int | None = None) -> Iterator[list[int]]:
        """Iterate over the solutions, in a fixed order.

        The search runs a bounded way ahead, and ends when the iterator is dropped.
        """
        return self._native.solutions(_options.effort(threads))

    @overload
    def count(
        self,
        *,
        limit: None = None,
        part: tuple[int, int] | None = None,
        threads: int | None = None,
        timeout: None = None,
        engine: str | None = None,
    ) -> int: ...
    @overload
    def count(
        self,
        *,
        limit: int | None = None,
        part: tuple[int, int] | None = None,
        threads: int | None = None,
        timeout: float | None = None,
        engine: str | None = None,
    ) -> int | AtLeast: ...
    def count(
        self,
        *,
        limit: int | None = None,
        part: tuple[int, int] | None = None,
        threads: int | None = None,
        timeout: float | None = None,
        engine: str | None = None,
    ) -> int | AtLeast:
        """Count the solutions: an int, or an `AtLeast` if `limit` or `timeout` cut it short.

        The parts are those of this list of items and options, in this order.
        """
        effort = _options.effort(threads, timeout, engine)
        limit, part = _options.limit(limit), _options.part(part)
        return unpack(self._ask("count", "count", effort, limit=limit, part=part)[0][0])

    def estimate(
        self, *, seed: int | None = None, threads: int | None = None, timeout: float = 1.0
    ) -> Estimate:
        """Estimate the number of solutions, for `timeout` seconds or until it is known."""
        effort = _options.effort(threads, timeout)
        return unpack_estimate(
            self._ask("estimate", "answer", effort, seed=_options.seed(seed))[0][0]
        )

    def sample(
        self, n: int, *, seed: int | None = None, timeout: float | None = None
    ) -> list[list[int]]:
        """Draw n solutions uniformly and independently, or none if there is no solution."""
        n, effort = _options.whole("n", n, 1), _options.effort(None, timeout)
        seed = _options.seed(seed)
        samples, status = self._ask("sample", "solution status", effort, size=n, seed=seed)
        require_finished(status[-1])
        return [] if status[0] == "none" else list(samples)

    def cheapest(self, limit: int = 1, *, timeout: float | None = None) -> list[Priced]:
        """Return the `limit` cheapest solutions in order of cost, or all if there are fewer.

        If the time runs out, raises `Unproved`, which has the best so far and a lower bound.
        """
        limit, effort = _options.whole("limit", limit, 1), _options.effort(None, timeout)
        costs, solutions, bounds = self._ask("cheapest", "cost solution bound", effort, limit=limit)
        found = [Priced(int(cost), own) for cost, own in zip(costs, solutions, strict=True) if cost]
        if bounds[-1] is not None:
            error = Unproved(f"the search ran out of time, with a lower bound of {bounds[-1]}")
            error.found, error.lower_bound = found, int(bounds[-1])
            raise error
        return found

    def encode(self, to: Literal["dlx", "cnf", "lp"]) -> str:
        """Return the problem as a file for Knuth's programs, a SAT solver or a MIP solver."""
        return _interruptibly(lambda: self._native.encode(to)).decode()

    def _ask(
        self, question: str, wanted: str, effort: _options.Effort, **options: Any
    ) -> tuple[NDArray[Any], ...]:
        return self._native.ask(question, _options.as_json(options), wanted, effort)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_native"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._load(self._source)

    def _load(self, source: Numbered | bytes, labels: Sequence[Hashable] = ()) -> list[str]:
        """Builds the native problem, and returns any warnings."""
        self._source = source
        if isinstance(source, bytes):
            self._native, notes = _interruptibly(
                lambda: _native.Problem.parse(source, self._format)
            )
            return notes
        # Arrays that Dask has unpickled lie wherever they did in its message.
        lengths, items, colours = (
            np.require(values, requirements="A")
            for values in (source.lengths, source.items, source.colours)
        )
        labels = labels or range(len(source.bounds))
        arguments = labels, source.bounds, lengths, items, colours, source.costs
        build = partial(_native.Problem, *arguments)
        self._native = build() if len(items) < _QUICK_ENTRIES else _interruptibly(build)
        return []


def _interruptibly(call: Callable[[], _Result]) -> _Result:
    """Makes one pass over a problem on another thread, which Ctrl-C leaves to end by itself."""
    result: Future[_Result] = Future()

    def run() -> None:
        try:
            result.set_result(call())
        except BaseException as error:
            result.set_exception(error)

    thread = Thread(target=run, daemon=True)
    thread.start()
    while thread.is_alive():
        # An endless wait would miss a signal that went to another thread.
        thread.join(0.05)
    return result.result()
