"""Measures speed and memory. Each ratio has both of its sides in one run, as medians."""

import argparse
import csv
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import h5py

from tools.measure import Command, Measured, medians
from tools.program import PROGRAM, ROOT, exact_tables


class Bench:
    def __init__(self, options: argparse.Namespace, folder: Path) -> None:
        self.options = options
        self.folder = folder
        self.missed = 0

    def ours(self, config: str, *settings: str, name: str = "a", threads: int = 1) -> Command:
        """Each setting is a flag, or else a value for --set."""
        words = [PROGRAM, "run", str(ROOT / "configs" / "bench" / f"{config}.toml"), "--force"]
        words += ["-o", str(self.result(name)), "--threads", str(threads)]
        return Command(words + [each if each[0] == "-" else f"--set={each}" for each in settings])

    def result(self, name: str = "a") -> Path:
        return self.folder / f"{name}.h5"

    def time(self, *commands: Command) -> list[Measured]:
        return medians(list(commands), self.options.repeats)

    def report(self, what: str, value: float, detail: str, low: float = 0, high: float = 0) -> None:
        met = value >= low if low else value <= high
        self.missed += not met
        target = f"at least {low:g}" if low else f"at most {high:g}"
        figure = f"{value:.3g}" if value < 1000 else f"{value:,.0f}"
        verdict = "met" if met else "MISSED"
        print(f"| {what} | {figure} | {target} | {verdict} | {detail} |", flush=True)

    def same_tables(self) -> None:
        if exact_tables(self.result("a")) != exact_tables(self.result("b")):
            raise SystemExit("the two runs gave different tables")

    def beside_baseline(self, pool: str, parts: int, target: float) -> Measured:
        baseline = self.folder / "per_line"
        if not baseline.exists():
            source = ROOT / "scripts" / "baseline" / "per_line.cpp"
            flags = ["-O3", "-march=native", "-std=c++20", "-o", str(baseline)]
            subprocess.run([os.environ.get("CXX", "g++"), str(source), *flags], check=True)
        ours, theirs = self.time(
            self.ours("sums", f"sweep.pool={pool}", f"sweep.parts={parts}"),
            Command([str(baseline), str(ROOT / "configs" / "pools" / f"{pool}.txt"), str(parts)]),
        )
        with h5py.File(self.result(), "r") as file:
            costs = list(file["sweep/summary"]["total_cost"])
        if costs != [float(row["total_cost"]) for row in csv.DictReader(theirs.output.split())]:
            raise SystemExit("the baseline gave different costs")
        detail = f"{ours.seconds:.3f} s against {theirs.seconds:.1f} s"
        what = f"{pool}.txt, {parts} parts: times as fast as the baseline"
        self.report(what, theirs.seconds / ours.seconds, detail, low=target)
        return ours

    def two_threads(self, what: str, target: float, config: str, *settings: str) -> None:
        one, two = self.time(
            self.ours(config, *settings), self.ours(config, *settings, name="b", threads=2)
        )
        self.same_tables()
        detail = f"{two.seconds:.2f} s against {one.seconds:.2f} s"
        self.report(f"{what}: two threads against one", one.seconds / two.seconds, detail, target)


def sums(bench: Bench) -> None:
    ours = bench.beside_baseline("bench", 6, 25)
    bench.report("bench.txt, 6 parts: peak MB", ours.megabytes, "", high=200)
    bench.two_threads("bench.txt, 7 parts", 1.6, "sums", "sweep.parts=7")


def memory(bench: Bench) -> None:
    capped, free = bench.time(
        bench.ours("sums", "sweep.parts=8", "--memory=256M", threads=2),
        bench.ours("sums", "sweep.parts=8", name="b", threads=2),
    )
    bench.same_tables()
    detail = f"{capped.seconds:.1f} s; with no cap {free.seconds:.1f} s and {free.megabytes:.0f} MB"
    bench.report("bench.txt, 8 parts, --memory 256M: peak MB", capped.megabytes, detail, high=320)


