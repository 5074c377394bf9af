#!/usr/bin/env python3
"""Measure the figures of docs/benchmarks.md, and print them as its tables.

DATA is a folder with the public sets that the page names. A peer is a command that
takes a job and a file of puzzles; one that is not given is left out:

    benches/figures.py DATA batches counts --peer tdoku=~/bin/tdoku-driver

    tdoku, schoku, crate  check and solve; count, but for Schoku
    crate                 also generate, with a number in place of the file
    minlex                canonical
    skfr                  rate
    iss                   check, on JSudoku strings, jigsaw layouts and ISS text; it
                          begins a line for each puzzle with the seconds of its search

Four are given otherwise: `release` is an earlier dlxs, `cadical` is CaDiCaL, and
`cover` and `npm` are folders with the peers of cover_suite.py and node_calls.mjs.
"""

import argparse
import json
import shlex
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from compare import pin, positive, run_once
from cover_problems import SUITE
from cover_suite import write

ROOT = Path(__file__).resolve().parent.parent
BACK_ENDS = ["avx512", "avx2", "portable"]
HARD1 = ".....6....59.....82....8....45........3........6..3.54...325..6.................."
# The slowest to count of all the grids that were tried.
WORST = "1...........2..................3..........4..................5..6................"
PATTERN = "..xxx.x...x...x.....x..x..x..x.....xx...x...xx.....x..x..x..x.....x...x...x.xxx.."


@dataclass
class Bench:
    """The programs and the data of one run."""

    dlxs: str
    peers: dict[str, str]
    data: Path
    scratch: Path
    rounds: int

    def file(self, name: str) -> Path:
        """A public set, or else one of the project's own."""
        found = [*self.data.rglob(name), *(ROOT / "puzzles").glob(name)]
        if not found:
            raise SystemExit(f"{self.data} has no {name}")
        return found[0]

    def write(self, name: str, lines: list[str]) -> Path:
        (self.scratch / name).write_text("".join(line + "\n" for line in lines))
        return self.scratch / name

    def column(self, name: str, index: int = 0) -> Path:
        """One column of a table. The first has the puzzles."""
        rows = self.file(name).read_text().splitlines()
        rows = [row for row in rows if not row.startswith("#")][1:]
        return self.write(f"{name}.{index}", [row.split("\t")[index] for row in rows])

    def make(self, arguments: str, source: Path) -> Path:
        """The output of a dlxs command."""
        with tempfile.NamedTemporaryFile(dir=self.scratch, delete=False) as made:
            words = [self.dlxs, *shlex.split(arguments), str(source)]
            subprocess.run(words, stdout=made, check=True)
        return Path(made.name)

    def shuffled(self, name: str, copies: int) -> Path:
        """Disguised copies, so that no solver gains from a set's order or habits."""
        return self.make(f"shuffle --seed 1 --copies {copies}", self.file(name))

    def back_ends(self) -> list[str]:
        """The back end that dlxs picks on this processor, and the narrower ones."""
        version = subprocess.check_output([self.dlxs, "--version"], text=True)
        return BACK_ENDS[[it in version for it in BACK_ENDS].index(True) :]

    def ours(self, arguments: str, threads: int = 1) -> str:
        file = "" if arguments.startswith("generate") else "{}"
        return f"{self.dlxs} {arguments} -j{threads} {file}"

    def theirs(self, job: str, *names: str) -> dict[str, str]:
        return {it: f"{self.peers[it]} {job} {{}}" for it in names if it in self.peers}

    def race(self, commands: dict[str, str], source: Path) -> dict[str, float]:
        """The least seconds of each command in turns. One that takes long runs once."""
        times: dict[str, list[float]] = {name: [] for name in commands}
        for _ in range(self.rounds):
            for name, command in commands.items():
                if sum(times[name]) < 5:
                    timing = run_once(command, source, self.scratch / "output")
                    times[name].append(timing.wall)
        return {name: min(runs) for name, runs in times.items()}

    def mebibytes(self, command: str, source: Path) -> float:
        """The peak memory, by GNU time: a child of this process would inherit its peak."""
        report = self.scratch / "peak"
        run_once(f"time -q -f %M -o {report} {command}", source, self.scratch / "output")
        return int(report.read_text()) / 1024

    def duel(self, job: str, ours: str, source: Path, rivals: dict[str, str]) -> None:
        """Prints a row with our time, and each rival's as a multiple of it."""
        times = self.race({"": self.ours(ours)} | rivals, source)
        own = times.pop("")
        others = (f"{name} {time / own:.3g}" for name, time in times.items())
        row(job, f"{own:.3g}", "; ".join(others))


