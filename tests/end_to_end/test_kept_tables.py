"""Retrograde tables that experiments, runs and shares take from each other."""

import ctypes
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from samples import DATA, experiment
from tools.measure import Command, run_once
from tools.program import PROGRAM, ROOT, exact_tables

KALAH = dict(game="kalah", params={"holes": 4, "seeds": 3}, position="3 2 2 2 3 / 3 2 2 2 3")
GAVIOTA = Path("/usr/share/gaviotatb/gtb4")


def tiers(run):
    """How many it read, and how many it solved."""
    counts = re.search(r"Read (\d+) kept tiers?, and solved (\d+)", run.stderr)
    return tuple(map(int, counts.groups())) if counts else None


def table(name="x", **keys):
    return experiment("solve", name, **{"algorithm": "retrograde", "tables": "kept", **keys})


@pytest.mark.parametrize("keys", [
    KALAH,
    dict(game="chess", params={"material": "KPK"}),
    dict(game="mnk", params={"width": 3, "height": 3, "k": 3}, keep_table=True),
    dict(game="end-numbers", position="5 -70000 3 9 4 1"),
    dict(game=str(ROOT / "configs/games/mu-torere.lua"), keep_table=True),
], ids=lambda keys: Path(keys["game"]).stem)
def test_a_kept_table_gives_the_same_results(gamesweep, keys):
    keys = dict(keys, each_move=True, keep_line=True)
    gamesweep.run(experiment("solve", algorithm="retrograde", **keys))
    expected = exact_tables(gamesweep.result)
    assert tiers(gamesweep.run(table(**keys), "--force")) is None
    files = list((gamesweep.folder / "kept").iterdir())
    assert exact_tables(gamesweep.result) == expected
    assert tiers(gamesweep.run(table(**keys), "--force")) == (len(files), 0)
    assert exact_tables(gamesweep.result) == expected


def test_a_larger_table_builds_on_a_smaller_but_not_on_other_rules(gamesweep):
    gamesweep.run(table(game="kalah", params={"holes": 3, "seeds": 2}))
    larger = gamesweep.run(table(game="kalah", params={"holes": 3, "seeds": 3}), "--force")
    assert tiers(larger) == (13, 6)
    other = table(game="kalah", params={"holes": 3, "seeds": 3, "empty_capture": True})
    assert tiers(gamesweep.run(other, "--force")) is None


def test_other_roots_and_other_scripts_have_tables_of_their_own(gamesweep):
    for row, value in (("1 5 2", -2), ("9 5 2", 6)):
        gamesweep.run(table(game="end-numbers", position=row), "--force")
        assert gamesweep.table("x/positions").value[0] == value
    for final, value in ((-1, 1), (1, -1)):
        gamesweep.write(
            'return { start = function() return "a" end, final = function() return %d end,'
            'moves = function(s) return s == "a" and { "b" } or {} end }' % final, "g.lua"
        )
        gamesweep.run(table(game="g.lua"), "--force")
        assert gamesweep.table("x/positions").value[0] == value


def test_one_run_builds_a_table_once_with_no_folder(gamesweep):
    run = gamesweep.run(
        experiment("solve", "a", **KALAH, algorithm="retrograde")
        + experiment("solve", "b", **KALAH, endgame=KALAH["position"])
        + experiment("lookahead", "c", **KALAH, depth=2)
    )
    assert tiers(run) == (2 * 19, 19) and not gamesweep.journal.exists()


def test_shares_that_run_at_once_build_each_tier_once(gamesweep):
    gamesweep.write("".join(table(name, **KALAH) for name in "abc"))
    shares = [
        subprocess.Popen([PROGRAM, "run", "a.toml", "--shard", f"{index}/3"], text=True,
                         cwd=gamesweep.folder, stderr=subprocess.PIPE)
        for index in range(3)
    ]
    read = [re.findall(r"Read (\d+) kept", share.communicate()[1]) for share in shares]
    assert sum(int(count) for counts in read for count in counts) == 2 * 19
    gamesweep("merge", "a.toml")
    assert {path.suffix for path in (gamesweep.folder / "kept").iterdir()} == {".tier1"}


