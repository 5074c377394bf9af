"""Sizes and variants."""

import math
from collections.abc import Callable, Hashable, Iterable
from typing import Any

import numpy as np

from . import _native, _options
from ._sequences import is_frame, ordered, pair, unordered

__all__ = ["Rules"]


class Rules:
    """The rules of a Sudoku, where they are not the usual ones for its size.

    box
        The height and width of a box, which also fix the size. The default is as square as can
        be, and never taller than wide.
    variant
        One or more of "x", "windoku", "antiknight", "antiking", "nonconsecutive", "disjoint",
        "latin" and "samurai", as a list or with commas between them.
    regions
        Makes a jigsaw: a label for each cell in reading order, as a string, a list or an array.
        To add a variant, name "jigsaw" beside it.
    constraints
        Rules on chosen cells. Each is a string such as "cage 12 A1 A2", or a tuple of a name, any
        numbers, and a list of cells by name or as (row, column) from 0, such as
        ("cage", 12, ["A1", (0, 1)]). On a grid larger than 9x9, give `box` too. Rules of your
        own are ("pairs", [(1, 2), (2, 4)], cells), ("regex", "1.*9", cells) and ("sum", total,
        weights, cells). In place of its pairs, "pairs" takes a function of two digits, which is
        called at once with all up to 25, or up to the size that `box` or `regions` fixes.
    ignore
        Rules in the puzzles' texts that can't be applied, to go on without, as for --ignore.
    """

    def __init__(
        self,
        *,
        box: tuple[int, int] | None = None,
        variant: str | Iterable[str] = "classic",
        regions: Iterable[Hashable] | None = None,
        constraints: str | Iterable[str | tuple[Any, ...]] = (),
        ignore: str | Iterable[str] = (),
    ) -> None:
        if box is not None:
            height, width = (_options.whole("a box's side", it, 2, 12) for it in pair("box", box))
            box = height, width
        names = variant.split(",") if isinstance(variant, str) else unordered("variant", variant)
        self._box = box
        self._variants = [name.strip() for name in names if name != "classic"]
        self._regions = None if regions is None else _numbered(regions)
        constraints = [constraints] if isinstance(constraints, str) else constraints
        size = math.prod(box) if box else math.isqrt(len(self._regions or ())) or 25
        written = (_written(it, size) for it in unordered("constraints", constraints))
        self._constraints = "\n".join(written)
        self._ignore = [ignore] if isinstance(ignore, str) else list(unordered("ignore", ignore))
        self._reading = self._as_json()
        shape_of(self, 81)

    def _as_json(self, **more: object) -> str:
        """See `Reading` in the library."""
        regions = self._regions and " ".join(map(str, self._regions))
        own = {"box": self._box, "regions": regions, "variants": self._variants}
        return _options.as_json(own | {"rules": self._constraints, "ignore": self._ignore} | more)

    def __repr__(self) -> str:
        variant = ",".join(self._variants) or "classic"
        more = f", constraints={self._constraints!r}" if self._constraints else ""
        return f"Rules(box={self._box}, variant={variant!r}, regions={self._regions}{more})"


def checked(rules: Rules | None) -> Rules:
    if rules is None:
        return _USUAL
    if not isinstance(rules, Rules):
        raise TypeError(f"rules must be a dlxs.Rules, not {type(rules).__name__}")
    return rules


def shape_of(rules: Rules | None, first: str | int) -> _native.Shape:
    """The shape under `rules` of a batch with this first string, or so many cells in a row."""
    return _native.Shape(first, checked(rules)._reading)


def _numbered(labels: Iterable[Hashable]) -> list[int]:
    if isinstance(labels, str):
        labels = list("".join(labels.split()))
    elif isinstance(labels, np.ndarray) or is_frame(labels):
        labels = np.ravel(np.asanyarray(labels))
    numbers: dict[Hashable, int] = {}
    return [numbers.setdefault(label, len(numbers)) for label in ordered("regions", labels)]


def _written(constraint: str | tuple[Any, ...], size: int) -> str:
    if isinstance(constraint, str):
        return constraint
    name, *arguments, cells = ordered("a constraint", constraint)
    cells = [cells] if isinstance(cells, str) else ordered(f"the cells of the {name}", cells)
    terms = [_cell_name(cell) for cell in cells]
    words: list[Any]
    match name, arguments:
        case "pairs", [table]:
            words = _pairs(table, size)
        case "regex", [str(pattern)]:
            if any(sign.isspace() or sign in ";#/" for sign in pattern):
                raise ValueError(f"the regex {pattern!r} has a space or a stray sign")
            words = [pattern]
        case "sum", [total, weights]:
            weights = [_signed("a weight", it) for it in ordered("the weights", weights)]
            if len(weights) != len(terms):
                raise ValueError("the sum needs a weight for each cell")
            words = [_signed("the sum", total)]
            terms = [f"{weight}*{cell}" for weight, cell in zip(weights, terms, strict=True)]
        case _:
            words = [_options.whole(f"a number of the {name}", it, 0) for it in arguments]
    return " ".join(map(str, [name, *words, *terms]))


def _pairs(table: Callable[[int, int], object] | Iterable[tuple[int, int]], size: int) -> list[str]:
    if callable(table):
        digits = range(1, size + 1)
        return [f"{a}-{b}" for a in digits for b in digits if table(a, b)]
    pairs = (pair("a pair", it) for it in unordered("the pairs", table))
    return sorted("-".join(str(_options.whole("a digit", it, 1)) for it in two) for two in pairs)


def _signed(name: str, number: int) -> int:
    return _options.whole(name, number, -(2**31), 2**31 - 1)


def _cell_name(cell: str | tuple[int, int]) -> str:
    if isinstance(cell, str):
        return cell
    row, column = (_options.whole("a row or column", at, 0) + 1 for at in pair("a cell", cell))
    return f"R{row}C{column}"


_USUAL = Rules()
