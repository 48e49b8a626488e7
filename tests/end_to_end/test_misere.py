"""misere = true."""

from functools import cache
from itertools import product

import pytest

from samples import experiment
from tools.program import ROOT

# Its key keeps only the normal value.
NIM = """return { moves = function(s)
    local moves = {}
    for i = 1, #s do
      for less = 0, s:sub(i, i) - 1 do
        moves[#moves + 1] = s:sub(1, i - 1) .. less .. s:sub(i + 1)
      end
    end
    return moves
  end,
  key = function(s)
    local sum = 0
    for digit in s:gmatch(".") do sum = sum ~ tonumber(digit) end
    return tostring(sum)
  end }"""
SEARCHES = ["alpha-beta", "memo", "pvs", "proof-number"]


def test_misere_nim_is_as_bouton_found(gamesweep):
    heaps = list(product(range(4), repeat=3))
    gamesweep.write(NIM, "nim.lua")
    gamesweep.run(experiment(
        "solve", game="nim.lua", position=["".join(map(str, each)) for each in heaps],
        misere=True, algorithm=["retrograde", *SEARCHES],
    ))
    for row in gamesweep.table("x/positions").itertuples():
        a, b, c = map(int, row.position)
        assert (row.value == -1) == (a ^ b ^ c == (max(a, b, c) <= 1)), row


def test_domineering_is_as_a_plain_search_finds(gamesweep):
    @cache
    def wins(cells, step, at_end):
        pairs = [{(x, y), (x + step[0], y + step[1])} for x, y in cells]
        moves = [cells - pair for pair in pairs if pair <= cells]
        return any(not wins(rest, step[::-1], at_end) for rest in moves) if moves else at_end

    gamesweep.run(experiment(
        "solve", game="domineering", params={"width": "1..4", "height": "1..4"},
        misere=[False, True], algorithm=SEARCHES,
    ))
    rows = gamesweep.table("x/positions")
    assert len(rows) == 16 * 2 * 4
    for row in rows.itertuples():
        cells = frozenset(product(range(row.width), range(row.height)))
        assert (row.value == 1) == wins(cells, (0, 1), row.misere), row


@pytest.mark.parametrize("keys, value", [
    (dict(game="mnk", params={"width": 3, "height": 3, "k": 3}), 0),  # The centre, and mirror.
    (dict(game=str(ROOT / "configs/games/tic-tac-toe.lua")), 0),
    (dict(game="divisor-increment", params={"start": 4, "target": 4}), -1),
    (dict(game="graph", params={"edges": ["a b", "b c"]}), 1),
    (dict(game="connect-four", params={"width": 1, "height": 4}), 0),
    (dict(game="checkers", position="B:W14:B9"), -1),  # The capture is forced.
    (dict(game="mcgs", position="[nimber] 1 {B}"), -1),
], ids=["mnk", "script", "divisor", "graph", "connect-four", "checkers", "mcgs"])
def test_each_game_that_the_last_move_decides(gamesweep, keys, value):
    gamesweep.run(experiment("solve", **keys, misere=True))
    assert list(gamesweep.table("x/positions").value) == [value]


@pytest.mark.parametrize("keys, cause", [
    (dict(game="kalah", params={"holes": 2, "seeds": 2}), "no misère form"),
    (dict(game="leave-em-different", params={"first": 1, "length": 4}), "no misère form"),
    (dict(game=str(ROOT / "configs/games/kalah.lua")), "no misère form"),
    (dict(game="clobber", params={"size": 2}, algorithm="canonical"), "misère canonical forms"),
])
def test_others_are_refused(gamesweep, keys, cause):
    assert cause in gamesweep.run(experiment("solve", **keys, misere=True), status=2).stderr
