"""What would stop a sweep from scaling, and what that predicts for machines that we lack."""

import heapq
import statistics
from collections.abc import Iterable

import h5py

from tools.benchmarks import Bench
from tools.measure import Command, run_once

LONG_SWEEP = ("sums", "sweep.pool=wider", "sweep.parts=9")
SWEEP = ("sums", "sweep.pool=wider", "sweep.parts=8")
CORES = 64
TASKS = 16


def _finish_time(shard_seconds: Iterable[float], cores: int) -> float:
    """As the scheduler does, each free core takes the next shard."""
    free_at = [0.0] * cores
    for seconds in shard_seconds:
        heapq.heapreplace(free_at, free_at[0] + seconds)
    return max(free_at)


def _shard_seconds(bench: Bench) -> list[float]:
    with h5py.File(bench.result(), "r") as file:
        return list(file["provenance/shards"]["seconds"])


def serial_share(bench: Bench) -> None:
    alone = run_once(bench.ours(*LONG_SWEEP))
    shards = _shard_seconds(bench)
    serial = alone.seconds - sum(shards)
    detail = f"{serial:.2f} s of {alone.seconds:.0f} s"
    bench.report("A long sweep: % that is serial", 100 * serial / alone.seconds, detail, high=1)
    longest = 100 * max(shards) / sum(shards)
    bench.report("Its longest shard: % of the work", longest, f"of {len(shards)} shards", high=1)


def predictions(bench: Bench) -> None:
    alone = run_once(bench.ours(*SWEEP))
    shards = _shard_seconds(bench)
    serial = alone.seconds - sum(shards)
    # Threads that race to the same sub-board each solve it, which shows as more CPU time.
    crowded = run_once(bench.ours(*SWEEP, name="b", threads=CORES))
    bench.same_tables()
    repeated = max(1.0, crowded.cpu_seconds / alone.cpu_seconds)
    predicted = alone.seconds / (serial + repeated * _finish_time(shards, CORES))
    bench.predict(f"Speed-up on {CORES} cores", predicted, f"{repeated:.2f} times the work")
    _predict_cluster(bench)


def _cluster_seconds(bench: Bench) -> list[float]:
    """Of a run alone, of each share in turn, and of their merge."""
    alone = run_once(bench.ours(*SWEEP))
    bench.result("b").unlink(missing_ok=True)
    shares = [
        run_once(bench.ours(*SWEEP, f"--shard={task}/{TASKS}", name="b")) for task in range(TASKS)
    ]
    words = bench.ours(*SWEEP, name="b").words
    merge = run_once(Command([words[0], "merge", *words[2:]]))
    bench.same_tables()
    return [run.seconds for run in (alone, *shares, merge)]


def _predict_cluster(bench: Bench) -> None:
    rounds = [_cluster_seconds(bench) for _ in range(bench.options.repeats)]
    alone, *shares, merge = (float(statistics.median(times)) for times in zip(*rounds))
    predicted = alone / (max(shares) + merge)
    detail = f"{alone:.1f} s alone; shares {min(shares):.2f} to {max(shares):.2f} s, "
    detail += f"{sum(shares) / alone:.2f} times the work"
    bench.report(f"Predicted speed-up on {TASKS} Slurm tasks", predicted, detail, low=12)
