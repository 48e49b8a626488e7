"""One search on every thread, to a depth, and with what comes beside its value."""

import re
import signal
import subprocess
import time

import pandas
import pytest

from samples import experiment
from tools.journal import POST, records
from tools.program import PROGRAM, ROOT, exact_tables

FORMS = ["alpha-beta", "pvs", "mtdf"]
TEXTBOOK = "[[3,12,8],[2,4,6],[14,5,2]]"
# A few seconds' work, which the second player wins in 36 plies.
LONG = experiment("solve", game="connect-four", params={"width": 6, "height": 6}, parallel=True)
# Morphy's mate in two, and the ending of Legal's game.
MORPHY = "kbK5/pp6/1P6/8/8/8/8/R7 w - -"
LEGAL = "rn1qkbnr/ppp2p1p/3p2p1/4N3/2B1P3/2N5/PPPP1PPP/R1BbK2R w KQkq -"


def posts(gamesweep):
    return sum(
        record.kind == POST for log in gamesweep.journal.glob("*.log") for record in records(log)
    )


def start(gamesweep, *flags):
    words = [PROGRAM, "run", "a.toml", "--threads", "1", *flags]
    return subprocess.Popen(words, cwd=gamesweep.folder, stdout=subprocess.DEVNULL)


def wait_for_posts(gamesweep, run, count):
    while posts(gamesweep) < count:
        assert run.poll() is None
        time.sleep(0.02)


@pytest.mark.parametrize("keys", [
    dict(game="kalah", params={"holes": 4, "seeds": "3..4"}),
    dict(game="connect-four", params={"width": 5, "height": 4}, position=["", "1", "33"]),
    dict(game=str(ROOT / "configs/games/chomp.lua")),
    dict(game="chess", position=[MORPHY, LEGAL], depth=4),
], ids=["kalah", "connect-four", "script", "chess"])
def test_a_parallel_search_gives_the_same_tables_on_any_threads(gamesweep, keys):
    gamesweep.write(experiment(
        "solve", **keys, algorithm=FORMS, parallel=[True, False], each_move=True, keep_line=True,
        table=1 << 16,
    ))
    for threads in (1, 2, 7):
        gamesweep("run", "a.toml", "--threads", threads, "-o", f"{threads}.h5")
        assert exact_tables(gamesweep.folder / f"{threads}.h5") == (
            exact_tables(gamesweep.folder / "1.h5")
        )
    found, timings = (
        pandas.read_hdf(gamesweep.folder / "7.h5", f"x/{name}") for name in ("positions", "timings")
    )
    assert list(found.nodes == -1) == list(found.parallel) and (timings.nodes > 0).all()
    assert (found.status == "solved").all()


def test_a_killed_search_goes_on_from_its_proofs(gamesweep):
    gamesweep.run(LONG, "--threads", 1)
    whole, tables = gamesweep.table("x/timings").nodes[0], exact_tables(gamesweep.result)
    gamesweep.result.unlink()
    with start(gamesweep) as run:
        wait_for_posts(gamesweep, run, 4)
        run.kill()
    assert run.returncode == -signal.SIGKILL
    assert "and part of 1 more" in gamesweep("run", "a.toml", "--threads", 1).stderr
    assert gamesweep.table("x/timings").nodes[0] < whole
    assert exact_tables(gamesweep.result) == tables and not gamesweep.journal.exists()
    assert tuple(gamesweep.table("x/positions").iloc[0][["value", "distance"]]) == (-1, 36)


def test_shares_of_one_search_take_each_others_proofs(gamesweep):
    gamesweep.write(LONG)
    with start(gamesweep, "--shard", "1/2") as held:
        wait_for_posts(gamesweep, held, 1)
        held.send_signal(signal.SIGSTOP)
        gamesweep("run", "a.toml", "--shard", "0/2", "--threads", 1)
        before = posts(gamesweep)
        held.send_signal(signal.SIGCONT)
    # It ends on hearing the other's proofs, and posts once more for each question that is left.
    assert held.returncode == 0 and posts(gamesweep) - before < 8
    gamesweep("merge", "a.toml")
    assert gamesweep.table("x/positions").distance[0] == 36


