"""kind = "solve"."""

from collections.abc import Iterator, Sequence

import numpy
import pandas
from matplotlib.ticker import FuncFormatter, MaxNLocator

from gamesweep import _charts, _trees
from gamesweep._charts import Values
from gamesweep._drawing import COLOURS, Drawing, Legend, labels, panels
from gamesweep._results import Results
from gamesweep._words import (
    columns_before, counted, fraction, groups, joined, names_of, of_many, settings_of, shortened,
    varying,
)

MOST_TABLES = 6
MOST_TREES, MOST_LEAVES = 8, 100
MOST_DISTANCE_ROWS = 2_000_000


def _methods(table: pandas.DataFrame, first_figure: str) -> list[str]:
    """Each row's algorithm, with the switches that are swept."""
    switches = columns_before(table, first_figure)[table.columns.get_loc("algorithm") + 1:]
    swept = [each for each in switches if table.groupby("algorithm")[each].nunique().max() > 1]
    return names_of(table, ["algorithm", *swept])


def _measure_of_depth(table: pandas.DataFrame, params: Sequence[str]) -> str | None:
    """A parameter of that name, the parts of a sum, another size, or else the distance."""
    if named := varying(table, ["depth"] * ("depth" in params) + ["parts"] * ("parts" in table)):
        return named[0]
    sizes = [column for column in params if table[column].dtype.kind == "i" and column != "seed"]
    if varying(table, sizes):
        return max(sizes, key=lambda column: int(table[column].nunique()))
    return "distance" if table.distance[table.distance >= 0].nunique() > 1 else None


def _solved_by_all(table: pandas.DataFrame) -> tuple[pandas.DataFrame, str]:
    """The rows of the cases that every method solved, and a note of the rest.

    A method that solved none is left out instead, or nothing would remain.
    """
    note = ""
    solved = table.status == "solved"
    idle = ~solved.groupby(table.method).transform("any")
    if idle.any():
        note += f" Not drawn, having solved none: {'; '.join(table.method[idle].unique())}."
    table, solved = table[~idle], solved[~idle]
    shared = solved.groupby(table.case).transform("all").astype(bool)
    if not shared.all():
        note += (
            f" Left out of every series, since one ran out of nodes or depth there: "
            f"{table.case[~shared].nunique():,} of {table.case.nunique():,} positions."
        )
    return table[shared], note


def nodes_against_depth(results: Results, name: str) -> Iterator[Drawing]:
    """The methods are compared on the same positions, and only seeds are averaged with them."""
    table = results[f"{name}/positions"]
    params = columns_before(table, "position")
    if "parallel" in table and "position" in (timings := results[f"{name}/timings"]):
        table = table.assign(nodes=timings.nodes)
    table = table[table.nodes >= 0]
    across = _measure_of_depth(table, params)
    others = varying(table, [each for each in params if each not in (across, "seed")])
    table = table.assign(
        method=_methods(table, "value"),
        case=table.groupby([*params, "position"], sort=False).ngroup(),
    )
    table, left_out = _solved_by_all(table)
    if across == "distance":
        # A method that was asked only for the outcome has no distance of its own.
        table = table.assign(distance=table.groupby("case").distance.transform("max"))
        if undecided := table.case[table.distance < 0].nunique():
            left_out += f" Positions left out for having no distance, as draws do: {undecided:,}."
        table = table[table.distance >= 0]
    if table.empty:
        yield Drawing("nodes", "No nodes can be drawn.", None, left_out)
        return
    if (table.algorithm == "retrograde").any():
        left_out += " For retrograde, the nodes are those of its whole table."
    if across is None:
        figure, note = _charts.bars([
            Values(setting, rows.groupby("method", sort=False).nodes.mean())
            for setting, rows in groups(table, others)
        ], "nodes", "{:,.0f}".format, is_log=True)
    else:
        figure, note = _charts.curves([("", [
            [Values(joined(method, setting), rows.groupby(across).nodes.mean())
             for method, rows in groups(family, ["method"])]
            for setting, family in groups(table, others)
        ])], across, "nodes", is_log=True)
    against = f" against {across}" if across else ""
    subject = f"Mean nodes{against}, over the same positions for each algorithm."
    yield Drawing("nodes", subject, figure, left_out + note)


