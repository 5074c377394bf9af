"""Each search here is endless, and the signal comes from a Python thread.

So a call that kept the GIL, or ignored Ctrl-C, would never return.
"""

import gc
import os
import signal
import threading
from contextlib import contextmanager

import numpy as np
import pytest
from samples import BLANK, ENDLESS, SIX, UNIQUE, digits, pairings, pigeons

import dlxs

CALLS = {
    "count": lambda: dlxs.count(ENDLESS),
    "one long row": lambda: dlxs.count_batch(["1" * 256, ENDLESS]),
    "many rows": lambda: dlxs.check_batch(np.broadcast_to(digits(UNIQUE), (10**9, 81))),
    "sparse rows": lambda: dlxs.count_batch(["123456789" + "." * 72] * 10**5),
    "clashing rows": lambda: dlxs.canonical_batch(["123456789" * 9] * 10**6),
    "copies": lambda: dlxs.shuffle_batch(["." * 625] * 99, copies=10**6, threads=1),
    "generate": lambda: dlxs.generate(10**4, rules=dlxs.Rules(box=(5, 5))),
    "solutions": lambda: all(dlxs.solutions(BLANK)),
    "dedupe": lambda: dlxs.dedupe(np.broadcast_to(digits(UNIQUE), (10**9, 81))),
    "cheapest": lambda: pairings(61).cheapest(),
    "cover solve": lambda: pigeons(40).solve(),
    "cover count": lambda: pigeons(40).count(),
}


@contextmanager
def interrupted():
    # A shell starts a background job with the signal ignored.
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    gc.collect()  # Python drops an interrupt that lands in a finalizer.
    ctrl_c = threading.Timer(0.2, signal.raise_signal, [signal.SIGINT])
    try:
        with pytest.raises(KeyboardInterrupt):
            ctrl_c.start()
            yield
    finally:
        ctrl_c.cancel()
        signal.signal(signal.SIGINT, previous)


@pytest.mark.parametrize("name", CALLS)
def test_ctrl_c_ends_a_call_and_spoils_no_other(name):
    with interrupted():
        CALLS[name]()
    assert dlxs.count(SIX) == 6


def test_an_interrupted_iterator_does_not_seem_exhausted():
    solutions = pigeons(40).solutions()
    for _ in range(2):
        with interrupted():
            next(solutions)


@pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning")
def test_an_iterator_raises_after_a_fork_and_goes_on_in_its_own_process():
    solutions = dlxs.solutions(BLANK)
    first = next(solutions)
    if (child := os.fork()) == 0:
        code = 1
        try:
            signal.alarm(30)
            with pytest.raises(RuntimeError, match="before a fork"):
                all(solutions)
            del solutions
            code = 0 if len(list(dlxs.solutions(SIX))) == 6 else 2
        finally:
            os._exit(code)
    assert os.waitpid(child, 0)[1] == 0
    assert next(solutions) != first
