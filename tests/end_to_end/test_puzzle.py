"""kind = "puzzle", against a plain search."""

import pytest

from samples import experiment
from tools.program import ROOT

ALL = ["breadth-first", "a-star", "ida-star", "retrograde"]
HEURISTICS = ["none", "misplaced", "manhattan", "patterns"]
# From 1, add 1 or double, to reach the target.
DOUBLING = """return { params = { target = 23, weight = 0 }, start = function() return "1" end,
  moves = function(n) n = tonumber(n)
    return n > 40 and { "41", "42" } or { tostring(n + 1), tostring(2 * n) } end,
  goal = function(n, p) return tonumber(n) == p.target end,
  heuristic = function(n, p) return p.weight * math.abs(p.target - tonumber(n)) end }"""


def cells_of(text):
    return tuple(map(int, text.replace("|", " ").split()))


def slides(board, width):
    """By the tile that moves."""
    blank = board.index(0)
    for cell, tile in enumerate(board):
        if abs(cell // width - blank // width) + abs(cell % width - blank % width) == 1:
            yield tile, tuple({0: tile, tile: 0}.get(each, each) for each in board)


def plain_distances(width, height):
    distances = {tuple(range(width * height)): 0}
    queue = list(distances)
    for board in queue:
        for _, near in slides(board, width):
            if near not in distances:
                distances[near] = distances[board] + 1
                queue.append(near)
    return distances


@pytest.mark.parametrize("width, height, keys", [
    (2, 2, dict(positions="reachable")), (3, 2, dict(positions="reachable")),
    (2, 3, dict(samples=40)), (4, 2, dict(samples=4, node_budget=2_000_000)),
])
def test_every_method_finds_a_shortest_solution(gamesweep, width, height, keys):
    gamesweep.run(experiment(
        "puzzle", game="sliding-tiles", params=dict(width=width, height=height), algorithm=ALL,
        heuristic=HEURISTICS, **keys,
    ))
    distances = plain_distances(width, height)
    rows = gamesweep.table("x/positions").query("length != -2")
    assert len(rows) >= 30 and rows.overestimates.sum() == 0
    for row in rows.itertuples():
        board = cells_of(row.position)
        assert row.length == distances[board] == len(row.solution.split())
        for tile in row.solution.split():
            board = dict(slides(board, width))[int(tile)]
        assert distances[board] == 0
        if row.length:
            tree = sum(row.branching_factor ** ply for ply in range(1, row.length + 1))
            assert tree == pytest.approx(row.nodes)
    counts = gamesweep.table("x/distances").set_index("distance").positions
    assert list(counts) == [list(distances.values()).count(each) for each in counts.index]
    guesses = gamesweep.table("x/heuristics")
    assert guesses.mean_estimate.is_monotonic_increasing and not guesses.overestimates.any()
    assert (guesses.positions == len(distances)).all()


def test_an_unsolvable_board_takes_no_search(gamesweep):
    board = "0 2 1 3|4 5 6 7|8 9 10 11|12 13 14 15"
    gamesweep.run(experiment(
        "puzzle", game="sliding-tiles", position=board, algorithm=ALL[:3], heuristic="manhattan"
    ))
    rows = gamesweep.table("x/positions")
    assert set(rows.length) == {-1} and set(rows.nodes) == {0} and set(rows.width) == {4}


def test_boards_are_read_as_people_write_them_and_stated_lengths_are_checked(gamesweep):
    gamesweep.write("1 0 2 3 4 5 6 7 8 = 1\n1 _ 2 / 3 4 5 / 6 7 8 = 3\n", "boards.txt")
    config = experiment("puzzle", game="sliding-tiles", positions={"file": "boards.txt"})
    gamesweep.run(config, status=1)
    assert set(gamesweep.table("x/positions").position) == {"1 0 2|3 4 5|6 7 8"}
    assert list(gamesweep.table("x/disagreements").one_result) == ["stated: 3"]


def test_a_script_is_solved_or_proved_hopeless_by_every_algorithm(gamesweep):
    gamesweep.write(DOUBLING, "a.lua")
    gamesweep.run(experiment("puzzle", game="a.lua", params={"target": [23, 99]}, algorithm=ALL))
    # 23 is 10111 in binary: four doublings, and three more ones.
    assert list(gamesweep.table("x/positions").length) == [7] * 4 + [-1] * 4


def test_a_heuristic_that_overestimates_is_found_out(gamesweep):
    gamesweep.write(DOUBLING, "a.lua")
    config = experiment("puzzle", game="a.lua", params={"weight": 5}, algorithm=ALL)
    gamesweep.run(config, status=1)
    summary = gamesweep.table("x/summary").set_index("algorithm")
    assert summary.too_long["a-star"] == 1 and summary.too_long["retrograde"] == 0
    assert summary.overestimates["a-star"] > 0
    (guesses,) = gamesweep.table("x/heuristics").itertuples()
    assert (guesses.positions, guesses.overestimates, guesses.example) == (23, 22, "1")


@pytest.mark.parametrize("keys, cause", [
    (dict(position="1 1 2|3 4 5|6 7 8"), "has 1 twice"),
    (dict(position="1 0|2"), "differ in length"),
    (dict(position="1 0|2 3", params={"width": 3}), "but the board has"),
    (dict(params={"width": 5, "height": 4}), "limit of 16 cells"),
    (dict(params={"width": 4, "height": 4}, algorithm="retrograde"), "limit of 12 cells"),
    (dict(heuristic="manhatan"), "manhattan"),
    (dict(game=str(ROOT / "configs/games/chomp.lua")), "needs 'goal'"),
])
def test_bad_input_is_refused(gamesweep, keys, cause):
    config = experiment("puzzle", **{"game": "sliding-tiles", **keys})
    assert cause in gamesweep.run(config, status=2).stderr


def test_a_board_of_the_wrong_parity_needs_no_tables(gamesweep):
    board = "1 2 3 4|5 6 7 8|9 10 11 12|13 14 15 0"
    gamesweep.run(experiment("puzzle", game="sliding-tiles", position=board), "--memory", "64M")
    assert list(gamesweep.table("x/positions").length) == [-1]


@pytest.mark.parametrize("text", [
    'position,length\n"1 0 2|3 4 5|6 7 8",{}',
    'position,length\n"1 0 2|3 4 5|6 7 8",{}.0', "102345678={}", "102|345|678 = {}"
])
def test_a_stated_length_is_checked(gamesweep, text):
    config = experiment("puzzle", game="sliding-tiles", positions={"file": "a.txt"})
    for length, status in [(1, 0), (3, 1)]:
        gamesweep.write(text.format(length), "a.txt")
        gamesweep.run(config, "--force", status=status)
