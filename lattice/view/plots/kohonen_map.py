"""A Kohonen map as a grid: each unit with its commonest words, in its cluster's colour."""

from collections import defaultdict

from lattice.categories.categories import Categories
from lattice.categories.vectors import Integers
from lattice.files import FilePath
from lattice.view.diagrams.figure import FAINT_INK
from lattice.view.plots.canvas import canvas, colour, label, text_width

WORDS_SHOWN = 5
LONGEST_WORD = 20
TYPE_SIZE = 9
ROW = 11
PADDING = 6
MARGIN = 24
TOP = 60


def draw_kohonen_map(categories: Categories, units: Integers, path: FilePath) -> None:
    """Draw the grid, given the row and the column of each focus word's unit."""
    from matplotlib.patches import Rectangle

    members = defaultdict(list)
    for word, (row, column) in zip(categories.words, units.tolist(), strict=False):
        members[row, column].append(word)
    shown = {
        place: words if len(words) <= WORDS_SHOWN + 1 else words[:WORDS_SHOWN]
        for place, words in members.items()
    }
    texts = {word: label(word, LONGEST_WORD) for words in shown.values() for word in words}
    width = max(text_width(text, TYPE_SIZE) for text in [*texts.values(), "+999"]) + 2 * PADDING
    height = ROW * min(max(map(len, members.values())), WORDS_SHOWN + 1) + 2 * PADDING
    rows, columns = (units.max(axis=0) + 1).tolist()
    page = columns * width + 2 * MARGIN, TOP + rows * height + MARGIN
    caption = "A Kohonen map: nearby units answer to like contexts. Each colour is a cluster."
    with canvas(path, *page, categories.summary, caption) as axes:
        for (row, column), words in shown.items():
            x, y = MARGIN + column * width, TOP + row * height
            tint = (*colour(categories[words[0]]), 0.13)
            axes.add_patch(Rectangle((x + 1, y + 1), width - 2, height - 2, facecolor=tint))
            lines = [(texts[word], colour(categories[word])) for word in words]
            hidden = len(members[row, column]) - len(words)
            for line, (text, ink) in enumerate(
                [*lines, *[(f"+{hidden}", FAINT_INK)] * bool(hidden)]
            ):
                top = y + PADDING + line * ROW
                axes.text(x + PADDING, top + TYPE_SIZE, text, size=TYPE_SIZE, color=ink)
