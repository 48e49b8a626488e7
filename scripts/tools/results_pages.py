"""The pages in results/: one screen of verdicts, and a page of detail for each topic."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from tools import algorithms, learning, tree_sizes
from tools.essays import ESSAYS, TABLES, Runs
from tools.verdicts import (
    MEANINGS, BySource, Finding, findings_table, markdown_table, markdown_text,
)

# By page: its title, and its configs, each with those named after it, as chess-perft is after
# chess. A config that no topic takes gets a page of its own.
TOPICS = {
    "essays": ("The hottest-first essays", ["essay", "tie-breaks"]),
    "real-games": ("Domineering and Snort", ["real-games"]),
    "kalah": ("Kalah", ["kalah"]),
    "connect-four": ("Connect Four", ["connect-four"]),
    "chess": ("Chess", ["chess"]),
    "go": ("Go", ["go"]),
    "board-games": (
        "Tic-tac-toe, checkers and Othello", ["tic-tac-toe", "mnk", "checkers", "othello"],
    ),
    "number-games": (
        "Number games and their strategies",
        ["divisor-increment", "leave-em-different", "lecture-strategies"],
    ),
    "search": ("Alpha-beta and looking ahead", ["uniform-tree", "branching-factor", "lookahead"]),
    "algorithms": ("The algorithms compared", ["algorithms"]),
    "tree-sizes": ("Tree sizes", ["tree-sizes"]),
    "chance": (
        "Chance and recurrences",
        ["world-series", "recurrence", "probabilistic-tic-tac-toe", "bear-off", "blackjack",
         "draw-poker"],
    ),
    "bridge": ("Bridge", ["bridge"]),
    "puzzles": ("Puzzles and retro analysis", ["puzzles", "retro"]),
    "learning": ("Signature tables", ["signature-tables"]),
    "heaps": ("Heap games", ["heaps"]),
    "scripts": ("Games in Lua", ["scripts"]),
    "mastermind": ("Mastermind", ["mastermind"]),
}
# On the essays' page: the config, the figure's name in its report, and what it shows.
FIGURES = [
    ("tie-breaks", "ties-shares", "The share that each tie-break recovers"),
    ("essay-2", "spread-curve-t1", "Cost against the largest temperature"),
]
INTRODUCTION = """# Results

Published figures and claims beside ours, counted by verdict. `scripts/reproduce` writes these pages
from [configs/reproduce](../configs/reproduce). Our own [studies](studies.md) ask which rule wins.
"""
ABOUT_WITNESSES = """\
The essays do not publish their pools, so the costs on our stand-ins differ from theirs.
Witnesses break these of their claims:
"""
LEFT_OUT = """\
The published solution of 4x4x4 tic-tac-toe has no config, since it takes too long.
"""
ABOUT_PAGE = "`scripts/reproduce` writes this page. [Results](README.md) explains the verdicts.\n"
ABOUT_ESSAYS = """\
These are the six essays of the series "Approximation". They do not publish their pools. Our
[pools](../configs/pools/series.toml) are stand-ins, sized to give the essays' line counts, so those
are matched by construction. The costs are ours: they cannot match the essays', and no pool was
adjusted toward them. A witness pastes into `gamesweep explain`. "About equal" is taken as within a
factor of 1.5, and "almost all" as above 90%.
"""


@dataclass
class Page:
    title: str
    lines: list[str] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)

    def add_table(self, heading: str, findings: list[Finding]) -> None:
        self.lines += [heading, "", *findings_table(findings)]
        self.findings += findings

    def text(self) -> str:
        return "\n".join([f"# {self.title}", "", ABOUT_PAGE, *self.lines])


def topic_of(config: str) -> str:
    for topic, (_, names) in TOPICS.items():
        if any(config == name or config.startswith(f"{name}-") for name in names):
            return topic
    return config.removesuffix("-long")


def add_essays(page: Page, runs: Runs) -> None:
    page.lines.append(ABOUT_ESSAYS)
    for title, essay in ESSAYS.items():
        page.add_table(f"## {title}", list(essay(runs)))
        if title[0] in TABLES:
            table = TABLES[title[0]](runs).reset_index().astype(str)
            page.lines += ["On the stand-ins:", ""]
            page.lines += markdown_table(list(table), table.values.tolist())
    for _, name, caption in FIGURES:
        page.lines += [f"![{caption}](figures/{name}.svg)", ""]


def topic_pages(runs: Runs, checked: dict[str, BySource]) -> dict[str, Page]:
    pages = {topic: Page(title) for topic, (title, _) in TOPICS.items()}
    add_essays(pages["essays"], runs)
    pages["tree-sizes"].lines += tree_sizes.section(runs)
    pages["algorithms"].lines += algorithms.section(runs)
    pages["learning"].lines += learning.section(runs)
    pages["learning"].add_table("## The claim", list(learning.findings(runs)))
    for config, by_source in checked.items():
        topic = topic_of(config)
        if topic != "essays" and by_source:
            page = pages.setdefault(topic, Page(topic))
            page.lines += [f"## {config}", ""]
            for source, findings in by_source.items():
                page.add_table(f"Source: {source}", findings)
    return pages


def verdict_table(pages: dict[str, Page]) -> list[str]:
    counts = {
        f"[{page.title}]({topic}.md)": Counter(finding.verdict for finding in page.findings)
        for topic, page in pages.items()
    }
    counts["**All**"] = sum(counts.values(), Counter[str]())
    verdicts = [verdict for verdict in MEANINGS if counts["**All**"][verdict]]
    return markdown_table(["Topic", *verdicts], [
        [topic, *(str(count[verdict] or "") for verdict in verdicts)]
        for topic, count in counts.items()
    ])


def write(runs: Runs, checked: dict[str, BySource], folder: Path) -> str:
    """Both dictionaries are keyed by the name of the config. Returns the table of verdicts."""
    pages = topic_pages(runs, checked)
    for topic, page in pages.items():
        (folder / f"{topic}.md").write_text(page.text(), encoding="utf-8")
    verdicts = "\n".join(verdict_table(pages))
    broken = [
        f"- {markdown_text(each.what)}: **{each.verdict}**."
        for each in pages["essays"].findings if each.witness
    ]
    meanings = markdown_table(["Verdict", "Meaning"], [list(pair) for pair in MEANINGS.items()])
    front = [INTRODUCTION, verdicts, ABOUT_WITNESSES, *broken, "", *meanings, LEFT_OUT]
    (folder / "README.md").write_text("\n".join(front), encoding="utf-8")
    return verdicts
