"""Making, rating and explaining. The command has tests of its own, so it serves as the judge."""

import math

import numpy as np
import pytest
from samples import CLASH, SIX, SOLUTION, UNIQUE, command, digits, lines, solves

import dlxs

PUZZLES = [*lines("minimal.txt")[:40], SIX, CLASH]
HARDEST = "1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1"


def test_generated_puzzles_are_proper_minimal_and_repeatable():
    puzzles, solutions = dlxs.generate(30, seed=7)
    assert all(map(solves, dlxs.to_strings(puzzles), dlxs.to_strings(solutions)))
    assert (dlxs.check_batch(puzzles) == "unique").all()
    clues = np.flatnonzero(puzzles[0])
    one_clue_less = puzzles[0] * (np.arange(81) != clues[:, None])
    assert (dlxs.check_batch(one_clue_less) == "multiple").all()
    assert np.array_equal(dlxs.generate(10, seed=7, threads=1).puzzles, puzzles[:10])
    assert not np.array_equal(dlxs.generate(1).puzzles, dlxs.generate(1).puzzles)


def test_generate_obeys_its_options():
    clues = dlxs.generate(5, seed=1, symmetry="rotate180").puzzles != 0
    assert np.array_equal(clues, clues[:, ::-1])
    rules = dlxs.Rules(box=(3, 2))
    small = dlxs.generate(5, seed=1, rules=rules).puzzles
    assert small.shape == (5, 36)
    assert (dlxs.check_batch(small, rules=rules) == "unique").all()
    with pytest.raises(ValueError, match="one of simple, easy, intermediate, expert"):
        dlxs.generate(1, difficulty="fiendish")
    (easy,) = dlxs.generate(1, seed=1, difficulty="easy", rules=rules).puzzles
    assert dlxs.rate(easy, rules=rules) == "easy"
    assert dlxs.hint(easy, rules=rules) == dlxs.explain(easy, rules=rules)[0]


def test_generate_meets_its_targets():
    puzzles = dlxs.generate(4, seed=1, rating=(3, 38 * 0.1), clues=(24, 26)).puzzles
    expected = command("generate", 4, "--seed", 1, "--rating", "3-3.8", "--clues", "24-26")
    assert dlxs.to_strings(puzzles) == expected
    assert all(3 <= rating <= 3.8 for rating in dlxs.rate_batch(puzzles, scale="se").rating)
    filled = digits(UNIQUE) != 0
    for pattern in UNIQUE, filled.reshape(9, 9):
        assert ((dlxs.generate(2, seed=1, pattern=pattern).puzzles != 0) == filled).all()
    with pytest.raises(ValueError, match="17"):
        dlxs.generate(1, clues=16)


def test_too_few_puzzles_do_not_pass_for_all():
    with pytest.raises(dlxs.Shortfall) as raised:
        dlxs.generate(10**6, clues=17, timeout=0.05)
    assert raised.value.found.puzzles.shape[1:] == (81,)


def test_minimizing_agrees_with_the_command():
    grids = [SOLUTION, UNIQUE, SIX, CLASH]
    puzzles, status, proven = dlxs.minimize_batch(grids, seed=3, symmetry="mirror")
    expected = command("minimize", "--seed", 3, "--symmetry", "mirror", input=grids)
    assert [*puzzles[:2], *status[2:]] == expected
    assert (puzzles[2:].tolist(), proven.tolist()) == ([None] * 2, [True, True, False, False])
    assert dlxs.minimize(UNIQUE, seed=3, symmetry="mirror") == expected[1]


def test_minimality_is_checked():
    smaller = dlxs.minimize(digits(UNIQUE).reshape(9, 9))
    assert (smaller.shape, dlxs.check(smaller, minimal=True)) == ((9, 9), "minimal")
    assert dlxs.check_batch([UNIQUE, SIX], minimal=True).tolist() == ["redundant", "multiple"]
    marks = (smaller[..., None] == np.arange(1, 10)) | (smaller[..., None] == 0)
    row, column = np.argwhere(smaller == 0)[0]
    marks[row, column, int(SOLUTION[9 * row + column]) % 9] = False
    assert dlxs.check(marks, minimal=True) == "redundant"


