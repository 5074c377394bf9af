"""Exact-cover problems with numbers in place of their labels."""

from array import array
from collections.abc import Hashable, Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _options
from ._cells import as_array


class Numbered(NamedTuple):
    """A problem without its labels. See `Problem::new` in the native module."""

    bounds: list[tuple[int, int] | None]
    lengths: NDArray[np.uint32]
    items: NDArray[np.uint32]
    colours: NDArray[np.uint32]
    costs: list[int] | None = None

    def priced(self, costs: Iterable[int] | None) -> "Numbered":
        if costs is None:
            return self
        checked = [_cost(cost) for cost in costs]
        if len(checked) != len(self.lengths):
            raise ValueError(f"there are {len(self.lengths)} options, but {len(checked)} costs")
        return self._replace(costs=checked)


def number_matrix(matrix: Any, secondary: Iterable[int]) -> Numbered:
    """The problem of a 0/1 matrix, dense or sparse."""
    is_sparse = hasattr(matrix, "tocsr")
    cells: Any = matrix if is_sparse else as_array(matrix)
    if cells.ndim != 2 or cells.dtype.kind not in "biuf":
        found = f"{cells.dtype.name} of shape {cells.shape}"
        raise ValueError(f"expected a matrix of 0 and 1, found {found}")
    height, width = cells.shape
    if is_sparse:
        cells = cells.tocsr(copy=True)
        cells.sum_duplicates()
        cells.eliminate_zeros()
    rows, columns = cells.nonzero()
    values = cells.data if is_sparse else cells[rows, columns]
    for stray in np.flatnonzero(values != 1)[:1]:
        place = f"row {rows[stray]}: column {columns[stray]}"
        raise ValueError(f"{place} holds {values[stray]}, not 0 or 1")
    bounds: list[tuple[int, int] | None] = [(1, 1)] * width
    for column in secondary:
        bounds[_options.whole("a secondary column", column, 0, width - 1)] = None
    lengths = np.bincount(rows, minlength=height).astype(np.uint32)
    items = columns.astype(np.uint32)
    return Numbered(bounds, lengths, items, np.zeros_like(items))


def number(
    options: Iterable[Iterable[Hashable]],
    primary: Iterable[Hashable] | None,
    secondary: Iterable[Hashable],
) -> tuple[Numbered, list[Hashable]]:
    """Numbers the items and colours in order of appearance. Also returns the items' labels."""
    bounds = _declare(() if primary is None else primary, secondary)
    numbers = {item: place for place, item in enumerate(bounds)}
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
    arrays: Any = (np.array(values, np.uint32) for values in (lengths, items, colours))
    return Numbered(list(bounds.values()), *arrays), list(bounds)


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


def _cost(cost: Any) -> int:
    if isinstance(cost, float | np.floating):
        if not float(cost).is_integer():
            raise ValueError(f"a cost must be a whole number, not {cost}: scale the costs up")
        cost = int(cost)
    return _options.whole("a cost", cost, 0)


def _bounds(item: Hashable, times: int | tuple[int, int]) -> tuple[int, int]:
    name = f"the multiplicity of {item!r}"
    pair = times if isinstance(times, tuple | list) else (times, times)
    least, most = (_options.whole(name, bound, 0, _options.U32_MAX) for bound in pair)
    return least, most
