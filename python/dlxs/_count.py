"""Counts that may have been cut short."""

from dataclasses import dataclass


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


def unpack(packed: tuple[bytes, bool]) -> int | AtLeast:
    digits, exact = packed
    found = int.from_bytes(digits, "little")
    return found if exact else AtLeast(found)
