"""Tilings."""

import io
import pickle
from xml.etree import ElementTree

import pytest
from samples import ROOT

import dlxs
from dlxs.cover import Problem
from dlxs.tile import Puzzle


def test_a_board_is_a_box_a_picture_or_a_file():
    path = ROOT / "puzzles/ring-board.txt"
    for board in (path, str(path), path.read_text(), io.StringIO(path.read_text())):
        assert Puzzle(board, "pentominoes").count(distinct=True) == 65
    assert Problem.read(io.StringIO(Puzzle("3x20", "pentominoes").encode())).count() == 8


def test_listings_samples_and_counts_agree():
    puzzle = Puzzle("4x4", "dominoes", reuse=True)
    every = set(puzzle.solutions())
    assert len(every) == puzzle.count() == 36
    assert len(set(puzzle.solutions(distinct=True))) == puzzle.count(distinct=True) == 9
    assert puzzle.solve() in every
    assert set(puzzle.sample(500, seed=1)) == every
    assert len(set(puzzle.sample(200, seed=1, distinct=True))) == 9
    assert puzzle.count(limit=5) == dlxs.AtLeast(5)


def test_a_tiling_is_drawn_and_pickled():
    tiling = pickle.loads(pickle.dumps(Puzzle("##\n#.", "L\n#.\n##", one_sided=True).solve()))
    assert (str(tiling), tiling.pieces) == ("LL\nL.", [("L", [(0, 0, 0), (0, 0, 1), (0, 1, 0)])])
    assert ElementTree.fromstring(tiling.svg()).find("{*}text").text == "L"


def test_faults_are_named():
    with pytest.warns(UserWarning, match="64 cells, but the pieces have 60"):
        puzzle = Puzzle("8x8", "pentominoes")
    assert (puzzle.solve(), puzzle.count(), puzzle.sample(1)) == (None, 0, [])
    assert not list(puzzle.solutions())
    with pytest.raises(ValueError, match="line 2: found 'x'"):
        Puzzle("##\n#x", "dominoes")
    with pytest.raises(TypeError, match="found tuple"):
        Puzzle((6, 10), "pentominoes")
    with pytest.raises(TimeoutError):
        Puzzle("12x12", "hexominoes", reuse=True).sample(1, timeout=0.05)