def growth(bench: Bench) -> None:
    for cap in ("16G", "256M"):
        settings = ["sweep.parts=8", f"--memory={cap}"]
        narrow, wide = bench.time(
            bench.ours("sums", *settings, threads=2),
            bench.ours("sums", *settings, "sweep.pool=wider", name="b", threads=2),
        )
        with h5py.File(bench.result("a"), "r") as few, h5py.File(bench.result("b"), "r") as many:
            lines = many["sweep/summary"]["lines"][0] / few["sweep/summary"]["lines"][0]
        detail = f"{lines:.1f} times the lines: {wide.seconds:.1f} s against {narrow.seconds:.1f} s"
        what = f"8 parts, --memory {cap}: times as long for ten times the lines"
        bench.report(what, wide.seconds / narrow.seconds * 10 / lines, detail, high=12)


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
        return medians([Command([sys.executable, "-c", opening + code, str(bench.result())])], 1)[0]

    keep = ["sweep.keep_lines=all", "--memory=256M"]
    medians([bench.ours("sums", "sweep.parts=5..6", *keep, threads=2)], 1)
    whole = reading("print(len(results['sweep/lines']))")
    bench.report(f"Loading {int(whole.output):,} lines: seconds", whole.seconds, "", high=5)
    written = medians([bench.ours("sums", "sweep.parts=7..8", *keep, threads=2)], 1)[0]
    chunked = reading("print(sum(map(len, results.chunks('sweep/lines'))))")
    lines = f"{int(chunked.output):,} lines"
    for what, run, most in [
        (f"Writing {lines}, --memory 256M", written, 320),
        (f"Reading {lines} in chunks", chunked, 1000),
    ]:
        bench.report(f"{what}: peak MB", run.megabytes, f"{run.seconds:.1f} s", high=most)


def retrograde(bench: Bench) -> None:
    kalah, chess, divisors = bench.time(
        bench.ours("kalah-table"),
        bench.ours("chess-ending", name="b"),
        bench.ours("divisor-increment", name="b"),
    )
    with h5py.File(bench.result(), "r") as file:
        positions = file["table/tiers"]["positions"].sum()
    detail = f"{positions:,} in {kalah.seconds:.1f} s and {kalah.megabytes:.0f} MB"
    rate = positions / kalah.seconds / 1e6
    bench.report("Kalah(6) to 18 seeds: million positions a second", rate, detail, low=2)
    bench.report("KBNK: seconds", chess.seconds, "", high=5)
    detail = f"{divisors.seconds:.1f} s"
    bench.report("Divisor Increment to 10^7: peak MB", divisors.megabytes, detail, high=1000)


def connect_four_sets(bench: Bench) -> None:
    """A run exits 1 unless every score that its file states is right."""
    if not bench.options.sets:
        print("| Connect Four sets | | | skipped | needs --sets |")
        return
    for name in ("L3_R1", "L2_R1", "L2_R2", "L1_R1"):
        path = json.dumps(str(bench.options.sets.resolve() / f"Test_{name}"))
        command = bench.ours("connect-four", f"set.positions={{ file = {path} }}")
        seconds = medians([command], 1)[0].seconds
        with h5py.File(bench.result(), "r") as file:
            solved = file["set/overall"]["solved"][0]
        bench.report(f"Connect Four {name}: scores right", solved, f"{seconds:.2f} s", low=1000)


def connect_four(bench: Bench) -> None:
    if not (bench.options.pons and bench.options.sets):
        print("| Connect Four | | | skipped | needs --pons and --sets |")
        return
    lines = (bench.options.sets / "Test_L2_R2").read_text().splitlines()
    scored, moves = bench.folder / "scored.txt", bench.folder / "moves.txt"
    scored.write_text("\n".join(lines))
    moves.write_text("".join(line.split()[0] + "\n" for line in lines))
    # Ours exits 1 on a wrong score. The peer runs where it can find no opening book.
    ours, theirs = bench.time(
        bench.ours("connect-four", f"set.positions={{ file = '{scored}' }}"),
        Command([str(bench.options.pons.resolve())], moves, bench.folder),
    )
    detail = f"{ours.cpu_seconds:.1f} s against {theirs.cpu_seconds:.1f} s of CPU"
    what = "Connect Four L2_R2: times as fast as Pons' solver"
    bench.report(what, theirs.cpu_seconds / ours.cpu_seconds, detail, low=0.5)


BENCHMARKS: dict[str, Callable[[Bench], None]] = {
    each.__name__.replace("_", "-"): each
    for each in [
        sums, memory, growth, journal, loading, retrograde, connect_four_sets, connect_four,
    ]
}


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(BENCHMARKS))
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--pons", type=Path, help="Pascal Pons' Connect Four solver, built")
    parser.add_argument("--sets", type=Path, help="the folder of his test sets, such as Test_L2_R2")
    options = parser.parse_args()
    for name in set(options.names) - set(BENCHMARKS):
        parser.error(f"unknown benchmark '{name}'; choose from {', '.join(BENCHMARKS)}")
    print("| Measure | Figure | Target | Verdict | Detail |\n|---|---:|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(options, Path(folder))
        for name in options.names or BENCHMARKS:
            BENCHMARKS[name](bench)
    return 1 if bench.missed else 0


if __name__ == "__main__":
    sys.exit(main())
