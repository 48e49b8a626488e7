"""Files in MCGS's format. Each stated result here follows from a known value."""

import pytest

from samples import experiment

FILE = """{version 1.7}
/* One domino, for Black. A comment may speak of '*/',
   and span lines. */
[domineering] .|.  {B win, W loss}
..|.. [switch_game] (1, -1) {B loss, W loss}
[clobber_1xn] XXO [up_star] (-1) {B loss, W loss, winning moves B None}
[clobber] XO|.. [nimber] 1 {W loss}
[dyadic_rational] (1 / 2) 1/2 [integer_game] -1 {B loss, W loss}
[kayles] 27 {N 8, B win}
[impartial domineering] .......... {N 3}
[impartial integer_game] 5 {N 1}
[elephants] X..O {B loss}
[gen_toads] 1,1,1,0:X.O {B win, W win}
[nogo_1xn] .. {B win}
[amazons] X.. {B win, W loss}
[toppling_dominoes] XOX [dyadic_rational] -1/2 {B loss, W loss}
[fission] .|X|. {B win, W loss}
[cannibal_clobber] XX|.. {B win, W loss}
{B loss, W}
"""


def solve(gamesweep, text, status=0, **keys):
    gamesweep.write(text, "a.test")
    config = experiment("solve", game="mcgs", positions={"file": "a.test"}, **keys)
    return gamesweep.run(config, "--force", status=status)


def test_every_game_gives_what_is_stated(gamesweep):
    solve(gamesweep, FILE)
    assert len(gamesweep.table("x/positions")) == 28
    algorithms = ["canonical", "alpha-beta", "retrograde"]
    solve(gamesweep, FILE.replace("27 {N 8", "5 {N 4"), algorithm=algorithms)


@pytest.mark.parametrize("right, wrong", [
    ("N 8", "N 7"), ("X..O {B loss", "X..O {B win"), ("moves B None", "moves B 1-2"),
])
def test_a_wrong_statement_is_a_disagreement(gamesweep, right, wrong):
    solve(gamesweep, FILE.replace(right, wrong), status=1)
    (position,) = gamesweep.table("x/disagreements").position
    assert wrong in position


@pytest.mark.parametrize("text, cause", [
    ("[sheep] (1 0) {B}", "unknown game of MCGS's"), ("[clobber] XO {N 1}", "all impartial"),
    ("[clobber] XQ {B}", "only the symbols"), ("[nogo] X.|. {B}", "differ in length"),
    ("[clobber] XO {B wins}", "not a command"), ("[clobber] XO", "no command"),
    ("[clobber] XO {B", "never closed"), ("XO {B}", "needs a title"),
    ("[gen_toads] 2,3,2,0:X.O {B}", "only with the parameters"), ("[nimber] -1 {B}", "its title"),
])
def test_bad_input_names_its_line_and_cause(gamesweep, text, cause):
    error = solve(gamesweep, "{version 1.7}\n\n" + text, status=2).stderr
    assert "a.test:3" in error and cause in error


def test_statements_do_not_hold_for_misere_play(gamesweep):
    assert "not checked" in solve(gamesweep, "[kayles] 1 {B win}", misere=True).stderr
    assert "no nim values" in solve(gamesweep, "[kayles] 1 {N 1}", 2, misere=True).stderr
