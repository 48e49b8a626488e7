"""The journal, and reading results."""

import sys

import h5py

from tools.benchmarks import Bench
from tools.measure import Command, Measured, medians


def journal(bench: Bench) -> None:
    for what, command in [
        ("bench.txt, 8 parts", bench.ours("sums", "sweep.parts=8")),
        ("Kalah(6) to 18 seeds", bench.ours("kalah-table")),
    ]:
        medians([command], 1)
        with h5py.File(bench.result(), "r") as file:
            run = {key.decode(): value for key, value in file["provenance/run"][()]}
        spent, whole = float(run["journal_seconds"]), float(run["seconds"])
        detail = f"{spent:.3f} s of {whole:.1f} s"
        bench.report(f"{what}: % of the run in the journal", 100 * spent / whole, detail, high=3)


def loading(bench: Bench) -> None:
    def reading(code: str) -> Measured:
        opening = "import sys, gamesweep; results = gamesweep.load(sys.argv[1]); "
        run = medians([Command([sys.executable, "-c", opening + code, str(bench.result())])], 1)[0]
        with h5py.File(bench.result(), "r") as file:
            if int(run.output) != file["sweep/summary"]["lines"].sum():
                raise SystemExit(f"{int(run.output):,} lines were read, which is not all")
        return run

    keep = ["sweep.keep_lines=all", "--memory=256M"]
    medians([bench.ours("sums", "sweep.parts=5..6", *keep, threads=2)], 1)
    whole = reading("print(len(results['sweep/lines']))")
    bench.report(f"Loading {int(whole.output):,} lines: seconds", whole.seconds, "", high=5)
    written = medians([bench.ours("sums", "sweep.parts=7..8", *keep, threads=2)], 1)[0]
    chunked = reading("print(sum(map(len, results.chunks('sweep/lines'))))")
    lines = f"{int(chunked.output):,} lines"
    bench.report(f"Writing {lines} on two threads: seconds", written.seconds, "", high=6)
    for what, run, most in [
        (f"Writing {lines}, --memory 256M", written, 320),
        (f"Reading {lines} in chunks", chunked, 1000),
    ]:
        bench.report(f"{what}: peak MB", run.megabytes, f"{run.seconds:.1f} s", high=most)
