"""Operators, as commands, pools, columns and rules meet them."""

import json
from functools import cache
from itertools import combinations_with_replacement

import pytest

from gamesweep import Game
from samples import DATA, experiment, toml

ROWS = [line.split("\t") for line in (DATA / "operators.tsv").read_text("utf-8").splitlines()[2:]]
SMALL = ["*", "*2", "^", "v", "^*", "{^^|vv}", "{0|vv}", "{1|0}", "-1/2", "Tiny(1)"]


@pytest.mark.parametrize("text, expected", ROWS)
def test_each_of_cgsuites_values(gamesweep, text, expected):
    if expected == "refused":
        assert "column" in gamesweep("eval", text, status=2).stderr
    else:
        assert gamesweep("compare", text, expected).stdout == "=\n"


@pytest.mark.parametrize("first, relation, second", [
    ("^", ">", "0"), ("-1", "<", "v"), ("^", "||", "*"), ("1:-1", "=", "1/2"), ("*:1", "=", "^*"),
    ("*2:*3", "=", "*5"), ("1+1:-1", "=", "3/2"), ("-1:1:1", "=", "-1/4"), ("1.v", "=", "1v"),
    ("{3|1}.Mean + {3|1}.Temperature", "=", "{3|1}.LeftStop"), ("0.5.Heat(1)", "=", "1/2"),
    ("Domineering(2,2).Cool(1/2).RightStop", "=", "-1/2"), ("3.Freeze", "=", "3"),
])
def test_compare(gamesweep, first, relation, second):
    assert gamesweep("compare", first, second).stdout == relation + "\n"


@pytest.mark.parametrize("text, cause", [
    ("{1|0}.Col(1)", "Cool"), ("{1|0}.Heat", "takes 1 argument"), ("{1|0}.Cool(*)", "by a number"),
    ("+-1.Heat(1)", "ambiguous"), ("omega", "transfinite"), ("*2.MisereCanonicalForm", "misère"),
    ("1:", "expected a game"), ("1:100000", "too deep"),
])
def test_bad_operators_are_refused(gamesweep, text, cause):
    assert cause in gamesweep("eval", text, status=2).stderr


def test_eval_gives_the_facts(gamesweep):
    up, hot = (json.loads(gamesweep("eval", game, "--format=json").stdout) for game in ("^", "2|*"))
    assert (up["birthday"], up["atomic_weight"], up["reduced_form"]) == ("2", "1", "0")
    assert (up["incentives"], up["left_incentives"], up["right_incentives"]) == ("^*", "v", "^*")
    assert hot["reduced_form"] == "{2|0}" and "atomic_weight" not in hot


def test_pythons_games_have_them():
    hot = Game("{3||2*|1*}")
    assert hot.heat(1) == Game("{4|||3|1||0|-2}") and hot.freeze() == Game("9/4*")
    assert hot.atomic_weight is None and Game("{^3|vv}").atomic_weight == Game("{1|0}")
    assert hot.reduced_form == Game("{3||2|1}") and hot.birthday == 5
    assert Game(6).norton_product("^") == Game("^6") and Game(1).ordinal_sum(-1) == 0.5
    assert Game("7/16").overheat(0, 0) == Game("^[3]") and Game("^").compare("*") == "||"
    assert Game("+-1").incentives == Game("+-1").left_incentives == [Game("{2|0}")]


def members(gamesweep, recipe, status=0, **keys):
    pools = f"[pools]\nall = {toml(SMALL)}\nsome = {toml(dict(pool='all', **recipe))}\n"
    config = pools + experiment("sums", pool="some", parts=1, **keys)
    error = gamesweep.run(config, "--force", status=status).stderr
    return error if status else gamesweep.table("x/members")


@pytest.mark.parametrize("recipe, games", [
    (dict(keep="G.AtomicWeight >= 1"), ["^", "^*"]),
    (dict(keep=["G || 0", "G.Birthday <= 2"], limit=3), ["*", "*2", "^*"]),
    (dict(keep="G > ^<2>"), ["^"]),
    (dict(keep=".AtomicWeight", map=".AtomicWeight", limit=3), ["0", "1", "-1"]),
    (dict(map="G.Cool(1/2)"), ["0", "1/2*", "-1/2"]),
])
def test_pools_are_filtered_and_mapped(gamesweep, recipe, games):
    assert list(map(Game, members(gamesweep, recipe).game)) == list(map(Game, games))


