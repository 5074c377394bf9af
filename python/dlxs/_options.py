"""Checks of the keywords that many functions share."""

import operator

U32_MAX = 2**32 - 1
U64_MAX = 2**64 - 1


def whole(name: str, value: int, least: int, most: int = U64_MAX) -> int:
    number = operator.index(value)
    if number < least:
        raise ValueError(f"{name} must be at least {least}, not {number}")
    if number > most:
        raise ValueError(f"{name} must be at most {most}, not {number}")
    return number


def effort(threads: int | None, timeout: float | None = None) -> tuple[int, float | None]:
    if timeout is not None and not timeout > 0:
        raise ValueError(f"timeout must be a number of seconds above 0, not {timeout}")
    return 0 if threads is None else whole("threads", threads, 1, 4096), timeout


def limit(solutions: int | None) -> int | None:
    return None if solutions is None else whole("limit", solutions, 1)


def part(index_and_total: tuple[int, int] | None) -> tuple[int, int] | None:
    if index_and_total is None:
        return None
    index, total = index_and_total
    total = whole("the number of parts", total, 1, U32_MAX)
    return whole("the part", index, 1, total), total
