#!/usr/bin/env python3
"""Draw the manual's pictures, from the `dlxs` on the PATH and the figures in benchmarks.md."""

import re
import subprocess
from collections.abc import Iterator
from html import escape
from math import isqrt
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent

INK, GREY, PALE = "#1f2328", "#7d8690", "#e6e9ed"
BLUE, GREEN, ORANGE, PURPLE, RED = "#0969da", "#1a7f37", "#c2570c", "#8250df", "#cf222e"
ITEM_COLOURS = {"p": BLUE, "r": GREEN, "c": ORANGE, "b": PURPLE}
BACK_ENDS = {"avx512": "#033d8b", "avx2": BLUE, "portable": "#6cb6ff"}

Option = list[str]
"""The names of its items: the cell first, as `pA1`, and then its digit's, as `rA.5`."""


def dlxs(command: str) -> str:
    return subprocess.check_output(["dlxs", *command.split()], cwd=ROOT, text=True)


def encode(puzzle: str) -> tuple[list[str], list[Option]]:
    _, items, *options = (line.split() for line in dlxs(f"encode --to dlx {puzzle}").splitlines())
    return items, options


def name(option: Option) -> str:
    return f"{option[0][1:]} = {option[1][-1]}"


def given_items(options: list[Option]) -> set[str]:
    """The items of the options that are their cell's only one."""
    cells = [option[0] for option in options]
    return {item for option in options if cells.count(option[0]) == 1 for item in option}


def text(x: float, y: float, words: str, size: float = 13, fill: str = INK, more: str = "") -> str:
    place = f'x="{x:.4g}" y="{y:.4g}" font-size="{size:.3g}"'
    return f'<text {place} fill="{fill}" {more}>{escape(words)}</text>'


MIDDLE, END, BOLD = 'text-anchor="middle" ', 'text-anchor="end" ', 'font-weight="bold" '


def box(x: float, y: float, width: float, height: float, fill: str, opacity: float = 1) -> str:
    tint = f' opacity="{opacity}"' if opacity < 1 else ""
    return (
        f'<path d="M{x:.4g} {y:.4g}h{width:.4g}v{height:.4g}h-{width:.4g}z" fill="{fill}"{tint}/>'
    )


def line(path: str, colour: str = INK, width: float = 1) -> str:
    return f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width}"/>'


def canvas(width: int, height: int) -> str:
    """Opens a picture. It has its own background, so that it reads on a dark page too."""
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="Helvetica, Arial, sans-serif">'
        '<rect width="100%" height="100%" rx="8" fill="white"/>'
    )


