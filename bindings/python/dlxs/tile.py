"""Tilings of a board by polyominoes or polycubes.

>>> from dlxs.tile import Puzzle
>>> cube = Puzzle("3x3x3", "soma")
>>> cube.count(), cube.count(distinct=True)
(11520, 240)
"""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import IO, Any, TypeAlias

from numpy.typing import NDArray

from . import _native, _options
from ._count import AtLeast, unpack
from ._files import contents
from ._jobs import require_finished

__all__ = ["Puzzle", "Tiling"]

_Input: TypeAlias = str | os.PathLike[str] | IO[Any]


@dataclass(frozen=True)
class Tiling:
    """Pieces on a board. `str` draws it as text, and a notebook as an image."""

    puzzle: Puzzle = field(repr=False)
    placements: tuple[int, ...]
    """The indices of its options in the problem that `Puzzle.encode` writes."""

    @property
    def pieces(self) -> list[tuple[str, list[tuple[int, ...]]]]:
        """Each piece's name, and its cells as (layer, row, column) from 0."""
        pieces = self.puzzle._native.pieces(self.placements)
        return [(name, [tuple(cell) for cell in cells]) for name, cells in pieces]

    def svg(self) -> str:
        """Return the text of an SVG image."""
        return self.puzzle._native.svg(self.placements)

    _repr_svg_ = svg

    def __str__(self) -> str:
        return self.puzzle._native.picture(self.placements)


class Puzzle:
    """A board to cover exactly with pieces. It can't be changed, and can be pickled.

    board
        A box such as "6x10" or "3x4x5", a picture, or a file with one. A picture has `#` for a
        cell, `.` for none, and an empty line between layers.
    pieces
        "dominoes", "trominoes", "tetrominoes", "pentominoes", "hexominoes" or "soma"; or pictures,
        each below a line with its name and perhaps how many there are; or a file of those.
    reuse
        Each piece may be used any number of times, and not just once.
    one_sided
        No piece is turned over. A built-in set then has the mirror images too.

    With `distinct`, a method takes tilings that are turns or reflections of each other as one.
    Pieces that plainly can't tile the board give a warning that says why.
    """

    def __init__(
        self, board: _Input, pieces: _Input, *, reuse: bool = False, one_sided: bool = False
    ) -> None:
        self.__setstate__((_source(board), _source(pieces), reuse, one_sided))
        for remark in self._native.remarks():
            warnings.warn(remark, stacklevel=2)

    def solve(self, *, threads: int | None = None, timeout: float | None = None) -> Tiling | None:
        """Return any one tiling, or None if there is none.

        Raises TimeoutError if the time runs out.
        """
        return next(iter(self._tilings("solve", _options.effort(threads, timeout))), None)

    def solutions(self, *, distinct: bool = False, threads: int | None = None) -> Iterator[Tiling]:
        """Iterate over the tilings, in a fixed order."""
        found = self._native.solutions(distinct, _options.effort(threads))
        return map(lambda placements: Tiling(self, tuple(placements)), found)

    def count(
        self,
        *,
        distinct: bool = False,
        limit: int | None = None,
        threads: int | None = None,
        timeout: float | None = None,
    ) -> int | AtLeast:
        """Count the tilings: an int, or an `AtLeast` if `limit` or `timeout` cut it short."""
        effort, limit = _options.effort(threads, timeout), _options.limit(limit)
        return unpack(self._ask("count", effort, distinct=distinct, limit=limit)[0][0])

    def sample(
        self,
        n: int,
        *,
        distinct: bool = False,
        seed: int | None = None,
        timeout: float | None = None,
    ) -> list[Tiling]:
        """Draw n tilings uniformly and independently, or none if there is no tiling."""
        n, effort = _options.whole("n", n, 1), _options.effort(None, timeout)
        return self._tilings("sample", effort, size=n, seed=_options.seed(seed), distinct=distinct)

    def encode(self) -> str:
        """Return the exact-cover problem, in the format of Knuth's programs."""
        return self._native.encode().decode()

    def _ask(
        self, question: str, effort: _options.Effort, **options: Any
    ) -> tuple[NDArray[Any], ...]:
        return self._native.ask(question, _options.as_json(options), effort)

    def _tilings(self, question: str, effort: _options.Effort, **options: Any) -> list[Tiling]:
        found, status = self._ask(question, effort, **options)
        require_finished(status[-1])
        return [Tiling(self, tuple(placements)) for placements in found if placements]

    def __getstate__(self) -> tuple[Any, ...]:
        return self._arguments

    def __setstate__(self, arguments: tuple[Any, ...]) -> None:
        self._arguments, self._native = arguments, _native.Puzzle(*arguments)


def _source(given: _Input) -> str | tuple[str, bytes]:
    """The text, or a file's name and bytes. As in the command, a box or a set is never a file."""
    if isinstance(given, str) and (given.isalnum() or not os.path.isfile(given)):
        return given
    if not isinstance(given, str | os.PathLike) and not hasattr(given, "read"):
        raise TypeError(f"expected a string, a path or a file, found {type(given).__name__}")
    return contents(given)
