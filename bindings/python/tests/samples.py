"""Puzzles with known answers, and a judge that shares nothing with dlxs."""

import csv
import subprocess
import sys
from itertools import combinations
from pathlib import Path

import numpy as np

from dlxs.cover import Problem

ROOT = Path(__file__).parents[3]

with (ROOT / "puzzles/cases.tsv").open() as file:
    CASES = {row["puzzle"]: int(row["count"]) for row in csv.DictReader(file, delimiter="\t")}
QUICK_CASES = {puzzle: count for puzzle, count in CASES.items() if count < 200_000}

UNIQUE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
SOLUTION = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
SIX = "92..8.65.6..2.43..3..5.9.72.7.953.......7.......6..5....142..3.....31..6.6.7..1.."
MID_SIZED = "...2....6.5......9..4...1...9..5...4.....6...1...7...5..3...2..5......6.4..6....1"
CLASH = "11" + "." * 79
BLANK = "." * 81
ENDLESS = "." * 256
"""It has far too many solutions to count."""


def digits(*puzzles):
    return np.array([[int(cell) for cell in text.replace(".", "0")] for text in puzzles], np.uint8)


def lines(name):
    return (ROOT / "puzzles" / name).read_text().splitlines()


def command(*arguments, input=()):
    """The lines that the package's command prints."""
    words = [sys.executable, "-m", "dlxs", *map(str, arguments)]
    done = subprocess.run(words, input="\n".join(input), capture_output=True, text=True)
    assert done.returncode < 2, done.stderr
    return done.stdout.splitlines()


def status_of(count):
    return ["none", "unique", "multiple"][min(count, 2)]


def solves(puzzle, answer):
    givens, grid = digits(puzzle, answer).reshape(2, 9, 9)
    boxes = grid.reshape(3, 3, 3, 3).swapaxes(1, 2).reshape(9, 9)
    is_valid = all(set(unit) == set(range(1, 10)) for unit in [*grid, *grid.T, *boxes])
    return is_valid and ((givens == 0) | (givens == grid)).all()


def queens(n):
    squares = [(r, c) for r in range(n) for c in range(n)]
    options = [[("row", r), ("column", c), ("/", r + c), ("\\", r - c)] for r, c in squares]
    return Problem(options, secondary={item for option in options for item in option[2:]})


def pairings(n):
    """With an odd n there is no solution, which a linear program can't see."""
    return Problem(combinations(range(n), 2))


def pigeons(n):
    """One pigeon too many for n holes: no solution, and for a large n no end to the proof."""
    options = [[("pigeon", pigeon), hole] for pigeon in range(n + 1) for hole in range(n)]
    return Problem(options, secondary=range(n))
