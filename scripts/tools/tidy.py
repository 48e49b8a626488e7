"""Runs clang-tidy on every source in parallel, skipping those that passed with the same inputs."""

import functools
import hashlib
import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "gamesweep" / "tidy"


@functools.cache
def with_headers(source: Path) -> frozenset[Path]:
    """The file, and every header of the project that it includes at any depth."""
    included = re.findall(r'^#include "(.+)"', source.read_text(encoding="utf-8"), re.MULTILINE)
    return frozenset({source}).union(*(with_headers(ROOT / name) for name in included))


def passes(tidy: str, version: str, build: str, entry: dict[str, str]) -> bool:
    source = Path(entry["file"]).resolve()
    flags = entry["command"].replace(str(ROOT), "").replace(" -Werror", "")
    digest = hashlib.sha256((version + flags).encode())
    for path in [ROOT / ".clang-tidy", *sorted(with_headers(source))]:
        digest.update(path.read_bytes())
    stamp = CACHE / digest.hexdigest()
    if stamp.exists():
        return True
    # The compiler's own warnings are the build's business.
    result = subprocess.run(
        [tidy, "-p", build, "--quiet", "--extra-arg=-Wno-error", str(source)],
        capture_output=True,
        text=True,
    )
    if result.returncode != 0:
        print(result.stdout or result.stderr, flush=True)
        return False
    stamp.touch()
    return True


def main(tidy: str, build: str, *only: str) -> int:
    CACHE.mkdir(parents=True, exist_ok=True)
    version = subprocess.check_output([tidy, "--version"], text=True).splitlines()[0]
    entries = json.loads((Path(build) / "compile_commands.json").read_text(encoding="utf-8"))
    entries = [each for each in entries if not only or any(part in each["file"] for part in only)]
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        results = list(pool.map(functools.partial(passes, tidy, version, build), entries))
    print(f"clang-tidy: {sum(results)} of {len(results)} files are clean")
    return 0 if results and all(results) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
