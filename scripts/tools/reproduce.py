"""Runs every config in configs/reproduce/, and rewrites the pages in results/."""

import argparse
import json
import subprocess
import sys
import tomllib
from pathlib import Path
from typing import Any

import gamesweep
from tools import results_pages
from tools.essays import Runs
from tools.program import PROGRAM, ROOT
from tools.verdicts import AGREES, DIFFERS, REPRODUCED, SKIPPED, BySource, Finding

CONFIGS = ROOT / "configs" / "reproduce"


def run(config: Path, result: Path, *flags: str) -> gamesweep.Results:
    print(f"{config.stem}: ", end="", file=sys.stderr, flush=True)
    words = [PROGRAM, "run", str(config), "-o", str(result), *flags]
    status = subprocess.run(words, stdout=subprocess.DEVNULL).returncode
    if status not in (0, 1):
        raise SystemExit(status)
    return gamesweep.load(result)


def disagreements(results: gamesweep.Results) -> int:
    return sum(results.rows(name) for name in results if name.endswith("/disagreements"))


def settings(expect: dict[str, Any], *keys: str) -> str:
    pairs = [pair for key in keys for pair in expect.get(key, {}).items()]
    return ", ".join(f"{column}={value}" for column, value in pairs)


def expectations(config: Path, results: gamesweep.Results | None) -> BySource:
    """A config's figures, by their source."""
    found: BySource = {}
    for experiment in tomllib.loads(config.read_text(encoding="utf-8"))["experiment"]:
        name = experiment["name"]
        if results is None:
            for expect in experiment.get("expect", []):
                where, wanted = settings(expect, "where"), settings(expect, "equals", "total")
                finding = Finding(f"{name}/{expect['table']}[{where}]", wanted, "", SKIPPED)
                found.setdefault(expect.get("source", ""), []).append(finding)
        elif "expect" in experiment:
            for row in results[f"{name}/expectations"].itertuples():
                same = AGREES if row.source.lower().startswith("computed") else REPRODUCED
                verdict = same if row.held else DIFFERS
                finding = Finding(f"{name}/{row.figure}", row.expected, row.got, verdict)
                found.setdefault(row.source, []).append(finding)
    if results is not None and disagreements(results):
        count = str(disagreements(results))
        found["Every algorithm"] = [Finding("Disagreements", "0", count, DIFFERS)]
    return found


def connect_four_sets(sets: Path | None, folder: Path) -> BySource:
    findings = []
    for name in ("L3_R1", "L2_R1", "L2_R2", "L1_R1"):
        finding = Finding(f"Scores of the set {name}", "1000 right", "", SKIPPED)
        if sets:
            path = json.dumps(str(sets.resolve() / f"Test_{name}"))
            results = run(
                ROOT / "configs" / "bench" / "connect-four.toml", folder / f"{name}.h5",
                "--force", f"--set=set.positions={{ file = {path} }}",
            )
            finding.ours = f"{results.rows('set/positions') - disagreements(results)} right"
            finding.verdict = REPRODUCED if finding.ours == finding.published else DIFFERS
        findings.append(finding)
    return {"Pascal Pons' test sets, which `--sets FOLDER` points to": findings}


def copy_figures(runs: Runs, folder: Path) -> None:
    (folder / "figures").mkdir(exist_ok=True)
    for config, name, _ in results_pages.FIGURES:
        figure = runs[config].plot()[name]
        (folder / "figures" / f"{name}.svg").write_text(figure.svg(), encoding="utf-8")


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="scripts/reproduce", description=__doc__)
    parser.add_argument("--quick", action="store_true", help="skip the configs named *-long")
    parser.add_argument("--update", action="store_true", help="keep what the folder's files hold")
    parser.add_argument("--sets", type=Path, help="the folder of Pascal Pons' Connect Four sets")
    parser.add_argument("-o", "--output", type=Path, default=ROOT / "results", help="a folder")
    options = parser.parse_args(arguments)

    start = "--update" if options.update else "--force"
    configs = sorted(CONFIGS.glob("*.toml"), key=lambda config: config.stem)
    runs = {
        config.stem: run(config, options.output / f"{config.stem}.h5", start)
        for config in configs
        if not (options.quick and config.stem.endswith("-long"))
    }
    checked = {config.stem: expectations(config, runs.get(config.stem)) for config in configs}
    checked["connect-four-sets"] = connect_four_sets(options.sets, options.output)
    copy_figures(runs, options.output)
    print(results_pages.write(runs, checked, options.output))
    print(options.output / "README.md")
    failed = any(
        finding.verdict == DIFFERS
        for by_source in checked.values()
        for findings in by_source.values()
        for finding in findings
    )
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
