"""kind = "learn"."""

from collections.abc import Iterator

from gamesweep import _charts
from gamesweep._charts import Values
from gamesweep._drawing import Drawing
from gamesweep._results import Results
from gamesweep._words import columns_before, groups, settings_of, some_of, varying


def mistakes(results: Results, name: str) -> Iterator[Drawing]:
    table = results[f"{name}/summary"].query("positions > 0")
    if table.empty:
        yield Drawing("mistakes", "No position was held out.", None, "")
        return
    panels = []
    for title, rows in groups(table, settings_of(table, columns_before(table, "seed"), "position")):
        curves = []
        for model, own in groups(rows, ["model", *varying(rows, ["seed"])]):
            percent = 100 * own.set_index("samples").filter(like="share")
            curves.append(
                Values(model, percent.costly_share, (percent.share_low, percent.share_high))
            )
        panels.append((title, [curves]))
    figure, note = _charts.curves(
        panels, "positions trained on", "costly moves (%)", shares_scale=False, log_across=True
    )
    caption = "The share of held-out positions whose chosen move loses value, with 95% intervals."
    yield Drawing("mistakes", caption, figure, note)


def finding(results: Results, name: str) -> Iterator[str]:
    table = results[f"{name}/summary"].query("positions > 0")
    if table.empty:
        return
    largest = table.samples.max()
    totals = table[table.samples == largest].groupby("model", sort=False).sum(True)
    shares = [f"{row.Index} {row.costly / row.positions:.1%}" for row in totals.itertuples()]
    yield f"With samples of {largest:,}, the chosen move loses value so often: {some_of(shares)}."


FIGURES = [mistakes]
