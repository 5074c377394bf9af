import io
import tracemalloc

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from samples import (
    BLANK,
    CLASH,
    ENDLESS,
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
from dlxs import _rows

PUZZLES = list(QUICK_CASES)
COUNTS = list(QUICK_CASES.values())
STATUSES = [status_of(count) for count in COUNTS]
DIGITS = digits(*PUZZLES)
WITH_NONE = [[digit or None for digit in row] for row in DIGITS.tolist()]


def unaligned(array):
    return np.frombuffer(b"\0" + array.tobytes(), array.dtype, offset=1).reshape(array.shape)


STRINGS = {
    "list": PUZZLES,
    "tuple": tuple(PUZZLES),
    "unicode array": np.array(PUZZLES),
    "bytes array": np.array(PUZZLES, "S"),
    "object column": pd.Series(PUZZLES, index=range(len(PUZZLES), 0, -1), dtype=object),
    "string column": pd.Series(PUZZLES, dtype="string"),
    "category column": pd.Series(PUZZLES, dtype="category"),
    "index": pd.Index(PUZZLES),
    "polars column": pl.Series(PUZZLES),
    "polars categories": pl.Series(PUZZLES, dtype=pl.Categorical),
    "arrow array": pa.array(PUZZLES),
    "arrow chunks": pa.chunked_array([PUZZLES[:3], PUZZLES[3:]], pa.large_string()),
    "arrow dictionary": pa.array(PUZZLES).dictionary_encode(),
}
ARRAYS = {
    **{dtype: DIGITS.astype(dtype) for dtype in [*"bBhHiIlLqQ", ">i2", ">u8"]},
    "squares": DIGITS.reshape(-1, 9, 9),
    "column-major": np.asfortranarray(DIGITS),
    "column-major squares": np.asfortranarray(DIGITS.reshape(-1, 9, 9)),
    "backwards": DIGITS[::-1, ::-1].copy()[::-1, ::-1],
    "strided": DIGITS.astype(np.int32).repeat(2, 0).repeat(3, 1)[::2, ::3],
    "unaligned": unaligned(DIGITS.astype(np.int64)),
    "nested lists": DIGITS.reshape(-1, 9, 9).tolist(),
    "list of arrays": list(DIGITS),
    "frame": pd.DataFrame(DIGITS),
    "column of lists": pd.Series(DIGITS.tolist()),
    "masked": np.ma.array(np.where(DIGITS == 0, 5, DIGITS), mask=DIGITS == 0),
    "list of masked": list(np.ma.array(np.where(DIGITS == 0, 5, DIGITS), mask=DIGITS == 0)),
    "lists with None": WITH_NONE,
    "nullable frame": pd.DataFrame(WITH_NONE, dtype="Int8"),
    "frame with NaN": pd.DataFrame(WITH_NONE),
    "polars frame": pl.DataFrame(DIGITS),
    "polars frame with nulls": pl.DataFrame(WITH_NONE, orient="row"),
    "polars lists": pl.Series(WITH_NONE),
    "polars arrays": pl.Series(DIGITS),
    "arrow table": pa.Table.from_pandas(pd.DataFrame(WITH_NONE, dtype="Int8")),
    "arrow lists": pa.array(WITH_NONE, pa.list_(pa.uint8(), 81)),
    "arrow lists with no gap": pa.chunked_array([list(DIGITS[:3]), list(DIGITS[3:])]),
    "polars lists with no gap": pl.Series(DIGITS.tolist()),
    "polars arrays with nulls": pl.Series(WITH_NONE, dtype=pl.Array(pl.UInt8, 81)),
    "arrow squares": pa.array(DIGITS.reshape(-1, 9, 9).tolist()),
    "squares from Parquet": pa.array(DIGITS.reshape(-1, 9, 9).tolist()).to_pandas(),
}


@pytest.fixture(autouse=True)
def small_blocks(monkeypatch):
    monkeypatch.setattr(_rows, "BLOCK", 7)


@pytest.mark.parametrize("form", STRINGS | ARRAYS)
def test_every_form_gets_the_known_answers(form):
    puzzles = (STRINGS | ARRAYS)[form]
    solutions, status = dlxs.solve_batch(puzzles)
    assert status.tolist() == dlxs.check_batch(puzzles).tolist() == STATUSES
    found, exact = dlxs.count_batch(puzzles, limit=10)
    assert found.tolist() == [min(count, 10) for count in COUNTS]
    assert exact.tolist() == [count < 10 for count in COUNTS]
    assert dlxs.verify_batch(puzzles, solutions).all()
    assert dlxs.to_strings(puzzles) == PUZZLES
    assert dlxs.verify_batch(PUZZLES, puzzles).tolist() == [text == SOLUTION for text in PUZZLES]

    nothing = None
    if form in ARRAYS:
        is_square = "squares" in form or form == "nested lists"
        assert (solutions.dtype, solutions[0].shape) == (np.uint8, (9, 9) if is_square else (81,))
        solutions, nothing = dlxs.to_strings(solutions), "." * 81
    for puzzle, count, solution in zip(PUZZLES, COUNTS, solutions, strict=True):
        assert solves(puzzle, solution) if count else solution == nothing


@pytest.mark.parametrize("threads", [1, 3])
def test_rows_keep_their_order_across_chunks_and_threads(threads):
    order = np.random.default_rng(1).integers(3, size=20_000)
    puzzles = digits(UNIQUE, SIX, CLASH)[order]
    expected = digits(SOLUTION, dlxs.solve(SIX), BLANK)[order]
    assert np.array_equal(dlxs.solve_batch(puzzles, threads=threads).solutions, expected)
    assert np.array_equal(dlxs.count_batch(puzzles).found, np.array([1, 6, 0])[order])
    expected[12_345, 80] += 1
    assert np.flatnonzero(~dlxs.verify_batch(puzzles, expected)).tolist() == [12_345]


@pytest.mark.parametrize("dtype", ["u1", "i8", ">i8"])
def test_an_array_is_never_copied_whole(dtype, monkeypatch):
    monkeypatch.setattr(_rows, "BLOCK", 1000)
    puzzles = np.broadcast_to(digits(SOLUTION).astype(dtype), (50_000, 81))
    tracemalloc.start()
    try:
        assert (dlxs.check_batch(puzzles) == "unique").all()
        assert tracemalloc.get_traced_memory()[1] < puzzles.size
    finally:
        tracemalloc.stop()


def test_empty_batches_give_empty_results():
    assert dlxs.solve_batch(np.zeros((0, 9, 9), int)).solutions.shape == (0, 9, 9)
    assert dlxs.check_batch([]).shape == dlxs.verify_batch([], []).shape == (0,)
    assert dlxs.generate(0).puzzles.shape == (0, 81)


def test_first_does_not_claim_uniqueness():
    assert dlxs.solve_batch(iter([SIX, CLASH]), first=True).status.tolist() == ["solved", "none"]


def test_a_timeout_marks_its_own_row_only():
    found, exact = dlxs.count_batch([dlxs.solve(ENDLESS), ENDLESS, "1" * 256], timeout=0.2)
    assert (found[0], found[2], exact.tolist()) == (1, 0, [True, False, True])
    solutions, status = dlxs.solve_batch(["." * 625], timeout=1e-9)
    assert (solutions.tolist(), status.tolist()) == ([None], ["timeout"])


def test_answers_are_judged_one_by_one():
    rows = [
        *[(SIX, solution, True) for solution in dlxs.solutions(SIX)],
        *[(CLASH, nothing, True) for nothing in (None, float("nan"), pd.NA, BLANK)],
        *[(UNIQUE, wrong, False) for wrong in (None, UNIQUE, SOLUTION[1:], "?" * 81, 5.3e80)],
        (UNIQUE, "\ud800" + SOLUTION[1:], False),
        (CLASH, "", False),
        (SIX, SOLUTION, False),
    ]
    puzzles, answers, right = zip(*rows, strict=True)
    assert tuple(dlxs.verify_batch(digits(*puzzles), answers)) == right
    assert not dlxs.verify_batch([UNIQUE], digits(SOLUTION).astype(int) + 256).any()
    assert dlxs.verify_batch([CLASH], pd.Series([pd.NA], dtype="string")).all()
    with pytest.raises(ValueError, match="2 puzzles, but 1 answers"):
        dlxs.verify_batch([UNIQUE, UNIQUE], [SOLUTION])


def test_answers_may_be_grids_mixed_with_none():
    puzzles = digits(*[CLASH] * 8, UNIQUE, CLASH)
    answers = [dlxs.solve(puzzle) for puzzle in puzzles]
    assert dlxs.verify_batch(puzzles, answers).all()
    with pytest.raises(ValueError, match="row 0:"):
        dlxs.check_batch(answers)


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (UNIQUE[:16], "expected 81 cells, found 16"),
        ("A" + UNIQUE[1:], "stray character 'A' at A1"),
        (None, "expected a string, found a missing value"),
        (5.3e80, "expected a string, found float"),
    ],
)
def test_a_bad_string_is_named_by_row_and_cause(row, cause):
    with pytest.raises(ValueError, match=f"^row 9: {cause}"):
        dlxs.solve_batch([UNIQUE] * 9 + [row, "also bad"])


