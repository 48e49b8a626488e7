"""Sweeps of sums."""

import csv
import os
import subprocess

import h5py

from tools.benchmarks import Bench
from tools.measure import Command, Measured, run_once
from tools.program import ROOT


def _beside_baseline(bench: Bench, pool: str, parts: int, target: float) -> Measured:
    baseline = bench.folder / "per_line"
    if not baseline.exists():
        source = ROOT / "scripts" / "baseline" / "per_line.cpp"
        flags = ["-O3", "-march=native", "-std=c++20", "-o", str(baseline)]
        subprocess.run([os.environ.get("CXX", "g++"), str(source), *flags], check=True)
    ours, theirs = bench.time(
        bench.ours("sums", f"sweep.pool={pool}", f"sweep.parts={parts}"),
        Command([str(baseline), str(ROOT / "configs" / "pools" / f"{pool}.txt"), str(parts)]),
    )
    with h5py.File(bench.result(), "r") as file:
        costs = list(file["sweep/summary"]["total_cost"])
    if costs != [float(row["total_cost"]) for row in csv.DictReader(theirs.output.split())]:
        raise SystemExit("the baseline gave different costs")
    detail = f"{ours.seconds:.3f} s against {theirs.seconds:.1f} s"
    what = f"{pool}.txt, {parts} parts: times as fast as the baseline"
    bench.report(what, theirs.seconds / ours.seconds, detail, low=target)
    return ours


def sums(bench: Bench) -> None:
    ours = _beside_baseline(bench, "bench", 6, 200)
    bench.report("bench.txt, 6 parts: peak MB", ours.megabytes, "", high=200)


def sums_threads(bench: Bench) -> None:
    bench.two_threads("wider.txt, 9 parts", 1.9, "sums", "sweep.pool=wider", "sweep.parts=9")


def strategies(bench: Bench) -> None:
    names = ["hottest", "sentestrat", "thermostrat"]
    settings = ["sweep.parts=8", "sweep.bounds=t1"]
    hottest, *others = bench.time(
        *(bench.ours("sums", *settings, f"sweep.rule={name}", name=name) for name in names)
    )
    for name, run in zip(names[1:], others):
        with h5py.File(bench.result(name), "r") as file:
            if file["sweep/bounds"]["exceeded"].any():
                raise SystemExit(f"{name} cost more than t1, which it is proved not to")
        detail = f"{run.seconds:.2f} s against {hottest.seconds:.2f} s"
        what = f"bench.txt, 8 parts, {name}: times as long as hottest"
        bench.report(what, run.seconds / hottest.seconds, detail, high=3)


def sums_long(bench: Bench) -> None:
    _beside_baseline(bench, "bench", 7, 500)
    _beside_baseline(bench, "wide", 5, 120)


def billion(bench: Bench) -> None:
    run = run_once(bench.ours("billion", "--memory=2800M", threads=2))
    with h5py.File(bench.result(), "r") as file:
        lines = file["sweep/summary"]["lines"][0]
    what = f"{lines:,} lines on two threads"
    bench.report(f"{what}: minutes", run.seconds / 60, "", high=2)
    bench.report(f"{what}: peak MB", run.megabytes, "--memory 2800M", high=3000)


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
