"""Figures for kind = "sums"."""

from collections.abc import Iterator
from typing import Any

import pandas
from matplotlib.ticker import FuncFormatter, MaxNLocator, NullFormatter

from gamesweep._drawing import (
    MOST_PANELS, MOST_SERIES, Drawing, fraction, groups, label, legend_beside, line_styles, of_many,
    panels, varying,
)
from gamesweep._results import Results


def tie_break_shares(results: Results, name: str) -> Iterator[Drawing]:
    overall = results[f"{name}/overall"]
    if "share" not in overall or overall.share.isna().all():
        return
    shown = overall[:24]
    figure, axes = panels(1)
    figure.set_figheight(1.0 + 0.32 * len(shown))
    bars = axes.barh(range(len(shown)), shown.share * 100, color="0.6", edgecolor="black")
    axes.bar_label(bars, [f"{share:.0%}" for share in shown.share], padding=3)
    axes.set_yticks(range(len(shown)), [label(rule, 44) for rule in shown.rule])
    axes.invert_yaxis()
    axes.axvline(0, color="black", linewidth=0.8)
    axes.use_sticky_edges = False
    axes.margins(x=0.12, y=0.02)
    axes.set(xlabel="share of the searched tie-break's saving (%)", ylabel="rule")
    caption = f"What each rule recovers of hottest-first's cost, over {overall.lines[0]:,} lines."
    yield Drawing("shares", caption + of_many(len(shown), len(overall), "rules"), figure)


def cost_spread(results: Results, name: str) -> Iterator[Drawing]:
    by_rule = groups(results[f"{name}/costs"], ["rule"])
    figure, *all_axes = panels(min(len(by_rule), MOST_PANELS), 4 if len(by_rule) > 6 else 3)
    shown = [(rule, rows.groupby("cost").lines.sum()) for rule, rows in by_rule[:MOST_PANELS]]
    widest = max(spread.index.max() for _, spread in shown) or 1
    tallest = max(spread.max() for _, spread in shown)
    for axes, (rule, spread) in zip(all_axes, shown):
        axes.vlines(spread.index, 0.5, spread, color="0.5")
        axes.plot(spread.index, spread, "o", color="black", markersize=3.5)
        axes.set(title=label(rule), xlabel="cost", ylabel="lines", yscale="log")
        axes.set(xlim=(-0.05 * widest, 1.05 * widest), ylim=(0.5, max(2 * tallest, 12)))
        axes.yaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:,.0f}"))
        axes.yaxis.set_minor_formatter(NullFormatter())
    caption = "The spread of each rule's costs, on a log scale."
    yield Drawing("costs", caption + of_many(len(shown), len(by_rule), "rules"), figure)


def _worst_and_mean(rows: pandas.DataFrame, across: str) -> dict[str, Any]:
    def by_value(column: pandas.Series) -> Any:
        return column.groupby(rows[across])

    mean = by_value(rows.cost * rows.lines).sum() / by_value(rows.lines).sum()
    return {"greatest cost": by_value(rows.cost).max(), "mean cost": mean}


def cost_curves(results: Results, name: str) -> Iterator[Drawing]:
    """Against each parameter and `group_by` key that varies, or else against the parts."""
    costs = results[f"{name}/costs"]
    keys = [column for column in costs if column not in ("pool", "parts", "rule", "cost", "lines")]
    by_rule = groups(costs, ["rule"])
    for across in varying(costs, keys) or varying(costs, ["parts"]):
        figure, *all_axes = panels(2, size=(4.9, 3.4))
        for axes, measure in zip(all_axes, ["greatest cost", "mean cost"]):
            curves = [_worst_and_mean(rows, across)[measure] for _, rows in by_rule[:MOST_SERIES]]
            lines = [axes.plot(curve, **style)[0] for curve, style in zip(curves, line_styles())]
            axes.set(xlabel=across, ylabel=measure)
            axes.set_ylim(bottom=0)
            axes.xaxis.set_major_locator(MaxNLocator(6, integer=costs[across].dtype.kind == "i"))
        legend_beside(all_axes[-1], lines, [label(rule, 26) for rule, _ in by_rule[:MOST_SERIES]])
        caption = f"Cost against {across}, over both movers."
        caption += of_many(MOST_SERIES, len(by_rule), "rules")
        yield Drawing(f"curve-{across}", caption, figure)


def thermographs(results: Results, name: str) -> Iterator[Drawing]:
    if f"{name}/thermographs" not in results or not results.rows(f"{name}/thermographs"):
        return
    games = groups(results[f"{name}/thermographs"].drop_duplicates(["game", "tax"]), ["game"])
    figure, *all_axes = panels(min(len(games), MOST_PANELS), 4, (2.45, 2.1))
    top = 1.25 * max(corners.tax.max() for _, corners in games[:MOST_PANELS]) or 1
    widths = [(each.left_wall - each.right_wall).max() for _, each in games[:MOST_PANELS]]
    reach = 0.6 * max(widths) or 1
    for axes, (game, corners) in zip(all_axes, games):
        for wall in (corners.left_wall, corners.right_wall):
            axes.plot([*wall, wall.iloc[-1]], [*corners.tax, top], color="black")
        left, right = corners.left_wall.iloc[0], corners.right_wall.iloc[0]
        stops = sorted({left, right}, reverse=True)
        axes.set_xticks(stops, [fraction(stop) for stop in stops])
        if len(stops) == 2:  # Close stops would overprint each other.
            for mark, side in zip(axes.get_xticklabels(), ["right", "left"]):
                mark.set_horizontalalignment(side)
        axes.set(title=label(game, 24), xlabel="value", ylabel="temperature", ylim=(0, top))
        axes.set_xlim((left + right) / 2 + reach, (left + right) / 2 - reach)
    caption = "Thermographs of the parts, to one scale. Value rises to the left."
    yield Drawing("thermographs", caption + of_many(MOST_PANELS, len(games), "parts"), figure)


FIGURES = [tie_break_shares, cost_spread, cost_curves, thermographs]
