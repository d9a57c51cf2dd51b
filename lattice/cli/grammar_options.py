"""What the commands that take a grammar have in common."""

from dataclasses import dataclass, replace
from typing import Annotated

from typer import Argument, Option

import lattice
from lattice.errors import InputError
from lattice.tokens import Tokens

NOTATIONS = "A .json, .cfg, .bnf, .ebnf, .lark or .g4 file"

GrammarFile = Annotated[str, Argument(metavar="GRAMMAR", help=f"{NOTATIONS}.")]
GrammarOrLattice = Annotated[
    str, Argument(metavar="GRAMMAR", help=f"{NOTATIONS}, or a saved lattice.")
]
Start = Annotated[
    str | None,
    Option("--start", metavar="NAME", help="The start symbol, in place of the file's own."),
]


@dataclass(frozen=True, kw_only=True)
class GrammarReading:
    """How a file becomes a grammar."""

    tokens: Annotated[
        Tokens | None, Option(help="Default: what the grammar's file shows, or else words.")
    ] = None
    format: Annotated[
        str | None, Option(metavar="NAME", help="Read it as json, cfg, ebnf, lark or g4.")
    ] = None
    start: Start = None

    def read(self, *paths: str) -> list["lattice.Grammar"]:
        """Grammars in the mode that --tokens names, whatever their files say.

        Without it, all are read as words if they can be, and else as characters.
        """
        from lattice.cfg.formats.files import grammar_reader

        readers = [grammar_reader(path, self.format, self.start) for path in paths]
        grammars = [reader(self.tokens) for reader in readers]
        if self.tokens is not None:
            return [self._in_mode(own, path) for own, path in zip(grammars, paths, strict=True)]
        if len({grammar.tokens for grammar in grammars}) > 1:
            pairs = zip(readers, grammars, strict=True)
            grammars = [reader("words") if own.lexer else own for reader, own in pairs]
        if len({grammar.tokens for grammar in grammars}) > 1:
            return [reader("chars") for reader in readers]
        return grammars

    def _in_mode(self, grammar: "lattice.Grammar", path: str) -> "lattice.Grammar":
        if self.tokens is None or grammar.tokens == self.tokens:
            return grammar
        if grammar.lexer:
            cause = "this grammar's tokens are made of characters, and cannot be listed as words."
            raise InputError(cause, "Leave out --tokens.", path=path)
        return replace(grammar, tokens=self.tokens)
