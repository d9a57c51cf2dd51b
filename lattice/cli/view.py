"""`lattice view`"""

import sys
import threading
from typing import Annotated

from typer import Option

from lattice.cli.draw import drawable
from lattice.cli.options import MinSupport
from lattice.cli.output import remark, say
from lattice.cli.source import Source
from lattice.errors import InputError


def view(
    source: Source,
    output: Annotated[
        str | None,
        Option("-o", "--output", metavar="FILE", help="Write one .html file that works offline."),
    ] = None,
    port: Annotated[
        int | None, Option(metavar="N", min=0, max=65535, help="Default: 8642, or any free one.")
    ] = None,
    open_browser: Annotated[bool, Option("--open/--no-open", help="Open the browser.")] = True,
    grammar: Annotated[
        str | None, Option(metavar="FILE", help="Show this grammar in the lattice.")
    ] = None,
    min_support: MinSupport = 0,
) -> None:
    """Explore the lattice in the browser, live or as one file.

    Example: lattice view sentences.txt --window 1 --max-length 3
    """
    from lattice.cfg.formats.files import read_grammar
    from lattice.files import check_writable

    if output is not None:
        from lattice.view.explorer.snapshot import SUFFIXES, write_explorer

        check_writable(output, SUFFIXES)
        if port is not None:
            raise InputError("a page that is written to a file has no port.", "Give -o or --port.")
    shown = source.grammar if source.kind == "grammar" else None
    if grammar is not None:
        shown = read_grammar(grammar, source.reading.tokens)
    concepts = drawable(source, min_support)
    if output is not None:
        holdings = write_explorer(concepts, output, title=source.name, grammar=shown)
        say(f"Wrote {output}: {holdings}.")
        return

    from lattice.view.explorer.server import serve_explorer

    on_ready = _announce_and_open if open_browser else _announce
    serve_explorer(concepts, port=port, title=source.name, grammar=shown, on_ready=on_ready)


def _announce(address: str) -> None:
    say(address)
    sys.stdout.flush()
    remark("The explorer is at this address. Ctrl-C stops it.")


def _announce_and_open(address: str) -> None:
    import webbrowser

    _announce(address)
    # A browser in the terminal would keep the server from starting until it was closed.
    threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