def test_a_long_search_shows_its_pace_and_bounds(gamesweep):
    gamesweep.write(experiment("solve", game="kalah", params={"holes": 6, "seeds": 6}))
    words = [PROGRAM, "run", "a.toml"]
    with subprocess.Popen(words, cwd=gamesweep.folder, stderr=subprocess.PIPE, text=True) as run:
        line = next(line for line in run.stderr if "nodes/s" in line)
        run.kill()
    assert re.search(r"[\d,]+ nodes/s  value -?\d+ to -?\d+", line)


def test_a_budget_leaves_bounds_that_narrow(gamesweep):
    widths = []
    for budget in (4 ** power for power in range(1, 12)):
        params = {"holes": 4, "seeds": 4, "empty_capture": True}
        config = experiment("solve", game="kalah", params=params, node_budget=budget)
        gamesweep.run(config, "--force")
        row = gamesweep.table("x/positions").iloc[0]
        assert row.lower <= 2 <= row.upper
        widths.append(row.upper - row.lower)
    assert widths == sorted(widths, reverse=True) and set(widths) > {64, 0}


def test_mates_in_any_position(gamesweep):
    positions = ["6k1/5ppp/8/8/8/8/8/R3K3 w Q -", MORPHY, LEGAL, "7k/5Q2/6K1/8/8/8/8/8 b - -",
                 "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -"]
    gamesweep.run(experiment("solve", game="chess", position=positions, depth=3, keep_line=True))
    found = gamesweep.table("x/positions")
    assert list(found.distance) == [1, 3, 3, -1, -2]
    assert list(found.best_move[:2]) == ["a1a8", "a1a6"] and found.line[2] == "c4f7 e8e7 c3d5"
    assert list(found.status) == ["solved"] * 4 + ["depth"]
    assert list(zip(found.lower, found.upper))[3:] == [(0, 0), (-1, 1)]
    refused = gamesweep.run(
        experiment("solve", game="chess", position=MORPHY, algorithm="pvs"), "--force", status=2
    )
    assert "'depth'" in refused.stderr


def test_a_search_to_a_depth_agrees_with_the_table_on_each_move(gamesweep):
    gamesweep.run(experiment(
        "solve", game="chess", position="8/8/8/8/8/2K5/7R/k7 w - -", depth=7, each_move=True,
        algorithm=["retrograde", "alpha-beta"],
    ))
    moves = gamesweep.table("x/moves").set_index(["algorithm", "move"])
    true, found = moves.loc["retrograde"], moves.loc["alpha-beta"]
    is_near = (true.distance >= 0) & (true.distance <= 7)
    assert 0 < is_near.sum() < len(true)
    assert found[is_near][["value", "distance"]].equals(true[is_near][["value", "distance"]])
    assert ((found.lower <= true.value) & (true.value <= found.upper)).all()


def test_a_script_with_cycles_can_be_searched_to_a_depth(gamesweep):
    keys = dict(game=str(ROOT / "configs/games/mu-torere.lua"), positions="reachable", depth=9)
    gamesweep.run(experiment("solve", **keys, algorithm=["retrograde", "pvs"], table=4096))
    found = gamesweep.table("x/positions").pivot(
        index="position", columns="algorithm", values="distance"
    )
    near = found[found.retrograde.between(0, 9)]
    assert len(near) > 10 and (near.pvs == near.retrograde).all()


