"""Checks of the keywords that many functions share."""

import operator
import secrets
from typing import TypeAlias

from ._stats import Listener, listener

Effort: TypeAlias = tuple[int, float | None, str | None, Listener | None]
"""See `Effort` in the native module."""

U32_MAX = 2**32 - 1
U64_MAX = 2**64 - 1


def whole(name: str, value: int, least: int, most: int = U64_MAX) -> int:
    number = operator.index(value)
    if number < least:
        raise ValueError(f"{name} must be at least {least}, not {number}")
    if number > most:
        raise ValueError(f"{name} must be at most {most}, not {number}")
    return number


def effort(threads: int | None, timeout: float | None = None, engine: str | None = None) -> Effort:
    if timeout is not None and not timeout > 0:
        raise ValueError(f"timeout must be a number of seconds above 0, not {timeout}")
    threads = 0 if threads is None else whole("threads", threads, 1, 4096)
    return threads, timeout, engine, listener.get()


def seed(chosen: int | None) -> int:
    return secrets.randbits(64) if chosen is None else whole("seed", chosen, 0)


def limit(solutions: int | None) -> int | None:
    return None if solutions is None else whole("limit", solutions, 1)


def part(index_and_total: tuple[int, int] | None) -> tuple[int, int] | None:
    if index_and_total is None:
        return None
    index, total = index_and_total
    total = whole("the number of parts", total, 1, U32_MAX)
    return whole("the part", index, 1, total), total
