"""Bo Haglund's double-dummy solver, from Debian's libdds, as a peer for bridge."""

import ctypes
import multiprocessing
import time
from concurrent.futures import ProcessPoolExecutor

import pandas

STRAINS = ["S", "H", "D", "C", "NT"]
SEATS = "NESW"


class _Deal(ctypes.Structure):
    _fields_ = [
        ("trump", ctypes.c_int), ("leader", ctypes.c_int), ("trick", ctypes.c_int * 6),
        ("cards", ctypes.c_char * 80),
    ]


class _Answer(ctypes.Structure):
    _fields_ = [("moves", ctypes.c_int * 41), ("tricks", ctypes.c_int * 13)]


Question = tuple[str, str, str]  # A deal, the trump and the leader.


def _solve(questions: list[Question]) -> tuple[list[int], float]:
    library = ctypes.CDLL("libdds.so.0")
    library.SetMaxThreads(1)
    started = time.perf_counter()
    found = []
    for deal, trump, leader in questions:
        given = _Deal(STRAINS.index(trump), SEATS.index(leader), cards=deal.encode())
        answer = _Answer()
        status = library.SolveBoardPBN(given, -1, 1, 1, ctypes.byref(answer), 0)
        if status != 1:
            raise ValueError(f"libdds gave the error {status} for {deal}")
        found.append(2 * answer.tricks[0] - len(deal[2:].split()[0].replace(".", "")))
    return found, time.perf_counter() - started


def margins(positions: pandas.DataFrame) -> tuple[list[int], float]:
    """For each row, the leading side's tricks less the other's; and the seconds that they took.

    Raises OSError if the library is not installed. It crashes as it is unloaded, so it runs in a
    forked process, which never unloads it.
    """
    questions = list(zip(positions.position, positions.trump, positions.leader))
    with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as pool:
        return pool.submit(_solve, questions).result()
