"""Exact-cover problems with numbers in place of their labels."""

import re
from array import array
from collections.abc import Hashable, Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _options
from ._cells import as_array
from ._native import is_missing
from ._sequences import ends, index_of, is_frame, ordered, require_aligned, unordered

_TO_MATRIX = "a matrix of 0 and 1 goes to Problem.from_matrix"


class Numbered(NamedTuple):
    """A problem without its labels. See `Problem::new` in the native module."""

    bounds: list[tuple[int, int] | None]
    lengths: NDArray[np.uint32]
    items: NDArray[np.uint32]
    colours: NDArray[np.uint32]
    costs: list[int] | None = None

    def priced(self, costs: Iterable[int] | None, options: object) -> "Numbered":
        if costs is None:
            return self
        if isinstance(costs, Mapping):
            raise TypeError("costs must be a list with a cost for each option, not a mapping")
        index = index_of(options)
        require_aligned("costs", costs, range(len(self.lengths)) if index is None else index)
        checked = [
            _options.whole("a cost", it, -_options.U64_MAX) for it in ordered("costs", costs)
        ]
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
    names = list(matrix.columns) if is_frame(matrix) and hasattr(matrix, "iloc") else []
    for given in unordered("secondary", secondary):
        column = _options.whole("the index of a secondary column", given, 0, width - 1)
        if column in names and names[column] != column:
            raise ValueError(f"{column} labels one column and indexes another: pass to_numpy()")
        if bounds[column] is None:
            raise ValueError(f"secondary lists indices, but has {column} twice")
        bounds[column] = None
    lengths = np.bincount(rows, minlength=height).astype(np.uint32)
    items = columns.astype(np.uint32)
    return Numbered(bounds, lengths, items, np.zeros_like(items))


def number(
    options: Iterable[Iterable[Hashable]],
    primary: Iterable[Hashable] | None,
    secondary: Iterable[Hashable],
) -> tuple[Numbered, list[Hashable]]:
    """Numbers the items and colours in order of appearance. Also returns the items' labels."""
    if hasattr(options, "tocsr") or is_frame(options) or _is_binary(options):
        raise TypeError(f"options are lists of items: {_TO_MATRIX}")
    bounds = _declare(() if primary is None else primary, secondary)
    declared = len(bounds)
    numbers = {item: place for place, item in enumerate(bounds)}
    palette: dict[Hashable, int] = {None: 0}
    lengths, items, colours = array("I"), array("I"), array("I")
    for index, option in enumerate(ordered("options", options)):
        start = len(items)
        for item in option if type(option) in (list, tuple) else _items(index, option, bounds):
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
    _check_labels(bounds, declared, palette)
    for name, whole in ("primary", primary), ("secondary", secondary):
        if isinstance(whole, tuple | frozenset) and any(item == whole for item in bounds):
            raise TypeError(f"{name} lists items, but {whole!r} is one: write [{whole!r}]")
    arrays: Any = (np.array(values, np.uint32) for values in (lengths, items, colours))
    return Numbered(list(bounds.values()), *arrays), list(bounds)


def _is_binary(options: Any) -> bool:
    is_matrix = hasattr(options, "__array__") and len(getattr(options, "shape", ())) == 2
    return is_matrix and len(options) > 0 and bool(np.isin(options, (0, 1)).all())


def _items(index: int, option: Any, known: Mapping[Hashable, object]) -> Iterable[Hashable]:
    """The items of an option. Those of a string are its letters, if it can mean nothing else."""
    if isinstance(option, str) and len(option) > 1 and (option in known or not option.isalnum()):
        raise TypeError(f"option {index}: {option!r} would be split into letters: make it a list")
    return option if isinstance(option, str | Mapping) else unordered(f"option {index}", option)


def _check_labels(
    bounds: Mapping[Hashable, object], declared: int, colours: Iterable[Hashable]
) -> None:
    """Refuses what is hashable but was not meant as a label. The declared items come first."""
    items = list(bounds)
    if items and all(isinstance(item, bool | np.bool_) for item in items):
        raise TypeError(f"True and False are no items: {_TO_MATRIX}")
    for label in [*items, *(colour for colour in colours if colour is not None)]:
        if is_missing(label) or (isinstance(label, np.floating) and np.isnan(label)):
            raise ValueError(f"{label!r} is a missing value, not an item or a colour")
    secondary = {str(item) for item in items[:declared] if bounds[item] is None}
    for item in items[declared:] if secondary else ():
        parts = re.split(r"[:=](?=[^:=]*$)", item) if isinstance(item, str) else item
        name, colour = parts if isinstance(parts, list | tuple) and len(parts) == 2 else (0, 0)
        if isinstance(name, str) and name in secondary:
            raise ValueError(
                f"{item!r} looks like a colour of the secondary item {name!r}: make the option a "
                f"mapping with {name!r}: {colour!r}, or else declare the item in primary"
            )


def _names(name: str, items: Any) -> Iterable[Hashable]:
    if isinstance(items, str) and len(items) > 1:
        raise TypeError(f"{name} lists items: write [{items!r}] for one of that name")
    return items if isinstance(items, str) else unordered(name, items)


def _declare(
    primary: Iterable[Hashable], secondary: Iterable[Hashable]
) -> dict[Hashable, tuple[int, int] | None]:
    """Each item's bounds, or None if it is secondary."""
    declared: list[tuple[Hashable, tuple[int, int] | None]]
    if isinstance(primary, Mapping):
        declared = [(item, _bounds(item, times)) for item, times in primary.items()]
    else:
        declared = [(item, (1, 1)) for item in _names("primary", primary)]
    bounds: dict[Hashable, tuple[int, int] | None] = {}
    for item, times in [*declared, *((item, None) for item in _names("secondary", secondary))]:
        if item in bounds:
            raise ValueError(f"the item {item!r} is declared twice")
        bounds[item] = times
    return bounds


def _bounds(item: Hashable, times: int | tuple[int, int]) -> tuple[int, int]:
    name = f"the multiplicity of {item!r}"
    least, most = (_options.whole(name, bound, 0, _options.U32_MAX) for bound in ends(name, times))
    return least, most
