"""What release 0.1.0 wrote still opens, runs again and resumes, to the same tables."""

import hashlib
import json
import os
import shutil

import h5py
import pandas
import pytest

import gamesweep as package
from samples import DATA
from tools.journal import TIER, finished_shards, records
from tools.program import exact_tables

STORED = DATA / "format-1"
SAMPLES = ["every-kind", "stage", "sweep", "tiers"]
KINDS = [
    "sums", "hunt", "solve", "census", "strategy", "temperatures", "lookahead", "chance",
    "recurrence", "mastermind",
]
# Release 0.1.0's intervals did not cover at their level.
CORRECTED_IN_MEANS = ["mean_cost_low", "mean_cost_high", "costly_share_low", "costly_share_high"]


def result_of(sample):
    return STORED / sample / "result.h5"


def assert_holds_the_stored_tables(path, sample):
    """A later release may add tables and columns."""
    for name in exact_tables(result_of(sample)):
        stored = pandas.read_hdf(result_of(sample), name)
        if name.endswith("/means"):
            stored = stored.drop(columns=CORRECTED_IN_MEANS)
        found = pandas.read_hdf(path, name)[stored.columns]
        pandas.testing.assert_frame_equal(found, stored, check_exact=True, obj=name)


def take_up(gamesweep, sample):
    shutil.copytree(STORED / sample / "unfinished.h5.journal", gamesweep.journal)
    shutil.copy(STORED / sample / "config.toml", gamesweep.folder / "a.toml")


def shard_times(path):
    """In microseconds, by the numbers of the experiment and the shard."""
    results = package.load(path)
    names = [each["name"] for each in results.config["experiment"]]
    return {
        (names.index(row.experiment), row.shard): round(row.seconds * 1e6)
        for row in results["provenance/shards"].itertuples()
    }


def assert_reused(finished, path):
    """Shards that ran again would not take the same times, to the microsecond."""
    times = shard_times(path)
    assert finished and {shard: times[shard] for shard in finished} == {
        shard: record.microseconds for shard, record in finished.items()
    }


def test_the_stored_files_have_not_changed():
    listed = dict(line.split()[::-1] for line in (STORED / "SHA256SUMS").read_text().splitlines())
    assert listed == {
        str(path.relative_to(STORED)): hashlib.sha256(path.read_bytes()).hexdigest()
        for path in STORED.rglob("*") if path.suffix in (".toml", ".h5", ".log")
    }


@pytest.mark.parametrize("sample", [".", "every-kind"])
def test_every_reader_finds_the_same_tables(gamesweep, sample):
    path = result_of(sample)
    with h5py.File(path, "r") as file:
        sizes = {
            f"{group}/{name}": len(table) for group in file for name, table in file[group].items()
        }
    results = package.load(path)
    listed = json.loads(gamesweep("show", path, "--format", "json").stdout)
    assert {table["table"]: table["rows"] for table in listed} == sizes
    assert set(results) == set(sizes) and len(sizes) > 20
    for name, size in sizes.items():
        expected = pandas.read_hdf(path, name)
        pandas.testing.assert_frame_equal(results[name], expected, check_dtype=False)
        shown = json.loads(gamesweep("show", path, name, "--format", "json").stdout)
        assert len(shown) == len(expected) == size
        if shown:
            pandas.testing.assert_frame_equal(
                pandas.DataFrame(shown).fillna(-99), expected.fillna(-99), check_dtype=False
            )


@pytest.mark.parametrize("sample", SAMPLES)
def test_a_result_alone_runs_again(gamesweep, sample):
    shutil.copy(result_of(sample), gamesweep.folder / "stored.h5")
    assert "Running" in gamesweep("run", "stored.h5", "-o", gamesweep.result).stderr
    assert_holds_the_stored_tables(gamesweep.result, sample)


