"""Fitting a diagram into the page's frame without making its type small.

The type keeps its size. What gives way is the space between the nodes, and then the labels' length.
"""

import math
from dataclasses import replace
from itertools import compress
from typing import NamedTuple

import numpy as np

from lattice.view.diagrams.clearance import gaps, narrowest
from lattice.view.diagrams.figure import DOT_SIZE, TYPE_SIZE, Figure, Label, Node
from lattice.view.diagrams.geometry import Geometry, is_straight
from lattice.view.diagrams.layout import lay_out

SMALLEST_TYPE = 11
# No layout fills more than this share of a frame with nodes.
DENSEST = 0.6
# The least space between two levels of boxes, in points.
LEVEL_GAP = 22
# Dots are spread sideways by at most this factor, to make room for their labels.
WIDEST_SPREAD = 3
# Names are set side by side in lines of up to this many letters.
LINE_LETTERS = 20


class Frame(NamedTuple):
    """The room for a picture, in pixels."""

    width: float
    height: float

    @property
    def in_points(self) -> "Frame":
        """The size of the largest picture that it holds in readable type."""
        return Frame(*(side * TYPE_SIZE / SMALLEST_TYPE for side in self))

    def holds(self, geometry: Geometry) -> bool:
        """Whether the picture fits in readable type."""
        width, height = self.in_points
        return geometry.width <= width and geometry.height <= height


def fitted(figure: Figure, frame: Frame, fewest_lines: int) -> tuple[Figure, Geometry] | None:
    """The figure as it is best drawn in the frame, and its geometry; or None if it cannot fit.

    Its labels may be cut down to `fewest_lines`.
    """
    if _may_fit(figure, frame) and frame.holds(geometry := lay_out(figure)):
        return figure, geometry
    for lines in range(3, fewest_lines - 1, -1):
        short = replace(figure, nodes=tuple(_abridged(node, lines) for node in figure.nodes))
        if not _may_fit(short, frame):
            continue
        geometry = lay_out(short)
        has_dots = figure.nodes[0].shape == "dot"
        if not frame.holds(geometry):
            geometry = _spread(short, geometry, frame) if has_dots else _closed_up(geometry)
        if frame.holds(geometry) and not (has_dots and _is_crowded(short, geometry)):
            return short, geometry
    return None


def _may_fit(figure: Figure, frame: Frame) -> bool:
    """A quick test by area, which spares the layout of a figure that is far too large."""
    return sum(math.prod(node.size) for node in figure.nodes) < DENSEST * math.prod(frame.in_points)


def _abridged(node: Node, lines: int) -> Node:
    """A box keeps one line of contexts, and none of its rules."""
    lower = _in_lines(node.lower, 1 if node.shape == "box" else lines)
    return replace(node, upper=_in_lines(node.upper, lines), lower=lower, notes=())


def _in_lines(label: Label, count: int) -> Label:
    """Short names side by side, and the rest counted. A displaced name keeps a line of its own."""
    if len(label.lines) <= count:
        return label
    own = len(label.lines) - len(label.displaced)
    lines: list[str] = []
    for shown, name in enumerate(label.lines):
        if lines and shown < own and len(lines[-1]) + len(name) + 3 <= LINE_LETTERS:
            lines[-1] += f" · {name}"
        elif len(lines) < count:
            lines.append(name)
        else:
            break
    else:
        shown = len(label.lines)
    more = label.more + len(label.lines) - shown
    displaced = label.displaced[: max(0, shown - own)]
    return replace(label, lines=tuple(lines), more=more, displaced=displaced)


def _spread(figure: Figure, natural: Geometry, frame: Frame) -> Geometry:
    """The dots stretched to the frame's shape, which keeps lines straight and parallel."""
    points = np.array([box[:2] for box in natural.boxes])
    spans = np.maximum(np.ptp(points, axis=0), 1)
    scale = np.minimum(np.array(frame.in_points) / spans, (WIDEST_SPREAD, 1))
    # How far the labels reach beyond the dots is known only once they are placed.
    for _ in range(3):
        geometry = lay_out(replace(figure, points=tuple(map(tuple, (points * scale).tolist()))))
        if frame.holds(geometry):
            break
        excess = np.array([geometry.width, geometry.height]) - frame.in_points
        scale = np.maximum(scale - np.where(excess > 0, excess + 4, 0) / spans, 0.1)
    return geometry


def _closed_up(geometry: Geometry) -> Geometry:
    """The same boxes and curves, with each empty band between two levels narrowed."""
    spans = sorted((box.y - box.height / 2, box.y + box.height / 2) for box in geometry.boxes)
    before, after = list(spans[0]), list(spans[0])
    for top, bottom in spans:
        if top > before[-1]:
            after.append(after[-1] + min(LEVEL_GAP, top - before[-1]))
            before.append(top)
        if bottom > before[-1]:
            after.append(after[-1] + bottom - before[-1])
            before.append(bottom)

    def raised(y: float) -> float:
        return float(np.interp(y, before, after))

    boxes = [box._replace(y=raised(box.y)) for box in geometry.boxes]
    return Geometry.of(boxes, [[(x, raised(y)) for x, y in curve] for curve in geometry.curves])


def _is_crowded(figure: Figure, geometry: Geometry) -> bool:
    """Whether a dot touches a straight edge that is not its own, or a label overlaps something."""
    edges = tuple(compress(figure.edges, map(is_straight, geometry.curves)))
    if narrowest(np.array([box[:2] for box in geometry.boxes]), edges)[1] <= DOT_SIZE / 2:
        return True
    labels = [box for pair in geometry.labels for box in pair if box is not None]
    boxes = np.array([*geometry.boxes, *labels]) - (0, 0, 1, 1)
    return bool(np.triu(gaps(boxes, boxes) == 0, 1).any())
