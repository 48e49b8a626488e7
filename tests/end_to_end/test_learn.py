"""kind = "learn", and looking ahead by what it learns."""

import pytest

from samples import experiment

# Take 1 to 3 from one of two heaps. The mover loses when they are equal modulo 4, which a table of
# the two remainders can learn, and a sum of them cannot.
HEAPS = """local function heaps(s) local a, b = s:match("(%d+) (%d+)") return a + 0, b + 0 end
return { start = function() return "60 60" end,
  moves = function(s)
    local a, b = heaps(s)
    local moves = {}
    for take = 1, 3 do
      if a >= take then moves[#moves + 1] = (a - take) .. " " .. b end
      if b >= take then moves[#moves + 1] = a .. " " .. (b - take) end
    end
    return moves
  end,
  features = function(s) local a, b = heaps(s) return FEATURES end }"""


def learn(gamesweep, features, **keys):
    gamesweep.write(HEAPS.replace("FEATURES", features), "a.lua")
    gamesweep.run(experiment("learn", game="a.lua", keep_weights=True, **keys), "--force")
    return gamesweep.table("x/summary").set_index("model")


def test_tables_learn_what_a_sum_cannot(gamesweep):
    summary = learn(gamesweep, "{ a % 4, b % 4 }", samples=1000)
    linear, signature = summary.loc["linear"], summary.loc["signature"]
    assert signature.costly == 0 and linear.share_low > 0.2
    # With no loss in n trials, Clopper and Pearson's upper end is 1 - 0.025^(1/n).
    assert signature.share_high == pytest.approx(1 - 0.025 ** (1 / signature.positions))
    (compared,) = gamesweep.table("x/comparisons").itertuples()
    assert (compared.linear_better, compared.signature_better) == (0, linear.costly)


def test_a_sum_finds_the_weights_of_a_value_that_is_one(gamesweep):
    summary = learn(gamesweep, "{ a % 4 == b % 4 and 1 or 0, a, 7 }", model="linear", samples=2000)
    weights = gamesweep.table("x/weights").set_index("entry").weight
    assert summary.costly["linear"] == 0
    assert list(weights) == pytest.approx([1000, -2000, 0, 0], abs=1.5)


def test_no_position_is_both_trained_on_and_held_out(gamesweep):
    summary = learn(gamesweep, "{ a }", samples=100_000, held_out=100_000, seed=[1, 2])
    assert set(summary.trained + summary.positions) == {61 * 61 - 1}
    assert summary.positions.nunique() == 2
    assert summary.positions.mean() == pytest.approx(61 * 61 / 5, rel=0.1)


def test_lookahead_chooses_as_the_model_does(gamesweep):
    gamesweep.write(HEAPS.replace("FEATURES", "{ a % 4, b % 4 }"), "a.lua")
    gamesweep.run(experiment(
        "lookahead", game="a.lua", position="21 30", scope="table", depth=1, algorithm="minimax",
        evaluation=["none", "linear", "signature"], learned={"position": "60 60", "samples": 900},
    ))
    costly = gamesweep.table("x/summary").set_index("evaluation").costly
    assert costly["signature"] == 0 < min(costly["linear"], costly["none"])


@pytest.mark.parametrize("keys", [
    dict(game="checkers", position="B:WK4:BK11,19"),
    dict(game="connect-four", params={"width": 4, "height": 4}),
    dict(game="kalah", params={"holes": 3, "seeds": 2}),
], ids=lambda keys: keys["game"])
def test_both_models_beat_chance_in_each_game(gamesweep, keys):
    gamesweep.run(experiment("learn", samples=5000, **keys))
    summary = gamesweep.table("x/summary")
    assert len(summary) == 2 and (summary.share_high < summary.random_share).all()


@pytest.mark.parametrize("features, cause", [
    ("a > 30 and { a } or { a, b }", "as many numbers"), ("{}", "at least one"),
    ("{ a / 7 }", "whole number"),
])
def test_bad_features_are_refused(gamesweep, features, cause):
    gamesweep.write(HEAPS.replace("FEATURES", features), "a.lua")
    assert cause in gamesweep.run(experiment("learn", game="a.lua"), status=2).stderr


def test_a_game_needs_features_and_a_table(gamesweep):
    assert "no features" in gamesweep.run(experiment("learn", game="chess"), status=2).stderr
    error = gamesweep.run(experiment("learn", game="checkers"), status=2).stderr
    assert "no retrograde table" in error
