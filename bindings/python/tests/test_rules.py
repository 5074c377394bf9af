"""Variants and pencilmarks."""

import pickle

import numpy as np
import pytest
from samples import BLANK, SIX, SOLUTION, UNIQUE, digits

import dlxs
from dlxs import Rules

SMALL = "." * 16
GRIDS = digits(*dlxs.solutions(SMALL)).reshape(-1, 4, 4)


def test_rules_built_in_code_agree_with_a_filter_on_all_grids():
    cage = ("cage", 5, ["A1", (0, 1)])
    rules = pickle.loads(pickle.dumps(Rules(constraints=[cage, "thermometer B1 C1 D1"])))
    in_cage = GRIDS[:, 0, :2].sum(axis=1) == 5
    rises = (np.diff(GRIDS[:, 1:, 0].astype(int)) > 0).all(axis=1)
    assert dlxs.count(SMALL, rules=rules) == (in_cage & rises).sum() > 0
    assert np.array_equal(dlxs.verify_batch(0 * GRIDS, GRIDS, rules=rules), in_cage & rises)


@pytest.mark.parametrize(
    ("constraint", "holds"),
    [
        (("pairs", lambda a, b: b == 2 * a, ["A1", "A2"]), lambda a, b: b == 2 * a),
        (("pairs", {(1, 2), (4, 2)}, ["A1", "A2"]), lambda a, b: (b == 2) & (a != 3)),
        (("regex", "[12]{1,2}", ["A1", "A2"]), lambda a, b: a + b == 3),
        (("sum", -1, [2, -1], ["A1", (0, 1)]), lambda a, b: 2 * a + 1 == b),
    ],
)
def test_rules_of_ones_own_agree_with_a_filter_on_all_grids(constraint, holds):
    kept = holds(GRIDS[:, 0, 0], GRIDS[:, 0, 1])
    rules = pickle.loads(pickle.dumps(Rules(constraints=[constraint])))
    assert dlxs.count(SMALL, rules=rules) == kept.sum() > 0
    assert np.array_equal(dlxs.verify_batch(0 * GRIDS, GRIDS, rules=rules), kept)


def test_a_string_carries_rules_of_its_own_beside_those_of_the_call():
    puzzles = [SMALL, SMALL + "; odd A1", SMALL + ";x", SMALL + "; x; odd A1"]
    assert dlxs.count_batch(puzzles).found.tolist() == [288, 144, 48, 24]
    assert dlxs.count_batch(puzzles, rules=Rules(variant="x")).found.tolist() == [48, 24, 48, 24]
    assert dlxs.count("." * 25 + "; regions AAAAABBBBBCCCCCDDDDDEEEEE") == 161_280
    assert dlxs.minimize(dlxs.solve(puzzles[2]) + "; x").endswith("; x")
    with pytest.raises(ValueError, match="row 1: the puzzle has rules of its own"):
        dlxs.to_array(puzzles)
    with pytest.raises(ValueError, match="cgae"):
        dlxs.check(SMALL + "; cgae 3 A1 A2")


def test_variants_combine():
    for rules in Rules(variant="x, disjoint"), Rules(variant=["disjoint", "x"]):
        assert dlxs.count(SMALL, rules=rules) == dlxs.count(SMALL + "; x; disjoint")
    assert dlxs.count(SMALL, rules=Rules(regions="aabb" * 2 + "ccdd" * 2, variant="jigsaw,x")) == 48


def test_a_samurai_is_known_by_its_369_cells():
    solution = dlxs.solve("." * 369)
    assert dlxs.find_fault("." * 369, solution, rules=Rules(variant="samurai")) is None
    assert dlxs.check(digits("." + solution[1:])[0]) == "unique"


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ({"variant": "killer"}, "killer"),
        ({"box": (6, 6)}, "4 to 25 rows"),
        ({"box": (2, 3), "variant": "windoku"}, "square boxes"),
        ({"regions": "aaab" * 4}, "n regions of n cells"),
        ({"regions": "abcd" * 4, "variant": "x"}, "jigsaw"),
        ({"constraints": [("odd", [(9, 0)])]}, "J1"),
        ({"constraints": [("odd", [(-1, 0)])]}, "at least 0"),
        ({"constraints": [("sum", 3, [1], ["A1", "A2"])]}, "a weight for each cell"),
        ({"constraints": [("regex", "1 A2", ["A1"])]}, "a space"),
    ],
)
def test_bad_rules_are_refused(rules, cause):
    with pytest.raises(ValueError, match=cause):
        Rules(**rules)


def test_pencilmarks_are_a_puzzle_as_flags_and_as_a_line():
    marks = dlxs.candidates(SIX)
    row, column, digit = dlxs.fixes(SIX)[0]
    marks[9 * row + column, digit - 1] = False
    (line,) = dlxs.to_strings([marks])
    assert len(line) == 729
    assert dlxs.count(marks) == dlxs.count(marks.reshape(9, 9, 9)) == dlxs.count(line) == 5
    assert dlxs.count_batch([line, SIX]).found.tolist() == [5, 6]
    assert dlxs.solve_batch(dlxs.candidates_batch([UNIQUE]).marks).solutions.shape == (1, 81)
    assert dlxs.solve(dlxs.to_strings([dlxs.candidates(UNIQUE)])[0]) == SOLUTION
    with pytest.raises(ValueError, match="has pencilmarks"):
        dlxs.to_array([line])
    with pytest.raises(ValueError, match="'2' is out of its place among the candidates of A1"):
        dlxs.count("2" + line[1:])
    with pytest.raises(ValueError, match="found bool"):
        dlxs.find_fault(BLANK, marks)


def test_the_pencilmarks_of_a_4x4_are_not_taken_for_an_8x8():
    marks = np.ones((16, 4), bool)
    marks[0, 0] = False
    assert dlxs.count(marks) == dlxs.count(dlxs.to_strings([marks])[0]) == 216