@pytest.mark.parametrize("value", [10, -1, 256, 261, 2**32])
def test_a_bad_number_is_named_and_never_wraps_around(value):
    puzzles = digits(SOLUTION).astype(np.int64).repeat(9000, 0)
    puzzles[[5000, 8999], 11] = value
    with pytest.raises(ValueError, match=f"^row 5000: B3 holds {value},"):
        dlxs.check_batch(puzzles)


def test_a_bad_row_ends_the_searches_after_it():
    with pytest.raises(ValueError, match="row 1:"):
        dlxs.count_batch(["1" * 256, "", *["." * 256] * 5], threads=3)


@pytest.mark.parametrize(
    ("batch", "error", "cause"),
    [
        (UNIQUE, TypeError, "not str"),
        ({UNIQUE}, TypeError, "not set"),
        ([UNIQUE.encode()], ValueError, "row 0: expected a string, found bytes"),
        (DIGITS.astype(float), ValueError, "found float64"),
        (DIGITS.reshape(-1, 9, 9) > 0, ValueError, "bool pencilmarks of shape"),
        (pd.DataFrame({"puzzle": PUZZLES}), ValueError, "pass its column"),
        (pd.DataFrame(DIGITS / 2), ValueError, "found float64"),
        ([None, [0] * 81], ValueError, "row 0: .* a missing value"),
        (DIGITS[:, :80], ValueError, "row 0: expected 81 cells, found 80"),
        (DIGITS.reshape(-1, 3, 27), ValueError, r"found \(3, 27\)"),
        ([[0] * 81] * 8 + [[0] * 80], ValueError, r"row 8: .* found \(80,\)"),
        ([DIGITS[0], DIGITS[0] > 0], ValueError, "row 1: .* bool pencilmarks"),
        (pa.array([[0] * 81] * 7 + [[0] * 16]), ValueError, r"row 7: .* found \(16,\)"),
        (pa.array([[0] * 81, None], pa.list_(pa.uint8(), 81)), ValueError, "row 1: .* missing"),
        (pl.Series([[0] * 81, None], dtype=pl.Array(pl.UInt8, 81)), ValueError, "row 1: .* miss"),
        ([[0] * 81, [0.5] * 81], ValueError, "row 1: .* found float64"),
    ],
)
def test_what_is_no_batch_is_refused(batch, error, cause):
    with pytest.raises(error, match=cause):
        dlxs.check_batch(batch)


