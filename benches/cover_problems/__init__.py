"""Exact-cover problems of many kinds, for cover_suite.py.

Each depends on its arguments alone. Names have at most 8 bytes and colours one, as Knuth's
programs need.
"""

from collections.abc import Callable
from dataclasses import dataclass

from .basics import Problem, box
from .constraints import (
    colouring,
    crew,
    cycle,
    edge_matching,
    graceful,
    knight_domination,
    pigeons,
    priced,
    prism,
    roster,
    word_rectangle,
)
from .designs import (
    killer,
    mates,
    quasigroup,
    skolem,
    steiner,
    sudoku,
    torus_queens,
    transversals,
    twofold,
)
from .packings import hexominoes, partridge, pentacubes, tiling, y_pentominoes


@dataclass(frozen=True)
class Case:
    name: str
    # "count", "first" or "cheapest".
    job: str
    # The other solver that has been fastest on it.
    peer: str
    make: Callable[[], Problem]


SUITE = [
    Case("y-pentomino-10x20", "count", "dlx6-nomrv", lambda: y_pentominoes(20, 10)),
    Case("pentacubes-2x5x6", "count", "ssxcc", lambda: pentacubes(6, 5, 2)),
    Case("hexominoes-15x15", "first", "ssxcc-wtd", lambda: hexominoes(6, 5)),
    Case("trominoes-9x12", "count", "dlx6-nomrv", lambda: tiling(box(12, 9), 3)),
    Case("skolem-13", "count", "ssxcc", lambda: skolem(13)),
    Case("torus-queens-17", "count", "ssxcc", lambda: torus_queens(17)),
    Case("transversals-14", "count", "ssxcc", lambda: transversals(14, 1)),
    Case("mates-z9", "count", "ssxcc", lambda: mates(9)),
    Case("steiner-15", "count", "ssxcc", lambda: steiner((1, 3, 5), (1, 4, 7), (1, 6, 9))),
    Case("twofold-triples-10", "count", "dlx3", lambda: twofold((0, 1, 9), (0, 2, 9))),
    Case("colouring-4", "count", "cadical", lambda: colouring(150, 640, 4, 2)),
    Case("graceful-prism-5", "count", "ssxcc", lambda: graceful(prism(5))),
    Case("word-rectangle-4x5", "count", "ssxcc", lambda: word_rectangle(4, 5, 1000, 1)),
    Case("edge-matching-7x7", "count", "dlx6-nomrv", lambda: edge_matching(7, 7, 1)),
    Case("partridge-6", "count", "ssmcc", lambda: partridge(6)),
    Case("knight-domination-8", "count", "ssmcc", lambda: knight_domination(8, 12)),
    Case("killer-sudoku", "count", "ssxcc-frb", lambda: killer(5, 1)),
    Case("mutilated-16x16", "first", "dlx6-nomrv", lambda: tiling(box(16, 16)[1:-1], 2)),
    Case("pigeons-18", "first", "dlx6", lambda: pigeons(18)),
    Case("crew-1200", "first", "ssxcc", lambda: crew(1200, 100000, 5, 20, 1)),
    Case("roster-20x28", "first", "cadical", lambda: roster(20, 28, (5, 5, 4), 1)),
    Case("sudoku-25", "first", "ssxcc-wtd", lambda: sudoku(5, 275, 1)),
    Case("quasigroup-38", "first", "ssxcc-wtd", lambda: quasigroup(38, 495, 1)),
    Case("priced-crew-36", "cheapest", "dlx5", lambda: priced(crew(36, 700, 3, 8, 1), 1)),
    Case("priced-crew-48", "cheapest", "dlx5", lambda: priced(crew(48, 700, 3, 8, 1), 1)),
    Case("priced-pentominoes", "cheapest", "dlx5", lambda: priced(tiling(box(10, 6), 5, True), 1)),
    Case("priced-transversal-24", "cheapest", "dlx5", lambda: priced(transversals(24, 1), 1)),
]

# The same kinds in other sizes and seeds, on which nothing is tuned.
HELD_OUT = [
    Case("y-pentomino-10x25", "count", "dlx6-nomrv", lambda: y_pentominoes(25, 10)),
    Case("pentacubes-2x3x10", "count", "ssxcc", lambda: pentacubes(10, 3, 2)),
    Case("hexominoes-off-centre", "first", "ssxcc-wtd", lambda: hexominoes(4, 5)),
    Case("trominoes-8x18", "count", "dlx6-nomrv", lambda: tiling(box(18, 8), 3)),
    Case("skolem-12", "count", "ssxcc", lambda: skolem(12)),
    Case("torus-queens-16", "count", "ssxcc", lambda: torus_queens(16)),
    Case("transversals-13", "count", "ssxcc", lambda: transversals(13, 7)),
    Case("steiner-15-b", "count", "ssxcc", lambda: steiner((1, 3, 5), (1, 4, 6), (2, 3, 7))),
    Case("twofold-triples-10-b", "count", "dlx3", lambda: twofold((0, 1, 9), (0, 3, 9))),
    Case("colouring-4-b", "count", "cadical", lambda: colouring(160, 700, 4, 7)),
    Case("graceful-cycle-11", "count", "ssxcc", lambda: graceful(cycle(11))),
    Case("word-rectangle-4x4", "count", "ssxcc", lambda: word_rectangle(4, 4, 700, 7)),
    Case("edge-matching-7x7-b", "count", "dlx6-nomrv", lambda: edge_matching(7, 7, 7)),
    Case("partridge-5", "count", "ssmcc", lambda: partridge(5)),
    Case("knight-domination-7", "count", "ssmcc", lambda: knight_domination(7, 10)),
    Case("killer-sudoku-b", "count", "ssxcc-frb", lambda: killer(5, 7)),
    Case("mutilated-14x18", "first", "dlx6-nomrv", lambda: tiling(box(18, 14)[1:-1], 2)),
    Case("pigeons-17", "first", "dlx6", lambda: pigeons(17)),
    Case("crew-900", "first", "ssxcc", lambda: crew(900, 70000, 5, 20, 7)),
    Case("roster-24x35", "first", "cadical", lambda: roster(24, 35, (6, 6, 5), 7)),
    Case("sudoku-25-b", "first", "ssxcc-wtd", lambda: sudoku(5, 280, 7)),
    Case("quasigroup-36", "first", "ssxcc-wtd", lambda: quasigroup(36, 460, 7)),
    Case("priced-crew-40", "cheapest", "dlx5", lambda: priced(crew(40, 700, 3, 8, 7), 7)),
    Case("priced-5x12", "cheapest", "dlx5", lambda: priced(tiling(box(12, 5), 5, True), 7)),
    Case("priced-transversal-22", "cheapest", "dlx5", lambda: priced(transversals(22, 7), 7)),
]
