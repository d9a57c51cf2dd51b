"""A map on which words with like contexts lie close: t-SNE (van der Maaten & Hinton 2008)."""

import math

import numpy as np
from scipy.sparse import coo_array

from lattice.categories.categories import Categories
from lattice.categories.vectors import (
    TINY,
    Floats,
    nearest,
    one_thread,
    principal_components,
    shares,
)
from lattice.files import FilePath
from lattice.progress import report
from lattice.view.plots.canvas import canvas, colour, label, text_width
from lattice.view.plots.kohonen_map import draw_kohonen_map

MOST_WORDS = 2000
STEPS = 160
EXAGGERATED_STEPS = 40
NEIGHBOURS = 30
MARGIN = 60
TOP = 30


def map_positions(categories: Categories) -> Floats:
    """A point in the unit square for each focus word, up to the commonest MOST_WORDS."""
    vectors = categories.vectors[:MOST_WORDS].astype(np.float32)
    with one_thread():
        affinities = _affinities(vectors)
        start = principal_components(vectors, 2, np.ones(len(vectors), np.float32))
        points = np.pad(start, ((0, 0), (0, 2 - start.shape[1])))
        velocity = np.zeros_like(points)
        for step in range(STEPS):
            report("Laying out the map", step, STEPS)
            pull = 4 if step < EXAGGERATED_STEPS else 1.5
            force = _repulsion(points) - pull * _attraction(points, affinities)
            velocity = 0.8 * velocity + len(points) / 3 * force
            points += velocity
    return np.asarray((points - points.min(axis=0)) / (np.ptp(points, axis=0) + TINY))


def _affinities(vectors: Floats) -> coo_array:
    """Gaussian neighbourhoods, each as wide as it must be to hold its word's nearest."""
    words = len(vectors)
    closest, likeness = nearest(vectors, min(NEIGHBOURS, words // 2, words // 10 + 2))
    distances = 1 - likeness
    weights = shares(np.exp(-3 * distances / (distances.max(1, keepdims=True, initial=0) + 0.01)))
    pairs = np.arange(words).repeat(closest.shape[1]), closest.ravel()
    one_way = coo_array((weights.ravel() / (2 * words), pairs), shape=(words, words))
    return (one_way + one_way.T).tocoo()


def _attraction(points: Floats, affinities: coo_array) -> Floats:
    x, y = (axis[affinities.row] - axis[affinities.col] for axis in points.T.copy())
    pulls = affinities.data / (1 + x * x + y * y)
    return np.transpose([np.bincount(affinities.row, pulls * gap, len(points)) for gap in (x, y)])


def _repulsion(points: Floats) -> Floats:
    """Between all pairs. One product gives 1 + |p - q|², as |p|² + 1 - 2 p·q + |q|²."""
    squares = np.square(points).sum(axis=1)
    ones = np.ones_like(squares)
    rows = np.column_stack([points, ones, squares]).astype(np.float32)
    closeness = rows @ np.vstack([-2 * points.T, squares + 1, ones]).astype(np.float32)
    np.reciprocal(closeness, out=closeness)
    np.fill_diagonal(closeness, 0)
    total = (closeness @ rows[:, 2]).sum() + TINY
    pushes = np.square(closeness, out=closeness) @ rows
    return np.asarray((pushes[:, 2:3] * points - pushes[:, :2]) / total)


def draw_map(categories: Categories, path: FilePath) -> None:
    """Draw a map on which words with like contexts lie close, in their clusters' colours.

    For the network method it is the Kohonen map itself. Otherwise t-SNE places the 2,000
    commonest words.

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

    Examples
    --------
    >>> import tempfile
    >>> from lattice import Corpus, find_categories
    >>> categories = find_categories(Corpus.of(["a cat", "a dog", "the cat", "the dog"]))
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     draw_map(categories, f"{folder}/map.svg")
    """
    if categories.units is not None:
        draw_kohonen_map(categories, categories.units, path)
        return
    positions = map_positions(categories)
    words = [label(word) for word in categories.words[: len(positions)]]
    frequencies = categories.frequencies[: len(words)]
    sizes = 8 + 8 * np.sqrt(frequencies / frequencies[0])
    boxes = np.array([(text_width(w, size), size) for w, size in zip(words, sizes, strict=True)])
    boxes += (3, 2)
    side = max(360, 2.4 * math.sqrt(boxes.prod(axis=1).sum()))
    centres = _apart(positions * side, boxes)
    centres += (MARGIN, MARGIN + TOP) - (centres - boxes / 2).min(axis=0)
    width, height = (centres + boxes / 2).max(axis=0) + MARGIN
    shown = f"The {len(words):,} commonest. " if len(words) < len(categories) else ""
    caption = f"{shown}Nearness is likeness of contexts; long distances mean little."
    with canvas(path, width, height, categories.summary, caption) as axes:
        for word, size, (x, y), cluster in zip(
            words, sizes, centres, categories.labels, strict=False
        ):
            axes.text(x, y, word, size=size, color=colour(cluster), ha="center", va="center")


def _apart(wanted: Floats, boxes: Floats) -> Floats:
    """Each box's centre: in turn, the first place clear of the others on a spiral from its own."""
    turns = np.arange(4000)
    spiral = (
        2.5 * np.sqrt(turns)[:, None] * np.transpose([np.cos(2.4 * turns), np.sin(2.4 * turns)])
    )
    centres = wanted.astype(float)
    for box in range(1, len(boxes)):
        for offsets in np.split(spiral, 40):
            gaps = np.abs(centres[:box] - wanted[box]) - (boxes[:box] + boxes[box]) / 2
            near = np.flatnonzero(gaps.max(axis=1) <= np.abs(offsets).max())
            places = wanted[box] + offsets
            clashes = np.abs(places[:, None] - centres[near]) < (boxes[near] + boxes[box]) / 2
            taken = clashes.all(axis=2).any(axis=1)
            centres[box] = places[taken.argmin()]
            if not taken.all():
                break
    return centres
