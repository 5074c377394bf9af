"""Puzzles in the forms that callers have, turned into the two that the native module reads.

Those are a span of a list of strings, and an array.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._cells import Layout, as_array, is_masked, is_readable, readable
from ._native import is_missing, not_text
from ._sequences import index_of, is_frame, require_ordered, require_reading_order, to_list


class Table(Protocol):
    """An array, or a column or a frame of any library."""

    def __array__(self) -> NDArray[Any]: ...


Digits: TypeAlias = Table | Sequence[int] | Sequence[Sequence[int]]
Puzzle: TypeAlias = str | Digits
Batch: TypeAlias = Table | Iterable[Puzzle | None]
Source: TypeAlias = tuple[list[Any], int, int] | NDArray[Any]

BLOCK = 1 << 16
"""The most rows that are converted at a time."""


class Rows(ABC):
    """A batch of grids, to be read a block at a time."""

    layout: Layout | None = None
    """How each row lies in its array, or None for strings."""
    first_text = ""
    """The first string, which settles the size."""
    index: Any = None
    """The labels that pandas has for the rows."""

    @abstractmethod
    def __len__(self) -> int: ...

    @abstractmethod
    def __getitem__(self, span: slice) -> Source: ...

    def needs_converting(self) -> bool:
        return True


def batch_rows(batch: Batch, *, may_be_missing: bool = False) -> Rows:
    rows: Rows
    if len(getattr(batch, "shape", ())) > 1:
        rows = _Table(batch)
    else:
        require_ordered("a batch", batch)
        rows = _Column(batch, may_be_missing)
    rows.index = index_of(batch)
    return rows


def lone_row(grid: Puzzle | None) -> Rows:
    if isinstance(grid, str) or is_missing(grid):
        return _Line(grid)
    if _is_scalar(grid):
        raise ValueError(not_text(grid))
    if (index := index_of(grid)) is not None:
        require_reading_order(index)
    require_reading_order(_column_names(grid))
    return _Table(as_array(grid)[None])


def spans(length: int, whole: bool = False) -> Iterator[slice]:
    """The blocks of a batch, of which there is at least one."""
    step = max(length, 1) if whole else BLOCK
    return (slice(start, min(start + step, length)) for start in range(0, max(length, 1), step))


class _Line(Rows):
    """A lone string, or a missing value."""

    def __init__(self, text: Any) -> None:
        self._text, self.first_text = text, text if isinstance(text, str) else ""

    def __len__(self) -> int:
        return 1

    def __getitem__(self, span: slice) -> Source:
        return [self._text], 0, 1


class _Table(Rows):
    """An array or a frame, with a grid in each row."""

    def __init__(self, table: Any) -> None:
        if is_frame(table) and table.shape[1] < 16:
            raise ValueError("a frame needs a column for each cell; else pass its column of grids")
        require_reading_order(_column_names(table))
        self._table = table if is_frame(table) or is_masked(table) else np.asarray(table)
        self._cells(slice(0, 1))

    def __len__(self) -> int:
        return len(self._table)

    def __getitem__(self, span: slice) -> Source:
        return readable(self._cells(span))

    def needs_converting(self) -> bool:
        return not (type(self._table) is np.ndarray and is_readable(self._table))

    def _cells(self, span: slice) -> NDArray[Any]:
        cells = as_array(getattr(self._table, "iloc", self._table)[span])
        self.layout = Layout.of(cells.dtype, cells.shape[1:])
        return cells


class _Column(Rows):
    """A list or a column, whose elements are all strings or all grids."""

    def __init__(self, column: Any, may_be_missing: bool) -> None:
        is_sliceable = isinstance(column, list | tuple) or to_list(column) is not None
        self._column = column if is_sliceable else list(column)
        self._may_be_missing = may_be_missing
        number, first = next(self._present(), (0, ""))
        if isinstance(first, str):
            self.first_text = first
        elif _is_scalar(first):
            raise ValueError(f"row {number}: {not_text(first)}")
        else:
            cells = self._grid(first, number)
            self.layout = Layout.of(cells.dtype, cells.shape)

    def __len__(self) -> int:
        return len(self._column)

    def __getitem__(self, span: slice) -> Source:
        if self.layout is None:
            if type(self._column) is list:
                return self._column, span.start, span.stop
            return self._objects(span), 0, span.stop - span.start
        form, marks = self.layout
        grids, kinds = self._stacked(span), "b" if marks else "iu"
        if grids is not None and grids.shape[1:] == form + marks and grids.dtype.kind in kinds:
            return readable(grids)
        rows = self._objects(span)
        grids = np.zeros((len(rows), *form, *marks), bool if marks else np.int64)
        for index, row in enumerate(rows):
            if not (self._may_be_missing and is_missing(row)):
                grids[index] = self._grid(row, span.start + index)
        return readable(grids)

    def _present(self) -> Iterator[tuple[int, Any]]:
        for span in chain([slice(0, 1)], spans(len(self))):
            numbered = enumerate(self._objects(span), span.start)
            yield from ((number, row) for number, row in numbered if not is_missing(row))

    def _stacked(self, span: slice) -> NDArray[Any] | None:
        """The rows as one array, if they are arrays of one type. That spares a look at each."""
        rows = getattr(self._column, "iloc", self._column)[span]
        if hasattr(rows, "__array__") and not is_masked(rows):
            rows = np.asarray(rows)
            if rows.ndim > 1:
                return rows
        is_plain = set(map(type, rows)) == {np.ndarray}
        is_alike = is_plain and len({(row.dtype, row.shape) for row in rows}) == 1
        return np.array(list(rows)) if is_alike else None

    def _objects(self, span: slice) -> list[Any]:
        if hasattr(self._column, "iloc"):
            rows = self._column.iloc[span].to_numpy(dtype=object)
        else:
            rows = self._column[span]
        if isinstance(rows, np.ndarray) and rows.dtype.kind == "S":
            return [None if row is None else row.decode("latin-1") for row in rows.tolist()]
        convert = to_list(rows)
        return rows if type(rows) is list else list(rows) if convert is None else convert()

    def _grid(self, row: Any, number: int) -> NDArray[Any]:
        try:
            if is_missing(row):
                raise ValueError("expected a grid, found a missing value")
            cells = as_array(row)
            if self.layout not in (None, Layout.of(cells.dtype, cells.shape)):
                raise ValueError(f"expected a grid like the first, found {cells.shape}")
        except ValueError as error:
            raise ValueError(f"row {number}: {error}") from None
        return cells


def _column_names(table: Any) -> Any:
    """Those of a frame of any library, and none of anything else."""
    return table.column_names if hasattr(table, "column_names") else getattr(table, "columns", ())


def _is_scalar(row: object) -> bool:
    return isinstance(row, bytes) or not hasattr(row, "__len__")