def row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def duels() -> None:
    row("job", "seconds", "times as long")
    print("|---|--:|---|")


def batches(bench: Bench) -> None:
    rivals = [it for it in ["tdoku", "schoku", "crate"] if it in bench.peers]
    back_ends = bench.back_ends()
    columns = [*back_ends, *rivals, *bench.theirs("", "release")]
    row("job", "set", *columns)
    print("|---|---|" + "--:|" * len(columns))
    for job, name, copies in [
        ("check", "17-clue", 10),
        ("check", "top1465", 100),
        ("check", "hardest-11plus", 1),
        ("check", "hardest-1106", 50),
        ("check", "multi-solution", 40),
        ("check", "easy", 500),
        ("solve --first", "hardest-11plus", 1),
        ("count", "multi-solution", 2),
        ("check --engine bitboard", "17-clue", 2),
        ("check --engine bitboard", "hardest-11plus", 1),
    ]:
        source = bench.shuffled(name + ".txt", copies)
        able = [it for it in rivals if (it, job) != ("schoku", "count")]
        ours = {it: f"env DLXS_BACKEND={it} {bench.ours(job)}" for it in back_ends}
        others = bench.theirs(job.split()[0], *able)
        others |= bench.theirs(f"{job} -j1", "release")
        puzzles = len(source.read_bytes().splitlines())
        times = bench.race(ours | others, source)
        cells = {name: f"{time / puzzles * 1e6:.3g}" for name, time in times.items()}
        for back_end in back_ends if able else []:
            lead = min(times[it] for it in able) / times[back_end]
            cells[back_end] += f" ({lead:.1f})"
        row(f"`{job}`", f"{name} x {copies}", *(cells.get(it, "") for it in columns))


def counts(bench: Bench) -> None:
    duels()
    rivals = bench.theirs("count", "tdoku", "crate")
    bench.duel("`count` hard1", "count", bench.write("hard1", [HARD1]), rivals)
    empty = bench.write("empty", ["." * 81])
    bench.duel("`count` the empty grid", "count", empty, {})
    bench.duel("`count` the worst grid", "count", bench.write("worst", [WORST]), {})
    bench.duel("`count` sparse.tsv", "count", bench.column("sparse.tsv"), {})
    bench.duel("10,000 uniform full grids", "solve --sample 10000 --seed 1", empty, {})


def threads(bench: Bench) -> None:
    print("| job | two threads, times as fast | their peak memory, MiB |\n|---|--:|--:|")
    skolem = next(case for case in SUITE if case.name == "skolem-13")
    jobs = [
        ("check", "17-clue x 10", bench.shuffled("17-clue.txt", 10)),
        ("solve", "17-clue x 200", bench.shuffled("17-clue.txt", 200)),
        ("check", "hardest-11plus", bench.file("hardest-11plus.txt")),
        ("dedupe", "17-clue x 10", bench.shuffled("17-clue.txt", 10)),
        ("count", "the worst grid", bench.write("worst", [WORST])),
        ("cover count", skolem.name, write(skolem.make(), bench.scratch / "skolem.dlx")),
    ]
    pin(2)
    for job, name, source in jobs:
        one, two = bench.ours(job), bench.ours(job, threads=2)
        times, peak = bench.race({one: one, two: two}, source), bench.mebibytes(two, source)
        row(f"`{job}` {name}", f"{times[one] / times[two]:.2f}", f"{peak:.0f}")
    pin(1)


def classics(bench: Bench) -> None:
    engines = "backtrack,bitmask,crosshatch,propagate,dlx,bitboard,lanes"
    for name in ["easy.txt", "minimal.txt", "hard.txt"]:
        source = bench.write(name, bench.file(name).read_text().splitlines()[:200])
        subprocess.run([bench.dlxs, "bench", "--engines", engines, source], check=True)