def retrograde_depths(results: Results, name: str) -> Iterator[Drawing]:
    if f"{name}/distances" not in results or not results.rows(f"{name}/distances"):
        return
    if results.rows(f"{name}/distances") > MOST_DISTANCE_ROWS:
        yield Drawing("depths", "The table of distances is too long to draw.", None)
        return
    table = results[f"{name}/distances"]
    decided = table[table.distance >= 0]
    undecided = table.positions[table.distance < 0].sum() if len(decided) else 0
    table, across = (decided, "distance") if len(decided) else (table, "value")
    keys = settings_of(table, columns_before(table, "tier"), "root")
    tables = sorted(groups(table, keys), key=lambda each: -int(each[1].positions.sum()))
    figure, *all_axes = panels(min(len(tables), MOST_TABLES), 2.3)
    titles = labels([title for title, _ in tables[:MOST_TABLES]], 40)
    for axes, title, (_, rows) in zip(all_axes, titles, tables):
        values = numpy.unique(rows[across])
        step = numpy.diff(values).min() if len(values) > 1 else 1
        count = min(80, round((values[-1] - values[0]) / step) + 1)
        parts = [rows[rows.value > 0], rows[rows.value == 0], rows[rows.value < 0]]
        looks = [("won", COLOURS[2]), ("drawn", COLOURS[4]), ("lost", "white")]
        kept = [(part, *look) for part, look in zip(parts, looks) if len(part)]
        axes.hist(
            [part[across] for part, _, _ in kept],
            numpy.linspace(values[0] - step / 2, values[-1] + step / 2, count + 1),
            weights=[part.positions for part, _, _ in kept], stacked=True,
            color=[shade for _, _, shade in kept],
            edgecolor="black", linewidth=0.3,
        )
        unit = " (plies)" if across == "distance" else ""
        axes.set(title=title, xlabel=across + unit, ylabel="positions")
        axes.xaxis.set_major_locator(MaxNLocator(6, integer=True, min_n_ticks=1))
        axes.yaxis.set_major_locator(MaxNLocator(5, integer=True))
        axes.yaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:,.0f}"))
        Legend([outcome for _, outcome, _ in kept]).add_to(
            axes, [bars[0] for bars in axes.containers]
        )
    note = f" The largest {len(all_axes)} of {len(tables)} are shown." * (len(tables) > MOST_TABLES)
    if undecided:
        note += f" Positions left out for having no distance, as draws do: {undecided:,}."
    yield Drawing("depths", f"Retrograde tables by {across}, for the side to move.", figure, note)


def pruning(results: Results, name: str) -> Iterator[Drawing]:
    (game,) = (each["game"] for each in results.config["experiment"] if each["name"] == name)
    if game != "tree" or f"{name}/trace" not in results or not results.rows(f"{name}/trace"):
        return
    trace = results[f"{name}/trace"]
    found = results[f"{name}/positions"]
    keys = columns_before(trace, "step")
    solved = found[found.status == "solved"][keys]
    trace = trace.assign(method=_methods(trace, "step")).merge(solved)
    searches = [
        (joined(method, shortened(position, 40)), _trees.parse(position), set(rows.path))
        for (position, method), rows in trace.groupby(["position", "method"], sort=False)
    ]
    small = [each for each in searches if each[1].children and len(each[1].leaves) <= MOST_LEAVES]
    if not small:
        yield Drawing("pruning", f"No tree of up to {MOST_LEAVES} leaves was solved.", None)
        return
    subject = "What each search entered, and with a cross what it pruned. Max's triangles point up."
    note = of_many(min(len(small), MOST_TREES), len(searches), "searches")
    yield Drawing("pruning", subject, _trees.pruned_trees(small[:MOST_TREES]), note)


def finding(results: Results, name: str) -> Iterator[str]:
    overall = results[f"{name}/overall"]
    overall["method"] = _methods(overall, "positions")
    # A rule's values are those of best play only if it gave nothing up.
    exact = overall.sort_values(["total_cost", "solved"], ascending=[True, False]).iloc[0]
    by = f"Following {shortened(exact.method)}" if exact.total_cost else "Under best play"
    if exact.positions == exact.solved == 1:
        yield f"{by}, the value for the side to move is {fraction(exact.total_value)}."
    elif exact.solved:
        yield (
            f"{by}, the side to move wins {exact.wins:,}, draws {exact.draws:,} and loses "
            f"{exact.losses:,} of {counted(exact.solved, 'position')}."
        )
    if exact.solved < exact.positions:
        limit = "the depth or the node budget" if "depth" in overall else "the node budget"
        yield f"Not solved within {limit}: {exact.positions - exact.solved:,}."
    whole = overall.query("solved == positions and total_cost == 0 and nodes > 0")
    if whole.nodes.nunique() > 1:
        least, most = (whole.loc[row] for row in (whole.nodes.idxmin(), whole.nodes.idxmax()))
        yield (
            f"Nodes run from {least.nodes:,} for {shortened(least.method)} to {most.nodes:,} for "
            f"{shortened(most.method)}."
        )


FIGURES = [nodes_against_depth, retrograde_depths, pruning]
