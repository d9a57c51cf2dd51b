"""Placing the labels of dots where they cover no edge, no dot and no other label.

Attributes go above their node or beside it, and objects below or beside. Each label has candidate
places in rings around its node, and the labels with the fewest good places choose first. Where
that leaves many far from their nodes, the whole drawing is stretched to make room.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lattice.view.diagrams.clearance import Reals, cuts, gaps, segments
from lattice.view.diagrams.figure import Figure
from lattice.view.diagrams.geometry import LEADERLESS, Box, Curve, Geometry, Point
from lattice.view.diagrams.measure import label_sizes

# The gaps between a node and its label, in points, and what each costs. All but two need a leader.
RINGS = {3: 0, 7: 0.4, 17: 2, 26: 2.5, 38: 3, 52: 4, 72: 5, 100: 7, 135: 9, 180: 12, 240: 16}
# Places for an upper label: the direction in degrees from upright, where the label's centre lies
# from there, in halves of its width and height, and the cost. A lower label has their mirror image.
BESIDE = 90
PLACES = np.array(
    [
        (side * angle, side * across, up, cost + 0.01 * (side < 0))
        for angle, across, up, cost in (
            (0, 0, 1, 0),
            (0, 0.5, 1, 0.3),
            (15, 0.9, 1, 0.3),
            (30, 1, 1, 0.2),
            (50, 1, 1, 0.1),
            (70, 1, 1, 0.2),
            (89, 1, 1, 0.3),
            (BESIDE, 1, 0, 0.25),
        )
        for side in (1, -1)
    ]
)
# What a label pays for covering an edge, a dot or a label, for standing so near another dot that
# it could be that one's, and for a leader that runs through a dot or a label.
ON_EDGE = 60
ON_DOT = 200
ON_LABEL = 200
AMBIGUOUS = 4
LEADER_BLOCKED = 8
# What a label of a nested diagram pays for leaving its ellipse.
ESCAPED = 15
# The room that a label keeps from edges, and from other labels, in points.
EDGE_MARGIN = 1.5
LABEL_MARGIN = 4

# Factors for x and y, by growing area, and what each label pays for a point of the drawing's side.
STRETCHES: Sequence[Point] = (
    *((1, 1), (1.25, 1), (1.5, 1), (1.25, 1.25), (1.75, 1.25), (1.5, 1.5), (2, 1.25)),
    *((2, 1.5), (2.5, 1.5), (2, 2), (2.5, 2), (3, 2), (3.5, 2.5)),
)
SIDE = 1 / 400


class _Candidates(NamedTuple):
    """The places of one label, with their leaders and their costs before any other is placed."""

    boxes: Reals
    leaders: Reals
    costs: Reals
    reach: Reals  # one box that holds them all


def labelled(
    figure: Figure, boxes: list[Box], curves: list[Curve], longest_side: float = 0
) -> Geometry:
    """The drawing with its labels. It may be stretched for as long as no side passes the limit."""
    best, least = _placed(figure, boxes, curves, math.inf)
    side = math.sqrt(best.width * best.height)
    for across, down in STRETCHES[1:] if longest_side else ():
        cost_of_area = SIDE * side * (math.sqrt(across * down) - 1)
        if cost_of_area >= least:
            break
        stretched = [
            Box(x * across, y * down, width * across, height * down)
            if node.shape == "ellipse"
            else Box(x * across, y * down, width, height)
            for node, (x, y, width, height) in zip(figure.nodes, boxes, strict=True)
        ]
        if max(Box.about(stretched)[2:]) > longest_side:
            continue
        longer = [[(x * across, y * down) for x, y in curve] for curve in curves]
        geometry, cost = _placed(figure, stretched, longer, least - cost_of_area)
        if cost + cost_of_area < least and max(geometry.width, geometry.height) <= longest_side:
            best, least = geometry, cost + cost_of_area
    return best


def _placed(
    figure: Figure, boxes: list[Box], curves: list[Curve], bar: float
) -> tuple[Geometry, float]:
    """The drawing with its labels, and their mean cost. It gives up once that must pass the bar."""
    is_ellipse = np.array([node.shape == "ellipse" for node in figure.nodes])
    lines = segments(curves, (box for box, is_one in zip(boxes, is_ellipse, strict=True) if is_one))
    sizes = label_sizes(figure.nodes)
    nodes = np.array(boxes)
    candidates, at_least = {}, 0.0
    for (node, side), size in sizes.items():
        dots = nodes[~is_ellipse & (np.arange(len(boxes)) != node)]
        is_alone = (node, 1 - side) not in sizes
        candidates[node, side] = label = _candidates(boxes[node], size, side, is_alone, lines, dots)
        if not is_ellipse[node]:
            home = _inside(nodes[[node]], nodes[is_ellipse])
            label.costs[(_inside(label.boxes, nodes[is_ellipse]) != home).any(axis=1)] += ESCAPED
        if (at_least := at_least + label.costs.min() / len(sizes)) > bar:
            return Geometry.of(boxes, []), math.inf
    chosen, cost = _chosen(candidates)
    labels = [(chosen.get((node, 0)), chosen.get((node, 1))) for node in range(len(boxes))]
    return Geometry.of(boxes, curves, labels), cost


def _inside(boxes: Reals, ellipses: Reals) -> NDArray[np.bool_]:
    """Boxes × ellipses: whether the centre of the box lies in the ellipse."""
    offsets = 2 * (boxes[:, None, :2] - ellipses[:, :2]) / ellipses[:, 2:]
    inside: NDArray[np.bool_] = (offsets**2).sum(axis=2) < 1
    return inside


def _chosen(
    candidates: dict[tuple[int, int], _Candidates],
) -> tuple[dict[tuple[int, int], Box], float]:
    """A place for each label, and their mean cost."""
    keys = sorted(candidates, key=lambda key: -np.sort(candidates[key].costs)[:4].sum())
    # A label or a leader that is not there has no coordinates, and so meets nothing.
    boxes, leaders = np.full((2, len(keys), 4), np.nan)
    costs = np.zeros(len(keys))
    # In the second round, each label may take a place that the others have left free.
    for number, key in [*enumerate(keys)] * 2:
        boxes[number] = leaders[number] = np.nan
        label = candidates[key]
        near = gaps(label.reach, boxes)[0] < max(RINGS)
        totals = (
            label.costs
            + ON_LABEL * (gaps(label.boxes, boxes[near]) < LABEL_MARGIN).sum(axis=1)
            + LEADER_BLOCKED * cuts(label.leaders, boxes[near], 0).sum(axis=0)
            + LEADER_BLOCKED * cuts(leaders[near], label.boxes, 0).sum(axis=1)
        )
        best = totals.argmin()
        boxes[number], leaders[number] = label.boxes[best], label.leaders[best]
        costs[number] = totals[best]
    chosen = dict(zip(keys, map(Box._make, boxes.tolist()), strict=True))
    return chosen, float(costs.sum()) / max(1, len(keys))


def _candidates(
    node: Box, size: Point, side: int, is_alone: bool, lines: Reals, dots: Reals
) -> _Candidates:
    # A node with two labels keeps one wholly above the other.
    places = PLACES if is_alone else PLACES[abs(PLACES[:, 0]) != BESIDE]
    degrees, across, up, costs = np.tile(places, (len(RINGS), 1)).T
    gap, ring_costs = np.repeat(list(RINGS.items()), len(places), axis=0).T
    downwards = 1 if side else -1
    direction = np.array([np.sin(np.radians(degrees)), downwards * np.cos(np.radians(degrees))]).T
    start = node[:2] + direction * node[2:] / 2
    end = start + direction * gap[:, None]
    centres = end + np.array([across, downwards * up]).T * size / 2
    boxes = np.hstack([centres, np.broadcast_to(size, centres.shape)])
    leaders = np.where(gap[:, None] > LEADERLESS, np.hstack([start, end]), np.nan)

    reach = np.array([[*node[:2], *(2 * abs(centres - node[:2]).max(axis=0) + size)]])
    lines = lines[cuts(lines, reach, EDGE_MARGIN)[0]]
    dots = dots[gaps(reach, dots)[0] < 2 * LABEL_MARGIN]
    edges = cuts(lines, boxes, EDGE_MARGIN).sum(axis=1)
    nearest_dot = gaps(boxes, dots).min(axis=1, initial=np.inf)
    costs = costs + ring_costs + ON_EDGE * np.sqrt(edges) + ON_DOT * (nearest_dot < 2)
    costs += AMBIGUOUS * (nearest_dot < np.minimum(gap, 6) + 9)
    costs += LEADER_BLOCKED * cuts(leaders, dots, 2).any(axis=0)
    return _Candidates(boxes, leaders, costs, reach)
