"""Draw poker, against counting every draw."""

from collections import Counter
from fractions import Fraction
from itertools import combinations

import pytest

from samples import experiment

RANKS = "23456789TJQKA"
PACK = [rank + suit for rank in RANKS for suit in "cdhs"]


def pay(hand):
    ranks = sorted(RANKS.index(card[0]) for card in hand)
    (top, most), (_, next_most) = Counter(ranks).most_common(2)
    flush = len({card[1] for card in hand}) == 1
    straight = most == 1 and (ranks[4] - ranks[0] == 4 or ranks == [0, 1, 2, 3, 12])
    if flush or straight:
        return (800 if ranks[0] == 8 else 50) if flush and straight else 6 if flush else 4
    return {(4, 1): 25, (3, 2): 9, (3, 1): 3, (2, 2): 2, (2, 1): top >= 9}.get((most, next_most), 0)


def test_each_hold_returns_the_mean_of_its_draws(gamesweep):
    hands = ["As Ks Qs Js 9s", "Qh Qd Jh Th 4c", "2c 3c 4d 5s Ah"]
    gamesweep.run(experiment(
        "chance", game="draw-poker", position=hands, algorithm=["expectimax", "backward-induction"]
    ))
    holds = gamesweep.table("x/holds")
    assert len(holds) == 3 * 32
    for row in holds[holds.hold.str.count(" ") >= 2].itertuples():
        kept = row.hold.split()
        rest = [card for card in PACK if card not in row.position.split()]
        pays = [pay([*kept, *drawn]) for drawn in combinations(rest, 5 - len(kept))]
        assert row.value == pytest.approx(sum(pays) / len(pays), rel=1e-12)
    best = gamesweep.table("x/summary").set_index("position").loc[hands[0]].iloc[0]
    assert best.hold == "As Ks Qs Js"
    assert Fraction(best.exact) == Fraction(800 + 7 * 6 + 12 + 12, 47)


def test_standing_pat_returns_what_the_counts_of_poker_hands_give(gamesweep):
    gamesweep.run(experiment("chance", game="draw-poker"))
    counts = {800: 4, 50: 36, 25: 624, 9: 3744, 6: 5108, 4: 10200, 3: 54912, 2: 123552, 1: 337920}
    dealt = sum(paid * count for paid, count in counts.items()) / 2598960
    strategies = gamesweep.table("x/strategies").set_index("strategy")
    assert strategies.value["stand-pat"] == pytest.approx(dealt)
    assert strategies.value["draw-five"] == pytest.approx(dealt)
    assert (strategies.cost > 0).all()
    endings = gamesweep.table("x/hands")
    assert endings.probability.sum() == pytest.approx(1)
    assert endings.value.sum() == pytest.approx(0.99543904)


@pytest.mark.parametrize("keys", [
    dict(position="As As Ks Qs Js"), dict(position="As Ks"), dict(params={"pays": "1 2 3"}),
    dict(params={"pays": "9/-6"}), dict(params={"pays": "1,000 50 25 9 6 4 3 2"}),
])
def test_bad_hands_and_pay_tables_are_refused(gamesweep, keys):
    error = gamesweep.run(experiment("chance", game="draw-poker", **keys), status=2).stderr
    assert "a.toml:5" in error


@pytest.mark.parametrize("pays", [
    "1,000 50 25 9 6 4 3 2 1", "1000,50,25,9,6,4,3,2,1", "1000-50-25-9-6-4-3-2-1"
])
@pytest.mark.parametrize("space", [" ", "\xa0"])
def test_hands_and_pays_as_people_write_them(gamesweep, pays, space):
    gamesweep.write("hand\n" + space.join(f"{rank}♠\ufe0f" for rank in "AKQJT"), "a.csv")
    gamesweep.run(
        experiment("chance", game="draw-poker", params={"pays": pays}, positions={"file": "a.csv"})
    )
    assert list(gamesweep.table("x/summary").value) == [1000]
