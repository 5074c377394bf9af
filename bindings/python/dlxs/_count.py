"""Counts that may have been cut short, and estimates."""

from dataclasses import dataclass
from typing import Any

__all__ = ["AtLeast", "Estimate"]


@dataclass(frozen=True)
class AtLeast:
    """A lower bound, from a count that reached its limit or ran out of time.

    It equals no int and does no arithmetic, so that it can't pass for an exact count.
    """

    found: int
    """The number of solutions found before the search stopped."""

    def __str__(self) -> str:
        return f"{self.found}+"

    def __bool__(self) -> bool:
        if self.found == 0:
            raise ValueError("the search ran out of time before it knew if there is a solution")
        return True


@dataclass(frozen=True)
class Estimate:
    """An estimate of a number of solutions, and its 95% interval from `low` to `high`."""

    value: float
    low: float
    high: float
    """Infinite if no solution was met."""
    log10: float
    """The logarithm of the value, which is finite even where the value outgrows a float."""
    count: int | AtLeast
    """The exact number if the count finished, and else the solutions that it found."""
    seconds_to_count: float | None
    """Roughly how long an unfinished count would take, if that is known."""


def unpack(packed: tuple[bytes, bool]) -> int | AtLeast:
    digits, exact = packed
    found = int.from_bytes(digits, "little")
    return found if exact else AtLeast(found)


def unpack_estimate(packed: tuple[Any, ...]) -> Estimate:
    value, low, high, log10, count, seconds = packed
    return Estimate(value, low, high, log10, unpack(count), seconds)
