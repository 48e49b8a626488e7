"""`--update` computes only what is new, and gives the tables of a fresh run."""

import os
import random
import re
import resource
import shutil
import signal
import subprocess
import time

import h5py
import pytest

import gamesweep as package
from random_study import SORTS, RandomStudy
from samples import DATA, SMALL_POOL, STAGED, experiment, small_sweep
from tools.program import PROGRAM, exact_tables

STORED = DATA / "format-1"


def assert_equals_a_fresh_run(gamesweep):
    gamesweep("run", "a.toml", "-o", "fresh.h5", "--force")
    updated, fresh = exact_tables(gamesweep.result), exact_tables(gamesweep.folder / "fresh.h5")
    assert sorted(updated) == sorted(fresh)
    assert [name for name in fresh if updated[name] != fresh[name]] == []
    assert not gamesweep.journal.exists()


def update(gamesweep, config=None):
    """Returns how many points it had, and how many there are."""
    if config is not None:
        gamesweep.write(config)
    counts = re.search(r"has (\S+) of (\S+) point", gamesweep("run", "a.toml", "--update").stderr)
    assert_equals_a_fresh_run(gamesweep)
    return tuple(int(count.replace(",", "")) for count in counts.groups())


def kill_an_update(gamesweep, seconds):
    words = [PROGRAM, "run", "a.toml", "--update"]
    with subprocess.Popen(words, cwd=gamesweep.folder, stdout=subprocess.DEVNULL) as run:
        time.sleep(seconds)
        run.kill()
    assert run.returncode in (0, -signal.SIGKILL)


def test_the_random_study_has_every_kind(gamesweep):
    listed = re.findall(r"(?m)^(\S+) +[A-Z]", gamesweep("describe").stdout.split("\n\n")[0])
    assert {keys["kind"] for keys in SORTS.values()} == set(listed)


@pytest.mark.parametrize("seed", range(int(os.environ.get("GAMESWEEP_SEEDS", 6))))
def test_any_edits_and_kills_end_in_the_tables_of_a_fresh_run(gamesweep, seed):
    rng = random.Random(seed)
    study = RandomStudy(rng)
    study.save(gamesweep.folder)
    began = time.monotonic()
    gamesweep("run", "a.toml")
    seconds = time.monotonic() - began
    for _ in range(4):
        for _ in range(rng.randint(0, 2)):
            study.edit()
            study.save(gamesweep.folder)
            if rng.random() < 0.5:
                gamesweep("run", "a.toml", "--update", "--shard", f"{rng.randrange(2)}/2")
            else:
                kill_an_update(gamesweep, rng.uniform(0, seconds))
            assert exact_tables(gamesweep.result)
        study.edit()
        study.save(gamesweep.folder)
        kept, points = update(gamesweep)
        assert 0 < kept <= points
    study.rearrange()
    study.save(gamesweep.folder)
    kept, points = update(gamesweep)
    assert kept == points


def test_a_new_rule_or_size_is_all_that_is_computed(gamesweep):
    gamesweep.run(small_sweep(rule=["hottest", "hottest+search"]))
    grown = small_sweep(rule=["hottest+local", "hottest+search", "hottest"], parts="2..5")
    refusal = gamesweep.run(grown, status=2).stderr
    assert 0 < refusal.index("--update") < refusal.index("--force")

    plan = gamesweep("plan", "a.toml", "--update").stdout
    assert "keeps 6 of 12 points" in plan and "computes 6 of 12 points" in plan
    assert "parts = 2, rule = hottest+local" in plan.split("computes")[1]
    assert update(gamesweep) == (6, 12)
    points = gamesweep.table("provenance/points")
    assert points.groupby("run").points.sum().to_dict() == {1: 6, 2: 6}
    assert ["--update" in line for line in gamesweep.table("provenance/runs").command] == [
        False,
        True,
    ]
    assert "up to date" in gamesweep("run", "a.toml", "--update").stderr
    assert "only one" in gamesweep("run", "a.toml", "--update", "--force", status=2).stderr


def test_a_renamed_pool_or_rule_is_kept_and_a_changed_one_is_not(gamesweep):
    def config(pool, games, rule, expression):
        return f'[pools]\n{pool} = {games}\n[rules]\n{rule} = "{expression}"\n' + experiment(
            "sums", pool=pool, parts=3, rule=["hottest", rule]
        )

    games = ["{1|0}", "{3|{2|0}}", "+-2"]
    gamesweep.run(config("p", games, "mine", "swing"))
    assert update(gamesweep, config("q", games, "ours", "swing")) == (2, 2)
    assert update(gamesweep, config("q", games, "ours", "reply")) == (1, 2)
    assert update(gamesweep, config("q", games[::-1], "ours", "reply")) == (0, 2)


def test_a_changed_expectation_computes_nothing(gamesweep):
    expect = '[[experiment.expect]]\ntable = "summary"\ncount = %d\n'
    gamesweep.run(small_sweep() + expect % 2, status=1)
    assert "Running" not in gamesweep.run(small_sweep() + expect % 3, "--update").stderr
    assert_equals_a_fresh_run(gamesweep)
    assert "Running" not in gamesweep.run(small_sweep() + expect % 4, "--update", status=1).stderr


def test_a_stage_is_kept_and_a_changed_stage_feeds_its_pool_anew(gamesweep):
    gamesweep.run(STAGED)
    grown = STAGED + experiment("recurrence", "more", n=3)
    assert "pool is taken" not in gamesweep.run(grown, "--update").stderr
    kept, points = update(gamesweep, STAGED.replace("{3|1}", "{5|1}"))
    assert points - kept == 4  # The changed board and its lines, and both sizes from the pool.


