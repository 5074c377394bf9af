from itertools import islice

import numpy as np
import pytest
from samples import (
    BLANK,
    CASES,
    CLASH,
    ENDLESS,
    MID_SIZED,
    QUICK_CASES,
    SIX,
    SOLUTION,
    UNIQUE,
    command,
    digits,
    solves,
    status_of,
)

import dlxs
from dlxs import AtLeast, Rules


@pytest.mark.parametrize(("puzzle", "count"), CASES.items())
def test_the_named_cases_are_solved_and_checked(puzzle, count):
    assert dlxs.check(puzzle) == status_of(count)
    for solution in dlxs.solve(puzzle), dlxs.solve(puzzle, first=True):
        assert solves(puzzle, solution) if count else solution is None


@pytest.mark.parametrize(("puzzle", "count"), QUICK_CASES.items())
def test_the_named_cases_are_counted(puzzle, count):
    assert dlxs.count(puzzle) == count


def test_a_solution_has_the_form_of_its_puzzle():
    line, solution = digits(UNIQUE, SOLUTION)
    for puzzle in line, line.reshape(9, 9), line.reshape(9, 9).tolist(), line.astype(">i2"):
        assert np.array_equal(dlxs.solve(puzzle), solution.reshape(np.shape(puzzle)))


@pytest.mark.parametrize("puzzle", [*CASES, BLANK])
def test_a_line_gets_what_its_array_does(puzzle):
    line, array = dlxs.solve(puzzle, timeout=60), dlxs.solve(digits(puzzle)[0])
    assert line == (None if array is None else "".join(map(str, array)))
    with pytest.raises(ValueError, match="timeout"):
        dlxs.solve(puzzle, timeout=-1)


def test_any_usual_blank_and_any_spacing_is_read():
    for blank in "0_*-x":
        assert dlxs.solve(UNIQUE.replace(".", blank)) == SOLUTION
    rows = [" ".join(UNIQUE[start : start + 9]) for start in range(0, 81, 9)]
    assert dlxs.solve("\r\n".join(rows) + "\n") == SOLUTION


def test_a_count_that_reaches_its_limit_is_a_bound():
    assert [dlxs.count(SIX, limit=limit) for limit in (5, 6, 7)] == [AtLeast(5), AtLeast(6), 6]


def test_a_bound_can_not_pass_for_a_count():
    assert AtLeast(6) != 6
    assert str(AtLeast(6)) == "6+"
    assert AtLeast(1)
    with pytest.raises(TypeError):
        sum([AtLeast(6)])
    with pytest.raises(ValueError, match="ran out of time"):
        bool(AtLeast(0))


@pytest.mark.parametrize("timeout", [0.001, 0.1])
def test_a_count_that_runs_out_of_time_is_a_bound(timeout):
    assert isinstance(dlxs.count(ENDLESS, timeout=timeout), AtLeast)
    assert dlxs.count(SIX) == 6


def test_a_search_that_runs_out_of_time_gives_no_verdict():
    assert dlxs.check("." * 625, timeout=1e-9) == "timeout"
    with pytest.raises(TimeoutError):
        dlxs.solve("." * 625, timeout=1e-9)


def test_parts_add_up():
    parts = [dlxs.count(MID_SIZED, part=(index, 5)) for index in range(1, 6)]
    assert sum(parts) == CASES[MID_SIZED] > max(parts)


def test_solutions_are_all_there_and_then_stay_exhausted():
    iterator = dlxs.solutions(SIX)
    found = list(iterator)
    assert len(set(found)) == len(found) == 6
    assert all(solves(SIX, solution) for solution in found)
    assert list(iterator) == list(dlxs.solutions(CLASH)) == []


def test_solutions_are_lazy_and_in_a_fixed_order():
    found = list(islice(dlxs.solutions(BLANK), 1000))
    assert len(set(found)) == 1000
    assert found == dlxs.to_strings(islice(dlxs.solutions(np.zeros((9, 9), int)), 1000))


