"""`lattice rename`"""

from typing import Annotated

from typer import Argument

from lattice.cli.grammar_options import GrammarFile, GrammarReading
from lattice.cli.options import output_option
from lattice.cli.output import remark, say
from lattice.errors import InputError
from lattice.files import check_writable


def rename(
    path: GrammarFile,
    reading: GrammarReading,
    changes: Annotated[
        list[str] | None,
        Argument(metavar="OLD=NEW...", help="A nonterminal and its new name. None only converts."),
    ] = None,
    output: Annotated[str | None, output_option(".json, .cfg, .pcfg, .lark, .ebnf or .g4.")] = None,
) -> None:
    """Give nonterminals new names, and print the grammar or write it in any format.

    Example: lattice rename grammar.json TheDog=NP Barks=VP -o named.json
    """
    from lattice.cfg.formats.files import WRITERS

    check_writable(output, WRITERS)
    (grammar,) = reading.read(path)
    names = {}
    for change in changes or ():
        old, _, new = change.rpartition("=")
        if not old or not new:
            raise InputError(f"{change} is not a change of name.", "Write OLD=NEW.")
        names[old] = new
    grammar = grammar.renamed(names) if names else grammar
    if output is None:
        say(grammar.summary())
    else:
        grammar.save(output)
        remark(f"Wrote {output}.")
