"""kind = "retro", as users ask it. The unit tests check it against forward moves."""

import pytest

from samples import experiment


def moves_before(gamesweep, position, **keys):
    gamesweep.run(experiment("retro", game="chess", position=position, **keys), "--force")
    return gamesweep.table("x/histories")


def test_a_check_that_only_one_move_can_have_given(gamesweep):
    assert "e1g1" in set(moves_before(gamesweep, "5k2/8/8/8/8/8/8/5RK1 b - -").moves)
    assert set(moves_before(gamesweep, "4k3/8/8/8/3pP3/8/8/4K3 b - e3").moves) == {"e2e4"}
    promoted = moves_before(gamesweep, "k6Q/pp6/8/8/8/8/8/4K3 b - -")
    assert {"h7h8q", "g7h8q", "h1h8"} <= set(promoted.moves) and "g8h8" not in set(
        promoted.moves[~promoted.earlier.str.contains("Q[qrbn]")]
    )


def test_the_start_has_no_history_but_for_the_knights(gamesweep):
    start = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -"
    assert set(moves_before(gamesweep, start).moves) == {"a6b8", "c6b8", "f6g8", "h6g8"}


def test_a_limit_is_never_silent(gamesweep):
    assert len(moves_before(gamesweep, "4k3/8/8/8/8/8/8/4K3 w - -", plies=3, limit=10)) == 10
    assert not gamesweep.table("x/summary").complete[0]


@pytest.mark.parametrize("keys", [
    dict(position="8/8/8/8/8/8/8/8"), dict(position="kK6/8/8/8/8/8/8/8 w - -"),
    dict(position="8/8/8/8/8/8/8/k7", missing="Q"),
])
def test_an_impossible_diagram_is_refused(gamesweep, keys):
    error = gamesweep.run(experiment("retro", game="chess", **keys), status=2).stderr
    assert "a.toml:5" in error and "is not a position of chess" in error


def test_an_en_passant_square_tells_the_last_move_though_no_pawn_can_capture(gamesweep):
    after = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq e3 ? ?"
    assert list(moves_before(gamesweep, after).moves) == ["e2e4"]
