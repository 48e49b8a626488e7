"""The work of every algorithm of `solve`, on the same positions."""

import pandas

from gamesweep import Results
from tools.verdicts import markdown_table

TITLES = {
    "connect-four": "Connect Four, 4x4, after four moves",
    "three-in-a-row": "Three in a row, 4x3, after two moves",
    "domineering": "Domineering, 4x4 and 5x4, with either mover",
    "larger-connect-four": "Connect Four, 5x4, 5x5 and 6x4",
    "kalah": "Kalah with 4 holes, and 2 to 4 seeds",
}
HEADER = ["Algorithm", "Nodes", "Probes", "Hits", "Cut-offs on the first move", "Re-searches"]
ABOUT = """## The algorithms side by side

Each table adds up the same positions for every algorithm, from
[algorithms.toml](../configs/reproduce/algorithms.toml). In all but Kalah only the outcome is
asked for.
The searches that prune have the game's order of moves, its bounds and its symmetry, and the others
have none of these. A node of `retrograde` is a position of its table, and one of `canonical` a
region. A node of `proof-number` also looks at all its children, so it costs more than one of
alpha-beta's. [Searches](../docs/searches.md#counters) defines the columns.
"""


def _share(part: int, whole: int) -> str:
    return f"{part / whole:.1%}" if whole else ""


def _row(name: str, nodes: int, total: pandas.Series) -> list[str]:
    return [
        f"`{name}`", f"{nodes:,}", f"{total.probes:,}" if total.probes else "",
        _share(total.hits, total.probes), _share(total.first_move_cutoffs, total.cutoffs),
        f"{total.re_searches:,}" if total.probes else "",
    ]


def section(runs: dict[str, Results]) -> list[str]:
    """Lines of Markdown. `runs` is keyed by the name of the config."""
    lines = [ABOUT]
    for name, title in TITLES.items():
        positions = runs["algorithms"][f"{name}/positions"]
        counters = ["probes", "hits", "cutoffs", "first_move_cutoffs", "re_searches"]
        totals = positions.groupby("algorithm")[counters].sum()
        rows = [
            _row(each.algorithm, each.nodes, totals.loc[each.algorithm])
            for each in runs["algorithms"][f"{name}/overall"].itertuples()
        ]
        lines += [f"{title}:", "", *markdown_table(HEADER, rows)]
    return lines
