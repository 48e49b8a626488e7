"""What the figures plot, against figures worked out in other ways."""

import numpy
import pytest

import gamesweep as package
from gamesweep import _charts, _drawing
from gamesweep._kinds import census, solve, sums, tournament
from samples import EVERY_KIND, SMALL_POOL, experiment, small_sweep

TIC_TAC_TOE = {"game": "mnk", "params": {"width": 3, "height": 3, "k": 3}}


def drawn(gamesweep, draw):
    return next(draw(package.load(gamesweep.result), "x"))


def greatest_and_mean(gamesweep):
    return [each.figure.axes for each in sums.cost_curves(package.load(gamesweep.result), "x")]


def panels(gamesweep, draw):
    return drawn(gamesweep, draw).figure.axes


def curves(axes):
    return [dict(line.get_xydata().tolist()) for line in axes.lines]


def legend(axes):
    """Panels with the same series share the last one's."""
    own = axes.get_legend() or axes.figure.axes[-1].get_legend()
    return [text.get_text() for text in own.get_texts()]


def series(all_axes):
    return {
        name.replace("\n", " "): curve
        for axes in all_axes for name, curve in zip(legend(axes), curves(axes), strict=True)
    }


def test_costs_are_drawn_as_the_lines_have_them(gamesweep):
    rules = ["hottest", "hottest+local", "hottest+search"]
    gamesweep.run(small_sweep(rule=rules, keep_lines="all"))
    lines = gamesweep.table("x/lines")
    by_rule = [lines[lines.rule == rule] for rule in rules]

    (shares,) = panels(gamesweep, sums.tie_break_shares)
    savings = [by_rule[0].cost.sum() - own.cost.sum() for own in by_rule]
    assert [bar.get_width() for bar in shares.patches] == pytest.approx(
        [100 * saving / savings[-1] for saving in savings]
    )
    assert [name.get_text() for name in shares.get_yticklabels()] == rules

    spreads = panels(gamesweep, sums.cost_spread)
    assert [(axes.get_title(), curves(axes)) for axes in spreads] == [
        (rule, [own.cost.value_counts().to_dict()]) for rule, own in zip(rules, by_rule)
    ]

    (greatest,), (mean,) = greatest_and_mean(gamesweep)
    costs = [own.groupby("parts").cost for own in by_rule]
    assert curves(greatest) == [each.max().to_dict() for each in costs]
    assert curves(mean) == [pytest.approx(each.mean().to_dict()) for each in costs]
    assert legend(mean) == rules


def test_a_size_with_unsolved_boards_is_left_out(gamesweep):
    pool = '[pools]\np = { generate = "gaps", depth = 2, gaps = "1..50", fresh = true }\n'
    keys = dict(pool="p", parts=[1, 2, 14], samples=12, node_budget=300)
    gamesweep.run(pool + experiment("sums", rule=["hottest", "hottest+search"], **keys))
    assert set(gamesweep.table("x/unsolved").parts) == {14}
    assert gamesweep.table("x/overall").share.isna().all()
    (greatest,) = panels(gamesweep, sums.cost_curves)
    assert [list(curve) for curve in curves(greatest)] == [[1, 2], [1, 2]]


def test_a_thermographs_walls_meet_at_the_mean_and_temperature(gamesweep):
    gamesweep.run('[pools]\np = ["{3|{2|0}}"]\n' + experiment("sums", pool="p", parts=1))
    (axes,) = panels(gamesweep, sums.thermographs)
    assert [line.get_xydata()[:-1].tolist() for line in axes.lines] == [
        [[3, 0], [2, 1]], [[2, 0], [2, 1]],
    ]
    assert axes.xaxis_inverted()


def test_nodes_are_drawn_against_depth(gamesweep):
    params = {"branching": 2, "depth": "1..3", "order": "best"}
    gamesweep.run(experiment("solve", game="uniform-tree", params=params, algorithm="minimax"))
    (axes,) = panels(gamesweep, solve.nodes_against_depth)
    assert curves(axes) == [{1: 3, 2: 7, 3: 15}]


def test_a_retrograde_table_is_drawn_by_outcome(gamesweep):
    gamesweep.run(experiment("solve", **TIC_TAC_TOE, algorithm="retrograde"))
    (axes,) = panels(gamesweep, solve.retrograde_depths)
    totals = [sum(bar.get_height() for bar in bars) for bars in axes.containers]
    assert dict(zip(legend(axes), totals)) == {"won": 2836, "lost": 1574}


