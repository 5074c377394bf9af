import io
import pickle
from itertools import islice, product

import numpy as np
import pytest
from samples import ROOT, pairings, pigeons, queens
from scipy import sparse

from dlxs import AtLeast
from dlxs.cover import Problem, Unproved


@pytest.mark.parametrize("seed", range(30))
def test_random_matrices_agree_with_brute_force(seed):
    matrix = np.random.default_rng(seed).random((10, 5)) < 0.3
    subsets = np.array(list(product([0, 1], repeat=10)))
    times = subsets @ matrix
    is_cover = (times[:, :4] == 1).all(1) & (times[:, 4] <= 1)
    is_cover &= ~subsets[:, ~matrix[:, :4].any(1)].any(1)
    expected = sorted(np.flatnonzero(subset).tolist() for subset in subsets[is_cover])

    costs = np.random.default_rng(seed).integers(-30, 100, size=10)
    rest = {"secondary": [4], "costs": costs}
    for problem in (
        Problem(map(np.flatnonzero, matrix), primary=range(4), **rest),
        Problem.from_matrix(matrix, **rest),
        pickle.loads(pickle.dumps(Problem.from_matrix(sparse.csc_array(matrix), **rest))),
    ):
        cheapest = problem.cheapest(3)
        assert [cost for cost, _ in cheapest] == sorted(costs[it].sum() for it in expected)[:3]
        assert all(it in expected and costs[it].sum() == cost for cost, it in cheapest)
        assert sorted(problem.solutions()) == expected
        assert problem.count() == len(expected)
        assert problem.solve() in (expected or [None])


def test_options_of_one_colour_share_an_item():
    options = [{"p": None, "s": "red"}, {"q": None, "s": "red"}, {"q": None, "s": 0}, ["q", "s"]]
    assert list(Problem(options, secondary="s").solutions()) == [[0, 1]]


def test_multiplicities():
    assert Problem(["a"] * 5, primary={"a": 2}).count() == 10
    assert Problem(["a"] * 5, primary={"a": (0, 2)}).count() == 16


def test_counts_outgrow_machine_words():
    assert Problem([item] for item in range(100) for _ in range(3)).count() == 3**100


def test_limits_parts_and_threads():
    problem = queens(8)
    assert (problem.count(limit=92), problem.count(limit=93)) == (AtLeast(92), 92)
    assert sum(problem.count(part=(index, 7)) for index in range(1, 8)) == 92
    assert list(problem.solutions(threads=1)) == list(problem.solutions(threads=3))


def test_samples_reach_every_solution():
    samples = queens(6).sample(100, seed=1)
    assert samples == queens(6).sample(100, seed=1)
    assert set(map(tuple, samples)) == set(map(tuple, queens(6).solutions()))
    assert queens(3).sample(5) == []


def test_an_estimate_says_whether_it_is_exact():
    small, large = queens(6).estimate(), queens(27).estimate(seed=1, timeout=0.3)
    assert (small.count, small.low, small.value, small.high) == (4, 4, 4, 4)
    assert isinstance(large.count, AtLeast)
    assert large.low <= large.value < large.high


def test_solutions_are_lazy():
    problem = Problem([item] for item in range(100) for _ in range(3))
    assert [len(solution) for solution in islice(problem.solutions(), 3)] == [100] * 3


def test_a_search_that_runs_out_of_time_gives_no_verdict():
    assert pigeons(40).count(timeout=0.05) == AtLeast(0)
    with pytest.raises(TimeoutError):
        pigeons(40).solve(timeout=0.05)
    with pytest.raises(Unproved) as raised:
        pairings(61).cheapest(timeout=0.05)
    assert raised.value.found == [] and raised.value.lower_bound in range(32)


def test_a_sparse_matrix_is_never_made_dense_and_its_stored_zeros_are_zeros():
    assert Problem.from_matrix(sparse.eye_array(100_000)).count() == 1
    stored = sparse.coo_matrix(([1, 0, 1], ([0, 0, 1], [0, 1, 1])))
    assert (Problem.from_matrix(stored).solve(), stored.nnz) == ([0, 1], 3)


def test_other_formats_are_read_and_written():
    problem = Problem.read(io.StringIO("1,0,1\n1,1,0\n0,1,0\n"), format="matrix")
    assert pickle.loads(pickle.dumps(problem)).solve() == [0, 2]
    assert Problem.read(io.StringIO(queens(8).encode("dlx"))).count() == 92
    assert "p cnf" in problem.encode("cnf")
    assert "x3" in problem.encode("lp")


def test_problems_survive_pickling():
    for problem in queens(8), Problem.read(ROOT / "examples/queens-8.dlx"):
        copy = pickle.loads(pickle.dumps(problem))
        assert list(copy.solutions()) == list(problem.solutions())
        assert copy.count() == 92


def test_a_problem_is_unpickled_from_unaligned_buffers():
    buffers = []
    pickled = pickle.dumps(queens(8), protocol=5, buffer_callback=buffers.append)
    shifted = [memoryview(b"\0" + bytes(buffer))[1:] for buffer in buffers]
    assert shifted
    assert pickle.loads(pickled, buffers=shifted).count() == 92


def test_faults_in_a_file_are_named_by_line(tmp_path):
    file = tmp_path / "problem.dlx"
    file.write_text("a | s\ns\na\n")
    with pytest.warns(UserWarning, match="line 2: .* no primary item"):
        assert Problem.read(file).solve() == [1]
    file.write_text("a\na\nb\n")
    with pytest.raises(ValueError, match="line 3"):
        Problem.read(file)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Problem(["a", "bb"]), "option 1: .* the item 'b' twice"),
        (lambda: Problem(["a", "b"], primary="a"), "option 1: the item 'b' has not been declared"),
        (lambda: Problem([{(0, 1): "red"}]), r"option 0: the item \(0, 1\) is primary"),
        (lambda: Problem([], primary="a", secondary="a"), "'a' is declared twice"),
        (lambda: Problem([], primary={"a": (2, 1)}), "'a' needs an upper bound"),
        (lambda: Problem([], primary={"a": -1}), "multiplicity of 'a'"),
        (lambda: Problem.from_matrix([[1, 0], [0, 2]]), "row 1: column 1 holds 2"),
        (lambda: Problem.from_matrix(sparse.coo_array(([1, 1], ([1, 1], [0, 0])))), "row 1: .* 2"),
        (lambda: Problem(["a"], costs=[1, 2]), "1 options, but 2 costs"),
        (lambda: Problem(["a", "b"], costs=np.array([2.0, 1.5])), "whole number, not 1.5"),
        (lambda: Problem(["a"], costs=[-(2**64)]), "a cost must be at least -1844"),
        (lambda: Problem.from_matrix([1, 0]), "expected a matrix"),
        (lambda: Problem.from_matrix([[1]], secondary=[1]), "secondary column"),
    ],
)
def test_a_bad_problem_is_refused_with_its_cause(make, cause):
    with pytest.raises(ValueError, match=cause):
        make()


def test_a_mapping_of_options_is_not_mistaken_for_its_keys():
    with pytest.raises(TypeError, match="values"):
        Problem({"A": [1, 2], "B": [3]})
