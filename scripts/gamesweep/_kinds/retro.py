"""kind = "retro"."""

from collections.abc import Iterator

from gamesweep import _charts
from gamesweep._charts import Values
from gamesweep._drawing import Drawing
from gamesweep._results import Results
from gamesweep._words import counted, groups, shortened


def histories(results: Results, name: str) -> Iterator[Drawing]:
    table = results[f"{name}/summary"]
    if table.plies.nunique() > 1:
        figure, note = _charts.curves([("", [[
            Values(position, rows.set_index("plies").histories)
            for position, rows in groups(table, ["position"])
        ]])], "plies back", "histories", is_log=True)
    else:
        counts = Values("", table.set_index("position").histories)
        figure, note = _charts.bars([counts], "histories", "{:,.0f}".format)
    note += " Some counts stop at the limit." * (not table.complete.all())
    yield Drawing("histories", "The ways that the last plies could have gone.", figure, note)


def finding(results: Results, name: str) -> Iterator[str]:
    table = results[f"{name}/summary"]
    furthest = table[table.plies == table.plies.max()]
    start = f"At plies = {table.plies.max()},"
    if len(furthest) > 1:
        possible = (furthest.histories > 0).sum()
        yield f"{start} {possible:,} of {counted(len(furthest), 'diagram')} can have arisen."
        return
    answers = results[f"{name}/answers"].query(f"plies == {table.plies.max()}")
    yield f"{start} the diagram has {counted(len(answers), 'answer')}."
    if len(answers) == 1:
        yield f"It is {shortened(answers.completed.iloc[0])}."


FIGURES = [histories]
