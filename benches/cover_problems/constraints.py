"""Problems on graphs, words and tiles, and plans for crews and nurses."""

from itertools import permutations, product

from .basics import D, Problem, Rng, box, name


def colouring(n: int, m: int, k: int, seed: int) -> Problem:
    """A random graph with one triangle, whose colours are fixed."""
    rng, edges = Rng(seed), {(0, 1), (0, 2), (1, 2)}
    while len(edges) < m:
        u, v = sorted((rng.below(n), rng.below(n)))
        if u != v:
            edges.add((u, v))
    options = [
        [f"v{v}"] + [f"e{i}.{c}" for i, e in enumerate(sorted(edges)) if v in e]
        for v in range(n)
        for c in range(k)
        if v > 2 or c == v
    ]
    return [f"v{v}" for v in range(n)], [f"e{i}.{c}" for i in range(m) for c in range(k)], options


def graceful(edges: list[tuple[int, int]]) -> Problem:
    m, n = len(edges), max(map(max, edges)) + 1
    options = [
        [
            name("d", abs(a - b)),
            name("e", u, v),
            f"v{D[u]}:{D[a]}",
            f"v{D[v]}:{D[b]}",
            f"l{D[a]}:{D[u]}",
            f"l{D[b]}:{D[v]}",
        ]
        for u, v in edges
        for a, b in permutations(range(m + 1), 2)
    ]
    return (
        [name("d", d + 1) for d in range(m)] + [name("e", *e) for e in edges],
        [name("v", v) for v in range(n)] + [name("l", a) for a in range(m + 1)],
        options,
    )


def prism(n: int) -> list[tuple[int, int]]:
    return [e for i in range(n) for e in ((i, (i + 1) % n), (n + i, n + (i + 1) % n), (i, n + i))]


def knight_domination(n: int, k: int) -> Problem:
    options = [
        ["N"] + [name("", i, j) for i, j in box(n, n) if (i - r) ** 2 + (j - c) ** 2 in (0, 5)]
        for r, c in box(n, n)
    ]
    return [f"{k}|N"] + [f"1:9|{name('', *c)}" for c in box(n, n)], [], options


def pigeons(n: int) -> Problem:
    return (
        [name("p", i) for i in range(n + 1)],
        [name("h", j) for j in range(n)],
        [[name("p", i), name("h", j)] for i, j in box(n + 1, n)],
    )


def word_rectangle(rows: int, cols: int, words: int, seed: int) -> Problem:
    rng = Rng(seed)
    vowels, others = "aaaaeeeeeiiiooouuy", "bbccdddffgghhhkkllllmmnnnnpprrrrrsssssstttttvwwxz"

    def lexicon(length: int) -> list[str]:
        out: set[str] = set()
        while len(out) < words:
            w = ""
            while len(w) < length:
                w += rng.pick(
                    vowels
                    if rng.below(100) < (30 if not w else 15 if w[-1] in vowels else 65)
                    else others
                )
            out.add(w)
        return sorted(out)

    options = [
        [name("A", r)] + [f"{name('', r, c)}:{x}" for c, x in enumerate(w)]
        for w in lexicon(cols)
        for r in range(rows)
    ]
    options += [
        [name("D", c)] + [f"{name('', r, c)}:{x}" for r, x in enumerate(w)]
        for w in lexicon(rows)
        for c in range(cols)
    ]
    return (
        [name("A", r) for r in range(rows)] + [name("D", c) for c in range(cols)],
        [name("", *c) for c in box(rows, cols)],
        options,
    )


def edge_matching(n: int, colours: int, seed: int) -> Problem:
    """Framed square tiles, as in Eternity II, with one corner fixed."""
    rng = Rng(seed)

    def sides(r: int, c: int) -> list[str | None]:
        return [
            name("h", r, c) if r else None,
            name("v", r, c + 1) if c < n - 1 else None,
            name("h", r + 1, c) if r < n - 1 else None,
            name("v", r, c) if c else None,
        ]

    inner = sorted({s for c in box(n, n) for s in sides(*c) if s})
    paint = {s: D[i % colours] for i, s in enumerate(rng.shuffled(inner))}
    options = []
    for t, home in enumerate(rng.shuffled(box(n, n))):
        tile = [paint[s] if s else "" for s in sides(*home)]
        for at, turn in product(box(n, n), sorted({tuple(tile[k:] + tile[:k]) for k in range(4)})):
            if (home == (0, 0)) == (at == (0, 0)) and all(
                bool(s) == bool(x) for s, x in zip(sides(*at), turn, strict=True)
            ):
                options.append(
                    [f"T{t}", name("", *at)]
                    + [f"{s}:{x}" for s, x in zip(sides(*at), turn, strict=True) if s]
                )
    return [name("", *c) for c in box(n, n)] + [f"T{t}" for t in range(n * n)], inner, options


def crew(flights: int, pairings: int, least: int, window: int, seed: int) -> Problem:
    """Pairings of `least` or more flights in a row, fewer at the ends. One schedule is planted."""
    rng, options, left = Rng(seed), set(), list(range(flights))
    while left:
        legs = [left.pop(0)]
        for _ in range(least - 1 + rng.below(6)):
            near = [f for f in left if legs[-1] < f <= legs[-1] + window]
            if near:
                legs.append(rng.pick(near))
                left.remove(legs[-1])
        options.add(tuple(legs))
    while len(options) < pairings:
        legs = [rng.below(flights + least * window) - least * window]
        for _ in range(least - 1 + rng.below(6)):
            legs.append(legs[-1] + 1 + rng.below(window))
        if flown := tuple(f for f in legs if 0 <= f < flights):
            options.add(flown)
    return (
        [f"f{i}" for i in range(flights)],
        [],
        [[f"f{i}" for i in o] for o in rng.shuffled(sorted(options))],
    )


def roster(nurses: int, days: int, need: tuple[int, int, int], seed: int) -> Problem:
    """Three shifts a day, no early shift after a night, 4 or 5 shifts a week, and a day off."""
    rng, weeks, options = Rng(seed), days // 7, []
    off = {(n, 7 * w + d) for n, w in box(nurses, weeks) for d in rng.shuffled(range(7))[:1]}
    for n, d in box(nurses, days):
        if (n, d) not in off:
            for s in range(3):
                rest = [name("r", n, d)] if s == 0 else [name("r", n, d + 1)] if s == 2 else []
                options.append(
                    [name("s", d, s), name("w", n, d // 7), name("d", n, d)]
                    + rest
                    + [name("x", n)] * (s == 2)
                )
    nights = -(-days * need[2] // nurses)
    return (
        [f"{need[s]}|{name('s', d, s)}" for d, s in box(days, 3)]
        + [f"4:5|{name('w', *c)}" for c in box(nurses, weeks)]
        + [f"1:{nights}|{name('x', n)}" for n in range(nurses)],
        [name("d", *c) for c in box(nurses, days)] + [name("r", *c) for c in box(nurses, days + 1)],
        options,
    )


def priced(problem: Problem, seed: int) -> Problem:
    """Costs as DLX5 writes them: a fixed charge, a charge per item, and noise."""
    rng, (primary, secondary, options) = Rng(seed), problem
    return primary, secondary, [[*o, f"|{100 + 20 * len(o) + rng.below(200)}"] for o in options]


def cycle(n: int) -> list[tuple[int, int]]:
    return [(i, (i + 1) % n) for i in range(n)]
