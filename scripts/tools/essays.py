"""The hottest-first essays' figures and claims, beside what the stand-in pools give."""

from collections.abc import Callable, Iterator
from fractions import Fraction

import pandas

from gamesweep import Results
from tools.verdicts import DIFFERS, DOES_NOT_GENERALISE, REFUTED, REPRODUCED, Finding

Runs = dict[str, Results]  # By the name of the config.


def cost_figure(what: str, published: str, ours: object) -> Finding:
    """A figure of the essays' own pools, which a stand-in could match only by chance."""
    return Finding(what, published, str(ours), DIFFERS)


def claim(what: str, published: str, ours: object, holds: object) -> Finding:
    return Finding(what, published, str(ours), REPRODUCED if holds else DIFFERS)


def line_count(results: Results, experiment: str) -> Finding:
    row = results[f"{experiment}/expectations"].iloc[0]
    return claim("Lines", f"{int(row.expected):,}", f"{int(row.got):,}", row.held)


def counterexample(runs: Runs, experiment: str, what: str, verdict: str) -> Finding:
    witnesses = runs["essay-counterexamples"][f"{experiment}/witnesses"]
    if witnesses.empty:
        return Finding(what, "yes", "no witness", REPRODUCED)
    row = witnesses.iloc[0]
    board = row.board.replace("|", "\\|")
    witness = f"`{board}`, {row.mover} to move, costs {Fraction(row.cost)}"
    return Finding(what, "yes", "no", verdict, witness)


def bound(results: Results, experiment: str, name: str, rule: str = "hottest") -> pandas.Series:
    table = results[f"{experiment}/bounds"]
    return table[(table.bound == name) & (table.rule == rule)][["exceeded", "met"]].sum()


def holds_here(results: Results, experiment: str, name: str) -> Finding:
    exceeded = bound(results, experiment, name).exceeded
    return claim(f"Lines past {name}, on these pools", "0", exceeded, exceeded == 0)


def essay_1(runs: Runs) -> Iterator[Finding]:
    results = runs["essay-1"]
    yield line_count(results, "rules")
    yield cost_figure("Costly lines", "17", results["rules/overall"].costly_lines[0])
    yield holds_here(results, "rules", "t1")
    reversed_rule = bound(results, "rules", "t1", "coolest").exceeded
    yield cost_figure("Coolest-first's lines past t1", "54", reversed_rule)
    yield counterexample(runs, "past-t1", "Hottest-first never costs more than t1", REFUTED)


def essay_2(runs: Runs) -> Iterator[Finding]:
    results = runs["essay-2"]
    overall, costs = results["spread/overall"].iloc[0], results["spread/costs"]
    yield line_count(results, "spread")
    free = 1 - overall.costly_lines / overall.lines
    yield cost_figure("Lines that cost nothing", "90.8%", f"{free:.1%}")
    yield holds_here(results, "spread", "t1")
    yield cost_figure("Lines that meet t1", "100", bound(results, "spread", "t1").met)
    spread = ", ".join(str(Fraction(cost)) for cost in sorted(set(costs.cost) - {0}))
    yield cost_figure("The costs above 0", "1/2, 1", spread)
    for name, published in [("coolest", "13"), ("2*coolest", "0")]:
        yield cost_figure(f"Lines past {name}", published, bound(results, "spread", name).exceeded)


def essay_3(runs: Runs) -> Iterator[Finding]:
    results = runs["essay-3"]
    crowded = results["cheap-fights/costs"].query("coolest_count >= 3")
    yield line_count(results, "cheap-fights")
    past = bound(results, "cheap-fights", "coolest*coolest_count").exceeded
    yield claim("Lines past coolest*coolest_count", "some", past, past > 0)
    yield cost_figure("Lines with three or more coolest parts", "3,230", f"{crowded.lines.sum():,}")
    yield cost_figure("Those past the coolest", "0", crowded.query("cost > coolest").lines.sum())
    what = "With three or more coolest parts, the cost is at most their temperature"
    yield counterexample(runs, "three-cool-parts", what, DOES_NOT_GENERALISE)