def test_a_journal_with_finished_and_unfinished_work_of_every_kind_resumes(gamesweep):
    take_up(gamesweep, "every-kind")
    kinds = [each["kind"] for each in package.load(result_of("every-kind")).config["experiment"]]
    shards = shard_times(result_of("every-kind")).keys()
    finished = finished_shards(gamesweep.journal.glob("*.log"))
    for part in (finished.keys(), shards - finished.keys()):
        assert {kinds[experiment] for experiment, _ in part} == set(KINDS)

    messages = gamesweep("run", "a.toml").stderr
    assert f"Resuming: reused {len(finished)} of {len(shards)} shards" in messages
    assert "warning" not in messages and not gamesweep.journal.exists()
    assert_reused(finished, gamesweep.result)
    assert_holds_the_stored_tables(gamesweep.result, "every-kind")
    gamesweep("run", "a.toml", "-o", "fresh.h5")
    assert gamesweep.table("sums/means").equals(
        pandas.read_hdf(gamesweep.folder / "fresh.h5", "sums/means")
    )


def test_the_other_share_finishes_a_job(gamesweep):
    take_up(gamesweep, "every-kind")
    gamesweep("run", "a.toml", "--shard", "1/2")
    gamesweep("merge", "a.toml")
    assert_holds_the_stored_tables(gamesweep.result, "every-kind")


@pytest.mark.parametrize("shares", [[], ["1/2"], ["2/3", "0/3", "1/3"]])
def test_a_sweep_is_finished_with_the_shards_that_it_began_with(gamesweep, shares):
    take_up(gamesweep, "sweep")
    finished = finished_shards(gamesweep.journal.glob("*.log"))
    for share in shares:
        gamesweep("run", "a.toml", "--shard", share)
    gamesweep("merge" if shares else "run", "a.toml")
    assert_reused(finished, gamesweep.result)
    assert_holds_the_stored_tables(gamesweep.result, "sweep")


def test_work_that_read_a_power_as_a_sum_is_not_reused(gamesweep):
    take_up(gamesweep, "powers")
    assert "is now a power" in gamesweep("run", "a.toml", status=2).stderr
    shutil.copy(result_of("powers"), gamesweep.folder / "stored.h5")
    assert "is now a power" in gamesweep("run", "a.toml", "-o", "stored.h5", status=2).stderr
    assert "x/members" in gamesweep("show", "stored.h5").stdout

    gamesweep("run", "a.toml", "--force", "--shard", "0/2")
    assert "Resuming" in gamesweep("run", "a.toml").stderr
    assert "up to date" in gamesweep("run", "a.toml").stderr
    stored = package.load(result_of("powers"))["x/members"]
    assert gamesweep.table("x/members").game[0] != stored.game[0]


def test_a_journal_with_a_finished_stage_resumes(gamesweep):
    take_up(gamesweep, "stage")
    staged = finished_shards(gamesweep.journal.glob("stage-*/*.log"))
    dealt = finished_shards(gamesweep.journal.glob("*.log"))
    assert staged.keys() - dealt.keys() and dealt.keys() - staged.keys()

    messages = gamesweep("run", "a.toml").stderr
    assert "since a pool is taken" not in messages and "warning" not in messages
    assert_reused(staged | dealt, gamesweep.result)
    assert_holds_the_stored_tables(gamesweep.result, "stage")
    assert not gamesweep.journal.exists()


def test_a_journal_that_ends_within_its_stage_resumes(gamesweep):
    take_up(gamesweep, "stage")
    (later_log,) = gamesweep.journal.glob("*.log")
    later_log.unlink()
    (log,) = gamesweep.journal.glob("stage-*/*.log")
    os.truncate(log, list(records(log))[-2].end)
    staged = finished_shards([log])

    assert "since a pool is taken" in gamesweep("run", "a.toml").stderr
    assert_reused(staged, gamesweep.result)
    assert_holds_the_stored_tables(gamesweep.result, "stage")


def test_a_journal_with_a_saved_tier_resumes(gamesweep):
    def tiers_in(log):
        return [record.sequence for record in records(log) if record.kind == TIER]

    take_up(gamesweep, "tiers")
    (stored_log,) = gamesweep.journal.glob("*.log")
    assert tiers_in(stored_log) == [21]
    assert "and part of 1 more" in gamesweep("run", "a.toml", "--shard", "0/1").stderr
    gamesweep("merge", "a.toml")
    assert_holds_the_stored_tables(gamesweep.result, "tiers")
