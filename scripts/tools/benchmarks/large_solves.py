"""One search on every thread, and tables that are kept."""

import shutil
import subprocess
import time

import h5py

from tools.benchmarks import Bench
from tools.measure import Command, run_once
from tools.program import ROOT

KILLED = 137
LARGER = "4 3 3 0 0 0 14 / 4 3 3 0 0 0 14"  # Kalah with 20 seeds in play.


def parallel_search(bench: Bench) -> None:
    one, two = bench.time(bench.ours("one-search"), bench.ours("one-search", name="b", threads=2))
    bench.same_tables()
    detail = f"{two.seconds:.1f} s against {one.seconds:.1f} s"
    bench.report("One search: two threads against one", one.seconds / two.seconds, detail, 1.6)

    bench.result("b").unlink()
    words = bench.ours("one-search", name="b", threads=2).words
    run_once(Command(["timeout", "-sKILL", str(two.seconds / 2), *words], statuses=(KILLED,)))
    rest = run_once(Command(words))
    bench.same_tables()
    detail = f"{rest.seconds:.1f} s of {two.seconds:.1f} s"
    share = 100 * rest.seconds / two.seconds
    bench.report("Killed half way: % of the time to finish", share, detail, high=60)

    bench.result("b").unlink()
    started = time.perf_counter()
    tasks = [
        subprocess.Popen(
            bench.ours("one-search", f"--shard={task}/2", name="b").words, stderr=subprocess.DEVNULL
        )
        for task in range(2)
    ]
    if any([task.wait() for task in tasks]):
        raise SystemExit("a share failed")
    run_once(Command([words[0], "merge", *words[2:]]))
    shared = time.perf_counter() - started
    bench.same_tables()
    detail = f"{shared:.1f} s against {one.seconds:.1f} s"
    bench.report("Two shares at once against one", one.seconds / shared, detail, 1)


def othello_endings(bench: Bench) -> None:
    words = bench.ours("one-search", threads=2).words
    words[2] = str(ROOT / "configs" / "reproduce" / "othello-ffo-long.toml")
    (run,) = bench.time(Command(words))
    bench.report("FFO endings 40 to 44 on two threads: seconds", run.seconds, "", high=60)


def five_men(bench: Bench) -> None:
    for material, moves in (("KBBKN", 78), ("KRBKR", 65), ("KQRKQ", 67)):
        run = run_once(bench.ours("chess-ending", f"table.params.material={material}", threads=2))
        with h5py.File(bench.result(), "r") as file:
            if file["table/positions"]["distance"][0] != 2 * moves - 1:
                raise SystemExit(f"the longest mate of {material} is not {moves} moves")
        bench.report(f"{material} on two threads: seconds", run.seconds, "", high=600)
        bench.report("Its peak MB", run.megabytes, "", high=4000)


def kept_tables(bench: Bench) -> None:
    folder = bench.folder / "tables"
    kept = ("kalah-table", f"table.tables='{folder}'")
    first, second = (run_once(bench.ours(*kept, name=name, threads=2)) for name in "ab")
    bench.same_tables()
    detail = f"{second.seconds:.2f} s against {first.seconds:.2f} s"
    share = 100 * second.seconds / first.seconds
    bench.report("Reading a kept table: % of the time to build it", share, detail, high=5)

    larger = f"table.position='{LARGER}'"
    whole = run_once(bench.ours("kalah-table", larger, threads=2))
    shutil.rmtree(folder)
    paged = run_once(bench.ours(*kept, larger, "--memory=53M", name="b", threads=2))
    bench.same_tables()
    detail = f"226 MB of table: {paged.seconds:.0f} s, against {whole.seconds:.0f} s with no cap"
    peak = paged.megabytes * 1e6 / (53 << 20)
    bench.report("A table four times the cap: the peak over the cap", peak, detail, high=1)
