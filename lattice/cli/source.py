"""INPUT as a table or a lattice, with the options that shape the table."""

from copy import copy
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Annotated, Any, Self

from typer import Option

import lattice
from lattice.cli.input import Input
from lattice.cli.options import Seed, panel_option
from lattice.cli.table_reading import TableReading
from lattice.errors import errors_in
from lattice.syntax.settings import MAX_CELLS, Fill

PANEL = "The table"
_option = partial(panel_option, PANEL)


@dataclass(frozen=True, kw_only=True)
class Source(Input):
    """Any input, seen as a table."""

    fill: Annotated[
        Fill | None,
        Option(
            help="Cross what was seen, what similar strings and contexts suggest, or what a "
            "grammar derives. Default: sample; draw, view and rules choose what suits.",
            show_default=False,
            rich_help_panel=PANEL,
        ),
    ] = None
    grammar_file: Annotated[
        str | None,
        Option(
            "--grammar",
            metavar="FILE",
            help="Fill the table with this grammar. Without it, --fill grammar learns one.",
            rich_help_panel=PANEL,
        ),
    ] = None
    max_length: Annotated[int | None, _option("N", "The longest substring.", 1)] = None
    window: Annotated[int | None, _option("N", "Cut contexts to N tokens a side.", 1)] = None
    min_count: Annotated[
        int | None, _option("N", "Cross a string and a context only if seen together N times.", 1)
    ] = None
    strings: Annotated[str | None, _option("FILE", "The rows, one to a line.")] = None
    contexts: Annotated[
        str | None, _option("FILE", "The columns, one to a line, with □ or _ as the hole.")
    ] = None
    max_cells: Annotated[
        int | None, _option("N", "The most cells to ask an oracle about. Default: 20,000.", 1)
    ] = None
    seed: Seed = 0
    table_reading: TableReading

    _ignores_oracle = False

    def suited(self) -> Self:
        """The same, with the fill that suits the sentences, unless an option shapes the table."""
        if self.kind != "sentences" or self.fill or self.grammar_file or self._is_shaped:
            return self
        from lattice.fill import suited_fill

        if not self.oracles.given:
            return self._with(fill=suited_fill(self.corpus))
        cells = max(1, min(MAX_CELLS, self.oracles.max_queries or MAX_CELLS))
        fill = suited_fill(self.corpus, cells)
        return self._with(fill=fill, max_cells=cells if fill == "sample" else None)

    def ignoring_spare_grammar(self) -> Self:
        """The same for the explorer, which has its own uses for --grammar and for an oracle.

        The grammar fills the table only if no option says otherwise, and then the oracle does not.
        """
        if self.kind != "sentences" or self.fill in ("sample", "pooled") or self._is_shaped:
            return self._with(grammar_file=None)
        return self._with(_ignores_oracle=self.grammar_file is not None)

    def _with(self, **options: object) -> Self:
        """A copy that keeps what has been read, as standard input cannot be read again."""
        changed = copy(self)
        changed.__dict__.update(options)
        changed.__dict__.pop("table", None)
        return changed

    @property
    def given_grammar(self) -> "lattice.Grammar | None":
        """The grammar that --grammar names."""
        if self.grammar_file is None:
            return None
        return lattice.read_grammar(self.grammar_file, self.reading.tokens)

    def built(self, min_support: int | str = 0, **options: Any) -> "lattice.Lattice":
        """The table's lattice. A saved one is not built again, unless it is to be cut otherwise."""
        table = self.table
        if self.saved is not None and min_support in (0, self.saved.min_support):
            return self.saved
        return lattice.concept_lattice(table, min_support, self.oracles.jobs, **options)

    @cached_property
    def table(self) -> "lattice.Table":
        """The table that the input is, or that its sentences make."""
        if self.kind != "table":
            self.refuse(self.table_reading.by_name)
        if self.kind in ("sentences", "grammar"):
            with errors_in(self.path):
                return self._substring_table()
        self.refuse({"--fill": self.fill, "--grammar": self.grammar_file, **self._shaping})
        self.refuse({"an oracle": self.oracles.open(self.reading.tokens)})
        if self.saved is not None:
            return self.saved.table
        if self.regex is not None:
            return lattice.regex_table(self.regex, self.alphabet)
        return self.table_reading.read(str(self.path), self.format)

    def _substring_table(self) -> "lattice.Table":
        from lattice.syntax.choice import read_contexts, read_strings

        # A grammar that is to be shaped stands for its shortest sentences, with itself as oracle.
        is_shaped = self._is_shaped or self.oracles.given or self.fill == "sample"
        if self.kind == "grammar" and not is_shaped:
            return lattice.substring_table(self.grammar, fill=self.fill, grammar=self.given_grammar)
        corpus = self.corpus
        return lattice.substring_table(
            corpus,
            fill=self.fill,
            grammar=self.given_grammar,
            max_length=self.max_length,
            window=self.window,
            min_count=self.min_count or 1,
            strings=None if self.strings is None else read_strings(self.strings, corpus),
            contexts=None if self.contexts is None else read_contexts(self.contexts, corpus),
            oracle=None if self._ignores_oracle else self.oracle(),
            max_cells=self.max_cells or MAX_CELLS,
            seed=self.seed,
        )

    @property
    def _shaping(self) -> dict[str, object]:
        return {
            "--max-length": self.max_length,
            "--window": self.window,
            "--min-count": self.min_count,
            "--strings": self.strings,
            "--contexts": self.contexts,
            "--max-cells": self.max_cells,
        }

    @property
    def _is_shaped(self) -> bool:
        return any(value is not None for value in self._shaping.values())
