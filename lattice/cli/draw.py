"""`lattice draw`"""

from functools import partial
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Option

import lattice
from lattice.cli.options import MinSupport, chosen_names, output_option, panel_option
from lattice.cli.output import say
from lattice.cli.selection import Selection
from lattice.cli.source import Source
from lattice.errors import InputError
from lattice.files import check_writable

if TYPE_CHECKING:
    from lattice.view.diagrams.choice import Drawable

_part = partial(panel_option, "Choosing concepts", "'A, B'")
_placing = partial(panel_option, "Layout")


def draw(
    source: Source,
    output: Annotated[str, output_option(".svg, .png, .pdf, .dot or .tex")],
    selection: Selection,
    max_nodes: Annotated[
        int | None,
        Option(metavar="N", min=1, help="Default: all of a small lattice, and 40 of a large one."),
    ] = None,
    around: Annotated[
        str | None,
        Option(
            metavar="STRING", help="Near the concept of a string, context, object or attribute."
        ),
    ] = None,
    min_support: MinSupport = 0,
    objects: Annotated[str | None, _part("Draw the lattice of only these objects.")] = None,
    attributes: Annotated[str | None, _part("Draw the lattice of only these attributes.")] = None,
    layout: Annotated[
        Literal["auto", "straight", "additive", "layered"],
        Option(
            help="Few crossings and slopes; the same as an additive diagram; or levels. "
            "Auto is straight for a plain table, and layered for text or over 100 concepts.",
            rich_help_panel="Layout",
        ),
    ] = "auto",
    nest: Annotated[
        str | None, _placing("'A, B'", "A nested line diagram, with these attributes outermost.")
    ] = None,
    positions: Annotated[
        str | None, _placing("FILE", "Draw the concepts in this file, where it puts them.")
    ] = None,
    save_positions: Annotated[
        str | None, _placing("FILE", "Also write where the concepts stand, as .json.")
    ] = None,
    substitution_graph: Annotated[
        bool,
        Option("--substitution-graph", help="Instead, join the substrings that share a context."),
    ] = False,
) -> None:
    """Draw the lattice: whole if it is small, and otherwise its rich and varied concepts.

    Example: lattice draw sentences.txt -o lattice.svg
    """
    from lattice.view.diagrams.formats import FORMATS

    check_writable(output, FORMATS)
    check_writable(save_positions, [".json"])
    if substitution_graph:
        of_table = (source.max_length, source.min_count, source.strings, source.contexts)
        is_filled = source.fill not in (None, "sample") or source.grammar_file
        of_diagram = (around, min_support, objects, attributes, nest, positions, save_positions)
        if selection or layout != "auto" or any(of_table) or is_filled or any(of_diagram):
            cause = "the substitution graph has no concepts, and takes every substring."
            raise InputError(cause, "Steer it with --window and --max-nodes only.")
        summary = lattice.draw_substitution_graph(
            source.corpus, output, window=source.window, max_nodes=max_nodes
        )
        say(f"Wrote {output}: {summary}.")
        return
    source = source.suited()
    table, part = source.table, None
    if objects is not None or attributes is not None:
        names = chosen_names(objects, table.objects), chosen_names(attributes, table.attributes)
        part = lattice.subtable(table, *names)
    if selection:
        chosen: Drawable = selection.concepts(source, min_support, part)
    elif part:
        chosen = lattice.concept_lattice(part, min_support) if min_support else part
    else:
        chosen = drawable(source, min_support)
    diagram = lattice.draw(
        chosen,
        output,
        max_nodes=max_nodes or (None if positions or nest else selection.top),
        around=around,
        layout=layout,
        nest=chosen_names(nest, table.attributes),
        positions=positions,
    )
    say(f"Wrote {output}: {diagram.summary}" + f" ({selection.title})" * bool(selection) + ".")
    if save_positions is not None:
        diagram.positions.save(save_positions)
        say(f"Wrote {save_positions}: their positions.")


def drawable(source: Source, min_support: int) -> "Drawable":
    """The table, whose lattice then need not be listed; unless it is saved, or to be cut."""
    return source.built(min_support) if min_support or source.saved is not None else source.table