def test_a_square_frame_is_read_by_rows():
    puzzles = dlxs.generate(81, seed=1).puzzles
    for frame in pl.DataFrame(puzzles, orient="row"), pd.DataFrame(puzzles):
        assert np.array_equal(dlxs.to_array(frame), puzzles)


def test_a_frame_of_answers_with_another_column_is_an_error():
    with pytest.raises(ValueError, match="expected 81 cells, found 82 columns"):
        dlxs.verify_batch(PUZZLES, pd.DataFrame(np.c_[DIGITS, DIGITS[:, 0]]))


def test_a_lone_grid_heeds_masks_and_missing_cells():
    grid = digits(UNIQUE).reshape(9, 9)
    masked = np.ma.array(np.where(grid == 0, 5, grid), mask=grid == 0)
    nullable = pd.DataFrame(masked.tolist(), dtype="Int64")
    for puzzle in masked, list(masked), nullable, pd.Series(masked.ravel().tolist(), dtype="Int8"):
        assert np.array_equal(dlxs.solve(puzzle).ravel(), digits(SOLUTION)[0])


@pytest.mark.parametrize("box", ["2x2", "3x3"])
def test_solutions_that_pandas_took_for_numbers_are_an_error(box):
    table = "\n".join(command("generate", 3, "--box", box, "--format", "csv"))
    frame = pd.read_csv(io.StringIO(table), dtype=str)
    assert dlxs.verify_batch(frame.puzzle, frame.solution).all()
    for numbers in frame.solution.map(int), frame.solution.map(float):
        with pytest.raises(ValueError, match=r"row 0: expected a string, .* dtype=str"):
            dlxs.verify_batch(frame.puzzle, numbers)


@pytest.mark.parametrize("answer", [int(SOLUTION), SOLUTION.encode(), True, pa.scalar(SOLUTION)])
def test_an_answer_of_the_wrong_type_is_an_error(answer):
    for judge in dlxs.verify_batch, dlxs.score_batch:
        with pytest.raises(ValueError, match=r"^row 8: expected a string"):
            judge([UNIQUE] * 9, [SOLUTION] * 8 + [answer])
    with pytest.raises(ValueError, match="expected a"):
        dlxs.find_fault(UNIQUE, answer)


@pytest.mark.parametrize(
    "column", [pl.Series, pa.array, lambda rows: np.ma.masked_equal(rows, None)]
)
def test_a_null_answer_claims_no_solution(column):
    answers = column([None, SOLUTION, None])
    assert dlxs.verify_batch([CLASH, UNIQUE, UNIQUE], answers).tolist() == [True, True, False]


def test_a_score_tells_unfinished_answers_from_wrong_ones():
    answers = [SOLUTION, SOLUTION[:-2] + "..", SOLUTION[:2] + "1" + SOLUTION[3:], "?", None]
    expected = [
        ("right", None, 81, 0, 0),
        ("wrong", "unfilled", 79, 0, 2),
        ("wrong", "repeat", 80, 1, 0),
        ("malformed", "malformed", 0, 0, 0),
        ("wrong", "wrong-count", 0, 0, 0),
    ]
    assert [dlxs.score(UNIQUE, answer) for answer in answers] == expected
    assert list(zip(*dlxs.score_batch([UNIQUE] * 10, answers * 2), strict=True)) == expected * 2