def test_a_written_tree_is_drawn_with_what_was_pruned(gamesweep):
    gamesweep.run(experiment("solve", game="tree", position="[[3, 12, 8], [2 +4 6],]"))
    (axes,) = panels(gamesweep, solve.pruning)
    faint = [text.get_text() for text in axes.texts if text.get_color() != "#000000"]
    crosses = [line for line in axes.lines if line.get_marker() == "x"]
    assert faint == ["4", "6"] and len(crosses) == 2 and axes.get_title().endswith("Max gets 3")


def test_a_census_is_drawn_by_ply(gamesweep):
    gamesweep.run(experiment("census", **TIC_TAC_TOE, depth=3))
    (axes,) = panels(gamesweep, census.tree_growth)
    assert dict(zip(legend(axes), curves(axes))) == {
        "paths": {0: 1, 1: 9, 2: 72, 3: 504}, "positions": {0: 1, 1: 9, 2: 72, 3: 252},
    }


def solve_tic_tac_toe(gamesweep, **keys):
    gamesweep.run(experiment("solve", **TIC_TAC_TOE, positions="reachable", table=1024, **keys))
    return gamesweep.table("x/positions")


def test_nodes_are_compared_on_the_positions_that_every_algorithm_solved(gamesweep):
    algorithms = ["minimax", "alpha-beta"]
    table = solve_tic_tac_toe(gamesweep, algorithm=algorithms, node_budget=60)
    given_up = set(table.position[table.status == "budget"])
    assert given_up & set(table.query("status == 'solved' and distance >= 0").position)
    shared = table[~table.position.isin(given_up)]
    decided = shared[shared.distance >= 0]

    drawing = drawn(gamesweep, solve.nodes_against_depth)
    assert series(drawing.figure.axes) == {
        each: decided[decided.algorithm == each].groupby("distance").nodes.mean().to_dict()
        for each in algorithms
    }
    assert f"{len(given_up):,} of 5,478 positions" in drawing.caption
    assert f"as draws do: {(len(shared) - len(decided)) // 2:,}" in drawing.caption


def test_a_search_for_the_outcome_is_drawn_at_its_positions_distance(gamesweep):
    table = solve_tic_tac_toe(gamesweep, goal=["distance", "outcome"])
    distances = table.query("goal == 'distance' and distance >= 0").set_index("position").distance
    nodes = table.query("goal == 'outcome'").set_index("position").nodes[distances.index]
    found = series(panels(gamesweep, solve.nodes_against_depth))
    assert found["alpha-beta, outcome"] == nodes.groupby(distances).mean().to_dict()


def test_an_algorithm_that_solved_nothing_is_named(gamesweep):
    params = {"branching": 4, "depth": "4..5", "order": "best"}
    keys = dict(game="uniform-tree", params=params, algorithm=["minimax", "alpha-beta"])
    gamesweep.run(experiment("solve", **keys, node_budget=300))
    drawing = drawn(gamesweep, solve.nodes_against_depth)
    assert list(series(drawing.figure.axes)) == ["alpha-beta"]
    assert "having solved none: minimax." in drawing.caption

    gamesweep.run(experiment("solve", **keys, node_budget=2), "--force")
    page = package.report(gamesweep.result).read_text(encoding="utf-8")
    assert "having solved none: minimax; alpha-beta." in page and "<figure>" not in page


def test_every_series_of_nodes_is_drawn_beside_its_rival_and_to_one_scale(gamesweep):
    params = {"branching": "2..7", "depth": "1..3", "order": "best"}
    algorithms = ["minimax", "alpha-beta"]
    gamesweep.run(experiment("solve", game="uniform-tree", params=params, algorithm=algorithms))
    first, second = panels(gamesweep, solve.nodes_against_depth)
    assert series([first, second]) == {
        f"{algorithm}, branching {branching}": dict(zip(rows.depth, rows.nodes))
        for (algorithm, branching), rows
        in gamesweep.table("x/positions").groupby(["algorithm", "branching"])
    }
    assert legend(second)[:2] == ["minimax, branching 6", "alpha-beta, branching 6"]
    assert first.get_ylim() == second.get_ylim()


def test_every_series_of_a_census_is_drawn(gamesweep):
    params = {"width": "2..7", "height": 4}
    gamesweep.run(experiment("census", game="connect-four", params=params, depth=2))
    found = series(panels(gamesweep, census.tree_growth))
    assert found == {
        f"{measure}, width {width}": {0: 1, 1: width, 2: width ** 2}
        for width in range(2, 8) for measure in ("paths", "positions")
    }


