"""General exact cover, with secondary items, colours and multiplicities.

>>> from dlxs.cover import Problem
>>> problem = Problem([["c", "e"], ["a", "d"], ["b", "c"], ["b"], ["a", "d", "e"]])
>>> sorted(problem.solutions())
[[0, 1, 3], [2, 4]]
"""

from __future__ import annotations

import os
import warnings
from array import array
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native, _options
from ._count import AtLeast, unpack

__all__ = ["Problem"]


class _Numbered(NamedTuple):
    """A problem without its labels. See `Problem::new` in the native module."""

    bounds: list[tuple[int, int] | None]
    lengths: NDArray[np.uint32]
    items: NDArray[np.uint32]
    colours: NDArray[np.uint32]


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
    """

    def __init__(
        self,
        options: Iterable[Iterable[Hashable]],
        *,
        primary: Iterable[Hashable] | Mapping[Any, int | tuple[int, int]] | None = None,
        secondary: Iterable[Hashable] = (),
    ) -> None:
        if isinstance(options, Mapping):
            raise TypeError("options are known by their indices: pass the mapping's values()")
        self._load(*_number(options, primary, secondary))

    @classmethod
    def from_matrix(cls, matrix: ArrayLike, *, secondary: Iterable[int] = ()) -> Problem:
        """Make a problem from a 0/1 matrix, whose rows are options and whose columns are items.

        `secondary` has the indices of the columns that need not be covered.
        """
        cells = np.asarray(matrix)
        if cells.ndim != 2 or cells.dtype.kind not in "biuf":
            found = f"{cells.dtype.name} of shape {cells.shape}"
            raise ValueError(f"expected a matrix of 0 and 1, found {found}")
        height, width = cells.shape
        rows, columns = np.nonzero(cells)
        strays = np.flatnonzero(cells[rows, columns] != 1)
        if strays.size:
            row, column = rows[strays[0]], columns[strays[0]]
            raise ValueError(f"row {row}: column {column} holds {cells[row, column]}, not 0 or 1")
        bounds: list[tuple[int, int] | None] = [(1, 1)] * width
        for column in secondary:
            bounds[_options.whole("a secondary column", column, 0, width - 1)] = None
        lengths = np.bincount(rows, minlength=height).astype(np.uint32)
        items = columns.astype(np.uint32)
        problem = cls.__new__(cls)
        problem._load(_Numbered(bounds, lengths, items, np.zeros_like(items)))
        return problem

    @classmethod
    def read(cls, path: str | os.PathLike[str]) -> Problem:
        """Read a file in Knuth's DLX format. Its options are numbered from 0."""
        problem = cls.__new__(cls)
        for warning in problem._load(Path(path).read_bytes()):
            warnings.warn(f"{path}: {warning}", stacklevel=2)
        return problem

    def solve(
        self, *, threads: int | None = None, timeout: float | None = None
    ) -> list[int] | None:
        """Return any one solution, or None if there is none.

        Raises TimeoutError if the time runs out.
        """
        return self._native.solve(_options.effort(threads, timeout))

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
    ) -> int: ...
    @overload
    def count(
        self,
        *,
        limit: int | None = None,
        part: tuple[int, int] | None = None,
        threads: int | None = None,
        timeout: float | None = None,
    ) -> int | AtLeast: ...
    def count(
        self,
        *,
        limit: int | None = None,
        part: tuple[int, int] | None = None,
        threads: int | None = None,
        timeout: float | None = None,
    ) -> int | AtLeast:
        """Count the solutions: an int, or an `AtLeast` if `limit` or `timeout` cut it short.

        Parts add up only if their problems list items and options in the same order. A set of
        strings has another order in each process.
        """
        effort = _options.effort(threads, timeout)
        return unpack(self._native.count(_options.limit(limit), _options.part(part), effort))

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_native"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._load(self._source)

    def _load(self, source: _Numbered | bytes, labels: Sequence[Hashable] = ()) -> list[str]:
        """Builds the native problem, and returns any warnings."""
        self._source = source
        if isinstance(source, bytes):
            self._native, notes = _native.Problem.parse(source)
            return notes
        # Arrays that Dask has unpickled lie wherever they did in its message.
        arrays = (np.require(values, requirements="A") for values in source[1:])
        self._native = _native.Problem(labels or range(len(source.bounds)), source.bounds, *arrays)
        return []


def _number(
    options: Iterable[Iterable[Hashable]],
    primary: Iterable[Hashable] | None,
    secondary: Iterable[Hashable],
) -> tuple[_Numbered, list[Hashable]]:
    """Numbers the items and colours in order of appearance. Also returns the items' labels."""
    bounds = _declare(() if primary is None else primary, secondary)
    numbers = {item: number for number, item in enumerate(bounds)}
    palette: dict[Hashable, int] = {None: 0}
    lengths, items, colours = array("I"), array("I"), array("I")
    for index, option in enumerate(options):
        start = len(items)
        for item in option:
            if item not in numbers:
                if primary is not None:
                    raise ValueError(f"option {index}: the item {item!r} has not been declared")
                numbers[item], bounds[item] = len(numbers), (1, 1)
            items.append(numbers[item])
        lengths.append(len(items) - start)
        if isinstance(option, Mapping):
            colours.extend(palette.setdefault(colour, len(palette)) for colour in option.values())
        else:
            colours.extend([0] * lengths[-1])
    arrays = (np.array(values, np.uint32) for values in (lengths, items, colours))
    return _Numbered(list(bounds.values()), *arrays), list(bounds)


def _declare(
    primary: Iterable[Hashable], secondary: Iterable[Hashable]
) -> dict[Hashable, tuple[int, int] | None]:
    """Each item's bounds, or None if it is secondary."""
    declared: list[tuple[Hashable, tuple[int, int] | None]] = [
        (item, _bounds(item, primary[item]) if isinstance(primary, Mapping) else (1, 1))
        for item in primary
    ]
    bounds: dict[Hashable, tuple[int, int] | None] = {}
    for item, times in [*declared, *((item, None) for item in secondary)]:
        if item in bounds:
            raise ValueError(f"the item {item!r} is declared twice")
        bounds[item] = times
    return bounds


def _bounds(item: Hashable, times: int | tuple[int, int]) -> tuple[int, int]:
    name = f"the multiplicity of {item!r}"
    pair = times if isinstance(times, tuple | list) else (times, times)
    least, most = (_options.whole(name, bound, 0, _options.U32_MAX) for bound in pair)
    return least, most