def files(bench: Bench) -> None:
    duels()
    source = bench.shuffled("17-clue.txt", 10)
    jobs = ["check", "solve --all", "solve --format grid", "solve --format csv"]
    rivals = {f"`{job}`": bench.ours(job) for job in jobs}
    bench.duel("`solve` 17-clue x 10", "solve", source, rivals)

    lines = source.read_text().replace(".", "0").splitlines()[:100_000]
    rows = [[[*map(int, it[at : at + 9])] for at in range(0, 81, 9)] for it in lines]
    plain = bench.write("plain", lines)
    layouts = {
        "plain lines": plain,
        "framed grids": bench.make("shuffle --seed 1 --format grid", plain),
        "81-column CSV": bench.write("csv", [",".join(it) for it in lines]),
        "nested JSON": bench.write("json", [json.dumps({"grid": it}) for it in rows]),
    }
    for name, blank, other in ("framed grids", ".", " "), ("nested JSON", "0", "null"):
        text = layouts[name].read_text().replace(blank, other)
        layouts[f"{name}, with `{other}` for blanks"] = bench.write(name, text.splitlines())
    print("\n| `check` on | ns a byte |\n|---|--:|")
    for name, file in layouts.items():
        seconds = bench.race({"": bench.ours("check")}, file)[""]
        row(name, f"{seconds / file.stat().st_size * 1e9:.2f}")


def collections(bench: Bench) -> None:
    duels()
    hardest = bench.shuffled("hardest-11plus.txt", 2)
    for name, source in [
        ("17-clue x 2", bench.shuffled("17-clue.txt", 2)),
        ("hardest-11plus x 2", hardest),
        ("their solutions", bench.make("solve", hardest)),
    ]:
        rivals = bench.theirs("canonical", "minlex")
        bench.duel(f"`canonical` {name}", "canonical", source, rivals)
    bench.duel("`dedupe` 17-clue x 10", "dedupe", bench.shuffled("17-clue.txt", 10), {})
    source, count = bench.file("multi-solution.txt"), {"`count`": bench.ours("count")}
    bench.duel("`candidates` multi-solution", "candidates", source, count)


def ratings(bench: Bench) -> None:
    duels()
    rate = "rate --scale se"
    for name in ["rated.tsv", "rated-extreme.tsv"]:
        source = bench.column(name)
        bench.duel(f"`{rate}` {name}", rate, source, bench.theirs("rate", "skfr"))
        disguised = bench.make("shuffle --seed 1", source)
        tables = [bench.make(rate, source), bench.make(rate, disguised), bench.column(name, 1)]
        ours, again, listed = ([*map(float, it.read_text().split())] for it in tables)
        errors = [round(10 * abs(a - b)) for a, b in zip(ours, listed, strict=True)]
        shares = [sum(it <= most for it in errors) / len(errors) for most in (0, 2, 3)]
        row("as listed, within 0.2, 0.3", "", "; ".join(f"{it:.2%}" for it in shares))
        changed = sum(a != b for a, b in zip(ours, again, strict=True))
        row("rated otherwise when shuffled", "", f"{changed} of {len(ours)}")
    nothing = bench.write("nothing", [])
    rivals = {name: f"{bench.peers[name]} generate 10000" for name in {"crate"} & {*bench.peers}}
    bench.duel("`generate 10000`", "generate 10000", nothing, rivals)
    for wish in ["--rating 3.0-3.8", "--rating 8.5-", "--clues 20", f"--pattern {PATTERN}"]:
        bench.duel(f"`generate 50 {wish[:16]}`", f"generate 50 --seed 1 {wish}", nothing, {})


def searches(bench: Bench, source: Path) -> list[float]:
    """The least seconds that ISS itself gives for each search, so without Node's start."""
    runs: list[list[float]] = []
    while "iss" in bench.peers and len(runs) < bench.rounds and sum(map(sum, runs)) < 20:
        output = bench.scratch / "output"
        run_once(bench.theirs("check", "iss")["iss"], source, output)
        runs.append([float(line.split()[0]) for line in output.read_text().splitlines()])
    return [min(times) for times in zip(*runs, strict=True)]


