"""What the makers of problems share."""

from collections.abc import Iterable, Sequence
from itertools import product
from string import ascii_letters, digits
from typing import TypeVar

T = TypeVar("T")
Cell = tuple[int, ...]
# The primary items, the secondary items and the options.
Problem = tuple[list[str], list[str], list[list[str]]]

D = digits + ascii_letters


class Rng:
    """SplitMix64, so that the files do not depend on the version of Python."""

    def __init__(self, seed: int) -> None:
        self.s = seed

    def below(self, n: int) -> int:
        m = 2**64 - 1
        self.s = z = (self.s + 0x9E3779B97F4A7C15) & m
        z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 & m
        z = (z ^ z >> 27) * 0x94D049BB133111EB & m
        return (z ^ z >> 31) % n

    def pick(self, xs: Sequence[T]) -> T:
        return xs[self.below(len(xs))]

    def shuffled(self, xs: Iterable[T]) -> list[T]:
        xs = list(xs)
        for i in range(len(xs) - 1, 0, -1):
            j = self.below(i + 1)
            xs[i], xs[j] = xs[j], xs[i]
        return xs


def name(prefix: str, *xs: int) -> str:
    return prefix + "".join(D[x] for x in xs)


def box(*sides: int) -> list[Cell]:
    return list(product(*map(range, sides)))
