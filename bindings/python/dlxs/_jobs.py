"""The road that every job takes: from any input, through the native module, to arrays."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _native, _options
from ._options import as_json
from ._rows import Batch, Puzzle, Rows, Source, batch_rows, lone_row, spans
from ._rules import Rules, shape_of
from ._sequences import is_frame, require_aligned


class Block(NamedTuple):
    """See `Block` in the native module."""

    source: Source
    shape: _native.Shape
    first_row: int | None
    is_text: bool
    effort: _options.Effort


class Puzzles:
    """Puzzles whose shape is settled, and how they may be searched."""

    def __init__(
        self, rows: Rows, rules: Rules | None, effort: _options.Effort, lone: bool
    ) -> None:
        layout = rows.layout
        self.shape = shape = shape_of(rules, rows.first_text if layout is None else layout.cells)
        if layout and layout.marks and (layout.cells, *layout.marks) != (shape.cells, shape.size):
            wanted, found = (shape.cells, shape.size), layout.form + layout.marks
            raise ValueError(f"expected bool pencilmarks of shape {wanted}, found {found}")
        self.form = layout.form if layout and layout.cells == shape.cells else (shape.cells,)
        """The axes of a grid that results."""
        self.is_text = layout is None
        """Whether the grids that result are strings."""
        self._rows, self._effort, self._is_lone = rows, effort, lone

    @property
    def whole(self) -> Block:
        """All the puzzles as one block."""
        return self._block(slice(0, len(self._rows)))

    def blocks(self, *beside: Rows) -> Iterator[tuple[Any, ...]]:
        """Each block, with the other grids that go with it."""
        is_ready = not any(rows.needs_converting() for rows in [self._rows, *beside])
        for span in spans(len(self._rows), whole=is_ready):
            yield self._block(span), *(rows[span] for rows in beside)

    def run(
        self, job: str | _native.Job, wanted: str, beside: Rows | None = None, **options: Any
    ) -> list[NDArray[Any]]:
        """Does a job, and returns the wanted columns. See `Table::new` in the native module."""
        job = _native.Job(job, as_json(options)) if isinstance(job, str) else job
        others = [] if beside is None else [beside]
        blocks = [(self.whole,)] if self._is_lone and not others else self.blocks(*others)
        parts = [job.run(wanted, *block) for block in blocks]
        columns = parts[0] if len(parts) == 1 else map(np.concatenate, zip(*parts, strict=True))
        return [
            self.shaped(column) if name.endswith(":grid") else column
            for name, column in zip(wanted.split(), columns, strict=True)
        ]

    def shaped(self, grids: NDArray[Any]) -> NDArray[Any]:
        """Grids from the native module, in the form of the puzzles."""
        return grids if self.is_text else grids.reshape(-1, *self.form)

    def beside(self, grids: Any, name: str) -> Rows:
        """A grid or a missing value for each puzzle."""
        rows = lone_row(grids) if self._is_lone else batch_rows(grids, may_be_missing=True)
        if len(rows) != len(self._rows):
            raise ValueError(f"there are {len(self._rows)} puzzles, but {len(rows)} {name}")
        require_aligned(name, grids, self._rows.index)
        return rows

    def answers(self, grids: Any) -> Rows:
        """As `beside`, for grids that can't be pencilmarks."""
        rows = self.beside(grids, "answers")
        if rows.layout and rows.layout.marks:
            raise ValueError("expected answers of integers, found bool")
        if is_frame(grids) and rows.layout and rows.layout.cells != self.shape.cells:
            raise ValueError(
                f"expected {self.shape.cells} cells, found {rows.layout.cells} columns"
            )
        return rows

    def _block(self, span: slice) -> Block:
        first_row = None if self._is_lone else span.start
        return Block(self._rows[span], self.shape, first_row, self.is_text, self._effort)


def one(
    puzzle: Puzzle,
    rules: Rules | None = None,
    threads: int | None = None,
    timeout: float | None = None,
    engine: str | None = None,
) -> Puzzles:
    return Puzzles(lone_row(puzzle), rules, _options.effort(threads, timeout, engine), lone=True)


def many(
    puzzles: Batch,
    rules: Rules | None = None,
    threads: int | None = None,
    timeout: float | None = None,
    engine: str | None = None,
) -> Puzzles:
    effort = _options.effort(threads, timeout, engine)
    return Puzzles(batch_rows(puzzles), rules, effort, lone=False)


def answer_or_status(answers: NDArray[Any], status: NDArray[Any]) -> NDArray[np.object_]:
    """The word that the command prints for each row."""
    return np.where(status == "unique", answers, status)


def require_finished(status: object) -> None:
    if status == "timeout":
        raise TimeoutError("the search ran out of time")


def require_unique(status: object) -> None:
    """Raises what a job on a lone puzzle raises where a batch would give that status."""
    require_finished(status)
    if status in ("none", "multiple"):
        raise ValueError(f"the puzzle has {'no' if status == 'none' else 'more than one'} solution")
