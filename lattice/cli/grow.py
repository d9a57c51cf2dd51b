"""`lattice grow`"""

from typing import Annotated

from lattice.cli.input import Input
from lattice.cli.options import AsJson, Seed, TimeLimit, output_option
from lattice.cli.output import emit_json, remark, say
from lattice.errors import InputError
from lattice.files import check_writable
from lattice.wording import counted


def grow(
    source: Input,
    output: Annotated[str | None, output_option("Save the lattice as .json.")] = None,
    seed: Seed = 0,
    time_limit: TimeLimit = None,
    as_json: AsJson = False,
) -> None:
    """Grow a lattice that parses an oracle's language, context-free or not.

    Example: lattice grow seeds.txt --oracle-py check.py:accepts -o lattice.json
    """
    from lattice.learn.grow import grow

    corpus, oracle = source.corpus, source.oracle()
    if oracle is None:
        raise InputError("a lattice is grown by asking an oracle.", "Give an --oracle option.")
    check_writable(output, [".json"])
    grown, explained, basis = grow(corpus, oracle, seed, time_limit)
    if output is not None:
        grown.save(output)
    table = grown.table
    if as_json:
        sizes = dict(zip(("objects", "attributes"), table.shape, strict=True))
        counts = {"concepts": len(grown), "explained": explained, "queries": oracle.queries}
        emit_json({**sizes, **counts, "basis": basis})
    else:
        sides = " × ".join(map(counted, table.shape, table.nouns))
        queries = counted(oracle.queries, "query", "queries")
        say(basis, f"{counted(len(grown), 'concept')}, from {sides} and {queries}.")
    if output is not None:
        remark(f"Wrote {output}.")
