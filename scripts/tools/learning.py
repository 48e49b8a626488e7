"""Signature tables against a linear sum, on the same positions."""

from collections.abc import Iterator

from gamesweep import Results
from tools.verdicts import DOES_NOT_GENERALISE, REPRODUCED, Finding, markdown_table

CONFIG = "signature-tables"
TITLES = {
    "checkers": "Checkers, a king and a man each",
    "connect-four": "Connect Four, 5x4",
    "kalah": "Kalah, 4 holes and 16 seeds",
}
ABOUT = """## What each model's moves lose

Samuel (1967) found that signature tables chose a master's move more often than his linear
polynomial did. Here the features are ours, and the judge is a solved table. Each figure is the
share of 20,000 held-out positions in which the chosen move loses value, with a 95% interval.
[Learning](../docs/learning.md) has the method.
"""


def section(runs: dict[str, Results]) -> list[str]:
    """Lines of Markdown. `runs` is keyed by the name of the config."""
    lines = [ABOUT]
    for name, title in TITLES.items():
        table = runs[CONFIG][f"{name}/summary"]
        rows = [
            [f"{samples:,}", *(f"{each.costly_share:.2%} ({each.share_low:.2%} to "
                               f"{each.share_high:.2%})" for each in models.itertuples())]
            for samples, models in table.groupby("samples")
        ]
        lines += [f"{title}, where a random move loses value in {table.random_share[0]:.1%}:", ""]
        lines += markdown_table(["Trained on", "Linear", "Signature tables"], rows)
    return lines


def findings(runs: dict[str, Results]) -> Iterator[Finding]:
    for name, title in TITLES.items():
        last = runs[CONFIG][f"{name}/comparisons"].iloc[-1]
        ours = f"better in {last.signature_better:,} positions, and worse in {last.linear_better:,}"
        verdict = REPRODUCED if last.share_low > 0.5 else DOES_NOT_GENERALISE
        yield Finding(f"{title}: tables beat a sum, on the largest sample", "better", ours, verdict)
