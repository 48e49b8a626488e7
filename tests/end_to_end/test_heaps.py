"""kind = "heaps", against the definitions."""

import signal
import subprocess
import time
from itertools import count

import pytest

from samples import experiment
from tools.journal import POST, records
from tools.program import PROGRAM, ROOT, exact_tables

GAMES = ROOT / "configs" / "games"


def plain_values(code, last):
    values = []
    for heap in range(last + 1):
        reached = set()
        for taken, digit in enumerate(map(int, code.replace(".", ""))):
            rest = heap - taken
            if digit & 1 and rest == 0:
                reached.add(0)
            if digit & 2 and rest > 0:
                reached.add(values[rest])
            if digit & 4:
                reached.update(values[part] ^ values[rest - part] for part in range(1, rest))
        values.append(next(value for value in count() if value not in reached))
    return values


def test_every_code_of_two_digits_has_its_plain_values(gamesweep):
    gamesweep.run(experiment("heaps", code="?.??", heap=220, algorithm=["sparse-space", "plain"]))
    games = gamesweep.table("x/values").groupby("code").nim_value.apply(list)
    summary = gamesweep.table("x/summary").set_index("code")
    assert len(games) == 128
    for code, values in games.items():
        assert values == plain_values(code, 220), code
        assert (summary.max_value[code], summary.losses[code]) == (max(values), values.count(0))


@pytest.mark.parametrize("heap, period", [(166, -1), (167, 12)])
def test_a_period_that_is_seen_is_not_yet_proved(gamesweep, heap, period):
    gamesweep.run(experiment("heaps", code="0.77", heap=heap))
    assert gamesweep.table("x/summary").period[0] == period


def test_subtraction_games_and_grundys(gamesweep):
    sets = [[4, 1, 3], ["1..5"], [2, 4, 7]]
    gamesweep.run(experiment("heaps", code="grundy", subtract=sets, heap=60))
    summary = gamesweep.table("x/summary")
    assert list(summary.code) == ["grundy", "{1,3,4}", "{1,2,3,4,5}", "{2,4,7}"]
    assert list(summary.period) == [-1, 7, 6, 3] and list(summary.preperiod) == [-1, 0, 0, 8]
    games = gamesweep.table("x/values").groupby("code").nim_value.apply(list)
    assert games["{2,4,7}"] == plain_values("0.0303003", 60)
    # OEIS A002188.
    assert games["grundy"][:19] == [0, 0, 0, 1, 0, 2, 1, 0, 2, 1, 0, 2, 1, 3, 2, 1, 3, 2, 4]


def test_a_script_has_nim_values_and_its_parts_add(gamesweep):
    kayles = str(GAMES / "kayles.lua")
    gamesweep.run(
        experiment("heaps", game=kayles, heap=60)
        + experiment("heaps", "y", game=kayles, position=["27 15", "5 5"])
        + experiment("heaps", "z", game=str(GAMES / "wythoff.lua"), params={"second": [12, 13]})
    )
    values = plain_values("0.77", 60)
    assert list(gamesweep.table("x/values").nim_value) == values
    assert list(gamesweep.table("y/positions").nim_value) == [values[27] ^ values[15], 0]
    assert list(gamesweep.table("z/positions").nim_value == 0) == [False, True]


def test_a_long_game_resumes_from_what_it_posted(gamesweep):
    gamesweep.write(experiment(
        "heaps", code="grundy", heap=200_000, algorithm=["plain", "sparse-space"]
    ))
    with subprocess.Popen([PROGRAM, "run", "a.toml"], cwd=gamesweep.folder) as run:
        while not any(
            each.kind == POST for log in gamesweep.journal.glob("*.log") for each in records(log)
        ):
            assert run.poll() is None
            time.sleep(0.05)
        run.send_signal(signal.SIGKILL)
    gamesweep("run", "a.toml")
    gamesweep("run", "a.toml", "-o", "fresh.h5", "--set", "x.algorithm=sparse-space")
    resumed, fresh = exact_tables(gamesweep.result), exact_tables(gamesweep.folder / "fresh.h5")
    assert resumed == fresh


@pytest.mark.parametrize("keys, cause", [
    (dict(code="0.78", heap=9), "not an octal code"), (dict(code="2.7", heap=9), "not an octal"),
    (dict(code="0.7"), "'heap' is missing"), (dict(heap=9), "give 'code'"),
    (dict(subtract=[0, 1], heap=9), "subtract"), (dict(code="0.????????", heap=9), "limit"),
    (dict(game=str(GAMES / "nogo.lua")), "only an impartial game"),
])
def test_bad_input_is_refused(gamesweep, keys, cause):
    assert cause in gamesweep.run(experiment("heaps", **keys), status=2).stderr


def test_a_period_spares_the_memory_of_later_heaps(gamesweep):
    gamesweep.run(experiment("heaps", code=[0.77, 4.0, 0.00001], heap=10**7), "--memory", "64M")
    summary = gamesweep.table("x/summary")
    assert list(summary.period) == [12, 2, 1] and summary.code[2] == "0.00001"
