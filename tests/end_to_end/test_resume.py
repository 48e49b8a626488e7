"""Interrupted runs, and runs in shards."""

import fcntl
import re
import shutil
import subprocess
from pathlib import Path

import pandas
import pytest

from samples import DATA, EVERY_KIND, experiment, small_sweep
from tools import stress
from tools.program import PROGRAM, exact_tables


@pytest.mark.parametrize("scenario", ["kills", "full_disk", "flipped_byte", "held_open"])
def test_nothing_is_lost(scenario):
    assert stress.main(["--only", scenario, "--rounds", "3"]) == 0


def test_shards_merge_to_the_tables_of_one_process(gamesweep):
    gamesweep("run", EVERY_KIND, "-o", "whole.h5")
    for count in (1, 3, 7):
        words = [str(EVERY_KIND), "-o", str(gamesweep.folder / f"{count}.h5")]
        tasks = [
            subprocess.Popen([PROGRAM, "run", *words, "--shard", f"{index}/{count}"])
            for index in range(count)
        ]
        assert [task.wait() for task in tasks] == [0] * count
        assert "Running" not in gamesweep("merge", *words).stderr
        assert exact_tables(words[-1]) == exact_tables(gamesweep.folder / "whole.h5")
    assert not list(gamesweep.folder.glob("*.journal"))


def test_merge_names_missing_shards_and_refuses_another_config(gamesweep):
    gamesweep.write(small_sweep(parts="1..5"))
    assert "every shard is missing" in gamesweep("merge", "a.toml", status=3).stderr
    for index in (0, 2):
        gamesweep("run", "a.toml", "--shard", f"{index}/4")
    assert "shards 1, 3 of 4" in gamesweep("merge", "a.toml", status=3).stderr
    assert "'x.rule'" in gamesweep("merge", "a.toml", "--set", "x.rule=coolest", status=2).stderr
    assert "--array=1,3 " in gamesweep("submit", "a.toml", "--shards", 4, "--dry-run").stdout
    assert [path.name for path in gamesweep.result.parent.iterdir()] == ["a.h5.journal"]


def test_a_changed_comment_resumes_and_a_changed_value_is_refused(gamesweep):
    gamesweep.run(small_sweep(), "--shard", "0/3")
    refusal = gamesweep.run(small_sweep(rule="coolest"), status=2).stderr
    assert """'x.rule' was "hottest" and is now "coolest\"""" in refusal
    reordered = small_sweep().replace('name = "x"\n', "") + 'name = "x"  # Moved.\n'
    resumed = gamesweep.run(reordered, "--threads", 3).stderr
    assert "reused 1 of 3 shards (42 of 406 lines)" in resumed
    assert "Running 364 lines" in resumed


def test_force_starts_afresh_over_another_configs_journal(gamesweep):
    gamesweep.run(small_sweep(), "--shard", "0/3")
    assert "reused" not in gamesweep.run(small_sweep(parts=3), "--force").stderr
    assert list(gamesweep.table("x/summary").lines) == [112]
    assert not gamesweep.journal.exists()


def test_saved_tiers_are_not_solved_again(gamesweep):
    gamesweep("run", EVERY_KIND, "-o", "whole.h5")
    words = ["run", EVERY_KIND, "-o", gamesweep.result]
    # The table comes first, and its later tiers are larger than this.
    gamesweep(*words, status=3, preexec_fn=lambda: stress.resource.setrlimit(
        stress.resource.RLIMIT_FSIZE, (60_000, 60_000)
    ))
    saved = {path: path.stat().st_mtime_ns for path in gamesweep.journal.glob("tiers/*")}
    assert len(saved) > 5 and "kept tiers" in gamesweep(*words, "--shard", "0/1").stderr
    later = {path: path.stat().st_mtime_ns for path in gamesweep.journal.glob("tiers/*")}
    assert saved.items() < later.items()
    gamesweep("merge", *words[1:])
    assert exact_tables(gamesweep.result) == exact_tables(gamesweep.folder / "whole.h5")


def test_a_late_refusal_keeps_the_finished_work(gamesweep):
    too_fine = experiment("sums", "y", boards=[str(2**53 + 1)], keep_lines="all")
    refusal = gamesweep.run(small_sweep() + too_fine, "--threads", 1, status=2).stderr
    assert "float64" in refusal and "Finished work is kept" in refusal
    assert "reused 3 of 4" in gamesweep("run", "a.toml", status=2).stderr


def test_nothing_discards_a_log_that_is_being_written(gamesweep):
    gamesweep.run(small_sweep(), "--shard", "7/8")
    other = ["a.toml", "--set", "x.parts=3"]
    with open(next(gamesweep.journal.glob("*.log"))) as log:
        fcntl.flock(log, fcntl.LOCK_EX)
        gamesweep("submit", *other, "--shards", 2, "--dry-run", status=2)
        gamesweep("submit", *other, "--shards", 2, "--dry-run", "--force")
        gamesweep("run", *other, "--shard", "0/2", "--force", status=3)
        assert Path(log.name).exists()


def test_a_second_run_on_one_file_is_turned_away(gamesweep):
    gamesweep.run(small_sweep(), "--shard", "0/3")
    with open(gamesweep.journal / "lock") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        assert "another run is using" in gamesweep("run", "a.toml", status=3).stderr
    assert "reused 1 of 3" in gamesweep("run", "a.toml").stderr


def test_racing_runs_leave_one_right_result(gamesweep):
    gamesweep("run", EVERY_KIND, "-o", "whole.h5")
    words = [PROGRAM, "run", EVERY_KIND, "-o", gamesweep.result]
    runs = [subprocess.Popen(words, stdout=subprocess.DEVNULL) for _ in range(4)]
    assert {run.wait() for run in runs} in ({0}, {0, 3})
    assert exact_tables(gamesweep.result) == exact_tables(gamesweep.folder / "whole.h5")


def test_a_format_1_journal_resumes(gamesweep):
    stored = DATA / "format-1"
    shutil.copytree(stored / "half.h5.journal", gamesweep.journal)
    messages = gamesweep("run", stored / "config.toml", "-o", gamesweep.result).stderr
    assert "Resuming: reused" in messages and messages.count("warning") == 1
    # Its count of leaves has since been corrected.
    assert re.search("warning: .solve. in .* is not kept: .* other answers", messages)
    for name in exact_tables(stored / "result.h5"):
        old = pandas.read_hdf(stored / "result.h5", name)
        # Tuned searches may get faster, and tables may gain columns.
        tuned = ["nodes", "leaves", "branching_factor", "best_move"]
        old = old.drop(columns=tuned, errors="ignore")
        assert gamesweep.table(name)[old.columns].equals(old), name