def grid(x: int, y: int, cell: int, puzzle: str) -> Iterator[str]:
    size = isqrt(len(puzzle))
    for step, colour in (cell, GREY), (isqrt(size) * cell, INK):
        places, side = range(0, size * cell + 1, step), size * cell
        yield line("".join(f"M{x + at} {y}v{side}M{x} {y + at}h{side}" for at in places), colour)
    for at, digit in enumerate(puzzle):
        if digit != ".":
            left, top = x + (at % size + 0.5) * cell, y + (at // size + 0.76) * cell
            yield text(left, top, digit, 0.7 * cell, more=MIDDLE)


def matrix() -> Iterator[str]:
    puzzle = (ROOT / "puzzles/hard.txt").read_text().split()[0]
    cell = puzzle.index(".", 39)
    (row, column), digit = divmod(cell, 9), dlxs(f"solve {puzzle}")[cell]
    items, options = encode("." * 81)
    chosen = 9 * cell + int(digit) - 1
    x, y, wide, tall = 280, 62, 1.8, 0.36
    level = y + (chosen + 0.5) * tall

    top = round(level - (row + 0.5) * 22)
    yield canvas(880, 360)
    yield text(123, 28, "A digit in a cell…", 15, more=MIDDLE + BOLD)
    yield box(24, top + 22 * row, 198, 22, GREEN, 0.18)
    yield box(24 + 22 * column, top, 22, 198, ORANGE, 0.18)
    yield box(24 + column // 3 * 66, top + row // 3 * 66, 66, 66, PURPLE, 0.18)
    yield box(24 + 22 * column, top + 22 * row, 22, 22, BLUE)
    yield from grid(24, top, 22, puzzle)
    yield text(35 + 22 * column, top + 22 * row + 17, digit, 16, "white", MIDDLE + BOLD)

    heading = f"…is one of {len(options)} rows, and holds 4 of the {len(items)} columns"
    yield text(x + 162 * wide, 28, heading, 15, more=MIDDLE + BOLD)
    yield line(f"M226 {level:.1f}H{x + 324 * wide}")
    yield text(251, level - 6, name(options[chosen]), 12, more=MIDDLE)
    titles = ["cells", "digits in rows", "digits in columns", "digits in boxes"]
    for group, (title, colour) in enumerate(zip(titles, ITEM_COLOURS.values(), strict=True)):
        left, item = x + 81 * group * wide, options[chosen][group]
        yield box(left, y, 81 * wide, 729 * tall, colour, 0.07)
        yield text(left + 40.5 * wide, y - 8, f"81 {title}", 13, colour, MIDDLE)
        # The nine options of a cell lie on a straight line.
        ones = [f"{x + (items.index(it[group]) + 0.5) * wide:.1f}" for it in options]
        runs = (
            f"M{ones[at]} {y + at * tall:.1f}L{ones[at + 8]} {y + (at + 9) * tall:.1f}"
            for at in range(0, 729, 9)
        )
        yield line("".join(runs), colour, 1.3)
        yield f'<circle cx="{ones[chosen]}" cy="{level:.1f}" r="5" fill="{colour}" stroke="white"/>'
        unit = ["", "row", "column", "box"][group]
        meaning = f"{unit} {item[1]} has a {digit}" if unit else f"{item[1:]} is filled"
        yield text(left + 40.5 * wide, y + 729 * tall + 20, meaning, 13, colour, MIDDLE + BOLD)


def step() -> Iterator[str]:
    puzzle = "12343412........"
    items, options = encode(puzzle)
    given = given_items(options)
    items = [item for item in items if item not in given]
    options = [option for option in options if given.isdisjoint(option)]
    chosen = min(items, key=lambda item: sum(item in option for option in options))
    taken = next(option for option in options if chosen in option)
    left = [option for option in options if set(taken).isdisjoint(option)]

    def panel(x: int, columns: list[str], rows: list[Option]) -> Iterator[str]:
        for at, item in enumerate(columns):
            turned = f'transform="translate({x + 12 * at + 9} 88) rotate(-90)"'
            yield text(0, 0, item, 10, ITEM_COLOURS[item[0]], turned)
            if item in taken:
                yield box(
                    x + 12 * at, 92, 12, 14 * len(rows), BLUE, 0.4 if item == chosen else 0.13
                )
        for at, option in enumerate(rows):
            y = 92 + 14 * at
            colour = INK if option in left else BLUE if option == taken else RED
            yield text(x - 5, y + 11, name(option), 11, colour, END)
            yield line(f"M{x} {y + 7}h{12 * len(columns)}", PALE if option in left else colour)
            yield from (box(x + 12 * columns.index(it) + 2, y + 3, 8, 8, colour) for it in option)

    yield canvas(880, 348)
    yield text(
        20, 26, f"1. Pick a column with the fewest rows, and take one: {name(taken)}.", 14, BLUE
    )
    yield text(20, 46, "2. Hide the rows that share a column with it.", 14, RED)
    yield from panel(62, items, options)
    yield text(480, 26, "3. Go on with what is left.", 14)
    yield text(480, 46, "If a column has no row, undo the step and take the next.", 14)
    yield from panel(522, [item for item in items if item not in taken], left)
    yield from grid(484, 272, 16, puzzle)
    yield text(484 + 8, 272 + 44, taken[1][-1], 11, BLUE, MIDDLE + BOLD)
    yield text(562, 292, "The puzzle. Its givens are already taken.", 12)
    yield text(562, 309, "Column pC1 says that C1 is filled, and rC.2 that row C", 12)
    yield text(562, 326, "has a 2. Likewise c is for a column, and b for a box.", 12)


def lanes() -> Iterator[str]:
    puzzles = (ROOT / "puzzles/minimal.txt").read_text().split()[:36]
    matrices = [encode(puzzle)[1] for puzzle in puzzles]
    _, every = encode("." * 81)
    x, shown = 190, every[40 * 9 + 4]

    def plane(y: int, title: str, bits: list[bool], colour: str) -> Iterator[str]:
        yield text(x - 10, y + 12, title, 13, colour, END)
        yield from (
            box(x + 17 * at, y, 15, 15, colour if it else PALE) for at, it in enumerate(bits)
        )
        yield text(x + 17 * len(bits) + 2, y + 12, "…", 13, GREY)

    yield canvas(840, 346)
    yield text(x - 10, 62, "A lane for each puzzle", 14, more=END + BOLD)
    for lane in 3, 13, 23, 33:
        yield from grid(x + 17 * lane - 37, 14, 10, puzzles[lane])
        yield box(x + 17 * lane - 1, 104, 17, 226, ORANGE, 0.2)
    yield text(x - 10, 126, "A plane for each option", 14, more=END + BOLD)
    for y, option in (136, every[0]), (153, every[1]), (187, every[-1]):
        yield from plane(y, name(option), [option in it for it in matrices], GREY)
    yield text(x - 30, 183, "⋮", 13, GREY)

    alive = [shown in it for it in matrices]
    lost = [not given_items([o for o in it if o != shown]).isdisjoint(shown[1:]) for it in matrices]
    yield text(x - 10, 236, "One instruction", 14, more=END + BOLD)
    yield from plane(248, f"{name(shown)} is alive", alive, BLUE)
    yield from plane(274, "AND NOT a peer holds 5", lost, RED)
    yield line(f"M{x} 300h{17 * len(puzzles) - 2}")
    still = [was and not gone for was, gone in zip(alive, lost, strict=True)]
    yield from plane(311, f"{name(shown)} stays alive", still, BLUE)


def killer() -> Iterator[str]:
    make = "generate --variant killer --seed 1"
    solved = subprocess.check_output(
        ["dlxs", "solve", "--format", "svg"], input=dlxs(make), text=True
    )
    yield canvas(780, 400)
    for x, sheet in (20, dlxs(f"{make} --format svg")), (400, solved):
        # The grid alone, without its page. It is drawn in units of one cell.
        (drawing,) = re.findall(r'<g transform="scale.*?>(.*?)</g>', sheet, re.DOTALL)
        yield f'<g transform="translate({x} 20) scale(40)" {MIDDLE}>{drawing}</g>'


def tiling() -> Iterator[str]:
    image = dlxs("tile solve -j1 --format svg 6x10 pentominoes")
    width, height = re.findall(r'width="(\d+)" height="(\d+)"', image)[0]
    yield canvas(int(width), int(height))
    yield image


def speed() -> Iterator[str]:
    section = (ROOT / "docs/benchmarks.md").read_text().split("\n## Batches\n")[1]
    table = re.findall(r"(?:^\|.*\n)+", section, re.MULTILINE)[0].splitlines()
    header, _, *rows = ([it.strip(" `*") for it in row.split("|")[1:-1]] for row in table)
    solvers = [title for title in header if title not in ("job", "set")]
    pitch = 34 + 15 * len(solvers)

    yield canvas(880, 48 + (len(rows) + 1) // 2 * pitch)
    yield text(20, 28, "Microseconds a puzzle, in a batch on one core", 15, more=BOLD)
    yield text(860, 28, "Shorter is faster. Each panel has its own scale.", 13, GREY, END)
    for at, row in enumerate(dict(zip(header, row, strict=True)) for row in rows):
        x, y = 20 + at % 2 * 430, 60 + at // 2 * pitch
        figures = {it: found[0] for it in solvers if (found := re.match(r"[\d.,]+", row[it]))}
        times = {solver: float(figure.replace(",", "")) for solver, figure in figures.items()}
        yield text(x, y, f"{row['job']}: {row['set'].split(' x ')[0]}", 13, more=BOLD)
        for place, (solver, time) in enumerate(times.items()):
            top, length = y + 8 + 15 * place, 280 * time / max(times.values())
            label = (
                f"dlxs {solver}" if solver in BACK_ENDS else solver.replace("crate", "sudoku crate")
            )
            yield text(x + 80, top + 10, label, 12, more=END)
            yield box(x + 86, top, length, 12, BACK_ENDS.get(solver, GREY))
            yield text(x + 91 + length, top + 10, figures[solver], 12)


if __name__ == "__main__":
    for picture in matrix, step, lanes, killer, tiling, speed:
        (HERE / f"{picture.__name__}.svg").write_text("\n".join([*picture(), "</svg>\n"]))
