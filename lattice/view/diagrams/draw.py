"""Drawing a lattice: whole if it is small, and otherwise a part that says what it hides."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from textwrap import wrap

from lattice.errors import InputError, LimitError, check_choice, refuse_given
from lattice.fca.concept import Concept
from lattice.fca.lattice import Lattice, concept_lattice
from lattice.fca.shaping import subtable
from lattice.fca.table import Table
from lattice.files import FilePath, by_suffix
from lattice.syntax.settings import WHOLE_BOXES
from lattice.syntax.table import SubstringTable
from lattice.view.diagrams.choice import Choice, Count, Drawable
from lattice.view.diagrams.figure import ON_THE_GRID, Figure, LayoutName
from lattice.view.diagrams.formats import FORMATS, fits, save
from lattice.view.diagrams.hasse import hasse_diagram
from lattice.view.diagrams.layout import lay_out
from lattice.view.diagrams.nested import nested_diagram
from lattice.view.diagrams.positions import (
    Positions,
    at_positions,
    placed_concepts,
    position_key,
    read_positions,
)
from lattice.view.diagrams.search import concept_named, exact
from lattice.wording import counted

# Unless told otherwise, a lattice is drawn whole up to WHOLE_BOXES boxes or this many dots.
WHOLE_DOTS = 200
# A larger one shows this many concepts, and a neighbourhood this many.
PART = 40
NEIGHBOURHOOD = 20
# A picture that is too wide is tried in narrower proportions before it loses concepts.
ASPECTS = (1.5, 0.7)

SHOWN = {
    "sample": "rich and varied ones",
    "pooled": "the main classes, and wider ones that hold them",
    "grammar": "the symbols of the grammar, and some of their joins",
}
CAPTION_LETTERS = 70

MAX_NODES = 1000
MAX_ON_THE_GRID = 200


@dataclass(frozen=True)
class Diagram:
    """What `draw` drew. It shows itself in a notebook.

    Attributes
    ----------
    concepts : tuple of Concept
        The concepts in the picture, from the top down. Number ``i`` is the node ``n{i}`` of a
        ``.dot`` or ``.tex`` file.
    total : tuple of int and bool
        How many concepts there were to choose from, and whether that is exact or a lower bound.

    Examples
    --------
    >>> from lattice import build
    >>> draw(build(["the man died", "the dog died"]), max_nodes=5).summary
    '5 of 9 concepts; 4 are hidden'
    """

    concepts: tuple[Concept, ...]
    total: Count
    figure: Figure

    @property
    def summary(self) -> str:
        """How many concepts are shown, and how many hidden."""
        shown, (total, exact) = len(self.concepts), self.total
        if exact and shown == total:
            return counted(total, "concept")
        over = "" if exact else "over "
        hidden = total - shown
        verb = "is" if hidden == 1 else "are"
        return f"{shown:,} of {over}{total:,} concepts; {over}{hidden:,} {verb} hidden"

    @property
    def positions(self) -> Positions:
        """Where each concept stands, to be saved, edited and given to `draw` again."""
        placed = zip(self.concepts, lay_out(self.figure).boxes, strict=False)
        return Positions({position_key(concept): (box.x, box.y) for concept, box in placed})

    def save(self, path: FilePath) -> None:
        """Write the picture.

        Parameters
        ----------
        path : str or path
            A file that ends in ``.svg``, ``.png``, ``.pdf``, ``.dot`` or ``.tex``.

        Raises
        ------
        InputError
            If the extension is another, or the file cannot be written.

        Examples
        --------
        >>> import lattice, tempfile
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     lattice.draw(lattice.build(["a b", "a c"])).save(f"{folder}/lattice.pdf")
        """
        save(self.figure, path)

    def __repr__(self) -> str:
        return f"<Diagram of {self.summary}>"

    def _repr_html_(self) -> str:
        from lattice.view.notebook import html

        return html(self)


def draw(
    source: Drawable,
    path: FilePath | None = None,
    *,
    max_nodes: int | None = None,
    around: str | Concept | None = None,
    layout: LayoutName = "auto",
    nest: Sequence[str] | None = None,
    objects: Sequence[str] | None = None,
    attributes: Sequence[str] | None = None,
    positions: Positions | FilePath | None = None,
) -> Diagram:
    """Draw the line diagram of a lattice: whole if it is small, and otherwise a part of it.

    Parameters
    ----------
    source : Table, Lattice or list of Concept
        What to draw. A table's lattice may be too large to list. `suited_table` makes the table
        that ``lattice draw`` draws for some sentences.
    path : str or path, optional
        The ``.svg``, ``.png``, ``.pdf``, ``.dot`` or ``.tex`` file to write.
    max_nodes : int, optional
        How many concepts to show, chosen to be rich and varied. Without it, a lattice of up to 80
        boxes or 200 dots is whole, a larger one shows 40, and no side passes 3,000 points. A
        pooled table shows its main classes, and a grammar's table its nonterminals.
    around : str or Concept, optional
        Show the neighbourhood of a concept, a string, a context, an object or an attribute.
    layout : {"auto", "straight", "additive", "layered"}
        ``"straight"`` has straight edges with few crossings and slopes. ``"additive"`` also puts
        each concept at a sum of vectors of its objects and attributes. Both draw dots with reduced
        labels. ``"layered"`` sets the nodes in levels. ``"auto"`` is straight for up to 100
        concepts of a plain table, and else layered.
    nest : list of str, optional
        Draw a nested line diagram, with these attributes in the outer one.
    objects, attributes : list of str, optional
        Draw the lattice of only this part of the table.
    positions : Positions, str or path, optional
        Draw the concepts that these name, where they put them.

    Returns
    -------
    Diagram

    Raises
    ------
    InputError
        If a name is not in the table, two options exclude each other, or the positions put a
        concept above a greater one.
    LimitError
        If the picture would have too many nodes for its layout.

    References
    ----------
    Ganter and Wille (1999), Formal Concept Analysis: additive and nested line diagrams.
    Dürrschnabel, Hanika and Stumme (2019), DimDraw: a novel tool for drawing concept lattices.

    Examples
    --------
    >>> from lattice import build
    >>> draw(build(["the man died", "the dog died"]), max_nodes=5)
    <Diagram of 5 of 9 concepts; 4 are hidden>
    >>> table = Table.from_rows([[0, 1], [1], [2]], ["duck", "carp", "dog"], ["air", "sea", "land"])
    >>> draw(table, nest=["sea"])
    <Diagram of 5 concepts>
    """
    if path is not None:
        by_suffix(path, FORMATS)
    check_choice("layout", layout, LayoutName)
    if objects is not None or attributes is not None:
        source = _part(source, objects, attributes)
    choice = Choice(source)
    centre = _centre(choice.table, around) if isinstance(around, str) else around
    if nest is not None:
        others = {"--max-nodes": max_nodes, "--around": around, "--positions": positions}
        refuse_given(others | {"--layout layered": layout == "layered"}, "does not go with --nest")
        diagram = _nested(source, nest, layout)
    elif positions is not None:
        refuse_given(
            {"--max-nodes": max_nodes, "--layout": layout != "auto"}, "does not go with --positions"
        )
        given = positions if isinstance(positions, Positions) else read_positions(positions)
        diagram = _positioned(choice, centre, given)
    elif max_nodes is None:
        diagram = _largest_that_fits(choice, centre, layout)
    else:
        size = min(max_nodes, choice.count.concepts)
        check_size(size)
        diagram = _diagram(choice, centre, size, layout)
    if path is not None:
        diagram.save(path)
    return diagram


def check_size(nodes: int) -> None:
    """Refuse a number of nodes that no picture has."""
    if nodes < 1:
        raise InputError("a picture needs at least one node.", "Raise --max-nodes.")
    if nodes > MAX_NODES:
        cause = f"a picture holds at most {MAX_NODES:,} nodes."
        raise LimitError(cause, "Lower --max-nodes, or walk through them all with lattice view.")


def _centre(table: Table, name: str) -> Concept:
    """The concept of a name. Pooling and a grammar can also place a string that has no row."""
    if isinstance(table, SubstringTable) and table.fill != "sample" and not exact(table, name):
        with suppress(InputError):
            if len((concept := table.concept_of(name)).columns):
                return concept
    return concept_named(table, name)


def _part(
    source: Drawable, objects: Sequence[str] | None, attributes: Sequence[str] | None
) -> Drawable:
    if isinstance(source, Table):
        return subtable(source, objects, attributes)
    if not isinstance(source, Lattice):
        cause = "--objects and --attributes take a part of a table, not of a list of concepts."
        raise InputError(cause, "Take the subtable first, and choose among its concepts.")
    table = subtable(source.table, objects, attributes)
    return concept_lattice(table, source.min_support) if source.min_support else table


def _nested(source: Drawable, outer: Sequence[str], layout: LayoutName) -> Diagram:
    if isinstance(source, Lattice) and not source.min_support:
        source = source.table
    if not isinstance(source, Table):
        cause = "--nest draws every concept of a table."
        raise InputError(cause, "Make the table smaller with --objects and --attributes instead.")
    concepts, figure = nested_diagram(source, outer, layout)
    return Diagram(tuple(concepts), Count(len(concepts)), figure)


def _positioned(choice: Choice, centre: Concept | None, positions: Positions) -> Diagram:
    check_size(len(positions.points))
    points = placed_concepts(positions, choice.table)
    concepts, figure = hasse_diagram(filter(choice.holds, points), marked=centre)
    if not concepts:
        raise InputError("none of the chosen concepts has a position.", path=positions.path)
    figure = at_positions(figure, concepts, points, positions.path)
    return _captioned(Diagram(tuple(concepts), choice.count, figure), "those that have positions")


def _usual_size(choice: Choice, layout: LayoutName) -> int:
    if (size := choice.main_size(PART)) is not None:
        return size
    are_boxes = isinstance(choice.table, SubstringTable) and layout not in ON_THE_GRID
    whole = choice.whole(WHOLE_BOXES if are_boxes else WHOLE_DOTS)
    return PART if whole is None else len(whole)


def _largest_that_fits(choice: Choice, centre: Concept | None, layout: LayoutName) -> Diagram:
    size = _usual_size(choice, layout) if centre is None else NEIGHBOURHOOD
    while True:
        diagram = _diagram(choice, centre, size, layout)
        for aspect in ASPECTS:
            if fits(figure := replace(diagram.figure, aspect=aspect)):
                return replace(diagram, figure=figure)
        size = min(PART, size * 4 // 5)


def _diagram(choice: Choice, centre: Concept | None, size: int, layout: LayoutName) -> Diagram:
    if layout in ON_THE_GRID and size > MAX_ON_THE_GRID:
        cause = f"--layout {layout} draws at most {MAX_ON_THE_GRID} concepts."
        raise LimitError(cause, "Lower --max-nodes, or use --layout layered.")
    chosen = choice.best(size) if centre is None else choice.around(centre, size)
    concepts, figure = hasse_diagram(chosen, marked=centre, as_dots=layout in ON_THE_GRID)
    fill = choice.table.fill if isinstance(choice.table, SubstringTable) else "sample"
    which = SHOWN[fill] if centre is None else "the marked one and some above and below"
    return _captioned(Diagram(tuple(concepts), choice.count, replace(figure, layout=layout)), which)


def _captioned(diagram: Diagram, which: str) -> Diagram:
    """The diagram with a caption that says what it hides, and what its arrows mean."""
    caption = []
    if Count(len(diagram.concepts)) != diagram.total:
        caption = [
            f"{diagram.summary}.",
            f"Shown are {which}.",
            "A line may pass over hidden ones.",
        ]
    if isinstance(table := diagram.concepts[0].table, SubstringTable):
        caption += wrap(table.basis, CAPTION_LETTERS)
    if any(node.lower.displaced for node in diagram.figure.nodes):
        caption.append("↓ Has more attributes than shown: its own concept is hidden below.")
    if any(node.upper.displaced for node in diagram.figure.nodes):
        caption.append("↑ Has more objects than shown: its own concept is hidden above.")
    return replace(diagram, figure=replace(diagram.figure, caption=tuple(caption)))