def test_a_stages_new_points_are_not_said_to_be_kept(gamesweep):
    gamesweep.run(STAGED)
    gamesweep.write(STAGED.replace('{6|0}"', '{6|0}", "{1|0}"'))  # One part is not for the pool.
    assert "computes" in gamesweep("plan", "a.toml", "--update").stdout
    assert update(gamesweep) == (8, 10)


def test_an_endgame_leaves_the_algorithms_that_do_not_stop_at_it(gamesweep):
    keys = dict(game="kalah", params=dict(holes=2, seeds=2), algorithm=["memo", "alpha-beta"])
    gamesweep.run(experiment("solve", **keys))
    gamesweep.result.chmod(0o600)
    assert update(gamesweep, experiment("solve", endgame="3 0 0 / 0 0 0", **keys)) == (1, 2)
    assert gamesweep.result.stat().st_mode & 0o777 == 0o600


def test_shares_of_an_earlier_config_are_taken_over(gamesweep):
    gamesweep.write(small_sweep())
    for share in range(3):
        gamesweep("run", "a.toml", "--shard", f"{share}/3")
    grown = small_sweep(parts="2..5")
    assert "--update" in gamesweep.run(grown, status=2).stderr
    assert update(gamesweep) == (3, 4)


def test_an_update_runs_in_shares(gamesweep):
    gamesweep.run(small_sweep())
    before = gamesweep.result.read_bytes()
    gamesweep.write(small_sweep(parts="1..6", rule=["hottest", "sentestrat"]))
    assert (
        "--update" in gamesweep("submit", "a.toml", "--update", "--shards", 2, "--dry-run").stdout
    )
    gamesweep("run", "a.toml", "--update", "--shard", "0/2")
    assert "shard 1 of 2" in gamesweep("merge", "a.toml", "--update", status=3).stderr
    gamesweep("run", "a.toml", "--update", "--shard", "1/2")
    assert gamesweep.result.read_bytes() == before
    gamesweep("merge", "a.toml", "--update")
    assert_equals_a_fresh_run(gamesweep)


def test_a_full_disk_leaves_the_old_file_whole(gamesweep):
    gamesweep.run(small_sweep(keep_lines="all"))
    before = gamesweep.result.read_bytes()
    gamesweep.write(small_sweep(keep_lines="all", parts="2..6"))
    for size in (200, 2000, len(before)):
        gamesweep("run", "a.toml", "--update", status=3,
                  preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size)))
        assert gamesweep.result.read_bytes() == before
    update(gamesweep)


def test_work_with_other_answers_is_never_kept(gamesweep):
    gamesweep.run(small_sweep() + experiment("recurrence", "other", n=3))
    with h5py.File(gamesweep.result, "r+") as file:
        versions = file["provenance/experiments"][()]
        versions["answers"][0] = 0
        file["provenance/experiments"][...] = versions
    assert "'x' in results/a.h5 is not kept" in gamesweep("plan", "a.toml", "--update").stderr
    assert update(gamesweep) == (3, 6)


def test_a_result_of_format_1_keeps_its_whole_experiments(gamesweep):
    gamesweep.result.parent.mkdir()
    shutil.copy(STORED / "every-kind" / "result.h5", gamesweep.result)
    config = (STORED / "every-kind" / "config.toml").read_text("utf-8")
    update(gamesweep, config + experiment("recurrence", "more", n=3))
    points = gamesweep.table("provenance/points")
    kinds = gamesweep.table("provenance/experiments").set_index("experiment").kind
    # Sampled sums had their intervals corrected.
    assert set(points.experiment[points.run == 2]) == {"sums", "more"}
    assert len(set(kinds[points.experiment[points.run == 1]])) >= 9


def test_what_is_stored_for_updates_is_small_and_out_of_the_way(gamesweep):
    rules = ["hottest", "hottest+local", "sentestrat"]
    gamesweep.run(
        SMALL_POOL + experiment("sums", pool="small", parts=9, rule=rules, keep_lines="all")
    )
    with h5py.File(gamesweep.result) as file:
        assert set(file) == {"x", "provenance"}
        notes = sum(
            note.nbytes for name, note in file["provenance"].attrs.items() if "note" in name
        )
        assert 0 < notes < file["x/lines"].id.get_storage_size() / 20
    assert not [name for name in package.load(gamesweep.result) if "note" in name]


@pytest.mark.parametrize("begun, finished", [("costly", "none"), ("none", "costly")])
def test_shards_that_were_cut_in_two_ways_are_never_mixed(gamesweep, begun, finished):
    """A sweep goes by temperature unless it keeps lines."""
    config = (STORED / "sweep" / "config.toml").read_text()
    gamesweep.run(f'{config}keep_lines = "{begun}"', "--shard", "0/2")
    gamesweep.write(f'{config}keep_lines = "{finished}"')
    gamesweep("run", "a.toml", "--update", "--shard", "2/3")
    gamesweep("run", "a.toml", "--update")
    assert_equals_a_fresh_run(gamesweep)
    for name in ("summary", "witnesses"):
        stored = package.load(STORED / "sweep" / "result.h5")[f"sweep/{name}"]
        assert package.load(gamesweep.result)[f"sweep/{name}"].equals(stored)


def test_witnesses_keep_their_order_when_shards_come_from_another_config(gamesweep):
    config = (STORED / "sweep" / "config.toml").read_text()
    gamesweep.run(config, "--shard", "0/2")
    update(gamesweep, config.replace('"hottest", ', '"coolest", "hottest", '))
    update(gamesweep, config.replace('"hottest", ', '"hottest", "sentestrat", '))
