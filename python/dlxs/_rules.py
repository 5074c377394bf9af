"""Sizes and variants."""

from collections.abc import Hashable, Iterable
from typing import Literal

import numpy as np

from . import _native, _options


class Rules:
    """The rules of a Sudoku, where they are not the usual ones for its size.

    box
        The height and width of a box, which also fix the size. The default is as square as can
        be, and never taller than wide.
    variant
        "x" adds the two diagonals, and "windoku" the windows.
    regions
        Makes a jigsaw: a label for each cell in reading order, as a string, a list or an array.
    """

    def __init__(
        self,
        *,
        box: tuple[int, int] | None = None,
        variant: Literal["classic", "x", "windoku"] = "classic",
        regions: Iterable[Hashable] | None = None,
    ) -> None:
        if box is not None:
            height, width = (_options.whole("a box's side", side, 2, 12) for side in box)
            box = height, width
        self._box = box
        self._variant = variant
        self._regions = None if regions is None else _numbered(regions)
        shape_of(self, 81)

    def __repr__(self) -> str:
        return f"Rules(box={self._box}, variant={self._variant!r}, regions={self._regions})"


def shape_of(rules: Rules | None, cells: int) -> _native.Shape:
    """The shape under `rules` of a grid that seems to have so many cells."""
    if rules is None:
        return _native.Shape(cells, None, "classic", None)
    if not isinstance(rules, Rules):
        raise TypeError(f"rules must be a dlxs.Rules, not {type(rules).__name__}")
    return _native.Shape(cells, rules._box, rules._variant, rules._regions)


def _numbered(labels: Iterable[Hashable]) -> list[int]:
    if isinstance(labels, str):
        labels = "".join(labels.split())
    elif isinstance(labels, np.ndarray):
        labels = labels.ravel().tolist()
    numbers: dict[Hashable, int] = {}
    return [numbers.setdefault(label, len(numbers)) for label in labels]
