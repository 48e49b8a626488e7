"""A written tree, with what a search entered and what it pruned."""

import json
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from gamesweep._drawing import COLOURS, Figure, labels, panels

PRUNED = "#999999"


@dataclass
class Node:
    path: tuple[int, ...]
    max_moves: bool
    value: int  # In Max's favour.
    across: float
    children: list["Node"] = field(default_factory=list)

    def walk(self) -> Iterator["Node"]:
        yield self
        for child in self.children:
            yield from child.walk()

    @property
    def leaves(self) -> list["Node"]:
        return [node for node in self.walk() if not node.children]


def parse(text: str) -> Node:
    """Takes a position of the game `tree`, which the program has accepted."""
    mover, _, lists = text.rpartition(":")
    written = re.findall(r"[][]|[-+]?\d+", lists)
    words = [word if word in "[]" else str(int(word)) for word in written]
    leaves = 0

    def build(item: Any, path: tuple[int, ...], max_moves: bool) -> Node:
        nonlocal leaves
        if isinstance(item, int):
            leaves += 1
            return Node(path, max_moves, item, leaves)
        children = [build(each, (*path, move), not max_moves) for move, each in enumerate(item, 1)]
        value = (max if max_moves else min)(child.value for child in children)
        across = (children[0].across + children[-1].across) / 2
        return Node(path, max_moves, value, across, children)

    nested = json.loads(",".join(words).replace("[,", "[").replace(",]", "]"))
    return build(nested, (), mover.strip().lower() != "min")


def _plot(axes: Any, root: Node, paths: Collection[str]) -> None:
    def is_entered(node: Node) -> bool:
        return " ".join(map(str, node.path)) in paths

    size = min(7.0, 150 / len(root.leaves))
    for node in root.walk():
        colour, down = COLOURS[0] if is_entered(node) else PRUNED, -len(node.path)
        for child in node.children:
            look = {"color": COLOURS[0]} if is_entered(child) else {"color": PRUNED, "ls": ":"}
            axes.plot([node.across, child.across], [down, down - 1], linewidth=0.8, **look)
            if is_entered(node) and not is_entered(child):
                midway = (node.across + child.across) / 2
                axes.plot(midway, down - 0.5, "x", color=COLOURS[1], ms=size)
        fill = COLOURS[6] if is_entered(node) else "white"
        if node.children:
            axes.plot(node.across, down, "^" if node.max_moves else "v", ms=1.5 * size, mfc=fill,
                      mec=colour)
        else:
            axes.text(node.across, down, str(node.value), ha="center", va="center", color=colour,
                      fontsize=size, bbox={"fc": fill, "ec": colour, "lw": 0.6, "pad": size / 3})
    axes.margins(0.08, 0.15)
    axes.set_axis_off()


def pruned_trees(searches: Sequence[tuple[str, Node, Collection[str]]]) -> Figure:
    """Each search has a title, its tree, and the paths that it entered."""
    figure: Figure
    is_wide = any(len(root.leaves) > 16 for _, root, _ in searches)
    figure, *all_axes = panels(len(searches), 1.8, is_wide=is_wide)
    titles = labels([title for title, _, _ in searches], 50)
    for axes, title, (_, root, paths) in zip(all_axes, titles, searches):
        _plot(axes, root, paths)
        axes.set_title(f"{title}\nMax gets {root.value}")
    return figure
