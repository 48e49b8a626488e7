"""kind = "puzzle"."""

from collections.abc import Iterator

from gamesweep import _charts
from gamesweep._charts import Values
from gamesweep._drawing import Drawing
from gamesweep._results import Results
from gamesweep._words import columns_before, counted, groups, names_of, varying

_METHOD = ["algorithm", "heuristic"]


def effort(results: Results, name: str) -> Iterator[Drawing]:
    table = results[f"{name}/positions"]
    solved = table[table.length > 0]
    if solved.empty:
        yield Drawing("nodes", "No nodes are drawn, since no solution has a move.", None, "")
        return
    figure, note = _charts.curves([
        (title, [[
            Values(method, own.groupby("length").nodes.mean())
            for method, own in groups(rows, _METHOD)
        ]])
        for title, rows in groups(solved, varying(solved, columns_before(solved, "position")))
    ], "moves in the solution", "mean nodes", is_log=True)
    if len(solved) < len(table):
        note += f" Left out, with no move or no solution: {len(table) - len(solved):,}."
    yield Drawing("nodes", "The nodes that each method generates.", figure, note)


def distances(results: Results, name: str) -> Iterator[Drawing]:
    if f"{name}/distances" not in results:
        return
    table = results[f"{name}/distances"].query("distance >= 0")
    if len(table):
        figure, note = _charts.spreads([
            Values(title, rows.set_index("distance").positions)
            for title, rows in groups(table, varying(table, columns_before(table, "distance")))
        ], "moves to the goal", "positions")
        yield Drawing("distances", "Positions by their distance from the goal.", figure, note)


def finding(results: Results, name: str) -> Iterator[str]:
    lengths = results[f"{name}/positions"].length
    if lengths.max() >= 0:
        yield f"The longest solution has {counted(lengths.max(), 'move')}."
    if (lengths < 0).any():
        none, stopped = (lengths == -1).sum(), (lengths == -2).sum()
        yield f"Searches that found no way: {none:,}; that passed the budget: {stopped:,}."
    totals = results[f"{name}/summary"].groupby(_METHOD, sort=False, as_index=False).sum(True)
    searches = totals[
        (totals.algorithm != "retrograde") & (totals.solved + totals.unsolvable == totals.positions)
    ]
    if len(searches) > 1:
        best = searches.nsmallest(1, "nodes")
        yield f"The fewest nodes, {best.nodes.min():,}, are those of {names_of(best, _METHOD)[0]}."
    if totals.overestimates.any():
        yield "A heuristic overestimates, so its solutions may be too long."


FIGURES = [effort, distances]
