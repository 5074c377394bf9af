#!/usr/bin/env python3
"""Time whole commands side by side on the same puzzle files.

The commands take turns, so that a change in the machine's load falls on all of them.
Each gets the file in place of {}, or else on standard input, and its output goes to a
file. The first command is the baseline of the ratios:

    benches/compare.py puzzles/*.txt --repeat 100 \\
        -c 'target/release/dlxs check -j1 {}' \\
        -c 'target/release/dlxs check -j1 --engine dlx {}'
"""

import argparse
import os
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from functools import cache
from pathlib import Path


@dataclass(frozen=True)
class Timing:
    """One run of one command, in seconds."""

    wall: float
    cpu: float


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("files", nargs="+", type=Path, metavar="FILE", help="one puzzle a line")
    add("-c", "--command", action="append", required=True, help="a command to time")
    add("--repeat", type=positive, default=1, help="copies of a file per run (1)")
    add("--rounds", type=positive, default=7, help="timed runs of each command (7)")
    add("--cores", type=positive, default=1, help="cores to pin the commands to (1)")
    add("--same-output", action="store_true", help="fail unless all outputs are equal")
    return parser.parse_args()


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be 1 or more")
    return int(text)


@cache
def allowed_cores() -> list[int]:
    """The cores that this process had before it was first pinned."""
    return sorted(os.sched_getaffinity(0))


def pin(cores: int) -> None:
    """Confine this process, and so its children, to the last few cores."""
    if not hasattr(os, "sched_setaffinity"):
        print("this system can't pin processes to cores", file=sys.stderr)
        return
    allowed = allowed_cores()
    if cores > len(allowed):
        sys.exit(f"only {len(allowed)} cores are available")
    os.sched_setaffinity(0, allowed[-cores:])


def write_plain_copy(source: Path, copy: Path, repeat: int) -> int:
    """Write the puzzles without comments or CRs, which some solvers misread."""
    lines = (line.strip() for line in source.read_bytes().splitlines())
    puzzles = [line + b"\n" for line in lines if line and not line.startswith(b"#")]
    if not puzzles:
        sys.exit(f"{source} has no puzzles")
    copy.write_bytes(b"".join(puzzles) * repeat)
    return len(puzzles) * repeat


def run_once(command: str, puzzles: Path, output: Path) -> Timing:
    words = [word.replace("{}", str(puzzles)) for word in shlex.split(command)]
    with (
        puzzles.open("rb") as stdin,
        output.open("wb") as stdout,
        tempfile.TemporaryFile() as stderr,
    ):
        start = time.perf_counter()
        child = subprocess.Popen(words, stdin=stdin, stdout=stdout, stderr=stderr)
        _, status, usage = os.wait4(child.pid, 0)
        wall = time.perf_counter() - start
        child.returncode = os.waitstatus_to_exitcode(status)
        # 1 is a finished run that found, say, a puzzle with several solutions.
        found_fault = child.returncode == 1 and output.stat().st_size > 0
        if child.returncode != 0 and not found_fault:
            stderr.seek(0)
            message = stderr.read().decode(errors="replace")
            sys.exit(f"{command}: failed, with exit code {child.returncode}\n{message}")
    return Timing(wall, usage.ru_utime + usage.ru_stime)


def print_table(commands: list[str], timings: list[list[Timing]], puzzles: int) -> None:
    print("| command | ms | CPU ms | spread | ns per puzzle | times the first |")
    print("|---|--:|--:|--:|--:|--:|")
    baseline = statistics.median(timing.wall for timing in timings[0])
    for command, runs in zip(commands, timings, strict=True):
        walls = [timing.wall for timing in runs]
        wall = statistics.median(walls)
        cpu = statistics.median(timing.cpu for timing in runs)
        spread = (max(walls) - min(walls)) / wall
        print(
            f"| `{command}` | {wall * 1e3:.1f} | {cpu * 1e3:.1f} | {spread:.0%} "
            f"| {wall / puzzles * 1e9:.0f} | {wall / baseline:.2f} |"
        )


def compare(source: Path, arguments: argparse.Namespace, folder: Path) -> None:
    commands: list[str] = arguments.command
    puzzles, output = folder / "puzzles.txt", folder / "output.txt"
    count = write_plain_copy(source, puzzles, arguments.repeat)

    # An untimed round warms the caches.
    outputs = set()
    for command in commands:
        run_once(command, puzzles, output)
        outputs.add(output.read_bytes())
        if arguments.same_output and len(outputs) > 1:
            sys.exit(f"{command}: its output for {source} is not the first command's")

    timings: list[list[Timing]] = [[] for _ in commands]
    for _ in range(arguments.rounds):
        for command, runs in zip(commands, timings, strict=True):
            runs.append(run_once(command, puzzles, output))
    print(f"\n{source.name}: {count} puzzles, median of {arguments.rounds} runs\n")
    print_table(commands, timings, count)


def main() -> None:
    arguments = parse_arguments()
    pin(arguments.cores)
    try:
        with tempfile.TemporaryDirectory() as folder:
            for source in arguments.files:
                compare(source, arguments, Path(folder))
    except OSError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
