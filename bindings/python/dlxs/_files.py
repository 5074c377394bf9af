"""Puzzle files, and the forms of a batch."""

import os
import warnings
from pathlib import Path
from typing import IO, Any, Literal

import numpy as np
from numpy.typing import NDArray

from . import _native, _options
from ._jobs import many, one
from ._rows import Batch, Puzzle
from ._rules import Rules, checked

__all__ = ["encode", "read", "to_array", "to_strings", "to_svg"]


def read(
    file: str | os.PathLike[str] | IO[Any],
    *,
    format: Literal["auto", "line", "grid", "csv", "json", "xml"] = "auto",
    column: str | int | None = None,
    symbols: str | None = None,
    jigsaw: bool = False,
    rules: Rules | None = None,
    errors: Literal["raise", "warn"] = "raise",
) -> list[Any]:
    """Read any puzzle file that the command line does, from a path or an open file.

    Returns a string for each record, which carries the puzzle's pencilmarks and rules. A record
    that can't be read raises ValueError; with errors="warn", it gives a warning and None.

    format, column, symbols
        Settle what the file leaves open, as --input-format, --column and --symbols do.
    jigsaw
        Each record has a field with its regions.
    """
    if errors not in ("raise", "warn"):
        raise ValueError(f"errors must be 'raise' or 'warn', not {errors!r}")
    name, content = contents(file)
    rules = checked(rules)
    reading = rules._as_json(
        format=format,
        column=column if isinstance(column, str | None) else str(_position(column)),
        symbols=symbols,
        variants=[*rules._variants, *["jigsaw"] * _options.flag("jigsaw", jigsaw)],
    )
    try:
        puzzles, faults, doubts = _native.read(content, reading, _options.effort(None))
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from None
    for line, remark in faults + doubts:
        message = f"{name}: {remark}" if line is None else f"{name}:{line}: {remark}"
        if faults and errors == "raise":
            raise ValueError(message)
        warnings.warn(message, stacklevel=2)
    return puzzles


def _position(column: int) -> int:
    return _options.whole("column, which counts from 1 as --column does,", column, 1)


def contents(file: str | os.PathLike[str] | IO[Any]) -> tuple[str, bytes]:
    """A file's name, for messages, and its bytes."""
    if isinstance(file, str | os.PathLike):
        return os.fspath(file), Path(file).read_bytes()
    name, content = getattr(file, "name", "<file>"), file.read()
    return name, content.encode() if isinstance(content, str) else content


def to_array(grids: Batch, *, rules: Rules | None = None) -> NDArray[np.uint8]:
    """Return a batch as an array with a grid in each row, and 0 for a blank.

    A puzzle with pencilmarks or with rules of its own is an error, since they would be lost.
    """
    batch = many(grids, rules)
    batch.is_text, batch.form = False, (batch.shape.cells,)
    return batch.run("copy", "answer:grid")[0]


def to_strings(grids: Batch, *, rules: Rules | None = None) -> list[str]:
    """Return a batch as strings, with a dot for a blank."""
    batch = many(grids, rules)
    batch.is_text = True
    return list(batch.run("copy", "answer:grid")[0].tolist())


def to_svg(puzzles: Batch, answers: Batch | None = None, *, rules: Rules | None = None) -> str:
    """Draw a batch on a sheet to print, with any solutions or pencilmarks in the open cells."""
    batch = many(puzzles, rules)
    beside = None if answers is None else batch.beside(answers, "answers")
    return _native.draw(batch.whole, None if beside is None else beside[0 : len(beside)])


def encode(puzzle: Puzzle, to: Literal["dlx", "cnf"], *, rules: Rules | None = None) -> str:
    """Return a puzzle's exact-cover matrix in Knuth's format, or its SAT form in DIMACS."""
    return _native.encode(one(puzzle, rules).whole, to).decode()
