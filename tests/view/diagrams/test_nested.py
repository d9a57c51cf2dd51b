from itertools import product

import pytest
from small_tables import random_table

import lattice
from lattice.fca.table import Table
from lattice.graphs import reachable
from lattice.view.diagrams.layout import lay_out


@pytest.mark.parametrize("seed", range(3))
def test_the_picture_gives_back_the_order_and_the_table(seed):
    cells = random_table(7, 5, 0.5, seed=seed)
    table = Table(cells.indptr, cells.indices, [f"row {n}" for n in range(7)], list("abcde"))
    diagram = lattice.draw(table, nest=["d", "a"])
    figure, boxes = diagram.figure, lay_out(diagram.figure).boxes
    assert set(diagram.concepts) == set(lattice.build(table))
    assert sum(node.shape == "dot" for node in figure.nodes) == len(diagram.concepts)
    ellipses = [n for n, node in enumerate(figure.nodes) if node.shape == "ellipse"]

    def place(node):
        """The one ellipse around a dot, and the dot's offset in it."""
        x, y = boxes[node][:2]
        (copy,) = (
            n
            for n in ellipses
            if abs(complex((x - boxes[n].x) / boxes[n].width, (y - boxes[n].y) / boxes[n].height))
            < 0.5
        )
        return copy, (round(x - boxes[copy].x), round(y - boxes[copy].y))

    dots = {place(n): n for n in range(len(boxes)) if n not in ellipses}

    def above(node):
        copy, offset = place(node)
        starts = (copy, dots[ellipses[0], offset])
        uppers = lambda lower: [a for a, b in figure.edges if b == lower]  # noqa: E731
        return {upper for start in starts for upper in reachable(start, uppers)}

    for number, concept in enumerate(diagram.concepts):
        lines = [line for n in above(number) for line in figure.nodes[n].upper.lines]
        assert {name for line in lines for name in line.split(", ")} == set(concept.attributes)
        assert all(table.concept_of(name) == concept for name in figure.nodes[number].lower.lines)
    for (a, first), (b, second) in product(enumerate(diagram.concepts), repeat=2):
        assert (first <= second) == (above(b) <= above(a))


@pytest.mark.parametrize(
    ("size", "options", "message"),
    [
        (2, {"nest": ["0", "1"]}, "some left for the inner"),
        (2, {"nest": ["0"], "max_nodes": 3}, "does not go with"),
        (8, {"nest": ["0"]}, "inner diagram has more than 100"),
        (10, {"nest": list("01234")}, "32 × 32 dots"),
    ],
)
def test_what_cannot_be_nested_is_refused(size, options, message):
    table = Table.from_rows([set(range(size)) - {row} for row in range(size)])
    with pytest.raises(lattice.LatticeError, match=message):
        lattice.draw(table, **options)
