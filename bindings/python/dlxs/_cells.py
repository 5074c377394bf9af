"""Arrays, frames and nested lists as NumPy arrays of digits or pencilmarks.

Pandas, polars and pyarrow are known by their methods, so none of them is imported.
"""

import math
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ._native import is_missing
from ._sequences import is_frame


class Layout(NamedTuple):
    """How a grid lies in an array."""

    form: tuple[int, ...]
    """The axes that hold its cells."""
    marks: tuple[int, ...]
    """A last axis that holds each cell's pencilmarks, or none for digits."""

    @classmethod
    @lru_cache
    def of(cls, dtype: np.dtype[Any], axes: tuple[int, ...]) -> "Layout":
        if dtype.kind not in "iub":
            found = "an array of strings" if dtype.kind in "SUT" else dtype.name
            raise ValueError(f"expected a grid of integers, found {found}")
        form, marks = (axes[:-1], axes[-1:]) if dtype.kind == "b" else (axes, ())
        if len(form) not in (1, 2) or form[0] != form[-1]:
            wanted = "bool pencilmarks of a shape such as (81, 9)"
            wanted = wanted if marks else "a grid of a shape such as (81,) or (9, 9)"
            raise ValueError(f"expected {wanted}, found {axes}")
        return cls(form, marks)

    @property
    def cells(self) -> int:
        return math.prod(self.form)


def is_masked(array: object) -> bool:
    return hasattr(array, "filled")


def as_array(grids: Any) -> NDArray[Any]:
    """The cells of a grid or of many. One that is masked or missing is a blank."""
    if type(grids) is np.ndarray and grids.dtype.kind != "O":
        return grids
    if is_masked(grids):
        grids = grids.filled(0)
    elif is_frame(grids) and hasattr(grids, "iloc") and _has_nullable_integers(grids):
        grids = grids.to_numpy(np.int64, na_value=0)
    cells = np.asarray(grids)
    if cells.ndim > 1 and isinstance(grids, list | tuple) and any(map(is_masked, grids)):
        return np.array([as_array(row) for row in grids])
    if cells.dtype == object:
        if cells.size and isinstance(cells.flat[0], np.ndarray):
            # Pandas reads a list of lists from Parquet as an array of arrays.
            return as_array(cells.tolist())
        values = [0 if is_missing(cell) else cell for cell in cells.flat]
        return np.array(values or np.zeros(0, np.uint8)).reshape(cells.shape)
    if cells.dtype.kind == "f" and (is_frame(grids) or hasattr(grids, "to_numpy")):
        # A column of integers that lacks one comes to NumPy as floats.
        filled = np.nan_to_num(cells)
        digits = filled.clip(-1, 2**31).astype(np.int64)
        return digits if np.array_equal(digits, filled) else cells
    return cells


def is_readable(grids: NDArray[Any]) -> bool:
    """Whether the native module can read these grids in place."""
    return grids.dtype.kind in "iu" and grids.dtype.isnative and grids.flags.aligned


def readable(grids: NDArray[Any]) -> NDArray[Any]:
    """Grids as an aligned integer array of three dimensions, in native byte order."""
    if grids.dtype == bool:
        rows, *form, size = grids.shape
        grids = grids.reshape(rows, math.prod(form), size) * np.arange(1, size + 1, dtype=np.uint8)
    if not is_readable(grids):
        grids = grids.astype(grids.dtype.newbyteorder("="))
    return grids if grids.ndim == 3 else grids[:, None, :]


def _has_nullable_integers(frame: Any) -> bool:
    dtypes = set(frame.dtypes)
    is_plain = all(isinstance(dtype, np.dtype) for dtype in dtypes)
    return not is_plain and all(dtype.kind in "iu" for dtype in dtypes)