def with_column(formula):
    return '[pools]\np = ["{4|0}", "{6|0}"]\n' + experiment(
        "sums", pool="p", parts=1, columns={"own": formula}
    )


def test_a_tax_may_depend_on_the_game(gamesweep):
    gamesweep.run(with_column("G.Cool(G.Temperature - 3)"))
    assert list(gamesweep.table("x/members").own) == ["", "{6|0}"]


@pytest.mark.parametrize("formula, cause", [
    ("2*G.Temperature", "no products"), ("2G", "no products"), ("G*2", "no products"),
    ("(G.Mean)*2", "no products"), ("G.Cool(-2)", "cannot cool"),
])
def test_a_formula_that_cannot_mean_what_it_says_is_refused(gamesweep, formula, cause):
    assert cause in gamesweep.run(with_column(formula), status=2).stderr


def test_a_map_that_a_member_lacks_is_refused(gamesweep):
    assert "has no value for '{1|0}'" in members(gamesweep, dict(map="G.AtomicWeight"), status=2)


def test_tables_take_more_columns(gamesweep):
    columns = {"weight": "atomic_weight", "born": "birthday", "heated": "G.Heat(1)"}
    tables = [members(gamesweep, {}, columns=columns).rename(columns={"game": "value"})]
    gamesweep.run(
        experiment("temperatures", game="clobber", width=4, height=1, columns=columns)
        + experiment("temperatures", "y", game="domineering", positions="..|..", columns=columns),
        "--force",
    )
    tables += map(gamesweep.table, ["x/values", "x/positions", "y/values", "y/positions"])
    for table in tables:
        assert len(table) > 0
        for row in table.itertuples():
            game = Game(row.value)
            assert (Game(row.weight) if row.weight else None) == game.atomic_weight
            assert (row.born, Game(row.heated)) == (game.birthday, game.heat(1))
    assert "already has" in members(gamesweep, {}, status=2, columns={"mean": "G.Mean"})


def test_outcomes_are_those_of_the_sums_and_of_plain_play(gamesweep):
    def best_options(part, sign):
        tax = part.temperature
        options = part.left_options if sign > 0 else part.right_options
        merits = [
            (sign * each.thermograph().walls(tax)[sign > 0],
             sign * (each.right_stop if sign > 0 else each.left_stop), sign * each.mean)
            for each in options
        ]
        return [each for each, merit in zip(options, merits) if merit == max(merits)]

    @cache
    def hottest_wins(board, sign, turn):
        live = [slot for slot, part in enumerate(board) if not part.is_number]
        if not live:
            score = sign * sum(part.mean for part in board)
            return score > 0 or (score == 0 and turn != sign)
        if turn == sign:
            slot = max(live, key=lambda slot: board[slot].temperature)
            moves = [(slot, option) for option in best_options(board[slot], sign)]
        else:
            moves = [(slot, option) for slot in live for option in (
                board[slot].left_options if turn > 0 else board[slot].right_options
            )]
        return all(hottest_wins((*board[:slot], option, *board[slot + 1:]), sign, -turn)
                   for slot, option in moves)

    gamesweep.run(f"[pools]\np = {toml(SMALL)}\n" + experiment(
        "sums", pool="p", parts=3, outcomes=True, keep_lines="all"
    ))
    lines = gamesweep.table("x/lines")
    boards = list(combinations_with_replacement(map(Game, SMALL), 3))
    assert len(lines) == 2 * len(boards)
    for line in lines.itertuples():
        board, sign = boards[line.Index // 2], 1 if line.mover == "left" else -1
        assert line.winnable == (sum(board).outcome in ("N", line.mover[0].upper())), line
        assert line.won == hottest_wins(board, sign, sign), line
    (counts,) = gamesweep.table("x/outcomes").itertuples()
    lost = lines[lines.winnable > lines.won]
    assert (counts.winnable, counts.thrown_away) == (lines.winnable.sum(), len(lost))
    assert counts.unseen == (lost.cost == 0).sum() > 0
