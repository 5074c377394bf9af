#!/usr/bin/env python3
"""Time the installed Python package on one thread: python_calls.py FILE."""

import sys
import timeit
from collections.abc import Callable
from functools import partial

import dlxs


def micros(call: Callable[[], object], puzzles: int) -> str:
    return f"{min(timeit.repeat(call, number=1)) / puzzles * 1e6:.2f}"


def one_by_one(job: Callable[[str], object], puzzles: list[str]) -> None:
    for puzzle in puzzles:
        job(puzzle)


def main() -> None:
    with open(sys.argv[1]) as file:
        lines = file.read().split()
    array = dlxs.to_array(lines)
    solved = [str(dlxs.solve(line)) for line in lines]
    print("| microseconds a puzzle | `solve` | `check` |\n|---|--:|--:|")
    for name, puzzles in ("one by one", lines), ("one by one, full grids", solved):
        calls = [partial(one_by_one, job, puzzles) for job in (dlxs.solve, dlxs.check)]
        print(f"| {name} |", " | ".join(micros(it, len(lines)) for it in calls), "|")
    for name, batch in ("a `uint8` array", array), ("a list of strings", lines):
        solve = micros(partial(dlxs.solve_batch, batch, threads=1), len(lines))
        check = micros(partial(dlxs.check_batch, batch, threads=1), len(lines))
        print(f"| {name} | {solve} | {check} |")


if __name__ == "__main__":
    main()
