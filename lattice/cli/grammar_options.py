"""What the commands that take a grammar have in common."""

from typing import Annotated

from typer import Argument, Option

from lattice.tokens import Tokens

GrammarFile = Annotated[str, Argument(metavar="GRAMMAR", help="A .json or .cfg file.")]
GrammarTokens = Annotated[
    Tokens | None,
    Option("--tokens", help="For a grammar whose file does not say. Default: words."),
]
