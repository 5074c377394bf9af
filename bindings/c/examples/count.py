"""Counts the empty grid's solutions through ctypes. The argument is the shared library."""

import sys
from ctypes import CDLL, POINTER, Structure, c_char_p, c_int, c_uint64, c_void_p


class Result(Structure):
    _fields_ = (("status", c_int), ("count", c_uint64), ("text", c_char_p), ("message", c_char_p))


dlxs = CDLL(sys.argv[1])
dlxs.dlxs_solver_new.restype = c_void_p
dlxs.dlxs_solver_free.argtypes = (c_void_p,)
dlxs.dlxs_solver_free.restype = None
dlxs.dlxs_count.argtypes = (c_void_p, c_char_p, c_uint64, POINTER(Result))
dlxs.dlxs_message.restype = c_char_p


def count(puzzle: str) -> int:
    solver, result = dlxs.dlxs_solver_new(), Result()
    try:
        if dlxs.dlxs_count(solver, puzzle.encode(), 0, result):
            raise ValueError(dlxs.dlxs_message().decode())
        return int(result.text)
    finally:
        dlxs.dlxs_solver_free(solver)


print(count("." * 81))
