"""Reading gold tags: from a list of words and tags, from treebanks, or from CHAT's %mor tier."""

import csv
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from lattice.corpus import conllu
from lattice.corpus.chat import parse_chat
from lattice.corpus.chat_markup import tagged_words
from lattice.errors import InputError
from lattice.files import FilePath, inputs_protected, peek, suffix
from lattice.lines import filled_lines, read_lines
from lattice.progress import note
from lattice.sniffing import sniff

WORD_HEADING = re.compile(r"(word|form|token)s?", re.IGNORECASE)
TAG_HEADING = re.compile(r"(gold.?)?(tags?|u?pos|category|class|cluster|label)|gold", re.IGNORECASE)
# A header may stand below a title, but no lower than this.
TITLE_ROWS = 5

ANNOTATED = (".cha", *conllu.SUFFIXES)


def read_gold(
    path: FilePath, lowercase: bool = False, *, format: str | None = None
) -> dict[str, str]:
    """Read each word's commonest tag, to score categories by.

    Parameters
    ----------
    path : str or path-like
        A list with a word and its tag on each line; a treebank (its UPOS column); a CHAT
        transcript (its %mor tier); or a folder of treebanks or transcripts.
    lowercase : bool
        Whether to fold the words' capitals.
    format : {"tsv", "conllu", "cha"}, optional
        Overrides the extension of a file.

    Returns
    -------
    dict of str to str

    Raises
    ------
    InputError
        If a file is malformed, or no word has a tag.

    Examples
    --------
    >>> read_gold("fixtures/corpora/tags.tsv")["dog"]
    'NOUN'
    """
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    with inputs_protected():
        for word, tag in _tagged_words(Path(path), format):
            counts[unicodedata.normalize("NFC", word.lower() if lowercase else word)][tag] += 1
    if not counts:
        way_out = "Give a treebank, CHAT with %mor tiers, or a word and its tag on each line."
        raise InputError("found no tagged words.", way_out, path=path)
    return {word: max(tags, key=tags.__getitem__) for word, tags in counts.items()}


def _tagged_words(path: Path, format: str | None) -> Iterator[tuple[str, str]]:
    if path.is_dir():
        files = [file for file in sorted(path.rglob("*")) if suffix(file) in ANNOTATED]
        kinds = {file: suffix(file) for file in files if not file.name.startswith(".")}
    elif format is None and suffix(path) not in ANNOTATED and (found := sniff(peek(path))):
        kinds = {path: found.suffix}
    else:
        kinds = {path: suffix(path, format)}
    yield from _morphology_tags([file for file, kind in kinds.items() if kind == ".cha"])
    for file, kind in kinds.items():
        if kind in conllu.SUFFIXES:
            for words in conllu.read_conllu(file):
                yield from ((word.form, word.tag) for word in words if word.tag != "_")
        elif kind != ".cha":
            yield from _listed_tags(file)


def _morphology_tags(files: list[Path]) -> Iterator[tuple[str, str]]:
    """The tags of every utterance whose %mor tier has an item for each word."""
    transcripts = (each for file in files for each in parse_chat(read_lines(file), file))
    tiers = aligned = 0
    for utterance in (u for each in transcripts for u in each.utterances if u.morphology):
        tagged = tagged_words(utterance.tier, utterance.morphology)
        tiers, aligned = tiers + 1, aligned + bool(tagged)
        yield from tagged
    if aligned < tiers:
        note(
            f"Tags come from the {aligned:,} of {tiers:,} %mor tiers that line up with their words."
        )


def _listed_tags(path: Path) -> Iterator[tuple[str, str]]:
    lines = filled_lines(path)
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
