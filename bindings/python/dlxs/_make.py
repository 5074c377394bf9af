"""Making puzzles, and reducing them."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple, TypeAlias, overload

import numpy as np
from numpy.typing import NDArray

from . import _options
from ._cells import as_array
from ._jobs import Puzzles, many, one, require_unique
from ._rows import Batch, Digits, Puzzle
from ._rules import Rules, shape_of
from ._sequences import ends

__all__ = ["Generated", "Minimized", "Shortfall", "generate", "minimize", "minimize_batch"]

Grade: TypeAlias = Literal["simple", "easy", "intermediate", "expert"]
Symmetry: TypeAlias = Literal["none", "rotate90", "rotate180", "mirror", "flip", "random"]


class Generated(NamedTuple):
    """The result of `generate`: two arrays with a grid in each row."""

    puzzles: NDArray[Any]
    """As `uint8`; but killers and random jigsaws are strings, which carry their rules."""
    solutions: NDArray[Any]


class Shortfall(TimeoutError):
    """The time ran out before `generate` had made all its puzzles."""

    found: Generated
    """Those that it had made."""


class Minimized(NamedTuple):
    """The result of `minimize_batch`."""

    puzzles: NDArray[Any]
    """In the form of the batch; None or zeros where the status is not "unique"."""
    status: NDArray[np.object_]
    """As from `check_batch`."""
    proven_minimal: NDArray[np.bool_]
    """Whether every clue that is left was proved to be needed."""


def generate(
    n: int,
    *,
    seed: int | None = None,
    difficulty: Grade | None = None,
    symmetry: Symmetry = "none",
    rating: float | tuple[float, float] | None = None,
    clues: int | tuple[int, int] | None = None,
    pattern: Puzzle | None = None,
    killer: bool = False,
    jigsaw: bool = False,
    rules: Rules | None = None,
    threads: int | None = None,
    timeout: float | None = None,
) -> Generated:
    """Make n puzzles with one solution and no needless clue. Returns (puzzles, solutions).

    A seed gives the same puzzles as on the command line, and a larger n extends a smaller one.
    On large grids, a clue stays if proving it needless would take too much work.

    rating, clues
        A rating on the Sudoku Explainer scale, or a number of clues; or a pair (least, most).
    pattern
        A grid that is not blank, or is true, in just the cells that are to hold clues.
    killer, jigsaw
        Random cages in place of givens; random regions in place of boxes.
    timeout
        With a rating, clues or a pattern, it is for the whole call, and clues may be needless.
        If the time runs out, this raises `Shortfall`, which has the puzzles made until then.
    """
    killer, jigsaw = _options.flag("killer", killer), _options.flag("jigsaw", jigsaw)
    cells = shape_of(rules, 81).cells
    blank: Puzzle = "." * cells if killer or jigsaw else np.zeros(cells, np.uint8)
    empty = one(blank, rules, threads, timeout)
    n = _options.whole("n", n, 0)
    puzzles, solutions, status, reason = empty.run(
        "generate",
        "answer:grid solution:grid status reason",
        count=n,
        seed=_options.seed(seed),
        difficulty=difficulty,
        symmetry=symmetry,
        rating=_range("rating", rating, lambda it: _options.real("rating", it)),
        clues=_range("clues", clues, lambda it: _options.whole("clues", it, 0)),
        pattern=None if pattern is None else _filled(pattern),
        killer=killer,
        jigsaw=jigsaw,
    )
    if n and status[-1] == "exhausted":
        raise ValueError(reason[-1])
    made = n if not n or status[-1] == "unique" else len(status) - 1
    found = Generated(puzzles[:made], solutions[:made])
    if len(found.puzzles) < n:
        error = Shortfall(f"the time ran out after {len(found.puzzles)} of {n} puzzles")
        error.found = found
        raise error
    return found


@overload
def minimize(
    puzzle: str,
    *,
    seed: int = 0,
    symmetry: Symmetry = "none",
    constraints: bool = False,
    rules: Rules | None = None,
    timeout: float | None = None,
) -> str: ...
@overload
def minimize(
    puzzle: Digits,
    *,
    seed: int = 0,
    symmetry: Symmetry = "none",
    constraints: bool = False,
    rules: Rules | None = None,
    timeout: float | None = None,
) -> NDArray[np.uint8]: ...
def minimize(
    puzzle: Puzzle,
    *,
    seed: int = 0,
    symmetry: Symmetry = "none",
    constraints: bool = False,
    rules: Rules | None = None,
    timeout: float | None = None,
) -> Any:
    """Drop clues from a puzzle or a full grid while its solution stays unique.

    The seed and the puzzle pick the order in which clues are tried. `constraints` drops needless
    cages and lines too. Raises ValueError if the puzzle has no solution or several.
    """
    (smaller,), (status,), _ = _minimize(
        one(puzzle, rules, None, timeout), seed, symmetry, constraints
    )
    require_unique(status)
    return smaller


def minimize_batch(
    puzzles: Batch,
    *,
    seed: int = 0,
    symmetry: Symmetry = "none",
    constraints: bool = False,
    rules: Rules | None = None,
    threads: int | None = None,
    timeout: float | None = None,
) -> Minimized:
    """Minimize each puzzle. Returns (puzzles, status, proven_minimal)."""
    return _minimize(many(puzzles, rules, threads, timeout), seed, symmetry, constraints)


def _minimize(puzzles: Puzzles, seed: int, symmetry: Symmetry, constraints: bool) -> Minimized:
    wanted = "answer:grid status proven_minimal:bool"
    if _options.flag("constraints", constraints) and not puzzles.is_text:
        raise TypeError("constraints needs puzzles as strings, which can carry the rules that stay")
    seed = _options.seed(seed)
    return Minimized(
        *puzzles.run("minimize", wanted, seed=seed, symmetry=symmetry, constraints=constraints)
    )


def _range(name: str, value: Any, convert: Callable[[Any], object]) -> tuple[object, ...] | None:
    return None if value is None else tuple(map(convert, ends(name, value)))


def _filled(pattern: Puzzle) -> str:
    if not isinstance(pattern, str):
        cells = as_array(pattern)
        if cells.dtype.kind not in "biuf" or not (cells >= 0).all():
            raise ValueError("a pattern is a string, or a grid of bools or of numbers from 0")
        pattern = "".join("1" if cell else "." for cell in cells.flat)
    return pattern
