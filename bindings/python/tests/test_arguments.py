"""An argument that comes naturally is taken rightly, or raises."""

import os
import subprocess
import sys

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from samples import ROOT, SIX, SOLUTION, UNIQUE, digits
from scipy import sparse

import dlxs
from dlxs import Rules
from dlxs.cover import Problem

OPTIONS = [["a"], ["b"], ["a", "b"]]
MATRIX = [[1, 0], [0, 1], [1, 1]]
FRAME = pd.DataFrame({"puzzle": [UNIQUE, SIX], "answer": [SOLUTION, dlxs.solve(SIX)]})
CELLS = pd.DataFrame(digits(UNIQUE), columns=[f"c{cell}" for cell in range(81)])
HOLES = digits(UNIQUE)[0] > 0
NAN = float("nan")

REFUSED = [
    (lambda: Problem([["a"]], costs={0: 5}), "costs .* not a mapping"),
    (lambda: Problem(OPTIONS, costs={3, 2, 1}), "costs .* not set"),
    (lambda: Problem(OPTIONS, costs=b"123"), "costs .* not bytes"),
    (lambda: Problem(OPTIONS, costs=pd.DataFrame([[7, 8, 9]])), "costs .* not DataFrame"),
    (lambda: Problem(OPTIONS, costs=pd.Series({2: 1, 0: 5, 1: 5})), "index of the costs"),
    (lambda: Problem(OPTIONS, costs=[1, NAN, 2]), "whole number, not nan"),
    (lambda: Problem(OPTIONS, costs=np.ma.masked_equal([1, 2, 3], 2)), "a cost must be a number"),
    (lambda: Problem([["a", "day"]], secondary="day"), r"write \['day'\]"),
    (lambda: Problem([["day"]], primary="day"), r"write \['day'\]"),
    (lambda: Problem([["a", ("day", 1)]], secondary=("day", 1)), "secondary"),
    (lambda: Problem([["a", (0, 1)]], secondary=(0, 1)), r"write \[\(0, 1\)\]"),
    (lambda: Problem(OPTIONS, secondary={"b": 2}), "secondary .* not dict"),
    (lambda: Problem(OPTIONS, primary={"a": range(2), "b": 1}), "must be a pair"),
    (lambda: Problem(pd.DataFrame(MATRIX, columns=["a", "b"])), "from_matrix"),
    (lambda: Problem(pl.DataFrame(MATRIX, orient="row")), "from_matrix"),
    (lambda: Problem(pa.table({"a": [1, 0], "b": [0, 1]})), "from_matrix"),
    (lambda: Problem(np.eye(2)), "from_matrix"),
    (lambda: Problem(sparse.eye_array(2)), "from_matrix"),
    (lambda: Problem([[True, False], [False, True]]), "from_matrix"),
    (lambda: Problem("abc"), "options .* not str"),
    (lambda: Problem({("a",), ("b",)}), "options .* not set"),
    (lambda: Problem(["a b", "c"]), "option 0: .* letters"),
    (lambda: Problem([["a"], "day"], secondary=["day"]), "option 1: .* letters"),
    (lambda: Problem([b"ab"]), "option 0 .* not bytes"),
    (lambda: Problem([["a", "b"], ["c", None]]), "missing value"),
    (lambda: Problem(np.array([[2, 3], [4, NAN]])), "missing value"),
    (lambda: Problem([{"a": None, "y": NAN}], secondary=["y"]), "missing value"),
    (lambda: Problem([["a", "y:A"]], secondary=["y"]), "'y': 'A'"),
    (lambda: Problem([["a", ("y", "A")]], secondary=["y"]), "'y': 'A'"),
    (lambda: Problem.from_matrix(MATRIX, secondary=[False, True]), "not bool"),
    (lambda: Problem.from_matrix(np.eye(3), secondary=[0, 0, 1]), "0 twice"),
    (lambda: Problem.from_matrix(pd.DataFrame(MATRIX, columns=[1, 2]), secondary=[1]), "labels"),
    (lambda: dlxs.verify_batch(FRAME.puzzle, FRAME.answer[::-1]), "index of the answers"),
    (lambda: dlxs.shuffle_batch(FRAME.puzzle[::-1], FRAME.answer), "index of the answers"),
    (lambda: dlxs.check_batch(CELLS.sort_index(axis=1)), "'c2' is out of order"),
    (lambda: dlxs.check_batch(pa.Table.from_pandas(CELLS.iloc[:, ::-1])), "out of order"),
    (lambda: dlxs.check_batch(CELLS.iloc[:, :80].reset_index()), "'index' is unlike"),
    (lambda: dlxs.check(CELLS.iloc[0].sort_index()), "out of order"),
    (lambda: dlxs.check(UNIQUE, minimal="no"), "minimal must be True or False"),
    (lambda: dlxs.solve(SIX, first="no"), "first must be True or False"),
    (lambda: dlxs.solve(SIX, timeout=True), "timeout must be a number"),
    (lambda: dlxs.solve(SIX, timeout=np.timedelta64(5, "ns")), "timeout must be a number"),
    (lambda: dlxs.count(SIX, limit=True), "limit must be a number"),
    (lambda: dlxs.count(SIX, limit=2.5), "limit must be a whole number"),
    (lambda: dlxs.count(SIX, threads=True), "threads must be a number"),
    (lambda: dlxs.count(SIX, part={1, 2}), "part .* not set"),
    (lambda: dlxs.generate(1, seed=False), "seed must be a number"),
    (lambda: dlxs.generate(1, clues=range(24, 26)), "clues must be a pair"),
    (lambda: dlxs.generate(1, pattern=np.where(HOLES, 1, NAN)), "a pattern is"),
    (lambda: dlxs.generate(1, pattern=np.where(HOLES, 1, -1)), "a pattern is"),
    (lambda: dlxs.generate(1, pattern=list(UNIQUE)), "a pattern is"),
    (lambda: dlxs.generate(1, pattern="*" * 81), "no blank"),
    (lambda: dlxs.read(ROOT / "puzzles/hard.txt", column=0), "counts from 1"),
    (lambda: Rules(box={3, 2}), "box .* not set"),
    (lambda: Rules(variant={"x": False}), "variant .* not dict"),
    (lambda: Rules(constraints=[("thermometer", {"A1", "A2"})]), "cells .* not set"),
    (lambda: Rules(constraints=[("odd", [{1, 0}])]), "a cell .* not set"),
]


