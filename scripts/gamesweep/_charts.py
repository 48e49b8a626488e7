"""The few shapes that most figures have. Nothing is left out without a note."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy
import pandas
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullFormatter

from gamesweep._drawing import (
    COLOURS, MOST_PANELS, Figure, Legend, in_panels, label, labels, line_styles, panels,
)
from gamesweep._words import fraction, of_many

BARS_IN_A_PANEL = 24
MOST_BARS = 240
MOST_MARKS = 25  # On one curve.


@dataclass
class Values:
    """One curve, indexed by what lies across; or a panel of bars, indexed by their names."""

    name: str
    values: pandas.Series
    interval: tuple[pandas.Series, pandas.Series] | None = None


Panel = tuple[str, Sequence[Sequence[Values]]]  # A title, and families of curves.


def use_log_scale(axes: Any, side: str, values: pandas.Series) -> None:
    positive = values[values > 0]
    low, high = (positive.min(), positive.max()) if len(positive) else (1, 1)
    limits = 0.8 * 10.0 ** math.floor(math.log10(low)), max(1.5 * high, 10 * low)
    axes.set(**{f"{side}lim": limits})
    axes.set(**{f"{side}scale": "log"})
    axis = getattr(axes, f"{side}axis")
    axis.set_major_locator(LogLocator(numticks=7 if side == "y" else 4))
    axis.set_major_formatter(FuncFormatter(
        lambda value, _: f"{value:,.0f}" if high < 1e7 else f"1e{numpy.log10(value):.0f}"
    ))
    axis.set_minor_formatter(NullFormatter())


def _plot_curves(axes: Any, curves: Sequence[Values], is_log: bool, log_across: bool) -> list[Any]:
    places = pandas.Index(sorted({place for curve in curves for place in curve.values.index}))
    step = 0.0
    if len(places) > 1 and not log_across and any(curve.interval for curve in curves):
        # Each curve stands a little aside, so that its bars hide no other's.
        step = min(0.01 * (places[-1] - places[0]), 0.4 * numpy.diff(places).min() / len(curves))
    lines = []
    for number, (curve, style) in enumerate(zip(curves, line_styles())):
        values = (curve.values[curve.values > 0] if is_log else curve.values).sort_index()
        across = values.index + step * (number - (len(curves) - 1) / 2) if step else values.index
        if places.dtype.kind not in "if":
            style["linestyle"] = "none"  # Nothing lies between two names.
        lines += axes.plot(across, values, markevery=len(values) // MOST_MARKS + 1, **style)
        if curve.interval:
            low, high = (end[values.index] for end in curve.interval)
            axes.vlines(across, low, high, color=style["color"], linewidth=0.8)
    if log_across:
        use_log_scale(axes, "x", places.to_series())
    elif places.dtype.kind in "if":
        whole = places.dtype.kind == "i"
        axes.xaxis.set_major_locator(MaxNLocator(6, integer=whole, min_n_ticks=1))
    return lines


def curves(wanted: Sequence[Panel], across: str, up: str, is_log: bool = False,
           shares_scale: bool = True, log_across: bool = False) -> tuple[Figure, str]:
    """In as many panels as the curves need. Also gives a note."""
    every = [(title, piece) for title, families in wanted for piece in in_panels(families)]
    shown = every[:MOST_PANELS]
    drawn = [curve.values for _, piece in shown for curve in piece]
    note = of_many(len(drawn), sum(len(piece) for _, piece in every), "series")
    points = pandas.concat(drawn)
    if is_log and (zeros := int((points == 0).sum())):
        note += f" Points at 0, which a log scale cannot show: {zeros:,}."
    names = [tuple(curve.name for curve in piece) for _, piece in shown]
    legends = list(map(Legend, names))
    room = max(legend.height for legend in legends)
    shares_legend = len(shown) > 1 and len(set(names)) == 1
    figure, *all_axes = panels(len(shown), 1.8 if shares_legend else 2.1 + room)
    figure.set_figheight(figure.get_figheight() + room * shares_legend)
    for axes, (title, piece), legend in zip(all_axes, shown, legends):
        marks = _plot_curves(axes, piece, is_log, log_across)
        if not shares_legend or axes is all_axes[-1]:
            legend.add_to(axes, marks)
        axes.set(title=label(title, 44), xlabel=label(across), ylabel=up + " (log scale)" * is_log)
        if is_log:
            use_log_scale(axes, "y", points)
    for side in ("xlim", "ylim") if shares_scale and len(shown) > 1 else ():
        lows, highs = zip(*(getattr(axes, f"get_{side}")() for axes in all_axes))
        for axes in all_axes:
            axes.set(**{side: (min(lows), max(highs))})
    return figure, note


def _plot_bars(axes: Any, panel: Values, rows: slice, text_of: Callable[[float], str]) -> None:
    values = panel.values.iloc[rows]
    places = range(len(values))
    if panel.interval:
        low, high = (end.iloc[rows] for end in panel.interval)
        axes.hlines(places, low, high, color=COLOURS[2], linewidth=1)
        axes.plot(values, places, "o", color=COLOURS[0], markersize=3.5)
    else:
        marks = axes.barh(places, values, color=COLOURS[6], edgecolor="black", linewidth=0.5)
        axes.bar_label(marks, list(map(text_of, values)), padding=2, fontsize=7)
    axes.set_yticks(places, labels(list(values.index), 24))
    axes.set(title=label(panel.name, 30), ylim=(len(values) - 0.4, -0.6))
    axes.xaxis.set_major_locator(MaxNLocator(4))


def bars(wanted: Sequence[Values], up: str, text_of: Callable[[float], str] = "{:.4g}".format,
         is_log: bool = False) -> tuple[Figure, str]:
    """Values that have intervals are points with error bars. Also gives a note."""
    shown: list[tuple[Values, slice]] = []
    count = 0
    for panel in wanted:
        for start in range(0, len(panel.values), BARS_IN_A_PANEL):
            if count < MOST_BARS and len(shown) < MOST_PANELS:
                shown.append((panel, slice(start, start + BARS_IN_A_PANEL)))
                count += min(BARS_IN_A_PANEL, len(panel.values) - start)
    names = [labels(list(panel.values.index[rows]), 24) for panel, rows in shown]
    height = max(len(own) * (0.17 + 0.09 * max(name.count("\n") for name in own)) for own in names)
    figure, *all_axes = panels(len(shown), 0.75 + height)
    points = pandas.concat(panel.values.iloc[rows] for panel, rows in shown).astype(float)
    for axes, (panel, rows) in zip(all_axes, shown):
        _plot_bars(axes, panel, rows, text_of)
        axes.set_xlabel(up + " (log scale)" * is_log)
        if is_log:
            use_log_scale(axes, "x", pandas.concat([points, points * (points.max() + 9) ** 0.45]))
        elif not panel.interval:
            low, high = min(points.min(), 0), max(points.max(), 0)
            room = 0.3 * (high - low) or 1
            axes.set_xlim(low - room * (low < 0), high + room * (high > 0 or low == 0))
    return figure, of_many(count, sum(len(panel.values) for panel in wanted), "rows")


def spreads(wanted: Sequence[Values], across: str, up: str) -> tuple[Figure, str]:
    """A small panel for each set of counts, all to one log scale. Also gives a note."""
    shown = wanted[:MOST_PANELS]
    figure, *all_axes = panels(len(shown), 2.2 if len(shown) == 1 else 1.5, in_a_column=2)
    counts = pandas.concat(each.values for each in shown)
    low, high = min(counts.index.min(), 0), counts.index.max()
    margin = 0.05 * (high - low) or 1
    for axes, title, each in zip(all_axes, labels([each.name for each in shown], 20), shown):
        axes.vlines(each.values.index, 0.5, each.values, color=COLOURS[6], linewidth=1)
        axes.plot(each.values.index, each.values, "o", color=COLOURS[0], markersize=2.5)
        axes.set(title=title, xlabel=across, ylabel=up, xlim=(low - margin, high + margin))
        use_log_scale(axes, "y", pandas.Series([1, counts.max()]))
    return figure, of_many(len(shown), len(wanted), "panels")


def thermographs(games: Sequence[tuple[str, Any]]) -> Figure:
    """Each game has rows of a tax and the two walls. All are to one scale."""
    graphs = [numpy.array(corners, dtype=float).T for _, corners in games]
    figure: Figure
    figure, *all_axes = panels(len(games), 2.2 if len(games) == 1 else 1.5, in_a_column=2)
    top = 1.25 * max(taxes.max() for taxes, _, _ in graphs) or 1
    reach = 0.7 * max(lefts[0] - rights[0] for _, lefts, rights in graphs) or 1
    for axes, (game, _), (taxes, *walls) in zip(all_axes, games, graphs):
        for wall, colour in zip(walls, [COLOURS[2], COLOURS[1]]):
            axes.plot([*wall, wall[-1]], [*taxes, top], color=colour)
        left, right = (wall[0] for wall in walls)
        stops = sorted({left, right}, reverse=True)
        axes.set_xticks(stops, [fraction(stop) for stop in stops])
        if len(stops) == 2:  # Close stops would overprint each other.
            for mark, side in zip(axes.get_xticklabels(), ["right", "left"]):
                mark.set_horizontalalignment(side)
        axes.set(title=label(game, 18), xlabel="value", ylabel="temperature", ylim=(0, top))
        axes.set_xlim((left + right) / 2 + reach, (left + right) / 2 - reach)
    return figure