def test_every_rules_costs_are_drawn(gamesweep):
    rules = [
        strategy + tie_break for strategy in ("hottest", "coolest", "sentestrat", "thermostrat")
        for tie_break in ("", "+local", "+deny", "+search")
    ]
    gamesweep.run(small_sweep(rule=rules))
    summary = gamesweep.table("x/summary").set_index(["rule", "parts"])
    means = summary.total_cost / summary.lines
    assert series(greatest_and_mean(gamesweep)[1]) == {
        rule: means[rule].to_dict() for rule in rules
    }
    assert [
        axes.get_title().replace("\n", "") for axes in panels(gamesweep, sums.cost_spread)
    ] == rules


def test_no_curve_of_costs_mixes_pools_or_numbers_of_parts(gamesweep):
    pools = SMALL_POOL + 'large = ["+-2", "+-50", "{90|{70|0}}"]\n'
    gamesweep.run(pools + experiment(
        "sums", pool=["small", "large"], parts="2..3", rule="coolest", group_by="t1"
    ))
    costs = gamesweep.table("x/costs")
    drawing = drawn(gamesweep, sums.cost_curves)
    assert "together" not in drawing.caption
    assert {axes.get_title(): curves(axes) for axes in drawing.figure.axes} == {
        pool: [own.groupby("t1").cost.max().to_dict() for _, own in rows.groupby("parts")]
        for pool, rows in costs.groupby("pool")
    }
    spread = drawn(gamesweep, sums.cost_spread)
    assert "taken together over: parts." in spread.caption
    assert {axes.get_title(): curves(axes) for axes in spread.figure.axes} == {
        f"{pool}, coolest": [rows.groupby("cost").lines.sum().to_dict()]
        for pool, rows in costs.groupby("pool")
    }


def test_captions_count_what_is_left_out(gamesweep, monkeypatch):
    gamesweep.run(experiment("solve", **TIC_TAC_TOE, algorithm="retrograde"))
    assert "as draws do: 1,068" in drawn(gamesweep, solve.retrograde_depths).caption

    switches = [f"+-{size}" for size in range(1, 251)]
    gamesweep.run(f"[pools]\np = {switches}\n" + experiment("sums", pool="p", parts=1), "--force")
    assert "first 24 of 250 parts" in drawn(gamesweep, sums.thermographs).caption

    params = {"width": "2..7", "height": 4}
    gamesweep.run(experiment("census", game="connect-four", params=params, depth=2), "--force")
    monkeypatch.setattr(_charts, "MOST_PANELS", 1)
    assert "first 8 of 12 series" in drawn(gamesweep, census.tree_growth).caption


@pytest.mark.parametrize("length", [70, 500])
def test_long_names_stay_distinct(length):
    assert len(set(_drawing.labels(["x" * length + end for end in "ab"], 30))) == 2


def bars(axes):
    return [segment.tolist() for each in axes.collections for segment in each.get_segments()]


@pytest.mark.parametrize("kind, draw, table, mean", [
    ("sums", sums.mean_costs, "means", "mean_cost"),
    ("tournament", tournament.standings, "standings", "mean_margin"),
])
def test_means_are_drawn_with_their_intervals(gamesweep, kind, draw, table, mean):
    rules = ["hottest", "coolest"]
    pools = SMALL_POOL + 'other = { generate = "gaps", depth = 2, gaps = "1..9", fresh = true }\n'
    keys = dict(pool=["small", "other"], rule=rules, samples=20, confidence=0.9)
    gamesweep.run(pools + experiment(kind, parts=[3, 4, 6], **keys))
    drawing = drawn(gamesweep, draw)
    assert "90% intervals" in drawing.caption
    by_pool = gamesweep.table(f"x/{table}").groupby("pool", sort=False)
    for axes, (pool, rows) in zip(drawing.figure.axes, by_pool, strict=True):
        rows = rows.sort_values("rule", ascending=False, kind="stable")
        assert (axes.get_title(), legend(axes)) == (pool, rules)
        points = [(round(x), y) for curve in curves(axes) for x, y in curve.items()]
        assert points == list(zip(rows.parts, rows[mean]))
        ends = rows[[f"{mean}_low", f"{mean}_high"]].values.tolist()
        assert [[low[1], high[1]] for low, high in bars(axes)] == ends

    gamesweep.run(pools + experiment(kind, parts=4, **keys), "--force")
    rows = gamesweep.table(f"x/{table}")[:2]
    assert bars(panels(gamesweep, draw)[0]) == [
        [[low, place], [high, place]]
        for place, (low, high) in enumerate(zip(rows[f"{mean}_low"], rows[f"{mean}_high"]))
    ]


