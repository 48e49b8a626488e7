"""Bridge, against libdds."""

from ctypes.util import find_library

import pytest

from samples import experiment
from tools import dds

DEAL = "N:AK.2.. Q3..4. .AK.2. 2..A.3"


@pytest.mark.skipif(not find_library("dds"), reason="Debian's libdds is not installed")
@pytest.mark.parametrize("cards, seeds, algorithms", [
    (3, "1..10", ["partition-search", "alpha-beta", "minimax"]),
    (6, "1..15", ["partition-search", "mtdf"]),
    (9, "1..8", ["partition-search"]),
    (13, 3, ["partition-search"]),
])
def test_random_deals_agree_with_libdds(gamesweep, cards, seeds, algorithms):
    params = dict(trump=dds.STRAINS, leader=list(dds.SEATS), cards=cards, seed=seeds)
    gamesweep.run(experiment("solve", game="bridge", params=params, algorithm=algorithms))
    rows = gamesweep.table("x/positions")
    contracts = gamesweep.table("x/contracts").set_index(["deal", "declarer"])
    assert len(rows) >= 20
    for row, margin in zip(rows.itertuples(), dds.margins(rows)[0]):
        assert row.value == margin, row
        declarer = dds.SEATS[dds.SEATS.index(row.leader) - 1]
        assert contracts.loc[(row.position, declarer), row.trump] == (cards - margin) // 2


def test_a_pbn_file_gives_its_deals(gamesweep):
    other = "E:Q3..4. .AK.2. 2..A.3 AK.2.."
    gamesweep.write(
        f'% PBN 2.1\n[Event "Pairs, final"]\n[Deal "{DEAL}"]\n\n[Board "2"]\n[Deal "{other}"]\n'
        '[Auction "N"]\n1S Pass Pass Pass\n', "deals.pbn",
    )
    gamesweep.run(experiment("solve", game="bridge", positions={"file": "deals.pbn"}))
    rows = gamesweep.table("x/positions")
    assert list(rows.position) == [DEAL, other] and rows.value.nunique() == 1


@pytest.mark.parametrize("deal", ["N:AK... Q... J... T...", "N:A... A... K... Q...", "AK.2.."])
def test_a_bad_deal_is_refused(gamesweep, deal):
    error = gamesweep.run(experiment("solve", game="bridge", position=deal), status=2).stderr
    assert "a.toml:5" in error and "is not a position of bridge" in error


@pytest.mark.parametrize("comment", [
    "{ a note\n# 1 }", "{ odds are 50\n% or so }", "{ open", '  # [Deal "?"] {}', "  % { {}",
])
def test_a_comment_hides_no_deal(gamesweep, comment):
    gamesweep.write(f'[Deal "{DEAL}"]\n{comment}\n[Deal "N:A... K... Q... J..."]\n', "a.pbn")
    config = experiment("solve", game="bridge", positions={"file": "a.pbn"})
    if comment.endswith("}"):
        gamesweep.run(config)
        assert len(gamesweep.table("x/positions")) == 2
    else:
        assert "a.pbn:2" in gamesweep.run(config, status=2).stderr
