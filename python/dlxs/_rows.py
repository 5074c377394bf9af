"""Puzzles in the forms that callers have, turned into the two that the native module reads.

Those are a list of strings, and an aligned integer array of three dimensions in native byte order.
"""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set, Sized
from itertools import chain
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Digits: TypeAlias = NDArray[np.integer[Any]] | Sequence[int] | Sequence[Sequence[int]]
Puzzle: TypeAlias = str | Digits
Batch: TypeAlias = NDArray[Any] | Iterable[Puzzle | None]
Source: TypeAlias = list[Any] | NDArray[Any]

BLOCK = 1 << 16
"""The most rows that are converted at a time."""

_ALPHABET = b".123456789ABCDEFGHIJKLMNOP".ljust(256, b"?")


class One:
    """A single grid."""

    def __init__(self, grid: Puzzle | None) -> None:
        self.source: Source
        self._form: tuple[int, ...] | None
        if _is_text(grid):
            self.source, self._form, self.cells = [grid], None, _cells_in_text(grid)
        else:
            digits = np.asarray(grid)
            _require_grids(digits.dtype, digits.shape)
            self.source, self._form, self.cells = _readable(digits[None]), digits.shape, digits.size

    def like(self, digits: bytes) -> str | NDArray[np.uint8]:
        """Another grid, in the form of this one."""
        if self._form is None:
            return digits.translate(_ALPHABET).decode()
        return np.frombuffer(digits, np.uint8).reshape(self._form).copy()


class Rows:
    """A batch of grids, to be read a block at a time. Only answers may be None."""

    def __init__(self, batch: Batch, *, are_answers: bool = False) -> None:
        if isinstance(batch, str | bytes | Mapping | Set):
            raise TypeError(f"a batch is a list, a column or an array, not {type(batch).__name__}")
        self._are_answers = are_answers
        self._rows: Any
        self.form: tuple[int, ...] | None
        """The shape of each row, or None for strings."""
        if getattr(batch, "ndim", 1) > 1:
            self._rows = np.asarray(batch)
            self.form = self._rows.shape[1:]
            _require_grids(self._rows.dtype, self._rows.shape[1:])
        else:
            is_sliceable = isinstance(batch, list | tuple) or hasattr(batch, "tolist")
            self._rows = batch if is_sliceable else list(batch)
            self.form = self._first_form()

    def __len__(self) -> int:
        return len(self._rows)

    @property
    def cells(self) -> int:
        """The number of cells in the first row."""
        if self.form is not None:
            return math.prod(self.form)
        return sum(map(_cells_in_text, self._objects(slice(0, 1))))

    def __getitem__(self, span: slice) -> Source:
        if self._is_array():
            return _readable(self._rows[span])
        rows = self._objects(span)
        if self.form is None:
            return rows
        digits = np.zeros((len(rows), *self.form), np.int64)
        for index, row in enumerate(rows):
            if not (row is None and self._are_answers):
                digits[index] = _digits(row, span.start + index, self.form)
        return _readable(digits)

    def needs_converting(self) -> bool:
        return not (self._is_array() and _is_readable(self._rows))

    def _first_form(self) -> tuple[int, ...] | None:
        for span in chain([slice(0, 1)], spans(len(self))):
            for number, row in enumerate(self._objects(span), span.start):
                if isinstance(row, bytes):
                    raise ValueError(f"row {number}: expected a string, found bytes")
                if row is not None:
                    return None if _is_text(row) else _digits(row, number).shape
        return None

    def _is_array(self) -> bool:
        return getattr(self._rows, "ndim", 1) > 1

    def _objects(self, span: slice) -> list[Any]:
        if hasattr(self._rows, "iloc"):
            rows = self._rows.iloc[span].to_numpy(dtype=object, na_value=None)
        else:
            rows = self._rows[span]
        if isinstance(rows, np.ndarray) and rows.dtype.kind == "S":
            rows = np.char.decode(rows, "latin-1")
        return list(rows.tolist() if hasattr(rows, "tolist") else rows)


def spans(length: int, whole: bool = False) -> Iterator[slice]:
    """The blocks of a batch. One that needs no converting can be read `whole`."""
    step = max(length, 1) if whole else BLOCK
    return (slice(start, min(start + step, length)) for start in range(0, length, step))


def spell(grids: NDArray[np.uint8]) -> list[str]:
    """Each row of digits as a string."""
    cells = grids.shape[1]
    text = grids.tobytes().translate(_ALPHABET).decode()
    return [text[start : start + cells] for start in range(0, len(text), cells)]


def _is_text(row: object) -> bool:
    """What is neither a string nor a grid goes with the strings, and is refused among them."""
    return isinstance(row, str | bytes) or not isinstance(row, Sized)


def _cells_in_text(row: object) -> int:
    return len("".join(row.split())) if isinstance(row, str) else 0


def _digits(row: Any, number: int, form: tuple[int, ...] | None = None) -> NDArray[Any]:
    try:
        digits = np.asarray(row)
        _require_grids(digits.dtype, digits.shape)
        if form not in (None, digits.shape):
            raise ValueError(f"expected a grid of shape {form}, found {digits.shape}")
    except ValueError as error:
        raise ValueError(f"row {number}: {error}") from None
    return digits


def _require_grids(dtype: np.dtype[Any], form: tuple[int, ...]) -> None:
    if dtype.kind not in "iu":
        raise ValueError(f"expected a grid of integers, found {dtype.name}")
    if len(form) not in (1, 2) or form[0] != form[-1]:
        raise ValueError(f"expected a grid of a shape such as (81,) or (9, 9), found {form}")


def _is_readable(digits: NDArray[Any]) -> bool:
    return digits.dtype.isnative and digits.flags.aligned


def _readable(digits: NDArray[Any]) -> NDArray[Any]:
    if not _is_readable(digits):
        digits = digits.astype(digits.dtype.newbyteorder("="))
    return digits if digits.ndim == 3 else digits[:, None, :]
