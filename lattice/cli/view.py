"""`lattice view`"""

import sys
from dataclasses import fields, is_dataclass
from functools import partial
from typing import Annotated

from typer import Option

import lattice
from lattice.cli.draw import drawable
from lattice.cli.options import MinSupport, output_option
from lattice.cli.output import remark, say, status
from lattice.cli.source import Source
from lattice.errors import InputError
from lattice.files import check_writable


def view(
    source: Source,
    output: Annotated[str | None, output_option("Write one .html file that works offline.")] = None,
    port: Annotated[
        int | None,
        Option(metavar="N", min=0, max=65535, help="Default: the first free one from 8642."),
    ] = None,
    open_browser: Annotated[bool, Option("--open/--no-open", help="Open the browser.")] = True,
    min_support: MinSupport = 0,
) -> None:
    """Explore the lattice in the browser, live or as one file.

    Without INPUT, paste sentences there, drop a file or pick an example, and edit it.

    Example: lattice view sentences.txt
    """
    from lattice.view.explorer.notes import collected_notes
    from lattice.view.explorer.snapshot import SUFFIXES

    serve = partial(
        lattice.serve_explorer, port=port, on_ready=_announce, open_browser=open_browser
    )
    if output is not None:
        check_writable(output, SUFFIXES)
        if port is not None:
            raise InputError("a page that is written to a file has no port.", "Give -o or --port.")
    elif source.path is None and source.regex is None:
        if min_support or not _has_defaults(source):
            cause = "without INPUT, only --port and --no-open apply."
            raise InputError(cause, "Give an INPUT, or choose how to read one in the page.")
        serve()
        return

    with collected_notes(status.show, remark) as notes:
        grammar = source.given_grammar or (source.grammar if source.kind == "grammar" else None)
        suited = source.ignoring_spare_grammar().suited()
        concepts = drawable(suited, min_support)
    if output is not None:
        holdings = lattice.write_explorer(
            concepts, output, title=source.name, grammar=grammar, notes=notes
        )
        say(f"Wrote {output}: {holdings}.")
        return
    # A grammar's table has forgotten the oracle that the grammar was learnt from.
    is_filled = suited.fill == "grammar" or suited.grammar_file or source.kind == "grammar"
    oracle = source.oracle() if is_filled else None
    serve(concepts, title=source.name, grammar=grammar, oracle=oracle, notes=notes)


def _has_defaults(group: object) -> bool:
    """Whether no option of a group was given."""
    assert is_dataclass(group)
    values = ((getattr(group, field.name), field.default) for field in fields(group))
    return all(_has_defaults(v) if is_dataclass(v) else v == default for v, default in values)


def _announce(address: str) -> None:
    say(address)
    sys.stdout.flush()
    remark("The explorer is at this address, which holds a secret. Ctrl-C stops it.")