def test_the_textbook_tree_is_pruned_as_in_the_textbook(gamesweep):
    gamesweep.run(experiment(
        "solve", game="tree", position=TEXTBOOK, algorithm=["minimax", "alpha-beta"],
        each_move=True, keep_line=True, counters=True,
    ))
    found, trace = gamesweep.table("x/positions"), gamesweep.table("x/trace")
    assert list(found.value) == [3, 3] and list(found.leaves) == [9, 7]
    assert list(found.line) == ["1 1", "1 1"]
    assert list(found.cutoffs) == [0, 2] and list(found.first_move_cutoffs) == [0, 1]
    entered = trace.groupby("algorithm").path.apply(set)
    assert entered["minimax"] - entered["alpha-beta"] == {"2 2", "2 3"}
    assert list(gamesweep.table("x/moves").value) == [3, 2, 2] * 2


@pytest.mark.parametrize("text, cause", [
    ("[[1,2],[3", "ends where"), ("[1,2]]", "after the tree"), ("[1,x]", "'x' is not"),
    ("[1,[]]", "should come at"), ("[1.5,2]", "integer"), ("[" * 300, "deeper"),
])
def test_a_malformed_tree_is_refused(gamesweep, text, cause):
    assert cause in gamesweep.run(experiment("solve", game="tree", position=text), status=2).stderr


def test_scouts_search_again_only_where_the_order_is_wrong(gamesweep):
    params = {"branching": 3, "depth": 4, "order": ["best", "worst"]}
    gamesweep.run(experiment("solve", game="uniform-tree", params=params, algorithm="pvs", table=0))
    best, worst = gamesweep.table("x/positions").itertuples()
    assert (best.leaves, best.re_searches) == (3 ** 2 + 3 ** 2 - 1, 0) and worst.re_searches > 0
    assert best.cutoffs == best.first_move_cutoffs > 0 == best.probes


def test_the_depth_of_a_search_is_told_from_that_of_a_tree(gamesweep):
    params = {"branching": 2, "depth": 3, "order": "best"}
    gamesweep.run(experiment("solve", game="uniform-tree", params=params, depth=[2, 3]))
    found = gamesweep.table("x/positions")[["depth", "search_depth", "status"]]
    assert found.values.tolist() == [[3, 2, "depth"], [3, 3, "solved"]]


def test_proof_number_search_refuses_margins(gamesweep):
    for game in ("kalah", str(ROOT / "configs/games/kalah.lua")):
        keys = dict(game=game, params={"holes": 2, "seeds": 2}, algorithm="proof-number")
        run = gamesweep.run(experiment("solve", **keys), status=2)
        assert "is a margin" in run.stderr


def test_a_census_that_outgrows_the_memory_keeps_its_plies(gamesweep):
    config = experiment("census", game="connect-four", depth=12)
    run = gamesweep.run(config, "--memory", "80M", status=3)
    kept = gamesweep.result.with_suffix(".unfinished.h5")
    plies = pandas.read_hdf(kept, "x/plies")
    assert f"Plies 0 to {len(plies) - 1} of 'x' are in results/a.unfinished.h5" in run.stderr
    assert 7 < len(plies) < 13 and not gamesweep.result.exists()
    gamesweep.run(config, "--update", "--set", f"x.depth={len(plies) - 1}")
    assert gamesweep.table("x/plies").equals(plies) and not kept.exists()


@pytest.mark.parametrize("stated, depth, table", [
    ("7k/8/5K2/8/8/8/8/6Q1 w - - bm Qg6;", 3, "wrong_moves"),
    (f"{MORPHY} dm 1;", 3, "disagreements"), (f"{MORPHY} dm 1;", 1, "disagreements"),
])
def test_a_search_refutes_what_is_wrongly_stated(gamesweep, stated, depth, table):
    gamesweep.run(experiment("solve", game="chess", position=stated, depth=depth), status=1)
    assert len(gamesweep.table(f"x/{table}")) == 1


def test_a_search_needs_a_position_and_not_just_material(gamesweep):
    config = experiment("solve", game="chess", params={"material": "KQK"}, depth=3)
    assert "give 'position'" in gamesweep.run(config, status=2).stderr