def test_the_matrix_has_a_row_for_each_rule(gamesweep):
    rules, opponents = ["hottest", "coolest"], ["optimal", "coolest", "hottest"]
    gamesweep.run(experiment("tournament", boards="{6|0} + {1|0}", rule=rules, opponent=opponents))
    (axes,) = panels(gamesweep, tournament.matrix)
    assert axes.images[0].get_array().tolist() == [[0, 2.5, 0], [-2.5, 0, -2.5]]
    assert [text.get_text() for text in axes.texts] == ["0", "+2.5", "0", "-2.5", "0", "-2.5"]
    assert [name.get_text() for name in axes.get_xticklabels()] == opponents


def widths(axes):
    return [bar.get_width() for bar in axes.patches]


def plotted(gamesweep, kind, **keys):
    gamesweep.run(experiment(kind, **keys), "--force")
    return package.load(gamesweep.result).plot("x")


def test_the_other_kinds_draw_known_figures(gamesweep):
    (axes,) = plotted(gamesweep, "recurrence", n=[5, 10], algorithm="recursion")["calls"].axes
    assert curves(axes) == [{5: 15, 10: 177}]  # 2 F(n + 1) - 1

    (axes,) = plotted(gamesweep, "mastermind")["guesses"].axes
    knuth = {1: 1, 2: 6, 3: 62, 4: 533, 5: 694}
    assert curves(axes) == [pytest.approx({key: each / 12.96 for key, each in knuth.items()})]

    params = {"p": [0.25, 0.5], "length": 3}
    (axes,) = plotted(gamesweep, "chance", game="world-series", params=params)["values"].axes
    assert curves(axes) == [{0.25: 5 / 32, 0.5: 0.5}]

    figures = plotted(gamesweep, "temperatures", game="domineering", width=2, height=2)
    assert curves(figures["sizes"].axes[0])[0][4] == 1  # The square is +-1.
    assert sum(curves(figures["temperatures"].axes[0])[0].values()) == 16

    (axes,) = plotted(gamesweep, "hunt", bounds="t2", samples=500)["ratios"].axes
    assert widths(axes) == list(gamesweep.table("x/summary").max_ratio)

    figures = plotted(gamesweep, "strategy", game="divisor-increment", params={"target": "10..40"})
    summary = gamesweep.table("x/summary")
    assert widths(figures["kept"].axes[0]) == list(100 * summary.kept / summary.winnable)

    figures = plotted(gamesweep, "lookahead", **TIC_TAC_TOE, depth=[1, 2], algorithm="minimax")
    assert curves(figures["nodes"].axes[0]) == [{1: 10, 2: 82}]

    (axes,) = plotted(gamesweep, "census", **TIC_TAC_TOE, playouts=50)["playouts"].axes
    assert curves(axes)[0][2] == pytest.approx(numpy.log10(72)) and bars(axes)


def test_pools_that_are_taken_together_are_named_in_the_figure_and_also_drawn_apart(gamesweep):
    pools = SMALL_POOL + 'other = ["+-2", "{4|{4|0}}", "{{6|2}|2}", "{4|0}"]\n'
    rules = ["hottest", "hottest+deny", "hottest+search"]
    gamesweep.run(pools + experiment("sums", pool=["small", "other"], parts="3..4", rule=rules))
    figures = package.load(gamesweep.result).plot()
    assert "together over: pool" in " ".join(text.get_text() for text in figures["shares"].texts)
    recovered = gamesweep.table("x/recovered").query("pool != 'all' and recoverable > 0")
    assert {axes.get_title(): widths(axes) for axes in figures["shares-by-pool"].axes} == {
        pool: list(100 * rows.share) for pool, rows in recovered.groupby("pool")
    }


def test_every_experiment_has_figures_for_a_paper(gamesweep):
    results = package.run(EVERY_KIND, gamesweep.result)
    for keys in results.config["experiment"]:
        figures = results.plot(keys["name"])
        assert figures and {figure.get_figwidth() for figure in figures} <= {3.4, 7.0}
        for axes in (axes for figure in figures for axes in figure.axes if axes.get_legend()):
            assert len({line.get_marker() for line in axes.lines}) == len(axes.lines)
    starts = [path.read_bytes()[:4] for path in figures.save(gamesweep.folder)[:3]]
    assert starts == [b"<?xm", b"\x89PNG", b"%PDF"]
    with pytest.raises(package.InputError, match="no experiment 'none'"):
        results.plot("none")
