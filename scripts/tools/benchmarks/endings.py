"""Chess endings by retrograde analysis."""

import re

import h5py

from tools.benchmarks import Bench
from tools.measure import Command, run_once


def _syzygy(bench: Bench, *words: str) -> Command:
    """It writes its tables in the working folder, and reads those of fewer men from there."""
    program = str(bench.options.syzygy.resolve())
    return Command(["env", "RTBPATH=.", program, "--threads", "1", *words], cwd=bench.folder)


def _outcomes(bench: Bench) -> list[int]:
    """Wins, draws and losses in the last run's own material: White to move, then Black."""
    with h5py.File(bench.result(), "r") as file:
        tiers = file["table/tiers"]
        return [int(tiers[name][row]) for row in (-2, -1) for name in ("wins", "draws", "losses")]


def chess_endings(bench: Bench) -> None:
    """The peer only generates: it neither compresses nor saves, and is given its three-man tables.

    Our time includes those tables, and writing the result.
    """
    if not bench.options.syzygy:
        print("| KBNK and KQKR | | | skipped | needs --syzygy |")
        return
    for smaller in ("KQvK", "KRvK", "KBvK", "KNvK"):
        run_once(_syzygy(bench, smaller))
    for material in ("KBNvK", "KQvKR"):
        ours, theirs = bench.time(
            bench.ours("chess-ending", f"table.params.material={material}"),
            _syzygy(bench, "-g", material),
        )
        counts = re.findall(r"(\d+) positions are (?:wins|draws|losses)", theirs.output)
        if list(map(int, counts)) != _outcomes(bench):
            raise SystemExit(f"Syzygy's wins, draws and losses in {material} are not ours")
        detail = f"{ours.seconds:.2f} s against {theirs.seconds:.2f} s"
        what = f"{material.replace('v', '')}: times the Syzygy generator's time"
        bench.report(what, ours.seconds / theirs.seconds, detail, high=1)
