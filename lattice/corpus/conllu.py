"""CoNLL-U treebanks (universaldependencies.org/format.html)."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from lattice.corpus.lines import Lines, read_lines
from lattice.errors import InputError
from lattice.files import FilePath

COLUMNS = 10
# Multiword tokens (3-4) and empty nodes (5.1) have lines of their own, but are not words.
NOT_A_WORD = re.compile(r"\d+[-.]\d+")


class Word(NamedTuple):
    """One syntactic word. ``head`` counts from 1, and is 0 for the root or if not annotated."""

    form: str
    tag: str
    head: int


def read_conllu(path: FilePath) -> Iterator[list[Word]]:
    """The sentences of a treebank file."""
    return parse_conllu(read_lines(path), path)


def parse_conllu(lines: Lines, path: FilePath) -> Iterator[list[Word]]:
    """The sentences of a treebank. A space within a word ("10 000") becomes an underscore."""
    sentence: list[Word] = []
    for number, line in lines:
        fields = line.strip().split("\t")
        if sentence and fields[0] in ("", "1"):
            yield sentence
            sentence = []
        if not fields[0] or fields[0].startswith("#") or NOT_A_WORD.fullmatch(fields[0]):
            continue
        if len(fields) != COLUMNS or not fields[0].isdecimal() or not fields[1].strip():
            raise InputError(
                f"expected a word's number, its form and 8 more columns, with tabs between; "
                f'found "{line[:40]}".',
                "If this is plain text, give the file the extension .txt.",
                path=path,
                line=number,
            )
        head = int(fields[6]) if fields[6].isdecimal() else 0
        sentence.append(Word("_".join(fields[1].split()), fields[3], head))
    if sentence:
        yield sentence