@pytest.mark.parametrize("damage", [
    lambda data: data[:len(data) // 2], lambda data: b"", lambda data: data + b"\0",
    lambda data: data[:999] + bytes([data[999] ^ 4]) + data[1000:],
    lambda data: data[:-12] + bytes([data[-12] ^ 1]) + data[-11:],
], ids=["cut", "emptied", "grown", "flipped", "footer"])
def test_a_damaged_tier_is_found_and_built_again(gamesweep, damage):
    gamesweep.run(table(**KALAH))
    expected = exact_tables(gamesweep.result)
    (file,) = (gamesweep.folder / "kept").glob("kalah-15-seeds-*")
    whole = file.read_bytes()
    file.write_bytes(damage(whole))
    run = gamesweep("run", "a.toml", "--force")
    assert f"{file.name} is damaged" in run.stderr and tiers(run) == (18, 1)
    assert file.read_bytes() == whole and exact_tables(gamesweep.result) == expected


def test_a_tier_under_another_tiers_name_is_not_believed(gamesweep):
    gamesweep.run(table(game="chess", params={"material": "KPK"}))
    (queen,), (rook,) = ((gamesweep.folder / "kept").glob(f"*-K{man}K-*") for man in "QR")
    shutil.copy(queen, rook)
    assert f"{rook.name} is damaged" in gamesweep("run", "a.toml", "--force").stderr


def test_tiers_of_format_1_are_read(gamesweep):
    shutil.copytree(DATA / "tiers-1", gamesweep.folder / "kept")
    assert tiers(gamesweep.run(table(game="chess", params={"material": "KRK"}))) == (2, 0)
    assert gamesweep.table("x/positions").distance[0] == 31


def test_a_table_may_be_larger_than_the_memory(gamesweep):
    keys = dict(game="kalah", params={"holes": 3, "seeds": 9}, keep_line=True)
    gamesweep.write(experiment("solve", algorithm="retrograde", **keys))
    assert "tables" in gamesweep("run", "a.toml", "--memory", "32M", status=2).stderr
    gamesweep("run", "a.toml", "-o", "whole.h5")
    gamesweep.write(table(**keys))
    words = [PROGRAM, "run", "a.toml", "--memory", "32M", "--threads", "2", "--force"]
    for _ in ("built", "read"):
        assert run_once(Command(words, cwd=gamesweep.folder)).megabytes < 1.25 * 33.6
        assert exact_tables(gamesweep.result) == exact_tables(gamesweep.folder / "whole.h5")
    assert gamesweep.table("x/tiers").slots.sum() > 50e6


def test_a_file_is_no_folder_and_another_folder_is_no_other_config(gamesweep):
    assert "is a file" in gamesweep.run(table(**KALAH, tables="a.toml"), status=2).stderr
    gamesweep.run(table(**KALAH))
    assert "up to date" in gamesweep.run(table(**KALAH, tables="elsewhere")).stderr


class Gaviota:
    """Miguel Ballicora's tables, through their own library."""

    def __init__(self, folder):
        self.library = ctypes.CDLL("libgaviotatb.so.1")
        self.library.tb_init(0, 4, (ctypes.c_char_p * 2)(bytes(folder), None))
        self.library.tbcache_init(ctypes.c_size_t(1 << 24), 0)

    def __call__(self, fen):
        """The value for the side to move, and the distance."""
        board, mover, _, passed = fen.split()[:4]
        cells = re.sub(r"\d", lambda run: "." * int(run[0]), "".join(board.split("/")[::-1]))
        men = [
            [(square, " pnbrqk".index(cell.lower())) for square, cell in enumerate(cells)
             if is_theirs(cell)]
            for is_theirs in (str.isupper, str.islower)
        ]
        squares = [(ctypes.c_uint * 17)(*(square for square, _ in side), 64) for side in men]
        pieces = [(ctypes.c_ubyte * 17)(*(piece for _, piece in side)) for side in men]
        en_passant = 64 if passed == "-" else ord(passed[0]) - ord("a") + 8 * (int(passed[1]) - 1)
        winner, plies = ctypes.c_uint(), ctypes.c_uint()
        assert self.library.tb_probe_hard(
            int(mover == "b"), en_passant, 0, *squares, *pieces, *map(ctypes.byref, (winner, plies))
        ), fen
        if not winner.value:
            return 0, -1
        return 1 if (winner.value == 1) == (mover == "w") else -1, plies.value


@pytest.mark.skipif(not GAVIOTA.exists(), reason="needs Debian's gaviotatb")
def test_every_ending_of_three_men_agrees_with_gaviota(gamesweep):
    gamesweep.run(experiment("solve", game="chess", params={"material": "KKP"}, keep_table=True))
    ours = gamesweep.table("x/table")
    ours = ours[~ours.tier.str.startswith("KK ")]
    assert len(ours) > 350_000
    assert list(map(Gaviota(GAVIOTA), ours.position)) == list(zip(ours.value, ours.distance))
