"""Packings of polyominoes, polycubes and squares."""

from collections.abc import Sequence
from itertools import combinations, permutations, product

from .basics import Cell, Problem, box, name

Shape = tuple[Cell, ...]


def normal(cells: Sequence[Cell]) -> Shape:
    low = [min(c[k] for c in cells) for k in range(len(cells[0]))]
    return tuple(sorted(tuple(x - m for x, m in zip(c, low, strict=True)) for c in cells))


def turns(shape: Shape) -> list[Shape]:
    """Rotations and reflections in the plane; rotations only in space."""
    dim, out = len(shape[0]), set()
    for p in permutations(range(dim)):
        swaps = sum(a > b for a, b in combinations(p, 2))
        for s in product((1, -1), repeat=dim):
            if dim == 2 or (swaps + s.count(-1)) % 2 == 0:
                out.add(normal([tuple(c[k] * t for k, t in zip(p, s, strict=True)) for c in shape]))
    return sorted(out)


def polyforms(n: int, dim: int) -> list[Shape]:
    shapes: list[Shape] = [((0,) * dim,)]
    for _ in range(n - 1):
        grown = set()
        for s in shapes:
            for c, k, d in product(s, range(dim), (1, -1)):
                new = (*c[:k], c[k] + d, *c[k + 1 :])
                if new not in s:
                    grown.add(turns((*s, new))[0])
        shapes = sorted(grown)
    return shapes


def packing(cells: list[Cell], shapes: list[Shape], once: bool) -> Problem:
    inside, options = set(cells), []
    for i, shape in enumerate(shapes):
        for t, at in product(turns(shape), cells):
            put = [tuple(x + a - o for x, a, o in zip(c, at, t[0], strict=True)) for c in t]
            if inside.issuperset(put):
                options.append([name("P", i)] * once + [name("", *c) for c in put])
    return (
        [name("", *c) for c in cells] + [name("P", i) for i in range(len(shapes))] * once,
        [],
        options,
    )


Y = ((0, 0), (0, 1), (0, 2), (0, 3), (1, 1))


def partridge(n: int) -> Problem:
    side = n * (n + 1) // 2
    options = [
        [name("#", k)] + [name("", r + i, c + j) for i, j in box(k, k)]
        for k in range(1, n + 1)
        for r, c in box(side - k + 1, side - k + 1)
    ]
    return (
        [f"{k}|{name('#', k)}" for k in range(1, n + 1)] + [name("", *c) for c in box(side, side)],
        [],
        options,
    )


def pentacubes(*sides: int) -> Problem:
    flat = [tuple((*cell, 0) for cell in shape) for shape in polyforms(5, 2)]
    return packing(box(*sides), flat, True)


def hexominoes(top: int, left: int) -> Problem:
    cells = [c for c in box(15, 15) if not (top <= c[0] < top + 3 and left <= c[1] < left + 5)]
    return packing(cells, polyforms(6, 2), True)


def tiling(cells: list[Cell], size: int, once: bool = False) -> Problem:
    return packing(cells, polyforms(size, 2), once)


def y_pentominoes(rows: int, columns: int) -> Problem:
    return packing(box(rows, columns), [Y], False)
