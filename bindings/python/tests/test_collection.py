import numpy as np
import pytest
from samples import BLANK, CLASH, SIX, SOLUTION, UNIQUE, command, digits, lines

import dlxs
from dlxs import _rows

PUZZLES = lines("minimal.txt")[:30]


@pytest.fixture(autouse=True)
def small_blocks(monkeypatch):
    monkeypatch.setattr(_rows, "BLOCK", 7)


def test_equivalent_puzzles_share_a_form():
    forms = dlxs.canonical_batch(PUZZLES).forms
    assert forms.tolist() == command("canonical", input=PUZZLES)
    copies = dlxs.shuffle_batch(digits(*PUZZLES), copies=3, seed=1).puzzles
    assert dlxs.to_strings(dlxs.canonical_batch(copies).forms) == forms.repeat(3).tolist()
    assert dlxs.canonical(dlxs.shuffle(PUZZLES[0])) == forms[0]
    assert dlxs.automorphisms(BLANK) == dlxs.canonical_batch([BLANK]).automorphisms == 3_359_232


@pytest.mark.parametrize("convert", [dlxs.to_array, dlxs.to_strings])
def test_the_first_of_each_class_is_kept(convert):
    classes = np.random.default_rng(1).integers(30, size=3000)
    puzzles = convert(dlxs.shuffle_batch(digits(*PUZZLES)[classes], seed=2).puzzles)
    firsts = np.unique(classes, return_index=True)[1]
    assert np.flatnonzero(dlxs.dedupe(puzzles, threads=3)).tolist() == sorted(firsts)
    assert np.flatnonzero(dlxs.dedupe(puzzles, against=PUZZLES[:9])).tolist() == sorted(firsts[9:])


def test_only_classic_grids_have_a_form():
    with pytest.raises(ValueError, match=r"^row 1: only classic 4x4, 6x6 and 9x9"):
        dlxs.dedupe([UNIQUE, UNIQUE + "; x"])
    with pytest.raises(ValueError, match=r"^against: row 0"):
        dlxs.dedupe([UNIQUE], against=["." * 144])
    assert dlxs.dedupe([UNIQUE], against=["." * 16]).all()
    assert dlxs.automorphisms("." * 36, rules=dlxs.Rules(box=(3, 2))) == 3456


def test_a_seed_gives_the_shuffles_of_the_command():
    expected = command("shuffle", "--seed", 5, "--copies", 2, input=PUZZLES)
    assert dlxs.shuffle_batch(PUZZLES, copies=2, seed=5).puzzles.tolist() == expected
    assert dlxs.shuffle(PUZZLES[0], seed=5) == expected[0]


def test_solutions_go_through_the_same_symmetry():
    originals = [*PUZZLES, CLASH, lines("diagonal.txt")[0] + "; x"]
    puzzles, solutions = dlxs.shuffle_batch(originals, dlxs.solve_batch(originals)[0], copies=2)
    assert len(set(puzzles[:60])) == 60
    assert np.array_equal(dlxs.solve_batch(puzzles).solutions, solutions)
    with pytest.raises(ValueError, match="row 0: its solution can't be read: expected 81 cells"):
        dlxs.shuffle_batch([UNIQUE], [SOLUTION[1:]])


def test_candidates_are_the_digits_of_the_solutions_and_fixes_those_of_just_one():
    times = (digits(*dlxs.solutions(SIX))[:, :, None] == np.arange(1, 10)).sum(axis=0)
    assert np.array_equal(dlxs.candidates(SIX), times > 0)
    assert dlxs.fixes(SIX) == [(*divmod(at, 9), bit + 1) for at, bit in np.argwhere(times == 1)]

    marks, status = dlxs.candidates_batch(digits(SIX, UNIQUE, CLASH).reshape(3, 9, 9))
    assert status.tolist() == ["multiple", "unique", "none"]
    assert marks.sum(axis=(1, 2, 3)).tolist() == [(times > 0).sum(), 81, 0]
    marks, _ = dlxs.fixes_batch([UNIQUE, CLASH, SIX])
    assert not marks[:2].any()
    assert np.array_equal(marks[2], times == 1)
