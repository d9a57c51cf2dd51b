"""How tables, lattices, grammars, parses and trees show themselves in a notebook."""

from base64 import b64encode
from functools import singledispatch
from html import escape
from itertools import islice

from lattice.cfg.grammar import Grammar
from lattice.cfg.parsing.parse import Parse
from lattice.cfg.tree import Tree
from lattice.errors import LimitError
from lattice.fca.lattice import Lattice
from lattice.fca.table import Table
from lattice.view.diagrams.draw import Diagram, draw
from lattice.view.diagrams.figure import Figure, visible
from lattice.view.diagrams.formats import svg
from lattice.view.diagrams.labels import column_names, row_names
from lattice.view.diagrams.trees import tree_figure
from lattice.wording import counted

ROWS = 30
COLUMNS = 24
TREES = 4


@singledispatch
def html(value: object) -> str:
    """An HTML fragment that needs no script and no style sheet."""
    raise TypeError(f"a {type(value).__name__} has no picture")


@html.register
def _table(table: Table) -> str:
    height, width = table.shape
    rows, columns = range(min(height, ROWS)), range(min(width, COLUMNS))
    turned = '<th style="writing-mode: vertical-rl; rotate: 180deg; text-align: left">'
    lines = [
        "<th></th>" + "".join(f"{turned}{_text(n)}</th>" for n in column_names(table, columns))
    ]
    for row, name in zip(rows, row_names(table, rows), strict=True):
        crossed = set(table.row(row)[:COLUMNS].tolist())
        cells = "".join(f"<td>{'×' * (column in crossed)}</td>" for column in columns)
        lines.append(f"<th>{_text(name)}</th>{cells}")
    note = f"{height:,} × {width:,}, {counted(table.crosses, 'cross', 'crosses')}"
    if (len(rows), len(columns)) != table.shape:
        note += f"; the first {len(rows)} × {len(columns)} are shown"
    return "<table>" + "".join(f"<tr>{line}</tr>" for line in lines) + f"</table><p>{note}.</p>"


@html.register
def _lattice(lattice: Lattice) -> str:
    return html(draw(lattice)) if len(lattice) else "<p>No concepts.</p>"


@html.register
def _diagram(diagram: Diagram) -> str:
    return _image(diagram.figure, diagram.summary)


@html.register
def _grammar(grammar: Grammar) -> str:
    counts = [
        counted(len(grammar.nonterminals), "nonterminal"),
        counted(len(grammar.rules), "rule"),
    ]
    basis = escape(grammar.origin.basis) if grammar.origin else ""
    summary = f"{', '.join(counts)}, size {grammar.size:,}. {basis}".strip()
    return f"<pre>{escape(str(grammar))}</pre><p>{summary}</p>"


@html.register
def _tree(tree: Tree) -> str:
    try:
        return _image(tree_figure(tree), str(tree))
    except LimitError:
        return f"<pre>{escape(str(tree))}</pre>"


@html.register
def _parse(parse: Parse) -> str:
    return f"<p>{_text(verdict(parse, TREES))}</p>" + "".join(
        map(html, islice(parse.trees(), TREES))
    )


def verdict(parse: Parse, shown: int) -> str:
    """One sentence on a parse, to stand over its first few trees."""
    if not parse:
        return f"Rejected: {parse.reason}"
    if parse.count is not None and parse.count <= shown:
        return f"Accepted, with {counted(parse.count, 'tree')}."
    count = (
        "endless"
        if parse.count is None
        else f"{parse.count:,}"
        if parse.count < 10**12
        else "over 10¹²"
    )
    return f"Accepted, with {count} trees. Here are {shown}, the likeliest first."


def _image(figure: Figure, description: str) -> str:
    """As an image, the SVG's ids cannot clash with those of another on the page."""
    source = f"data:image/svg+xml;base64,{b64encode(svg(figure)).decode()}"
    return f'<img src="{source}" alt="{escape(description)}" style="max-width: 100%">'


def _text(name: str) -> str:
    """Between two dollars, a notebook would set mathematics."""
    return escape(visible(name)).replace("$", "<span>$</span>")
