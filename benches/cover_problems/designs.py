"""Sequences, squares and designs."""

from itertools import combinations, permutations

from .basics import Cell, Problem, Rng, box, name

Square = list[list[int]]


def skolem(n: int) -> Problem:
    options = [
        [name("d", k), name("s", i), name("s", i + k)]
        for k in range(1, n + 1)
        for i in range(2 * n - k)
    ]
    return (
        [name("d", k) for k in range(1, n + 1)] + [name("s", i) for i in range(2 * n)],
        [],
        options,
    )


def torus_queens(n: int) -> Problem:
    options = [
        [name("r", r), name("c", c), name("a", (r + c) % n), name("b", (r - c) % n)]
        for r, c in box(n, n)
    ]
    return [name(p, i) for i in range(n) for p in "rcab"], [], options


def latin(n: int, rng: Rng) -> Square:
    """A random Latin square, one random matching per row."""
    rows, free = [], [list(range(n)) for _ in range(n)]
    owner: dict[int, int] = {}

    def place(c: int, seen: set[int]) -> bool:
        for v in rng.shuffled(free[c]):
            if v not in seen:
                seen.add(v)
                if v not in owner or place(owner[v], seen):
                    owner[v] = c
                    return True
        return False

    for _ in range(n):
        owner.clear()
        for c in rng.shuffled(range(n)):
            place(c, set())
        rows.append(sorted(owner, key=owner.__getitem__))
        for c, v in enumerate(rows[-1]):
            free[c].remove(v)
    return rows


def transversals(n: int, seed: int) -> Problem:
    sq = latin(n, Rng(seed))
    return (
        [name(p, i) for p in "rcv" for i in range(n)],
        [],
        [[name("r", r), name("c", c), name("v", sq[r][c])] for r, c in box(n, n)],
    )


def mates(n: int) -> Problem:
    """Orthogonal mates of the cyclic square: partitions into transversals."""
    options = [
        [name("", r, c) for r, c in enumerate(p)]
        for p in permutations(range(n))
        if len({(r + c) % n for r, c in enumerate(p)}) == n
    ]
    return [name("", *c) for c in box(n, n)], [], options


def triples(v: int, times: int, fixed: list[Cell]) -> Problem:
    need = {p: times for p in combinations(range(v), 2)}
    for block in fixed:
        for p in combinations(block, 2):
            need[p] -= 1
    options = [
        [name("", *p) for p in combinations(t, 2)]
        for t in combinations(range(v), 3)
        if t not in fixed and all(need[p] for p in combinations(t, 2))
    ]
    return [(f"{k}|" if k > 1 else "") + name("", *p) for p, k in need.items() if k], [], options


def star(v: int) -> list[Cell]:
    return [(0, i, i + 1) for i in range(1, v, 2)]


def completion(square: Square, given: list[Cell], side: int = 0) -> Problem:
    """Fill a Latin square, or a Sudoku with boxes of that side, from the given cells."""
    n = len(square)

    def items(r: int, c: int, v: int) -> list[str]:
        boxes = [name("b", r // side * side + c // side, v)] if side else []
        return [name("p", r, c), name("r", r, v), name("c", c, v), *boxes]

    done = {i for r, c in given for i in items(r, c, square[r][c])}
    options = [o for o in (items(*t) for t in box(n, n, n)) if done.isdisjoint(o)]
    return sorted({i for r, c in box(n, n) for i in items(r, c, square[r][c])} - done), [], options


def quasigroup(n: int, holes: int, seed: int) -> Problem:
    rng = Rng(seed)
    return completion(latin(n, rng), rng.shuffled(box(n, n))[holes:])


def sudoku_grid(side: int, rng: Rng) -> Square:
    """A patterned grid, stirred by swaps along cycles between two rows of a band."""
    n = side * side
    g = [[(r % side * side + r // side + c) % n for c in range(n)] for r in range(n)]
    for _ in range(4000):
        band, c = rng.below(side) * side, rng.below(n)
        a, b = (g[band + k] for k in rng.shuffled(range(side))[:2])
        cycle = [c]
        while (c := a.index(b[c])) != cycle[0]:
            cycle.append(c)
        for c in cycle:
            a[c], b[c] = b[c], a[c]
        g = [list(row) for row in zip(*g, strict=True)]
    return g


def sudoku(side: int, clues: int, seed: int) -> Problem:
    rng = Rng(seed)
    return completion(sudoku_grid(side, rng), rng.shuffled(box(side**2, side**2))[:clues], side)


def killer(size: int, seed: int) -> Problem:
    """One option for each way to fill a cage."""
    rng = Rng(seed)
    g, left, options = sudoku_grid(3, rng), set(box(9, 9)), []
    for start in rng.shuffled(box(9, 9)):
        if start not in left:
            continue
        cage = [start]
        left.remove(start)
        while len(cage) < size:
            near = [
                p
                for r, c in cage
                for p in ((r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1))
                if p in left and all(g[p[0]][p[1]] != g[i][j] for i, j in cage)
            ]
            if not near:
                break
            cage.append(rng.pick(near))
            left.remove(cage[-1])
        total = sum(g[r][c] for r, c in cage)
        for vs in permutations(range(9), len(cage)):
            if sum(vs) == total:
                options.append(
                    [
                        i
                        for (r, c), v in zip(cage, vs, strict=True)
                        for i in (
                            name("p", r, c),
                            name("r", r, v),
                            name("c", c, v),
                            name("b", r // 3 * 3 + c // 3, v),
                        )
                    ]
                )
    return [name(p, *c) for p in "prcb" for c in box(9, 9)], [], options


def steiner(*fixed: Cell) -> Problem:
    return triples(15, 1, [*star(15), *fixed])


def twofold(*fixed: Cell) -> Problem:
    return triples(10, 2, [*star(9), *fixed])
