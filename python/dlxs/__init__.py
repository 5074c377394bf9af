"""An exact-cover and Sudoku solver for large batches.

>>> import dlxs
>>> dlxs.solve("12.4341.2.434321")
'1234341221434321'
>>> dlxs.check_batch(["12.4341.2.434321", "11.............."]).tolist()
['unique', 'none']

A puzzle is a string, with 1-9A-P for digits and a dot for a blank, or an array of integers, with 0
for a blank; or it is pencilmarks. A batch is a list, column or array of puzzles, and `read` makes
one from a file. Grids may be 4x4 to 25x25, and `Rules` describes the variants. General exact cover
is in `dlxs.cover`, and counting on a cluster in `dlxs.dask`.

Every search releases the GIL, and stops on Ctrl-C. These keywords mean the same everywhere:

threads
    The most threads that are busy at once. The default is one per core.
timeout
    The seconds that each puzzle or problem may take. A call that has no way to return "timeout"
    raises TimeoutError.
engine
    The way to search, as on the command line. The default is "auto".
seed
    Picks a random result, which is then the same on any machine and number of threads.
limit
    The number of solutions at which a count stops.
part
    (i, n) counts only part i, from 1, of n parts of the search. The n counts add up to the whole.
"""

from . import _native, cover
from ._collection import (
    Canonical,
    Marked,
    Shuffled,
    automorphisms,
    candidates,
    candidates_batch,
    canonical,
    canonical_batch,
    dedupe,
    fixes,
    fixes_batch,
    shuffle,
    shuffle_batch,
)
from ._count import AtLeast, Estimate
from ._files import encode, read, to_array, to_strings, to_svg
from ._make import Generated, Minimized, Shortfall, generate, minimize, minimize_batch
from ._rate import (
    Explained,
    Rated,
    Step,
    explain,
    explain_batch,
    guesses,
    guesses_batch,
    hint,
    hint_batch,
    rate,
    rate_batch,
)
from ._rules import Rules
from ._solve import (
    Counted,
    Solved,
    check,
    check_batch,
    count,
    count_batch,
    estimate,
    sample,
    solutions,
    solve,
    solve_batch,
)
from ._stats import Work, stats
from ._verify import Score, Scores, find_fault, score, score_batch, verify_batch

__version__: str = _native.VERSION

__all__ = [
    "AtLeast", "Canonical", "Counted", "Estimate", "Explained", "Generated", "Marked", "Minimized",
    "Rated", "Rules", "Score", "Scores", "Shortfall", "Shuffled", "Solved", "Step", "Work",
    "automorphisms", "candidates", "candidates_batch", "canonical", "canonical_batch", "check",
    "check_batch", "count", "count_batch", "cover", "dedupe", "encode", "estimate", "explain",
    "explain_batch", "find_fault", "fixes", "fixes_batch", "generate", "guesses", "guesses_batch",
    "hint", "hint_batch", "minimize", "minimize_batch", "rate", "rate_batch", "read", "sample",
    "score", "score_batch", "shuffle", "shuffle_batch", "solutions", "solve", "solve_batch",
    "stats", "to_array", "to_strings", "to_svg", "verify_batch",
]  # fmt: skip
