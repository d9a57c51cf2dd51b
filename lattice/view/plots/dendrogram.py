"""The dendrogram of word categories, laid out to stay readable at a thousand words.

On the left is the tree above the clusters, like figure 1 of Redington, Chater & Finch (1993).
Beside it each cluster's own subtree, like their figures 2 to 4, runs down columns of a page.
"""

import math
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from lattice.categories.categories import Categories
from lattice.categories.vectors import Floats
from lattice.errors import LimitError
from lattice.files import FilePath
from lattice.view.diagrams.figure import INK, LINE
from lattice.view.plots.canvas import canvas, colour, label, text_width
from lattice.view.plots.cluster_line import sample
from lattice.wording import counted

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MOST_WORDS = 3000
TYPE_SIZE = 9
ROW = 11
MARGIN = 24
TOP = 70
OVERVIEW_BRANCHES = 150
OVERVIEW_LETTERS = 32
BRANCHES = 64
GUTTER = 14
FEW_ROWS = 12


class Branches(NamedTuple):
    """Part of a tree: its leaves from top to bottom, and lines between (depth, row) points.

    Depth runs from 0 at the root to 1 at the leaves.
    """

    leaves: list[int]
    lines: Floats


def branches(tree: Floats, root: int, first_join: int) -> Branches:
    """The tree beneath a node. Nodes numbered below ``first_join`` count as leaves."""
    words = len(tree) + 1
    leaves, joins, stack = [], [], [root]
    while stack:
        if (node := stack.pop()) < first_join:
            leaves.append(node)
        else:
            joins.append(node)
            stack.extend(int(child) for child in tree[node - words, 1::-1])
    places = {leaf: (1.0, float(row)) for row, leaf in enumerate(leaves)}
    lines = []
    for join in sorted(joins):
        upper, lower = (places[int(child)] for child in tree[join - words, :2])
        depth = 1 - tree[join - words, 2] / (tree[root - words, 2] or 1)
        places[join] = depth, (upper[1] + lower[1]) / 2
        corners = (depth, upper[1]), (depth, lower[1])
        lines += [(upper, corners[0]), corners, (corners[1], lower)]
    return Branches(leaves, np.reshape(lines, (-1, 2, 2)))


def draw_dendrogram(categories: Categories, path: FilePath) -> None:
    """Draw the tree of the clusters, and beside it the tree within each.

    Parameters
    ----------
    categories : Categories
        What `find_categories` found.
    path : str or path-like
        An .svg, .png or .pdf file.

    Raises
    ------
    InputError
        If the file has another extension, or cannot be written.
    LimitError
        If there are more than 3,000 focus words.

    Examples
    --------
    >>> import tempfile
    >>> from lattice import Corpus, find_categories
    >>> categories = find_categories(Corpus.of(["a cat", "a dog", "the cat", "the dog"]))
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     draw_dendrogram(categories, f"{folder}/tree.svg")
    """
    categories = categories.cut(len(categories.clusters))
    if len(categories) > MOST_WORDS:
        raise LimitError(
            f"a dendrogram holds at most {MOST_WORDS:,} words, not {len(categories):,}.",
            "Lower --focus, or write the clusters as .tsv.",
        )
    first_cut = 2 * len(categories) - len(categories.clusters)
    overview = branches(categories.tree, 2 * len(categories) - 2, first_cut)
    subtrees = [branches(categories.tree, node, len(categories)) for node in overview.leaves]
    widest = max(text_width(label(word), TYPE_SIZE) for word in categories)
    column = BRANCHES + max(widest, 30) + GUTTER
    rows = sum(len(subtree.leaves) + 2 for subtree in subtrees)
    depth = max(2 * len(subtrees), min(rows, 40), math.ceil(math.sqrt(rows * column / ROW)))
    titles = [_title(categories, int(categories.labels[each.leaves[0]])) for each in subtrees]
    left = MARGIN + OVERVIEW_BRANCHES + max(text_width(t, TYPE_SIZE) for t in titles) + 3 * GUTTER
    starts = _first_rows(subtrees, depth)
    width = left + ((starts[-1] + len(subtrees[-1].leaves)) // depth + 1) * column + MARGIN
    caption = "Left, how the clusters join. Right, each cluster's tree at its own scale."
    with canvas(path, width, TOP + depth * ROW + MARGIN, categories.summary, caption) as axes:
        _draw_overview(axes, categories, overview, subtrees, depth * ROW / len(subtrees))
        for subtree, row in zip(subtrees, starts, strict=True):
            _draw_subtree(axes, categories, subtree, row, _Columns(left, column, depth))


def _first_rows(subtrees: list[Branches], depth: int) -> list[int]:
    """Each subtree's heading row. None is split after only a few words, at a column's foot."""
    starts, row = [], 0
    for subtree in subtrees:
        room = depth - row % depth
        row += room if room <= min(len(subtree.leaves), FEW_ROWS) else 0
        starts.append(row)
        row += len(subtree.leaves) + 2
    return starts


class _Columns(NamedTuple):
    """Rows that run down one column, then down the next."""

    left: float
    width: float
    depth: int

    def place(self, row: int) -> tuple[float, float]:
        return self.left + row // self.depth * self.width, TOP + row % self.depth * ROW


def _title(categories: Categories, cluster: int) -> str:
    return f"{cluster}  {sample(categories, cluster, OVERVIEW_LETTERS)}"


def _draw_overview(
    axes: "Axes", categories: Categories, overview: Branches, subtrees: list[Branches], step: float
) -> None:
    _draw_lines(axes, overview.lines * (OVERVIEW_BRANCHES, step) + (MARGIN, TOP), LINE)
    for row, subtree in enumerate(subtrees):
        cluster = int(categories.labels[subtree.leaves[0]])
        title = _title(categories, cluster)
        place = MARGIN + OVERVIEW_BRANCHES + 4, TOP + row * step
        axes.text(*place, title, size=TYPE_SIZE, color=colour(cluster), va="center")


def _draw_subtree(
    axes: "Axes", categories: Categories, subtree: Branches, first_row: int, columns: _Columns
) -> None:
    cluster = int(categories.labels[subtree.leaves[0]])
    ink = colour(cluster)
    heading = f"{cluster}: {counted(len(subtree.leaves), categories.item)}"
    axes.text(*columns.place(first_row), heading, size=8, color=ink, weight="bold", va="center")
    for row, leaf in enumerate(subtree.leaves, first_row + 1):
        x, y = columns.place(row)
        word = label(categories.words[leaf])
        axes.text(x + BRANCHES + 3, y, word, size=TYPE_SIZE, color=INK, va="center_baseline")
    last_row = first_row + len(subtree.leaves)
    for top in range(first_row - first_row % columns.depth, last_row + 1, columns.depth):
        lines = subtree.lines + np.array([0, first_row + 1 - top])
        rows, limits = lines[:, :, 1], (-0.5, columns.depth - 0.5)
        within = (rows.max(axis=1) >= limits[0]) & (rows.min(axis=1) < limits[1])
        lines[:, :, 1] = rows.clip(*limits)
        _draw_lines(axes, lines[within] * (BRANCHES, ROW) + columns.place(top), ink)


def _draw_lines(axes: "Axes", lines: Floats, ink: str | tuple[float, float, float]) -> None:
    from matplotlib.collections import LineCollection

    collection = LineCollection(list(lines), color=ink, linewidth=0.7, capstyle="projecting")
    axes.add_collection(collection, autolim=False)
