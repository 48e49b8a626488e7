"""Counting game trees."""

import os
import re
import shutil

import h5py

from tools.benchmarks import Bench
from tools.measure import Command


def chess_perft(bench: Bench) -> None:
    # Debian puts it in /usr/games, which root's PATH lacks.
    stockfish = shutil.which("stockfish", path=os.pathsep.join([*os.get_exec_path(), "/usr/games"]))
    if not stockfish:
        print("| Chess perft 6 | | | skipped | needs stockfish |")
        return
    commands = bench.folder / "perft.uci"
    commands.write_text("position startpos\ngo perft 6\nquit\n")
    ours, theirs = bench.time(bench.ours("chess-perft"), Command([stockfish], commands))
    with h5py.File(bench.result(), "r") as file:
        paths = file["perft/plies"]["paths"][6]
    if re.findall(r"Nodes searched: (\d+)", theirs.output) != [str(paths)]:
        raise SystemExit(f"Stockfish did not count our {paths:,} paths")
    detail = f"{ours.seconds:.2f} s against {theirs.seconds:.2f} s"
    ratio = ours.seconds / theirs.seconds
    bench.report("Chess perft 6: times Stockfish's time", ratio, detail, high=1)
