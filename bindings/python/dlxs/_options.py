"""Checks of the keywords that many functions share."""

import json
import operator
import secrets
from collections.abc import Mapping
from typing import Any, TypeAlias

import numpy as np

from ._sequences import pair
from ._stats import Listener, listener

Effort: TypeAlias = tuple[int, float | None, str | None, Listener | None]
"""See `Effort` in the native module."""

U32_MAX = 2**32 - 1
U64_MAX = 2**64 - 1

_NO_NUMBERS = (bool, np.bool_, np.timedelta64, np.complexfloating, str, bytes)
"""Types that would convert to a number, but not to one that was meant."""


def as_json(options: Mapping[str, object]) -> str:
    """Options for the library's jobs. One that is None has its default."""
    given = {name: value for name, value in options.items() if value is not None}
    return json.dumps(given) if given else "{}"


def flag(name: str, value: object) -> bool:
    if value not in (False, True):
        raise TypeError(f"{name} must be True or False, not {value!r}")
    return bool(value)


def real(name: str, value: Any) -> float:
    if isinstance(value, _NO_NUMBERS) or not hasattr(value, "__float__"):
        raise TypeError(f"{name} must be a number, not {type(value).__name__}")
    return float(value)


def whole(name: str, value: Any, least: int, most: int = U64_MAX) -> int:
    if hasattr(value, "__index__") and not isinstance(value, _NO_NUMBERS):
        number = operator.index(value)
    elif real(name, value).is_integer() and value == int(value):
        number = int(value)
    else:
        raise ValueError(f"{name} must be a whole number, not {value}")
    if number < least:
        raise ValueError(f"{name} must be at least {least}, not {number}")
    if number > most:
        raise ValueError(f"{name} must be at most {most}, not {number}")
    return number


def effort(threads: int | None, timeout: float | None = None, engine: str | None = None) -> Effort:
    if timeout is not None and not (timeout := real("timeout", timeout)) > 0:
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
    index, total = pair("part", index_and_total)
    total = whole("the number of parts", total, 1, U32_MAX)
    return whole("the part", index, 1, total), total
