"""Heap games, beside the plain quadratic method."""

import gamesweep
from tools.benchmarks import Bench
from tools.measure import run_once


def _beside_plain(bench: Bench, code: str) -> str:
    """The run fails if the two methods differ."""
    both = "game.algorithm=['sparse-space', 'plain']"
    run_once(bench.ours("heaps", f"game.code='{code}'", "game.heap=100000", both))
    sparse, plain = gamesweep.load(bench.result())["game/timings"].seconds
    return f"to 100,000 heaps, {sparse:.2f} s against the plain method's {plain:.1f} s"


def octal_periods(bench: Bench) -> None:
    for code, period in (("0.127", 4), ("0.56", 144)):
        (run,) = bench.time(bench.ours("heaps", f"game.code='{code}'"))
        if gamesweep.load(bench.result())["game/summary"].period[0] != period:
            raise SystemExit(f"the period of {code} is not proved to be {period}")
        detail = _beside_plain(bench, code)
        bench.report(f"Proving the period of {code}: seconds", run.seconds, detail, high=5)


def grundy(bench: Bench) -> None:
    run = run_once(bench.ours("heaps", "game.heap=10000000"))
    detail = _beside_plain(bench, "grundy")
    bench.report("Ten million heaps of Grundy's game: seconds", run.seconds, detail, high=600)
