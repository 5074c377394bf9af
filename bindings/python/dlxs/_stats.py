"""The engines' work counters."""

import operator
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple, TypeAlias

__all__ = ["Work", "stats"]

Listener: TypeAlias = Callable[[Mapping[str, tuple[int, ...]]], None]

listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


class Work(NamedTuple):
    """The work that an engine did. A counter that means nothing to an engine stays 0."""

    nodes: int = 0
    guesses: int = 0
    conflicts: int = 0
    cache_hits: int = 0


@contextmanager
def stats() -> Iterator[dict[str, Work]]:
    """Collect, by engine, the work of the calls that this thread makes in the `with` block.

    The searches behind iterators are not counted.
    """
    totals: dict[str, Work] = {}
    outer = listener.get()

    def add(work: Mapping[str, tuple[int, ...]]) -> None:
        for engine, counters in work.items():
            totals[engine] = Work(*map(operator.add, totals.get(engine, Work()), counters))
        if outer:
            outer(work)

    token = listener.set(add)
    try:
        yield totals
    finally:
        listener.reset(token)
