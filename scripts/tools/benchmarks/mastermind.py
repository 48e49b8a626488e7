"""Mastermind with 5 pegs and 8 colours."""

from tools.benchmarks import Bench

STRATEGIES = ("unix", "first-consistent", "knuth", "entropy", "expected-size", "most-parts")


def mastermind(bench: Bench) -> None:
    runs = bench.time(*(bench.ours("mastermind", f"large.strategy={each}") for each in STRATEGIES))
    for strategy, run in zip(STRATEGIES, runs):
        what = f"Mastermind 5x8, {strategy}: seconds"
        bench.report(what, run.seconds, f"{run.megabytes:.0f} MB", high=1)
    most = max(run.megabytes for run in runs)
    bench.report("Mastermind 5x8: peak MB", most, "the greatest of those", high=500)
