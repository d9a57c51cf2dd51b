"""Reading gold tags: from a list of words and tags, or from treebanks."""

import csv
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from lattice.corpus.conllu import read_conllu
from lattice.corpus.lines import read_lines
from lattice.errors import InputError
from lattice.files import FilePath, suffix

WORD_HEADING = re.compile(r"(word|form|token)s?", re.IGNORECASE)
TAG_HEADING = re.compile(r"(gold.?)?(tags?|u?pos|category|class|cluster|label)|gold", re.IGNORECASE)
# A header may stand below a title, but no lower than this.
TITLE_ROWS = 5


def read_gold(path: FilePath, lowercase: bool = False) -> dict[str, str]:
    """Each word's commonest tag: in a list of words and tags, a treebank, or a folder of those."""
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for word, tag in _tagged_words(Path(path)):
        counts[unicodedata.normalize("NFC", word.lower() if lowercase else word)][tag] += 1
    if not counts:
        way_out = "Give a .conllu treebank, or a word and its tag on each line."
        raise InputError("found no tagged words.", way_out, path=path)
    return {word: max(tags, key=tags.__getitem__) for word, tags in counts.items()}


def _tagged_words(path: Path) -> Iterator[tuple[str, str]]:
    if not path.is_dir() and suffix(path) != ".conllu":
        yield from _listed_tags(path)
        return
    for file in sorted(path.rglob("*")) if path.is_dir() else [path]:
        if suffix(file) == ".conllu":
            for words in read_conllu(file):
                yield from ((word.form, word.tag) for word in words if word.tag != "_")


def _listed_tags(path: Path) -> Iterator[tuple[str, str]]:
    lines = [(number, line) for number, line in read_lines(path) if line.strip()]
    separator = next((mark for mark in "\t;," if all(mark in line for _, line in lines[-3:])), " ")
    rows = [_cells(line, separator) for _, line in lines]
    first, word, tag, width = _layout(rows)
    for (number, line), cells in zip(lines[first:], rows[first:], strict=True):
        if any(cells[width:]) or (any(cells) and len(cells) <= max(word, tag)):
            cause = f'expected a word and its tag, found "{line[:40]}".'
            way_out = 'Keep to two columns, or head two of them "word" and "tag".'
            raise InputError(cause, way_out, path=path, line=number)
        if any(cells) and cells[word] and cells[tag]:
            yield cells[word], cells[tag]


def _layout(rows: list[list[str]]) -> tuple[int, int, int, int]:
    """The first row of data, the columns of the words and of the tags, and the table's width."""
    for place, cells in enumerate(rows[: TITLE_ROWS + 1]):
        words = [column for column, cell in enumerate(cells) if WORD_HEADING.fullmatch(cell)]
        tags = [column for column, cell in enumerate(cells) if TAG_HEADING.fullmatch(cell)]
        if words and tags:
            return place + 1, words[0], tags[0], len(cells)
    return 0, 0, 1, 2


def _cells(line: str, separator: str) -> list[str]:
    """A spreadsheet quotes its cells, but in a plain list a quotation mark is a word."""
    if separator == " ":
        return line.split()
    try:
        cells = next(csv.reader([line], delimiter=separator, strict=True))
    except csv.Error:
        cells = line.split(separator)
    return [cell.strip() for cell in cells]
