#!/usr/bin/env python3
"""Time `dlxs cover` against the best other solver for each of many problems, on one thread.

A peer is known by its file's name: `cadical`, or one of Knuth's programs, such as `dlx3`, `dlx5`,
`ssxcc` or, with a change file, `ssxcc-wtd`. Each problem names the peer that has been fastest on
it. dlxs gets the items and options shuffled. A peer gets them both shuffled and as generated, and
its better time counts. Times are user CPU seconds, and the answers must agree.

    benches/cover_suite.py target/release/dlxs peers/*
"""

import argparse
import math
import os
import re
import resource
import statistics
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from itertools import product
from pathlib import Path

from cover_problems import HELD_OUT, SUITE, Case
from cover_problems.basics import Problem, Rng

JOBS = {"count": ["count"], "first": ["solve"], "cheapest": ["solve", "--cheapest"]}

# The clock's resolution: a shorter run counts as this long.
LEAST_SECONDS = 0.004


@dataclass(frozen=True)
class Run:
    seconds: float
    # None if it did not finish, or does not take the problem.
    answer: str | None = None
    solver: str = ""


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("dlxs", type=Path, help="the binary to time")
    add("peers", nargs="*", type=Path, metavar="peer", help="another solver's binary")
    add("--held-out", action="store_true", help="use other sizes and seeds")
    add("--only", default="", metavar="REGEX", help="just the problems with such a name")
    add("--every-peer", action="store_true", help="try all the peers on every problem")
    add("--orders", type=int, default=5, help="for one solution, orders to try (5)")
    add("--timeout", type=int, default=15, help="CPU seconds at which a run is stopped (15)")
    add("--keep", type=Path, metavar="FOLDER", help="leave the problems there")
    return parser.parse_args()


def shuffled(problem: Problem, seed: int) -> Problem:
    """Its items, its options, and the items of each option in a random order. A cost stays last."""
    rng, (primary, secondary, options) = Rng(seed), problem
    options = [sorted(rng.shuffled(it), key=lambda word: word[0] == "|") for it in options]
    return rng.shuffled(primary), rng.shuffled(secondary), rng.shuffled(options)


def write(problem: Problem, file: Path) -> Path:
    primary, secondary, options = problem
    items = [*primary, "|", *secondary] if secondary else primary
    file.write_text("".join(" ".join(line) + "\n" for line in [items, *options]))
    return file


def write_orders(case: Case, orders: int, folder: Path) -> tuple[list[Path], list[Path]]:
    """Files with the items as generated, and wholly shuffled.

    The time to one solution is partly luck, so such a problem has several of each.
    """
    primary, secondary, options = problem = case.make()
    tidy, mixed = [], []
    for seed in range(orders if case.job == "first" else 1):
        own = Rng(seed).shuffled(options) if seed else options
        tidy.append(write((primary, secondary, own), folder / f"{case.name}.{seed}.dlx"))
        mixed.append(write(shuffled(problem, seed), folder / f"{case.name}.{seed}.shuffled.dlx"))
    return tidy, mixed


def execute(command: list[str | Path], problem: Path, timeout: int) -> tuple[float, str]:
    """The user time and the output. System time is left out: DLX6 spends seconds on its tables."""

    def confine() -> None:
        resource.setrlimit(resource.RLIMIT_CPU, (timeout, timeout))

    with problem.open() as stdin, tempfile.TemporaryFile("w+", errors="replace") as output:
        child = subprocess.Popen(
            command, stdin=stdin, stdout=output, stderr=output, preexec_fn=confine
        )
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        return max(usage.ru_utime, LEAST_SECONDS), output.read()


def run_dlxs(dlxs: Path, job: str, problem: Path, timeout: int) -> Run:
    seconds, output = execute([dlxs, "cover", *JOBS[job], "-j1"], problem, timeout)
    if not (match := re.search(r"^(\d+|none)", output, re.MULTILINE)):
        return Run(timeout)
    return Run(seconds, "found" if job == "first" and match[1] != "none" else match[1])


def run_peer(peer: Path, dlxs: Path, job: str, problem: Path, timeout: int) -> Run:
    if peer.name == "cadical":
        cnf = problem.with_suffix(".cnf")
        subprocess.run([dlxs, "cover", "encode", "--to", "cnf", "-o", cnf, problem], check=True)
        seconds, output = execute([peer, "-q", "-n"], cnf, timeout)
        # It counts only where there is nothing to count.
        satisfied = "1" if job == "first" and "s SATISFIABLE" in output else None
        answer = "0" if "s UNSATISFIABLE" in output else satisfied
    else:
        seconds, output = execute([peer, "t1"] if job == "first" else [peer], problem, timeout)
        pattern = r"optimum cost is \$(\d+)" if job == "cheapest" else r"Altogether (\d+) solution"
        answer = match[1] if (match := re.search(pattern, output)) else None
    if answer is None:
        return Run(timeout)
    if job == "first":
        answer = "none" if answer == "0" else "found"
    return Run(seconds, answer, peer.name)


def in_64_bits(answer: str) -> str:
    """Knuth's programs let a count wrap around."""
    return str(int(answer) % 2**64) if answer.isdigit() else answer


def median(runs: list[Run]) -> Run:
    return sorted(runs, key=lambda run: run.seconds)[len(runs) // 2]


def compare(case: Case, arguments: argparse.Namespace, folder: Path) -> float | None:
    """Prints a row, and returns how many times as fast dlxs is, if there is a peer."""
    dlxs, timeout = arguments.dlxs, arguments.timeout
    tidy, mixed = write_orders(case, arguments.orders, folder)
    ours = median([run_dlxs(dlxs, case.job, file, timeout) for file in mixed])
    peers = [peer for peer in arguments.peers if arguments.every_peer or peer.name == case.peer]
    best = Run(timeout)
    for peer, files in product(sorted(peers, key=lambda it: it.name != case.peer), (tidy, mixed)):
        # One that takes longer than the best so far need not finish.
        limit = min(math.ceil(best.seconds), timeout)
        theirs = median([run_peer(peer, dlxs, case.job, file, limit) for file in files])
        if theirs.answer and ours.answer and theirs.answer != in_64_bits(ours.answer):
            sys.exit(f"{case.name}: dlxs says {ours.answer}, and {peer.name} {theirs.answer}")
        if theirs.answer and theirs.seconds < best.seconds:
            best = theirs
    ratio = best.seconds / ours.seconds if peers else None
    shown = [f"{run.seconds:.3f}" if run.answer else f"over {timeout}" for run in (best, ours)]
    row = [case.name, case.job, ours.answer or "", best.solver, shown[0] if peers else "", shown[1]]
    print("|", " | ".join([*row, f"{ratio:.2f}" if ratio else ""]), "|", flush=True)
    return ratio


def main() -> None:
    arguments = parse_arguments()
    cases = HELD_OUT if arguments.held_out else SUITE
    ratios: dict[str, list[float]] = {}
    print("| problem | job | answer | peer | its time | dlxs | times as fast |")
    print("|---|---|--:|---|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as temporary:
        folder = arguments.keep or Path(temporary)
        folder.mkdir(parents=True, exist_ok=True)
        for case in cases:
            if re.search(arguments.only, case.name) and (ratio := compare(case, arguments, folder)):
                kind = "priced" if case.job == "cheapest" else "unpriced"
                ratios.setdefault(kind, []).append(ratio)
    for kind, values in ratios.items():
        mean, least = statistics.geometric_mean(values), min(values)
        print(f"\n{len(values)} {kind} problems: geometric mean {mean:.2f}, least {least:.2f}")


if __name__ == "__main__":
    main()