def variants(bench: Bench) -> None:
    def check(source: Path, flags: str = "") -> float:
        return bench.race({"": bench.ours(f"check {flags}")}, source)[""]

    duels()
    for name, flags in [
        ("killer-hard.txt", ""),
        ("killer-hardest.txt", ""),
        ("impossible-jigsaws.txt", "--variant jigsaw"),
    ]:
        own, theirs = check(bench.file(name), flags), searches(bench, bench.file(name))
        row(f"`check` {name}", f"{own:.3g}", f"iss {sum(theirs) / own:.3g}" if theirs else "")
    source = bench.column("iss.tsv", 4)
    times = [check(bench.write("text", [it])) for it in source.read_text().splitlines()]
    row(f"`check` iss.tsv, {len(times)} puzzles one by one", f"{sum(times):.3g}", "")
    if theirs := searches(bench, source):
        names = bench.column("iss.tsv").read_text().splitlines()
        pairs = [*zip(times, theirs, names, strict=True)]
        # On the quicker ones, our time is mostly that of starting a process.
        long = [(own, other / own, name) for own, other, name in pairs if other >= 0.05]
        own = statistics.geometric_mean(it[0] for it in long)
        lead = statistics.geometric_mean(it[1] for it in long)
        job = f"geometric mean of the {len(long)} that take ISS 50 ms or more"
        row(job, f"{own:.3g}", f"iss {lead:.3g}")
        own, lead, name = min(long, key=lambda it: it[1])
        row(f"the worst of those, {name}", f"{own:.3g}", f"iss {lead:.3g}")
        lost = [name for own, other, name in pairs if own > 2 * other + 0.02]
        row("over twice ISS's time plus 20 ms", "", "; ".join(lost) or "none")
    bench.duel("`check` samurai.tsv", "check", bench.column("samurai.tsv"), {})
    links = bench.column("f-puzzles.tsv").read_text().split()
    times = [check(bench.write("link", [it])) for it in links]
    row(f"`check` the slowest of {len(links)} f-puzzles", f"{max(times):.3g}", "")
    source, flags = bench.file("windoku-16-sparse.txt"), "--variant windoku"
    formula = bench.make(f"encode --to cnf {flags}", source)
    # CaDiCaL exits with 10 on finding a solution.
    solve = "sh -c '{} -q -n {}; test $? = 10'"
    rivals = {it: solve.format(bench.peers[it], formula) for it in {"cadical"} & {*bench.peers}}
    bench.duel(f"`check` {source.name}", f"check {flags}", source, rivals)


def cover(bench: Bench) -> None:
    peers = [*Path(bench.peers["cover"]).iterdir()] if "cover" in bench.peers else []
    suite = [ROOT / "benches/cover_suite.py", bench.dlxs, *peers]
    subprocess.run([sys.executable, *map(str, suite), "--orders", "3"], check=True)


def python(bench: Bench) -> None:
    script = ROOT / "benches/python_calls.py"
    subprocess.run([sys.executable, script, bench.shuffled("17-clue.txt", 2)], check=True)


def javascript(bench: Bench) -> None:
    peers = [*Path(bench.peers["npm"]).glob("*.mjs")] if "npm" in bench.peers else []
    for name in ["17-clue.txt", "hardest-11plus.txt"]:
        source = bench.shuffled(name, 1)
        row(name, "µs a puzzle")
        subprocess.run(["node", ROOT / "benches/node_calls.mjs", source, *peers], check=True)
        for rival, time in bench.race(bench.theirs("check", "crate"), source).items():
            row(rival, f"{time / len(source.read_bytes().splitlines()) * 1e6:.3g}")


def tilings(bench: Bench) -> None:
    duels()
    nothing = bench.write("nothing", [])
    for puzzle in ["6x10 pentominoes", "3x4x5 pentominoes"]:
        count = f"{bench.dlxs} tile count -j1 {puzzle}"
        times = bench.race({"all": count, "distinct": f"{count} --distinct"}, nothing)
        ratio = times["distinct"] / times["all"]
        row(f"`tile count {puzzle}`", f"{times['all']:.3g}", f"`--distinct` {ratio:.2f}")


SECTIONS: list[Callable[[Bench], None]] = [
    batches,
    counts,
    threads,
    classics,
    files,
    collections,
    ratings,
    variants,
    cover,
    tilings,
    python,
    javascript,
]


def main() -> None:
    sections = {section.__name__: section for section in SECTIONS}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("data", type=Path, metavar="DATA")
    add("sections", nargs="*", metavar="SECTION", help=", ".join(sections) + " (all)")
    add("--dlxs", default=str(ROOT / "target/release/dlxs"), help="the binary to time")
    add("--peer", action="append", default=[], metavar="NAME=COMMAND")
    add("--rounds", type=positive, default=9, help="runs of each command (9)")
    arguments = parser.parse_args()
    if unknown := set(arguments.sections) - set(sections):
        parser.error(f"no such section: {unknown.pop()}")
    peers = dict(peer.split("=", 1) for peer in arguments.peer)
    pin(1)
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(arguments.dlxs, peers, arguments.data, Path(scratch), arguments.rounds)
        for name in arguments.sections or sections:
            print(f"\n{name}\n", flush=True)
            sections[name](bench)


if __name__ == "__main__":
    main()
