"""The options that say how sentences are read."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated, Self

from typer import Option

import lattice
from lattice.cli.options import panel_flag, panel_option
from lattice.files import FilePath
from lattice.tokens import Tokens

PANEL = "Reading sentences"
_option = partial(Option, rich_help_panel=PANEL)
_flag = partial(panel_flag, PANEL)


Format = Annotated[
    str | None,
    Option(
        "--format",
        metavar="NAME",
        help="Read the input as this, whatever its extension: txt, csv, pairs, conllu, cfg, …",
    ),
]


@dataclass(frozen=True, kw_only=True)
class PlainReading:
    """How a file or folder becomes a corpus."""

    tokens: Annotated[Tokens, _option(help="What a sentence is made of.")] = "words"
    format: Format = None
    lowercase: Annotated[
        bool | None,
        _flag(
            "--lowercase/--no-lowercase",
            "Use small letters. Only categories and classify do so by default, for words.",
        ),
    ] = None
    prose: Annotated[bool, _flag("--prose", "Split running text into sentences and tokens.")] = (
        False
    )
    speakers: Annotated[
        list[str] | None,
        _option(
            "--speaker",
            metavar="WHO",
            help="CHAT: only this code (MOT), role (Target_Child) or 'adults'. May be repeated.",
        ),
    ] = None
    age: Annotated[
        str | None,
        panel_option(
            PANEL, "BAND", "CHAT: only while the child is this old. 2-3 is from 2;0 to 2;11."
        ),
    ] = None

    def read(self, path: "FilePath") -> "lattice.Corpus":
        """The corpus at a path."""
        return lattice.read_corpus(
            path,
            self.tokens,
            bool(self.lowercase),
            self.speakers or (),
            self.age,
            prose=self.prose,
            format=self.format,
        )

    def folding_case(self) -> Self:
        """The same, but with words in lower case unless the user said otherwise."""
        return replace(self, lowercase=self.tokens == "words") if self.lowercase is None else self


@dataclass(frozen=True, kw_only=True)
class Reading(PlainReading):
    """The same, where categories may stand in for rare words."""

    rare: Annotated[
        int | None,
        panel_option(
            PANEL, "N", "Let its category stand in for each word seen fewer than N times.", 1
        ),
    ] = None

    def read(self, path: "FilePath") -> "lattice.Corpus":
        """The corpus at a path."""
        corpus = super().read(path)
        return lattice.with_categories_for_rare_words(corpus, self.rare) if self.rare else corpus
