"""Treebanks with a word to a line: CoNLL-U (universaldependencies.org/format.html) and its kin."""

import re
import sys
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lattice.errors import InputError
from lattice.files import FilePath
from lattice.lines import Lines, read_lines

SUFFIXES = (".conllu", ".conllup", ".conll", ".conllx", ".cupt")
COLUMNS = ("ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC")
# CoNLL-U Plus lists its own columns in its first line.
DECLARED_COLUMNS = re.compile(r"#\s*global\.columns\s*=(.*)")
# Multiword tokens (3-4) and empty nodes (5.1) have lines of their own, but are not words.
NOT_A_WORD = re.compile(r"\d+[-.]\d+")


class Word(NamedTuple):
    """One syntactic word. ``head`` counts from 1, and is 0 for the root or if not annotated."""

    form: str
    tag: str
    head: int
    line: int = 0


def read_conllu(path: FilePath) -> Iterator[list[Word]]:
    """The sentences of a treebank file."""
    return parse_conllu(read_lines(path), path)


class _Columns(NamedTuple):
    """The places of the columns that are read (-1 if absent), and how many there may be."""

    number: int
    form: int
    tag: int
    head: int
    widths: range

    @staticmethod
    def named(names: Sequence[str]) -> "_Columns":
        number, form, tag, head = (
            names.index(name) if name in names else -1 for name in ("ID", "FORM", "UPOS", "HEAD")
        )
        return _Columns(number, form, tag, head, range(len(names), len(names) + 1))

    @staticmethod
    def of_row(fields: list[str]) -> "_Columns":
        """The columns of a file that declares none, going by its first row."""
        if len(fields) <= 5 and re.fullmatch(r"O|[BI]-\S+", fields[-1]):
            # The chunking and named-entity tasks of 2000 to 2003 did not number the words.
            return _Columns.named(["FORM", *["UPOS"] * (len(fields) - 2), "CHUNK"])
        if len(fields) >= 13:
            # The task of 2009 had more columns, and then one for each predicate of the sentence.
            return _Columns(0, 1, 4, 8, range(13, sys.maxsize))
        return _Columns.named(COLUMNS)


def parse_conllu(lines: Lines, path: FilePath) -> Iterator[list[Word]]:
    """The sentences of a treebank. A space within a word ("10 000") becomes an underscore."""
    sentence: list[Word] = []
    columns = None
    for number, line in lines:
        line = line.strip()
        fields = line.split("\t" if "\t" in line else None)
        if sentence and (not fields or (columns and columns.number == 0 and fields[0] == "1")):
            yield sentence
            sentence = []
        if not fields:
            continue
        if line[0] == "#" and not (columns and columns.form == 0 and len(fields) in columns.widths):
            if declared := DECLARED_COLUMNS.match(line):
                columns = _Columns.named(declared[1].split())
            continue
        columns = columns or _Columns.of_row(fields)
        if len(fields) not in columns.widths:
            raise _malformed(line, columns, path, number)
        fields.append("_")  # what an absent column reads as
        form, head = "_".join(fields[columns.form].split()), fields[columns.head]
        if columns.number >= 0 and not fields[columns.number].isdecimal():
            if NOT_A_WORD.fullmatch(fields[columns.number]):
                continue
            raise _malformed(line, columns, path, number)
        if not form or columns.form < 0:
            raise _malformed(line, columns, path, number)
        if form != "-DOCSTART-":
            tag = fields[columns.tag]
            sentence.append(Word(form, tag, int(head) if head.isdecimal() else 0, number))
    if sentence:
        yield sentence


def _malformed(line: str, columns: _Columns, path: FilePath, number: int) -> InputError:
    return InputError(
        f"expected a word's number, its form and its annotation, in {columns.widths[0]} columns "
        f'with tabs between; found "{line[:40]}".',
        "If this is plain text, add --format txt.",
        path=path,
        line=number,
    )
