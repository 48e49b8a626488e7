"""kind = "heaps"."""

from collections.abc import Iterator

import pandas

from gamesweep import _charts
from gamesweep._charts import Values
from gamesweep._drawing import COLOURS, Drawing, label, panels
from gamesweep._results import Results
from gamesweep._words import columns_before, counted, groups, names_of, of_many, varying

MOST_GAMES = 6
MOST_POINTS = 100_000


def _keys(table: pandas.DataFrame, last: str) -> list[str]:
    return varying(table, columns_before(table, last)) or ["code"]


def values(results: Results, name: str) -> Iterator[Drawing]:
    if f"{name}/positions" in results:
        table = results[f"{name}/positions"]
        names = names_of(table, [*varying(table, columns_before(table, "position")), "position"])
        figure, note = _charts.bars([Values("", table.nim_value.set_axis(names))], "nim value")
        yield Drawing("values", "The nim value of each position.", figure, note)
    elif f"{name}/values" in results:
        table = next(iter(results.chunks(f"{name}/values", MOST_POINTS)))
        games = groups(table, _keys(table, "heap"))[:MOST_GAMES]
        figure, *all_axes = panels(len(games), 2)
        for axes, (title, rows) in zip(all_axes, games):
            size = 3 if len(rows) <= 500 else 0.5
            axes.plot(rows.heap, rows.nim_value, "o", markersize=size, markeredgewidth=0,
                      color=COLOURS[0], rasterized=len(rows) > 500)
            axes.set(title=label(title, 44), xlabel="heap", ylabel="nim value")
        shown = sum(len(rows) for _, rows in games)
        note = of_many(shown, results.rows(f"{name}/values"), "heaps")
        yield Drawing("values", "The nim value of each heap.", figure, note)


def growth(results: Results, name: str) -> Iterator[Drawing]:
    table = results[f"{name}/summary"]
    if len(table) > MOST_GAMES and (table.period > 0).any():
        counts = Values("", table.period[table.period > 0].value_counts().sort_index())
        figure, note = _charts.spreads([counts], "period", "games")
        note += f" Games with no period proved: {(table.period < 0).sum():,}."
        yield Drawing("periods", "The games by their period.", figure, note)
    elif f"{name}/values" not in results and f"{name}/positions" not in results:
        greatest = table.max_value.set_axis(names_of(table, _keys(table, "heap")))
        figure, note = _charts.bars([Values("", greatest)], "greatest nim value")
        yield Drawing("greatest", "The greatest nim value of each game.", figure, note)


def finding(results: Results, name: str) -> Iterator[str]:
    table = results[f"{name}/summary"]
    proved = table[table.period > 0]
    if len(table) > 1 and len(proved):
        yield f"A period is proved for {len(proved):,} of {counted(len(table), 'game')}."
    for row in proved.nlargest(1, "proved_at").itertuples():
        yield f"{row.code} has the period {row.period:,} from heap {row.preperiod:,} on."
    yield f"The greatest nim value is {table.max_value.max():,}."


FIGURES = [values, growth]
