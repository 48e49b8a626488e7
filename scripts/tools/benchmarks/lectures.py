"""Sliding tiles, bridge and draw poker."""

import gamesweep
from tools import dds
from tools.benchmarks import Bench
from tools.measure import run_once


def korf(bench: Bench) -> None:
    (run,) = bench.time(bench.ours("../reproduce/puzzles-korf-long", threads=2))
    detail = f"{run.megabytes:.0f} MB"
    bench.report("Korf's 100 boards on two threads: seconds", run.seconds, detail, high=60)


def bridge(bench: Bench) -> None:
    """A fifth of the deals are played in each strain."""
    ours = theirs = 0.0
    for number, trump in enumerate(dds.STRAINS):
        seeds = f"deals.params.seed='{200 * number + 1}..{200 * number + 200}'"
        ours += run_once(bench.ours("bridge", f"deals.params.trump='{trump}'", seeds)).seconds
        rows = gamesweep.load(bench.result())["deals/positions"]
        margins, seconds = dds.margins(rows)
        theirs += seconds
        if margins != list(rows.value):
            raise SystemExit(f"libdds disagrees in the strain {trump}")
    detail = f"{ours:.0f} s against {theirs:.0f} s"
    bench.report("1,000 full deals: times libdds' time", ours / theirs, detail, high=5)


def draw_poker(bench: Bench) -> None:
    (run,) = bench.time(bench.ours("../reproduce/draw-poker"))
    bench.report("Two pay tables of Jacks or Better: seconds", run.seconds, "", high=10)
