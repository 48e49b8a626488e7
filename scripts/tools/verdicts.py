"""Rows of the results page."""

import re
from dataclasses import dataclass

REPRODUCED = "reproduced"
AGREES = "agrees"
DIFFERS = "differs"
DOES_NOT_GENERALISE = "does not generalise"
REFUTED = "refuted"
SKIPPED = "skipped"
PLAIN = (REPRODUCED, AGREES, SKIPPED)


@dataclass
class Finding:
    what: str
    published: str
    ours: str
    verdict: str
    witness: str = ""  # Markdown already.


def markdown_text(text: object) -> str:
    return re.sub(r"([\\|*<`\[$])", r"\\\1", str(text))


def markdown_table(header: list[str], rows: list[list[str]]) -> list[str]:
    return ["| " + " | ".join(row) + " |" for row in [header, ["---"] * len(header), *rows]] + [""]


def findings_table(findings: list[Finding]) -> list[str]:
    rows = [
        [*map(markdown_text, [each.what, each.published, each.ours]),
         each.verdict if each.verdict in PLAIN else f"**{each.verdict}**"]
        for each in findings
    ]
    for row, finding in zip(rows, findings):
        row[-1] += f": {finding.witness}" if finding.witness else ""
    return markdown_table(["Figure or claim", "Published or expected", "Ours", "Verdict"], rows)
