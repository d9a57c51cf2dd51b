"""The options that say how sentences are read."""

from dataclasses import dataclass, replace
from typing import Annotated, Self

from typer import Option

import lattice
from lattice.files import FilePath
from lattice.tokens import Tokens

PANEL = "Reading sentences"

TokensOption = Annotated[
    Tokens, Option("--tokens", help="What a sentence is made of.", rich_help_panel=PANEL)
]
Lowercase = Annotated[
    bool | None,
    Option(
        "--lowercase/--no-lowercase",
        help="Use small letters. Only categories and classify do so by default, for words.",
        show_default=False,
        rich_help_panel=PANEL,
    ),
]
Prose = Annotated[
    bool,
    Option("--prose", help="Split running text into sentences and tokens.", rich_help_panel=PANEL),
]
Format = Annotated[
    str | None,
    Option(
        "--format",
        metavar="NAME",
        help="Read the input as this, whatever its extension: txt, csv, pairs, conllu, cfg, …",
    ),
]
Speakers = Annotated[
    list[str] | None,
    Option(
        "--speaker",
        metavar="WHO",
        help="CHAT: only this code (MOT), role (Target_Child) or 'adults'. May be repeated.",
        rich_help_panel=PANEL,
    ),
]
Age = Annotated[
    str | None,
    Option(
        "--age",
        metavar="BAND",
        help="CHAT: only while the child is this old. 2-3 is from 2;0 to 2;11.",
        rich_help_panel=PANEL,
    ),
]


Rare = Annotated[
    int | None,
    Option(
        "--rare",
        min=1,
        metavar="N",
        help="Let its category stand in for each word seen fewer than N times.",
        rich_help_panel=PANEL,
    ),
]


@dataclass(frozen=True, kw_only=True)
class PlainReading:
    """How a file or folder becomes a corpus."""

    tokens: TokensOption = "words"
    format: Format = None
    lowercase: Lowercase = None
    prose: Prose = False
    speakers: Speakers = None
    age: Age = None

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

    rare: Rare = None

    def read(self, path: "FilePath") -> "lattice.Corpus":
        """The corpus at a path."""
        if self.rare is None:
            return super().read(path)
        return lattice.with_categories_for_rare_words(super().read(path), self.rare)
