"""Figures for the kinds that play games."""

from collections.abc import Iterator, Sequence

import numpy
import pandas
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullFormatter

from gamesweep._drawing import (
    MOST_PANELS, MOST_SERIES, Drawing, groups, label, legend_beside, line_styles, of_many, panels,
    varying,
)
from gamesweep._results import Results

SWITCHES = ["goal", "table", "ordering", "game_bounds", "null_window", "symmetry", "window"]


def _columns_before(table: pandas.DataFrame, column: str) -> list[str]:
    return list(table.columns[:table.columns.get_loc(column)])


def _log_curves(curves: Sequence[tuple[str, pandas.Series]], across: str, up: str) -> Figure:
    figure, axes = panels(1)
    figure.set_figwidth(9)
    shown = curves[:MOST_SERIES]
    lines = [axes.plot(curve, **style)[0] for (_, curve), style in zip(shown, line_styles())]
    axes.set(xlabel=across, ylabel=f"{up} (log scale)", yscale="log")
    low, high = axes.get_ylim()
    axes.set_ylim(10 ** numpy.floor(numpy.log10(max(low, 1))) * 0.8, max(high, 10 * low))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axes.yaxis.set_major_locator(LogLocator(numticks=9))
    axes.yaxis.set_major_formatter(FuncFormatter(
        lambda value, _: f"{value:,.0f}" if high < 1e8 else f"1e{numpy.log10(value):.0f}"
    ))
    axes.yaxis.set_minor_formatter(NullFormatter())
    legend_beside(axes, lines, [label(name, 40) for name, _ in shown])
    return figure


def nodes_against_depth(results: Results, name: str) -> Iterator[Drawing]:
    """Depth is a parameter of that name, the parts of a sum, or else the positions' distance."""
    table = results[f"{name}/positions"].query("status == 'solved'")
    params = _columns_before(table, "position")
    sizes = [column for column in params if table[column].dtype.kind == "i" and column != "seed"]
    named = varying(table, [column for column in ("depth", "parts") if column in table])
    decided = table[table.distance >= 0]
    if not named and not varying(table, sizes) and decided.distance.nunique() > 1:
        table, named = decided, ["distance"]
    if not named + varying(table, sizes):
        return
    across = (named or [max(sizes, key=lambda column: int(table[column].nunique()))])[0]
    swept = [each for each in SWITCHES if table.groupby("algorithm")[each].nunique().max() > 1]
    others = varying(table, [each for each in params if each not in (across, "seed")])
    series = groups(table, ["algorithm", *others, *swept])
    curves = [(each, rows.groupby(across).nodes.mean()) for each, rows in series]
    caption = f"Mean nodes against {across}, over the positions solved within any node budget."
    caption += of_many(MOST_SERIES, len(curves), "series")
    yield Drawing("nodes", caption, _log_curves(curves, across, "nodes"))


def retrograde_depths(results: Results, name: str) -> Iterator[Drawing]:
    if f"{name}/distances" not in results or results.rows(f"{name}/distances") > 2_000_000:
        return
    table = results[f"{name}/distances"]
    decided = table[table.distance >= 0]
    table, across = (decided, "distance") if len(decided) else (table, "value")
    keys = varying(table, _columns_before(table, "root"))
    if any(rows.root.nunique() > 1 for _, rows in groups(table, keys)):
        keys.append("root")
    tables = sorted(groups(table, keys), key=lambda each: -int(each[1].positions.sum()))
    figure, *all_axes = panels(min(len(tables), MOST_PANELS // 2), 2, (4.9, 2.8))
    for axes, (title, rows) in zip(all_axes, tables):
        values = numpy.unique(rows[across])
        step = numpy.diff(values).min() if len(values) > 1 else 1
        count = min(80, round((values[-1] - values[0]) / step) + 1)
        parts = [rows[rows.value > 0], rows[rows.value == 0], rows[rows.value < 0]]
        looks = [("won", "0.25"), ("drawn", "0.65"), ("lost", "white")]
        kept = [(part, *look) for part, look in zip(parts, looks) if len(part)]
        axes.hist(
            [part[across] for part, _, _ in kept],
            numpy.linspace(values[0] - step / 2, values[-1] + step / 2, count + 1),
            weights=[part.positions for part, _, _ in kept], stacked=True,
            label=[outcome for _, outcome, _ in kept], color=[shade for _, _, shade in kept],
            edgecolor="black", linewidth=0.5,
        )
        unit = " (plies)" if across == "distance" else ""
        axes.set(title=label(title, 56), xlabel=across + unit, ylabel="positions")
        axes.xaxis.set_major_locator(MaxNLocator(8, integer=True, min_n_ticks=1))
        axes.yaxis.set_major_locator(MaxNLocator(5, integer=True))
        axes.yaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:,.0f}"))
        axes.legend(loc="upper left", bbox_to_anchor=(1, 1))
    caption = f"Retrograde tables by {across}, for the side to move."
    if len(tables) > len(all_axes):
        caption += f" The largest {len(all_axes)} of {len(tables)} are shown."
    yield Drawing("depths", caption, figure)


def tree_growth(results: Results, name: str) -> Iterator[Drawing]:
    table = results[f"{name}/plies"]
    curves = [
        (f"{measure}, {title}".rstrip(", "), rows[rows[measure] > 0].set_index("ply")[measure])
        for title, rows in groups(table, varying(table, _columns_before(table, "ply")))
        for measure in ("paths", "positions")
        if (rows[measure] > 0).any()
    ]
    caption = "The game tree's nodes by depth." + of_many(MOST_SERIES, len(curves), "series")
    yield Drawing("nodes", caption, _log_curves(curves, "ply", "count"))


SOLVE_FIGURES = [nodes_against_depth, retrograde_depths]
CENSUS_FIGURES = [tree_growth]
