"""Counting on a Dask cluster. This module needs the `dask` extra."""

from copy import copy

from distributed import Client

from . import _native, _options, _solve
from ._rows import Puzzle
from ._rules import Rules
from .cover import Problem

__all__ = ["count"]

_PARTS_PER_THREAD = 8
"""Parts are uneven, so each thread needs several if all are to finish at about the same time."""

_LEAST_PARTS = 64
"""A cluster that scales on demand may have no workers yet."""


class _Job:
    """Not a dataclass or a tuple, which Dask would take apart in search of tasks."""

    def __init__(self, problem: Puzzle | Problem, rules: Rules | None, parts: int) -> None:
        self.problem, self.rules, self.parts = problem, rules, parts
        self.version = _native.VERSION


def count(
    client: Client,
    problem: Puzzle | Problem,
    *,
    parts: int | None = None,
    rules: Rules | None = None,
) -> int:
    """Count the solutions of a Sudoku or an exact-cover problem exactly, on a cluster.

    Each part of the search is a task for one thread. By default there are eight for each thread
    of the cluster, and at least 64. Dask runs a lost worker's parts again; if it gives up on one,
    this raises its error.
    """
    if isinstance(problem, Problem) and rules is not None:
        raise TypeError("rules are for a Sudoku, not for an exact-cover problem")
    if parts is None:
        parts = max(_LEAST_PARTS, _PARTS_PER_THREAD * sum(client.nthreads().values()))
    parts = _options.whole("parts", parts, 1, _options.U32_MAX)

    # As a task, the problem is sent once and outlives any worker. Scattered data would not.
    job = client.submit(copy, _Job(problem, rules, parts), pure=False)
    counts = client.map(_count_part, range(1, parts + 1), job=job, pure=False)
    try:
        return sum(client.gather(counts))
    finally:
        client.cancel([job, *counts])


def _count_part(index: int, job: _Job) -> int:
    if job.version != _native.VERSION:
        versions = f"the client has dlxs {job.version}, and this worker {_native.VERSION}"
        raise RuntimeError(f"parts add up only within one version, but {versions}")
    if isinstance(job.problem, Problem):
        return job.problem.count(part=(index, job.parts), threads=1)
    return _solve.count(job.problem, part=(index, job.parts), rules=job.rules, threads=1)
