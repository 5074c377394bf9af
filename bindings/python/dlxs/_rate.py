"""Rating and explaining puzzles."""

from typing import Any, Literal, NamedTuple, TypeAlias, overload

import numpy as np
from numpy.typing import NDArray

from ._jobs import Puzzles, answer_or_status, many, one, require_finished, require_unique
from ._make import Grade
from ._rows import Batch, Puzzle
from ._rules import Rules

__all__ = [
    "Explained",
    "Rated",
    "Step",
    "explain",
    "explain_batch",
    "guesses",
    "guesses_batch",
    "hint",
    "hint_batch",
    "rate",
    "rate_batch",
]

Scale: TypeAlias = Literal["grades", "se"]


class Rated(NamedTuple):
    """The result of `rate_batch` on the Sudoku Explainer scale."""

    rating: NDArray[np.float64]
    """NaN unless the status is "unique"."""
    technique: NDArray[np.object_]
    """That of the hardest step, or None."""
    status: NDArray[np.object_]
    """As from `check_batch`."""
    at_least: NDArray[np.float64]
    """The rating, or where the time ran out, that of the hardest step until then."""


class Step(NamedTuple):
    """A step towards the solution. Rows and columns count from 0."""

    technique: str
    text: str
    """The step as the command line prints it."""
    placed: tuple[int, int, int] | None
    """The row, column and digit that it fills in."""
    eliminated: list[tuple[int, int, int]]
    """The candidates that it rules out, other than by filling a cell."""
    rating: float | None
    """On the Sudoku Explainer scale, how hard it is."""
    cells: list[tuple[int, int]]
    """On that scale, the cells that its reason rests on."""


class Explained(NamedTuple):
    """The result of `explain_batch` and `hint_batch`."""

    steps: NDArray[np.object_]
    """For each puzzle, what `explain` or `hint` gives. A row that would raise has no step."""
    status: NDArray[np.object_]
    """As from `check_batch`."""


@overload
def rate(
    puzzle: Puzzle,
    *,
    scale: Literal["grades"] = "grades",
    rules: Rules | None = None,
    timeout: float | None = None,
) -> Grade: ...
@overload
def rate(
    puzzle: Puzzle,
    *,
    scale: Literal["se"],
    rules: Rules | None = None,
    timeout: float | None = None,
) -> float: ...
def rate(
    puzzle: Puzzle,
    *,
    scale: Scale = "grades",
    rules: Rules | None = None,
    timeout: float | None = None,
) -> Any:
    """Return a puzzle's grade, or a classic 9x9's rating on the Sudoku Explainer scale, "se".

    Raises ValueError if the puzzle has no solution or several.
    """
    rated = _rate(one(puzzle, rules, None, timeout), scale)
    require_unique(rated.status[0] if isinstance(rated, Rated) else rated[0])
    return (rated.rating if isinstance(rated, Rated) else rated).item()


@overload
def rate_batch(
    puzzles: Batch,
    *,
    scale: Literal["grades"] = "grades",
    rules: Rules | None = None,
    threads: int | None = None,
    timeout: float | None = None,
) -> NDArray[np.object_]: ...
@overload
def rate_batch(
    puzzles: Batch,
    *,
    scale: Literal["se"],
    rules: Rules | None = None,
    threads: int | None = None,
    timeout: float | None = None,
) -> Rated: ...
def rate_batch(
    puzzles: Batch,
    *,
    scale: Scale = "grades",
    rules: Rules | None = None,
    threads: int | None = None,
    timeout: float | None = None,
) -> NDArray[np.object_] | Rated:
    """Return each puzzle's grade, or else "multiple", "none" or "timeout".

    On the scale "se", returns (rating, technique, status, at_least).
    """
    return _rate(many(puzzles, rules, threads, timeout), scale)


def guesses(puzzle: Puzzle, *, rules: Rules | None = None) -> int:
    """Return how often Dancing Links guesses to `check` a puzzle: its difficulty for a search."""
    return int(one(puzzle, rules, engine="dlx").run("check", "guesses:int")[0][0])


