"""`lattice build`"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import nullcontext
from typing import Annotated, Any

from typer import Option

import lattice
from lattice.cli.concept_text import concept_as_json, rectangle
from lattice.cli.options import AsJson, Jobs, MinSupport, Scheduler, output_option
from lattice.cli.output import emit_json, remark, say
from lattice.cli.property_text import properties_as_json, property_lines
from lattice.cli.selection import Selection
from lattice.cli.source import Source
from lattice.errors import InputError
from lattice.files import check_writable, suffix
from lattice.wording import counted

RICHEST_SHOWN = 8


def build(
    source: Source,
    selection: Selection,
    output: Annotated[
        str | None,
        output_option(
            ".json saves it; .jsonl streams the concepts; .csv, .tsv and .tex list them."
        ),
    ] = None,
    count: Annotated[bool, Option("--count", help="Only count the concepts.")] = False,
    properties: Annotated[
        bool,
        Option("--properties", help="Its height and width, and which lattice laws hold."),
    ] = False,
    min_support: MinSupport = 0,
    max_concepts: Annotated[
        int | None,
        Option(metavar="N", min=1, help="Refuse more. Default: 5,000,000, if they are to be kept."),
    ] = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    as_json: AsJson = False,
) -> None:
    """Find every concept, and their order.

    Example: lattice build sentences.txt -o lattice.json
    """
    from lattice.fca.export import SEPARATORS

    if count + bool(selection) + properties > 1 or (count and output is not None):
        raise InputError(
            "--count, --properties and a choice of concepts exclude each other, and --count "
            "writes no file.",
            "Give one.",
        )
    whole = [] if selection else [".json"] if properties else [".json", ".jsonl"]
    check_writable(output, [*whole, *SEPARATORS])
    table = source.table
    if selection:
        _show_chosen(source, selection, min_support, output, as_json)
        return
    built = laws = None
    with nullcontext() if scheduler is None else lattice.cluster_executor(scheduler) as executor:
        options: dict[str, Any] = {"executor": executor}
        options |= {"max_concepts": max_concepts} if max_concepts else {}
        if count:
            concepts = lattice.count_concepts(table, min_support, jobs, **options)
        elif output is not None and suffix(output) == ".jsonl":
            concepts = lattice.stream_concepts(table, output, min_support, jobs, **options)
        else:
            built = source.built(min_support, **options)
            concepts = len(built)
            laws = lattice.lattice_properties(built) if properties else None
            if output is not None:
                built.save(output)
    edges = None if built is None else len(built.edges)
    if as_json:
        emit_json(_counts(source, concepts, edges) | (properties_as_json(laws) if laws else {}))
    else:
        details = property_lines(laws) if laws else () if built is None else _richest(built)
        say(_summary(source, concepts, edges), *details)
    if output is not None:
        remark(f"Wrote {output}.")


def _counts(source: Source, concepts: int, edges: int | None) -> dict[str, Any]:
    objects, attributes = source.table.shape
    return {"objects": objects, "attributes": attributes, "concepts": concepts, "edges": edges}


def _summary(source: Source, concepts: int, edges: int | None) -> str:
    table = source.table
    sides = " × ".join(map(counted, table.shape, table.nouns))
    order = "" if edges is None else f" and {counted(edges, 'edge')}"
    basis = table.basis if isinstance(table, lattice.SubstringTable) else ""
    return f"{counted(concepts, 'concept')}{order}, from {sides}.\n{basis}".rstrip()


def _richest(built: "lattice.Lattice") -> Iterator[str]:
    if rich := [c for c in lattice.top_concepts(built, RICHEST_SHOWN, "richness") if c.richness]:
        yield "\nThe richest:"
        yield from _ranking(rich, {"richness": [concept.richness for concept in rich]})


def _ranking(
    concepts: "Sequence[lattice.Concept]", values: Mapping[str, Sequence[float]]
) -> list[str]:
    """Each concept after its values, under a heading if there are any."""

    def shown(name: str, value: float) -> str:
        # Shares are rounded down, so that a near miss does not read as the whole.
        if name == "coverage":
            return f"{int(value * 1000 + 1e-9) / 10}%"
        if name == "stability":
            return f"{min(int(value * 1e4 + 1e-5), 9999) / 1e4:.4f}"
        return f"{value:,}"

    lines = list(map(rectangle, concepts))
    if not (values and lines):
        return lines
    columns = [[name, *(shown(name, value) for value in each)] for name, each in values.items()]
    padded = ([cell.rjust(max(map(len, column))) for cell in column] for column in columns)
    return list(map("  ".join, zip(*padded, ["concept", *lines], strict=True)))


def _show_chosen(
    source: Source, selection: Selection, min_support: int | str, output: str | None, as_json: bool
) -> None:
    from lattice.fca.selection import cover_pairs

    chosen, values = selection.measured(source, min_support)
    edges = len(cover_pairs(chosen))
    heading = f"{counted(len(chosen), 'concept')} and {counted(edges, 'edge')}: {selection.title}."
    if selection.factors:
        covered = f"{sum(values['gain']):,} of {counted(source.table.crosses, 'cross', 'crosses')}"
        heading = f"{counted(len(chosen), 'Boolean factor')}, covering {covered}."
    if output is not None:
        lattice.write_concepts(chosen, output, values)
    if as_json:
        listed = [
            concept_as_json(concept) | {name: each[place] for name, each in values.items()}
            for place, concept in enumerate(chosen)
        ]
        emit_json({**_counts(source, len(chosen), edges), "chosen": listed})
    else:
        say(heading, *([] if output else ["", *_ranking(chosen, values)]))
    if output is not None:
        remark(f"Wrote {output}.")