@pytest.mark.parametrize(("call", "cause"), REFUSED)
def test_what_could_be_misread_is_refused_with_its_cause(call, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        call()


@pytest.mark.parametrize("column", [iter, np.array, pd.Series, pl.Series, pa.array])
def test_items_and_costs_come_in_any_column(column):
    options = [column(["a", "s"]), column(["b", "s"]), ["a"], ["b"]]
    problem = Problem(options, secondary=column(["s"]), costs=column([1.0, 2.0, 4.0, 8.0]))
    assert problem.cheapest(9) == [(6, [1, 2]), (9, [0, 3]), (12, [2, 3])]


def test_a_declared_item_may_look_like_a_colour():
    assert Problem([["y:A"], ["y:A", "y"]], primary=["y:A"], secondary=["y"]).count() == 2


def test_columns_of_one_frame_go_together_in_any_order():
    frame = FRAME[::-1]
    assert dlxs.verify_batch(frame.puzzle, frame.answer).all()
    assert dlxs.verify_batch(frame.puzzle.set_axis([7, 3]), pd.Series(list(frame.answer))).all()
    rows = pd.DataFrame({"option": OPTIONS, "cost": [5, 5, 1]})[::-1]
    assert Problem(rows.option, costs=rows.cost).cheapest() == [(1, [0])]
    assert dlxs.check_batch(CELLS)[0] == dlxs.check(CELLS.iloc[0]) == "unique"


def test_numbers_and_rules_come_in_any_plain_form():
    assert dlxs.count(SIX, limit=1e6, part=np.array([1, 1]), threads=np.int8(1)) == 6
    assert dlxs.count("." * 16, rules=Rules(constraints=[("cage", 3, "A1 A2")])) == 48
    regions = pd.DataFrame(map(list, ["aabb", "aabb", "ccdd", "ccdd"]))
    assert dlxs.count("." * 16, rules=Rules(regions=regions)) == 288


def test_parts_of_a_problem_made_of_sets_add_up_across_processes():
    script = """if True:
        from dlxs.cover import Problem
        cells = [(r, c) for r in range(8) for c in range(8)]
        options = [{f"r{r}", f"c{c}", f"/{r + c}", frozenset(["d", str(r - c)])} for r, c in cells]
        lines = {f"{line}{at}" for line in "rc" for at in range(8)}
        problem = Problem(options, primary=lines, secondary=set().union(*options) - lines)
        print([problem.count(part=(index, 5)) for index in range(1, 6)])
    """
    run = lambda seed: subprocess.check_output(  # noqa: E731
        [sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": seed}
    )
    (counts,) = {run(seed) for seed in "123"}
    assert sum(map(int, counts.strip(b"[]\r\n").split(b","))) == 92


def test_a_puzzle_with_other_blanks_is_its_own_pattern():
    made = [dlxs.generate(1, pattern=UNIQUE.replace(".", blank), seed=1) for blank in ".*x"]
    assert made[0].puzzles.tolist() == made[1].puzzles.tolist() == made[2].puzzles.tolist()