def guesses_batch(
    puzzles: Batch, *, rules: Rules | None = None, threads: int | None = None
) -> NDArray[np.int64]:
    """Return the `guesses` of each puzzle."""
    return many(puzzles, rules, threads, engine="dlx").run("check", "guesses:int")[0]


def explain(
    puzzle: Puzzle,
    *,
    scale: Scale = "grades",
    rules: Rules | None = None,
    timeout: float | None = None,
) -> list[Step]:
    """Return the steps by which a person could solve a puzzle.

    The steps behind a grade guess where they must, and end in a solution or a contradiction. Those
    of the scale "se" never guess, and need a classic 9x9 puzzle with one solution.
    """
    (steps,), (status,) = _explain(one(puzzle, rules, None, timeout), scale)
    (require_unique if scale == "se" else require_finished)(status)
    return list(steps)


def explain_batch(
    puzzles: Batch,
    *,
    scale: Scale = "grades",
    rules: Rules | None = None,
    threads: int | None = None,
    timeout: float | None = None,
) -> Explained:
    """Explain each puzzle. Returns (steps, status)."""
    return _explain(many(puzzles, rules, threads, timeout), scale)


def hint(
    puzzle: Puzzle,
    entries: Puzzle | None = None,
    *,
    rules: Rules | None = None,
    timeout: float | None = None,
) -> Step | None:
    """Return the easiest next step in a puzzle, or None if it is solved.

    `entries` are a player's digits or pencilmarks, with or without the givens. If one is wrong, the
    step's technique is "wrong entry" or "wrong pencilmarks", and its `cells` say where.
    """
    steps, status = _hints(one(puzzle, rules, None, timeout), entries)
    require_unique(status[0])
    step: Step | None = steps[0]
    return step


def hint_batch(
    puzzles: Batch,
    entries: Batch | None = None,
    *,
    rules: Rules | None = None,
    threads: int | None = None,
    timeout: float | None = None,
) -> Explained:
    """Give a `hint` for each puzzle. Returns (steps, status)."""
    return _hints(many(puzzles, rules, threads, timeout), entries)


def _rate(puzzles: Puzzles, scale: Scale) -> NDArray[np.object_] | Rated:
    if scale != "se":
        return answer_or_status(*puzzles.run("rate", "answer status", scale=scale))
    rating, technique, status = puzzles.run("rate", "rating technique status", scale=scale)
    at_least = rating.astype(np.float64)
    return Rated(np.where(status == "unique", at_least, np.nan), technique, status, at_least)


def _explain(puzzles: Puzzles, scale: Scale) -> Explained:
    index, status, *fields = puzzles.run("explain", f"index:int status {_STEP}", scale=scale)
    is_last = np.diff(index, append=-1) != 0
    steps: list[list[Step]] = [[] for _ in range(is_last.sum())]
    for row, technique, *others in zip(index, *fields, strict=True):
        if technique:
            steps[row].append(_step(technique, *others))
    status = status[is_last]
    whole = ([] if word == "timeout" else own for own, word in zip(steps, status, strict=True))
    return Explained(np.fromiter(whole, object), status)


def _hints(puzzles: Puzzles, entries: Any) -> Explained:
    beside = None if entries is None else puzzles.beside(entries, "grids of entries")
    status, kinds, *fields = puzzles.run("hint", f"status hint {_STEP}", beside)
    hints = (
        None if kind in (None, "solved") else _step(technique or kind, *others)
        for kind, technique, *others in zip(kinds, *fields, strict=True)
    )
    return Explained(np.fromiter(hints, object), status)


_STEP = "technique answer placed eliminated rating cells"


def _step(technique: str, text: str, placed: Any, eliminated: Any, rating: Any, cells: Any) -> Step:
    return Step(technique, text, placed, eliminated or [], rating and float(rating), cells)