def essay_4(runs: Runs) -> Iterator[Finding]:
    results = runs["essay-4"]
    yield line_count(results, "seven")
    yield holds_here(results, "seven", "t2")
    for name, formula, slope in [("switch", "1 - 2t", 2), ("follow-up", "1 - t", 1)]:
        lines = results[f"{name}/lines"].query("mover == 'right'")
        fitting = sum(lines.cost == 1 - slope * lines.t)
        ours = f"{formula} at {fitting} of {len(lines)} values, on a board found by search"
        yield claim(f"Cost with a cool {name}, t to 1/2", formula, ours, fitting == len(lines))
    eighth = results["follow-up/lines"].query("t == 1/8").cost.max() * 8
    yield claim("Cost over t, at t = 1/8", "7", f"{eighth:g}, on that board", eighth == 7)
    yield counterexample(runs, "past-t2", "The cost is at most t2", DOES_NOT_GENERALISE)


def essay_5(runs: Runs) -> Iterator[Finding]:
    results = runs["essay-5"]
    yield line_count(results, "threat")
    yield holds_here(results, "threat", "t2")
    yield cost_figure("Lines that meet t2", "97", bound(results, "threat", "t2").met)
    for pools, what, published in [
        ("seven", "The same on the earlier pools, and then with search", "636, then 51"),
        ("threat", "The same on the threat pools, and then with search",
         "97, then 0 where the threat is on top"),
    ]:
        met = [bound(results, pools, "t2", rule).met for rule in ("hottest", "hottest+search")]
        yield cost_figure(what, published, f"{met[0]}, then {met[1]}")
    mistakes = results["threat/mistakes"].query("rule == 'hottest'")
    first, second = (mistakes[mistakes.turn == turn].lines.sum() for turn in (1, 2))
    what = "Mistakes on the first turn, and on the second"
    yield claim(what, "about equal", f"{first} and {second}", 2 / 3 <= first / second <= 3 / 2)
    meeting = mistakes.query("cost == t2")
    tied = meeting[meeting.tie].lines.sum() / meeting.lines.sum()
    what = "Lines meeting t2 that went wrong at a tie"
    yield claim(what, "almost all", f"{tied:.1%}", tied > 0.9)


def essay_6(runs: Runs) -> Iterator[Finding]:
    shares = runs["tie-breaks"]["ties/overall"].set_index("rule").share
    yield line_count(runs["tie-breaks"], "ties")
    for rule, published in [
        ("deny", "-28%"), ("follow-up", "21%"), ("local", "50%"), ("local+deny", "32%"),
        ("local+follow-up", "71%"), ("local+follow-up+urgent-deny", "52%"),
    ]:
        share = shares[f"hottest+{rule}"]
        yield cost_figure(f"Share recovered by {rule}", published, f"{share:.0%}")
    local = runs["essay-6"]["threat/overall"].set_index("rule").share["hottest+local"]
    yield cost_figure("Share recovered by local, on the threat pools", "95%", f"{local:.0%}")
    cheap = shares.drop("hottest+search")
    for what, published, ours in [
        ("The best tie-break without search", "hottest+local+follow-up", cheap.idxmax()),
        ("The worst, behind board order", "hottest+deny", cheap.idxmin()),
    ]:
        yield claim(what, published, ours, ours == published)
    mistakes = pandas.concat(runs["essay-6"][f"{pools}/mistakes"] for pools in ("seven", "threat"))
    left = mistakes.query("rule == 'hottest+local+follow-up'")
    opening = left[left.turn == 1].lines.sum() / left.lines.sum()
    what = "Mistakes of local+follow-up on the opening move"
    yield claim(what, "most", f"{opening:.0%}", opening > 0.5)


ESSAYS: dict[str, Callable[[Runs], Iterator[Finding]]] = {
    "1. A rule that is never right and cannot be far wrong": essay_1,
    "2. The bound names the hottest part and the cost does not": essay_2,
    "3. The cheap fights make the rule cheaper": essay_3,
    "4. The cheapest fight is not the yardstick": essay_4,
    "5. The price of a tie": essay_5,
    "6. Answer where the opponent played": essay_6,
}