def test_any_9x9_is_counted():
    assert dlxs.count(BLANK) == 6_670_903_752_021_072_936_960
    assert dlxs.count_batch([BLANK]) == ([2**63 - 1], [False])


def test_an_estimate_is_exact_only_if_the_count_finished():
    assert dlxs.estimate(SIX).count == dlxs.estimate(SIX).value == 6
    assert isinstance(dlxs.estimate(ENDLESS, timeout=0.05).count, AtLeast)


def test_samples_are_those_of_the_command():
    samples = dlxs.sample(SIX, 100, seed=4)
    assert samples.tolist() == command("solve", "--sample", 100, "--seed", 4, SIX)
    assert set(samples) == set(dlxs.solutions(SIX))
    assert dlxs.sample(digits(CLASH).reshape(9, 9), 3).shape == (0, 9, 9)


def test_other_sizes_and_rules():
    assert dlxs.count("." * 16) == 288
    assert dlxs.count("." * 16, rules=Rules(variant="x")) == 48
    rows = np.arange(5).repeat(5).reshape(5, 5)
    assert dlxs.count("." * 25, rules=Rules(regions=rows)) == 161_280  # the Latin squares
    assert dlxs.count("." * 16, rules=Rules(regions="aabb aabb ccdd ccdd")) == 288
    assert sorted(dlxs.solve("g" + "." * 255)[:16]) == list("123456789ABCDEFG")
    puzzle = "1......." + "1" + "." * 27
    assert (dlxs.check(puzzle), dlxs.check(puzzle, rules=Rules(box=(3, 2)))) == ("none", "multiple")


def test_a_fault_is_named():
    assert dlxs.find_fault(UNIQUE, SOLUTION) is None
    assert dlxs.find_fault(CLASH, None) is None
    assert dlxs.find_fault(UNIQUE, "6" + SOLUTION[1:]) == "the given at A1 was changed"
    assert "claims no solution" in dlxs.find_fault(UNIQUE, None)
    assert "expected 81 cells, found 80" in dlxs.find_fault(UNIQUE, SOLUTION[1:])


@pytest.mark.parametrize(
    ("puzzle", "cause"),
    [
        ("", "not a puzzle"),
        (UNIQUE[1:], "expected 81 cells, found 80"),
        (UNIQUE[:10] + "é" + UNIQUE[11:], "'é' at B2"),
        ("A" + UNIQUE[1:], "'A' at A1"),
        (None, "missing value"),
        (UNIQUE.encode(), "found bytes"),
        (np.zeros(81), "found float64"),
        (np.zeros((3, 27), int), r"found \(3, 27\)"),
        ([-1] + [0] * 80, "A1 holds -1"),
    ],
)
def test_a_bad_puzzle_is_refused_with_its_cause(puzzle, cause):
    with pytest.raises(ValueError, match=cause):
        dlxs.solve(puzzle)


@pytest.mark.parametrize(
    "option",
    [
        {"limit": 0},
        {"limit": 2**64},
        {"threads": -1},
        {"timeout": 0},
        {"timeout": float("nan")},
        {"part": (0, 4)},
        {"part": (5, 4)},
    ],
)
def test_a_bad_option_is_refused_by_name(option):
    with pytest.raises(ValueError, match=next(iter(option))):
        dlxs.count(SIX, **option)


def test_the_named_engine_runs_and_its_work_is_counted():
    with dlxs.stats() as outer:
        with dlxs.stats() as work:
            assert dlxs.count(SIX, engine="dlx") == 6
        assert dlxs.check_batch([SIX], engine="lanes") == ["multiple"]
    assert list(work) == ["dlx"]
    assert work["dlx"].nodes > work["dlx"].guesses > 0
    assert (outer["dlx"], "lanes" in outer) == (work["dlx"], True)
    with pytest.raises(ValueError, match="one of auto, dlx"):
        dlxs.solve(SIX, engine="fastest")
    with pytest.raises(ValueError, match="lanes engine can't take"):
        dlxs.solve("." * 16, engine="lanes")
