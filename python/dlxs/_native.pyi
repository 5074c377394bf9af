from collections.abc import Hashable, Iterator, Sequence
from typing import Any, Literal, TypeAlias, final

import numpy as np
from numpy.typing import NDArray

__all__ = [
    "STATUSES", "VERSION", "Problem", "Shape", "check", "check_rows", "count", "count_rows",
    "find_fault", "generate", "read_rows", "solutions", "solve", "solve_rows", "verify_rows",
]  # fmt: skip

_Source: TypeAlias = list[Any] | NDArray[Any]
_Block: TypeAlias = tuple[_Source, Shape, int]
_Effort: TypeAlias = tuple[int, float | None]
_Part: TypeAlias = tuple[int, int] | None
_Bytes: TypeAlias = NDArray[np.uint8]

VERSION: str
STATUSES: list[str]

@final
class Shape:
    def __new__(
        cls, cells: int, boxes: tuple[int, int] | None, variant: str, regions: list[int] | None
    ) -> Shape: ...
    @property
    def cells(self) -> int: ...

@final
class Problem:
    def __new__(
        cls,
        labels: Sequence[Hashable],
        bounds: list[tuple[int, int] | None],
        lengths: NDArray[np.uint32],
        items: NDArray[np.uint32],
        colours: NDArray[np.uint32],
    ) -> Problem: ...
    @staticmethod
    def parse(text: bytes) -> tuple[Problem, list[str]]: ...
    def solve(self, effort: _Effort) -> list[int] | None: ...
    def count(self, limit: int | None, part: _Part, effort: _Effort) -> tuple[bytes, bool]: ...
    def solutions(self, effort: _Effort) -> Iterator[list[int]]: ...

def solve(puzzle: _Source, shape: Shape, first: bool, effort: _Effort) -> bytes | None: ...
def check(
    puzzle: _Source, shape: Shape, effort: _Effort
) -> Literal["unique", "multiple", "none", "timeout"]: ...
def count(
    puzzle: _Source, shape: Shape, limit: int | None, part: _Part, effort: _Effort
) -> tuple[bytes, bool]: ...
def solutions(puzzle: _Source, shape: Shape) -> Iterator[bytes]: ...
def find_fault(puzzle: _Source, shape: Shape, answer: _Source) -> str | None: ...
def solve_rows(
    block: _Block, first: bool, effort: _Effort, statuses: _Bytes, solutions: _Bytes
) -> None: ...
def check_rows(block: _Block, effort: _Effort, statuses: _Bytes) -> None: ...
def count_rows(
    block: _Block, limit: int | None, effort: _Effort, exact: _Bytes, found: NDArray[np.int64]
) -> None: ...
def verify_rows(block: _Block, answers: _Source, effort: _Effort, right: _Bytes) -> None: ...
def read_rows(block: _Block, effort: _Effort, grids: _Bytes) -> None: ...
def generate(
    shape: Shape,
    seed: int,
    difficulty: str | None,
    symmetry: str,
    effort: _Effort,
    puzzles: _Bytes,
    solutions: _Bytes,
) -> None: ...
