"""Compares result files."""

from collections.abc import Iterator
from dataclasses import dataclass

from gamesweep._results import PathLike, Results, load


@dataclass(frozen=True)
class Difference:
    table: str
    detail: str

    def __str__(self) -> str:
        return f"{self.table}: {self.detail}"


def _holds_times(name: str) -> bool:
    return name.startswith("provenance/") or name.endswith("/timings")


def _details(first: Results, second: Results, name: str) -> Iterator[str]:
    columns = [list(results.head(name, 0)) for results in (first, second)]
    for results, own, other in zip((first, second), columns, columns[::-1]):
        for column in own:
            if column not in other:
                yield f"the column {column} is only in {results.path}"
    if first.rows(name) != second.rows(name):
        yield f"{first.rows(name):,} rows against {second.rows(name):,}"
        return
    shared = [column for column in columns[0] if column in columns[1]]
    count, example = 0, ""
    for ours, theirs in zip(first.chunks(name), second.chunks(name)):
        ours, theirs = ours[shared], theirs[shared]
        unequal = (ours != theirs) & ~(ours.isna() & theirs.isna())
        rows = unequal.index[unequal.any(axis=1)]
        if len(rows) and not count:
            row = rows[0]
            column = unequal.loc[row].idxmax()
            example = f"in row {row}, {column} is {ours[column][row]} against {theirs[column][row]}"
        count += len(rows)
    if count:
        yield f"{count:,} of {first.rows(name):,} rows differ; {example}"


def diff(first: PathLike | Results, second: PathLike | Results) -> list[Difference]:
    """How two files' tables differ, row for row and exactly. Clock times are left out."""
    files = [each if isinstance(each, Results) else load(each) for each in (first, second)]
    differences = []
    for name in dict.fromkeys([*files[0], *files[1]]):
        holders = [results for results in files if name in results]
        if _holds_times(name):
            continue
        if len(holders) == 1:
            differences.append(Difference(name, f"only in {holders[0].path}"))
        else:
            differences += [Difference(name, each) for each in _details(files[0], files[1], name)]
    return differences
