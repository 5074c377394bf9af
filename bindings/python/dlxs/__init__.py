"""An exact-cover and Sudoku solver for large batches.

>>> import dlxs
>>> dlxs.solve("12.4341.2.434321")
'1234341221434321'
>>> dlxs.check_batch(["12.4341.2.434321", "11.............."]).tolist()
['unique', 'none']

A puzzle is a string, with 1-9A-P for digits and a dot for a blank, or an array of integers, with 0
for a blank; or it is pencilmarks. A batch is a list, column or array of puzzles, and `read` makes
one from a file. Grids may be 4x4 to 25x25, and `Rules` describes the variants. General exact cover
is in `dlxs.cover`, tilings in `dlxs.tile`, and counting on a cluster in `dlxs.dask`.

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

from . import _native
from . import cover as cover
from . import tile as tile
from ._collection import *
from ._count import *
from ._files import *
from ._make import *
from ._rate import *
from ._rules import *
from ._solve import *
from ._stats import *
from ._verify import *

__version__: str = _native.VERSION
