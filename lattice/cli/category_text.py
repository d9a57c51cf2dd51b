"""Categories and their scores as lines of text."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import lattice
from lattice.view.diagrams.figure import visible
from lattice.view.plots.cluster_line import sample

if TYPE_CHECKING:
    from lattice.categories.gold import Score


def cluster_lines(
    categories: "lattice.Categories", clusters: Sequence[int], tags: Sequence[str] = ()
) -> list[str]:
    """A line for each of these clusters: its number, its tag if there are any, and its words."""
    digits = len(str(len(categories.clusters) - 1))
    width = max(map(len, tags), default=0)
    labels = [f"{visible(tag or '?'):{width}}  " for tag in tags] or [""] * len(categories.clusters)
    return [f"{k:{digits}}  {labels[k]}{sample(categories, k)}" for k in clusters]


def score_line(score: "Score", words: int) -> str:
    """A score as a sentence."""
    scope = "" if score.words == words else f" ({score.words:,} of the {words:,} have one)"
    return (
        f"Against the gold tags{scope}: {score.by_token:.1%} right by token, "
        f"{score.by_type:.1%} by type; V-measure {score.v_measure:.1%}."
    )


def aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    """A table with its first column to the left and the others to the right."""
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    return ["  ".join([name.ljust(first), *map(str.rjust, cells, widths)]) for name, *cells in rows]
