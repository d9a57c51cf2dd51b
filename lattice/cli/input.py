"""INPUT, and the options that turn it into sentences, a table or a lattice."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

import lattice
from lattice.cli.oracle_options import OracleOptions
from lattice.cli.reading import Reading
from lattice.errors import InputError, errors_in, refuse_given

Kind = Literal["sentences", "table", "lattice", "grammar", "regex"]

KINDS: dict[Kind, str] = {
    "sentences": "sentences",
    "table": "a table",
    "lattice": "a saved lattice",
    "grammar": "a grammar",
    "regex": "a regular expression",
}
SENTENCES_OF_A_GRAMMAR = 200
PANEL = "A regular language"


@dataclass(frozen=True, kw_only=True)
class Input:
    """A file of one of several kinds, or a pattern in its place."""

    path: Annotated[
        str | None,
        Argument(
            metavar="INPUT",
            help="Sentences (a file, a folder or -), a table, a saved lattice or a grammar.",
            show_default=False,
        ),
    ] = None
    regex: Annotated[
        str | None,
        Option(metavar="PATTERN", help="Its language, in place of INPUT.", rich_help_panel=PANEL),
    ] = None
    alphabet: Annotated[
        str | None,
        Option(metavar="LETTERS", help="Default: the pattern's own.", rich_help_panel=PANEL),
    ] = None
    reading: Reading
    oracles: OracleOptions

    def __post_init__(self) -> None:
        if self.path is not None and self.regex is not None:
            raise InputError("give either an INPUT file or --regex PATTERN, not both.")
        if self.alphabet is not None and self.regex is None:
            raise InputError("--alphabet goes with --regex.")

    @property
    def name(self) -> str:
        """What to call the input in a title."""
        if self.path is None:
            return str(self.regex)
        return "standard input" if self.path == "-" else Path(self.path).resolve().name

    @property
    def kind(self) -> Kind:
        """What the input holds."""
        return self._recognised[0]

    @property
    def format(self) -> str | None:
        """The format to read the input in, where its extension does not name that."""
        return self._recognised[1]

    @cached_property
    def _recognised(self) -> tuple[Kind, str | None]:
        if self.regex is not None:
            return "regex", None
        if self.path is None:
            raise InputError("give either an INPUT file or --regex PATTERN.")
        from lattice.syntax.inputs import recognise

        return recognise(self.path, self.reading.format, self.reading.tokens)

    @cached_property
    def saved(self) -> "lattice.Lattice | None":
        """The lattice, if the input is a saved one."""
        if self.kind != "lattice":
            return None
        return lattice.read_lattice(str(self.path))

    @cached_property
    def grammar(self) -> "lattice.Grammar":
        """The grammar that a file or a pattern is."""
        if self.regex is not None:
            from lattice.syntax.regular.automaton import Automaton

            return Automaton.of(self.regex, self.alphabet).grammar()
        tokens = self.reading.tokens if self.reading.tokens == "chars" else None
        return lattice.read_grammar(str(self.path), tokens, format=self.format)

    @cached_property
    def corpus(self) -> "lattice.Corpus":
        """The sentences: those of the file, or a grammar's shortest."""
        if self.kind == "sentences":
            return self.reading.read(str(self.path))
        if self.kind in ("grammar", "regex"):
            grammar = self.grammar
            if not (shortest := grammar.shortest(SENTENCES_OF_A_GRAMMAR)):
                raise InputError("the grammar derives no sentence.", path=self.path)
            return lattice.Corpus.of(shortest, grammar.tokens)
        if self.saved is not None and isinstance(self.saved.table, lattice.SubstringTable):
            return self.saved.table.corpus
        raise InputError(
            "this needs sentences, and a plain table has no strings.",
            "Give sentences, a grammar or --regex.",
            path=self.path,
        )

    def oracle(self) -> "lattice.Oracle | None":
        """The oracle that the options name. A grammar is its own."""
        if self.kind == "sentences":
            return self.oracles.open(self.reading.tokens)
        if self.kind == "lattice":
            return self.oracles.open(self.corpus.tokens)
        if self.kind == "table":
            return None
        grammar = self.grammar
        return self.oracles.open(grammar.tokens) or lattice.grammar_oracle(grammar)

    def refuse(self, options: dict[str, object]) -> None:
        """Stop at the first of these options that was given: it would have no effect."""
        is_guess = self.kind == "sentences" and self.reading.format is None
        way_out = "Leave it out" + ", or say what the input is with --format" * is_guess
        with errors_in(self.path):
            refuse_given(options, f"does not apply to {KINDS[self.kind]}", f"{way_out}.")