def test_ratings_agree_with_the_command():
    assert dlxs.rate_batch(PUZZLES).tolist() == command("rate", input=PUZZLES)
    expected = command("rate", "--scale", "se", input=PUZZLES)
    rated = dlxs.rate_batch(digits(*PUZZLES), scale="se")
    assert [*map(str, rated.rating[:-2]), *rated.status[-2:]] == expected
    assert np.isnan(rated.rating[-2:]).all()
    assert dlxs.rate(PUZZLES[0], scale="se") == float(expected[0])
    assert dlxs.rate(UNIQUE) == "simple"


def test_guesses_agree_with_the_command():
    header, *rows = command("check", "--stats", "--format", "csv", input=PUZZLES)
    expected = [int(row.split(",")[header.split(",").index("guesses")]) for row in rows]
    assert dlxs.guesses_batch(PUZZLES).tolist() == expected == list(map(dlxs.guesses, PUZZLES))


def test_a_rating_cut_short_is_no_rating():
    rating, _, status, at_least = dlxs.rate_batch([HARDEST], scale="se", timeout=1e-3)
    assert (math.isnan(rating[0]), status[0], at_least[0] > 12) == (True, "timeout", False)
    for job in dlxs.rate, dlxs.explain:
        with pytest.raises(TimeoutError):
            job(HARDEST, scale="se", timeout=1e-3)


@pytest.mark.parametrize("job", [dlxs.rate, dlxs.minimize, dlxs.hint])
def test_a_lone_puzzle_must_be_unique(job):
    for puzzle, cause in (SIX, "more than one solution"), (CLASH, "no solution"):
        with pytest.raises(ValueError, match=cause):
            job(puzzle)


def test_what_has_no_rating_or_steps_is_refused():
    with pytest.raises(ValueError, match="row 0: only classic 9x9"):
        dlxs.rate_batch(["." * 16], scale="se")
    with pytest.raises(ValueError, match="no steps are known"):
        dlxs.explain(UNIQUE, rules=dlxs.Rules(variant="antiknight"))
    with pytest.raises(ValueError, match="one of grades, se"):
        dlxs.rate(UNIQUE, scale="SE")


def test_steps_lead_to_the_solution_and_account_for_the_rating():
    explained = dlxs.explain_batch(PUZZLES, scale="se")
    assert explained.status[-3:].tolist() == ["unique", "multiple", "none"]
    for puzzle, steps in zip(PUZZLES[:-2], explained.steps, strict=False):
        grid, solution = digits(puzzle, dlxs.solve(puzzle)).reshape(2, 9, 9)
        for step in steps:
            assert all(solution[row, column] != digit for row, column, digit in step.eliminated)
            if step.placed:
                grid[step.placed[:2]] = step.placed[2]
        assert np.array_equal(grid, solution)
        assert max(step.rating for step in steps) == dlxs.rate(puzzle, scale="se")


def test_the_steps_behind_a_grade_may_guess():
    steps, status = dlxs.explain_batch([UNIQUE, SIX, CLASH])
    assert status.tolist() == ["unique", "multiple", "none"]
    assert steps[0] == dlxs.explain(UNIQUE)
    assert steps[0][0][:3] == (
        "naked single",
        "naked single: E5 = 5, its only candidate",
        (4, 4, 5),
    )
    assert "guess" in {step.technique for step in steps[1]}


def test_a_hint_gives_the_next_step_or_the_wrong_entry():
    wrong = "..1" + "." * 78
    assert dlxs.hint(UNIQUE) == dlxs.explain(UNIQUE, scale="se")[0]
    hints, _ = dlxs.hint_batch([UNIQUE] * 3, [UNIQUE, wrong, SOLUTION])
    assert hints.tolist() == [dlxs.hint(UNIQUE), dlxs.hint(UNIQUE, wrong), None]
    assert (hints[1].technique, hints[1].cells) == ("wrong entry", [(0, 2)])


def test_killers_and_jigsaws_come_with_their_rules():
    for kind in "killer", "jigsaw":
        puzzles, solutions = dlxs.generate(2, seed=1, rules=dlxs.Rules(box=(2, 3)), **{kind: True})
        assert [dlxs.solve(it) for it in puzzles] == list(solutions)
        assert list(dlxs.check_batch(puzzles)) == ["unique", "unique"]


def test_a_needless_cage_is_found_and_dropped():
    bare = dlxs.minimize("1234341221434321")
    caged = bare + "; cage 10 A1 A2 A3 A4"
    assert dlxs.check(caged, minimal=True) == "minimal"
    assert dlxs.check(caged, constraints=True) == "redundant"
    assert dlxs.minimize(caged, constraints=True) == bare
