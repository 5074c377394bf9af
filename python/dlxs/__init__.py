"""An exact-cover and Sudoku solver for large batches.

>>> import dlxs
>>> dlxs.solve("12.4341.2.434321")
'1234341221434321'
>>> dlxs.check_batch(["12.4341.2.434321", "11.............."]).tolist()
['unique', 'none']

A puzzle is a string, with 1-9A-P for digits and a dot for a blank, or an array of integers, with 0
for a blank. A batch is a list or column of either, or an array of shape (n, 81) or (n, 9, 9). Grids
may be 4x4 to 25x25, and `Rules` describes the variants. General exact cover is in `dlxs.cover`, and
counting on a cluster in `dlxs.dask`.

Every search releases the GIL, and stops on Ctrl-C. These keywords mean the same everywhere:

threads
    The most threads that are busy at once. The default is one per core.
timeout
    The seconds that each puzzle or problem may take.
limit
    The number of solutions at which a count stops.
part
    (i, n) counts only part i, from 1, of n parts of the search. The n counts add up to the whole.
"""

from . import _native, cover
from ._batch import (
    Counted,
    Generated,
    Solved,
    check_batch,
    count_batch,
    generate,
    solve_batch,
    to_array,
    to_strings,
    verify_batch,
)
from ._count import AtLeast
from ._rules import Rules
from ._single import check, count, find_fault, solutions, solve

__version__: str = _native.VERSION

__all__ = [
    "AtLeast",
    "Counted",
    "Generated",
    "Rules",
    "Solved",
    "check",
    "check_batch",
    "count",
    "count_batch",
    "cover",
    "find_fault",
    "generate",
    "solutions",
    "solve",
    "solve_batch",
    "to_array",
    "to_strings",
    "verify_batch",
]
